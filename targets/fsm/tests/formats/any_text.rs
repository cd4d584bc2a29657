//! What must hold whatever a file contains. The fuzzer in `fuzz/` uses it too.

use homhunt_fsm::Machine;
use homhunt_fsm::format::suite::{self, SuiteFormat};
use homhunt_fsm::format::{self, Format, Model, ReadOptions};
use std::collections::BTreeSet;
use std::path::Path;

const MACHINE: &str =
    r#"digraph { a -> b [label="x/0"] b -> a [label="y y/1"] b -> b [label="x/0"] }"#;

fn parse(text: &str, format: Format) -> Result<Model, format::FormatError> {
    format::parse(text, format, Path::new("m"), &ReadOptions::default())
}

fn transitions(machine: &Machine) -> BTreeSet<[&str; 4]> {
    let (states, inputs, outputs) = (machine.states(), machine.inputs(), machine.outputs());
    let named = machine.transitions().map(|(state, input, to)| {
        [
            &states[state.index()],
            &inputs[input.index()],
            &outputs[to.output.index()],
            &states[to.target.index()],
        ]
    });
    named.map(|names| names.map(String::as_str)).collect()
}

/// No reader panics, and what one accepts is written so that it reads back the same. Gives how many accept it.
pub fn check(text: &str, scratch: &Path) -> usize {
    let models = Format::ALL
        .into_iter()
        .filter_map(|format| parse(text, format).ok());
    models.map(|model| check_model(&model)).count() + usize::from(check_suite(text, scratch))
}

fn check_model(model: &Model) {
    let machine = model.machine().ok();
    for format in Format::ALL {
        let Ok(written) = format::write(model, format) else {
            continue;
        };
        let back = parse(&written, format).unwrap_or_else(|error| panic!("{error}\n{written}"));
        if let Some(machine) = &machine {
            let back = back
                .machine()
                .unwrap_or_else(|error| panic!("{error}\n{written}"));
            assert_eq!(
                transitions(&back).len(),
                transitions(machine).len(),
                "{written}"
            );
            // KISS2 renames a circuit's states unless each name is one word.
            if format != Format::Kiss2 {
                assert_eq!(transitions(&back), transitions(machine), "{written}");
            }
        }
    }
}

fn check_suite(text: &str, scratch: &Path) -> bool {
    let machine = parse(MACHINE, Format::Dot).unwrap().machine().unwrap();
    std::fs::write(scratch, text).unwrap();
    let Ok(tests) = suite::read(scratch, &machine) else {
        return false;
    };
    // A test with no input is a blank line in plain text.
    let text = Some(SuiteFormat::Text).filter(|_| tests.iter().all(|test| !test.is_empty()));
    for format in [SuiteFormat::JsonLines].into_iter().chain(text) {
        let mut written = Vec::new();
        suite::write_with_outputs(&mut written, &tests, &machine, format).unwrap();
        std::fs::write(scratch, written).unwrap();
        assert_eq!(suite::read(scratch, &machine).unwrap(), tests);
    }
    true
}
