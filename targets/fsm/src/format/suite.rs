//! Suite files: a test on each line, as JSON or as plain text, with or without expected outputs.
//!
//! | Format | Inputs alone | With outputs |
//! | --- | --- | --- |
//! | JSON Lines | `["coin","push"]` | `{"inputs":["coin","push"],"outputs":["unlock","lock"]}` |
//! | Plain text | `coin push` | `coin/unlock push/lock` |
//!
//! In plain text, a name that is not one plain word stands in double quotes, as in JSON.

use std::io::{self, Write};
use std::path::Path;

use serde_json::Value;

use super::names::{Names, some_of};
use super::{FormatError, Model, Problem, read_text, tidy};
use crate::{InputId, Machine, Suite};

/// A file format for suites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SuiteFormat {
    /// A JSON value on each line.
    JsonLines,
    /// Names separated by spaces.
    Text,
}

impl SuiteFormat {
    /// The format to write under a file name: plain text for `.txt`, else JSON Lines.
    pub fn of(path: &Path) -> Self {
        match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("txt") => SuiteFormat::Text,
            _ => SuiteFormat::JsonLines,
        }
    }
}

/// Why a suite file cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum SuiteError {
    /// The file is malformed, or uses an input that the machine does not know or define.
    #[error(transparent)]
    Invalid(#[from] FormatError),
    /// A test expects an output that the machine does not give: it fails on the original.
    #[error(transparent)]
    Fails(FormatError),
}

/// An input's name, and the output expected for it.
type Step = (String, Option<String>);

/// Reads a suite in either format, and checks that each test is defined and passes on the machine.
pub fn read(path: &Path, machine: &Machine) -> Result<Suite, SuiteError> {
    let inputs: Names = machine.inputs().iter().collect();
    read_with(path, machine, &|name| inputs.find(name).map(InputId::at))
}

/// Like [`read`], for a machine that came from this model: a circuit's tests may use any vectors.
pub fn read_for_model(path: &Path, machine: &Machine, model: &Model) -> Result<Suite, SuiteError> {
    read_with(path, machine, &|name| model.find_input(name))
}

type FindInput<'a> = &'a dyn Fn(&str) -> Option<InputId>;

fn read_with(path: &Path, machine: &Machine, find: FindInput) -> Result<Suite, SuiteError> {
    let content = read_text(path)?;
    let mut suite = Suite::default();
    for (text, line) in tidy(&content).lines().map(str::trim).zip(1..) {
        let is_input = text.split_whitespace().next().and_then(find).is_some();
        if text.is_empty() || (text.starts_with('#') && !is_input) {
            continue;
        }
        let error = |message| Problem::at(line, message).in_file(path);
        let is_json = text.starts_with(['[', '{']) && !is_input;
        let steps = if is_json {
            json_steps(text)
        } else {
            text_steps(text, find)
        }
        .map_err(error)?;

        let mut test = Vec::with_capacity(steps.len());
        let mut state = machine.initial();
        for ((name, expected), step) in steps.iter().zip(1..) {
            let input = find(name).ok_or_else(|| {
                error(format!(
                    "`{name}` is not an input of the machine, which has {}",
                    some_of(machine.inputs())
                ))
            })?;
            let here = &machine.states()[state.index()];
            let transition = machine.get(state, input).ok_or_else(|| {
                error(format!(
                    "step {step} gives `{name}` to state `{here}`, which does not define it; \
                     --undefined completes the machine"
                ))
            })?;
            let given = &machine.outputs()[transition.output.index()];
            if let Some(expected) = expected
                .as_ref()
                .filter(|expected| !agree(machine, expected, given))
            {
                return Err(SuiteError::Fails(error(format!(
                    "the test fails on the machine: step {step} expects `{expected}`, but on `{name}` \
                     state `{here}` gives `{given}`"
                ))));
            }
            test.push(input);
            state = transition.target;
        }
        suite.push(&test);
    }
    if suite.is_empty() {
        return Err(Problem::new("the file holds no test").in_file(path).into());
    }
    Ok(suite)
}

fn agree(machine: &Machine, expected: &str, given: &str) -> bool {
    expected == given || (machine.has_dont_cares() && !crate::machine::bits_clash(expected, given))
}

fn json_steps(text: &str) -> Result<Vec<Step>, String> {
    const EXPECTED: &str = r#"expected one test on each line, as ["a","b"] or {"inputs":["a","b"],"outputs":["x","y"]}"#;
    let value: Value = serde_json::from_str(text).map_err(|error| {
        format!(
            "the JSON breaks off or is wrong at column {}: {EXPECTED}",
            error.column()
        )
    })?;
    let names = |list: &Value| {
        let name = |name: &Value| match name {
            Value::String(name) => Some(name.clone()),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        };
        list.as_array()
            .and_then(|list| list.iter().map(name).collect::<Option<Vec<_>>>())
            .ok_or(EXPECTED)
    };
    let inputs = names(value.get("inputs").unwrap_or(&value))?;
    let Some(outputs) = value.get("outputs").map(names).transpose()? else {
        return Ok(inputs.into_iter().map(|input| (input, None)).collect());
    };
    if outputs.len() != inputs.len() {
        return Err(format!(
            "the test has {} inputs and {} outputs",
            inputs.len(),
            outputs.len()
        ));
    }
    Ok(inputs
        .into_iter()
        .zip(outputs.into_iter().map(Some))
        .collect())
}

