//! The search strategies, one to a file, and the registry that names them.

mod climb;
mod data_guided;
mod enumeration;
pub(crate) mod exact;
mod genetic;
mod local;
mod random;
mod registry;
mod test_guided;

pub use data_guided::DataGuided;
pub use enumeration::Enumeration;
pub use exact::Exact;
pub use genetic::Genetic;
pub use local::Local;
pub use random::Random;
pub use registry::{Configured, Registry, RegistryError};
pub use test_guided::TestGuided;

use crate::{Evaluator, FomId, Hom, Limits, Pool, Rng, Stop};
use rand::RngExt;

/// A way to choose which HOMs to try.
pub trait Strategy: Send + Sync {
    /// Proposes HOMs to the evaluator until it says stop, or nothing is left. All chance must come
    /// from `rng`, and nothing may depend on the number of threads.
    fn search(&self, evaluator: &mut Evaluator<'_>, rng: &mut Rng) -> Result<(), Stop>;

    /// The limits where the user gives none: by default the published 50,000 HOMs, to degree 6.
    fn default_limits(&self) -> Limits {
        Limits::to_degree(6).with_budget(50_000)
    }

    /// Says what is wrong with the parameters.
    fn check(&self) -> Result<(), String> {
        Ok(())
    }
}

impl Default for Registry {
    /// The built-in strategies.
    fn default() -> Self {
        Self::empty()
            .with::<Exact>("exact")
            .with::<Genetic>("genetic")
            .with::<Local>("local")
            .with::<DataGuided>("data-guided")
            .with::<TestGuided>("test-guided")
            .with::<Enumeration>("enumeration")
            .with::<Random>("random")
    }
}

/// A member of the pool, uniformly.
#[inline]
pub fn random_fom(pool: &Pool, rng: &mut Rng) -> FomId {
    pool.members()[rng.random_range(0..pool.members().len() as u32) as usize]
}

/// A pair that the pool admits and that `wanted` accepts, uniformly.
pub fn random_pair(
    evaluator: &mut Evaluator<'_>,
    rng: &mut Rng,
    wanted: impl Fn(&Hom) -> bool,
) -> Result<Hom, Stop> {
    let pool = evaluator.pool();
    loop {
        // Under a guide few pairs of a large pool will do, so one proposal stands for many draws.
        for _ in 0..32 {
            let pair = Hom::from([random_fom(pool, rng), random_fom(pool, rng)]);
            if pool.admits(&pair) && wanted(&pair) {
                return Ok(pair);
            }
        }
        evaluator.skipped(1)?;
    }
}
