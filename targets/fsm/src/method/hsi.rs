//! The HSI method (Petrenko 1991; Luo, Petrenko and von Bochmann 1995): after every word of the
//! traversal, the harmonised identifier of the state reached.

use super::MethodError;
use super::parts::{Identifiers, Job, harmonised, traversal};
use crate::Suite;

pub(super) fn generate(job: &Job) -> Result<Suite, MethodError> {
    let identifiers = harmonised::identifiers(job);
    traversal::suite(job, |state, _| &identifiers[state.index()])
}

/// The harmonised identifiers, for a method that shortens this suite and learns its own size only
/// by building it. Refuses where this suite would pass the size limit.
pub(super) fn admit(job: &Job) -> Result<Identifiers, MethodError> {
    let identifiers = harmonised::identifiers(job);
    let limit = job.options.max_symbols;
    traversal::measure(job, &|state, _| &identifiers[state.index()])
        .map_err(|_| MethodError::TooMuchWork { limit })?;
    Ok(identifiers)
}