fn text_steps(mut rest: &str, find: FindInput) -> Result<Vec<Step>, String> {
    let mut steps = Vec::new();
    while let Some(word) = rest.split_whitespace().next() {
        // A word that names an input is that input, even with a slash in it.
        let splits_at_slash = find(word).is_none();
        let input = take_name(&mut rest, splits_at_slash)?;
        let mut output = None;
        // A slash may stand apart, as in a DOT label, unless it is itself an input.
        let apart = rest
            .trim_start()
            .strip_prefix("/ ")
            .filter(|_| find("/").is_none());
        if let Some(after) = apart.map(str::trim_start).or(rest.strip_prefix('/')) {
            rest = after;
            output = Some(take_name(&mut rest, false)?);
        }
        steps.push((input, output));
        rest = rest.trim_start();
    }
    Ok(steps)
}

fn take_name(rest: &mut &str, splits_at_slash: bool) -> Result<String, String> {
    let (name, length) = if rest.starts_with('"') {
        let mut quoted = serde_json::Deserializer::from_str(rest).into_iter::<String>();
        let name = quoted
            .next()
            .and_then(Result::ok)
            .ok_or("a quoted name is not a valid JSON string")?;
        (name, quoted.byte_offset())
    } else {
        let end = rest
            .find(|c: char| c.is_whitespace() || (splits_at_slash && c == '/'))
            .unwrap_or(rest.len());
        (rest[..end].to_owned(), end)
    };
    *rest = &rest[length..];
    Ok(name)
}

/// Writes a suite's inputs, whose names are given by id. The writer should be buffered.
pub fn write(
    out: &mut impl Write,
    suite: &Suite,
    inputs: &[String],
    format: SuiteFormat,
) -> io::Result<()> {
    let inputs = spell(inputs, format);
    for test in suite.iter() {
        write_list(out, test.iter().map(|input| &inputs[input.index()]), format)?;
        writeln!(out)?;
    }
    Ok(())
}

/// Writes a suite with the outputs that the machine gives. The writer should be buffered.
pub fn write_with_outputs(
    out: &mut impl Write,
    suite: &Suite,
    machine: &Machine,
    format: SuiteFormat,
) -> io::Result<()> {
    let mut inputs = spell(machine.inputs(), format);
    let outputs = spell(machine.outputs(), format);
    if format == SuiteFormat::Text && machine.inputs().iter().any(|name| name.contains('/')) {
        // Unquoted, the step `a/b` could be taken for an input of that name.
        inputs = spell(machine.inputs(), SuiteFormat::JsonLines);
    }
    for test in suite.iter() {
        let applied = test.iter().map(|input| &inputs[input.index()]);
        let given = machine
            .walk(machine.initial(), test)
            .map(|step| &outputs[step.output.index()]);
        if format == SuiteFormat::Text {
            write_list(
                out,
                applied
                    .zip(given)
                    .map(|(input, output)| format!("{input}/{output}")),
                format,
            )?;
            writeln!(out)?;
        } else {
            write!(out, "{{\"inputs\":")?;
            write_list(out, applied, format)?;
            write!(out, ",\"outputs\":")?;
            write_list(out, given, format)?;
            writeln!(out, "}}")?;
        }
    }
    Ok(())
}

/// Each name as the format writes it.
fn spell(names: &[String], format: SuiteFormat) -> Vec<String> {
    let is_plain = |name: &str| {
        !name.is_empty()
            && !name.starts_with(['"', '#', '[', '{', '\u{feff}'])
            && !name.contains(|c: char| c.is_whitespace() || c.is_control())
    };
    let spell = |name: &String| match format {
        SuiteFormat::Text if is_plain(name) => name.clone(),
        _ => Value::from(name.as_str()).to_string(),
    };
    names.iter().map(spell).collect()
}

fn write_list(
    out: &mut impl Write,
    items: impl Iterator<Item = impl AsRef<str>>,
    format: SuiteFormat,
) -> io::Result<()> {
    let [open, separator, close] = match format {
        SuiteFormat::JsonLines => ["[", ",", "]"],
        SuiteFormat::Text => ["", " ", ""],
    };
    out.write_all(open.as_bytes())?;
    for (position, item) in items.enumerate() {
        if position > 0 {
            out.write_all(separator.as_bytes())?;
        }
        out.write_all(item.as_ref().as_bytes())?;
    }
    out.write_all(close.as_bytes())
}
