//! A Mealy machine that may answer an input in several ways.

use smallvec::SmallVec;

use crate::{InputId, OutputId, StateId, Transition};

/// A Mealy machine with any number of transitions for each state and input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nondeterministic {
    states: Vec<String>,
    inputs: Vec<String>,
    outputs: Vec<String>,
    initial: StateId,
    table: Vec<SmallVec<[Transition; 2]>>,
}

impl Nondeterministic {
    /// A machine with these names and no transition yet. It needs at least one state.
    pub fn new(
        states: Vec<String>,
        inputs: Vec<String>,
        outputs: Vec<String>,
        initial: StateId,
    ) -> Self {
        assert!(
            initial.index() < states.len(),
            "the initial state must exist"
        );
        let table = vec![SmallVec::new(); states.len() * inputs.len()];
        Self {
            states,
            inputs,
            outputs,
            initial,
            table,
        }
    }

    /// The names of the states, by id.
    pub fn states(&self) -> &[String] {
        &self.states
    }

    /// The names of the inputs, by id.
    pub fn inputs(&self) -> &[String] {
        &self.inputs
    }

    /// The names of the outputs, by id.
    pub fn outputs(&self) -> &[String] {
        &self.outputs
    }

    /// Every state.
    pub fn state_ids(&self) -> impl ExactSizeIterator<Item = StateId> + Clone + use<> {
        StateId::all(self.states.len())
    }

    /// Every input.
    pub fn input_ids(&self) -> impl ExactSizeIterator<Item = InputId> + Clone + use<> {
        InputId::all(self.inputs.len())
    }

    /// The state in which every test starts.
    pub fn initial(&self) -> StateId {
        self.initial
    }

    /// The distinct transitions of a state on an input.
    pub fn get(&self, state: StateId, input: InputId) -> &[Transition] {
        &self.table[state.index() * self.inputs.len() + input.index()]
    }

    /// Adds a transition, unless it is there already.
    pub fn add(&mut self, state: StateId, input: InputId, transition: Transition) {
        let cell = &mut self.table[state.index() * self.inputs.len() + input.index()];
        if !cell.contains(&transition) {
            cell.push(transition);
        }
    }

    /// The state that an observable machine is in after it gave this output, if it can give it.
    pub fn after(&self, state: StateId, input: InputId, output: OutputId) -> Option<StateId> {
        let taken = self
            .get(state, input)
            .iter()
            .find(|transition| transition.output == output);
        taken.map(|transition| transition.target)
    }

    /// Whether every state defines every input.
    pub fn is_complete(&self) -> bool {
        self.table.iter().all(|cell| !cell.is_empty())
    }

    /// Whether the output always shows which transition was taken.
    pub fn is_observable(&self) -> bool {
        self.table.iter().all(|cell| {
            let mut outputs: SmallVec<[OutputId; 4]> = cell.iter().map(|t| t.output).collect();
            outputs.sort_unstable();
            outputs.windows(2).all(|pair| pair[0] != pair[1])
        })
    }
}
