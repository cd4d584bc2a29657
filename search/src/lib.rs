//! Search strategies for higher-order mutants, over any target.
//!
//! A [`Target`] runs mutants, a [`Pool`] is its first-order kill matrix, and a [`Search`] runs one
//! [`Strategy`] on them. Here each FOM adds a number to a sum, which the only test checks:
//!
//! ```
//! use homhunt_search::{objective::Subtle, strategy::Exact, *};
//! use rand::SeedableRng;
//!
//! struct Sum([i32; 3]);
//!
//! impl Target for Sum {
//!     fn fom_count(&self) -> usize { self.0.len() }
//!     fn test_count(&self) -> usize { 1 }
//!     fn sites(&self, fom: FomId) -> Vec<SiteId> { vec![SiteId(fom.0)] }
//!
//!     fn run(&self, request: Request<'_>, report: &mut dyn FnMut(&Outcome)) -> Result<(), TargetError> {
//!         for mutant in request.mutants {
//!             let mut outcome = Outcome::default();
//!             if mutant.iter().map(|fom| self.0[fom.index()]).sum::<i32>() != 0 {
//!                 outcome.kills.insert(TestId(0));
//!                 outcome.footprints.push(MarkId::all(self.0.len()));
//!             }
//!             report(&outcome);
//!         }
//!         Ok(())
//!     }
//! }
//!
//! let target = &Sum([2, 5, -2]);
//! let (pool, objective) = (&Pool::build(target, &())?, &Subtle::default());
//! let search = Search { target, pool, objective, limits: Limits::to_degree(3), observer: &() };
//! let trial = search.run(&Exact, &mut Rng::seed_from_u64(0))?;
//! assert_eq!(trial.finds.len(), 1);
//! assert_eq!(trial.finds[0].hom, Hom::from([FomId(0), FomId(2)]));
//! # Ok::<(), TargetError>(())
//! ```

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
