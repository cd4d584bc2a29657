//! `exact` against brute force.

use crate::walks::Walks;
use crate::{run, run_for};
use homhunt_search::objective::StronglySubsuming;
use homhunt_search::strategy::{Enumeration, Exact};
use homhunt_search::{Decomposition, Ending, Hom, Limits, Trial};
use std::collections::BTreeSet;

fn finds(trial: &Trial) -> BTreeSet<Hom> {
    let finds: BTreeSet<Hom> = trial.finds.iter().map(|find| find.hom.clone()).collect();
    assert_eq!(finds.len(), trial.finds.len(), "a find is listed twice");
    finds
}

fn subtle(target: &Walks, degree: usize) -> BTreeSet<Hom> {
    target
        .homs(degree)
        .into_iter()
        .filter(|hom| target.kills(hom) == Some(vec![]))
        .collect()
}

fn decomposition(hom: &Hom, all: &BTreeSet<Hom>) -> Decomposition {
    let parts = all
        .iter()
        .filter(|part| *part != hom && part.is_subset(hom));
    match parts.flat_map(|part| part.iter().copied()).collect::<Hom>() {
        covered if covered.is_empty() => Decomposition::Minimal,
        covered if covered == *hom => Decomposition::Full,
        _ => Decomposition::Partial,
    }
}

#[test]
fn exact_lists_the_very_minimal_subtle_homs_of_brute_force_with_or_without_a_budget() {
    let mut by_degree = [0; 6];
    for seed in 0..400 {
        let target = Walks::new(seed);
        let all = subtle(&target, 5);
        let minimal: BTreeSet<Hom> = all
            .iter()
            .filter(|hom| decomposition(hom, &all) == Decomposition::Minimal)
            .cloned()
            .collect();
        minimal.iter().for_each(|hom| by_degree[hom.degree()] += 1);
        for limits in [
            Limits::to_degree(5),
            Limits::to_degree(5).with_budget(1_000_000),
        ] {
            let trial = run(&target, &Exact, limits, seed);
            assert_eq!(finds(&trial), minimal, "seed {seed}");
            assert!(trial.finds.iter().all(|find| find.is_minimal()));
            assert_eq!(
                (trial.ending, trial.complete_to_degree),
                (Ending::Exhausted, 5)
            );
            assert!(
                trial.explored <= target.homs(5).len() as u64,
                "seed {seed} charges a HOM twice"
            );
        }
    }
    assert!(
        by_degree[2..5].iter().all(|&count| count > 10),
        "too few cases: {by_degree:?}"
    );
}

#[test]
fn under_any_budget_exact_is_complete_to_the_degree_that_it_states() {
    let mut stated = BTreeSet::new();
    for seed in 0..300 {
        let (target, budget) = (Walks::new(seed), 1 + seed % 60);
        let trial = run(
            &target,
            &Exact,
            Limits::to_degree(4).with_budget(budget),
            seed,
        );
        let (all, found) = (subtle(&target, 4), finds(&trial));
        for hom in &all {
            let minimal = decomposition(hom, &all) == Decomposition::Minimal;
            assert!(
                if minimal {
                    found.contains(hom) || hom.degree() > trial.complete_to_degree
                } else {
                    !found.contains(hom)
                },
                "seed {seed}"
            );
        }
        assert!(
            trial.explored == budget
                || (trial.explored < budget && trial.ending == Ending::Exhausted)
        );
        stated.insert(trial.complete_to_degree);
    }
    assert_eq!(stated, BTreeSet::from([1, 2, 3, 4]));
}

#[test]
fn exact_lists_every_strongly_subsuming_hom_of_brute_force() {
    let mut larger = 0;
    for seed in 0..300 {
        let target = Walks::new(seed);
        let kills_all = |hom: &Hom, test: &usize| {
            hom.iter()
                .all(|&fom| target.kills(&Hom::from([fom])).unwrap().contains(test))
        };
        let subsumes = |hom: &Hom| {
            let kills = target.kills(hom).unwrap();
            !kills.is_empty() && kills.iter().all(|test| kills_all(hom, test))
        };
        let all: BTreeSet<Hom> = target.homs(4).into_iter().filter(subsumes).collect();
        let trial = run_for(
            &StronglySubsuming,
            &target,
            &Exact,
            Limits::to_degree(4),
            seed,
        );
        assert_eq!(finds(&trial), all, "seed {seed}");
        assert!(
            trial
                .finds
                .iter()
                .all(|find| find.decomposition == decomposition(&find.hom, &all))
        );
        larger += trial.finds.iter().filter(|find| !find.is_minimal()).count();
    }
    assert!(larger > 50, "too few cases: {larger}");
}

#[test]
fn enumeration_tries_every_hom_once_by_degree_and_each_find_is_classified_by_its_subsets() {
    let mut classes = BTreeSet::new();
    for seed in 0..100 {
        let target = Walks::new(seed);
        let (all, trial) = (
            subtle(&target, 5),
            run(&target, &Enumeration, Limits::to_degree(5), seed),
        );
        assert_eq!(
            (trial.explored as usize, trial.complete_to_degree),
            (target.homs(5).len(), 5)
        );
        assert_eq!(finds(&trial), all);
        assert!(trial.finds.is_sorted_by_key(|find| find.hom.degree()));
        for find in &trial.finds {
            assert_eq!(find.decomposition, decomposition(&find.hom, &all));
            classes.insert(find.decomposition);
        }
    }
    assert_eq!(classes.len(), 3);
}
