//! Generation times beside other tools', in one run, with no extra states.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use homhunt::fsm::{Machine, method::Reduction};
use statrs::statistics::{Data, Median};

use crate::{generate, read, stem};

const PEERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/methods/peers");

fn output(command: &mut Command) -> Result<String> {
    let output = command
        .output()
        .with_context(|| format!("cannot run {command:?}"))?;
    let (stdout, stderr) = (
        String::from_utf8(output.stdout)?,
        String::from_utf8(output.stderr)?,
    );
    ensure!(
        output.status.success(),
        "{command:?} failed: {stdout}{stderr}"
    );
    Ok(stdout)
}

fn median(repeats: usize, seconds: impl FnMut() -> Result<f64>) -> Result<f64> {
    let times: Result<Vec<f64>> = std::iter::repeat_with(seconds).take(repeats).collect();
    Ok(Data::new(times?).median())
}

/// Writes the reduced machine as the plainest DOT, which every peer reads: numbers for names, one
/// transition a line, state 0 first and initial.
fn write_reduced(machine: &Machine, path: &Path) -> Result<Machine> {
    let reduced = Reduction::of(machine).apply(machine);
    let mut text = String::from("digraph g {\n");
    for (state, input, step) in reduced.transitions() {
        let (state, input, target, output) = (state.0, input.0, step.target.0, step.output.0);
        writeln!(text, "{state} -> {target} [label=\"{input} / {output}\"];")?;
    }
    std::fs::write(path, text + "}\n")?;
    Ok(reduced)
}

/// Times `w` and `wp` beside a program that takes a method and a model. It prints its seconds to
/// make the suite as a list, which is what homhunt does, and perhaps then to only stream the tests.
fn beside(peer: impl Fn() -> Command, ways: &[&str], files: &[PathBuf]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let model = folder.path().join("model.dot");
    let columns = ways.iter().map(|way| format!(" The peer, {way} | Ratio |"));
    println!(
        "| Method | Model | States | homhunt |{}",
        String::from_iter(columns)
    );
    println!("| --- | --- |{}", " --: |".repeat(2 + 2 * ways.len()));
    for file in files {
        let machine = write_reduced(&read(file)?, &model)?;
        for method in ["w", "wp"] {
            let ours = median(9, || Ok(generate(method, &machine, 0)?.1))?;
            print!(
                "| `{method}` | `{}` | {} | {:.3} ms |",
                stem(file),
                machine.states().len(),
                ours * 1e3
            );
            for seconds in output(peer().arg(method).arg(&model))?.lines() {
                let theirs: f64 = seconds.parse()?;
                print!(" {:.3} ms | {:.1} |", theirs * 1e3, theirs / ours);
            }
            println!();
        }
    }
    Ok(())
}

pub fn beside_automatalib(files: &[PathBuf]) -> Result<()> {
    let jars = tempfile::tempdir()?;
    output(
        Command::new("mvn")
            .args(["-q", "-B", "dependency:copy-dependencies"])
            .arg(format!("-DoutputDirectory={}", jars.path().display()))
            .current_dir(PEERS),
    )?;
    let java = || {
        let mut java = Command::new("java");
        java.arg("-cp").arg(jars.path().join("*"));
        java.arg(Path::new(PEERS).join("AutomataLibTime.java"));
        java
    };
    beside(java, &["as a list", "as a stream"], files)
}

pub fn beside_aalpy(python: &Path, files: &[PathBuf]) -> Result<()> {
    let script = || {
        let mut script = Command::new(python);
        script.arg(Path::new(PEERS).join("aalpy_time.py"));
        script
    };
    beside(script, &["as a list"], files)
}

/// Both programs read the same file and write their suite to a file as plain text.
pub fn beside_hybrid_ads(program: &Path, files: &[PathBuf]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (model, suite) = (
        folder.path().join("model.dot"),
        folder.path().join("suite.txt"),
    );
    let time = |repeats, command: &mut Command, prints_suite: bool| {
        median(repeats, || {
            if prints_suite {
                command.stdout(std::fs::File::create(&suite)?);
            }
            let start = Instant::now();
            output(command)?;
            let seconds = start.elapsed().as_secs_f64();
            std::fs::remove_file(&suite)?;
            Ok(seconds)
        })
    };
    println!("method\tmodel\tseconds\tpeer\ttimes_faster");
    for file in files {
        write_reduced(&read(file)?, &model)?;
        let mut peer = Command::new(program);
        // Its -k counts one more than the extra states.
        peer.args(["-m", "fixed", "-k", "1", "-s", "hads", "-x", "1", "-f"]);
        let theirs = time(3, peer.arg(&model), true)?;
        for (method, repeats) in [("hsi", 3), ("compact", 1)] {
            let mut homhunt = Command::new(env!("CARGO_BIN_EXE_homhunt"));
            homhunt.arg("tests").arg(&model);
            homhunt.args(["--method", method, "--format", "text", "--out"]);
            let ours = time(repeats, homhunt.arg(&suite), false)?;
            println!(
                "{method}\t{}\t{ours:.3}\t{theirs:.3}\t{:.2}",
                stem(file),
                theirs / ours
            );
        }
    }
    Ok(())
}
