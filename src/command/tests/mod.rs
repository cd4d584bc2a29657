//! `homhunt tests`: generate a suite for a state machine or a Java project.

mod all_uses;
mod program;

pub(super) use program::METHODS as JAVA_METHODS;

use crate::comparison::without_mutants;
use crate::context::Context;
use crate::failure::bad_input;
use crate::files::{ensure_absent, write_new};
use crate::subject::machine::{ADEQUATE, default_method, generate_suite, open_mutants, read_suite};
use crate::subject::{Purpose, Selection, SubjectSpec};
use crate::text::{BOLD, counted, printable, quoted};
use anyhow::Result;
use homhunt_fsm::format::Model;
use homhunt_fsm::format::suite::{self, SuiteFormat};
use homhunt_fsm::method::{self, Generated, Options};
use homhunt_fsm::{Machine, Suite};
use serde::Serialize;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

#[derive(clap::Args)]
#[command(
    after_help = list_of_methods(),
    mut_arg("suite", |suite| suite.help("The suite that --method p or --extend extends")),
    mut_arg("add_suite", |suite| suite.help("Add these tests to the generated ones; may be repeated"))
)]
pub struct Args {
    /// The new suite file: plain text if it ends in .txt, else JSON Lines [default: standard output].
    /// For a Java project, the folder for the JUnit sources
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Write this format, whatever the file's name
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    format: Option<FormatName>,
    /// Add the expected outputs, so that the suite can run against an implementation
    #[arg(long)]
    with_outputs: bool,
    /// Generate only what a Java project's own tests lack
    #[arg(long)]
    extend: bool,
    /// For all-uses: the ids of pairs known to be infeasible, one a line [default: the project's infeasible-pairs.txt]
    #[arg(long, value_name = "FILE")]
    infeasible: Option<PathBuf>,
    #[command(flatten)]
    subject: SubjectSpec,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    Jsonl,
    Text,
}

fn list_of_methods() -> String {
    let listed = method::ALL
        .iter()
        .map(|method| (method.name, method.summary));
    let adequate = (
        ADEQUATE,
        "random tests and witnesses until every killable FOM dies, minimised",
    );
    let lines = listed
        .chain([adequate])
        .map(|(name, summary)| format!("\n  {name:<14}{summary}"));
    let for_programs =
        (program::METHODS.iter()).map(|(name, summary)| format!("\n  {name:<19}{summary}"));
    format!(
        "Methods for state machines:{}\n\nMethods for Java projects:{}",
        lines.collect::<String>(),
        for_programs.collect::<String>()
    )
}

#[derive(Serialize)]
struct Summary<'a> {
    subject: String,
    method: String,
    extra_states: usize,
    tests: usize,
    symbols: usize,
    seconds: f64,
    /// The suite fails every wrong implementation with at most this many states.
    complete_for: Option<usize>,
    out: Option<&'a Path>,
    notes: Vec<String>,
}

/// A suite with what is needed to write it.
struct Made {
    method: String,
    generated: Generated,
    seconds: f64,
    /// `None` for a nondeterministic model.
    machine: Option<Machine>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let method = args.subject.machine.method.as_deref().unwrap_or_default();
    if args.infeasible.is_some() && !method.trim().eq_ignore_ascii_case("all-uses") {
        return Err(bad_input("--infeasible needs --method all-uses"));
    }
    let spec = &args.subject;
    if spec.path.is_dir() || spec.path.ends_with("pom.xml") {
        return program::run(&args, context);
    }
    if args.extend || !spec.java.is_empty() {
        return Err(bad_input(format!(
            "{} is a model file, and the flags for Java projects do not apply to it",
            spec.path.display()
        )));
    }
    args.out.as_deref().map(ensure_absent).transpose()?;
    let model = spec.machine.read(&spec.path)?;
    let options = Options {
        extra_states: spec.machine.extra_states.unwrap_or(0),
        seed: context.seed,
        ..Options::default()
    };
    let method = spec
        .machine
        .method
        .as_deref()
        .map(|name| name.trim().to_ascii_lowercase());
    let made =
        if method.as_deref().is_none_or(|name| name == "hsi") && !model.counts().deterministic {
            for_nondeterministic(&args, &model, &options)?
        } else {
            for_deterministic(spec, &model, method, options)?
        };

