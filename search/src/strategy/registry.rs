//! Strategies by name, with their parameters.

use super::Strategy;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

type Build = fn(Map<String, Value>) -> Result<Configured, String>;

/// The strategies that a user can name. [`Registry::default`] has the built-in ones.
#[derive(Clone, Debug)]
pub struct Registry(Vec<(&'static str, Build)>);

/// A strategy, ready to run.
pub struct Configured {
    /// The strategy.
    pub strategy: Box<dyn Strategy>,
    /// All of its parameters, defaults included.
    pub parameters: Map<String, Value>,
}

/// A name or parameters that no strategy takes.
#[derive(Debug, thiserror::Error)]
pub enum RegistryError {
    /// No strategy has the name.
    #[error("there is no strategy `{name}`; choose from {known}")]
    Unknown {
        /// The name asked for.
        name: String,
        /// The names that there are.
        known: String,
    },
    /// The strategy refuses the parameters.
    #[error("bad parameters for `{name}`: {cause}")]
    Parameters {
        /// The strategy's name.
        name: String,
        /// What is wrong.
        cause: String,
    },
}

impl Registry {
    /// A registry with no strategy.
    pub fn empty() -> Self {
        Self(Vec::new())
    }

    /// Adds a strategy, or replaces the one of that name. Its fields are its parameters.
    pub fn with<S: Strategy + Default + Serialize + DeserializeOwned + 'static>(
        mut self,
        name: &'static str,
    ) -> Self {
        self.0.retain(|(other, _)| *other != name);
        self.0.push((name, build::<S>));
        self
    }

    /// The names, in the order added.
    pub fn names(&self) -> Vec<&'static str> {
        self.0.iter().map(|(name, _)| *name).collect()
    }

    /// The registered spelling of a name typed in any letter case.
    pub fn resolve(&self, name: &str) -> Result<&'static str, RegistryError> {
        Ok(self.entry(name)?.0)
    }

    /// A strategy with these parameters, and its defaults for the rest.
    pub fn configure(
        &self,
        name: &str,
        parameters: Map<String, Value>,
    ) -> Result<Configured, RegistryError> {
        self.entry(name)?.1(parameters).map_err(|cause| RegistryError::Parameters {
            name: name.into(),
            cause,
        })
    }

    fn entry(&self, name: &str) -> Result<&(&'static str, Build), RegistryError> {
        let found = self
            .0
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| RegistryError::Unknown {
            name: name.into(),
            known: self.names().join(", "),
        })
    }
}

fn build<S: Strategy + Default + Serialize + DeserializeOwned + 'static>(
    given: Map<String, Value>,
) -> Result<Configured, String> {
    let fields = |strategy: &S| match serde_json::to_value(strategy) {
        Ok(Value::Object(fields)) => Ok(fields),
        Ok(_) => Ok(Map::new()),
        Err(cause) => Err(cause.to_string()),
    };
    let mut strategy = S::default();
    let mut parameters = fields(&strategy)?;
    for (key, value) in given {
        let Some(slot) = parameters.get_mut(&key) else {
            let known: Vec<&str> = parameters.keys().map(String::as_str).collect();
            let known = if known.is_empty() {
                "none".into()
            } else {
                known.join(", ")
            };
            return Err(format!("there is no parameter `{key}`; it has {known}"));
        };
        *slot = value;
        strategy = serde_json::from_value(parameters.clone().into())
            .map_err(|cause| format!("`{key}`: {cause}"))?;
    }
    strategy.check()?;
    Ok(Configured {
        parameters: fields(&strategy)?,
        strategy: Box::new(strategy),
    })
}
