//! From a model file and flags to a machine's mutants.

use super::{MachineSubject, suite};
use crate::failure::bad_input;
use crate::subject::{Overview, Purpose, Subject, SubjectSpec};
use crate::text::{count, counted};
use anyhow::Result;
use homhunt_fsm::format::{self, Model, ReadOptions};
use homhunt_fsm::{Completion, Machine, Mutants, Original, Suite, operator};
use homhunt_search::{FomId, Hom, Request, TestWord, Want, run_all};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The most FOMs that are listed or searched, and the most that are scored.
const MAX_HELD: usize = 2_500_000;
const MAX_STREAMED: usize = 200_000_000;

/// The most memory that a search's kill matrix may take.
const MAX_MATRIX_BYTES: usize = 4 << 30;

/// The flags that only a machine takes.
#[derive(Clone, Debug, Default, PartialEq, clap::Args, Serialize, Deserialize)]
#[command(next_help_heading = "State machines")]
#[serde(default)]
pub struct MachineFlags {
    /// Generate the suite by this method [default: wp for a complete, minimal machine, else adequate]
    #[arg(long, value_name = "M")]
    pub method: Option<String>,
    /// Make the generated suite complete for this many more states than the model has [default: 0]
    #[arg(long, value_name = "K")]
    pub extra_states: Option<usize>,
    /// The initial state, where the file marks none or another
    #[arg(long, value_name = "STATE")]
    pub initial: Option<String>,
    /// Complete a partial machine [default: tests use defined inputs only]
    #[arg(long, value_name = "HOW", ignore_case = true)]
    pub undefined: Option<Undefined>,
}

/// What an undefined input does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Undefined {
    /// It gives `error`, and so does every input after it
    Error,
    /// It gives `undefined` and changes nothing
    Loop,
}

impl MachineFlags {
    /// Reads a model file.
    pub fn read(&self, path: &std::path::Path) -> Result<Model> {
        format::read(
            path,
            &ReadOptions {
                initial: self.initial.clone(),
            },
        )
        .map_err(bad_input)
    }

    /// The model's machine, completed if that was asked for.
    pub fn original(&self, model: &Model) -> Result<Original> {
        let completion = self.undefined.map(|how| {
            if how == Undefined::Error {
                Completion::Error
            } else {
                Completion::Loop
            }
        });
        Ok(Original::new(
            model.machine().map_err(bad_input)?,
            completion,
        ))
    }
}

/// Opens a model file with its mutants and its suite.
pub fn open(spec: &SubjectSpec, purpose: Purpose, seed: u64) -> Result<MachineSubject> {
    let model = spec.machine.read(&spec.path)?;
    let (mut overview, mutants) = open_mutants(spec, &model, purpose, seed)?;
    let (tests, origin) = match (purpose, &spec.stored_run) {
        (Purpose::List, None) => (Suite::default(), String::new()),
        _ => suite::choose(spec, &model, &mutants, seed, &mut overview)?,
    };
    let subject = MachineSubject::new(overview, mutants, tests, &origin)?;
    if purpose == Purpose::Search {
        check_matrix_fits(&subject)?;
    }
    Ok(subject)
}

