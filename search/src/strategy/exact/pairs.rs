//! Degree 2: each killed member must be in the footprint of every run that kills the other.

use super::first_order;
use super::promise::{ROOTS_AT_ONCE, most_promising};
use super::reach::sketch;
use crate::{FomId, Hom, Probe, Status, Stop};
use rayon::prelude::*;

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
