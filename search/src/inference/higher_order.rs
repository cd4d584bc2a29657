//! The runs of HOMs, kept while there is room.

use super::Run;
use super::footprint::{Interner, Probe};
use crate::{FomId, Hom, TestId};
use dashmap::DashMap;
use rustc_hash::FxBuildHasher;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// What a map entry costs beside its runs.
const ENTRY_BYTES: usize = 128;

/// Each run is filed under the FOMs of its mutant that it reached. The others made no difference,
/// so it can stand for mutants that lack them too.
pub(super) struct HigherOrder {
    runs: DashMap<Hom, Vec<(TestId, Run)>, FxBuildHasher>,
    footprints: Interner,
    bytes: AtomicUsize,
    pub limit: usize,
}

impl HigherOrder {
    pub fn new(limit: usize) -> Self {
        Self {
            runs: DashMap::default(),
            footprints: Interner::default(),
            bytes: AtomicUsize::new(0),
            limit,
        }
    }

    /// Shows the runs that reached exactly these FOMs of their mutant, if there are any.
    #[inline]
    pub fn read(&self, reached: &[FomId], look: impl FnOnce(&[(TestId, Run)])) {
        if let Some(runs) = self.runs.get(reached) {
            look(&runs);
        }
    }

    pub fn remember(&self, mutant: &Hom, runs: Vec<(TestId, Run)>, probes: &[Probe]) {
        let reached = |run: &Run| -> Hom {
            let foms = mutant.iter().copied();
            foms.filter(|fom| run.footprint.meets(&probes[fom.index()]))
                .collect()
        };
        let mut bytes = 0;
        for (test, mut run) in runs {
            let key = reached(&run);
            if key.degree() < 2 {
                continue;
            }
            bytes += self.footprints.share(&mut run.footprint);
            let mut known = self.runs.entry(key).or_insert_with(|| {
                bytes += ENTRY_BYTES;
                Vec::new()
            });
            if let Err(at) = known.binary_search_by_key(&test, |known| known.0) {
                let before = known.capacity();
                known.insert(at, (test, run));
                bytes += (known.capacity() - before) * size_of::<(TestId, Run)>();
            }
        }
        // Searches move on, so old runs are of little use and starting afresh costs little.
        if self.bytes.fetch_add(bytes, Relaxed) + bytes > self.limit {
            self.clear();
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    pub fn clear(&self) {
        self.bytes.store(0, Relaxed);
        self.runs.clear();
        self.footprints.clear();
    }
}
