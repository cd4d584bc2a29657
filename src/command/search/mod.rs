//! `homhunt search`.

mod examples;
mod summary;

use crate::context::Context;
use crate::failure::{Failure, bad_input};
use crate::progress::{Keeper, Progress, search_error};
use crate::run::{FinishedSearch, Manifest, RunFolder};
use crate::settings::{SettingsFlags, trial_rng};
use crate::subject::{self, Purpose, SubjectSpec};
use anyhow::Result;
use examples::Examples;
use serde_json::Value;
use std::path::PathBuf;
use std::time::Instant;

#[derive(clap::Args)]
pub struct Args {
    /// How to search: exact, genetic, local, data-guided, test-guided, enumeration or random
    #[arg(long, default_value = "exact", value_name = "NAME")]
    strategy: String,
    /// Set a parameter of the strategy, such as neighbours=1000; may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = parameter)]
    parameters: Vec<(String, Value)>,
    #[command(flatten)]
    settings: SettingsFlags,
    /// The run folder [default: a new one under homhunt.out]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Name every killing test in mutants.jsonl, however large it gets
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    subject: SubjectSpec,
}

fn parameter(typed: &str) -> Result<(String, Value), &'static str> {
    let (name, value) = typed.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((
        name.trim().into(),
        serde_json::from_str(value).unwrap_or_else(|_| value.into()),
    ))
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let started = Instant::now();
    let strategy = context
        .registry
        .resolve(&args.strategy)
        .map_err(bad_input)?;
    let configured = context
        .registry
        .configure(strategy, args.parameters.into_iter().collect())
        .map_err(bad_input)?;
    let settings = args
        .settings
        .resolve(configured.strategy.default_limits())?;
    let folder = RunFolder::create(args.out.as_deref(), &args.subject.name())?;
    let subject = &*subject::open(&args.subject, Purpose::Search, context.seed)?;
    let overview = subject.overview();
    let _keeper = Keeper::hold();
    let pool = &subject::first_order(subject)?;
    let building = started.elapsed();

    let trial = {
        let observer = &Progress::new("Searching", settings.budget);
        let search = settings.search(subject, pool, observer);
        let mut rng = trial_rng(context.seed, &overview.code_hash, strategy, 1);
        search
            .run(&*configured.strategy, &mut rng)
            .map_err(|fault| search_error(fault.into()))?
    };

    let mut examples = Examples::new(pool);
    let manifest = Manifest::new("search", &args.subject, subject, context.seed)?;
    let finished = FinishedSearch {
        subject,
        pool,
        strategy,
        parameters: configured.parameters,
        settings,
        trial,
        building,
        started,
        may_be_incomplete: true,
    };
    let summary = finished.write(folder.path(), manifest, args.all, |hom, record| {
        examples.add(hom, record)
    })?;
    context.print(&summary, || {
        summary::text(&summary, &settings, subject, examples)
    })?;
    if !summary.complete {
        return Err(Failure::Interrupted(format!(
            "interrupted; {} has what was found",
            folder.path().display()
        ))
        .into());
    }
    Ok(())
}
