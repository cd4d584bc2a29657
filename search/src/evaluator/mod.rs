//! The one way from a strategy to the target. It counts the budget, removes duplicates, records
//! finds and reports progress, so that every strategy is held to the same rules.

mod probe;

pub use probe::Probe;

use crate::objective::{Fitness, Goal};
use crate::{
    Decomposition, Ending, Error, Find, Hom, Limits, Outcome, Pool, Request, Search, Steps,
    TargetError, TestSet, Trial, Want, run_all, slice_size,
};
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::time::{Duration, Instant};

/// So many duplicate or invalid proposals in a row end a trial as stalled.
pub const STALL_LIMIT: u64 = 200_000;

/// Tells a strategy to return. Pass it on with `?`.
#[derive(Debug)]
pub enum Stop {
    /// The trial is over.
    Ended(Ending),
    /// The target failed.
    Fault(TargetError),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        match error {
            Error::Interrupted => Self::Ended(Ending::Interrupted),
            Error::Target(fault) => Self::Fault(fault),
        }
    }
}

/// What a run means for the trial's accounts.
#[derive(Clone, Copy)]
struct Charge {
    compiles: bool,
    found: bool,
    executed: u32,
}

/// Answers a strategy's questions about HOMs.
pub struct Evaluator<'a> {
    search: Search<'a>,
    /// The HOMs asked about so far, found through `numbers`.
    asked: Vec<Hom>,
    numbers: HashTable<u32>,
    /// The fitness of each of `asked`, where [`Self::evaluate`] was asked.
    answers: Vec<Option<Fitness>>,
    remembers: bool,
    idle: u64,
    started: Instant,
    trial: Trial,
}

impl<'a> Evaluator<'a> {
    pub(crate) fn new(search: Search<'a>) -> Self {
        let expected = search.limits.budget.unwrap_or(0).min(1 << 20) as usize;
        let trial = Trial {
            finds: Vec::new(),
            explored: 0,
            ending: Ending::Exhausted,
            complete_to_degree: 1,
            steps: Steps::default(),
            used_footprints: false,
            tests_executed: 0,
            running: Duration::ZERO,
            elapsed: Duration::ZERO,
        };
        Self {
            search,
            asked: Vec::with_capacity(expected),
            numbers: HashTable::with_capacity(expected),
            answers: Vec::with_capacity(expected),
            remembers: true,
            idle: 0,
            started: Instant::now(),
            trial,
        }
    }

    pub(crate) fn finish(self, ending: Ending, elapsed: Duration) -> Trial {
        Trial {
            ending,
            elapsed,
            ..self.trial
        }
    }

