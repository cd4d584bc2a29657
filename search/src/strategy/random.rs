//! Restricted random search, the baseline.

use super::{Strategy, random_fom};
use crate::{Evaluator, Hom, Rng, Stop};
use rand::RngExt;
use serde::{Deserialize, Serialize};

/// Draws a degree uniformly, and then that many compatible FOMs uniformly.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Random;

const BATCH: usize = 2048;

/// Draws for one place in a HOM before the proposal is given up as impossible.
const TRIES: usize = 64;

impl Strategy for Random {
    fn search(&self, evaluator: &mut Evaluator<'_>, rng: &mut Rng) -> Result<(), Stop> {
        let pool = evaluator.pool();
        let max_degree = evaluator.limits().max_degree as u32;
        let mut batch = Vec::with_capacity(BATCH);
        loop {
            batch.clear();
            batch.resize_with(BATCH, Hom::default);
            for hom in &mut batch {
                // A clash redraws the FOM and not the degree, which would favour low degrees.
                for _ in 0..rng.random_range(2..=max_degree) {
                    match (0..TRIES)
                        .map(|_| random_fom(pool, rng))
                        .find(|&fom| pool.fits(fom, hom))
                    {
                        Some(fom) => hom.insert(fom),
                        None => {
                            *hom = Hom::default();
                            break;
                        }
                    }
                }
            }
            evaluator.evaluate(&batch)?;
        }
    }
}
