//! The UIOv method (Vuong, Chan and Ito 1989): UIO, with each state's sequence also applied to
//! every other state, to verify that it is unique in the implementation.

use super::parts::{Job, preset};
use super::{MethodError, wp};
use crate::Suite;

pub(super) fn generate(job: &Job) -> Result<Suite, MethodError> {
    wp::with_identifiers(job, &preset::unique_sequences(job)?)
}
