//! The rules that the evaluator holds every strategy to.

use crate::scripted::Scripted;
use crate::walks::Walks;
use crate::{hom, run, run_for};
use homhunt_search::objective::{Objective, StronglySubsuming, Subtle};
use homhunt_search::strategy::{Random, Registry};
use homhunt_search::{
    Ending, Evaluator, Limits, Observer, Pool, Rng, Search, Stop, Strategy, TestId, minimal_cover,
};
use rand::{RngExt, SeedableRng};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

struct Script<F>(F);

impl<F: Fn(&mut Evaluator<'_>) -> Result<(), Stop> + Send + Sync> Strategy for Script<F> {
    fn search(&self, evaluator: &mut Evaluator<'_>, _: &mut Rng) -> Result<(), Stop> {
        self.0(evaluator)
    }
}

#[test]
fn fitness_follows_the_published_formulas() {
    // C = {0, 1, 2}, I = {1} and K = {1, 5}, so U has four tests.
    let target = Scripted::new(2, |foms| {
        Some(match foms {
            [0] => vec![0, 1],
            [1] => vec![1, 2],
            _ => vec![1, 5],
        })
    });
    let value = |objective: &dyn Objective, expected: f64| {
        let script = Script(|evaluator: &mut Evaluator<'_>| {
            let fitness = evaluator.evaluate(&[hom(&[0, 1])])?[0].unwrap();
            assert_eq!((fitness.value, fitness.found), (expected, false));
            Ok(())
        });
        assert_eq!(
            run_for(objective, &target, &script, Limits::to_degree(2), 0).explored,
            1
        );
    };
    value(&Subtle::default(), 0.75 * 0.5 + 0.25 * 0.75);
    value(&Subtle { alpha: 1.0 }, 0.5);
    value(&Subtle { alpha: 0.0 }, 0.75);
    value(&StronglySubsuming, 0.5);
}

#[test]
fn only_distinct_homs_that_compile_are_charged() {
    // FOM 4 survives, and 0 with 1 does not compile.
    let target = Scripted::new(5, |foms| match foms {
        [0, 1] => None,
        [4] | [2, 3] | [1, 3] => Some(vec![]),
        _ => Some(vec![0]),
    });
    let script = Script(|evaluator: &mut Evaluator<'_>| {
        let proposals = [
            &[0, 1][..],
            &[0],
            &[0, 4],
            &[0, 9],
            &[0, 2, 3],
            &[2, 3],
            &[2, 3],
            &[0, 2],
        ]
        .map(hom);
        let values: Vec<_> = evaluator
            .evaluate(&proposals)?
            .iter()
            .map(|answer| answer.map(|fitness| fitness.value))
            .collect();
        assert_eq!(
            values,
            [
                None,
                None,
                None,
                None,
                None,
                Some(1.0),
                Some(1.0),
                Some(0.0)
            ]
        );
        assert_eq!(evaluator.remaining(), Some(1));
        evaluator
            .evaluate(&[&[0, 2][..], &[1, 2], &[1, 3]].map(hom))
            .map(drop)
    });
    let trial = run(&target, &script, Limits::to_degree(2).with_budget(3), 0);
    assert_eq!((trial.explored, trial.ending), (3, Ending::Budget));
    assert_eq!(
        trial
            .finds
            .iter()
            .map(|find| (&find.hom, find.explored))
            .collect::<Vec<_>>(),
        [(&hom(&[2, 3]), 1)]
    );
}

#[test]
fn every_strategy_ends_and_gives_the_same_trial_on_any_number_of_threads() {
    let registry = Registry::default();
    let threads = [1, 3].map(|count| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(count)
            .build()
            .unwrap()
    });
    for (seed, name) in (0..).zip(registry.names().repeat(4)) {
        let strategy = registry
            .configure(name, Default::default())
            .unwrap()
            .strategy;
        let objective: &dyn Objective = if seed % 2 == 0 {
            &Subtle::default()
        } else {
            &StronglySubsuming
        };
        let [one, three] = threads.each_ref().map(|threads| {
            let limits = Limits::to_degree(2 + seed as usize % 3).with_budget(40);
            let trial =
                threads.install(|| run_for(objective, &Walks::new(seed), &*strategy, limits, seed));
            let finds: Vec<_> = trial
                .finds
                .into_iter()
                .map(|find| (find.hom, find.explored, find.decomposition))
                .collect();
            (
                finds,
                trial.explored,
                trial.ending,
                trial.steps,
                trial.used_footprints,
            )
        });
        assert_eq!(one, three, "{name}");
        assert!(name == "exact" || !one.4, "{name} must not read footprints");
    }
}

#[test]
fn an_interrupted_trial_keeps_its_finds_and_so_does_one_at_the_limit() {
    struct Impatient(AtomicU64);
    impl Observer for Impatient {
        fn advance(&self, _: u64, finds: u64) {
            self.0.fetch_add(finds, Relaxed);
        }
        fn is_cancelled(&self) -> bool {
            self.0.load(Relaxed) > 0
        }
    }
    let target = &Scripted::new(500, |foms| {
        Some(if foms.len() == 1 { vec![0] } else { vec![] })
    });
    let (pool, observer) = (
        &Pool::build(target, &()).unwrap(),
        &Impatient(AtomicU64::new(0)),
    );
    let search = Search {
        target,
        pool,
        objective: &Subtle::default(),
        limits: Limits::to_degree(3),
        observer,
    };
    let trial = search.run(&Random, &mut Rng::seed_from_u64(0)).unwrap();
    assert_eq!(
        (trial.ending, trial.finds.len() as u64),
        (Ending::Interrupted, observer.0.load(Relaxed))
    );
    let trial = run(
        target,
        &Random,
        Limits {
            max_finds: 7,
            ..search.limits
        },
        0,
    );
    assert_eq!((trial.ending, trial.finds.len()), (Ending::FindLimit, 7));
}

#[test]
fn a_minimal_cover_meets_every_row_and_has_no_test_to_spare() {
    let rng = &mut Rng::seed_from_u64(0);
    for _ in 0..200 {
        let rows: Vec<Vec<TestId>> = (0..20)
            .map(|_| {
                (0..rng.random_range(0..5))
                    .map(|_| TestId(rng.random_range(0..15)))
                    .collect()
            })
            .collect();
        let chosen = minimal_cover(rows.clone(), |test| u64::from(test.0 % 3) + 1);
        let covers = |skip: Option<&TestId>| {
            rows.iter().all(|row| {
                row.is_empty()
                    || row
                        .iter()
                        .any(|test| chosen.contains(test) && Some(test) != skip)
            })
        };
        assert!(covers(None) && chosen.iter().all(|test| !covers(Some(test))));
    }
}
