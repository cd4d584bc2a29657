//! The UIO method (Sabnani and Dahbura 1988): after every transition, a unique input/output
//! sequence of its target.
//!
//! It is not complete: a sequence that is unique in the machine need not be so in a wrong
//! implementation. `uiov` checks that too.

use super::MethodError;
use super::parts::{Job, preset, traversal};
use crate::Suite;

pub(super) fn generate(job: &Job) -> Result<Suite, MethodError> {
    let sequences = preset::unique_sequences(job)?;
    traversal::suite(job, |state, _| &sequences[state.index()])
}
