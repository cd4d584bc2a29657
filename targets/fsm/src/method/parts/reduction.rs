//! Reachable states, and the classes of equivalent ones.

use rustc_hash::FxHashMap;

use super::{distances::Refinement, some_names};
use crate::{Machine, StateId, Transition};

/// The number of reachable states that differ, with "undefined" and `-` taken as ordinary values.
pub fn minimal_states(machine: &Machine) -> usize {
    Reduction::of(machine).minimal_states()
}

/// Which states of a machine are reachable, and which of those are equivalent.
///
/// "Undefined" and don't-care bits count as ordinary values here, so merged states have the same
/// defined words and the same outputs on them.
#[derive(Clone, Debug)]
pub struct Reduction {
    /// The state of the reduced machine for each reachable state.
    classes: Vec<Option<StateId>>,
    /// The first state of each class, in breadth-first order.
    representatives: Vec<StateId>,
    /// The splitting tree of the reduced machine, if states were merged by it.
    pub(in crate::method) refinement: Refinement,
}

impl Reduction {
    /// Reduces a machine.
    pub fn of(machine: &Machine) -> Self {
        let reachable = Self::without_merging(machine);
        let refinement = Refinement::of(machine, reachable.representatives.clone());
        let mut numbers = FxHashMap::default();
        let mut classes = reachable.classes;
        let mut representatives = Vec::new();
        for state in reachable.representatives {
            let class = numbers.entry(refinement.block(state)).or_insert_with(|| {
                representatives.push(state);
                StateId::at(representatives.len() - 1)
            });
            classes[state.index()] = Some(*class);
        }
        Self {
            classes,
            refinement: refinement.renumbered(&representatives),
            representatives,
        }
    }

    /// Drops the unreachable states and keeps all the others.
    pub(in crate::method) fn without_merging(machine: &Machine) -> Self {
        let mut classes = vec![None; machine.states().len()];
        let mut representatives = vec![machine.initial()];
        classes[machine.initial().index()] = Some(StateId::at(0));
        let mut next = 0;
        while let Some(&state) = representatives.get(next) {
            next += 1;
            for transition in machine.row(state).iter().flatten() {
                classes[transition.target.index()].get_or_insert_with(|| {
                    representatives.push(transition.target);
                    StateId::at(representatives.len() - 1)
                });
            }
        }
        Self {
            classes,
            representatives,
            refinement: Refinement::default(),
        }
    }

    /// The number of states that some test reaches.
    pub fn reachable_states(&self) -> usize {
        self.classes.iter().flatten().count()
    }

    /// The number of states of the reduced machine.
    pub fn minimal_states(&self) -> usize {
        self.representatives.len()
    }

    /// The state of the reduced machine that stands for a state, unless that is unreachable.
    pub fn class(&self, state: StateId) -> Option<StateId> {
        self.classes[state.index()]
    }

    /// The reduced machine. Its inputs and outputs keep their ids.
    pub fn apply(&self, machine: &Machine) -> Machine {
        let name = |state: &StateId| machine.states()[state.index()].clone();
        let mut reduced = Machine::new(
            self.representatives.iter().map(name).collect(),
            machine.inputs().to_vec(),
            machine.outputs().to_vec(),
            StateId::at(0),
        );
        reduced.set_dont_cares(machine.has_dont_cares());
        for (class, &state) in reduced.state_ids().zip(&self.representatives) {
            for (input, cell) in machine.input_ids().zip(machine.row(state)) {
                let moved = cell.map(|Transition { target, output }| Transition {
                    target: self.class(target).expect("a successor is reachable"),
                    output,
                });
                reduced.set(class, input, moved);
            }
        }
        reduced
    }

    /// Sentences that say what was dropped and merged.
    pub fn notes(&self, machine: &Machine) -> Vec<String> {
        let (mut dropped, mut merged) = (Vec::new(), Vec::new());
        for (state, name) in machine.state_ids().zip(machine.states()) {
            match self.class(state) {
                None => dropped.push(name.as_str()),
                Some(class) if self.representatives[class.index()] != state => {
                    merged.push(name.as_str());
                }
                Some(_) => {}
            }
        }
        let mut notes = Vec::new();
        if !dropped.is_empty() {
            let names = some_names(dropped.into_iter());
            notes.push(format!("dropped as unreachable: {names}"));
        }
        if !merged.is_empty() {
            notes.push(format!(
                "merged into equivalent states, which leaves {} of {}: {}",
                self.minimal_states(),
                self.reachable_states(),
                some_names(merged.into_iter())
            ));
        }
        notes
    }
}
