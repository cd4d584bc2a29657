//! The mutants that a suite leaves alive.

use crate::progress::{Progress, search_error};
use crate::subject::Subject;
use anyhow::Result;
use homhunt_search::{FomId, Hom, Observer, Request, Want, run_all, slice_size};
use rayon::prelude::*;
use serde::Serialize;

/// Mutants that no test kills.
#[derive(Clone, Debug, Default)]
pub struct Left {
    /// The number that are proven equivalent.
    pub equivalent: usize,
    /// The others, in the order given.
    pub open: Vec<Hom>,
}

impl Left {
    /// Runs the suite on the subject's FOMs. Latent ones are no faults, and are not counted.
    pub(super) fn of_foms(subject: &dyn Subject) -> Result<Self> {
        let mut left = Self::default();
        let progress = Progress::new("Running FOMs", Some(subject.fom_count() as u64));
        let size = slice_size(subject.target());
        for start in (0..subject.fom_count()).step_by(size) {
            let foms: Vec<Hom> = (start..subject.fom_count().min(start + size))
                .map(|fom| Hom::from([FomId::at(fom)]))
                .collect();
            left.add(subject, &foms)?;
            progress.advance(foms.len() as u64, 0);
        }
        Ok(left)
    }

    /// Runs the suite on some more mutants.
    pub(super) fn add(&mut self, subject: &dyn Subject, mutants: &[Hom]) -> Result<()> {
        let target = subject.target();
        let request = Request::new(mutants, Want::FirstKill);
        let alive = run_all(target, request, |(): &mut (), mutant, outcome| {
            outcome.survives() && !mutant.iter().all(|&fom| target.is_latent(fom))
        })
        .map_err(|fault| search_error(fault.into()))?;
        let alive: Vec<&Hom> = (mutants.iter().zip(alive))
            .filter_map(|(mutant, alive)| alive.then_some(mutant))
            .collect();
        let proven = alive.par_iter().map(|mutant| subject.is_equivalent(mutant));
        let proven: Vec<bool> = proven.collect::<Result<_>>()?;
        for (mutant, proven) in alive.into_iter().zip(proven) {
            self.equivalent += usize::from(proven);
            self.open.extend((!proven).then(|| mutant.clone()));
        }
        Ok(())
    }
}

/// What a suite does to the FOMs of some operators.
#[derive(Clone, Debug, Serialize)]
pub struct FomScore {
    /// The operators.
    pub operators: Vec<String>,
    /// Whether the FOMs are only some of theirs.
    pub sampled: bool,
    /// The number of FOMs, less the latent ones.
    pub foms: usize,
    /// Those that some test kills.
    pub killed: usize,
    /// Those that no test could kill.
    pub equivalent: usize,
    /// The rest.
    pub survived: usize,
    /// killed / (foms − equivalent); none where that is 0 / 0.
    pub mutation_score: Option<f64>,
}

impl FomScore {
    /// The score of a suite that leaves these of the subject's FOMs.
    pub(super) fn new(subject: &dyn Subject, left: &Left, sampled: bool) -> Self {
        let target = subject.target();
        let foms = FomId::all(subject.fom_count())
            .filter(|&fom| !target.is_latent(fom))
            .count();
        let killable = foms - left.equivalent;
        let killed = killable - left.open.len();
        Self {
            operators: subject.overview().operators.clone(),
            sampled,
            foms,
            killed,
            equivalent: left.equivalent,
            survived: left.open.len(),
            mutation_score: (killable > 0).then(|| killed as f64 / killable as f64),
        }
    }
}
