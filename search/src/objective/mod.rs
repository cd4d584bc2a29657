//! What a search looks for, and how near a HOM comes to it.

mod strongly_subsuming;
mod subtle;

pub use strongly_subsuming::StronglySubsuming;
pub use subtle::Subtle;

use crate::{Hom, Pool, TestSet};

/// Judges a HOM by the tests that kill it.
pub trait Objective: Sync {
    /// The fitness of `hom`, which `kills` kill. `scratch` is free to use.
    fn judge(&self, hom: &Hom, kills: &TestSet, pool: &Pool, scratch: &mut TestSet) -> Fitness;

    /// What holds of every find. `exact` prunes by it.
    fn goal(&self) -> Goal {
        Goal::Other
    }
}

/// What an objective's finds have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// A HOM is a find exactly when no test kills it.
    Survive,
    /// Some test kills a find, and each that does kills all of its constituents.
    Subsume,
    /// Nothing that `exact` can use: it has to try every HOM.
    Other,
}

/// How near a HOM comes to an objective.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fitness {
    /// From 0 to 1; higher is nearer.
    pub value: f64,
    /// Whether the HOM is what the objective looks for.
    pub found: bool,
    /// The number of tests that kill the HOM.
    pub kills: u32,
    /// The number of tests that those are compared with: the ones that kill any constituent
    /// under [`Subtle`], and every constituent under [`StronglySubsuming`].
    pub expected: u32,
    /// The number of tests in both sets.
    pub common: u32,
}

impl Fitness {
    /// The sizes of two sets and of their intersection, with no value yet.
    #[inline]
    pub fn comparing(kills: &TestSet, expected: &TestSet) -> Self {
        let (count, common) = kills.len_and_common(expected);
        Self {
            kills: count as u32,
            expected: expected.len() as u32,
            common: common as u32,
            ..Self::default()
        }
    }

    #[inline]
    fn share_of_union(&self, left_out: u32) -> f64 {
        let union = self.kills + self.expected - self.common;
        f64::from(union - left_out) / f64::from(union.max(1))
    }

    /// The difficulty of killing: the share of the tests in either set that the HOM survives.
    #[inline]
    pub fn difficulty(&self) -> f64 {
        self.share_of_union(self.kills)
    }

    /// The fault detection difference: the share of the tests in either set that are in only one.
    #[inline]
    pub fn difference(&self) -> f64 {
        self.share_of_union(self.common)
    }
}
