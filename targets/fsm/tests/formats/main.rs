//! Reading and writing machines and suites, and drawing random machines.

mod any_text;
mod dot;
mod fsmlib;
mod kiss2;
mod random;
mod round_trip;
mod suite;

use homhunt_fsm::Machine;
use homhunt_fsm::format::{self, Format, FormatError, Model, ReadOptions};
use std::path::Path;

fn parse(text: &str, format: Format) -> Result<Model, FormatError> {
    format::parse(text, format, Path::new("m"), &ReadOptions::default())
}

/// The initial state, and then each transition as `source input/output target`, sorted.
fn listing(machine: &Machine) -> Vec<String> {
    let (states, inputs, outputs) = (machine.states(), machine.inputs(), machine.outputs());
    let mut lines: Vec<String> = machine
        .transitions()
        .map(|(state, input, to)| {
            let (source, target) = (&states[state.index()], &states[to.target.index()]);
            format!(
                "{source} {}/{} {target}",
                inputs[input.index()],
                outputs[to.output.index()]
            )
        })
        .collect();
    lines.sort();
    lines.insert(0, states[machine.initial().index()].clone());
    lines
}

#[track_caller]
fn read(text: &str, format: Format) -> Vec<String> {
    listing(&parse(text, format).unwrap().machine().unwrap())
}

/// Asserts that the text gives no machine, with an error that starts as given.
#[track_caller]
fn refuses(text: &str, format: Format, start: &str) {
    let error = parse(text, format)
        .and_then(|model| model.machine())
        .unwrap_err()
        .to_string();
    assert!(error.starts_with(start), "{text:?} gave: {error}");
}
