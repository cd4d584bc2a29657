//! Proofs that a mutant is equivalent to the original. docs/verdicts.md states their assumptions.
//!
//! `engine` splits a mutant by function, and `cover` a function by region. For a region, `execute` runs
//! both versions on the terms of `homhunt_logic`, and `region` asks whether all that can be seen is the same.

mod argument;
mod code;
mod context;
mod cover;
mod engine;
mod execute;
mod liveness;
mod pitfalls;
mod range;
mod region;
#[cfg(test)]
mod tests;
mod weave;

pub use argument::Proof;

use crate::Mutants;
use argument::{Argument, Shown};
use engine::Engine;
use homhunt_search::Hom;
use std::sync::{Arc, OnceLock};

/// Proves mutants of one project equivalent. It runs none of the program, and its answers never depend on the clock.
pub struct Prover {
    mutants: Arc<Mutants>,
    effort: u32,
    engine: OnceLock<Engine>,
}

impl Prover {
    /// The solver's limits grow in proportion to `effort`. At 0 nothing is proven.
    pub fn new(mutants: Arc<Mutants>, effort: u32) -> Self {
        Self {
            mutants,
            effort,
            engine: OnceLock::new(),
        }
    }

    /// A proof that no test can tell a mutant of any degree from the original. The mutant must compile.
    pub fn prove(&self, mutant: &Hom) -> Option<Proof> {
        let program = &self.mutants.build.schemata.program;
        let foms = mutant.iter().map(|&fom| self.mutants.fom(fom));
        if self.effort > 0 && foms.clone().all(|fom| fom.crosscuts()) {
            // A weaver that fails gives no proof.
            let is_same = weave::is_same(&self.mutants, mutant).unwrap_or(false);
            return is_same.then(|| Proof([Argument::SameWeave].into()));
        }
        if self.effort == 0 || foms.clone().any(|fom| fom.crosscuts() || fom.hides_reading) {
            return None;
        }
        let engine = self
            .engine
            .get_or_init(|| Engine::new(program, self.effort));
        engine.prove(program, foms.map(|fom| (fom.file, fom.edit)))
    }
}
