use homhunt_fsm::random::{self, RandomError, Shape};
use homhunt_fsm::{Machine, StateId, method};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;

fn draw(shape: Shape, seed: u64) -> Result<Machine, RandomError> {
    random::machine(shape, &mut ChaCha8Rng::seed_from_u64(seed))
}

/// Walks two states side by side: the pairs that they reach, and whether an output ever differs.
fn explore(machine: &Machine, start: (StateId, StateId)) -> (usize, bool) {
    let (mut seen, mut open, mut differ) = (BTreeSet::from([start]), vec![start], false);
    while let Some((a, b)) = open.pop() {
        for (x, y) in machine
            .input_ids()
            .filter_map(|input| machine.get(a, input).zip(machine.get(b, input)))
        {
            differ |= x.output != y.output;
            open.extend(
                seen.insert((x.target, y.target))
                    .then_some((x.target, y.target)),
            );
        }
    }
    (seen.len(), differ)
}

#[test]
fn every_small_shape_that_is_possible_gives_a_reduced_and_strongly_connected_machine() {
    for (states, inputs) in (1..=7).flat_map(|states| (1..=4).map(move |inputs| (states, inputs))) {
        for transitions in states + inputs - 1..=states * inputs {
            for outputs in states.min(2)..=transitions {
                let machine = draw(
                    Shape {
                        states,
                        inputs,
                        outputs,
                        transitions,
                    },
                    outputs as u64,
                )
                .unwrap();
                let used_inputs: BTreeSet<_> =
                    machine.transitions().map(|(_, input, _)| input).collect();
                let used_outputs: BTreeSet<_> =
                    machine.transitions().map(|(_, _, to)| to.output).collect();
                assert_eq!(
                    (
                        used_inputs.len(),
                        used_outputs.len(),
                        machine.transitions().count()
                    ),
                    (inputs, outputs, transitions)
                );
                for a in machine.state_ids() {
                    assert_eq!(explore(&machine, (a, a)).0, states);
                    assert!(
                        machine
                            .state_ids()
                            .all(|b| a == b || explore(&machine, (a, b)).1)
                    );
                }
            }
        }
    }
}

#[test]
fn large_and_sparse_shapes_are_reduced_too() {
    for shape in [
        Shape::complete(3000, 1, 2),
        Shape {
            states: 3000,
            inputs: 5,
            outputs: 2,
            transitions: 4000,
        },
    ] {
        assert_eq!(method::minimal_states(&draw(shape, 0).unwrap()), 3000);
    }
}

#[test]
fn the_seed_decides_the_machine() {
    let shape = Shape::complete(10, 3, 3);
    assert_eq!(draw(shape, 1), draw(shape, 1));
    assert_ne!(draw(shape, 1), draw(shape, 2));
}

#[test]
fn impossible_shapes_are_refused() {
    for (shape, error) in [
        (Shape::complete(0, 1, 1), RandomError::Empty),
        (Shape::complete(usize::MAX, 2, 2), RandomError::TooLarge),
        (Shape::complete(2, 2, 1), RandomError::OneOutput),
        (Shape::complete(2, 2, 5), RandomError::TooManyOutputs(4, 5)),
        (
            Shape {
                transitions: 4,
                ..Shape::complete(3, 3, 2)
            },
            RandomError::Transitions(5, 9),
        ),
        (
            Shape {
                transitions: 10,
                ..Shape::complete(3, 3, 2)
            },
            RandomError::Transitions(5, 9),
        ),
    ] {
        assert_eq!(draw(shape, 0), Err(error));
    }
}
