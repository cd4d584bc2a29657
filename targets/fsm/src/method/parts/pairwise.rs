//! Harmonised identifiers pair by pair, for machines that have no splitting tree.

use super::{Identifiers, Job, Word, keep_maximal};
use crate::{InputId, StateId};

/// Inputs are compared on at most this many of the pairs that are still alike.
const SAMPLE: usize = 2000;

/// Gives every two states that can be told apart a common word that does it.
pub(in crate::method) fn identifiers(job: &Job) -> Identifiers {
    let Job {
        spec, distances, ..
    } = job;
    let mut alike: Vec<(StateId, StateId)> = spec
        .state_ids()
        .flat_map(|b| StateId::all(b.index()).map(move |a| (a, b)))
        .filter(|&(a, b)| distances.between(a, b).is_some())
        .collect();
    let mut identifiers = vec![Vec::new(); spec.len()];
    while let Some(&(a, b)) = alike.last() {
        let sample = alike.iter().step_by(alike.len().div_ceil(SAMPLE));
        let gain = |word: &[InputId]| {
            let parted = |&&(a, b): &&(StateId, StateId)| spec.separates(word, a, b).is_some();
            sample.clone().filter(parted).count()
        };
        let shortest = distances.separator(spec, a, b).expect("the pair differs");
        let word: Word = match spec.input_ids().max_by_key(|&input| gain(&[input])) {
            Some(input) if gain(&[input]) > gain(&shortest) => vec![input],
            _ => shortest,
        };
        let mut needed = vec![0; spec.len()];
        alike.retain(|&(a, b)| {
            let length = spec.separates(&word, a, b).unwrap_or(0);
            for state in [a, b] {
                needed[state.index()] = length.max(needed[state.index()]);
            }
            length == 0
        });
        for (words, length) in identifiers.iter_mut().zip(needed) {
            if length > 0 {
                words.push(word[..length].to_vec());
            }
        }
    }
    identifiers.iter_mut().for_each(keep_maximal);
    identifiers
}
