//! A target whose kill sets a test dictates, and which notes what it is asked.

use homhunt_search::{
    FomId, Hom, Outcome, Request, SiteId, Target, TargetError, TestId, VariableId,
};
use std::collections::BTreeSet;
use std::sync::Mutex;

pub struct Scripted<F> {
    foms: usize,
    /// The killers of a set of FOMs, or `None` where it does not compile.
    kills: F,
    pub variables: Vec<Vec<u32>>,
    asked: Mutex<BTreeSet<Hom>>,
}

impl<F: Fn(&[u32]) -> Option<Vec<u32>> + Sync> Scripted<F> {
    pub fn new(foms: usize, kills: F) -> Self {
        Self {
            foms,
            kills,
            variables: vec![vec![]; foms],
            asked: Mutex::default(),
        }
    }

    pub fn homs_asked(&self) -> BTreeSet<Hom> {
        self.asked.lock().unwrap().clone()
    }
}

impl<F: Fn(&[u32]) -> Option<Vec<u32>> + Sync> Target for Scripted<F> {
    fn fom_count(&self) -> usize {
        self.foms
    }

    fn test_count(&self) -> usize {
        64
    }

    fn sites(&self, fom: FomId) -> Vec<SiteId> {
        vec![SiteId(fom.0)]
    }

    fn variables(&self, fom: FomId) -> Vec<VariableId> {
        self.variables[fom.index()]
            .iter()
            .copied()
            .map(VariableId)
            .collect()
    }

    fn run(
        &self,
        request: Request<'_>,
        report: &mut dyn FnMut(&Outcome),
    ) -> Result<(), TargetError> {
        let mut outcome = Outcome::default();
        for mutant in request.mutants {
            let kills = (self.kills)(&mutant.iter().map(|fom| fom.0).collect::<Vec<_>>());
            outcome.clear();
            outcome.uncompilable = kills.is_none();
            kills
                .into_iter()
                .flatten()
                .for_each(|test| outcome.kills.insert(TestId(test)));
            if mutant.degree() > 1 && self.foms < 50 {
                self.asked.lock().unwrap().insert(mutant.clone());
            }
            report(&outcome);
        }
        Ok(())
    }
}
