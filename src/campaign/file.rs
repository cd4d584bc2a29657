//! A campaign as the user asks for it, and its TOML file.

use super::Plan;
use crate::failure::bad_input;
use crate::settings::SettingsFlags;
use crate::subject::SubjectSpec;
use anyhow::Result;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;
use std::path::Path;
use toml::Spanned;

/// The file in a campaign's folder that runs it again.
pub(super) const RECIPE: &str = "campaign.toml";

/// A campaign before its defaults are filled in.
#[derive(Debug, Default)]
pub struct Request {
    pub seed: Option<u64>,
    pub trials: Option<u32>,
    pub isolated: bool,
    pub reference_degree: Option<usize>,
    pub settings: SettingsFlags,
    pub strategies: Vec<StrategyRequest>,
    pub subjects: Vec<SubjectRequest>,
}

#[derive(Debug, Default)]
pub struct StrategyRequest {
    pub name: Option<String>,
    pub strategy: String,
    pub parameters: Map<String, Value>,
    /// `FILE:LINE: ` where it comes from a file.
    pub place: String,
}

#[derive(Debug, Default)]
pub struct SubjectRequest {
    pub name: Option<String>,
    pub spec: SubjectSpec,
    /// `FILE:LINE: ` where it comes from a file.
    pub place: String,
}

/// A value of the file. The entries of a list keep their places.
#[derive(serde::Deserialize)]
struct Lists {
    #[serde(default, alias = "subject")]
    subjects: Vec<Spanned<Value>>,
    #[serde(default, alias = "strategy")]
    strategies: Vec<Spanned<Value>>,
}

/// Keys may be typed as the flags are.
fn normal(key: &str) -> String {
    key.to_ascii_lowercase().replace('-', "_")
}

fn typed<T: DeserializeOwned>(place: &str, key: &str, value: Value) -> Result<T> {
    serde_json::from_value(value).map_err(|cause| bad_input(format!("{place}`{key}`: {cause}")))
}

fn lowercase(value: Value) -> Value {
    value
        .as_str()
        .map(|text| text.to_ascii_lowercase().into())
        .unwrap_or(value)
}

impl Request {
    /// Reads a TOML file. Its paths count from its own folder.
    pub fn read(path: &Path) -> Result<Self> {
        let text = crate::files::read_text(path)?;
        let place = |offset: usize| {
            format!(
                "{}:{}: ",
                path.display(),
                text[..offset].matches('\n').count() + 1
            )
        };
        let broken = |cause: toml::de::Error| {
            bad_input(place(cause.span().map_or(0, |span| span.start)) + cause.message())
        };
        let mut request = Self::default();
        for (key, value) in
            toml::from_str::<BTreeMap<Spanned<String>, Value>>(&text).map_err(broken)?
        {
            let (place, key, settings) = (
                &place(key.span().start),
                key.get_ref(),
                &mut request.settings,
            );
            match &*normal(key) {
                "seed" => request.seed = typed(place, key, value)?,
                "trials" => request.trials = typed(place, key, value)?,
                "isolated" => request.isolated = typed(place, key, value)?,
                "reference_degree" => request.reference_degree = typed(place, key, value)?,
                "budget" => settings.budget = typed(place, key, value)?,
                "max_degree" => settings.max_degree = typed(place, key, value)?,
                "max_finds" => settings.max_finds = typed(place, key, value)?,
                "alpha" => settings.alpha = typed(place, key, value)?,
                "objective" => settings.objective = typed(place, key, lowercase(value))?,
                _ if ["subjects", "subject", "strategies", "strategy"].contains(&&**key) => {}
                _ => {
                    return Err(bad_input(format!(
                        "{place}there is no key `{key}`; use subjects, strategies, trials, budget, max_degree, objective, alpha, seed, isolated, reference_degree or max_finds"
                    )));
                }
            }
        }
        let lists: Lists = toml::from_str(&text).map_err(broken)?;
        for entry in lists.strategies {
            let place = place(entry.span().start);
            let (name, mut parameters) = table(&place, entry.into_inner(), "strategy")?;
            let strategy = parameters
                .shift_remove("strategy")
                .map(|value| typed(&place, "strategy", value))
                .transpose()?;
            let (name, strategy) = match (name, strategy) {
                (name, Some(strategy)) => (name, strategy),
                (Some(strategy), None) => (None, strategy),
                (None, None) => {
                    return Err(bad_input(format!(
                        "{place}a strategy needs `strategy = \"...\"`"
                    )));
                }
            };
            request.strategies.push(StrategyRequest {
                name,
                strategy,
                parameters,
                place,
            });
        }
        for entry in lists.subjects {
            let place = place(entry.span().start);
            let (name, flags) = table(&place, entry.into_inner(), "path")?;
            let mut spec = spec(&place, flags)?;
            for relative in spec.paths_mut() {
                *relative = path.parent().unwrap_or(Path::new("")).join(&relative);
            }
            request.subjects.push(SubjectRequest { name, spec, place });
        }
        if request.subjects.is_empty() {
            return Err(bad_input(format!(
                "{} names no subject; add [[subjects]] with a `path`",
                path.display()
            )));
        }
        Ok(request)
    }
}

