//! The Wp method (Fujiwara, von Bochmann, Khendek, Amalou and Ghedamsi 1991): a characterising
//! set up to `k` inputs past the state cover, and one input further only the part of it that
//! identifies the state reached.

use super::MethodError;
use super::parts::characterising::{self, Applied};
use super::parts::{Job, traversal};
use crate::Suite;

pub(super) fn generate(job: &Job) -> Result<Suite, MethodError> {
    let identifiers = characterising::identifiers(job, &characterising::set(job));
    // What no identifier uses is not needed to characterise either.
    let set = Applied::new(job.spec, identifiers.concat());
    traversal::suite(job, |state, level| {
        if level <= job.options.extra_states {
            set.at(state)
        } else {
            &identifiers[state.index()]
        }
    })
}
