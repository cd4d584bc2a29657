//! Restricted random search, the baseline.

use super::{Strategy, random_fom};
use crate::{Evaluator, FomId, Hom, Pool, Rng, Stop};
use rand::RngExt;
use serde::{Deserialize, Serialize};

/// Draws a degree uniformly, and then that many compatible FOMs uniformly.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Random;

const BATCH: usize = 512;

/// Draws for one place in a HOM before the proposal is given up as impossible.
const TRIES: usize = 64;

impl Strategy for Random {
    fn search(&self, evaluator: &mut Evaluator<'_>, rng: &mut Rng) -> Result<(), Stop> {
        let pool = evaluator.pool();
        let max_degree = evaluator.limits().max_degree as u32;
        let (mut degrees, mut draws, mut batch) = (Vec::new(), Vec::new(), Vec::new());
        loop {
            degrees.clear();
            degrees.extend((0..BATCH).map(|_| rng.random_range(2..=max_degree) as usize));
            draws.clear();
            draws.extend((0..degrees.iter().sum::<usize>()).map(|_| random_fom(pool, rng)));
            pool.fetch(&draws);
            let mut rest = &draws[..];
            batch.clear();
            for &degree in &degrees {
                let foms;
                (foms, rest) = rest.split_at(degree);
                let compatible = if pool.admits(foms) {
                    Some(Hom::of(foms))
                } else {
                    mend(foms, pool, rng)
                };
                batch.push(compatible.unwrap_or_default());
            }
            evaluator.evaluate(&batch)?;
        }
    }
}

/// Redraws each FOM that clashes with an earlier one. Redrawing the degree would favour low ones.
fn mend(foms: &[FomId], pool: &Pool, rng: &mut Rng) -> Option<Hom> {
    let mut hom = Hom::default();
    for &first in foms {
        let mut draws = std::iter::once(first).chain((0..TRIES).map(|_| random_fom(pool, rng)));
        hom.insert(draws.find(|&fom| pool.fits(fom, &hom))?);
    }
    Some(hom)
}
