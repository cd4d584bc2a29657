//! `compact`: complete suites that are as short as we can make them.
//!
//! A complete suite spends its symbols on reaching each transition and on identifying its target.
//! `compact` cuts the first by running one check straight into the next, and the second by giving
//! each state its own identifier, found by a beam search (`identifier`).
//!
//! | Extra states | How | Why it is complete |
//! | --- | --- | --- |
//! | 0 | Verifies transitions one by one on the convergence graph | see `none_extra` |
//! | 1 | Chains the checks of transition pairs, by a rule for each state | see `one_extra` |
//! | more | SPY, continuing whichever test ends nearest | as SPY, which allows any convergent prefix |
//!
//! The searches only choose among suites that those arguments cover, so they bear on size alone.
//! Their effort is counted in steps, never in time, and a seed gives the same suite everywhere.
//! A small machine is solved many times with different weights, and the shortest suite is kept.

mod agenda;
mod beam;
mod chain;
mod identifier;
mod ledger;
mod none_extra;
mod one_extra;
mod pair_checks;
mod weights;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::parts::Job;
use super::parts::routes::Routes;
use super::{MethodError, h, hsi, spy};
use crate::Suite;

/// Below this many symbols, a second construction is worth its time.
const SMALL_SUITE: usize = 2_000_000;

pub(super) fn generate(job: &Job) -> Result<Suite, MethodError> {
    if job.counts_states() {
        return h::generate(job);
    }
    let routed_spy = || spy::verify_all(job, Routes::new(job.spec, 1));
    if job.options.extra_states > 1 {
        return routed_spy();
    }
    let mut rng = ChaCha8Rng::seed_from_u64(job.options.seed);
    let harmonised = hsi::admit(job)?;
    let own = identifier::own(job, &harmonised, &mut rng)?;
    if job.options.extra_states == 0 {
        return none_extra::generate(job, &harmonised, &own, &mut rng);
    }
    let chained = one_extra::generate(job, &harmonised, &own, &mut rng)?;
    // With few inputs, the direct checks of the rule for one extra state can outweigh its savings.
    let is_small = chained.symbols() < SMALL_SUITE;
    let ordered = is_small.then(routed_spy).and_then(Result::ok);
    Ok(ordered
        .filter(|suite| suite.symbols() < chained.symbols())
        .unwrap_or(chained))
}
