//! Checks the prover against the generator: no generated test may kill a mutant that is proven
//! equivalent. It tries the project's proven FOMs, and the proven finds of a search of it.
//!
//!     cargo bench --bench proofs -- PROJECT RUN EFFORT

use homhunt_java::generate::Generator;
use homhunt_java::operator::OPERATORS;
use homhunt_java::project::ProjectOptions;
use homhunt_java::proof::Prover;
use homhunt_java::{Mutants, carve};
use homhunt_search::{FomId, Hom, TargetError};
use serde::Deserialize;
use std::path::Path;
use std::sync::Arc;

#[derive(Deserialize)]
struct Find {
    foms: Vec<String>,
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

    let mut proven: Vec<_> = FomId::all(mutants.len())
        .map(|fom| Hom::from([fom]))
        .collect();
    for line in std::fs::read_to_string(Path::new(run).join("homs.jsonl"))?.lines() {
        let find: Find = serde_json::from_str(line)?;
        let foms: Option<Vec<_>> = find.foms.iter().map(|id| mutants.find(id)).collect();
        proven.push(Hom::of(&foms.ok_or("the run is of another project")?));
    }
    let prover = Prover::new(Arc::clone(&mutants), 1);
    proven.retain(|mutant| prover.prove(mutant).is_some());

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
