//! Strengthened suites, judged by running each mutant as a machine of its own.

use crate::{any_mutants, any_suite, compatible, machine_of};
use homhunt_fsm::{MachineTarget, Suite, plain, strengthen};
use homhunt_search::{FomId, Hom};
use rand::RngExt;
use std::sync::Arc;

#[test]
fn a_strengthened_suite_kills_every_killable_mutant_and_has_no_input_to_spare() {
    let (mut extended, mut added) = (0, 0);
    for seed in 0..150 {
        let (mutants, mut rng) = any_mutants(seed, 5);
        let mutants = Arc::new(mutants);
        if mutants.is_empty() {
            continue;
        }
        let machine = machine_of(&mutants);
        let before = any_suite(machine, &mut rng, seed as usize % 4);
        let target = MachineTarget::new(Arc::clone(&mutants), &before).unwrap();
        let mut fom = || FomId::at(rng.random_range(0..mutants.len()));
        let homs: Vec<Hom> = (0..40)
            .map(|at| (0..=at % 3).map(|_| fom()).collect())
            .filter(|hom: &Hom| compatible(&target, hom))
            .collect();
        let killable: Vec<_> = (homs.iter().map(|hom| mutants.apply(hom)))
            .filter(|mutant| plain::shortest_kill(machine, mutant).is_some())
            .collect();
        let kills_all = |suite: &Suite| {
            (killable.iter()).all(|mutant| !plain::killers(machine, mutant, suite).is_empty())
        };

        let after = strengthen(&mutants, &before, &homs, seed).unwrap();
        assert!(kills_all(&after), "seed {seed}");
        assert!(after.len() >= before.len());
        for (at, test) in after.iter().enumerate() {
            let given = before.iter().nth(at);
            assert_eq!(machine.walk(machine.initial(), test).count(), test.len());
            assert!(given.map_or(!test.is_empty(), |given| test.starts_with(given)));
            if given != Some(test) {
                *if given.is_some() {
                    &mut extended
                } else {
                    &mut added
                } += 1;
                let shorter: Suite = (after.iter().enumerate())
                    .map(|(other, test)| &test[..test.len() - usize::from(other == at)])
                    .collect();
                assert!(!kills_all(&shorter), "seed {seed}, test {at}");
            }
        }
    }
    assert!(extended > 50 && added > 50, "{extended}, {added}");
}
