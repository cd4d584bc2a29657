//! HOMs that can stand in for all their constituents (Jia and Harman).

use super::{Fitness, Goal, Objective};
use crate::{Hom, Pool, TestSet};

/// Fitness is the share of the HOM's killers that kill every constituent, and 0 with no killer.
#[derive(Clone, Copy, Debug, Default)]
pub struct StronglySubsuming;

impl Objective for StronglySubsuming {
    fn judge(&self, hom: &Hom, kills: &TestSet, pool: &Pool, kills_all: &mut TestSet) -> Fitness {
        pool.common_killers(hom, kills_all);
        let parts = Fitness::comparing(kills, kills_all);
        let value = f64::from(parts.common) / f64::from(parts.kills.max(1));
        Fitness {
            value,
            found: parts.kills > 0 && parts.common == parts.kills,
            ..parts
        }
    }

    fn goal(&self) -> Goal {
        Goal::Subsume
    }
}
