//! What an expensive target provides so that most of its runs can be inferred.

use super::Footprint;
use crate::{FomId, Hom, MarkId, SiteId, TargetError, TestId, VariableId};
use serde::{Deserialize, Serialize};

/// Executes tests under mutants, and nothing more. [`Inference`](super::Inference) makes it a
/// [`Target`](crate::Target).
///
/// Inference is sound when a run depends only on the test and on the mutant's FOMs that are in the
/// run's footprint. So a FOM's mark must be set whenever it makes a difference, whether it is on or off.
pub trait Runner: Sync {
    /// The number of FOMs; their ids count from 0.
    fn fom_count(&self) -> usize;

    /// The sites that a FOM occupies: at least one.
    fn sites(&self, fom: FomId) -> Vec<SiteId>;

    /// Runs each job's tests and reports each run with the index of its job, in any order.
    /// Several threads call this at once.
    fn execute(
        &self,
        jobs: &[Job<'_>],
        report: &mut dyn FnMut(usize, TestId, Run),
    ) -> Result<(), TargetError>;

    /// Whether two or more FOMs compile together. It is asked for every HOM, even one whose runs
    /// are all inferred, so the common answer should be quick.
    fn compiles(&self, _mutant: &Hom) -> Result<bool, TargetError> {
        Ok(true)
    }

    /// A FOM is in a footprint that holds any of these. By default the marks are the sites.
    fn marks(&self, fom: FomId) -> Vec<MarkId> {
        self.sites(fom)
            .into_iter()
            .map(|site| MarkId(site.0))
            .collect()
    }

    /// The variables that a FOM touches.
    fn variables(&self, _fom: FomId) -> Vec<VariableId> {
        Vec::new()
    }

    /// How many mutants are worth handing to one thread.
    fn grain(&self) -> usize {
        64
    }
}

/// Some tests to run under one mutant.
#[derive(Clone, Copy, Debug)]
pub struct Job<'a> {
    /// One FOM or more, which compile together.
    pub mutant: &'a Hom,
    /// At least one test: in ascending order, or with the likeliest killers first if one will do.
    pub tests: &'a [TestId],
    /// Whether the other tests may be left out once one has killed the mutant.
    pub stop_at_first_kill: bool,
}

/// What one test did under one mutant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// How it killed the mutant, if it did.
    pub kill: Option<Kill>,
    /// What it reached before it ended.
    pub footprint: Footprint,
}

/// Why a run counts as a kill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kill {
    /// An assertion failed.
    Assertion,
    /// Something else was thrown.
    Exception,
    /// The program asked to exit.
    Exit,
    /// It took more steps than its budget.
    Steps,
    /// It ran out of memory.
    Memory,
    /// It blocked until the clock stopped it.
    Timeout,
    /// Its process died.
    Crash,
}

impl Kill {
    /// The word for it in tables.
    pub fn name(self) -> &'static str {
        match self {
            Self::Assertion => "assertion",
            Self::Exception => "exception",
            Self::Exit => "exit",
            Self::Steps => "steps",
            Self::Memory => "memory",
            Self::Timeout => "timeout",
            Self::Crash => "crash",
        }
    }
}
