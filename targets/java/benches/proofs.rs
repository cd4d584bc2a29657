//! Checks the prover against the generator: no generated test may kill a mutant that is proven
//! equivalent. It tries the proven FOMs and finds of a search.
//!
//!     cargo bench --bench proofs -- PROJECT RUN EFFORT

use homhunt_java::generate::Generator;
use homhunt_java::operator::OPERATORS;
use homhunt_java::project::ProjectOptions;
use homhunt_java::proof::Prover;
use homhunt_java::{Mutants, carve};
use homhunt_search::{Hom, TargetError};
use rayon::prelude::*;
use serde::Deserialize;
use std::path::Path;
use std::sync::Arc;

#[derive(Deserialize)]
struct Mutant {
    id: String,
    foms: Option<Vec<String>>,
    #[serde(alias = "verdict")]
    status: String,
}

fn main() -> Result<(), TargetError> {
    let arguments = std::env::args().skip(1).filter(|word| word != "--bench");
    let arguments: Vec<_> = arguments.collect();
    let [project, run, effort] = &arguments[..] else {
        return Err(
            "name a project, the folder of a search of it, and the generator's effort".into(),
        );
    };
    let operators: Vec<_> = OPERATORS.iter().filter(|it| it.by_default).collect();
    let options = ProjectOptions::default();
    let mutants = Arc::new(Mutants::open(project.as_ref(), &options, &operators)?);

    let read = |name| std::fs::read_to_string(Path::new(run).join(name));
    let mut tried = Vec::new();
    for line in (read("mutants.jsonl")? + &read("homs.jsonl")?).lines() {
        let mutant: Mutant = serde_json::from_str(line)?;
        let ids = mutant.foms.unwrap_or_else(|| vec![mutant.id]);
        let foms: Option<Vec<_>> = ids.iter().map(|id| mutants.find(id)).collect();
        let foms = foms.ok_or("the run is of another project")?;
        tried.extend((mutant.status == "equivalent").then(|| Hom::of(&foms)));
    }
    let prover = Prover::new(Arc::clone(&mutants), 1);
    let is_proven = |mutant: &Hom| prover.prove(mutant).is_some();
    let proven: Vec<_> = tried.into_par_iter().filter(is_proven).collect();

    let seeds: Vec<_> = carve::sequences(&mutants)?
        .into_iter()
        .map(|it| it.1)
        .collect();
    let generator = Arc::new(Generator::new(Arc::clone(&mutants))?);
    let suite = generator
        .corpus(1, effort.parse()?, &seeds)?
        .killing(&proven, &[], &())?;
    let foms = proven.iter().filter(|mutant| mutant.degree() == 1).count();
    let killed = proven.len() - suite.left.len();
    println!(
        "proven: {foms} FOMs and {} HOMs; killed: {killed}",
        proven.len() - foms
    );
    for (test, kills) in suite.tests.iter().zip(&suite.kills) {
        let diffs: String = kills.iter().map(|&at| mutants.diff(&proven[at])).collect();
        println!("{}", generator.junit("Test", &[(test, &diffs)])[0].text);
    }
    match killed {
        0 => Ok(()),
        _ => Err("a proof is wrong".into()),
    }
}
