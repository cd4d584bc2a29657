//! Small machines to try the methods on.

use homhunt_fsm::method::{self, Generated, MethodError, Options, Reduction};
use homhunt_fsm::{InputId, Machine, OutputId, StateId, Suite, Transition};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// How a random machine is filled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Complete,
    /// Complete, with self-loops and one common output, as protocol models have.
    Quiet,
    Partial,
    DontCares,
}

pub const SHAPES: [Shape; 4] = [
    Shape::Complete,
    Shape::Quiet,
    Shape::Partial,
    Shape::DontCares,
];

fn blank(states: usize, inputs: usize, outputs: &[&str]) -> Machine {
    Machine::new(
        (0..states).map(|state| format!("s{state}")).collect(),
        (b'a'..)
            .take(inputs)
            .map(|input| char::from(input).into())
            .collect(),
        outputs.iter().map(|&output| output.into()).collect(),
        StateId(0),
    )
}

/// A machine from rows of (state, input, output, target), with the outputs `0`, `1` and `-`.
pub fn table(states: usize, inputs: usize, rows: &[(u32, u32, u32, u32)]) -> Machine {
    let mut machine = blank(states, inputs, &["0", "1", "-"]);
    machine.set_dont_cares(true);
    for &(state, input, output, target) in rows {
        let (target, output) = (StateId(target), OutputId(output));
        machine.set(
            StateId(state),
            InputId(input),
            Some(Transition { target, output }),
        );
    }
    machine
}

/// A random machine, which may have unreachable and equivalent states.
pub fn random(seed: u64, shape: Shape, states: usize, inputs: usize) -> Machine {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let outputs: &[&str] = match shape {
        Shape::DontCares => &["00", "01", "10", "11", "0-", "-1"],
        _ => &["00", "01", "10"][..rng.random_range(2..=3)],
    };
    let mut machine = blank(states, inputs, outputs);
    machine.set_dont_cares(shape == Shape::DontCares);
    for state in machine.state_ids() {
        for input in machine.input_ids() {
            let mut target = StateId::at(rng.random_range(0..states));
            let mut output = OutputId::at(rng.random_range(0..outputs.len()));
            if shape == Shape::Quiet && rng.random_bool(0.3) {
                target = state;
            }
            if shape == Shape::Quiet && rng.random_bool(0.5) {
                output = OutputId(0);
            }
            if shape != Shape::Partial || rng.random_bool(0.8) {
                machine.set(state, input, Some(Transition { target, output }));
            }
        }
    }
    machine
}

pub fn reduced(machine: &Machine) -> Machine {
    Reduction::of(machine).apply(machine)
}

pub fn generate(
    name: &str,
    machine: &Machine,
    extra_states: usize,
) -> Result<Generated, MethodError> {
    let options = Options {
        extra_states,
        ..Options::default()
    };
    method::by_name(name).unwrap().generate(machine, &options)
}

/// A few random walks over defined inputs.
pub fn random_tests(seed: u64, machine: &Machine) -> Suite {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut suite = Suite::default();
    for _ in 0..rng.random_range(1..6) {
        let inputs = (0..rng.random_range(1..40))
            .map(|_| InputId::at(rng.random_range(0..machine.inputs().len())));
        let test: Vec<InputId> = inputs.collect();
        let defined = &test[..machine.walk(machine.initial(), &test).count()];
        suite.extend((!defined.is_empty()).then_some(defined));
    }
    suite
}
