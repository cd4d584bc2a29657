//! The Wp method (Fujiwara, von Bochmann, Khendek, Amalou and Ghedamsi 1991): a characterising
//! set up to `k` inputs past the state cover, and one input further only the part of it that
//! identifies the state reached.

use super::MethodError;
use super::parts::characterising::{self, Applied};
use super::parts::{Identifiers, Job, traversal};
use crate::Suite;

pub(super) fn generate(job: &Job) -> Result<Suite, MethodError> {
    let set = characterising::set(job);
    with_identifiers(job, &characterising::identifiers(job, &set))
}

/// Wp with the union of these identifiers as the characterising set.
pub(super) fn with_identifiers(job: &Job, identifiers: &Identifiers) -> Result<Suite, MethodError> {
    let set = Applied::new(job.spec, identifiers.concat());
    traversal::suite(job, |state, level| {
        if level <= job.options.extra_states {
            set.at(state)
        } else {
            &identifiers[state.index()]
        }
    })
}
