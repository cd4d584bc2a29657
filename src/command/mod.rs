//! The commands, one to a file. Each has its `Args` and a `run`.

mod campaign;
mod completions;
mod compose;
mod describe;
mod export;
mod harden;
mod merge;
mod model;
mod mutants;
mod report;
mod score;
mod search;
mod show;
mod study;
mod tests;
mod verify;

use crate::context::Context;
use anyhow::Result;

/// What to do.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Find subtle higher-order mutants (HOMs)
    Search(search::Args),
    /// Score a test suite against the first-order mutants (FOMs)
    Score(score::Args),
    /// List the first-order mutants without running them
    Mutants(mutants::Args),
    /// Generate a test suite
    Tests(tests::Args),
    /// Write tests that kill a run's surviving FOMs and subtle HOMs
    Harden(harden::Args),
    /// Compare search strategies over many trials and subjects
    Campaign(campaign::Args),
    /// Join the shards of a campaign
    Merge(merge::Args),
    /// Build higher degrees from a run's subtle HOMs
    Compose(compose::Args),
    /// Show one mutant of a run
    Show(show::Args),
    /// Write a run's mutants as DOT files or patches
    Export(export::Args),
    /// Recheck a run's results by the slow, plain route
    Verify(verify::Args),
    /// Write the page, tables and figures of a run
    Report(report::Args),
    /// Describe, generate or convert a state machine
    Model(model::Args),
    /// Repeat a published comparison of test suites
    Study(study::Args),
    /// Print a script that makes a shell complete commands and flags
    Completions(completions::Args),
}

impl Command {
    /// Does it.
    pub fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Search(args) => search::run(args, context),
            Self::Score(args) => score::run(args, context),
            Self::Mutants(args) => mutants::run(args, context),
            Self::Tests(args) => tests::run(args, context),
            Self::Harden(args) => harden::run(args, context),
            Self::Campaign(args) => campaign::run(args, context),
            Self::Merge(args) => merge::run(args, context),
            Self::Compose(args) => compose::run(args, context),
            Self::Show(args) => show::run(args, context),
            Self::Export(args) => export::run(args, context),
            Self::Verify(args) => verify::run(args, context),
            Self::Study(args) => study::run(args, context),
            Self::Report(args) => report::run(args, context),
            Self::Completions(args) => completions::run(args, context),
            Self::Model(args) => model::run(args, context),
        }
    }
}
