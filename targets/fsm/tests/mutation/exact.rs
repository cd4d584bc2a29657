//! The exact search on machines.

use crate::{any_mutants, any_suite, compatible, machine_of};
use homhunt_fsm::method::{self, Options};
use homhunt_fsm::random::{self, Shape};
use homhunt_fsm::{Equivalence, MachineTarget, Mutants, Original, Suite, operator, plain};
use homhunt_search::objective::{Objective, StronglySubsuming, Subtle};
use homhunt_search::strategy::Exact;
use homhunt_search::{FomId, Hom, Limits, Permutation, Pool, Rng, Search, Target};
use rand::{RngExt, SeedableRng};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

fn exact(target: &MachineTarget, objective: &dyn Objective, degree: usize) -> BTreeSet<Hom> {
    let pool = &Pool::build(target, &()).unwrap();
    let search = Search {
        target,
        pool,
        objective,
        limits: Limits::to_degree(degree),
        observer: &(),
    };
    let trial = search.run(&Exact, &mut Rng::seed_from_u64(0)).unwrap();
    assert_eq!(trial.complete_to_degree, degree);
    trial.finds.into_iter().map(|find| find.hom).collect()
}

/// The killers of every FOM of the pool and every HOM to degree 3, by plain replay.
fn brute_force(
    mutants: &Arc<Mutants>,
    target: &MachineTarget,
    suite: &Suite,
) -> BTreeMap<Hom, Vec<usize>> {
    let killers = |hom: &Hom| plain::killers(machine_of(mutants), &mutants.apply(hom), suite);
    let is_split = |fom: &FomId| mutants.operator(*fom) == "split";
    let pool: Vec<FomId> = FomId::all(mutants.len())
        .filter(|fom| is_split(fom) || !killers(&Hom::from([*fom])).is_empty())
        .collect();
    let (mut all, mut sets) = (BTreeMap::new(), vec![Hom::default()]);
    for _ in 0..3 {
        let larger = sets.iter().flat_map(|set| {
            pool.iter()
                .filter(|&fom| Some(fom) > set.last())
                .map(|&fom| set.with(fom))
        });
        sets = larger.filter(|set| compatible(target, set)).collect();
        all.extend(
            sets.iter()
                .filter(|set| set.degree() == 1 || !set.iter().all(is_split))
                .map(|set| (set.clone(), killers(set))),
        );
    }
    all
}

#[test]
fn to_degree_3_exact_gives_the_very_finds_of_brute_force_under_both_objectives() {
    let (mut by_degree, mut subsuming) = ([0; 4], 0);
    for seed in 0..600 {
        let (mutants, mut rng) = any_mutants(seed, 4);
        // Brute force is cubic, so of many FOMs it gets a sample, with few of the numerous extra states.
        let wanted = |&number: &u64| {
            mutants.operator(FomId(number as u32)) != "extra-state" || number % 8 == 0
        };
        let mut numbers: Vec<u64> = Permutation::new(mutants.total(), &mut rng)
            .filter(wanted)
            .take(36)
            .collect();
        numbers.sort_unstable();
        let mutants = Arc::new(mutants.choose(numbers));
        let tests = rng.random_range(1..14);
        let suite = any_suite(machine_of(&mutants), &mut rng, tests);
        let target = MachineTarget::new(Arc::clone(&mutants), &suite).unwrap();
        let killers = brute_force(&mutants, &target, &suite);
        let homs = || killers.keys().filter(|set| set.degree() > 1);

        let subtle = |set: &Hom| set.degree() > 1 && killers.get(set).is_some_and(Vec::is_empty);
        let minimal: BTreeSet<Hom> = homs()
            .filter(|hom| subtle(hom) && !hom.iter().any(|&fom| subtle(&hom.without(fom))))
            .cloned()
            .collect();
        assert_eq!(
            exact(&target, &Subtle::default(), 3),
            minimal,
            "seed {seed}"
        );
        minimal.iter().for_each(|hom| by_degree[hom.degree()] += 1);

        let kills_all = |hom: &Hom, test| {
            hom.iter()
                .all(|&fom| killers[&Hom::from([fom])].contains(test))
        };
        let subsumes = |hom: &&Hom| {
            !killers[*hom].is_empty() && killers[*hom].iter().all(|test| kills_all(hom, test))
        };
        let expected: BTreeSet<Hom> = homs().filter(subsumes).cloned().collect();
        assert_eq!(
            exact(&target, &StronglySubsuming, 3),
            expected,
            "seed {seed}"
        );
        subsuming += expected.len();
    }
    assert!(
        by_degree[2] > 300 && by_degree[3] > 300 && subsuming > 300,
        "too few cases: {by_degree:?}, {subsuming}"
    );
}

#[test]
fn a_suite_complete_for_k_extra_states_leaves_no_killable_hom_with_k_splits_or_fewer() {
    let mut with_more_splits = 0;
    for seed in 0..300 {
        let rng = &mut Rng::seed_from_u64(seed);
        let machine = random::machine(
            Shape::complete(rng.random_range(2..7), 2 + seed as usize % 3 / 2, 3),
            rng,
        )
        .unwrap();
        let (name, extra_states) = (["w", "wp"][seed as usize % 2], seed as usize / 2 % 2);
        let suite = method::by_name(name)
            .unwrap()
            .generate(
                &machine,
                &Options {
                    extra_states,
                    ..Options::default()
                },
            )
            .unwrap()
            .suite;
        let mutants = Arc::new(Mutants::new(
            Original::new(machine, None),
            &operator::for_search(),
        ));
        let (target, equivalence) = (
            MachineTarget::new(Arc::clone(&mutants), &suite).unwrap(),
            Equivalence::new(mutants),
        );
        for hom in exact(&target, &Subtle::default(), 3)
            .iter()
            .filter(|hom| equivalence.witness(hom).is_some())
        {
            assert!(
                hom.iter().filter(|&&fom| target.is_latent(fom)).count() > extra_states,
                "seed {seed}, {hom:?}"
            );
            with_more_splits += 1;
        }
    }
    // The same search does find HOMs with one split, where the suite allows for none.
    assert!(with_more_splits > 100);
}
