//! The Wp method (Fujiwara, von Bochmann, Khendek, Amalou and Ghedamsi 1991): a characterising
//! set up to `k` inputs past the state cover, and one input further only the part of it that
//! identifies the state reached.

use super::MethodError;
use super::parts::characterising::{self, Applied};
use super::parts::{Identifiers, Job, Word, harmonised, keep_maximal, pairwise, traversal};
use crate::{StateId, Suite};

/// Up to this many states, several characterising sets are tried.
const SMALL_MACHINE: usize = 32;

pub(super) fn generate(job: &Job) -> Result<Suite, MethodError> {
    let mut sets = vec![characterising::set(job)];
    if job.spec.len() > SMALL_MACHINE {
        return with_identifiers(job, &characterising::identifiers(job, &sets[0]));
    }
    // Few long words suit the first phase, and many short ones the second.
    sets.push(pairwise::identifiers(job).concat());
    sets.push(harmonised::identifiers(job).concat());
    sets.push(sets.concat());
    sets.iter_mut().for_each(keep_maximal);
    let choices = sets.iter().map(|set| characterising::identifiers(job, set));
    let best = choices.min_by_key(|identifiers| {
        let set = Applied::new(job.spec, identifiers.concat());
        traversal::measure(job, &phases(job, &set, identifiers))
            .map_or(usize::MAX, |size| size.symbols)
    });
    with_identifiers(job, &best.expect("there are sets"))
}

/// Wp with the union of these identifiers as the characterising set.
pub(super) fn with_identifiers(job: &Job, identifiers: &Identifiers) -> Result<Suite, MethodError> {
    let set = Applied::new(job.spec, identifiers.concat());
    traversal::suite(job, phases(job, &set, identifiers))
}

/// The words that follow a state at each level of the traversal.
fn phases<'w>(
    job: &Job,
    set: &'w Applied,
    identifiers: &'w Identifiers,
) -> impl Fn(StateId, usize) -> &'w [Word] {
    move |state, level| {
        if level <= job.options.extra_states {
            set.at(state)
        } else {
            &identifiers[state.index()]
        }
    }
}
