//! What every command is given, and how it prints its result.

use anyhow::{Context as _, Result};
use homhunt_search::strategy::Registry;
use serde::Serialize;
use std::io::Write;

/// The global flags. `--jobs` is the size of the rayon pool that commands run in.
pub struct Context {
    /// Whether to print JSON.
    pub json: bool,
    /// The seed.
    pub seed: u64,
    /// The seed, if the user typed one.
    pub given_seed: Option<u64>,
    /// The number of threads, if the user typed one.
    pub given_jobs: Option<usize>,
    /// The strategies to choose from.
    pub registry: Registry,
}

impl Context {
    /// Prints a command's result: `value` under `--json`, and otherwise `text`, which may be coloured.
    pub fn print(&self, value: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
        let printed = if self.json {
            let mut out = std::io::BufWriter::new(std::io::stdout().lock());
            let written =
                serde_json::to_writer_pretty(&mut out, value).map_err(std::io::Error::from);
            written
                .and_then(|()| writeln!(out))
                .and_then(|()| out.flush())
        } else {
            writeln!(anstream::stdout(), "{}", text().trim_end())
        };
        match printed {
            // The reader has seen enough, but the command's own exit code is still to come.
            Err(cause) if cause.kind() == std::io::ErrorKind::BrokenPipe => Ok(()),
            printed => printed.context("cannot write to standard output"),
        }
    }
}
