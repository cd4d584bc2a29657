//! Making a suite kill what it misses: search, add tests, and search again.
//!
//! What a test is, and how one is found, is the business of each target's [`Hardener`].

mod rounds;
mod survivors;

pub use rounds::{Goal, Hardened, Remaining, Round, harden};
pub use survivors::{FomScore, Left};

use crate::subject::{Purpose, Selection, Subject};
use anyhow::Result;
use homhunt_search::Hom;
use serde::Serialize;
use std::path::{Path, PathBuf};

/// A subject whose suite can grow.
pub trait Hardener {
    /// The subject, with the tests that were added so far.
    fn subject(&self) -> &dyn Subject;

    /// Adds few, short tests that kill as many of these mutants as it can. Whatever the suite
    /// killed, it still kills, and the FOMs keep their numbers.
    fn kill(&mut self, mutants: &[Hom]) -> Result<()>;

    /// Goes on with other FOMs, and the same tests.
    fn choose(&mut self, selection: &Selection, purpose: Purpose) -> Result<()>;

    /// The `extra-state` FOMs, or a sample of them, if the subject has any.
    fn extra_states(&self) -> Option<Selection> {
        None
    }

    /// What the suite had, and what it has gained.
    fn cost(&self) -> Cost;

    /// Writes the tests to where the hardener was told to, and names the files.
    fn write(&self) -> Result<Vec<PathBuf>>;
}

/// Where the tests are to go. A hardener refuses one that it cannot write before it does any work.
#[derive(Clone, Copy, Debug)]
pub struct Destination<'a> {
    /// A new suite file, or a folder of JUnit sources.
    pub path: &'a Path,
    /// Whether a machine's tests are written with their expected outputs.
    pub with_outputs: bool,
}

/// The size of a suite before and after. A length is in inputs for a machine, and in calls
/// for a program, whose own tests are not measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Cost {
    /// The tests that it had.
    pub tests_before: usize,
    /// The new ones.
    pub added_tests: usize,
    /// Those that it had, and that are now longer.
    pub extended_tests: usize,
    /// The length that it had.
    pub length_before: Option<usize>,
    /// The length of the new tests and of the extensions.
    pub added_length: usize,
}
