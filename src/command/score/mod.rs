//! `homhunt score`.

mod all_uses;
mod compare;
mod homs;
mod program;
mod summary;

use crate::comparison::{self, Efficiency};
use crate::context::Context;
use crate::failure::{Failure, bad_input};
use crate::files::{write_json, write_whole};
use crate::progress::Progress;
use crate::run::{self, FomStatus, Manifest, MutantsWriter, Run, RunFolder};
use crate::subject::{self, Purpose, SubjectSpec};
use crate::tally::{Block, tally};
use crate::text::{count, percent};
use anyhow::Result;
use homhunt_search::FomId;
use std::path::PathBuf;
use summary::{OperatorRow, ScoreSummary};

/// Of more FOMs than this, `mutants.jsonl` lists only survivors, and only this many.
const MAX_LISTED: usize = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// What the suite is scored by
    #[arg(
        long,
        value_name = "NAME",
        default_value = "mutation",
        ignore_case = true
    )]
    criterion: Criterion,
    /// For all-uses: the ids of pairs known to be infeasible, one a line [default: the project's infeasible-pairs.txt]
    #[arg(long, value_name = "FILE")]
    infeasible: Option<PathBuf>,
    /// Also score the suite against the HOMs that this run found
    #[arg(long, value_name = "RUN")]
    homs: Option<PathBuf>,
    /// Exit with 3 if the suite kills less than this share of those HOMs, leaving out the equivalent ones
    #[arg(long, value_name = "SHARE", value_parser = share, requires = "homs")]
    fail_under_homs: Option<f64>,
    /// Exit with 3 if the score against the FOMs, or of data flow, is below this: 80, 80% and 0.8 are the same
    #[arg(long, value_name = "SCORE", value_parser = share)]
    fail_under: Option<f64>,
    /// The run folder [default: a new one under homhunt.out]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// List every FOM and every killing test in mutants.jsonl, however large it gets
    #[arg(long)]
    all: bool,
    /// How many inputs a reset costs, for a machine's cost |TS| + R·|TC|
    #[arg(long, value_name = "R", default_value_t = 1.0, value_parser = comparison::reset_cost)]
    reset_cost: f64,
    /// Compare the methods of --method A,B over this many orders of states and inputs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    trials: Option<u32>,
    #[command(flatten)]
    subject: SubjectSpec,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Criterion {
    /// The FOMs that it kills
    Mutation,
    /// The definition-use pairs of a Java project that it covers
    AllUses,
}

fn share(typed: &str) -> Result<f64, &'static str> {
    let number = typed
        .trim()
        .trim_end_matches('%')
        .trim()
        .parse::<f64>()
        .ok()
        .filter(|number| (0.0..=100.0).contains(number));
    let number = number.ok_or("give a percentage from 0 to 100, or a fraction up to 1")?;
    Ok(if number > 1.0 || typed.contains('%') {
        number / 100.0
    } else {
        number
    })
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    if args.criterion == Criterion::AllUses {
        return all_uses::run(&args, context);
    }
    if args.infeasible.is_some() {
        return Err(bad_input("--infeasible needs --criterion all-uses"));
    }
    if compare::is_wanted(&args) {
        return compare::run(&args, context);
    }
    let searched = args.homs.as_deref().map(Run::open_one).transpose()?;
    let folder = RunFolder::create(
        args.out.as_deref(),
        &format!("{}-score", args.subject.name()),
    )?;
    let subject = &*subject::open(&args.subject, Purpose::Score, context.seed)?;
    let overview = subject.overview();
    let homs = searched
        .map(|run| homs::score(&run, &args.subject, subject, folder.path()))
        .transpose()?;

    let lists_every_fom = args.all || subject.fom_count() <= MAX_LISTED;
    let (mut writer, mut survivors) = (MutantsWriter::new(subject, args.all), Vec::<FomId>::new());
    let tallies = write_whole(&folder.path().join(run::MUTANTS), |out| {
        tally(
            subject,
            &Progress::new("Running FOMs", Some(subject.fom_count() as u64)),
            |blocks| {
                let listed = blocks
                    .iter()
                    .flat_map(Block::rows)
                    .filter(|&(fom, status, _)| {
                        let survivor =
                            status == FomStatus::Survived && survivors.len() < MAX_LISTED;
                        survivors.extend(survivor.then_some(fom));
                        lists_every_fom || survivor
                    });
                writer.write(out, listed)
            },
        )
    })?;
    let mut notes: Vec<String> = overview
        .notes
        .iter()
        .cloned()
        .chain(writer.note())
        .collect();
    if !lists_every_fom {
        notes.push(format!(
            "{} lists only the survivors, up to {}; --all lists every FOM",
            run::MUTANTS,
            count(MAX_LISTED)
        ));
    }
    let rows = overview.operators.iter().cloned().zip(tallies.by_operator);
    let summary = ScoreSummary {
        run: folder.path().into(),
        subject: overview.name.clone(),
        operators: overview.operators.clone(),
        tests: subject.target().test_count(),
        symbols: overview.symbols,
        efficiency: Efficiency::new(
            tallies.total.fdr,
            subject.target().test_count(),
            overview.symbols,
            compare::generation_seconds(&args.subject, overview, context.seed)?,
            args.reset_cost,
        ),
        reset_cost: overview.symbols.map(|_| args.reset_cost),
        total: tallies.total,
        homs: homs.unwrap_or_default(),
        by_operator: rows
            .map(|(operator, tally)| OperatorRow { operator, tally })
            .collect(),
        lists_every_fom,
        notes,
        details: overview.details.clone(),
    };
    let by_file = match subject.program() {
        Some(program) => program::write(folder.path(), subject, program)?,
        None => Vec::new(),
    };
    subject.save(folder.path())?;
    let manifest = Manifest {
        summary: serde_json::to_value(&summary)?,
        ..Manifest::new("score", &args.subject, subject, context.seed)?
    };
    write_json(&folder.path().join(run::MANIFEST), &manifest)?;
    context.print(&summary, || {
        summary::text(&summary, subject, &survivors, &by_file)
    })?;
    require(
        "mutation",
        summary.total.mutation_score,
        "--fail-under",
        args.fail_under,
    )?;
    require(
        "HOM",
        summary.homs.share_killed(),
        "--fail-under-homs",
        args.fail_under_homs,
    )
}

/// Carries out `--fail-under` and `--fail-under-homs`.
fn require(kind: &str, score: Option<f64>, flag: &str, least: Option<f64>) -> Result<()> {
    // With nothing to kill or cover there is no score, and that must not pass for a perfect one.
    if let Some(least) = least.filter(|&least| score.is_none_or(|score| score < least - 1e-12)) {
        return Err(Failure::CheckFailed(format!(
            "the {kind} score is {}, and {flag} asks for {}",
            percent(score),
            percent(Some(least))
        ))
        .into());
    }
    Ok(())
}
