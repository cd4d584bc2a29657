//! `homhunt verify`.

use crate::context::Context;
use crate::failure::Failure;
use crate::progress::Progress;
use crate::run::Run;
use crate::text::{count, counted, printable};
use crate::verification::{Findings, Sizes, verify};
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A run folder
    run: PathBuf,
    /// Check at most this many each of FOMs, finds and random HOMs [default: 200 for Java; for a machine, some seconds' worth]
    #[arg(long, value_name = "N")]
    sample: Option<usize>,
    /// Check every FOM and every find
    #[arg(long, conflicts_with = "sample")]
    all: bool,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let sizes = Sizes {
        sample: args.sample,
        all: args.all,
    };
    let mut findings = Findings::default();
    for run in Run::open_each(&args.run)? {
        verify(
            &run,
            sizes,
            context.seed,
            &Progress::new("Checking", None),
            &mut findings,
        )?;
    }
    context.print(&findings, || text(&findings))?;
    if findings.mismatches > 0 {
        return Err(Failure::CheckFailed(format!(
            "the plain route disagrees with the run in {}",
            counted(findings.mismatches, "place")
        ))
        .into());
    }
    Ok(())
}

fn text(findings: &Findings) -> String {
    let mut lines = vec![format!(
        "Checked by the plain route: {} of {} FOMs, {} of {} finds, and {}.",
        count(findings.foms_checked),
        count(findings.foms),
        count(findings.finds_checked),
        count(findings.finds),
        counted(findings.random_homs_checked, "random HOM")
    )];
    let mut list = |heading: String, items: &[String]| {
        lines.push(heading);
        lines.extend(
            items
                .iter()
                .take(20)
                .map(|item| format!("  {}", printable(item))),
        );
        lines.extend((items.len() > 20).then(|| "  ... (--json lists more)".to_owned()));
    };
    if !findings.step_budget_kills.is_empty() {
        let mutants = counted(findings.step_budget_kills.len(), "mutant");
        list(
            format!("Killed by the step budget alone, since they end, but far later: {mutants}."),
            &findings.step_budget_kills,
        );
    }
    match findings.mismatches {
        0 => list("No mismatch.".into(), &[]),
        mismatches => list(
            format!("Mismatches: {}.", count(mismatches)),
            &findings.problems,
        ),
    }
    lines.join("\n")
}
