//! `homhunt model`: describe, generate or convert a state machine.

use crate::context::Context;
use crate::failure::bad_input;
use crate::files::write_new;
use crate::text::{BOLD, count, printable, quoted};
use anyhow::Result;
use homhunt_fsm::format::{self, Format, Kind, Model, ReadOptions};
use homhunt_fsm::random::{self, Shape};
use rand::SeedableRng;
use serde::Serialize;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Count a machine's states, inputs, outputs and transitions
    Info(Source),
    /// Draw a machine that is deterministic, reduced and strongly connected
    Random {
        /// The number of states
        #[arg(long, value_name = "N", default_value_t = 10)]
        states: usize,
        /// The number of inputs
        #[arg(long, value_name = "N", default_value_t = 10)]
        inputs: usize,
        /// The number of outputs
        #[arg(long, value_name = "N", default_value_t = 10)]
        outputs: usize,
        /// The number of transitions [default: states × inputs, a complete machine]
        #[arg(long, value_name = "N")]
        transitions: Option<usize>,
        #[command(flatten)]
        destination: Destination,
    },
    /// Write a machine in another format
    Convert {
        #[command(flatten)]
        source: Source,
        /// The same as --out
        #[arg(value_name = "FILE", conflicts_with = "out")]
        file: Option<PathBuf>,
        #[command(flatten)]
        destination: Destination,
    },
}

#[derive(clap::Args)]
struct Source {
    /// A .dot, .gv, .kiss2, .kiss or .fsm file
    #[arg(value_name = "MODEL")]
    path: PathBuf,
    /// The initial state, where the file marks none or another
    #[arg(long, value_name = "STATE")]
    initial: Option<String>,
}

#[derive(clap::Args)]
struct Destination {
    /// The new file, whose extension gives its format [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The format: dot, kiss2 or fsm [default: that of --out, else dot]
    #[arg(long, visible_alias = "to", value_name = "FORMAT", value_parser = format_named)]
    format: Option<Format>,
}

fn format_named(name: &str) -> Result<Format, &'static str> {
    Format::named(name.trim_start_matches('.')).ok_or("choose from dot, kiss2 and fsm")
}

/// What every `model` command prints under `--json`.
#[derive(Serialize)]
struct Info<'a> {
    kind: &'static str,
    states: usize,
    inputs: u64,
    /// A circuit's inputs as a machine, unless there are too many.
    input_classes: Option<usize>,
    outputs: usize,
    transitions: u64,
    initial: &'a str,
    complete: bool,
    deterministic: bool,
    observable: Option<bool>,
    reachable_states: usize,
    minimal_states: Option<usize>,
    notes: Vec<String>,
    /// The file that was written.
    #[serde(skip_serializing_if = "Option::is_none")]
    out: Option<&'a Path>,
    /// What would have gone to standard output without `--json`.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    match args.action {
        Action::Info(source) => {
            let model = source.read()?;
            let info = Info::of(&model);
            context.print(&info, || info.describe(&source.path.display().to_string()))
        }
        Action::Random {
            states,
            inputs,
            outputs,
            transitions,
            destination,
        } => {
            let mut shape = Shape::complete(states, inputs, outputs);
            shape.transitions = transitions.unwrap_or(shape.transitions);
            let mut rng = homhunt_search::Rng::seed_from_u64(context.seed);
            let machine = random::machine(shape, &mut rng).map_err(|cause| {
                bad_input(format!(
                    "{cause} (with --states {states} --inputs {inputs} --outputs {outputs})"
                ))
            })?;
            destination.write(&Model::from(&machine), context)
        }
        Action::Convert {
            source,
            file,
            mut destination,
        } => {
            destination.out = destination.out.or(file);
            destination.write(&source.read()?, context)
        }
    }
}

impl Source {
    fn read(&self) -> Result<Model> {
        format::read(
            &self.path,
            &ReadOptions {
                initial: self.initial.clone(),
            },
        )
        .map_err(bad_input)
    }
}

