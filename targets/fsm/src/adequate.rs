//! The method `adequate`: a suite that kills every killable FOM, and has no test to spare.

use crate::{Equivalence, InputId, Machine, MachineTarget, Mutants, Suite};
use homhunt_search::{FomId, Hom, Outcome, Request, Rng, Target, TestId, Want, minimal_cover};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use std::sync::Arc;

/// Seeded random tests, plus witnesses until every killable one of these FOMs dies; then minimised.
pub fn adequate(mutants: &Arc<Mutants>, seed: u64) -> Suite {
    let machine = mutants.original().machine();
    let mut rng = Rng::seed_from_u64(seed);
    let mut suite: Suite = (0..mutants.original().defined().len())
        .map(|_| random_test(machine, &mut rng))
        .collect();
    let equivalence = Equivalence::new(Arc::clone(mutants));
    let everyone = || (0..mutants.len() as u32).into_par_iter().map(FomId);
    let killable = |fom, outcome: &Outcome| {
        (outcome.survives() && !equivalence.is_equivalent(&[fom])).then_some(fom)
    };
    let mut alive = sift(
        &target(mutants, &suite),
        everyone(),
        Want::FirstKill,
        killable,
    );
    while !alive.is_empty() {
        // Neighbours often fall to one test, so each round takes survivors that lie far apart.
        let stride = (alive.len() / suite.len().max(1)).clamp(16, 1024);
        let witnesses: Suite = (alive.par_iter().step_by(stride))
            .filter_map(|&fom| Some(equivalence.witness(&[fom])?.inputs))
            .collect::<Vec<_>>()
            .into_iter()
            .collect();
        let survives = |fom, outcome: &Outcome| outcome.survives().then_some(fom);
        alive = sift(
            &target(mutants, &witnesses),
            alive.into_par_iter(),
            Want::FirstKill,
            survives,
        );
        suite.extend(witnesses.iter());
    }
    // The kill matrix may be too large to hold, but the rows that the sole killers leave are few.
    let target = target(mutants, &suite);
    let sole_killer =
        |_, outcome: &Outcome| (outcome.kills.len() == 1).then(|| outcome.kills.to_vec()[0]);
    let mut kept = homhunt_search::TestSet::default();
    sift(&target, everyone(), Want::Kills, sole_killer)
        .into_iter()
        .for_each(|test| kept.insert(test));
    let left = |_, outcome: &Outcome| {
        (!outcome.survives() && outcome.kills.common(&kept) == 0).then(|| outcome.kills.to_vec())
    };
    let rows = sift(&target, everyone(), Want::Kills, left);
    let length = |test: TestId| suite.test(target.position(test)).len() as u64 + 1;
    let chosen = kept.to_vec().into_iter().chain(minimal_cover(rows, length));
    let mut positions: Vec<usize> = chosen.map(|test| target.position(test)).collect();
    positions.sort_unstable();
    positions
        .into_iter()
        .map(|position| suite.test(position))
        .collect()
}

fn target(mutants: &Arc<Mutants>, suite: &Suite) -> MachineTarget {
    MachineTarget::new(Arc::clone(mutants), suite)
        .expect("walks and witnesses use defined inputs only")
}

/// Runs FOMs, and keeps in order what `keep` makes of them, less immediate repeats.
fn sift<T: Send + PartialEq>(
    target: &MachineTarget,
    foms: impl IndexedParallelIterator<Item = FomId>,
    want: Want,
    keep: impl Fn(FomId, &Outcome) -> Option<T> + Sync,
) -> Vec<T> {
    let run = |mutants: Vec<Hom>| {
        let (mut next, mut kept) = (mutants.iter(), Vec::new());
        let mut report = |outcome: &Outcome| {
            kept.extend(next.next().and_then(|mutant| keep(mutant[0], outcome)))
        };
        target
            .run(Request::new(&mutants, want), &mut report)
            .expect("a machine's runs cannot fail");
        kept.dedup();
        kept
    };
    foms.map(|fom| Hom::from([fom]))
        .chunks(1024)
        .flat_map_iter(run)
        .collect()
}

/// A walk over defined inputs, of up to twice as many steps as there are states, and at most 40.
fn random_test(machine: &Machine, rng: &mut Rng) -> Vec<InputId> {
    let (mut state, mut test) = (machine.initial(), Vec::new());
    for _ in 0..rng.random_range(1..=(2 * machine.states().len() as u32).min(40)) {
        let mut input = InputId(rng.random_range(0..machine.inputs().len() as u32));
        if machine.get(state, input).is_none() {
            let Some(defined) = machine
                .input_ids()
                .filter(|&input| machine.get(state, input).is_some())
                .choose(rng)
            else {
                break;
            };
            input = defined;
        }
        state = machine.get(state, input).map_or(state, |to| to.target);
        test.push(input);
    }
    test
}
