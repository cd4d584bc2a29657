//! Every complete method passes the exhaustive check, and weak suites fail it.

use homhunt_fsm::method::{self, MethodError, minimal_states};
use homhunt_fsm::{Machine, Suite};

use crate::exhaustive::wrong_machine_passes;
use crate::machines::{SHAPES, Shape, generate, random, reduced};

/// `HOMHUNT_MACHINES` asks for more machines of each shape than the usual number.
fn machines(
    extra_states: usize,
    usual: u64,
    largest: u64,
) -> impl Iterator<Item = (String, Machine)> {
    let count = std::env::var("HOMHUNT_MACHINES").map_or(usual, |count| count.parse().unwrap());
    SHAPES.into_iter().flat_map(move |shape| {
        (0..count).map(move |seed| {
            // Very many machines conform to a loose one, and the search must rule out each.
            let loose = extra_states > 0 && matches!(shape, Shape::Partial | Shape::DontCares);
            let states = 2 + seed % (largest - 1 - u64::from(loose));
            let inputs = if loose { 2 } else { 2 + seed / 7 % 2 };
            let machine = random(seed, shape, states as usize, inputs as usize);
            (format!("{shape:?} {seed}"), machine)
        })
    })
}

fn check(extra_states: usize, usual: u64, largest: u64) {
    for method in method::ALL.iter().filter(|method| method.is_complete()) {
        let name = method.name;
        let mut checked = 0;
        for (label, machine) in machines(extra_states, usual, largest) {
            let generated = match generate(name, &machine, extra_states) {
                Ok(generated) => generated,
                Err(MethodError::Indistinguishable(..))
                    if ["w", "wp", "uiov", "ds"].contains(&name) =>
                {
                    continue;
                }
                Err(MethodError::NoUniqueSequence(_)) if name == "uiov" => continue,
                Err(MethodError::NoDistinguishingSequence(_)) if name == "ds" => continue,
                Err(MethodError::NoExtraStates) if name == "p" && extra_states > 0 => continue,
                Err(error) => panic!("{name} on {label}: {error}"),
            };
            let states = minimal_states(&machine) + extra_states;
            assert_eq!(generated.complete_for, Some(states), "{name} on {label}");
            assert!(
                !wrong_machine_passes(&machine, &generated.suite, states),
                "{name} is incomplete on {label}"
            );
            checked += 1;
        }
        assert!(
            checked >= usual || name == "p" && extra_states > 0,
            "{name}: {checked}"
        );
    }
}

#[test]
fn complete_methods_let_no_wrong_machine_of_the_same_size_pass() {
    check(0, 100, 6);
}

#[test]
fn complete_methods_let_no_wrong_machine_with_an_extra_state_pass() {
    check(1, 75, 4);
}

#[test]
fn complete_methods_let_no_wrong_machine_with_two_extra_states_pass() {
    check(2, 12, 3);
}

#[test]
fn the_exhaustive_check_fails_suites_made_weak_on_purpose() {
    let (mut shortened, mut too_shallow) = (0, 0);
    for seed in 0..50 {
        let machine = reduced(&random(seed, Shape::Complete, 4, 2));
        let states = machine.states().len();
        let suite = generate("wp", &machine, 0).unwrap().suite;
        let cut: Suite = suite.iter().map(|test| &test[..test.len() - 1]).collect();
        shortened += usize::from(wrong_machine_passes(&machine, &cut, states));
        too_shallow += usize::from(wrong_machine_passes(&machine, &suite, states + 1));
        assert!(wrong_machine_passes(&machine, &Suite::default(), states));
    }
    assert!(
        shortened >= 45 && too_shallow >= 45,
        "{shortened}, {too_shallow}"
    );
}
