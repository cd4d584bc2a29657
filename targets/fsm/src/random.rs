//! Random machines that are deterministic, reduced and strongly connected.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use crate::format::MAX_CELLS;
use crate::method::minimal_states;
use crate::{InputId, Machine, OutputId, StateId, Transition};

/// Free draws that are tried before one that is reduced by construction.
const FREE_DRAWS: usize = 30;
/// Checking a partial machine takes every pair of states, so larger ones skip the free draws.
const MAX_STATES_FOR_PAIRS: usize = 200;

/// The size of a random machine. Every input and every output is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The number of states.
    pub states: usize,
    /// The number of inputs.
    pub inputs: usize,
    /// The number of outputs.
    pub outputs: usize,
    /// The number of defined transitions: `states × inputs` for a complete machine.
    pub transitions: usize,
}

/// Why no machine has the requested shape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RandomError {
    /// A count is zero.
    #[error("a machine needs at least one state, one input and one output")]
    Empty,
    /// The table would pass [`MAX_CELLS`].
    #[error("states × inputs may be at most {MAX_CELLS}")]
    TooLarge,
    /// Several states, and one output to tell them apart with.
    #[error("with one output no two states differ, so a reduced machine has one state")]
    OneOutput,
    /// More outputs than transitions to give them.
    #[error("{0} transitions cannot give {1} different outputs")]
    TooManyOutputs(usize, usize),
    /// The transitions do not fit the table, or cannot make the machine reduced.
    #[error(
        "a reduced machine that uses all these states and inputs has from {0} to {1} transitions"
    )]
    Transitions(usize, usize),
}

impl Shape {
    /// The shape of a complete machine.
    pub fn complete(states: usize, inputs: usize, outputs: usize) -> Self {
        Shape {
            states,
            inputs,
            outputs,
            transitions: states.saturating_mul(inputs),
        }
    }

    fn check(self) -> Result<(), RandomError> {
        if self.states == 0 || self.inputs == 0 || self.outputs == 0 {
            return Err(RandomError::Empty);
        }
        let cells = self.states.saturating_mul(self.inputs);
        if cells > MAX_CELLS {
            return Err(RandomError::TooLarge);
        }
        // Any two states need an input in common, so the transitions link all states and inputs.
        let fewest = self.states + self.inputs - 1;
        if !(fewest..=cells).contains(&self.transitions) {
            return Err(RandomError::Transitions(fewest, cells));
        }
        if self.outputs > self.transitions {
            return Err(RandomError::TooManyOutputs(self.transitions, self.outputs));
        }
        if self.outputs == 1 && self.states > 1 {
            return Err(RandomError::OneOutput);
        }
        Ok(())
    }
}

/// Draws a machine with states `s0…`, inputs `i0…` and outputs `o0…`, starting in `s0`.
///
/// Any two states differ on a sequence that both define. A random cycle through all the states
/// connects it, and the other transitions are uniform. Where such draws are rarely reduced (few
/// transitions, or few inputs), the cycle runs on one input and tells the states apart by itself.
pub fn machine(shape: Shape, rng: &mut impl Rng) -> Result<Machine, RandomError> {
    shape.check()?;
    let complete = shape.transitions == shape.states * shape.inputs;
    if complete || shape.states <= MAX_STATES_FOR_PAIRS {
        for _ in 0..FREE_DRAWS {
            let cycle_inputs = (0..shape.states)
                .map(|_| below(shape.inputs, rng))
                .collect();
            let Some(machine) = draw(shape, cycle_inputs, rng) else {
                continue;
            };
            let reduced = if complete {
                minimal_states(&machine) == shape.states
            } else {
                all_pairs_differ(&machine)
            };
            if reduced {
                return Ok(machine);
            }
        }
    }
    loop {
        let input = below(shape.inputs, rng);
        let machine = draw(shape, vec![input; shape.states], rng).expect("the shape was checked");
        if !repeats(&machine, InputId::at(input)) {
            return Ok(machine);
        }
    }
}

/// Draws 32 bits, so that a seed gives the same machine on every platform.
fn below(limit: usize, rng: &mut impl Rng) -> usize {
    rng.random_range(0..limit as u32) as usize
}

/// A machine whose cycle leaves each state by the given input, unless that leaves too few
/// transitions to use every input.
fn draw(shape: Shape, cycle_inputs: Vec<usize>, rng: &mut impl Rng) -> Option<Machine> {
    let Shape {
        states,
        inputs,
        outputs,
        transitions,
    } = shape;
    let mut targets = vec![None; states * inputs];
    let mut used = vec![false; inputs];
    let mut order: Vec<usize> = (0..states).collect();
    order.shuffle(rng);
    for (position, &state) in order.iter().enumerate() {
        targets[state * inputs + cycle_inputs[state]] = Some(order[(position + 1) % states]);
        used[cycle_inputs[state]] = true;
    }
    let mut missing = transitions - states;
    for input in (0..inputs).filter(|&input| !used[input]) {
        missing = missing.checked_sub(1)?;
        targets[below(states, rng) * inputs + input] = Some(below(states, rng));
    }
    let mut free: Vec<_> = targets
        .iter_mut()
        .filter(|target| target.is_none())
        .collect();
    for target in free.partial_shuffle(rng, missing).0 {
        **target = Some(below(states, rng));
    }

    let mut given: Vec<usize> = (0..outputs).collect();
    given.resize_with(transitions, || below(outputs, rng));
    given.shuffle(rng);

    let names = |prefix, count| (0..count).map(|index| format!("{prefix}{index}")).collect();
    let mut machine = Machine::new(
        names('s', states),
        names('i', inputs),
        names('o', outputs),
        StateId::at(0),
    );
    let defined = targets
        .iter()
        .enumerate()
        .filter_map(|(cell, target)| Some((cell, (*target)?)));
    for ((cell, target), output) in defined.zip(given) {
        let transition = Transition {
            target: StateId::at(target),
            output: OutputId::at(output),
        };
        machine.set(
            StateId::at(cell / inputs),
            InputId::at(cell % inputs),
            Some(transition),
        );
    }
    Some(machine)
}

/// Whether the outputs around a one-input cycle have a shorter period, making two states equal.
fn repeats(machine: &Machine, input: InputId) -> bool {
    let states = machine.states().len();
    let lap = vec![input; states];
    let outputs: Vec<_> = machine
        .walk(machine.initial(), &lap)
        .map(|t| t.output)
        .collect();
    (1..states).any(|period| {
        states.is_multiple_of(period) && outputs[period..] == outputs[..states - period]
    })
}

/// Whether every two states give different outputs on some sequence that both define.
fn all_pairs_differ(machine: &Machine) -> bool {
    let states = machine.states().len();
    let mut differ = vec![vec![false; states]; states];
    let mut open: Vec<_> = (0..states)
        .flat_map(|a| (0..a).map(move |b| (a, b)))
        .collect();
    loop {
        let before = open.len();
        open.retain(|&(a, b)| {
            let cells = machine
                .row(StateId::at(a))
                .iter()
                .zip(machine.row(StateId::at(b)));
            let found = cells
                .filter_map(|(x, y)| x.zip(*y))
                .any(|(x, y)| x.output != y.output || differ[x.target.index()][y.target.index()]);
            (differ[a][b], differ[b][a]) = (found, found);
            !found
        });
        if open.len() == before {
            return open.is_empty();
        }
    }
}
