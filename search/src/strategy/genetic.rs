//! The genetic algorithm.

use super::{Strategy, random_fom, random_pair};
use crate::{Evaluator, Hom, Pool, Rng, Stop};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

/// Breeds HOMs from random pairs by tournament selection, crossover, and adding or removing one
/// FOM, and keeps the best. Finds leave the population.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Genetic {
    /// The number of HOMs in a generation.
    pub population: usize,
    /// How many HOMs compete to be a parent.
    pub tournament: usize,
    /// How many of the best HOMs pass to the next generation unchanged.
    pub elite: usize,
    /// The chance that a child has two parents.
    pub crossover: f64,
    /// The chance that a child gains or loses a FOM.
    pub mutation: f64,
}

impl Default for Genetic {
    fn default() -> Self {
        Self {
            population: 300,
            tournament: 2,
            elite: 15,
            crossover: 0.8,
            mutation: 0.5,
        }
    }
}

impl Strategy for Genetic {
    fn search(&self, evaluator: &mut Evaluator<'_>, rng: &mut Rng) -> Result<(), Stop> {
        let (pool, max_degree) = (evaluator.pool(), evaluator.limits().max_degree);
        // Best first, with no HOM twice.
        let mut population: Vec<Hom> = Vec::new();
        loop {
            let mut next: Vec<Hom> = population.iter().take(self.elite).cloned().collect();
            let bred = !population.is_empty();
            while next.len() < self.population {
                next.push(if bred {
                    self.child(&population, pool, max_degree, rng)
                } else {
                    random_pair(evaluator, rng, |_| true)?
                });
            }
            let answers = evaluator.evaluate(&next)?;
            evaluator.steps().generations += u64::from(bred);
            let mut seen = FxHashSet::default();
            let mut ranked: Vec<(f64, &Hom)> = (next.iter().zip(answers))
                .filter_map(|(hom, answer)| {
                    Some((answer.filter(|answer| !answer.found)?.value, hom))
                })
                .filter(|(_, hom)| seen.insert(*hom))
                .collect();
            // Ties fall at random, so that equals are equally likely to breed.
            ranked.shuffle(rng);
            ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
            population = ranked.into_iter().map(|(_, hom)| hom.clone()).collect();
        }
    }

    fn check(&self) -> Result<(), String> {
        if !(2..=1_000_000).contains(&self.population) || self.elite >= self.population {
            return Err(format!(
                "`population` must be from 2 to 1000000, and more than `elite`, which is {}",
                self.elite
            ));
        }
        if !(1..=self.population).contains(&self.tournament) {
            return Err("`tournament` must be from 1 to `population`".into());
        }
        if ![self.crossover, self.mutation]
            .iter()
            .all(|chance| (0.0..=1.0).contains(chance))
        {
            return Err("`crossover` and `mutation` are chances, from 0 to 1".into());
        }
        Ok(())
    }
}

impl Genetic {
    fn parent<'a>(&self, best_first: &'a [Hom], rng: &mut Rng) -> &'a Hom {
        let winner = (0..self.tournament)
            .map(|_| rng.random_range(0..best_first.len() as u32))
            .min();
        &best_first[winner.unwrap_or(0) as usize]
    }

    fn child(&self, population: &[Hom], pool: &Pool, max_degree: usize, rng: &mut Rng) -> Hom {
        let mut child = self.parent(population, rng).clone();
        if rng.random_bool(self.crossover) {
            child = cross(&child, self.parent(population, rng), pool, max_degree, rng);
        }
        let short = child.degree() < 2;
        if short || rng.random_bool(self.mutation) {
            // At the highest degree, and where that is 2, a removal comes first.
            let remove =
                child.degree() == max_degree || (child.degree() > 2 && rng.random_bool(0.5));
            if let Some(&fom) = child.choose(rng).filter(|_| remove) {
                child = child.without(fom);
            }
            if !remove || child.degree() < 2 {
                child.insert(random_fom(pool, rng));
            }
        }
        child
    }
}

/// The FOMs of one parent before a cut, and those of the other after a cut that fit with them.
fn cross(first: &Hom, second: &Hom, pool: &Pool, max_degree: usize, rng: &mut Rng) -> Hom {
    let mut cut = |parent: &Hom| rng.random_range(1..parent.degree() as u32) as usize;
    let mut child: Hom = first[..cut(first)].iter().copied().collect();
    for &fom in &second[cut(second)..] {
        if child.degree() < max_degree && pool.fits(fom, &child) {
            child.insert(fom);
        }
    }
    child
}
