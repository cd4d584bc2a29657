//! `homhunt completions`.

use crate::context::Context;
use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

#[derive(clap::Args)]
pub struct Args {
    /// The shell to write a script for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(
        args.shell,
        &mut crate::cli::Cli::command(),
        "homhunt",
        &mut script,
    );
    let script = String::from_utf8(script)?;
    context.print(&serde_json::json!({ "script": script }), || script.clone())
}
