//! Making a suite kill given mutants, with few more inputs.

mod distance;
mod draft;
mod extend;
mod herd;

use crate::{Change, MachineTarget, Mutants, Suite, UndefinedInput};
use draft::Draft;
use herd::Herd;
use homhunt_search::{Hom, Request, Rng, Want, run_all};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::sync::Arc;

/// The most mutants that are run side by side, which bounds the memory.
const HERD_SIZE: usize = 200_000;

/// What the passes may take between them, in mutants and inputs of the suite, and their most.
const EFFORT: usize = 300_000;
const MAX_PASSES: usize = 100;

/// A suite that kills each of these mutants that is not equivalent.
///
/// Its first tests are those of `suite`, in order, some of them extended. New tests follow.
pub fn strengthen(
    mutants: &Arc<Mutants>,
    suite: &Suite,
    homs: &[Hom],
    seed: u64,
) -> Result<Suite, UndefinedInput> {
    let (mut suite, mut rng) = (suite.clone(), Rng::seed_from_u64(seed));
    for homs in homs.chunks(HERD_SIZE) {
        let target = MachineTarget::new(Arc::clone(mutants), &suite)?;
        let request = Request::new(homs, Want::FirstKill);
        let alive = run_all(&target, request, |(): &mut (), hom, outcome| {
            outcome.survives().then(|| hom.clone())
        });
        let alive = alive.expect("a machine's runs cannot fail");
        let alive: Vec<Hom> = alive.into_iter().flatten().collect();
        if !alive.is_empty() {
            suite = kill_all(mutants, &suite, &alive, &mut rng);
        }
    }
    Ok(suite)
}

/// Builds a draft, and then again and again redoes a random part of it, keeping the cheaper.
fn kill_all(mutants: &Mutants, suite: &Suite, homs: &[Hom], rng: &mut Rng) -> Suite {
    let herd = Herd::new(mutants, homs);
    let kin = kinship(mutants, homs);
    let passes = (EFFORT / (homs.len() + suite.symbols())).clamp(1, MAX_PASSES);
    // By member, how often a word had to be made for it. Those come first in the next pass.
    let mut trouble = vec![0u32; homs.len()];
    let mut best = Draft::new(&herd, suite);
    for pass in 0..passes {
        let mut draft = best.clone();
        let share = rng.random_range(0.4..0.9);
        draft.undo(|| rng.random_bool(share));
        let mut alive = draft.alive();
        alive.shuffle(rng);
        alive.sort_by_key(|member| Reverse(trouble[member.index()]));

        // A word mostly kills many of one kin, so each of them is worth the less.
        let (mut living, mut worth) = (vec![0.0; homs.len()], vec![0.0; homs.len()]);
        for member in &alive {
            living[kin[member.index()]] += 1.0;
        }
        for at in alive.iter().map(|member| member.index()) {
            worth[at] = 1.0 / living[kin[at]] + trouble[at].min(1) as f32;
        }
        draft.extend(worth, |extender| {
            for member in alive {
                trouble[member.index()] += u32::from(extender.kill(member, rng));
            }
        });
        draft.trim();
        if pass == 0 || draft.cost() <= best.cost() {
            best = draft;
        }
    }
    best.into_suite()
}

/// For each mutant, the first one that changes the same cells.
fn kinship(mutants: &Mutants, homs: &[Hom]) -> Vec<usize> {
    let mut first = FxHashMap::default();
    let cell = |change: Change| change.cell().map(|cell| (cell.state, cell.input));
    let kin = |(at, hom): (usize, &Hom)| {
        let cells: Vec<_> = mutants.changes(hom).into_iter().map(cell).collect();
        *first.entry(cells).or_insert(at)
    };
    homs.iter().enumerate().map(kin).collect()
}
