//! HSI for observable nondeterministic machines, against all implementations of two states.

use std::collections::BTreeSet;

use homhunt_fsm::method::{MethodError, Options, hsi_nondeterministic};
use homhunt_fsm::{InputId, Nondeterministic, OutputId, StateId, Transition};

fn blank() -> Nondeterministic {
    let names = || vec!["0".to_owned(), "1".to_owned()];
    Nondeterministic::new(names(), names(), names(), StateId(0))
}

/// One of the 8⁴ complete, observable machines with two states, inputs and outputs.
fn numbered(number: u32) -> Nondeterministic {
    let mut machine = blank();
    for cell in 0..4 {
        let choice = (number >> (3 * cell) & 7) + 1;
        for (output, target) in [(0, choice % 3), (1, choice / 3)] {
            if let Some(target) = target.checked_sub(1) {
                let (target, output) = (StateId(target), OutputId(output));
                machine.add(
                    StateId(cell / 2),
                    InputId(cell % 2),
                    Transition { target, output },
                );
            }
        }
    }
    machine
}

/// Whether two machines have the same responses to a word.
fn agree(a: &Nondeterministic, b: &Nondeterministic, word: &[InputId]) -> bool {
    let mut pairs = BTreeSet::from([(a.initial(), b.initial())]);
    for &input in word {
        for (from_a, from_b) in std::mem::take(&mut pairs) {
            for output in OutputId::all(2) {
                match (
                    a.after(from_a, input, output),
                    b.after(from_b, input, output),
                ) {
                    (Some(a), Some(b)) => drop(pairs.insert((a, b))),
                    (None, None) => {}
                    _ => return false,
                }
            }
        }
    }
    true
}

#[test]
fn only_implementations_with_the_same_traces_pass() {
    let all: Vec<_> = (0..4096).map(numbered).collect();
    // Two machines of two states that differ do so within four inputs.
    let words: Vec<Vec<_>> = (0..16)
        .map(|bits| (0..4).map(|at| InputId(bits >> at & 1)).collect())
        .collect();
    for spec in all.iter().step_by(19) {
        let generate = |extra_states| {
            hsi_nondeterministic(
                spec,
                &Options {
                    extra_states,
                    ..Options::default()
                },
            )
        };
        let generated = generate(2 - generate(0).unwrap().complete_for.unwrap()).unwrap();
        assert_eq!(generated.complete_for, Some(2));
        for other in &all {
            let passes = generated.suite.iter().all(|test| agree(spec, other, test));
            assert_eq!(passes, words.iter().all(|word| agree(spec, other, word)));
        }
    }
}

#[test]
fn an_unobservable_machine_is_refused() {
    let mut machine = blank();
    for target in StateId::all(2) {
        machine.add(
            StateId(0),
            InputId(0),
            Transition {
                target,
                output: OutputId(0),
            },
        );
    }
    let error = hsi_nondeterministic(&machine, &Options::default()).unwrap_err();
    assert_eq!(error, MethodError::Unobservable);
}
