//! Test-case guided local search.

use super::Strategy;
use super::climb::{NEIGHBOURS, any_pair, climb};
use crate::{Evaluator, Rng, Stop};
use serde::{Deserialize, Serialize};
use std::num::NonZeroUsize;

/// [`Local`](super::Local) search over the HOMs in which two constituents share a killing test.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TestGuided {
    /// Where a HOM has more neighbours than this, a seeded sample of this many is evaluated.
    pub neighbours: NonZeroUsize,
}

impl Default for TestGuided {
    fn default() -> Self {
        Self {
            neighbours: NEIGHBOURS,
        }
    }
}

impl Strategy for TestGuided {
    fn search(&self, evaluator: &mut Evaluator<'_>, rng: &mut Rng) -> Result<(), Stop> {
        let pool = evaluator.pool();
        climb(evaluator, rng, self.neighbours, |hom| {
            any_pair(hom, |a, b| pool.kills(a).common(pool.kills(b)) > 0)
        })
    }
}
