//! The machine that mutants are edits of.

use crate::{InputId, Machine, OutputId, StateId, Transition};

/// One place in a machine's table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Its row.
    pub state: StateId,
    /// Its column.
    pub input: InputId,
}

/// How to fill the cells that a partial machine leaves undefined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Completion {
    /// Give the output `error` and enter a state `error` that is never left.
    Error,
    /// Give the output `undefined` and stay.
    Loop,
}

/// A machine as written, and as it behaves once completed.
///
/// Operators edit only what was written. What a completion adds comes after it in each list.
#[derive(Clone, Debug)]
pub struct Original {
    written: Machine,
    completed: Machine,
    /// By written state, what an undefined cell of it does.
    fillers: Vec<Option<Transition>>,
    defined: Vec<Cell>,
}

impl Original {
    /// Without a completion, tests use defined inputs only.
    pub fn new(written: Machine, completion: Option<Completion>) -> Self {
        let mut completed = written.clone();
        let mut fillers = vec![None; written.states().len()];
        if let Some(completion) = completion.filter(|_| !written.is_complete()) {
            let name = if completion == Completion::Error {
                "error"
            } else {
                "undefined"
            };
            let output = completed.add_output(unused_name(name, written.outputs()));
            let sink = (completion == Completion::Error)
                .then(|| completed.add_state(unused_name(name, written.states())));
            for state in completed.state_ids() {
                let filler = Some(Transition {
                    target: sink.unwrap_or(state),
                    output,
                });
                for input in completed.input_ids() {
                    completed.set(state, input, completed.get(state, input).or(filler));
                }
                if let Some(slot) = fillers.get_mut(state.index()) {
                    *slot = filler;
                }
            }
        }
        let defined = written
            .transitions()
            .map(|(state, input, _)| Cell { state, input })
            .collect();
        Self {
            written,
            completed,
            fillers,
            defined,
        }
    }

    /// The machine as the file has it.
    pub fn written(&self) -> &Machine {
        &self.written
    }

    /// The machine that tests run on: the written one, completed if that was asked for.
    pub fn machine(&self) -> &Machine {
        &self.completed
    }

    /// The cells that the file defines, row by row.
    pub fn defined(&self) -> &[Cell] {
        &self.defined
    }

    /// The transition of one of [`Self::defined`].
    pub(crate) fn transition(&self, cell: Cell) -> Transition {
        self.written
            .get(cell.state, cell.input)
            .expect("operators pass only defined cells")
    }

    /// What a cell of this state does when it holds `written`.
    pub(crate) fn behaviour(
        &self,
        state: StateId,
        written: Option<Transition>,
    ) -> Option<Transition> {
        written.or(self.fillers[state.index()])
    }

    /// The number of written states but one.
    pub(crate) fn other_states(&self) -> u64 {
        self.written.states().len() as u64 - 1
    }

    /// The number of written outputs but one.
    pub(crate) fn other_outputs(&self) -> u64 {
        (self.written.outputs().len() as u64).saturating_sub(1)
    }
}

impl StateId {
    /// The state at this position among all but this one.
    pub(crate) fn other(self, position: u64) -> Self {
        Self(position as u32 + u32::from(position as u32 >= self.0))
    }
}

impl OutputId {
    /// The output at this position among all but this one.
    pub(crate) fn other(self, position: u64) -> Self {
        Self(position as u32 + u32::from(position as u32 >= self.0))
    }
}

/// `wanted`, with as many primes as it takes to differ from every name taken.
pub(crate) fn unused_name(wanted: &str, taken: &[String]) -> String {
    let mut name = wanted.to_owned();
    while taken.contains(&name) {
        name.push('\'');
    }
    name
}
