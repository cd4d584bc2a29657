//! The HSI method (Petrenko 1991; Luo, Petrenko and von Bochmann 1995): after every word of the
//! traversal, the harmonised identifier of the state reached.

use super::MethodError;
use super::parts::{Job, harmonised, traversal};
use crate::Suite;

pub(super) fn generate(job: &Job) -> Result<Suite, MethodError> {
    let identifiers = harmonised::identifiers(job);
    traversal::suite(job, |state, _| &identifiers[state.index()])
}
