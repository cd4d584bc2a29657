//! `homhunt harden`.

mod summary;

use crate::context::Context;
use crate::failure::{Failure, bad_input};
use crate::harden::{Destination, Goal, harden};
use crate::progress::{Keeper, interrupted};
use crate::run::{self, Run};
use crate::settings::ObjectiveName;
use crate::subject::Subject;
use crate::subject::java::MOST_EFFORT;
use crate::text::counted;
use anyhow::Result;
use homhunt_search::{Hom, MAX_DEGREE};
use itertools::Itertools;
use std::path::PathBuf;
use std::time::Instant;
use summary::Summary;

#[derive(clap::Args)]
pub struct Args {
    /// A search, a score, or one subject of a campaign
    run: PathBuf,
    /// For a machine the new suite file, plain text if it ends in .txt and else JSON Lines; for Java a folder for the new JUnit classes
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// Search for subtle HOMs of up to this many FOMs, until none is left [default: the degree to which the run is complete, and at least 2; for a score 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_DEGREE as i64))]
    max_degree: Option<u8>,
    /// Also kill every FOM of these operators, such as extra-state
    #[arg(long, value_delimiter = ',', value_name = "A,B")]
    operators: Vec<String>,
    /// Write a machine's tests with their expected outputs
    #[arg(long)]
    with_outputs: bool,
    /// For Java, how hard to look for tests and proofs [default: the run's, and at least 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_EFFORT)))]
    effort: Option<u32>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let started = Instant::now();
    let mut run = Run::open_one(&args.run)?;
    crate::files::ensure_writable(&args.out)?;
    if args.effort.is_some() && run.manifest.subject.symbols.is_some() {
        return Err(bad_input(
            "--effort is for Java projects; every mutant of a machine is decided",
        ));
    }
    let effort = &mut run.manifest.spec.java.effort;
    *effort = args.effort.or(effort.filter(|&effort| effort > 0));
    // The run keeps its FOMs and its tests, so from here on the seed chooses only the new tests.
    run.manifest.seed = context.given_seed.unwrap_or(run.manifest.seed);
    let settings = run.manifest.settings;
    if let Some(settings) = settings.filter(|it| it.objective != ObjectiveName::Subtle) {
        return Err(bad_input(format!(
            "{} lists {}s, which the suite kills already; `harden` takes a search for subtle HOMs, or a score",
            run.folder.display(),
            settings.objective.noun()
        )));
    }
    let degree = match (args.max_degree, settings) {
        (Some(degree), _) => degree.into(),
        (None, Some(_)) => run.manifest.summary["complete_to_degree"]
            .as_u64()
            .map_or(2, |degree| degree.max(2) as usize),
        (None, None) => 1,
    };
    let (spec, subject) = (run.spec()?, run.subject(Goal::purpose(degree))?);
    let overview = subject.overview().clone();
    let goal = Goal {
        selection: spec.selection.clone(),
        degree,
        finds: finds(&run, &*subject)?,
        operators: args.operators,
    };
    let to = Destination {
        path: &args.out,
        with_outputs: args.with_outputs,
    };
    let mut hardener = subject.into_hardener(spec, run.manifest.seed, to)?;
    let _keeper = Keeper::hold();
    let hardened = harden(&mut *hardener, &goal);
    if interrupted() {
        let kept = match hardener.cost().added_length {
            0 => "no test was added yet".to_owned(),
            _ => hardener.write().map(|_| {
                format!(
                    "{} has the {} that were added so far",
                    args.out.display(),
                    counted(hardener.cost().added_tests, "new test")
                )
            })?,
        };
        return Err(Failure::Interrupted(format!("interrupted; {kept}")).into());
    }
    let hardened = hardened?;
    let summary = Summary {
        run: &run.folder,
        subject: &overview.name,
        out: &args.out,
        files: hardener.write()?,
        max_degree: degree,
        finds: goal.finds.len(),
        rounds: hardened.by_round.len(),
        remaining: hardened.remaining_mutants.len(),
        tests: hardened.cost.tests_before + hardened.cost.added_tests,
        symbols: (hardened.cost.length_before).map(|it| it + hardened.cost.added_length),
        hardened,
        seconds: started.elapsed().as_secs_f64(),
    };
    context.print(&summary, || summary.text(&run, &overview))
}

/// The run's finds and, in a campaign, those of every trial.
fn finds(run: &Run, subject: &dyn Subject) -> Result<Vec<Hom>> {
    let listed = run.homs()?.map(|find| run::resolve(subject, &find?.foms));
    let in_trials = run.trial_finds().map(|find| Ok(find?.foms));
    listed
        .chain(in_trials)
        .process_results(|finds| finds.unique().collect())
}
