//! `homhunt study`: published comparisons of test suites, one to a folder.

mod criteria;
mod methods;

use crate::context::Context;
use anyhow::Result;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    study: Study,
}

#[derive(clap::Subcommand)]
enum Study {
    /// Compare test generation methods on random machines, or on your own
    Methods(methods::Args),
    /// Compare all-uses data flow with mutation on Java projects
    Criteria(criteria::Args),
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    match args.study {
        Study::Methods(args) => methods::run(args, context),
        Study::Criteria(args) => criteria::run(args, context),
    }
}
