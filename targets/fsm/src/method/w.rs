//! The W method (Vasilevskii 1973, Chow 1978): a whole characterising set after every word of
//! the traversal.

use super::MethodError;
use super::parts::characterising::{self, Applied};
use super::parts::{Job, traversal};
use crate::Suite;

pub(super) fn generate(job: &Job) -> Result<Suite, MethodError> {
    let set = Applied::new(job.spec, characterising::set(job));
    traversal::suite(job, |state, _| set.at(state))
}
