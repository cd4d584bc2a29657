//! `homhunt study methods`: the experiments of "Novel Metrics for Mutation Analysis".

mod models;
mod sweeps;

use crate::comparison::{self, Bench, Measured, Metric};
use crate::context::Context;
use crate::document::{Document, Table};
use crate::report;
use crate::run::RunFolder;
use crate::settings::trial_rng;
use crate::subject::machine::{MachineFlags, Undefined, open_mutants};
use crate::subject::{Purpose, Selection, SubjectSpec};
use crate::text::{count, counted, printable, quoted};
use anyhow::Result;
use homhunt_fsm::format::Model;
use homhunt_fsm::method::{Generated, Options};
use homhunt_fsm::{Mutants, operator};
use itertools::Itertools;
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const PUBLISHED_METHODS: &str = "tour,switch-cover,w,hsi,spy,p";
const PUBLISHED_OPERATORS: [&str; 6] = [
    "initial-state",
    "missing-transition",
    "extra-transition",
    "input-exchanged",
    "origin-exchanged",
    "extra-state",
];

#[derive(clap::Args)]
pub struct Args {
    /// Models, or folders of them, to use instead of random machines
    #[arg(value_name = "MODEL")]
    models: Vec<PathBuf>,
    /// Also time the methods on these models, or folders of them, without mutants
    #[arg(long, value_name = "PATH", num_args = 1..)]
    circuits: Vec<PathBuf>,
    /// The methods to compare
    #[arg(long, visible_alias = "method", value_name = "A,B", default_value = PUBLISHED_METHODS)]
    methods: String,
    /// Make the suites complete for this many more states
    #[arg(long, value_name = "K", default_value_t = 0)]
    extra_states: usize,
    /// The mutation operators [default: the published six]
    #[arg(long, value_delimiter = ',', value_name = "A,B")]
    operators: Vec<String>,
    /// Use a seeded sample of this many FOMs of each machine
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroUsize>,
    /// The killable HOMs to draw for each machine
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    homs: u32,
    /// The numbers of states, inputs and outputs that the three sweeps go through
    #[arg(
        long,
        value_delimiter = ',',
        value_name = "N,M",
        default_value = "2,4,6,8,10,12,14,16,18,20",
        conflicts_with = "models"
    )]
    sizes: Vec<usize>,
    /// The random machines at each size of each sweep
    #[arg(long, visible_alias = "trials", value_name = "N", default_value_t = 50, conflicts_with = "models", value_parser = clap::value_parser!(u32).range(..=10_000))]
    machines: u32,
    /// Complete partial machines [default: tests use defined inputs only]
    #[arg(long, value_name = "HOW", ignore_case = true)]
    undefined: Option<Undefined>,
    /// How many inputs a reset costs, for the cost |TS| + R·|TC|
    #[arg(long, value_name = "R", default_value_t = 1.0, value_parser = comparison::reset_cost)]
    reset_cost: f64,
    /// The folder for the report, tables and figures [default: a new one under homhunt.out]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

/// The study's settings, and what it has to show so far.
struct Study<'a> {
    args: &'a Args,
    seed: u64,
    methods: Vec<String>,
    operators: Vec<String>,
    document: Document,
    terminal: Vec<String>,
    json: Map<String, Value>,
    /// By model and note, the methods that gave it.
    notes: BTreeMap<(String, String), Vec<String>>,
    /// Where a method or a model gave no result, and why.
    gaps: Vec<(String, String)>,
}

/// For each method, what its suite did on one machine, unless it refused the machine.
type Outcome = Vec<Option<Measured>>;

pub fn run(args: Args, context: &Context) -> Result<()> {
    let selection = Selection {
        operators: args.operators.clone(),
        ..Selection::default()
    };
    let operators = selection.pick_operators(&operator::names(), &PUBLISHED_OPERATORS)?;
    let mut study = Study {
        args: &args,
        seed: context.seed,
        methods: comparison::method_names(&args.methods)?,
        operators: operators.into_iter().map(Into::into).collect(),
        document: Document::new("Test generation methods compared"),
        terminal: Vec::new(),
        json: Map::new(),
        notes: BTreeMap::new(),
        gaps: Vec::new(),
    };
    let (models, circuits) = (
        models::read_all(&args.models)?,
        models::read_all(&args.circuits)?,
    );
    let folder = RunFolder::create(args.out.as_deref(), "study-methods")?;
    study.introduce(folder.path());
    if !models.is_empty() {
        models::score(&mut study, &models)?;
    } else if args.machines > 0 {
        sweeps::run(&mut study)?;
    }
    if !circuits.is_empty() {
        models::time(&mut study, &circuits)?;
    }
    study.list_notes();
    study.list_gaps();
    let saved = study.document.save(folder.path())?;
    report::seal(folder.path(), "study methods", context.seed, &study.json)?;
    study.terminal.push(format!(
        "The tables and figures are in {}, and in the folders beside it.",
        quoted(&saved.report)
    ));
    context.print(&study.json, || study.terminal.join("\n\n"))
}

/// The columns of the tables of averages.
fn headline() -> Vec<Metric> {
    Metric::among(&[
        "tests",
        "symbols",
        "generation_seconds",
        "fdr",
        "mutation_score",
        "hom_share_killed",
        "fdr_per_test",
        "fdr_per_symbol",
        "fdr_per_second",
        "performance",
    ])
}

