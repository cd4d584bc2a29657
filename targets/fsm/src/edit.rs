//! What a FOM does to a machine.

use crate::original::unused_name;
use crate::{Cell, InputId, Machine, Original, StateId, Transition};
use smallvec::SmallVec;

/// A fixed value for one site, computed from the original machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Tests start in this state.
    Start(StateId),
    /// The cell holds this.
    Set(Cell, Option<Transition>),
    /// The cell enters a fresh copy of its target, with the original's row but for the one
    /// transition given.
    Split(Cell, Option<(InputId, Transition)>),
}

/// The changes that one FOM makes.
pub type Edit = SmallVec<[Change; 2]>;

/// A FOM in the machine's own names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Description {
    /// The state and input of each site.
    pub location: String,
    /// What the original has there.
    pub original: String,
    /// What the mutant has there.
    pub replacement: String,
}

impl Change {
    /// The cell that it occupies, unless it moves the initial state.
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Start(_) => None,
            Self::Set(cell, _) | Self::Split(cell, _) => Some(cell),
        }
    }

    /// The states that it leaves or enters, before and after.
    pub fn states(self, original: &Original) -> impl Iterator<Item = StateId> + use<> {
        let machine = original.machine();
        let entered = match self {
            Self::Start(state) => Some(state),
            Self::Set(_, to) => to.map(|to| to.target),
            Self::Split(_, fault) => fault.map(|(_, to)| to.target),
        };
        let before = self
            .cell()
            .and_then(|cell| machine.get(cell.state, cell.input))
            .map(|was| was.target);
        [
            Some(self.cell().map_or(machine.initial(), |cell| cell.state)),
            before,
            entered,
        ]
        .into_iter()
        .flatten()
    }

    /// Says what it changes.
    pub fn describe(self, original: &Original) -> Description {
        let machine = original.machine();
        let state = |state: StateId| &machine.states()[state.index()];
        let arrow = |to: Option<Transition>| match to {
            Some(to) => [
                &machine.outputs()[to.output.index()],
                " -> ",
                state(to.target),
            ]
            .concat(),
            None => "undefined".to_owned(),
        };
        let (cell, replacement) = match self {
            Self::Start(start) => {
                let (original, replacement) =
                    (state(machine.initial()).clone(), state(start).clone());
                return Description {
                    location: "initial state".into(),
                    original,
                    replacement,
                };
            }
            Self::Set(cell, to) => (cell, arrow(to)),
            Self::Split(cell, fault) => {
                let was = original.transition(cell);
                let mut text = format!(
                    "{} -> a copy of {}",
                    machine.outputs()[was.output.index()],
                    state(was.target)
                );
                if let Some((input, to)) = fault {
                    text += &format!(
                        ", where {} gives {}",
                        machine.inputs()[input.index()],
                        arrow(Some(to))
                    );
                }
                (cell, text)
            }
        };
        let location = [
            state(cell.state),
            " on ",
            &machine.inputs()[cell.input.index()],
        ]
        .concat();
        Description {
            location,
            original: arrow(machine.get(cell.state, cell.input)),
            replacement,
        }
    }
}

/// The mutant as a machine of its own, built the plain way. Copies come after the original's states.
pub fn apply(original: &Original, changes: impl IntoIterator<Item = Change>) -> Machine {
    let before = original.machine();
    let mut mutant = before.clone();
    for change in changes {
        match change {
            Change::Start(state) => mutant.set_initial(state),
            Change::Set(cell, to) => mutant.set(cell.state, cell.input, to),
            Change::Split(cell, fault) => {
                let was = original.transition(cell);
                let copy = mutant.add_state(unused_name(
                    &before.states()[was.target.index()],
                    mutant.states(),
                ));
                before
                    .input_ids()
                    .for_each(|input| mutant.set(copy, input, before.get(was.target, input)));
                if let Some((input, to)) = fault {
                    mutant.set(copy, input, Some(to));
                }
                mutant.set(
                    cell.state,
                    cell.input,
                    Some(Transition {
                        target: copy,
                        ..was
                    }),
                );
            }
        }
    }
    mutant
}
