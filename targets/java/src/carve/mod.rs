//! Turns the project's own tests into call sequences, from which generated tests are varied.
//!
//! It interprets their class files. What a test computes for itself is worked out, its helpers are
//! followed, and each call that leaves the tests becomes a step with an unknown result. This is a
//! best effort: a sequence means nothing until it has been run on the original.

mod annotation;
mod arithmetic;
mod call;
mod classes;
mod control;
mod interpreter;
mod junit;
mod lists;
mod recording;
#[cfg(test)]
mod tests;
mod value;

use crate::error::Result;
use crate::generate::sequence::Sequence;
use crate::mutants::Mutants;
use classes::World;
use rayon::prelude::*;

/// The calls of each test, under its name. A long or parameterised test gives several sequences.
///
/// They name members of the project and of the JDK. The generator runs only the harmless ones.
pub fn sequences(mutants: &Mutants) -> Result<Vec<(String, Sequence)>> {
    let project = mutants.project();
    if project.test.files.is_empty() {
        return Ok(Vec::new());
    }
    let tests = (mutants.build).tests(&mutants.project().test, &mutants.build.classes)?;
    let world = World::read(&mutants.build.classes, &tests)?;
    Ok(carve(&world, &project.test_classes(&tests)?))
}

/// The distinct sequences of the classes with these binary names.
fn carve(world: &World, classes: &[String]) -> Vec<(String, Sequence)> {
    let mut carved: Vec<(String, Sequence)> = classes
        .par_iter()
        .flat_map_iter(|class| junit::sequences(world, class))
        .collect();
    let mut seen = rustc_hash::FxHashSet::default();
    carved.retain(|(_, sequence)| seen.insert(sequence.clone()));
    carved
}
