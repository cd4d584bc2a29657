//! The hill climb that the three local searches share.

use super::random_pair;
use crate::{Evaluator, FomId, Hom, Permutation, Pool, Rng, Stop};
use std::num::NonZeroUsize;

/// The default size of the sample of neighbours.
pub(super) const NEIGHBOURS: NonZeroUsize = NonZeroUsize::new(5000).unwrap();

/// Climbs from random pairs, over the HOMs that `guide` accepts.
pub(super) fn climb(
    evaluator: &mut Evaluator<'_>,
    rng: &mut Rng,
    sample: NonZeroUsize,
    guide: impl Fn(&Hom) -> bool,
) -> Result<(), Stop> {
    let (pool, max_degree) = (evaluator.pool(), evaluator.limits().max_degree);
    let mut climbed = false;
    loop {
        let mut current = random_pair(evaluator, rng, &guide)?;
        let start = evaluator.evaluate(std::slice::from_ref(&current))?[0];
        // A climb never stands on a find: its neighbours would be finds for a trivial reason.
        let Some(mut fitness) = start.filter(|start| !start.found).map(|start| start.value) else {
            continue;
        };
        evaluator.steps().restarts += u64::from(std::mem::replace(&mut climbed, true));
        loop {
            let valid = neighbours(pool, &current, max_degree, rng)
                .filter(|hom| pool.admits(hom) && guide(hom));
            let mut batch: Vec<Hom> = valid.take(sample.get()).collect();
            let mut best = None;
            for (at, answer) in evaluator
                .evaluate_near(Some(&current), &batch)?
                .into_iter()
                .enumerate()
            {
                if let Some(better) =
                    answer.filter(|answer| !answer.found && answer.value > fitness)
                {
                    (best, fitness) = (Some(at), better.value);
                }
            }
            let Some(best) = best else { break };
            current = batch.swap_remove(best);
            evaluator.steps().moves += 1;
        }
    }
}

/// Every set that adds, removes or replaces one FOM, once, in a seeded order.
fn neighbours<'a>(
    pool: &'a Pool,
    hom: &'a Hom,
    max_degree: usize,
    rng: &mut Rng,
) -> impl Iterator<Item = Hom> + use<'a> {
    let smaller: Vec<Hom> = hom.iter().map(|&fom| hom.without(fom)).collect();
    let mut bases = smaller.clone();
    bases.extend((hom.degree() < max_degree).then(|| hom.clone()));
    let members = pool.members().len() as u64;
    let additions = bases.len() as u64 * members;
    Permutation::new(additions + smaller.len() as u64, rng).filter_map(move |number| {
        if number >= additions {
            return Some(smaller[(number - additions) as usize].clone());
        }
        let fom = pool.members()[(number % members) as usize];
        (!hom.contains(&fom)).then(|| bases[(number / members) as usize].with(fom))
    })
}

/// Whether some two FOMs of a HOM are related.
pub(super) fn any_pair(hom: &Hom, related: impl Fn(FomId, FomId) -> bool) -> bool {
    hom.iter()
        .enumerate()
        .any(|(at, &a)| hom[..at].iter().any(|&b| related(a, b)))
}
