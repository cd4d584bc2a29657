//! `homhunt report`.

use crate::context::Context;
use crate::report;
use crate::run::RunFolder;
use crate::text::{counted, quoted};
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The folder of a search, a score, a composition or a campaign
    run: PathBuf,
    /// A new or empty folder for the report [default: the run's own]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The most mutants that the page lists; its tables always count all
    #[arg(long, value_name = "N", default_value_t = report::MAX_LISTED)]
    max_listed: usize,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let out = args
        .out
        .as_deref()
        .map(|out| RunFolder::create(Some(out), "report"))
        .transpose()?;
    let saved = report::write(
        &args.run,
        out.as_ref().map_or(&args.run, RunFolder::path),
        args.max_listed,
    )?;
    let tables = saved
        .tables
        .iter()
        .filter(|path| path.extension().is_some_and(|extension| extension == "csv"));
    context.print(&saved, || {
        format!(
            "Wrote {}, with {} and {} in the folders beside it.",
            quoted(&saved.report),
            counted(tables.count(), "table"),
            counted(saved.figures.len(), "figure")
        )
    })
}
