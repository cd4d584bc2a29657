//! The six published strategies.

use crate::scripted::Scripted;
use crate::{hom, run, run_for};
use homhunt_search::objective::{Fitness, Objective, Subtle};
use homhunt_search::strategy::{DataGuided, Random, Registry, TestGuided};
use homhunt_search::{Ending, Hom, Limits, Pool, Strategy, TestSet};
use std::collections::BTreeSet;

/// Omar, Ghosh and Whitley's example: the first two FOMs touch `movieType`, the third two other variables.
#[test]
fn data_guided_search_considers_the_homs_of_the_published_example() {
    let mut target = Scripted::new(3, |_| Some(vec![0]));
    target.variables = vec![vec![0], vec![0], vec![1, 2]];
    let trial = run(&target, &DataGuided::default(), Limits::to_degree(3), 1);
    assert_eq!(
        target.homs_asked(),
        BTreeSet::from([hom(&[0, 1]), hom(&[0, 1, 2])])
    );
    assert_eq!((trial.explored, trial.ending), (2, Ending::Stalled));
}

/// Their other example: only the first and the third FOM share no killing test.
#[test]
fn test_guided_search_considers_the_homs_of_the_published_example() {
    let killers: [&[u32]; 3] = [&[1, 3, 13], &[1, 5, 11], &[5, 11]];
    let target = Scripted::new(3, |foms| {
        Some(
            foms.iter()
                .flat_map(|&fom| killers[fom as usize])
                .copied()
                .collect(),
        )
    });
    run(&target, &TestGuided::default(), Limits::to_degree(3), 1);
    assert_eq!(
        target.homs_asked(),
        BTreeSet::from([hom(&[0, 1]), hom(&[1, 2]), hom(&[0, 1, 2])])
    );
}

/// The same finds as [`Subtle`], with no hint of where they lie.
struct Flat;

impl Objective for Flat {
    fn judge(&self, _: &Hom, kills: &TestSet, _: &Pool, _: &mut TestSet) -> Fitness {
        Fitness {
            value: 0.5,
            found: kills.is_empty(),
            ..Fitness::default()
        }
    }
}

/// Each of the planted FOMs, one in ten, silences a test; four of them silence all.
fn total_finds(objective: &dyn Objective, strategy: &dyn Strategy) -> usize {
    let mut target = Scripted::new(120, |foms| {
        let planted = foms.iter().filter(|&&fom| fom % 10 == 0).count() as u32;
        Some((if foms.len() == 1 { 0 } else { planted }..4).collect())
    });
    target.variables = (0..120).map(|fom| vec![fom / 60]).collect();
    let limits = Limits::to_degree(5).with_budget(4000);
    (0..30)
        .map(|seed| {
            run_for(objective, &target, strategy, limits, seed)
                .finds
                .len()
        })
        .sum()
}

#[test]
fn the_searches_that_read_fitness_beat_random_on_a_gradient_and_not_without_one() {
    let random = total_finds(&Subtle::default(), &Random);
    assert!(random > 0);
    for name in ["genetic", "local", "data-guided", "test-guided"] {
        let strategy = Registry::default()
            .configure(name, Default::default())
            .unwrap()
            .strategy;
        let (sloped, flat) = (
            total_finds(&Subtle::default(), &*strategy),
            total_finds(&Flat, &*strategy),
        );
        assert!(
            sloped > 10 * random,
            "{name} finds {sloped}, and random {random}"
        );
        assert!(
            flat < 2 * random,
            "{name} finds {flat} on flat fitness, and random {random}"
        );
    }
}

#[test]
fn random_search_draws_each_degree_equally_often() {
    let trial = run(
        &Scripted::new(2000, |foms| {
            Some(if foms.len() == 1 { vec![0] } else { vec![] })
        }),
        &Random,
        Limits::to_degree(4).with_budget(6000),
        1,
    );
    for degree in 2..=4 {
        let count = trial
            .finds
            .iter()
            .filter(|find| find.hom.degree() == degree)
            .count();
        assert!((1850..2150).contains(&count), "{count} of degree {degree}");
    }
}

#[test]
fn parameters_are_checked_by_name_type_and_range() {
    let problem = |name, parameters: serde_json::Value| {
        Registry::default()
            .configure(name, parameters.as_object().unwrap().clone())
            .err()
            .map(|error| error.to_string())
    };
    assert_eq!(
        problem("Genetic", serde_json::json!({"population": 10, "elite": 1})),
        None
    );
    assert!(
        problem("genetic", serde_json::json!({"population": 10}))
            .unwrap()
            .contains("more than `elite`")
    );
    assert!(
        problem("local", serde_json::json!({"neighbors": 1}))
            .unwrap()
            .contains("it has neighbours")
    );
    assert!(
        problem("local", serde_json::json!({"neighbours": 0}))
            .unwrap()
            .contains("`neighbours`")
    );
    assert!(
        problem("tabu", serde_json::json!({}))
            .unwrap()
            .contains("choose from exact")
    );
}
