//! Every strongly subsuming HOM of one degree.
//!
//! Its constituents share a killing test. And a constituent that other tests kill as well needs
//! another one in its footprints, or those tests would kill the HOM too.

use super::first_order;
use super::reach::{MarkIndex, Reach};
use crate::rows::Rows;
use crate::{FomId, Hom, Pool, Probe, Stop, TestSet};
use rayon::prelude::*;

/// The sets that are extended together.
const SETS_AT_ONCE: usize = 64;

struct Sets<'a> {
    pool: &'a Pool,
    index: &'a MarkIndex,
    reached: &'a [Reach],
    /// By test, the FOMs that it kills.
    victims: Rows<FomId>,
    degree: usize,
}

pub(super) fn search(probe: &mut Probe<'_, '_>, degree: usize) -> Result<(), Stop> {
    let search = probe.search();
    let (pool, index, reached) = (
        search.pool,
        first_order::index(search)?,
        first_order::reached(search)?,
    );
    let kills = pool
        .members()
        .iter()
        .flat_map(|&fom| pool.kills(fom).iter().map(move |test| (test.index(), fom)));
    let singles: Vec<Hom> = pool.members().iter().map(|&fom| Hom::from([fom])).collect();
    Sets {
        pool,
        index,
        reached,
        victims: Rows::grouped(kills),
        degree,
    }
    .grow(probe, &singles)
}

impl Sets<'_> {
    fn grow(&self, probe: &mut Probe<'_, '_>, sets: &[Hom]) -> Result<(), Stop> {
        for sets in sets.chunks(SETS_AT_ONCE) {
            probe.check_cancelled()?;
            let larger: Vec<Hom> = sets
                .par_iter()
                .flat_map_iter(|set| self.extensions(set))
                .collect();
            if sets[0].degree() + 1 == self.degree {
                probe.screen(larger)?;
            } else {
                self.grow(probe, &larger)?;
            }
        }
        Ok(())
    }

    /// The set with each later FOM that keeps a common killer.
    fn extensions(&self, set: &Hom) -> Vec<Hom> {
        let mut killers = TestSet::default();
        self.pool.common_killers(set, &mut killers);
        let mut later: Vec<FomId> = Vec::new();
        for test in killers.to_vec() {
            let victims = self.victims.row(test.index());
            later.extend(&victims[victims.partition_point(|fom| Some(fom) <= set.last())..]);
        }
        later.sort();
        (later.chunk_by(FomId::eq))
            .filter(|same| self.pool.fits(same[0], set))
            .map(|same| (set.with(same[0]), same.len()))
            .filter(|(hom, common)| hom.degree() < self.degree || self.may_subsume(hom, *common))
            .map(|(hom, _)| hom)
            .collect()
    }

    fn may_subsume(&self, hom: &Hom, common_killers: usize) -> bool {
        hom.iter().all(|&fom| {
            let reached = &self.reached[fom.index()];
            self.pool.kills(fom).len() == common_killers
                || hom
                    .iter()
                    .any(|&other| other != fom && reached.contains(other, self.index))
        })
    }
}