/// The chosen mutants of a model, and an overview that says nothing of tests yet.
pub fn open_mutants(
    spec: &SubjectSpec,
    model: &Model,
    purpose: Purpose,
    seed: u64,
) -> Result<(Overview, Arc<Mutants>)> {
    let original = spec.machine.original(model)?;
    let machine = original.written();
    if original.defined().is_empty() {
        return Err(bad_input(format!(
            "{} has no transition to mutate",
            spec.path.display()
        )));
    }
    let default = match purpose {
        _ if spec.selection.only.is_some() => operator::names(),
        Purpose::Score => operator::for_score(),
        Purpose::List | Purpose::Search => operator::for_search(),
    };
    let operators = spec
        .selection
        .pick_operators(&operator::names(), &default)?;
    let sizes = [
        (machine.states().len(), "state"),
        (machine.inputs().len(), "input"),
        (machine.outputs().len(), "output"),
        (original.defined().len(), "transition"),
    ];
    let mut overview = Overview {
        kind: "machine".into(),
        name: spec
            .path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned(),
        size: sizes.map(|(number, noun)| counted(number, noun)).join(", "),
        operators: operators.iter().map(|&name| name.into()).collect(),
        export_extension: "dot".into(),
        notes: model.notes().to_vec(),
        ..Overview::default()
    };
    if !original.machine().is_complete() {
        overview.notes.push("the machine is partial: tests use defined inputs only, and `extra-transition` gives no FOM; --undefined completes it".into());
    }
    let mut mutants = Mutants::new(original, &operators);
    if mutants.is_empty() {
        let hint = if operators.contains(&"extra-transition") {
            "; `extra-transition` needs a partial machine and --undefined"
        } else {
            ""
        };
        return Err(bad_input(format!(
            "these operators give no FOM of {}{hint}",
            spec.path.display()
        )));
    }
    let (limit, verb) = match purpose {
        Purpose::Score => (MAX_STREAMED, "scores"),
        Purpose::Search => (MAX_HELD, "searches"),
        Purpose::List if spec.stored_run.is_some() => (MAX_STREAMED, "opens"),
        Purpose::List => (MAX_HELD, "lists"),
    };
    let wanted = spec
        .selection
        .sample
        .map_or(mutants.len(), |sample| sample.get().min(mutants.len()));
    if wanted > limit && spec.selection.only.is_none() && spec.selection.stored_ids.is_none() {
        return Err(bad_input(format!(
            "{} would have {} FOMs, and homhunt {verb} at most {}; take fewer with --sample N or --operators A,B",
            spec.path.display(),
            count(wanted),
            count(limit)
        )));
    }
    if let Some(numbers) = spec
        .selection
        .pick(mutants.total(), seed, |id| mutants.number(id))?
    {
        overview.notes.push(format!(
            "only {} of the operators' {} FOMs are used",
            count(numbers.len()),
            count(mutants.total())
        ));
        mutants = mutants.choose(numbers);
    }
    overview.code_hash = hash(mutants.original().machine());
    Ok((overview, Arc::new(mutants)))
}

/// A hash of the machine itself, so that the layout of its file does not count.
fn hash(machine: &Machine) -> String {
    let names = serde_json::json!([
        machine.states(),
        machine.inputs(),
        machine.outputs(),
        machine.initial().0,
        machine.has_dont_cares()
    ]);
    let mut bytes = names.to_string().into_bytes();
    for (state, input, to) in machine.transitions() {
        bytes.extend(
            [state.0, input.0, to.target.0, to.output.0]
                .into_iter()
                .flat_map(u32::to_le_bytes),
        );
    }
    blake3::hash(&bytes).to_string()
}

/// Estimates the kill matrix from FOMs at even steps, where the worst case would be too large.
fn check_matrix_fits(subject: &MachineSubject) -> Result<()> {
    let (foms, target) = (subject.fom_count(), subject.target());
    if foms * target.test_count().div_ceil(64) * size_of::<TestWord>() <= MAX_MATRIX_BYTES {
        return Ok(());
    }
    let sample: Vec<Hom> = FomId::all(foms)
        .step_by(foms.div_ceil(2000))
        .map(|fom| Hom::from([fom]))
        .collect();
    let sizes = run_all(
        target,
        Request::new(&sample, Want::Kills),
        |words: &mut Vec<TestWord>, _, outcome| {
            words.clear();
            outcome.kills.pack_into(words);
            size_of_val(words.as_slice())
        },
    );
    let bytes = sizes
        .map_err(anyhow::Error::from_boxed)?
        .iter()
        .sum::<usize>()
        / sample.len()
        * foms;
    if bytes > MAX_MATRIX_BYTES {
        return Err(bad_input(format!(
            "the kill matrix would take about {} GB, and the limit is {}; take fewer FOMs with --sample N or --operators A,B, or a smaller suite",
            (bytes >> 30) + 1,
            MAX_MATRIX_BYTES >> 30
        )));
    }
    Ok(())
}
