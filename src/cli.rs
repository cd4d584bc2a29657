//! The command line: global flags, threads, Ctrl-C and exit codes.

use crate::command::Command;
use crate::context::Context;
use crate::failure::exit_code;
use anyhow::{Result, anyhow};
use clap::Parser;
use homhunt_search::strategy::Registry;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

/// Finds subtle higher-order mutants: combinations of small faults that slip through a test suite
/// which catches each fault alone
#[derive(Parser)]
#[command(
    name = "homhunt",
    version,
    after_help = "Start with: homhunt search MODEL.dot, or homhunt search MAVEN_PROJECT"
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON document, and nothing else, on standard output
    #[arg(long, global = true, help_heading = "General")]
    json: bool,
    /// The seed of every random choice [default: 0]
    #[arg(long, global = true, value_name = "N", help_heading = "General")]
    seed: Option<u64>,
    /// The number of threads; it changes no result [default: the number of cores]
    #[arg(long, short, global = true, value_name = "N", help_heading = "General", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

/// Runs the command on the process's command line, with these strategies to choose from.
pub fn main_with(registry: Registry) -> ExitCode {
    let Err(error) = run(Cli::parse(), registry) else {
        return ExitCode::SUCCESS;
    };
    // Only standard output fails with no context around it.
    let closed = error
        .downcast_ref()
        .is_some_and(|cause: &std::io::Error| cause.kind() == ErrorKind::BrokenPipe);
    if closed && error.chain().len() == 1 {
        return ExitCode::SUCCESS;
    }
    // There is nowhere left to report that standard error is closed.
    let _ = writeln!(
        anstream::stderr(),
        "error: {}",
        crate::text::printable_lines(&format!("{error:#}"))
    );
    ExitCode::from(exit_code(&error))
}

fn run(cli: Cli, registry: Registry) -> Result<()> {
    let threads = rayon::ThreadPoolBuilder::new()
        .num_threads(cli.jobs.map_or(0, usize::from))
        .stack_size(16 << 20)
        .build()
        .map_err(|cause| anyhow!("cannot start the threads, so try fewer --jobs: {cause}"))?;
    crate::progress::catch_interrupts()?;
    let context = Context {
        json: cli.json,
        given_seed: cli.seed,
        given_jobs: cli.jobs.map(usize::from),
        seed: cli.seed.unwrap_or(0),
        registry,
    };
    threads.install(|| cli.command.run(&context))
}
