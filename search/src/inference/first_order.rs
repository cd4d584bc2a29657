//! The runs of the original and of each FOM alone, which are kept for good.

use super::footprint::{Interner, Probe};
use super::{Footprint, Job, Kill, Run, Runner, execute_all};
use crate::{FomId, Hom, TargetError, TestId};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

/// A FOM's runs, for the tests that reach it in the original. Killers come first.
type Row = Box<[(TestId, Run)]>;

pub(super) struct FirstOrder {
    pub original: Vec<Footprint>,
    pub probes: Vec<Probe>,
    rows: Vec<OnceLock<Row>>,
    footprints: Interner,
}

/// The first-order runs known so far, in a form to store between commands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FirstOrderRuns {
    footprints: Vec<Vec<(u32, u64)>>,
    rows: Vec<Option<Vec<StoredRun>>>,
}

/// A test, how it kills, and the index of its footprint.
type StoredRun = (u32, Option<Kill>, u32);

impl FirstOrderRuns {
    /// The number of FOMs whose runs it holds.
    pub fn fom_count(&self) -> usize {
        self.rows.iter().flatten().count()
    }
}

impl FirstOrder {
    pub fn new(runner: &impl Runner, original: Vec<Footprint>) -> Self {
        let foms = FomId::all(runner.fom_count());
        Self {
            original,
            probes: foms
                .clone()
                .map(|fom| Probe::new(runner.marks(fom)))
                .collect(),
            rows: foms.map(|_| OnceLock::new()).collect(),
            footprints: Interner::default(),
        }
    }

    #[inline]
    pub fn row(&self, fom: FomId) -> Option<&[(TestId, Run)]> {
        self.rows[fom.index()].get().map(|row| &**row)
    }

    /// Executes the rows that these FOMs still lack. Returns each with its number of runs.
    pub fn complete(
        &self,
        runner: &impl Runner,
        foms: impl Iterator<Item = FomId>,
    ) -> Result<FxHashMap<FomId, u32>, TargetError> {
        let mut missing: Vec<_> = foms.filter(|&fom| self.row(fom).is_none()).collect();
        missing.sort_unstable();
        missing.dedup();
        let work: Vec<_> = missing
            .iter()
            .map(|&fom| (Hom::from([fom]), self.reaching(fom)))
            .collect();
        let jobs: Vec<_> = work
            .iter()
            .map(|(mutant, tests)| Job {
                mutant,
                tests,
                stop_at_first_kill: false,
            })
            .collect();
        let mut executed = FxHashMap::default();
        for (fom, mut runs) in missing.into_iter().zip(execute_all(runner, &jobs)?) {
            executed.insert(fom, runs.len() as u32);
            runs.sort_unstable_by_key(|(test, run)| (run.kill.is_none(), *test));
            for (_, run) in &mut runs {
                self.footprints.share(&mut run.footprint);
            }
            self.rows[fom.index()].get_or_init(|| runs.into());
        }
        Ok(executed)
    }

    fn reaching(&self, fom: FomId) -> Vec<TestId> {
        let probe = &self.probes[fom.index()];
        TestId::all(self.original.len())
            .filter(|test| self.original[test.index()].meets(probe))
            .collect()
    }

    pub fn export(&self) -> FirstOrderRuns {
        let mut stored = FirstOrderRuns::default();
        let mut indices = FxHashMap::default();
        for row in &self.rows {
            stored.rows.push(row.get().map(|row| {
                let runs = row.iter().map(|(test, run)| {
                    let index = *indices.entry(&run.footprint).or_insert_with(|| {
                        stored
                            .footprints
                            .push(run.footprint.sparse_words().collect());
                        stored.footprints.len() as u32 - 1
                    });
                    (test.0, run.kill, index)
                });
                runs.collect()
            }));
        }
        stored
    }

    pub fn import(&self, stored: FirstOrderRuns) -> bool {
        let fits = |run: &StoredRun| {
            (run.0 as usize) < self.original.len() && (run.2 as usize) < stored.footprints.len()
        };
        if stored.rows.len() != self.rows.len() || !stored.rows.iter().flatten().flatten().all(fits)
        {
            return false;
        }
        let footprints: Vec<_> = stored
            .footprints
            .into_iter()
            .map(Footprint::from_sparse_words)
            .collect();
        for (row, runs) in self.rows.iter().zip(stored.rows) {
            let Some(runs) = runs else { continue };
            let runs = runs.into_iter().map(|(test, kill, index)| {
                let footprint = footprints[index as usize].clone();
                (TestId(test), Run { kill, footprint })
            });
            row.get_or_init(|| runs.collect());
        }
        true
    }
}
