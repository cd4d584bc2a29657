//! What the search needs from the thing that it mutates.

use crate::{FomId, Hom, MarkId, SiteId, TestSet, VariableId};

/// A fault of the machine or of homhunt that stopped a run. It is never a kill.
pub type TargetError = Box<dyn std::error::Error + Send + Sync>;

/// A subject with its FOMs and its tests, all of which pass on the original.
pub trait Target: Sync {
    /// The number of FOMs; their ids count from 0.
    fn fom_count(&self) -> usize;

    /// The number of tests; their ids count from 0.
    fn test_count(&self) -> usize;

    /// The sites that a FOM occupies: at least one. Under a budget `exact` does better where
    /// sites that lie close together have close numbers.
    fn sites(&self, fom: FomId) -> Vec<SiteId>;

    /// Runs the tests on each mutant of the request, and calls `report` once for each, in order.
    ///
    /// Several threads call this at once. What it reports, `executed` aside, depends only on the
    /// mutant and on what is wanted.
    fn run(
        &self,
        request: Request<'_>,
        report: &mut dyn FnMut(&Outcome),
    ) -> Result<(), TargetError>;

    /// A FOM is in a footprint that holds any of these. A test that kills a mutant must still kill
    /// it when FOMs are added that are all outside that run's footprint. By default the marks are
    /// the sites; finer marks leave `exact` fewer candidates.
    fn marks(&self, fom: FomId) -> Vec<MarkId> {
        self.sites(fom)
            .into_iter()
            .map(|site| MarkId(site.0))
            .collect()
    }

    /// The variables that a FOM touches.
    fn variables(&self, _fom: FomId) -> Vec<VariableId> {
        Vec::new()
    }

    /// Whether a FOM is equivalent alone by construction, and joins the pool all the same.
    fn is_latent(&self, _fom: FomId) -> bool {
        false
    }

    /// How many mutants are worth handing to one thread. It changes the time, never the results.
    fn grain(&self) -> usize {
        256
    }

    /// Drops every remembered run but those of the original and of single FOMs.
    fn forget(&self) {}
}

/// How much the caller needs to know about each mutant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    /// Only whether some test kills it: `kills` is empty or holds at least one killer.
    FirstKill,
    /// Every test that kills it.
    Kills,
    /// Every test that kills it, and the footprints of those runs.
    Footprints,
}

/// A batch of mutants to run.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// Sets of compatible FOMs, of any degree from 1.
    pub mutants: &'a [Hom],
    /// What to find out.
    pub want: Want,
    /// A mutant that most of the batch differs little from, whose runs may be worth keeping.
    pub near: Option<&'a Hom>,
}

impl<'a> Request<'a> {
    /// A batch with no hint.
    pub fn new(mutants: &'a [Hom], want: Want) -> Self {
        Self {
            mutants,
            want,
            near: None,
        }
    }
}

/// What the tests did to one mutant. A target fills one of these again and again.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// The FOMs do not compile together, so no test ran.
    pub uncompilable: bool,
    /// The tests that kill it.
    pub kills: TestSet,
    /// Under [`Want::Footprints`], the footprint of each killing run. Runs with the same
    /// footprint need only one entry. An uncompilable mutant may have one entry, which every
    /// compilable superset meets; with none, any FOM might repair it.
    pub footprints: Footprints,
    /// The test runs that were executed for this answer, and not inferred.
    pub executed: u32,
}

impl Outcome {
    /// Makes it ready for the next mutant.
    #[inline]
    pub fn clear(&mut self) {
        self.uncompilable = false;
        self.kills.clear();
        self.footprints.clear();
        self.executed = 0;
    }

    /// Whether it compiles and no test kills it.
    #[inline]
    pub fn survives(&self) -> bool {
        !self.uncompilable && self.kills.is_empty()
    }
}

/// Several footprints. Each lists marks in any order, and may repeat them.
#[derive(Clone, Debug, Default)]
pub struct Footprints {
    marks: Vec<MarkId>,
    ends: Vec<usize>,
}

impl Footprints {
    /// Adds one run's footprint.
    #[inline]
    pub fn push(&mut self, marks: impl IntoIterator<Item = MarkId>) {
        self.marks.extend(marks);
        self.ends.push(self.marks.len());
    }

    /// Removes them all.
    #[inline]
    pub fn clear(&mut self) {
        self.marks.clear();
        self.ends.clear();
    }

    /// The number of footprints.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The footprints, in the order pushed.
    pub fn iter(&self) -> impl Iterator<Item = &[MarkId]> {
        let starts = std::iter::once(0).chain(self.ends.iter().copied());
        starts
            .zip(&self.ends)
            .map(|(start, &end)| &self.marks[start..end])
    }
}
