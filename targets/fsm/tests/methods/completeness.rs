//! Every complete method passes the exhaustive check, and weak suites fail it.

use homhunt_fsm::method::{self, MethodError, Options, minimal_states};
use homhunt_fsm::{Machine, Suite};

use crate::exhaustive::wrong_machine_passes;
use crate::machines::{SHAPES, Shape, generate, random, random_tests, reduced};

/// `HOMHUNT_MACHINES` asks for more machines of each shape than the usual number.
fn count(usual: u64) -> u64 {
    std::env::var("HOMHUNT_MACHINES").map_or(usual, |count| count.parse().unwrap())
}

fn machines(
    extra_states: usize,
    usual: u64,
    largest: u64,
) -> impl Iterator<Item = (String, Machine)> {
    SHAPES.into_iter().flat_map(move |shape| {
        (0..count(usual)).map(move |seed| {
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

/// The rule for one extra state matters only where tests are long, which takes more states.
#[test]
fn compact_is_complete_under_every_seed_on_larger_machines() {
    let compact = method::by_name("compact").unwrap();
    for seed in 0..count(120) {
        for (extra_states, states) in [(0, 5 + seed % 4), (1, 3 + seed % 4)] {
            let machine = random(seed, SHAPES[seed as usize / 4 % 2], states as usize, 2);
            let options = Options {
                extra_states,
                seed,
                ..Options::default()
            };
            let generated = compact.generate(&machine, &options).unwrap();
            let bound = generated.complete_for.unwrap();
            assert!(
                !wrong_machine_passes(&machine, &generated.suite, bound),
                "{seed} {extra_states}"
            );
        }
    }
}

#[test]
fn p_keeps_the_given_tests_and_completes_them() {
    let p = method::by_name("p").unwrap();
    for (seed, (label, machine)) in (0..).zip(machines(0, 60, 5)) {
        let base = random_tests(seed, &machine);
        let options = Options {
            base: Some(&base),
            ..Options::default()
        };
        let suite = p.generate(&machine, &options).unwrap().suite;
        assert!(
            base.iter()
                .all(|given| suite.iter().any(|test| test.starts_with(given))),
            "{label}"
        );
        assert!(
            !wrong_machine_passes(&machine, &suite, minimal_states(&machine)),
            "{label}"
        );
    }
}

#[test]
fn p_adds_nothing_to_a_suite_that_wp_made() {
    for seed in 0..100 {
        let machine = random(seed, Shape::Complete, 8, 3);
        let base = generate("wp", &machine, 0).unwrap().suite;
        let options = Options {
            base: Some(&base),
            ..Options::default()
        };
        let extended = method::by_name("p")
            .unwrap()
            .generate(&machine, &options)
            .unwrap();
        assert_eq!(extended.suite, base, "{seed}");
    }
}
