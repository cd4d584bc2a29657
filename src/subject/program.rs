//! What a subject with source files offers beyond the others.

use homhunt_search::inference::Run;
use homhunt_search::{FomId, TestId};
use std::ops::Range;

/// A program's FOMs in their files, and each one's test runs.
pub trait Program {
    /// Where a FOM is.
    fn place(&self, fom: FomId) -> Place<'_>;

    /// The tests that execute the code that a FOM edits.
    fn covering(&self, fom: FomId) -> Vec<TestId>;

    /// The runs of those tests in which it can make a difference, once it has been run.
    fn runs(&self, fom: FomId) -> &[(TestId, Run)];
}

/// The text that a FOM replaces.
#[derive(Clone, Debug)]
pub struct Place<'a> {
    /// The file, from the project's folder, with `/`.
    pub path: &'a str,
    /// The file's whole text.
    pub source: &'a str,
    /// The bytes of `source` that are the FOM's `original`.
    pub span: Range<usize>,
}
