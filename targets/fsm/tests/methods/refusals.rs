//! What the methods say where they cannot do as asked, and what they do at the edges.

use homhunt_fsm::method::{self, MethodError, Options, Reduction};
use homhunt_fsm::{InputId, Machine, Suite};

use crate::machines::{SHAPES, Shape, generate, random, table};

/// Every input drives `s0` together with another state that gives the same output.
fn without_unique_sequence() -> Machine {
    let rows = [
        (0, 0, 0, 1),
        (0, 1, 0, 2),
        (1, 0, 0, 1),
        (1, 1, 1, 0),
        (2, 0, 1, 0),
        (2, 1, 0, 2),
    ];
    table(3, 2, &rows)
}

/// A ring whose states agree on `a`. Only `s0` defines the other inputs, so all are compatible.
fn compatible_ring(states: u32, inputs: u32) -> Machine {
    let ring = (0..states).map(|state| (state, 0, 0, (state + 1) % states));
    let loops = (1..inputs).map(|input| (0, input, 1, 1));
    let back = (1..states).flat_map(|state| (2..inputs).map(move |input| (state, input, 2, state)));
    table(
        states as usize,
        inputs as usize,
        &Vec::from_iter(ring.chain(loops).chain(back)),
    )
}

#[test]
fn methods_that_need_unique_sequences_name_the_states_that_lack_one() {
    for name in ["uio", "uiov", "ds"] {
        let message = generate(name, &without_unique_sequence(), 0)
            .unwrap_err()
            .to_string();
        assert!(
            message.contains("there is no unique input/output sequence for `s0`; `wp`"),
            "{message}"
        );
    }
}

#[test]
fn uio_ends_each_transition_with_a_sequence_that_only_its_target_answers_so() {
    let mut checked = 0;
    for seed in 0..100 {
        let machine = crate::machines::reduced(&random(seed, Shape::Complete, 5, 3));
        let Ok(generated) = generate("uio", &machine, 0) else {
            continue;
        };
        let outputs = |state, word: &[InputId]| {
            Vec::from_iter(machine.walk(state, word).map(|step| step.output))
        };
        let mut identified = std::collections::BTreeSet::new();
        for test in generated.suite.iter() {
            let mut state = machine.initial();
            for (index, step) in machine.walk(state, test).enumerate() {
                let rest = &test[index + 1..];
                let same = |&other: &_| outputs(other, rest) == outputs(step.target, rest);
                if machine.state_ids().filter(same).count() == 1 {
                    identified.insert((state, test[index]));
                }
                state = step.target;
            }
        }
        assert_eq!(identified.len(), machine.transitions().count());
        assert_eq!(generated.complete_for, None);
        checked += 1;
    }
    assert!(checked > 50);
}

#[test]
fn states_that_no_test_tells_apart_are_refused_counted_or_reported() {
    let error = generate("wp", &compatible_ring(3, 2), 0).unwrap_err();
    assert_eq!(
        error,
        MethodError::Indistinguishable("s0".into(), "s1".into())
    );
    for name in ["hsi", "h", "spy", "p", "compact"] {
        let counted = generate(name, &compatible_ring(3, 2), 0).unwrap();
        assert_eq!(counted.complete_for, Some(3));
        assert!(counted.notes[0].contains("stays complete by state counting"));
        let too_deep = generate(name, &compatible_ring(12, 8), 0).unwrap();
        assert_eq!(too_deep.complete_for, None);
        assert!(too_deep.notes[0].starts_with("the suite is not guaranteed complete"));
    }
}

#[test]
fn a_suite_past_the_limit_is_refused_and_one_well_within_it_is_not() {
    let machine = random(3, Shape::Complete, 4, 3);
    for method in method::ALL {
        let limited = |max_symbols| {
            method.generate(
                &machine,
                &Options {
                    max_symbols,
                    ..Options::default()
                },
            )
        };
        let symbols = limited(usize::MAX).unwrap().suite.symbols();
        assert!(limited(3 * symbols).is_ok(), "{}", method.name);
        let limit = symbols - 1;
        let refusals = [
            MethodError::TooLarge { limit },
            MethodError::TooMuchWork { limit },
        ];
        assert!(
            refusals.contains(&limited(limit).unwrap_err()),
            "{}",
            method.name
        );
    }
}

#[test]
fn an_astronomical_suite_is_refused_without_being_built() {
    let machine = random(1, Shape::Complete, 10, 10);
    for name in ["w", "wp", "hsi", "h", "spy", "compact"] {
        let limit = method::MAX_SYMBOLS;
        assert_eq!(
            generate(name, &machine, 30).unwrap_err(),
            MethodError::TooLarge { limit }
        );
        assert_eq!(
            generate(name, &machine, usize::MAX).unwrap_err(),
            MethodError::TooManyExtraStates
        );
    }
}

#[test]
fn p_refuses_extra_states_and_a_given_test_that_is_undefined() {
    let machine = table(2, 2, &[(0, 0, 0, 1), (1, 0, 1, 0)]);
    assert_eq!(
        generate("p", &machine, 1).unwrap_err(),
        MethodError::NoExtraStates
    );
    let base = Suite::from_iter([[InputId(0), InputId(0)], [InputId(0), InputId(1)]]);
    let options = Options {
        base: Some(&base),
        ..Options::default()
    };
    let error = method::by_name("P")
        .unwrap()
        .generate(&machine, &options)
        .unwrap_err();
    assert_eq!(
        error,
        MethodError::UndefinedInBase {
            test: 2,
            input: "b".into()
        }
    );
}

#[test]
fn every_method_takes_one_state_with_or_without_transitions() {
    for method in method::ALL {
        for extra_states in 0..=usize::from(method.name != "p") {
            let symbols = |machine| {
                generate(method.name, &machine, extra_states)
                    .unwrap()
                    .suite
                    .symbols()
            };
            assert_eq!(symbols(table(1, 0, &[])), 0);
            assert_eq!(symbols(table(1, 2, &[])), 0);
            assert!(symbols(table(1, 2, &[(0, 0, 0, 0), (0, 1, 1, 0)])) >= 2);
        }
    }
}

#[test]
fn suites_repeat_and_have_no_test_that_another_contains() {
    for (seed, shape) in (0..24).zip(SHAPES.into_iter().cycle()) {
        let machine = random(seed, shape, 5, 3);
        for method in method::ALL {
            let suite = || generate(method.name, &machine, 0).map(|generated| generated.suite);
            assert_eq!(suite(), suite());
            let suite = suite().unwrap_or_default();
            let mut tests = Vec::from_iter(suite.iter().chain([&[][..]]));
            tests.sort();
            assert!(tests.windows(2).all(|pair| pair[0] != pair[1]));
            assert!(
                tests[1..]
                    .windows(2)
                    .all(|pair| !pair[1].starts_with(pair[0]))
            );
        }
    }
}

#[test]
fn unreachable_and_equivalent_states_are_named() {
    let machine = table(
        4,
        1,
        &[(0, 0, 1, 1), (1, 0, 0, 2), (2, 0, 0, 1), (3, 0, 1, 0)],
    );
    let reduction = Reduction::of(&machine);
    assert_eq!(
        (reduction.reachable_states(), reduction.minimal_states()),
        (3, 2)
    );
    let notes = [
        "dropped as unreachable: `s3`",
        "merged into equivalent states, which leaves 2 of 3: `s2`",
    ];
    assert_eq!(generate("wp", &machine, 0).unwrap().notes, notes);
    assert_eq!(generate("tour", &machine, 0).unwrap().notes, notes[..1]);
}
