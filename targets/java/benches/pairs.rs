//! Checks `exact` at degree 2 against brute force, which runs the whole suite on every pair of
//! killed FOMs until a test fails, and reads no footprint.
//!
//!     cargo bench -p homhunt-java --bench pairs -- PROJECT GLOB

use homhunt_java::operator::OPERATORS;
use homhunt_java::project::ProjectOptions;
use homhunt_java::{JavaTarget, Mutants};
use homhunt_search::inference::{Job, Runner};
use homhunt_search::objective::Subtle;
use homhunt_search::strategy::Exact;
use homhunt_search::{FomId, Hom, Limits, Pool, Rng, Search, TargetError, TestId};
use rand::SeedableRng;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Instant;

fn main() -> Result<(), TargetError> {
    let arguments: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    let [project, glob] = &arguments[..] else {
        return Err("name a project, and a glob for the files to mutate".into());
    };
    let options = ProjectOptions {
        include: vec![glob.clone()],
        ..ProjectOptions::default()
    };
    let operators: Vec<_> = OPERATORS
        .iter()
        .filter(|operator| operator.by_default)
        .collect();
    let mutants = Arc::new(Mutants::open(project.as_ref(), &options, &operators)?);
    let target = JavaTarget::new(Arc::clone(&mutants))?;

    let started = Instant::now();
    let search = Search {
        target: target.inference(),
        pool: &Pool::build(target.inference(), &())?,
        objective: &Subtle::default(),
        limits: Limits::to_degree(2),
        observer: &(),
    };
    let trial = search.run(&Exact, &mut Rng::seed_from_u64(0))?;
    let exact: BTreeSet<Hom> = trial.finds.into_iter().map(|find| find.hom).collect();
    println!(
        "exact: {} subtle of {} candidates, {:.1?}",
        exact.len(),
        trial.explored,
        started.elapsed()
    );

    let started = Instant::now();
    let (subtle, pairs) = brute_force(&mutants, &target)?;
    println!(
        "brute force: {} subtle of {pairs} pairs, {:.1?}",
        subtle.len(),
        started.elapsed()
    );
    match exact.symmetric_difference(&subtle).next() {
        Some(pair) => Err(format!(
            "they differ on {} and {}",
            mutants.id(pair[0]),
            mutants.id(pair[1])
        )
        .into()),
        None => Ok(()),
    }
}

/// The subtle pairs, and the number of pairs that compile.
fn brute_force(
    mutants: &Mutants,
    target: &JavaTarget,
) -> Result<(BTreeSet<Hom>, usize), TargetError> {
    let runner = target.inference().runner();
    let suite: Vec<_> = TestId::all(target.test_count()).collect();
    let singles: Vec<_> = FomId::all(mutants.len())
        .map(|fom| Hom::from([fom]))
        .collect();
    let killers = first_killers(runner, &singles, &suite)?;
    let killed: Vec<_> = FomId::all(mutants.len())
        .zip(killers)
        .filter_map(|(fom, test)| Some((fom, test?)))
        .collect();
    let rows = killed.par_iter().map(|&(first, killer)| {
        let mut pairs = Vec::new();
        for &(second, _) in &killed {
            let pair = Hom::from([first, second]);
            if first < second && mutants.compatible(first, second) && runner.compiles(&pair)? {
                pairs.push(pair);
            }
        }
        // The order of the tests changes only how soon a kill comes.
        let mut tests = suite.clone();
        tests.swap(0, killer.index());
        let (count, killers) = (pairs.len(), first_killers(runner, &pairs, &tests)?);
        let subtle = pairs
            .into_iter()
            .zip(killers)
            .filter_map(|(pair, killer)| killer.is_none().then_some(pair));
        Ok((subtle.collect::<Vec<_>>(), count))
    });
    let (subtle, counts): (Vec<_>, Vec<_>) = rows
        .collect::<Result<Vec<_>, TargetError>>()?
        .into_iter()
        .unzip();
    Ok((subtle.into_iter().flatten().collect(), counts.iter().sum()))
}

fn first_killers(
    runner: &impl Runner,
    mutants: &[Hom],
    tests: &[TestId],
) -> Result<Vec<Option<TestId>>, TargetError> {
    let job = |mutant| Job {
        mutant,
        tests,
        stop_at_first_kill: true,
    };
    let mut killers = vec![None; mutants.len()];
    runner.execute(
        &mutants.iter().map(job).collect::<Vec<_>>(),
        &mut |job, test, run| {
            killers[job] = killers[job].or(run.kill.map(|_| test));
        },
    )?;
    Ok(killers)
}
