//! The bounded search for one word that tells many pairs of states apart at once.
//! Deciding whether there is one is PSPACE-complete.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Identifiers, Job, Word, harmonised, some_names};
use crate::method::MethodError;
use crate::{InputId, StateId};

/// The most steps of a pair of states in one search, which also bounds its memory.
pub(in crate::method) const STEPS: usize = 40_000_000;

/// The steps that the searches for all states' unique sequences share.
const SHARED_STEPS: usize = 10 * STEPS;

pub(in crate::method) type Pair = (StateId, StateId);

/// Why a search gave no word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::method) enum Failure {
    Impossible,
    GaveUp,
}

/// A word that tells each pair apart. It is a best-first search over the pairs that are still
/// alike, so the word is short but not always the shortest.
pub(in crate::method) fn search(
    job: &Job,
    pairs: Vec<Pair>,
    steps: usize,
) -> Result<Word, Failure> {
    let mut steps = steps as isize;
    let mut seen = FxHashSet::default();
    let mut queue = BinaryHeap::from([Reverse((0, Word::new(), Rc::<[Pair]>::from(pairs)))]);
    while let Some(Reverse((_, word, pairs))) = queue.pop() {
        if pairs.is_empty() {
            return Ok(word);
        }
        for input in job.spec.input_ids() {
            let Some((onward, farthest)) = advance(job, &pairs, input, &mut steps) else {
                continue;
            };
            if steps < 0 {
                return Err(Failure::GaveUp);
            }
            let longer = [&word[..], &[input]].concat();
            if onward.is_empty() {
                return Ok(longer);
            }
            if seen.insert(Rc::clone(&onward)) {
                // An entry of the queue costs as much as some pairs do.
                steps -= 16 + longer.len() as isize;
                let promise = longer.len() + farthest + 2 * onward.len().ilog2() as usize;
                queue.push(Reverse((promise, longer, onward)));
            }
        }
    }
    Err(Failure::Impossible)
}

/// Where an input takes the pairs that it leaves alike, and the longest word that one of them then
/// needs. There is no answer if it spoils a pair for good.
fn advance(
    job: &Job,
    pairs: &[Pair],
    input: InputId,
    steps: &mut isize,
) -> Option<(Rc<[Pair]>, usize)> {
    let (mut onward, mut farthest) = (Vec::new(), 0);
    for &(a, b) in pairs {
        *steps -= 1;
        let (a, b) = (job.spec.get(a, input)?, job.spec.get(b, input)?);
        if !job.spec.clash(a.output, b.output) {
            farthest = job.distances.between(a.target, b.target)?.max(farthest);
            onward.push((a.target.min(b.target), a.target.max(b.target)));
        }
    }
    onward.sort_unstable();
    onward.dedup();
    Some((onward.into(), farthest))
}

/// For each state, one word whose outputs no other state gives.
pub(in crate::method) fn unique_sequences(job: &Job) -> Result<Identifiers, MethodError> {
    let spec = job.spec;
    let mut identifiers = harmonised::identifiers(job);
    let (mut impossible, mut unfound) = (Vec::new(), Vec::new());
    for (state, words) in spec.state_ids().zip(&mut identifiers) {
        let others = spec.state_ids().filter(|&other| other != state);
        let pairs = others.map(|other| (state, other)).collect();
        match search(job, pairs, STEPS.min(SHARED_STEPS / spec.len())) {
            Ok(word) => *words = Vec::from_iter((!word.is_empty()).then_some(word)),
            // An identifier of one word is such a sequence.
            Err(_) if words.len() == 1 => {}
            Err(Failure::Impossible) => impossible.push(spec.name(state)),
            Err(Failure::GaveUp) => unfound.push(spec.name(state)),
        }
    }
    let failures = [
        ("there is no unique input/output sequence for", impossible),
        (
            "the bounded search found no unique input/output sequence for",
            unfound,
        ),
    ];
    let sentences: Vec<String> = failures
        .into_iter()
        .filter(|(_, names)| !names.is_empty())
        .map(|(text, names)| format!("{text} {}", some_names(names.into_iter())))
        .collect();
    if sentences.is_empty() {
        return Ok(identifiers);
    }
    Err(MethodError::NoUniqueSequence(sentences.join(", and ")))
}
