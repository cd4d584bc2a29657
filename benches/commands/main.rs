//! Times every command on a small input, a large one, and one with ten times the FOMs of that.
//!
//!     cargo bench --bench commands -- [--projects SMALL LARGE]
//!
//! It needs GNU `time`. docs/benchmarks.md has the method.

mod inputs;
mod jobs;
mod library;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use inputs::Input;
use jobs::Job;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

/// What `timeout` exits with when the time is up.
const TIMED_OUT: i32 = 124;

#[derive(Parser)]
struct Args {
    /// Two Maven projects to use instead of random machines
    #[arg(long, num_args = 2, value_names = ["SMALL", "LARGE"])]
    projects: Vec<PathBuf>,
    /// Stop a command after this many seconds
    #[arg(long, default_value_t = 150)]
    limit: u32,
    /// Time only the jobs whose names start so, and run those before them that they need
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// Cargo passes this to every bench
    #[arg(long = "bench", hide = true)]
    _from_cargo: bool,
}

fn main() -> Result<()> {
    let (args, work) = (Args::parse(), tempfile::tempdir()?);
    // SAFETY: no other thread has started.
    unsafe { std::env::set_var("HOMHUNT_CACHE", work.path().join("cache")) };
    let (inputs, jobs) = match &args.projects[..] {
        [small, large] => (inputs::projects(small, large, work.path())?, jobs::JAVA),
        _ => (inputs::machines(work.path())?, jobs::MACHINE),
    };
    let sizes = inputs
        .iter()
        .map(|input| format!(" {} | Library |", input.name));
    println!("| Command |{} Growth |", String::from_iter(sizes));
    println!("| --- |{}", " --: |".repeat(7));
    let is_wanted = |job: &&Job| {
        args.only.is_empty() || job.is_needed || args.only.iter().any(|it| job.name.starts_with(it))
    };
    for job in jobs.iter().filter(is_wanted) {
        let (mut row, mut times) = (format!("| `{}` |", job.name), Vec::new());
        for input in &inputs {
            let Some((seconds, megabytes)) = command(job, input, args.limit)? else {
                row += &format!(" over {} s | |", args.limit);
                times.push(None);
                continue;
            };
            row += &format!(" {}, {megabytes} MB |", duration(seconds));
            if let Some(library) = job.library {
                row += &format!(" {}", duration(library(input)?));
            }
            row += " |";
            times.push(Some(seconds));
        }
        let growth = times[2]
            .zip(times[1])
            .map(|(ten, one)| format!(" {:.1}", ten / one));
        println!("{row}{} |", growth.unwrap_or_default());
    }
    Ok(())
}

/// The seconds and peak megabytes of a job's last command, unless one reached the limit.
fn command(job: &Job, input: &Input, limit: u32) -> Result<Option<(f64, u64)>> {
    let mut measured = None;
    for line in job.commands {
        let mut command = Command::new("/usr/bin/time");
        command.args([
            "--format=%M",
            "timeout",
            "--kill-after=5",
            &limit.to_string(),
        ]);
        command.arg(env!("CARGO_BIN_EXE_homhunt"));
        for word in line.split(' ') {
            command.arg(input.fill(word)?);
        }
        let started = Instant::now();
        let output = command
            .current_dir(&input.folder)
            .stdout(Stdio::null())
            .output();
        let (output, seconds) = (output.context("GNU time does not run")?, started.elapsed());
        if output.status.code() == Some(TIMED_OUT) || seconds.as_secs() >= limit.into() {
            return Ok(None);
        }
        let said = String::from_utf8(output.stderr)?;
        ensure!(output.status.success(), "homhunt {line}: {said}");
        let kilobytes: u64 = said.lines().last().unwrap_or_default().parse()?;
        measured = Some((seconds.as_secs_f64(), kilobytes / 1024));
    }
    Ok(measured)
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..0.01 => format!("{:.1} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.1} s"),
    }
}
