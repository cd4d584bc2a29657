//! `homhunt merge`.

use crate::context::Context;
use crate::run::RunFolder;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The folders of a campaign's shards, or the one folder that they share
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,
    /// The folder of the whole campaign [default: the shared folder, or a new one under homhunt.out]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let out = args
        .out
        .as_ref()
        .or(args.shards.first().filter(|_| args.shards.len() == 1));
    let into = || RunFolder::claim(out.map(PathBuf::as_path), "merged", false);
    let (campaign, _folder) = crate::campaign::merge(&args.shards, into)?;
    super::campaign::conclude(&campaign, context)
}
