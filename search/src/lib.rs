//! Search strategies for higher-order mutants, over any target.

mod batch;
mod bits;
mod cover;
mod decomposition;
mod evaluator;
mod hom;
mod ids;
pub mod inference;
pub mod objective;
mod permutation;
mod pool;
mod rows;
pub mod strategy;
mod target;
mod test_set;
mod trial;

pub use batch::{Error, Observer, run_all, slice_size};
pub use cover::minimal_cover;
pub use decomposition::{Decomposition, MAX_DEGREE};
pub use evaluator::{Evaluator, Probe, STALL_LIMIT, Stop};
pub use hom::Hom;
pub use ids::{FomId, MarkId, SiteId, TestId, VariableId};
pub use permutation::Permutation;
pub use pool::{Pool, Status};
pub use rows::Rows;
pub use strategy::Strategy;
pub use target::{Footprints, Outcome, Request, Target, TargetError, Want};
pub use test_set::{TestSet, TestWord, Tests};
pub use trial::{Ending, Find, Limits, Search, Steps, Trial};

/// The generator behind every random choice. It is named, so that a seed means the same on every
/// machine and in every release.
pub type Rng = rand_chacha::ChaCha8Rng;
