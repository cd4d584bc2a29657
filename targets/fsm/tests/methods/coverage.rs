//! The tour and the switch cover against a search of all walks.

use std::collections::{BTreeSet, HashSet, VecDeque};

use homhunt_fsm::{InputId, Machine, StateId, Suite};

use crate::machines::{SHAPES, generate, random, table};

type Cell = (StateId, InputId);

fn reachable_from(machine: &Machine, start: StateId) -> BTreeSet<StateId> {
    let mut seen = BTreeSet::new();
    let mut stack = vec![start];
    while let Some(state) = stack.pop() {
        if seen.insert(state) {
            stack.extend(machine.row(state).iter().flatten().map(|step| step.target));
        }
    }
    seen
}

fn strongly_connected(machine: &Machine) -> bool {
    let returns = |state| reachable_from(machine, state).contains(&machine.initial());
    reachable_from(machine, machine.initial())
        .into_iter()
        .all(returns)
}

fn cells(machine: &Machine) -> Vec<Cell> {
    let reachable = reachable_from(machine, machine.initial());
    let all = machine
        .transitions()
        .map(|(state, input, _)| (state, input));
    all.filter(|cell| reachable.contains(&cell.0)).collect()
}

/// Every run of `length` consecutive transitions that a suite takes.
fn runs(machine: &Machine, suite: &Suite, length: usize) -> BTreeSet<Vec<Cell>> {
    let mut runs = BTreeSet::new();
    for test in suite.iter() {
        let targets = machine
            .walk(machine.initial(), test)
            .map(|step| step.target);
        assert_eq!(targets.count(), test.len(), "an input is undefined");
        let targets = machine
            .walk(machine.initial(), test)
            .map(|step| step.target);
        let states = std::iter::once(machine.initial()).chain(targets);
        let taken: Vec<Cell> = states.zip(test.iter().copied()).collect();
        runs.extend(taken.windows(length).map(<[Cell]>::to_vec));
    }
    runs
}

/// The fewest symbols that take every transition, by breadth-first search over what is taken.
fn shortest_tour(machine: &Machine) -> usize {
    let cells = cells(machine);
    let resets = !strongly_connected(machine);
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([(machine.initial(), 0_u32, 0)]);
    loop {
        let (state, taken, symbols) = queue.pop_front().unwrap();
        if taken.count_ones() as usize == cells.len() {
            return symbols;
        }
        for (bit, &(from, input)) in cells.iter().enumerate() {
            let next = (machine.get(from, input).unwrap().target, taken | 1 << bit);
            if (from == state || resets && from == machine.initial()) && seen.insert(next) {
                queue.push_back((next.0, next.1, symbols + 1));
            }
        }
    }
}

fn machines() -> impl Iterator<Item = Machine> {
    let shapes = SHAPES.into_iter();
    shapes.flat_map(|shape| (0..150).map(move |seed| random(seed, shape, 1 + seed as usize % 6, 2)))
}

#[test]
fn the_tour_takes_every_transition_with_the_fewest_symbols() {
    for machine in machines() {
        let suite = generate("tour", &machine, 0).unwrap().suite;
        assert_eq!(runs(&machine, &suite, 1).len(), cells(&machine).len());
        assert_eq!(suite.symbols(), shortest_tour(&machine), "{machine:?}");
        assert!(suite.len() <= 1 || !strongly_connected(&machine));
    }
}

#[test]
fn the_switch_cover_takes_every_reachable_pair_and_transition() {
    for machine in machines() {
        let suite = generate("switch-cover", &machine, 0).unwrap().suite;
        let cells = cells(&machine);
        let mut pairs = BTreeSet::new();
        for &(state, input) in &cells {
            let target = machine.get(state, input).unwrap().target;
            let seconds = cells.iter().filter(|second| second.0 == target);
            pairs.extend(seconds.map(|&second| vec![(state, input), second]));
        }
        assert_eq!(runs(&machine, &suite, 2), pairs, "{machine:?}");
        assert_eq!(runs(&machine, &suite, 1).len(), cells.len(), "{machine:?}");
    }
}

#[test]
fn the_switch_cover_of_a_balanced_machine_repeats_no_pair() {
    let machine = table(
        2,
        2,
        &[(0, 0, 0, 0), (0, 1, 0, 1), (1, 0, 1, 1), (1, 1, 0, 0)],
    );
    let suite = generate("switch-cover", &machine, 0).unwrap().suite;
    assert_eq!((suite.len(), suite.symbols()), (1, 8 + 1));
}
