//! Restricted enumeration search.

use super::Strategy;
use crate::{Evaluator, FomId, Hom, Permutation, Rng, Stop};
use serde::{Deserialize, Serialize};

/// Tries every HOM of degree 2, then of degree 3, and so on, each degree in a seeded order.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Enumeration;

const BATCH: usize = 2048;

impl Strategy for Enumeration {
    fn search(&self, evaluator: &mut Evaluator<'_>, rng: &mut Rng) -> Result<(), Stop> {
        let (pool, max_degree) = (evaluator.pool(), evaluator.limits().max_degree);
        for degree in 2..=max_degree {
            let mut ranks =
                Permutation::new(binomial(pool.members().len() as u64, degree), rng).peekable();
            let mut any = false;
            while ranks.peek().is_some() {
                let sets = ranks
                    .by_ref()
                    .take(BATCH)
                    .map(|rank| unrank(pool.members(), degree, rank));
                let batch: Vec<Hom> = sets.filter(|hom| pool.admits(hom)).collect();
                evaluator.check_cancelled()?;
                if !batch.is_empty() {
                    evaluator.evaluate(&batch)?;
                    any = true;
                }
            }
            if !any {
                // Each HOM of a higher degree would hold one of this degree.
                break;
            }
            evaluator.completed(degree);
        }
        evaluator.completed(max_degree);
        Ok(())
    }
}

/// The number of ways to choose `k` of `n`, or `u64::MAX` where it is more.
fn binomial(n: u64, k: usize) -> u64 {
    let mut ways = 1u64;
    for chosen in 0..k as u64 {
        let factor = n.saturating_sub(chosen);
        ways = match ways.checked_mul(factor) {
            Some(product) if chosen < 2 => product >> chosen,
            Some(product) => product / (chosen + 1),
            None => {
                match u64::try_from(u128::from(ways) * u128::from(factor) / u128::from(chosen + 1))
                {
                    Ok(ways) => ways,
                    Err(_) => return u64::MAX,
                }
            }
        };
    }
    ways
}

/// The set at this rank in the combinatorial number system.
fn unrank(members: &[FomId], degree: usize, mut rank: u64) -> Hom {
    let mut bound = members.len() as u64;
    let pick = |size: usize| {
        let (mut low, mut high) = if size == 1 {
            (rank, rank)
        } else {
            (size as u64 - 1, bound)
        };
        while low + 1 < high {
            let middle = low.midpoint(high);
            (low, high) = if binomial(middle, size) <= rank {
                (middle, high)
            } else {
                (low, middle)
            };
        }
        rank -= binomial(low, size);
        bound = low;
        members[low as usize]
    };
    (1..=degree).rev().map(pick).collect()
}
