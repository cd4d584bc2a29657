//! Local search.

use super::Strategy;
use super::climb::{NEIGHBOURS, climb};
use crate::{Evaluator, Rng, Stop};
use serde::{Deserialize, Serialize};
use std::num::NonZeroUsize;

/// Starts from a random pair and evaluates its neighbours: one FOM added, removed or replaced.
/// Moves to the best better one that is not a find, and restarts when there is none.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Local {
    /// Where a HOM has more neighbours than this, a seeded sample of this many is evaluated.
    pub neighbours: NonZeroUsize,
}

impl Default for Local {
    fn default() -> Self {
        Self {
            neighbours: NEIGHBOURS,
        }
    }
}

impl Strategy for Local {
    fn search(&self, evaluator: &mut Evaluator<'_>, rng: &mut Rng) -> Result<(), Stop> {
        climb(evaluator, rng, self.neighbours, |_| true)
    }
}
