//! Mutants, their tuned replay and the exact search, each against the slow, obvious way.

mod exact;
mod operators;
mod replay;
mod strengthen;

use homhunt_fsm::{
    Completion, InputId, Machine, Mutants, Original, OutputId, StateId, Suite, Transition, operator,
};
use homhunt_search::{Rng, Target};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use std::sync::Arc;

/// Any small machine: it may be partial, not minimal, not connected, and have don't-care bits.
fn any_machine(rng: &mut Rng, most_states: usize) -> Machine {
    let names = |prefix: &str, count: usize| {
        (0..count)
            .map(|number| format!("{prefix}{number}"))
            .collect()
    };
    let (states, inputs) = (rng.random_range(1..=most_states), rng.random_range(1..=3));
    let outputs: Vec<String> = ["0", "1", "-"][..rng.random_range(2..=3)]
        .iter()
        .map(|&name| name.into())
        .collect();
    let (output_count, holes) = (
        outputs.len() as u32,
        [0.0, 0.0, 0.25][rng.random_range(0..3)],
    );
    let mut machine = Machine::new(
        names("s", states),
        names("i", inputs),
        outputs,
        StateId::at(rng.random_range(0..states)),
    );
    machine.set_dont_cares(rng.random_bool(0.4));
    for (state, input) in
        StateId::all(states).flat_map(|state| InputId::all(inputs).map(move |input| (state, input)))
    {
        let to = Transition {
            target: StateId::at(rng.random_range(0..states)),
            output: OutputId(rng.random_range(0..output_count)),
        };
        machine.set(state, input, (!rng.random_bool(holes)).then_some(to));
    }
    machine
}

/// Random walks, with empty tests, repeats and prefixes of one another among them.
fn any_suite(machine: &Machine, rng: &mut Rng, tests: usize) -> Suite {
    let walk = |_| {
        let (mut state, length) = (machine.initial(), rng.random_range(0..9));
        let step = |_| {
            let (input, to) = machine
                .input_ids()
                .filter_map(|input| Some((input, machine.get(state, input)?)))
                .choose(rng)?;
            state = to.target;
            Some(input)
        };
        (0..length).map_while(step).collect::<Vec<_>>()
    };
    (0..tests).map(walk).collect()
}

/// The FOMs of all ten operators on any machine, completed or not.
fn any_mutants(seed: u64, most_states: usize) -> (Mutants, Rng) {
    let mut rng = Rng::seed_from_u64(seed);
    let completion =
        [None, None, Some(Completion::Error), Some(Completion::Loop)][rng.random_range(0..4)];
    (
        Mutants::new(
            Original::new(any_machine(&mut rng, most_states), completion),
            &operator::names(),
        ),
        rng,
    )
}

fn compatible(target: &dyn Target, foms: &[homhunt_search::FomId]) -> bool {
    let mut sites: Vec<_> = foms.iter().flat_map(|&fom| target.sites(fom)).collect();
    sites.sort_unstable();
    sites.windows(2).all(|pair| pair[0] != pair[1])
}

fn machine_of(mutants: &Arc<Mutants>) -> &Machine {
    mutants.original().machine()
}
