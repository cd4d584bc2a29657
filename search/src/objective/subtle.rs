//! HOMs that no test kills (Omar, Ghosh and Whitley).

use super::{Fitness, Goal, Objective};
use crate::{Hom, Pool, TestSet};

/// Fitness is `alpha · difficulty + (1 − alpha) · difference`: 0 for an entirely coupled HOM, and
/// 1 for a subtle one.
#[derive(Clone, Copy, Debug)]
pub struct Subtle {
    /// The weight of the difficulty of killing, from 0 to 1.
    pub alpha: f64,
}

impl Default for Subtle {
    fn default() -> Self {
        Self { alpha: 0.75 }
    }
}

impl Objective for Subtle {
    fn judge(&self, hom: &Hom, kills: &TestSet, pool: &Pool, kills_any: &mut TestSet) -> Fitness {
        kills_any.clear();
        hom.iter()
            .for_each(|&fom| kills_any.union_with(pool.kills(fom)));
        let parts = Fitness::comparing(kills, kills_any);
        let value = self.alpha * parts.difficulty() + (1.0 - self.alpha) * parts.difference();
        Fitness {
            value,
            found: kills.is_empty(),
            ..parts
        }
    }

    fn goal(&self) -> Goal {
        Goal::Survive
    }
}