impl Destination {
    fn choose_format(&self) -> Result<Format> {
        match (self.format, self.out.as_deref().map(Format::of)) {
            (Some(asked), Some(Ok(named))) if asked != named => Err(bad_input(
                "--format and the extension of --out name different formats",
            )),
            (Some(asked), _) => Ok(asked),
            (None, named) => named.unwrap_or(Ok(Format::Dot)).map_err(bad_input),
        }
    }

    fn write(&self, model: &Model, context: &Context) -> Result<()> {
        let text = format::write(model, self.choose_format()?).map_err(bad_input)?;
        let mut info = Info::of(model);
        match &self.out {
            Some(out) => {
                write_new(out, |file| Ok(file.write_all(text.as_bytes())?))?;
                info.out = Some(out);
                context.print(&info, || info.describe(&format!("Wrote {}", quoted(out))))
            }
            None if context.json => context.print(
                &Info {
                    text: Some(text),
                    ..info
                },
                String::new,
            ),
            None => {
                for note in model.notes() {
                    writeln!(std::io::stderr(), "Note: {}", printable(note))?;
                }
                Ok(std::io::stdout().write_all(text.as_bytes())?)
            }
        }
    }
}

impl<'a> Info<'a> {
    fn of(model: &'a Model) -> Self {
        let counts = model.counts();
        let minimal_states = model.minimal_states();
        let mut notes = model.notes().to_vec();
        if minimal_states.is_none() {
            notes.extend(model.machine().err().map(|cause| cause.message));
        }
        let observable = match counts.deterministic {
            true => Some(true),
            false => model
                .nondeterministic()
                .ok()
                .map(|machine| machine.is_observable()),
        };
        let classes = model.inputs().len();
        Info {
            kind: match model.kind() {
                Kind::Mealy => "mealy",
                Kind::Moore => "moore",
                Kind::Circuit => "circuit",
            },
            states: counts.states,
            inputs: counts.inputs,
            input_classes: (model.kind() == Kind::Circuit && classes > 0).then_some(classes),
            outputs: counts.outputs,
            transitions: counts.transitions,
            initial: &model.states()[model.initial().index()],
            complete: counts.complete,
            deterministic: counts.deterministic,
            observable,
            reachable_states: counts.reachable_states,
            minimal_states,
            notes,
            out: None,
            text: None,
        }
    }

    fn describe(&self, heading: &str) -> String {
        let completeness = if self.complete { "complete" } else { "partial" };
        let determinism = match (self.deterministic, self.observable) {
            (true, _) => "deterministic",
            (false, Some(true)) => "nondeterministic, observable",
            (false, Some(false)) => "nondeterministic, unobservable",
            (false, None) => "nondeterministic",
        };
        let kind = match self.kind {
            "mealy" => "Mealy machine",
            "moore" => "Moore machine",
            other => other,
        };
        let minimal = self
            .minimal_states
            .map(|states| format!(", {} when minimised", count(states)));
        let classes = self
            .input_classes
            .map(|classes| format!(" vectors in {} classes", count(classes)));
        let mut lines = vec![
            format!(
                "{BOLD}{}{BOLD:#}: a {completeness}, {determinism} {kind}",
                printable(heading)
            ),
            format!(
                "  States: {} ({} reachable{})",
                count(self.states),
                count(self.reachable_states),
                minimal.unwrap_or_default()
            ),
            format!("  Initial state: {}", printable(self.initial)),
            format!(
                "  Inputs: {}{}",
                count(self.inputs),
                classes.unwrap_or_default()
            ),
            format!("  Outputs: {}", count(self.outputs)),
            format!("  Transitions: {}", count(self.transitions)),
        ];
        lines.extend(
            self.notes
                .iter()
                .map(|note| format!("  Note: {}", printable(note))),
        );
        lines.join("\n")
    }
}
