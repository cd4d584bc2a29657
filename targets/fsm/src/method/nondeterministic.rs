//! HSI for observable nondeterministic machines (Luo, Petrenko and von Bochmann 1995).
//!
//! An observable machine is deterministic in its traces, so this runs on the machine whose inputs
//! are input/output pairs, and keeps the inputs of each trace.

use std::collections::{BTreeMap, BTreeSet};

use super::parts::{Job, Spec, Word, into_suite, pairwise, traversal};
use super::{Generated, MethodError, Options, Reduction};
use crate::{InputId, Machine, Nondeterministic, OutputId, Transition};

/// Generates a suite that fails each observable implementation whose traces differ from the
/// machine's, provided that each test is repeated until it has shown all its responses.
pub fn hsi_nondeterministic(
    machine: &Nondeterministic,
    options: &Options,
) -> Result<Generated, MethodError> {
    if !machine.is_observable() {
        return Err(MethodError::Unobservable);
    }
    let (traces, inputs) = over_traces(machine);
    let reduction = Reduction::of(&traces);
    let mut notes = reduction.notes(&traces);
    let mut reduced = reduction.apply(&traces);
    let asking = Spec::new(reduced.clone());
    let identifying = Job::new(&asking, reduction, options)?;
    let identifiers = pairwise::identifiers(&identifying);

    for state in reduced.state_ids() {
        machine
            .input_ids()
            .for_each(|question| reduced.set(state, question, None));
    }
    let spec = Spec::new(reduced);
    let mut job = Job {
        spec: &spec,
        ..identifying
    };
    let complete_for = job.settle_horizon(&mut notes)?;
    let mut tests = BTreeSet::new();
    let mut symbols = 0;
    traversal::each(&job, |stop| {
        let suffixes = identifiers[stop.state.index()].iter().map(Vec::as_slice);
        for suffix in suffixes.chain([&[][..]]) {
            let trace = stop.word.iter().chain(suffix);
            let test: Word = trace.map(|pair| inputs[pair.index()]).collect();
            let length = test.len();
            symbols += if tests.insert(test) { length } else { 0 };
        }
        options.admit(symbols)
    })?;
    notes.push("repeat each test until the implementation has shown all its responses".into());
    if !machine.is_complete() {
        notes.push("end a run where its outputs so far leave the next input undefined".into());
    }
    Ok(Generated {
        suite: into_suite(tests.into_iter().collect()),
        complete_for,
        notes,
    })
}

/// The machine over traces, and the input behind each of its own inputs.
///
/// Its first inputs are questions: each stays in the state, and answers with the set of outputs
/// that the state has for one input. The others are the input/output pairs, and all answer alike.
fn over_traces(machine: &Nondeterministic) -> (Machine, Vec<InputId>) {
    let mut inputs: Vec<InputId> = machine.input_ids().collect();
    let mut pairs = BTreeMap::new();
    let mut answers = BTreeMap::from([(BTreeSet::new(), OutputId(0))]);
    let mut cells = Vec::new();
    for state in machine.state_ids() {
        for input in machine.input_ids() {
            let choices = machine.get(state, input);
            for choice in choices {
                let pair = *pairs.entry((input, choice.output)).or_insert_with(|| {
                    inputs.push(input);
                    InputId::at(inputs.len() - 1)
                });
                cells.push((state, pair, choice.target, OutputId(0)));
            }
            if !choices.is_empty() {
                let unused = OutputId::at(answers.len());
                let outputs = choices.iter().map(|choice| choice.output).collect();
                cells.push((
                    state,
                    input,
                    state,
                    *answers.entry(outputs).or_insert(unused),
                ));
            }
        }
    }
    let unnamed = |count| vec![String::new(); count];
    let mut traces = Machine::new(
        machine.states().to_vec(),
        unnamed(inputs.len()),
        unnamed(answers.len()),
        machine.initial(),
    );
    for (state, input, target, output) in cells {
        traces.set(state, input, Some(Transition { target, output }));
    }
    (traces, inputs)
}