    /// The FOMs to build from, with their kill sets, sites and variables.
    pub fn pool(&self) -> &'a Pool {
        self.search.pool
    }

    /// The trial's budget and highest degree.
    pub fn limits(&self) -> Limits {
        self.search.limits
    }

    /// What the objective's finds have in common.
    pub fn goal(&self) -> Goal {
        self.search.objective.goal()
    }

    /// The budget that is left, if there is one.
    pub fn remaining(&self) -> Option<u64> {
        self.search
            .limits
            .budget
            .map(|budget| budget - self.trial.explored)
    }

    /// The finds so far.
    pub fn finds(&self) -> &[Find] {
        &self.trial.finds
    }

    /// The counts of moves, restarts and generations, for the strategy to add to.
    pub fn steps(&mut self) -> &mut Steps {
        &mut self.trial.steps
    }

    /// States that every minimal find up to this degree has been proposed.
    pub fn completed(&mut self, degree: usize) {
        self.trial.complete_to_degree = degree;
    }

    /// The fitness of each proposal, or `None` for one that is not a HOM within the limits.
    /// Each distinct HOM is charged once, and recorded if it is a find.
    pub fn evaluate(&mut self, proposals: &[Hom]) -> Result<Vec<Option<Fitness>>, Stop> {
        self.evaluate_near(None, proposals)
    }

    /// As [`Self::evaluate`], for proposals that differ little from `near`.
    pub fn evaluate_near(
        &mut self,
        near: Option<&Hom>,
        proposals: &[Hom],
    ) -> Result<Vec<Option<Fitness>>, Stop> {
        let Search {
            objective,
            pool,
            limits,
            ..
        } = self.search;
        let mut numbers = Vec::with_capacity(proposals.len());
        let explored = self.trial.explored;
        while numbers.len() < proposals.len() {
            let (first, room) = (self.asked.len(), self.room()?);
            for hom in &proposals[numbers.len()..] {
                let valid = hom.degree() <= limits.max_degree && pool.admits(hom);
                numbers.push(valid.then(|| self.number(hom)));
                if self.asked.len() - first == room {
                    break;
                }
            }
            let asked = std::mem::take(&mut self.asked);
            let request = Request {
                mutants: &asked[first..],
                want: Want::Kills,
                near,
            };
            let answers = self.run(request, None, |scratch: &mut TestSet, hom, outcome| {
                let fitness = (!outcome.uncompilable)
                    .then(|| objective.judge(hom, &outcome.kills, pool, scratch));
                (fitness.is_some_and(|fitness| fitness.found), fitness)
            });
            self.asked = asked;
            self.answers.extend(answers?);
        }
        self.skipped(if self.trial.explored == explored {
            proposals.len().max(1) as u64
        } else {
            0
        })?;
        Ok(numbers
            .into_iter()
            .map(|number| self.answers[number?])
            .collect())
    }

    /// Counts proposals that the strategy itself threw away, so that it ends when it finds no other.
    pub fn skipped(&mut self, proposals: u64) -> Result<(), Stop> {
        self.check_cancelled()?;
        self.idle += proposals;
        if self.idle > STALL_LIMIT {
            return Err(Stop::Ended(Ending::Stalled));
        }
        Ok(())
    }

    /// Stops the strategy if the observer has cancelled the trial.
    pub fn check_cancelled(&self) -> Result<(), Stop> {
        if self.search.observer.is_cancelled() {
            Err(Stop::Ended(Ending::Interrupted))
        } else {
            Ok(())
        }
    }

    /// Opts in to footprints, which the trial's record then shows. A strategy uses either the probe
    /// or [`Self::evaluate`] on any one HOM.
    pub fn probe(&mut self) -> Probe<'_, 'a> {
        self.trial.used_footprints = true;
        Probe(self)
    }

    /// How many new HOMs may be run in one go.
    fn room(&self) -> Result<usize, Stop> {
        self.check_cancelled()?;
        match self
            .remaining()
            .unwrap_or(u64::MAX)
            .min(slice_size(self.search.target) as u64)
        {
            0 => Err(Stop::Ended(Ending::Budget)),
            room => Ok(room as usize),
        }
    }

    #[inline]
    fn number(&mut self, hom: &Hom) -> usize {
        let asked = &mut self.asked;
        let entry = self.numbers.entry(
            FxBuildHasher.hash_one(hom),
            |&number| asked[number as usize] == *hom,
            |&number| FxBuildHasher.hash_one(&asked[number as usize]),
        );
        let entry = entry.or_insert_with(|| {
            asked.push(hom.clone());
            asked.len() as u32 - 1
        });
        *entry.get() as usize
    }

    /// Whether this is the first time that the HOM is asked about.
    fn is_new(&mut self, hom: &Hom) -> bool {
        if self.remembers {
            self.asked.len() == self.number(hom)
        } else {
            !self.has_seen(hom)
        }
    }

    fn has_seen(&self, hom: &Hom) -> bool {
        let same = |&number: &u32| self.asked[number as usize] == *hom;
        !self.asked.is_empty()
            && self
                .numbers
                .find(FxBuildHasher.hash_one(hom), same)
                .is_some()
    }

    /// Runs HOMs and commits them in order: all, or those that `new` marks. `digest` says which are finds.
    fn run<S: Default, T: Send>(
        &mut self,
        request: Request<'_>,
        new: Option<&[bool]>,
        digest: impl Fn(&mut S, &Hom, &Outcome) -> (bool, T) + Sync,
    ) -> Result<Vec<T>, Stop> {
        let before = Instant::now();
        let results = run_all(self.search.target, request, |scratch, hom, outcome| {
            let (found, result) = digest(scratch, hom, outcome);
            (
                Charge {
                    compiles: !outcome.uncompilable,
                    found,
                    executed: outcome.executed,
                },
                result,
            )
        });
        // Ctrl-C may reach the target's own processes too, and their end is then no fault.
        let results =
            results.map_err(|fault| self.check_cancelled().err().unwrap_or(Stop::Fault(fault)))?;
        let now = Instant::now();
        let (trial, elapsed) = (&mut self.trial, now - self.started);
        trial.running += now - before;
        let (explored, finds) = (trial.explored, trial.finds.len());
        for (at, (charge, _)) in results.iter().enumerate() {
            trial.tests_executed += u64::from(charge.executed);
            if !charge.compiles || new.is_some_and(|new| !new[at]) {
                continue;
            }
            if charge.found {
                if trial.finds.len() == self.search.limits.max_finds {
                    return Err(Stop::Ended(Ending::FindLimit));
                }
                let (hom, decomposition) = (request.mutants[at].clone(), Decomposition::Minimal);
                trial.finds.push(Find {
                    hom,
                    explored: trial.explored + 1,
                    elapsed,
                    decomposition,
                });
            }
            trial.explored += 1;
            self.idle = 0;
        }
        self.search.observer.advance(
            trial.explored - explored,
            (trial.finds.len() - finds) as u64,
        );
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}