impl Study<'_> {
    fn introduce(&mut self, folder: &Path) {
        let args = self.args;
        let undefined = match args.undefined {
            None => {
                "tests use defined inputs only, so `extra-transition` gives no FOM; nor does it on the random machines, which are complete"
            }
            Some(Undefined::Error) => {
                "each gives `error`, as does every input after it; the random machines have none"
            }
            Some(Undefined::Loop) => {
                "each gives `undefined` and changes nothing; the random machines have none"
            }
        };
        let lines = [
            format!("Operators: {}.", self.operators.join(", ")),
            format!("Undefined inputs: {undefined}."),
            format!("Extra states that the suites allow for: {}. Seed: {}.", args.extra_states, self.seed),
            "FDR is the share killed of all FOMs, and the mutation score that of those which are not equivalent.".into(),
            format!("HOMs killed: the share of up to {} killable pairs of FOMs for each machine, the same for every suite.", count(args.homs)),
        ];
        lines.iter().for_each(|line| self.document.text(line));
        self.terminal.push(lines.join("\n"));
        let settings = json!({
            "run": folder,
            "methods": self.methods,
            "operators": self.operators,
            "undefined": args.undefined,
            "extra_states": args.extra_states,
            "sample": args.sample,
            "homs": args.homs,
            "reset_cost": args.reset_cost,
        });
        self.json = settings.as_object().cloned().unwrap_or_default();
    }

    /// Puts a table in the report, on the terminal and in the JSON.
    fn show(&mut self, name: &str, table: &Table) {
        self.document.table(name, table);
        self.terminal.push(table.terminal());
        self.json.insert(name.into(), table.json());
    }

    fn spec(&self, path: &Path) -> SubjectSpec {
        SubjectSpec {
            path: path.into(),
            selection: Selection {
                operators: self.operators.clone(),
                sample: self.args.sample,
                ..Selection::default()
            },
            machine: MachineFlags {
                undefined: self.args.undefined,
                ..MachineFlags::default()
            },
            ..SubjectSpec::default()
        }
    }

    fn bench(&self, path: &Path, model: &Model) -> Result<Bench> {
        let mut bench = Bench::new(
            open_mutants(&self.spec(path), model, Purpose::Score, self.seed)?,
            self.args.reset_cost,
        );
        let rng = &mut trial_rng(self.seed, &bench.overview.code_hash, "homs", 1);
        bench.draw_homs(self.args.homs as usize, rng)?;
        Ok(bench)
    }

    /// A method's suite and its time. What the method says, or why it refuses, goes in the report.
    fn generate(
        &mut self,
        name: &str,
        method: &str,
        mutants: &Arc<Mutants>,
    ) -> Option<(Generated, f64)> {
        let options = Options {
            extra_states: self.args.extra_states,
            seed: self.seed,
            ..Options::default()
        };
        match comparison::timed(method, mutants, &options) {
            Ok((generated, seconds)) => {
                for note in &generated.notes {
                    self.notes
                        .entry((name.into(), note.clone()))
                        .or_default()
                        .push(method.into());
                }
                Some((generated, seconds))
            }
            Err(refusal) => {
                self.gaps.push((name.into(), refusal.to_string()));
                None
            }
        }
    }

    /// Generates one method's suite at a time, so that no other work is in its time.
    fn measure(&mut self, name: &str, bench: &Bench) -> Result<Outcome> {
        let mut outcome = Vec::new();
        for method in self.methods.clone() {
            let generated = self.generate(name, &method, &bench.mutants);
            outcome.push(
                generated
                    .map(|(generated, seconds)| bench.measure(generated.suite, Some(seconds)))
                    .transpose()?,
            );
        }
        comparison::rank(outcome.iter_mut().flatten());
        Ok(outcome)
    }

    /// Each method with its suites on some machines.
    fn by_method<'a>(
        methods: &'a [String],
        outcomes: impl Iterator<Item = &'a Outcome> + Clone,
    ) -> Vec<(&'a str, Vec<&'a Measured>)> {
        let suites = |at: usize| {
            outcomes
                .clone()
                .filter_map(|outcome| outcome[at].as_ref())
                .collect()
        };
        methods
            .iter()
            .enumerate()
            .map(|(at, method)| (method.as_str(), suites(at)))
            .collect()
    }

    fn list_notes(&mut self) {
        let columns = [("model", "Model"), ("methods", "Methods"), ("note", "Note")];
        let mut table = Table::new("What the methods say about their suites.", &columns);
        for ((model, note), methods) in &self.notes {
            table.row([
                model.as_str().into(),
                methods.join(", ").into(),
                note.as_str().into(),
            ]);
        }
        self.json.insert("notes".into(), table.json());
        if !self.notes.is_empty() {
            self.document.chapter("Notes", "");
            self.document.table("notes", &table);
            let notes = counted(self.notes.len(), "note");
            self.terminal.push(format!("The report has {notes} from the methods, on merged states or on guarantees that do not hold."));
        }
    }

    fn list_gaps(&mut self) {
        let mut table = Table::new(
            "Where there is no result. Means leave these out.",
            &[("model", "Model"), ("reason", "Reason")],
        );
        for (model, reason) in self.gaps.iter().unique() {
            table.row([model.as_str().into(), reason.as_str().into()]);
        }
        self.json.insert("gaps".into(), table.json());
        if let Some((model, reason)) = self.gaps.first() {
            self.document.chapter("Gaps", "");
            self.document.table("gaps", &table);
            let gaps = count(self.gaps.len());
            self.terminal.push(printable(&format!(
                "Results missing: {gaps}, all listed in the report. The first is {model}: {reason}"
            )));
        }
    }
}
