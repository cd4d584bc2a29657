use crate::{listing, parse};
use homhunt_fsm::format::suite::{self, SuiteFormat};
use homhunt_fsm::format::{self, Format, Model};
use homhunt_fsm::{InputId, Machine, OutputId, StateId, Suite, Transition};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;

/// What means something in one of the formats.
const PIECES: [&str; 30] = [
    "a", "1", " ", "/", " / ", "|", "\"", "\\", "\\n", "\\N", "\n", "\r", "\t", "&", "&amp;",
    "&#47;", ";", "<br/>", "{", "}", "[", "#", "*", "-", "é", "\u{a0}", "\u{feff}", "__start0",
    "node", "->",
];

fn names(rng: &mut ChaCha8Rng, fewest_pieces: usize) -> Vec<String> {
    let mut name = || {
        (0..rng.random_range(fewest_pieces..4))
            .map(|_| *PIECES.choose(rng).unwrap())
            .collect()
    };
    (0..3)
        .map(|_| name())
        .collect::<BTreeSet<String>>()
        .into_iter()
        .collect()
}

fn machine_with_awkward_names(rng: &mut ChaCha8Rng) -> Machine {
    let mut machine = Machine::new(names(rng, 0), names(rng, 1), names(rng, 0), StateId::at(0));
    let (states, outputs) = (machine.states().len(), machine.outputs().len());
    machine.set_initial(StateId::at(rng.random_range(0..states)));
    machine.set_dont_cares(rng.random());
    for state in machine.state_ids() {
        for input in machine.input_ids() {
            let (target, output) = (
                StateId::at(rng.random_range(0..states)),
                OutputId::at(rng.random_range(0..outputs)),
            );
            machine.set(
                state,
                input,
                rng.random_bool(0.6)
                    .then_some(Transition { target, output }),
            );
        }
    }
    machine
}

#[test]
fn any_names_read_back_the_same_from_every_format() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let sets = |machine: &Machine| {
        [machine.states(), machine.inputs(), machine.outputs()]
            .map(|names| names.iter().cloned().collect::<BTreeSet<_>>())
    };
    for _ in 0..2000 {
        let machine = machine_with_awkward_names(rng);
        for format in Format::ALL {
            let text = format::write(&Model::from(&machine), format).unwrap();
            let back = parse(&text, format)
                .and_then(|model| model.machine())
                .unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(listing(&back), listing(&machine), "{text}");
            assert_eq!(sets(&back), sets(&machine), "{text}");
            assert_eq!(back.has_dont_cares(), machine.has_dont_cares());
        }
    }
}

#[test]
fn any_names_read_back_the_same_from_every_kind_of_suite_file() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    let file = tempfile::NamedTempFile::new().unwrap();
    for _ in 0..500 {
        let machine = machine_with_awkward_names(rng);
        let mut walk = || {
            let mut word: Vec<InputId> = (0..4)
                .map(|_| InputId::at(rng.random_range(0..machine.inputs().len())))
                .collect();
            word.truncate(machine.walk(machine.initial(), &word).count());
            word
        };
        let tests: Suite = (0..6)
            .map(|_| walk())
            .filter(|test| !test.is_empty())
            .collect();
        for format in [SuiteFormat::JsonLines, SuiteFormat::Text]
            .into_iter()
            .filter(|_| !tests.is_empty())
        {
            let (mut plain, mut with_outputs) = (Vec::new(), Vec::new());
            suite::write(&mut plain, &tests, machine.inputs(), format).unwrap();
            suite::write_with_outputs(&mut with_outputs, &tests, &machine, format).unwrap();
            for bytes in [plain, with_outputs] {
                std::fs::write(file.path(), &bytes).unwrap();
                let back = suite::read(file.path(), &machine).map_err(|error| error.to_string());
                assert_eq!(
                    back,
                    Ok(tests.clone()),
                    "{}",
                    String::from_utf8_lossy(&bytes)
                );
            }
        }
    }
}

#[test]
fn a_damaged_file_never_makes_a_reader_panic() {
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    let mut refused = 0;
    for _ in 0..3000 {
        let format = *Format::ALL.choose(rng).unwrap();
        let mut text =
            format::write(&Model::from(&machine_with_awkward_names(rng)), format).unwrap();
        for _ in 0..rng.random_range(1..4) {
            let places: Vec<usize> = text.char_indices().map(|(place, _)| place).collect();
            let place = *places.choose(rng).unwrap();
            text.remove(place);
            text.insert_str(place, PIECES.choose(rng).unwrap());
        }
        refused += usize::from(
            parse(&text, format)
                .and_then(|model| model.machine())
                .is_err(),
        );
    }
    assert!(refused > 500);
}

/// The corpus has the fuzzer's seeds, and each file with which it has found a fault.
#[test]
fn the_corpus_of_the_fuzzer_is_read_or_refused() {
    let scratch = tempfile::NamedTempFile::new().unwrap();
    let corpus = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/corpus");
    for entry in std::fs::read_dir(corpus).unwrap().map(Result::unwrap) {
        let text = std::fs::read_to_string(entry.path()).unwrap();
        let readers = crate::any_text::check(&text, scratch.path());
        let is_refused = entry.file_name().to_string_lossy().starts_with("refused-");
        assert_eq!(readers, usize::from(!is_refused), "{entry:?}");
    }
}