    let format = match args.format {
        Some(FormatName::Jsonl) => SuiteFormat::JsonLines,
        Some(FormatName::Text) => SuiteFormat::Text,
        None => args
            .out
            .as_deref()
            .map_or(SuiteFormat::JsonLines, SuiteFormat::of),
    };
    let tests = &made.generated.suite;
    let write = |mut out: &mut dyn Write| {
        match &made.machine {
            Some(machine) if args.with_outputs => {
                suite::write_with_outputs(&mut out, tests, machine, format)?
            }
            _ => suite::write(&mut out, tests, model.inputs(), format)?,
        }
        Ok(out.flush()?)
    };
    let summary = Summary {
        subject: spec.name(),
        method: made.method.clone(),
        extra_states: options.extra_states,
        tests: tests.len(),
        symbols: tests.symbols(),
        seconds: made.seconds,
        complete_for: made.generated.complete_for,
        out: args.out.as_deref(),
        notes: [model.notes(), &made.generated.notes].concat(),
    };
    match &args.out {
        Some(out) => write_new(out, write)?,
        None if context.json => {}
        None => {
            write(&mut BufWriter::new(std::io::stdout().lock()))?;
            return Ok(writeln!(anstream::stderr(), "{}", summary.text())?);
        }
    }
    context.print(&summary, || summary.text())
}

fn for_deterministic(
    spec: &SubjectSpec,
    model: &Model,
    method: Option<String>,
    options: Options,
) -> Result<Made> {
    let original = spec.machine.original(model)?;
    let machine = original.machine().clone();
    let method = method.unwrap_or_else(|| default_method(&machine).into());
    let mutants = if method == ADEQUATE {
        open_mutants(spec, model, Purpose::Score, options.seed)?.1
    } else if spec.selection == Selection::default() {
        without_mutants(original)
    } else {
        return Err(bad_input(
            "--operators, --only and --sample choose the mutants of --method adequate, and no other method uses any",
        ));
    };
    if spec.suite.is_some() && method != "p" {
        return Err(bad_input(
            "only --method p extends a --suite; --add-suite joins a file to the tests of any method",
        ));
    }
    let read = |path: &PathBuf| read_suite(path, &machine, model);
    let base = spec.suite.as_ref().map(read).transpose()?;
    let added: Vec<Suite> = spec.add_suite.iter().map(read).collect::<Result<_>>()?;

    let started = Instant::now();
    let mut generated = generate_suite(
        &method,
        &mutants,
        &Options {
            base: base.as_ref(),
            ..options
        },
    )?;
    let seconds = started.elapsed().as_secs_f64();
    generated.suite.extend(added.iter().flat_map(Suite::iter));
    Ok(Made {
        method,
        generated,
        seconds,
        machine: Some(machine),
    })
}

fn for_nondeterministic(args: &Args, model: &Model, options: &Options) -> Result<Made> {
    let spec = &args.subject;
    let unusable = [
        ("--with-outputs", args.with_outputs),
        ("--undefined", spec.machine.undefined.is_some()),
        ("a don't-care output bit", model.has_dont_cares()),
        ("--suite", spec.suite.is_some()),
        ("--add-suite", !spec.add_suite.is_empty()),
        ("choosing mutants", spec.selection != Selection::default()),
    ];
    if let Some((flag, _)) = unusable.iter().find(|(_, given)| *given) {
        return Err(bad_input(format!(
            "{} is nondeterministic, and {flag} needs a deterministic machine",
            spec.path.display()
        )));
    }
    let machine = model.nondeterministic().map_err(bad_input)?;
    let started = Instant::now();
    let generated = method::hsi_nondeterministic(&machine, options)
        .map_err(|cause| bad_input(format!("`hsi`: {cause}")))?;
    Ok(Made {
        method: "hsi".into(),
        generated,
        seconds: started.elapsed().as_secs_f64(),
        machine: None,
    })
}

impl Summary<'_> {
    fn text(&self) -> String {
        let mut lines = vec![format!(
            "{BOLD}{}{BOLD:#}: {} of {} in all, generated by {} in {:.3} s",
            printable(&self.subject),
            counted(self.tests, "test"),
            counted(self.symbols, "input"),
            self.method,
            self.seconds
        )];
        let guarantee = |states| {
            format!(
                "  Complete: it fails every wrong implementation with up to {}",
                counted(states, "state")
            )
        };
        lines.extend(self.complete_for.map(guarantee));
        lines.extend(
            self.notes
                .iter()
                .map(|note| format!("  Note: {}", printable(note))),
        );
        lines.extend(self.out.map(|out| format!("Wrote {}.", quoted(out))));
        lines.join("\n")
    }
}
