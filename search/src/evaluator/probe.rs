//! The evaluator's door for strategies that use footprints.

use super::{Evaluator, Stop};
use crate::{Hom, Outcome, Request, Search, TestSet, Want};

/// An evaluator that also gives outcomes whole, with their footprints.
pub struct Probe<'e, 'a>(pub(super) &'e mut Evaluator<'a>);

impl<'a> std::ops::Deref for Probe<'_, 'a> {
    type Target = Evaluator<'a>;

    fn deref(&self) -> &Evaluator<'a> {
        self.0
    }
}

impl<'a> Probe<'_, 'a> {
    /// The target and the observer, for first-order runs and marks, which cost no budget.
    pub(crate) fn search(&self) -> Search<'a> {
        self.0.search
    }

    /// The HOMs asked about while it still remembered them. Asking again costs no budget.
    pub fn seen(&self) -> &[Hom] {
        &self.0.asked
    }

    /// Promises that no HOM is proposed twice from now on, so that new ones need not be kept.
    pub fn stop_remembering(&mut self) {
        self.0.remembers = false;
    }

    /// Finds out which of these HOMs are finds, and no more: each run may stop at its first kill.
    pub fn screen(&mut self, mut homs: Vec<Hom>) -> Result<(), Stop> {
        self.check_cancelled()?;
        homs.retain(|hom| !self.0.has_seen(hom));
        self.run(&homs, Want::FirstKill, |(): &mut (), _, _| ())
            .map(drop)
    }

    /// Runs HOMs that the pool admits, and gives what `digest` makes of each outcome. Charges and records them as [`Evaluator::evaluate`] does.
    pub fn run<S: Default, T: Send>(
        &mut self,
        mut homs: &[Hom],
        want: Want,
        digest: impl Fn(&mut S, &Hom, &Outcome) -> T + Sync,
    ) -> Result<Vec<T>, Stop> {
        let search @ Search { pool, limits, .. } = self.0.search;
        let want = if want == Want::FirstKill {
            search.least_want()
        } else {
            want
        };
        let mut results = Vec::with_capacity(homs.len());
        while !homs.is_empty() {
            let slice;
            (slice, homs) = homs.split_at(self.0.room()?.min(homs.len()));
            if !slice
                .iter()
                .all(|hom| hom.degree() <= limits.max_degree && pool.admits(hom))
            {
                return Err(Stop::Fault(
                    "a strategy probed a set that is not a HOM".into(),
                ));
            }
            let new: Vec<bool> = slice.iter().map(|hom| self.0.is_new(hom)).collect();
            let digest = |(tests, scratch): &mut (TestSet, S), hom: &Hom, outcome: &Outcome| {
                (
                    search.is_find(hom, outcome, tests),
                    digest(scratch, hom, outcome),
                )
            };
            results.extend(self.0.run(Request::new(slice, want), Some(&new), digest)?);
        }
        self.0.answers.resize(self.0.asked.len(), None);
        Ok(results)
    }
}
