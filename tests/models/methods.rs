//! The test generation methods on public models, which are too large for the exhaustive check.

use homhunt::fsm::method::{self, Generated, Options, Reduction};
use homhunt::fsm::{InputId, Machine, StateId, Suite, Transition, format};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

/// The deterministic machines in one of the folders, with their file names.
fn machines(subfolder: &str) -> Vec<(String, Machine)> {
    let files = std::fs::read_dir(crate::folder().join(subfolder)).unwrap();
    let read = |file: std::io::Result<std::fs::DirEntry>| {
        let path = file.unwrap().path();
        let model = format::read(&path, &format::ReadOptions::default()).unwrap();
        // Nondeterministic machines, and circuits with too many classes of inputs, have none.
        Some((path.display().to_string(), model.machine().ok()?))
    };
    files.filter_map(read).collect()
}

fn generate(name: &str, machine: &Machine, extra_states: usize) -> Generated {
    let options = Options {
        extra_states,
        ..Options::default()
    };
    method::by_name(name)
        .unwrap()
        .generate(machine, &options)
        .unwrap()
}

#[test]
fn the_methods_for_partial_machines_take_every_transition_of_every_circuit() {
    let mut circuits = machines("kiss2");
    circuits.retain(|(_, machine)| machine.inputs().len() <= 4096);
    assert!(circuits.len() >= 40);
    circuits.par_iter().for_each(|(file, machine)| {
        let reduced = Reduction::of(machine).apply(machine);
        for name in ["hsi", "h", "spy", "p"] {
            let mut untaken = reduced.clone();
            for test in generate(name, machine, 0).suite.iter() {
                test.iter().fold(reduced.initial(), |state, &input| {
                    untaken.set(state, input, None);
                    reduced.get(state, input).unwrap().target
                });
            }
            assert_eq!(untaken.transitions().count(), 0, "{name} on {file}");
        }
    });
}

fn passes(spec: &Machine, mutant: &Machine, suite: &Suite) -> bool {
    let outputs = |machine: &Machine, test: &[InputId]| {
        Vec::from_iter(
            machine
                .walk(machine.initial(), test)
                .map(|step| step.output),
        )
    };
    suite
        .iter()
        .all(|test| outputs(spec, test) == outputs(mutant, test))
}

/// A reduced, complete machine with one transition led elsewhere. With `copy`, that transition
/// leaves a copy of a state, which some of the transitions into the state enter.
fn faulty(spec: &Machine, copy: bool, rng: &mut ChaCha8Rng) -> Option<Machine> {
    let mut mutant = spec.clone();
    let states = spec.states().len();
    let original = StateId::at(rng.random_range(0..states));
    let mut broken = original;
    if copy {
        broken = mutant.add_state("copy".into());
        spec.input_ids()
            .for_each(|input| mutant.set(broken, input, spec.get(original, input)));
        let entering = Vec::from_iter(spec.transitions().filter(|cell| cell.2.target == original));
        for _ in 0..rng.random_range(1..=2) {
            let &(state, input, step) = entering.get(rng.random_range(0..entering.len().max(1)))?;
            mutant.set(
                state,
                input,
                Some(Transition {
                    target: broken,
                    ..step
                }),
            );
        }
    }
    let input = InputId::at(rng.random_range(0..spec.inputs().len()));
    let step = spec.get(original, input)?;
    let target = StateId::at(rng.random_range(0..mutant.states().len()));
    mutant.set(broken, input, Some(Transition { target, ..step }));
    let same = target == step.target || copy && target == broken && step.target == original;
    (!same && Reduction::of(&mutant).class(broken).is_some()).then_some(mutant)
}

#[test]
fn complete_suites_for_protocol_models_catch_wrong_targets_also_behind_an_extra_state() {
    let mut models = machines("dot");
    models.retain(|(_, machine)| machine.is_complete() && machine.transitions().count() <= 200);
    assert!(models.len() >= 25);
    models.par_iter().for_each(|(file, machine)| {
        let spec = Reduction::of(machine).apply(machine);
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        for name in ["w", "wp", "hsi", "h", "spy", "p", "compact"] {
            for extra_states in 0..=usize::from(name != "p") {
                let suite = generate(name, &spec, extra_states).suite;
                let mut mutants = (0..40).filter_map(|_| faulty(&spec, extra_states > 0, &mut rng));
                assert!(
                    !mutants.any(|mutant| passes(&spec, &mutant, &suite)),
                    "{name} on {file}"
                );
            }
        }
    });
}
