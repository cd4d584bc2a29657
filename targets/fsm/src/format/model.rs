//! A machine as its file describes it, before it is known to be deterministic or small enough.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::circuit::Circuit;
use super::draft::{Draft, Edge, Start};
use super::names::{Names, some_of};
use super::{FormatError, MAX_CELLS, Problem, ReadOptions};
use crate::method::minimal_states;
use crate::{InputId, Machine, Nondeterministic, OutputId, StateId, Transition};

/// What a model's outputs hang on, and what its inputs are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Outputs on transitions.
    Mealy,
    /// Outputs on states. A transition gives the output of the state that it enters.
    Moore,
    /// A Mealy machine over bit vectors, given by cubes.
    Circuit,
}

/// The size and shape of a model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counts {
    /// The states as written.
    pub states: usize,
    /// The inputs. For a circuit, all bit vectors.
    pub inputs: u64,
    /// The outputs that the model gives.
    pub outputs: usize,
    /// The distinct transitions. For a circuit, one for each bit vector.
    pub transitions: u64,
    /// Whether every state defines every input.
    pub complete: bool,
    /// Whether no state has two transitions on one input.
    pub deterministic: bool,
    /// The states that some input sequence reaches.
    pub reachable_states: usize,
}

/// A machine as read from a file.
#[derive(Clone, Debug)]
pub struct Model {
    pub(super) content: Draft,
    path: PathBuf,
    initial: StateId,
    /// Why a circuit has no inputs and edges, if it has none.
    pub(super) unexpanded: Option<Problem>,
}

impl Model {
    pub(super) fn new(
        mut draft: Draft,
        path: &Path,
        options: &ReadOptions,
    ) -> Result<Self, Problem> {
        if draft.states.len() == 0 {
            return Err(Problem::new("the file describes no state"));
        }
        let initial = choose_initial(&mut draft, options)?;
        let unexpanded = Circuit::expand(&mut draft).err();
        if draft.states.len() * draft.inputs.len() > MAX_CELLS {
            let (states, inputs) = (draft.states.len(), draft.inputs.len());
            return Err(Problem::new(format!(
                "{states} states × {inputs} inputs is over the limit of {MAX_CELLS}"
            )));
        }
        if draft.state_outputs.is_some() {
            draft.notes.push(
                "a Moore machine: each transition gives the output of the state that it enters, \
                 and no test sees the output before the first input"
                    .to_owned(),
            );
        }
        // Stable, so that the first line to give a transition is the one named in messages.
        draft.edges.sort_by_key(|edge| (edge.source, edge.input));
        let (mut cell, mut seen) = (None, FxHashSet::default());
        draft.edges.retain(|edge| {
            let here = Some((edge.source, edge.input));
            if std::mem::replace(&mut cell, here) != here {
                seen.clear();
                seen.shrink_to(8);
            }
            seen.insert(edge.transition)
        });
        Ok(Model {
            content: draft,
            path: path.to_owned(),
            initial,
            unexpanded,
        })
    }

    /// What the reader assumed or changed, for the user to see.
    pub fn notes(&self) -> &[String] {
        &self.content.notes
    }

    /// Whether it is a Mealy machine, a Moore machine or a circuit.
    pub fn kind(&self) -> Kind {
        match (&self.content.circuit, &self.content.state_outputs) {
            (Some(_), _) => Kind::Circuit,
            (None, Some(_)) => Kind::Moore,
            (None, None) => Kind::Mealy,
        }
    }

    /// The names of the states, by id.
    pub fn states(&self) -> &[String] {
        self.content.states.list()
    }

    /// The names of the inputs, by id. A circuit has one for each class of vectors, or none if
    /// there are too many classes.
    pub fn inputs(&self) -> &[String] {
        self.content.inputs.list()
    }

    /// The names of the outputs, by id.
    pub fn outputs(&self) -> &[String] {
        self.content.outputs.list()
    }

    /// The state in which every test starts.
    pub fn initial(&self) -> StateId {
        self.initial
    }

    /// The output of each state of a Moore machine.
    pub fn state_outputs(&self) -> Option<&[OutputId]> {
        self.content.state_outputs.as_deref()
    }

    /// Whether `-` in an output matches either bit.
    pub fn has_dont_cares(&self) -> bool {
        self.content.dont_cares
    }

    /// The input with this name. In a circuit, any vector of a class stands for that class.
    pub fn find_input(&self, name: &str) -> Option<InputId> {
        let by_name = self.content.inputs.find(name).map(InputId::at);
        by_name.or_else(|| self.content.circuit.as_ref()?.class_of(name))
    }

    /// The model's size and shape.
    pub fn counts(&self) -> Counts {
        let Draft { edges, circuit, .. } = &self.content;
        if let Some(circuit) = circuit {
            return circuit.counts(self);
        }
        let cells = edges.chunk_by(same_cell).count();
        let steps = edges
            .iter()
            .map(|edge| (edge.source, edge.transition.target));
        Counts {
            states: self.states().len(),
            inputs: self.inputs().len() as u64,
            outputs: self.outputs().len(),
            transitions: edges.len() as u64,
            complete: cells == self.states().len() * self.inputs().len(),
            deterministic: cells == edges.len(),
            reachable_states: self.count_reachable(steps),
        }
    }