/// An entry's `name` and its other keys. A bare string stands for the value of `main_key`.
fn table(
    place: &str,
    entry: Value,
    main_key: &str,
) -> Result<(Option<String>, Map<String, Value>)> {
    let mut keys: Map<String, Value> = match entry {
        Value::Object(keys) => keys
            .into_iter()
            .map(|(key, value)| (normal(&key), value))
            .collect(),
        Value::String(_) => Map::from_iter([(main_key.into(), entry)]),
        _ => return Err(bad_input(format!("{place}expected a string or a table"))),
    };
    Ok((
        keys.shift_remove("name")
            .map(|name| typed(place, "name", name))
            .transpose()?,
        keys,
    ))
}

fn spec(place: &str, flags: Map<String, Value>) -> Result<SubjectSpec> {
    let (mut spec, mut known) = (SubjectSpec::default(), json!(SubjectSpec::default()));
    if !flags.contains_key("path") {
        return Err(bad_input(format!("{place}a subject needs a `path`")));
    }
    for (key, value) in flags {
        let Some(slot) = known.get_mut(&key) else {
            let keys: Vec<&str> = known
                .as_object()
                .into_iter()
                .flat_map(Map::keys)
                .map(String::as_str)
                .collect();
            return Err(bad_input(format!(
                "{place}a subject has no key `{key}`; use name, {}",
                keys.join(", ")
            )));
        };
        *slot = match (&*key, value) {
            ("operators", Value::String(list)) => list.split(',').collect(),
            ("undefined", value) => lowercase(value),
            (_, value @ Value::String(_)) if slot.is_array() => json!([value]),
            (_, value) => value,
        };
        spec = typed(place, &key, known.clone())?;
    }
    Ok(spec)
}

/// A TOML file that asks for this very plan.
pub(super) fn recipe(plan: &Plan) -> Result<String> {
    // TOML has no null, and a subject's defaults need no mention.
    let join = |first: Value, second: Value, defaults: &Value| -> Value {
        let keys = [first, second]
            .into_iter()
            .filter_map(|keys| keys.as_object().cloned())
            .flatten();
        keys.filter(|(key, value)| !value.is_null() && defaults[key] != *value)
            .collect::<Map<_, _>>()
            .into()
    };
    let strategies = plan.strategies.iter().map(|each| {
        join(
            json!({ "name": each.name, "strategy": each.strategy }),
            json!(each.parameters),
            &Value::Null,
        )
    });
    let subjects = plan.subjects.iter().map(|each| {
        join(
            json!({ "name": each.name }),
            json!(each.spec),
            &json!(SubjectSpec::default()),
        )
    });
    let own = json!({
        "seed": plan.seed,
        "trials": plan.trials,
        "isolated": plan.isolated,
        "reference_degree": plan.reference_degree,
        "strategies": strategies.collect::<Value>(),
        "subjects": subjects.collect::<Value>(),
    });
    Ok(toml::to_string(&join(
        json!(plan.settings),
        own,
        &Value::Null,
    ))?)
}
