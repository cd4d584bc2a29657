//! The SPY method (Simão, Petrenko and Yevtushenko 2012): HSI, one transition at a time. Once a
//! transition is verified, the words through it converge with the state cover, and later
//! identifiers are spread over them instead of branching from one access word.

use super::parts::convergence::Graph;
use super::parts::routes::Routes;
use super::parts::{Identifiers, Job, Word};
use super::{MethodError, hsi};
use crate::{InputId, StateId, Suite};

pub(super) fn generate(job: &Job) -> Result<Suite, MethodError> {
    if job.counts_states() {
        return hsi::generate(job);
    }
    // SPY continues only tests that end on the word's own way, so no detour saves enough.
    verify_all(job, Routes::new(job.spec, usize::MAX))
}

/// SPY, with a choice of how tests get to a state.
pub(super) fn verify_all(job: &Job, mut routes: Routes) -> Result<Suite, MethodError> {
    let spec = job.spec;
    let identifiers = hsi::admit(job)?;
    let mut graph = Graph::with_cover(job)?;
    for (state, words) in spec.state_ids().zip(&identifiers) {
        for word in words {
            routes.apply(&mut graph, state, word)?;
        }
    }
    let mut extended = vec![false; spec.len()];
    for (state, input, target) in spec.uncovered() {
        let mut extend = |from, mut word: Word| {
            let mut apply = |word: &[InputId]| routes.apply(&mut graph, from, word).map(drop);
            let levels = job.options.extra_states;
            extensions(job, &identifiers, &mut word, target, levels, &mut apply)
        };
        extend(state, vec![input])?;
        if !std::mem::replace(&mut extended[target.index()], true) {
            extend(target, Word::new())?;
        }
        routes.verify(&mut graph, state, input)?;
    }
    Ok(graph.into_suite())
}

/// Gives `word`, which reaches `state`, with each extension of up to `levels` inputs and each word
/// of the identifier that fits it.
fn extensions(
    job: &Job,
    identifiers: &Identifiers,
    word: &mut Word,
    state: StateId,
    levels: usize,
    apply: &mut impl FnMut(&[InputId]) -> Result<(), MethodError>,
) -> Result<(), MethodError> {
    let length = word.len();
    if levels > 0 {
        for (input, target) in job.spec.moves(state) {
            word.push(input);
            extensions(job, identifiers, word, target, levels - 1, apply)?;
            word.truncate(length);
        }
    }
    for suffix in &identifiers[state.index()] {
        word.extend(suffix);
        apply(word)?;
        word.truncate(length);
    }
    apply(word)
}