    /// The deterministic machine, or an error that names the first place where it is not one.
    pub fn machine(&self) -> Result<Machine, FormatError> {
        let edges = self.edges()?;
        if let Some([first, second]) = edges.windows(2).find(|pair| same_cell(&pair[0], &pair[1])) {
            let describe = |edge: &Edge| {
                let Transition { target, output } = edge.transition;
                let (output, target) = (
                    &self.outputs()[output.index()],
                    &self.states()[target.index()],
                );
                format!(
                    "gives `{output}` and enters `{target}` (line {})",
                    edge.line
                )
            };
            return Err(self.error(Problem::at(
                second.line,
                format!(
                    "the machine is nondeterministic: on input `{}`, state `{}` {}, but also {}. \
                 Only `model` and `tests --method hsi` take such machines",
                    self.inputs()[first.input.index()],
                    self.states()[first.source.index()],
                    describe(first),
                    describe(second),
                ),
            )));
        }
        let mut machine = Machine::new(
            self.states().into(),
            self.inputs().into(),
            self.outputs().into(),
            self.initial,
        );
        machine.set_dont_cares(self.content.dont_cares);
        for edge in edges {
            machine.set(edge.source, edge.input, Some(edge.transition));
        }
        Ok(machine)
    }

    /// The states left when unreachable ones are dropped and equivalent ones merged, if the model
    /// gives a [`Self::machine`]. A Moore state's own output counts too.
    pub fn minimal_states(&self) -> Option<usize> {
        let machine = self.machine().ok()?;
        let Some(own_outputs) = self.state_outputs() else {
            return Some(minimal_states(&machine));
        };
        // One more input, which stays in the state and shows its output.
        let look = InputId::at(self.inputs().len());
        let inputs = vec![String::new(); look.index() + 1];
        let mut seen = Machine::new(
            self.states().into(),
            inputs,
            self.outputs().into(),
            self.initial,
        );
        for (state, input, transition) in machine.transitions() {
            seen.set(state, input, Some(transition));
        }
        for (target, &output) in machine.state_ids().zip(own_outputs) {
            seen.set(target, look, Some(Transition { target, output }));
        }
        Some(minimal_states(&seen))
    }

    /// The machine with all its choices, whether it is deterministic or not.
    pub fn nondeterministic(&self) -> Result<Nondeterministic, FormatError> {
        let mut machine = Nondeterministic::new(
            self.states().into(),
            self.inputs().into(),
            self.outputs().into(),
            self.initial,
        );
        for edge in self.edges()? {
            machine.add(edge.source, edge.input, edge.transition);
        }
        Ok(machine)
    }

    pub(super) fn error(&self, problem: Problem) -> FormatError {
        problem.in_file(&self.path)
    }

    fn edges(&self) -> Result<&[Edge], FormatError> {
        match &self.unexpanded {
            Some(problem) => Err(self.error(problem.clone())),
            None => Ok(&self.content.edges),
        }
    }

    pub(super) fn count_reachable(&self, steps: impl Iterator<Item = (StateId, StateId)>) -> usize {
        let mut successors = vec![Vec::new(); self.states().len()];
        for (source, target) in steps {
            successors[source.index()].push(target);
        }
        let mut reached = FxHashSet::default();
        let mut open = vec![self.initial];
        while let Some(state) = open.pop() {
            if reached.insert(state) {
                open.append(&mut successors[state.index()]);
            }
        }
        reached.len()
    }
}

impl From<&Machine> for Model {
    fn from(machine: &Machine) -> Self {
        let edge = |(source, input, transition)| Edge {
            source,
            input,
            transition,
            line: 0,
        };
        let content = Draft {
            states: distinct(machine.states()),
            inputs: distinct(machine.inputs()),
            outputs: distinct(machine.outputs()),
            edges: machine.transitions().map(edge).collect(),
            dont_cares: machine.has_dont_cares(),
            ..Draft::default()
        };
        Model {
            content,
            path: PathBuf::new(),
            initial: machine.initial(),
            unexpanded: None,
        }
    }
}

/// A file knows things only by name, so a repeated name gets a prime to keep the two apart.
fn distinct(list: &[String]) -> Names {
    let mut names = Names::default();
    for name in list {
        let mut name = name.clone();
        while names.find(&name).is_some() {
            name.push('\'');
        }
        names.number(&name);
    }
    names
}

fn same_cell(a: &Edge, b: &Edge) -> bool {
    (a.source, a.input) == (b.source, b.input)
}

fn choose_initial(draft: &mut Draft, options: &ReadOptions) -> Result<StateId, Problem> {
    if let Some(name) = &options.initial {
        return draft.states.find(name).map(StateId::at).ok_or_else(|| {
            let states = some_of(draft.states.list());
            Problem::new(format!(
                "--initial names `{name}`, but the states are {states}"
            ))
        });
    }
    match &draft.start {
        Start::Marked(state) => Ok(*state),
        Start::Ambiguous(problem) => Err(problem.clone()),
        Start::Assumed(state) => {
            draft.notes.push(format!(
                "no initial state is marked, so tests start in the first one named, `{}`; \
                 --initial chooses another",
                draft.states.list()[state.index()]
            ));
            Ok(*state)
        }
    }
}
