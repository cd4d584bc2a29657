//! Kill sets, witnesses and adequate suites.

use crate::{any_mutants, any_suite, compatible, machine_of};
use homhunt_fsm::{Equivalence, MachineTarget, Suite, adequate, plain};
use homhunt_search::{FomId, Hom, Request, Rng, Want, run_all};
use rand::RngExt;
use std::sync::Arc;

/// Every FOM, and some random HOMs.
fn some_mutants(target: &MachineTarget, foms: usize, rng: &mut Rng) -> Vec<Hom> {
    let draw = |_| {
        (0..rng.random_range(2..6))
            .map(|_| FomId::at(rng.random_range(0..foms)))
            .collect::<Hom>()
    };
    let homs = (0..foms.min(200))
        .map(draw)
        .filter(|hom| compatible(target, hom));
    FomId::all(foms)
        .map(|fom| Hom::from([fom]))
        .chain(homs)
        .collect()
}

#[test]
fn the_tuned_replay_gives_the_very_kill_sets_of_a_plain_one() {
    let mut survivors = 0;
    for seed in 0..400 {
        let (mutants, mut rng) = any_mutants(seed, 5);
        let mutants = Arc::new(mutants);
        let suite = any_suite(
            machine_of(&mutants),
            &mut rng,
            [0, 3, 12, 150][seed as usize % 4],
        );
        let target = MachineTarget::new(Arc::clone(&mutants), &suite).unwrap();
        let homs = some_mutants(&target, mutants.len(), &mut rng);
        let [first, all, with_footprints] =
            [Want::FirstKill, Want::Kills, Want::Footprints].map(|want| {
                let positions = |(): &mut (), _: &Hom, outcome: &homhunt_search::Outcome| {
                    let mut positions: Vec<usize> = outcome
                        .kills
                        .to_vec()
                        .into_iter()
                        .map(|test| target.position(test))
                        .collect();
                    positions.sort_unstable();
                    positions
                };
                run_all(&target, Request::new(&homs, want), positions).unwrap()
            });
        assert_eq!(all, with_footprints);
        for ((hom, kills), first) in homs.iter().zip(all).zip(first) {
            assert_eq!(
                kills,
                plain::killers(machine_of(&mutants), &mutants.apply(hom), &suite),
                "seed {seed}, {hom:?}"
            );
            assert!(
                first.is_empty() == kills.is_empty()
                    && first.iter().all(|test| kills.contains(test))
            );
            survivors += usize::from(kills.is_empty() && suite.len() > 100);
        }
    }
    assert!(survivors > 1000);
}

#[test]
fn a_witness_is_a_shortest_killing_test_and_there_is_none_only_for_equivalent_mutants() {
    let mut verdicts = [0; 2];
    for seed in 0..400 {
        let (mutants, mut rng) = any_mutants(seed, 5);
        let mutants = Arc::new(mutants);
        let (machine, equivalence) = (machine_of(&mutants), Equivalence::new(Arc::clone(&mutants)));
        let target = MachineTarget::new(Arc::clone(&mutants), &Suite::default()).unwrap();
        for hom in some_mutants(&target, mutants.len(), &mut rng) {
            let (mutant, witness) = (mutants.apply(&hom), equivalence.witness(&hom));
            assert_eq!(
                witness.as_ref().map(|witness| witness.inputs.len()),
                plain::shortest_kill(machine, &mutant),
                "seed {seed}"
            );
            assert_eq!(
                equivalence.is_equivalent(&hom),
                witness.is_none(),
                "seed {seed}, {hom:?}"
            );
            verdicts[usize::from(witness.is_some())] += 1;
            if let Some(witness) = witness {
                let last = witness.inputs.len() - 1;
                let output = |machine: &homhunt_fsm::Machine| {
                    machine
                        .walk(machine.initial(), &witness.inputs)
                        .nth(last)
                        .map(|to| to.output)
                };
                assert_eq!(
                    plain::first_difference(machine, &mutant, &witness.inputs),
                    Some(last)
                );
                assert_eq!(
                    (output(machine), output(&mutant)),
                    (Some(witness.expected), witness.actual)
                );
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 1000), "{verdicts:?}");
}

#[test]
fn an_adequate_suite_kills_every_killable_fom_and_needs_each_of_its_tests() {
    for seed in 0..150 {
        let mutants = Arc::new(any_mutants(seed, 6).0);
        let (machine, suite) = (machine_of(&mutants), adequate(&mutants, seed));
        let mut needed = vec![false; suite.len()];
        for mutant in FomId::all(mutants.len()).map(|fom| mutants.apply(&[fom])) {
            match plain::killers(machine, &mutant, &suite)[..] {
                [] => assert_eq!(plain::shortest_kill(machine, &mutant), None, "seed {seed}"),
                [only] => needed[only] = true,
                _ => {}
            }
        }
        assert!(needed.iter().all(|&needed| needed), "seed {seed}");
    }
}
