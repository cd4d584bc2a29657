//! The slow, obvious way to run and compare machines. Every fast path is checked against it.

use crate::{InputId, Machine, StateId, Suite};
use std::collections::{HashSet, VecDeque};

/// The position of the first input of a test at which the mutant's output differs. An input that
/// the mutant leaves undefined differs; one that the original leaves undefined ends the test.
pub fn first_difference(original: &Machine, mutant: &Machine, test: &[InputId]) -> Option<usize> {
    let (mut in_original, mut in_mutant) = (original.initial(), mutant.initial());
    for (at, &input) in test.iter().enumerate() {
        let expected = original.get(in_original, input)?;
        match mutant.get(in_mutant, input) {
            Some(actual) if !original.outputs_differ(expected.output, actual.output) => {
                (in_original, in_mutant) = (expected.target, actual.target);
            }
            _ => return Some(at),
        }
    }
    None
}

/// The positions of the tests that kill the mutant.
pub fn killers(original: &Machine, mutant: &Machine, suite: &Suite) -> Vec<usize> {
    (0..suite.len())
        .filter(|&at| first_difference(original, mutant, suite.test(at)).is_some())
        .collect()
}

/// The length of a shortest test that kills the mutant, or `None` if it is equivalent.
pub fn shortest_kill(original: &Machine, mutant: &Machine) -> Option<usize> {
    let start = (original.initial(), mutant.initial());
    let mut seen: HashSet<(StateId, StateId)> = HashSet::from([start]);
    let mut queue = VecDeque::from([(start, 1)]);
    while let Some(((in_original, in_mutant), length)) = queue.pop_front() {
        for input in original.input_ids() {
            let Some(expected) = original.get(in_original, input) else {
                continue;
            };
            match mutant.get(in_mutant, input) {
                Some(actual) if !original.outputs_differ(expected.output, actual.output) => {
                    if seen.insert((expected.target, actual.target)) {
                        queue.push_back(((expected.target, actual.target), length + 1));
                    }
                }
                _ => return Some(length),
            }
        }
    }
    None
}
