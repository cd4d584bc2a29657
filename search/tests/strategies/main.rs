//! The evaluator and the strategies, on synthetic targets.

mod evaluator;
mod exact;
mod published;
mod scripted;
mod walks;

use homhunt_search::objective::{Objective, Subtle};
use homhunt_search::{FomId, Hom, Limits, Pool, Rng, Search, Strategy, Target, Trial};
use rand::SeedableRng;

fn hom(foms: &[u32]) -> Hom {
    foms.iter().copied().map(FomId).collect()
}

fn run_for(
    objective: &dyn Objective,
    target: &dyn Target,
    strategy: &dyn Strategy,
    limits: Limits,
    seed: u64,
) -> Trial {
    let pool = &Pool::build(target, &()).unwrap();
    Search {
        target,
        pool,
        objective,
        limits,
        observer: &(),
    }
    .run(strategy, &mut Rng::seed_from_u64(seed))
    .unwrap()
}

fn run(target: &dyn Target, strategy: &dyn Strategy, limits: Limits, seed: u64) -> Trial {
    run_for(&Subtle::default(), target, strategy, limits, seed)
}
