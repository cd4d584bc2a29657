//! Which candidates to try first under a budget. No complete list depends on this.
//!
//! FOMs mask each other most often where the same tests kill them and they lie close together.

use crate::{FomId, Pool, Probe, Status, Stop, Tests};
use rayon::prelude::*;

/// The FOMs whose partners are listed together.
pub(super) const ROOTS_AT_ONCE: usize = 2048;

/// The `count` pairs of a killed FOM and one of its partners that are likeliest to mask each
/// other, best first.
pub(super) fn most_promising(
    probe: &Probe<'_, '_>,
    count: usize,
    partners: impl Fn(FomId) -> Vec<FomId> + Sync,
) -> Result<Vec<(FomId, FomId)>, Stop> {
    let pool = probe.pool();
    let mut best: Vec<(u32, FomId, FomId)> = Vec::new();
    for roots in pool.members().chunks(ROOTS_AT_ONCE) {
        probe.check_cancelled()?;
        let killed = roots
            .par_iter()
            .filter(|&&a| pool.status(a) == Status::Killed);
        best.par_extend(killed.flat_map_iter(|&a| {
            partners(a)
                .into_iter()
                .map(move |b| (doubt(pool, a, b), a, b))
        }));
        keep_least(&mut best, count);
    }
    best.par_sort_unstable();
    Ok(best.into_iter().map(|(_, a, b)| (a, b)).collect())
}

/// Keeps the `count` least items, in no order.
pub(super) fn keep_least<T: Ord>(items: &mut Vec<T>, count: usize) {
    if items.len() > count {
        items.select_nth_unstable(count);
        items.truncate(count);
    }
}

/// Lower where two FOMs are likelier to mask each other. Ten more is about half as likely.
pub(super) fn doubt(pool: &Pool, a: FomId, b: FomId) -> u32 {
    if pool.latent_in(&[a, b]) > 0 {
        return 0;
    }
    let distance = u64::from(pool.sites(a)[0].0.abs_diff(pool.sites(b)[0].0));
    1 + unlikeness(pool.kills(a), pool.kills(b)) + (distance + 1).pow(2).ilog2().min(12) * 3
}

/// From 0 for the same tests to 40 for none in common.
pub(super) fn unlikeness(a: Tests<'_>, b: Tests<'_>) -> u32 {
    let common = a.common(b);
    match a.len() + b.len() - common {
        union if union == common => 0,
        union => 20 + (20 * (union - common) / union) as u32,
    }
}
