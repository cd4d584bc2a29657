//! Search strategies for higher-order mutants, over any target.

mod hom;
mod ids;
pub mod inference;
mod target;
mod test_set;

pub use hom::Hom;
pub use ids::{FomId, MarkId, SiteId, TestId, VariableId};
pub use target::{Footprints, Outcome, Request, Target, TargetError, Want};
pub use test_set::{TestSet, TestWord, Tests};

/// The generator behind every random choice. It is named, so that a seed means the same on every
/// machine and in every release.
pub type Rng = rand_chacha::ChaCha8Rng;
