//! Names, numbered in the order they are met.

use rustc_hash::FxHashMap;

#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    list: Vec<String>,
    numbers: FxHashMap<String, usize>,
}

impl Names {
    /// The name's number, which is new if the name is.
    pub fn number(&mut self, name: &str) -> usize {
        self.find(name).unwrap_or_else(|| {
            self.numbers.insert(name.to_owned(), self.list.len());
            self.list.push(name.to_owned());
            self.list.len() - 1
        })
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).copied()
    }

    pub fn list(&self) -> &[String] {
        &self.list
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }
}

impl<S: AsRef<str>> FromIterator<S> for Names {
    fn from_iter<I: IntoIterator<Item = S>>(list: I) -> Self {
        let mut names = Names::default();
        for name in list {
            names.number(name.as_ref());
        }
        names
    }
}

/// The first few names, for a message that says what would have been right.
pub(super) fn some_of(names: &[String]) -> String {
    const SHOWN: usize = 12;
    let shown: Vec<_> = names
        .iter()
        .take(SHOWN)
        .map(|name| format!("`{name}`"))
        .collect();
    match names.len().saturating_sub(SHOWN) {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// The names of a machine whose format has only numbers or bits, kept in one line of free text.
#[derive(Clone, Debug)]
pub(super) struct NameLine {
    pub states: Names,
    pub inputs: Names,
    pub outputs: Names,
    pub dont_cares: bool,
}

impl NameLine {
    const PREFIX: &str = "# homhunt names ";

    pub fn write(
        states: &[String],
        inputs: &[String],
        outputs: &[String],
        dont_cares: bool,
    ) -> String {
        let names = serde_json::json!({
            "states": states, "inputs": inputs, "outputs": outputs, "dont_cares": dont_cares,
        });
        format!("{}{names}\n", Self::PREFIX)
    }

    /// The file's line of names and its number, if it has one.
    pub fn find(text: &str) -> Result<Option<(Self, usize)>, super::Problem> {
        let mut lines = text.lines().zip(1..);
        let found =
            lines.find_map(|(text, line)| Some((text.trim().strip_prefix(Self::PREFIX)?, line)));
        let Some((json, line)) = found else {
            return Ok(None);
        };
        match Self::parse(json) {
            Some(names) => Ok(Some((names, line))),
            None => Err(super::Problem::at(
                line,
                "expected JSON lists of distinct `states`, `inputs` and `outputs`",
            )),
        }
    }

    fn parse(json: &str) -> Option<Self> {
        let value: serde_json::Value = serde_json::from_str(json).ok()?;
        let list = |key: &str| {
            let list = value[key].as_array()?;
            let names: Names = list.iter().filter_map(|name| name.as_str()).collect();
            (names.len() == list.len()).then_some(names)
        };
        Some(NameLine {
            states: list("states")?,
            inputs: list("inputs")?,
            outputs: list("outputs")?,
            dont_cares: value["dont_cares"] == true,
        })
    }
}
