//! `homhunt study`: published comparisons of test suites, one to a folder.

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
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    match args.study {
        Study::Methods(args) => methods::run(args, context),
    }
}
