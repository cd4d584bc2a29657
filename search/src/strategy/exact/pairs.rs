//! Degree 2: each killed member must be in the footprint of every run that kills the other.

use super::first_order;
use super::reach::sketch;
use crate::{FomId, Hom, Pool, Probe, Status, Stop};
use rayon::prelude::*;

/// The FOMs whose partners are listed together.
const ROOTS_AT_ONCE: usize = 2048;

pub(super) fn search(probe: &mut Probe<'_, '_>) -> Result<(), Stop> {
    let search = probe.search();
    let (pool, index, rescuers) = (
        search.pool,
        first_order::index(search)?,
        first_order::rescuers(search)?,
    );
    let sketches: Vec<u64> = rescuers
        .par_iter()
        .map(|reach| reach.sketch(index))
        .collect();
    let partners = |a: FomId| {
        // A FOM with no mark rescues none, but a latent partner needs no rescue.
        let own = sketch(index.marks(a));
        rescuers[a.index()].select(index, |b| {
            let sketch = sketches[b.index()];
            (sketch & own != 0 || sketch == u64::MAX)
                && (b > a || pool.status(b) == Status::Latent)
                && rescuers[b.index()].contains(a, index)
                && pool.compatible(a, b)
        })
    };
    if let Some(budget) = probe.remaining() {
        let pairs = most_promising(probe, budget as usize, partners)?;
        probe.screen(pairs.into_iter().map(|(a, b)| Hom::from([a, b])).collect())?;
    }
    for roots in pool.members().chunks(ROOTS_AT_ONCE) {
        let killed = roots
            .par_iter()
            .filter(|&&a| pool.status(a) == Status::Killed);
        probe.screen(
            killed
                .flat_map_iter(|&a| partners(a).into_iter().map(move |b| Hom::from([a, b])))
                .collect(),
        )?;
    }
    Ok(())
}

/// The `count` pairs of a killed FOM and one of its partners that are likeliest to mask each
/// other, best first.
pub(super) fn most_promising(
    probe: &Probe<'_, '_>,
    count: usize,
    partners: impl Fn(FomId) -> Vec<FomId> + Sync,
) -> Result<Vec<(FomId, FomId)>, Stop> {
    let pool = probe.search().pool;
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
        if best.len() > count {
            best.select_nth_unstable(count);
            best.truncate(count);
        }
    }
    best.par_sort_unstable();
    Ok(best.into_iter().map(|(_, a, b)| (a, b)).collect())
}

/// Lower where two FOMs are likelier to mask each other.
fn doubt(pool: &Pool, a: FomId, b: FomId) -> u32 {
    if pool.status(b) == Status::Latent {
        return 0;
    }
    let common = pool.kills(a).common(pool.kills(b));
    let union = pool.kills(a).len() + pool.kills(b).len() - common;
    1 + (1000 * (union - common) / union) as u32
}
