//! Works out as many of one mutant's runs as the known runs of its subsets allow.

use super::first_order::FirstOrder;
use super::footprint::Probe;
use super::higher_order::HigherOrder;
use super::{Footprint, Kill, Run};
use crate::{FomId, Hom, Outcome, TestId, Want};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

/// Up to this degree every subset is looked up. Above it, only the smallest and largest are.
const ALL_SUBSETS: usize = 8;

/// What is known of a mutant so far.
#[derive(Default)]
pub(super) struct Answer {
    pub uncompilable: bool,
    /// The killing tests, with their footprints if those are wanted.
    kills: Vec<(TestId, Kill, Option<Footprint>)>,
    /// The tests that have to be executed.
    pub open: Vec<TestId>,
    pub executed: u32,
}

impl Answer {
    #[inline]
    pub fn record(&mut self, test: TestId, run: &Run, want: Want) {
        if let Some(kill) = run.kill {
            let footprint = (want == Want::Footprints).then(|| run.footprint.clone());
            self.kills.push((test, kill, footprint));
        }
    }

    pub fn reasons(&self) -> impl Iterator<Item = (TestId, Kill)> {
        self.kills.iter().map(|&(test, kill, _)| (test, kill))
    }

    pub fn fill(mut self, outcome: &mut Outcome, want: Want) {
        outcome.clear();
        outcome.uncompilable = self.uncompilable;
        outcome.executed = self.executed;
        for (test, ..) in &self.kills {
            outcome.kills.insert(*test);
        }
        if want == Want::Footprints {
            // The order must not show which runs were inferred.
            self.kills.sort_unstable_by_key(|kill| kill.0);
            let mut seen = FxHashSet::default();
            for footprint in self.kills.iter().filter_map(|kill| kill.2.as_ref()) {
                if seen.insert(footprint) {
                    outcome.footprints.push(footprint.marks());
                }
            }
        }
    }
}

/// Infers mutant after mutant, reusing its scratch space.
pub(super) struct Inferrer<'a> {
    first_order: &'a FirstOrder,
    higher_order: &'a HigherOrder,
    want: Want,
    /// For each test, whether its run under the current mutant is settled.
    settled: Vec<bool>,
}

impl<'a> Inferrer<'a> {
    pub fn new(first_order: &'a FirstOrder, higher_order: &'a HigherOrder, want: Want) -> Self {
        Self {
            first_order,
            higher_order,
            want,
            settled: vec![false; first_order.original.len()],
        }
    }

    /// The rows of the mutant's FOMs must be known. A test in none of them reaches no FOM, and
    /// passes as it does on the original.
    pub fn infer(&mut self, mutant: &Hom) -> Answer {
        let mut answer = Answer::default();
        let first_order = self.first_order;
        let rows = || {
            mutant
                .iter()
                .map(|&fom| first_order.row(fom).unwrap_or_default())
        };
        self.settled.fill(false);
        for (&fom, row) in mutant.iter().zip(rows()) {
            self.adopt(mutant, &[fom], row, &mut answer);
            if self.is_enough(&answer) {
                return answer;
            }
        }
        if rows().flatten().all(|(test, _)| self.settled[test.index()]) {
            return answer;
        }
        let higher_order = self.higher_order;
        for_each_subset(mutant, |subset| {
            higher_order.read(subset, |runs| self.adopt(mutant, subset, runs, &mut answer));
        });
        if self.is_enough(&answer) {
            return answer;
        }
        // A test that kills a constituent is the likeliest to kill the whole.
        let killers = rows().flat_map(|row| row.iter().take_while(|(_, run)| run.kill.is_some()));
        for (test, _) in killers.chain(rows().flatten()) {
            if !std::mem::replace(&mut self.settled[test.index()], true) {
                answer.open.push(*test);
            }
        }
        if self.want != Want::FirstKill {
            answer.open.sort_unstable();
        }
        answer
    }

    #[inline]
    fn is_enough(&self, answer: &Answer) -> bool {
        self.want == Want::FirstKill && !answer.kills.is_empty()
    }

    /// Takes over those runs of a subset that reach none of the mutant's other FOMs.
    #[inline]
    fn adopt(
        &mut self,
        mutant: &Hom,
        subset: &[FomId],
        runs: &[(TestId, Run)],
        answer: &mut Answer,
    ) {
        let others = mutant.iter().filter(|fom| !subset.contains(fom));
        let others: SmallVec<[&Probe; 8]> = others
            .map(|fom| &self.first_order.probes[fom.index()])
            .collect();
        for (test, run) in runs {
            if !self.settled[test.index()] && !others.iter().any(|other| run.footprint.meets(other))
            {
                self.settled[test.index()] = true;
                answer.record(*test, run, self.want);
                if self.is_enough(answer) {
                    return;
                }
            }
        }
    }
}

/// Visits subsets of two or more FOMs, the whole included.
fn for_each_subset(mutant: &Hom, mut visit: impl FnMut(&[FomId])) {
    if mutant.degree() > ALL_SUBSETS {
        visit(mutant);
        for (at, &fom) in mutant.iter().enumerate() {
            visit(&mutant.without(fom));
            mutant[..at]
                .iter()
                .for_each(|&earlier| visit(&[earlier, fom]));
        }
        return;
    }
    let mut subset = [FomId(0); ALL_SUBSETS];
    for members in (3..1u32 << mutant.degree())
        .rev()
        .filter(|members| !members.is_power_of_two())
    {
        let mut length = 0;
        for (at, &fom) in mutant.iter().enumerate() {
            subset[length] = fom;
            length += (members >> at & 1) as usize;
        }
        visit(&subset[..length]);
    }
}
