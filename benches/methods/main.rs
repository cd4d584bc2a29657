//! The test generation methods beside other tools: `cargo bench --bench methods -- WHAT MODELS`.
//! docs/benchmarks-methods.md has the commands and the figures.

mod sizes;
mod speed;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use homhunt::fsm::method::{self, Options};
use homhunt::fsm::{Machine, Suite, format};

#[derive(Parser)]
struct Args {
    #[command(subcommand)]
    bench: Option<Bench>,
    /// Cargo passes this to every bench
    #[arg(long = "bench", global = true, hide = true)]
    _from_cargo: bool,
}

#[derive(Subcommand)]
enum Bench {
    /// Sizes of w, wp, hsi, h and spy against FSMlib's, from the folder's peer-suites.tsv
    Sizes { models: PathBuf },
    /// Sizes of compact against the best of all peers, from the folder's best-known.tsv
    Compact { models: PathBuf },
    /// Times of w and wp beside AutomataLib's (needs Java 17 and Maven)
    Automatalib { files: Vec<PathBuf> },
    /// Times of w and wp beside AALpy's
    Aalpy {
        /// A Python that has the package aalpy
        python: PathBuf,
        files: Vec<PathBuf>,
    },
    /// Times of the whole command, with hsi and compact, beside the program hybrid-ads
    HybridAds {
        program: PathBuf,
        files: Vec<PathBuf>,
    },
}

fn main() -> Result<()> {
    match Args::parse().bench {
        Some(Bench::Sizes { models }) => sizes::against_fsmlib(&models),
        Some(Bench::Compact { models }) => sizes::against_best_known(&models),
        Some(Bench::Automatalib { files }) => speed::beside_automatalib(&files),
        Some(Bench::Aalpy { python, files }) => speed::beside_aalpy(&python, &files),
        Some(Bench::HybridAds { program, files }) => speed::beside_hybrid_ads(&program, &files),
        None => {
            println!("These benches need models: see `cargo bench --bench methods -- --help`.");
            Ok(())
        }
    }
}

fn read(path: &Path) -> Result<Machine> {
    Ok(format::read(path, &format::ReadOptions::default())?.machine()?)
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}

/// A method's suite, and the seconds that it took.
fn generate(name: &str, machine: &Machine, extra_states: usize) -> Result<(Suite, f64)> {
    let method = method::by_name(name).context("no such method")?;
    let options = Options {
        extra_states,
        ..Options::default()
    };
    let start = Instant::now();
    let suite = method.generate(machine, &options)?.suite;
    Ok((suite, start.elapsed().as_secs_f64()))
}
