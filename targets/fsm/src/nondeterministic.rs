//! A Mealy machine that may answer an input in several ways.

use smallvec::SmallVec;

use crate::{InputId, Mealy, OutputId, StateId, Transition};

/// A Mealy machine with any number of transitions for each state and input.
pub type Nondeterministic = Mealy<SmallVec<[Transition; 2]>>;

impl Nondeterministic {
    /// The distinct transitions of a state on an input.
    pub fn get(&self, state: StateId, input: InputId) -> &[Transition] {
        &self.table[self.at(state, input)]
    }

    /// Adds a transition, unless it is there already.
    pub fn add(&mut self, state: StateId, input: InputId, transition: Transition) {
        let at = self.at(state, input);
        let cell = &mut self.table[at];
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
