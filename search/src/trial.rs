//! One run of one strategy: its limits, and what came of it.

use crate::objective::{Goal, Objective};
use crate::{
    Decomposition, Evaluator, Hom, Observer, Outcome, Pool, Request, Rng, Stop, Strategy, Target,
    TargetError, TestSet, Want, run_all,
};
use serde::{Deserialize, Serialize};
use std::time::{Duration, Instant};

/// When a trial must end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The most distinct HOMs whose outcome the strategy may ask for.
    pub budget: Option<u64>,
    /// The most FOMs in one HOM.
    pub max_degree: usize,
    /// The most finds to keep.
    pub max_finds: usize,
}

impl Limits {
    /// No limit but the degree.
    pub fn to_degree(max_degree: usize) -> Self {
        Self {
            budget: None,
            max_degree,
            max_finds: usize::MAX,
        }
    }

    /// The same with a budget.
    pub fn with_budget(self, budget: u64) -> Self {
        Self {
            budget: Some(budget),
            ..self
        }
    }
}

/// Why a trial ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    /// Nothing was left to try.
    Exhausted,
    /// The budget was spent.
    Budget,
    /// A long run of proposals held nothing new and valid.
    Stalled,
    /// It reached the limit on finds.
    FindLimit,
    /// The observer cancelled it.
    Interrupted,
}

/// How a strategy got about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Steps {
    /// Moves to a better neighbour.
    pub moves: u64,
    /// Fresh starts after the first.
    pub restarts: u64,
    /// Generations bred.
    pub generations: u64,
}

/// A HOM that meets the objective.
#[derive(Clone, Debug)]
pub struct Find {
    /// Its FOMs.
    pub hom: Hom,
    /// The budget spent up to and including it.
    pub explored: u64,
    /// The time from the start of the trial to the end of its batch.
    pub elapsed: Duration,
    /// Whether smaller finds lie inside it.
    pub decomposition: Decomposition,
}

impl Find {
    /// Whether no proper subset is a find.
    pub fn is_minimal(&self) -> bool {
        self.decomposition == Decomposition::Minimal
    }
}

/// What came of one trial.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The finds, in the order found.
    pub finds: Vec<Find>,
    /// The distinct HOMs charged to the budget.
    pub explored: u64,
    /// Why it ended.
    pub ending: Ending,
    /// The finds hold every minimal one up to this degree; 1 where nothing is known.
    pub complete_to_degree: usize,
    /// Moves, restarts and generations.
    pub steps: Steps,
    /// Whether the strategy read footprints.
    pub used_footprints: bool,
    /// The test runs executed for it. This depends on what the target had cached.
    pub tests_executed: u64,
    /// The time spent waiting for the target.
    pub running: Duration,
    /// The time that the search took, `running` included. Deciding minimality comes after it.
    pub elapsed: Duration,
}

/// Everything that a trial needs but its strategy and generator.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    /// What is mutated.
    pub target: &'a dyn Target,
    /// The target's first-order results.
    pub pool: &'a Pool,
    /// What to look for.
    pub objective: &'a dyn Objective,
    /// When to end.
    pub limits: Limits,
    /// Who watches.
    pub observer: &'a dyn Observer,
}

impl Search<'_> {
    /// Runs one trial on the threads of the current rayon pool. Their number changes only the time.
    pub fn run(self, strategy: &dyn Strategy, rng: &mut Rng) -> Result<Trial, TargetError> {
        let started = Instant::now();
        let mut evaluator = Evaluator::new(self);
        let anything = self.limits.max_degree >= 2 && self.pool.members().len() >= 2;
        let result = if anything {
            strategy.search(&mut evaluator, rng)
        } else {
            Ok(())
        };
        let ending = match result {
            Ok(()) => Ending::Exhausted,
            Err(Stop::Ended(ending)) => ending,
            Err(Stop::Fault(fault)) => return Err(fault),
        };
        if !anything {
            evaluator.completed(self.limits.max_degree);
        }
        let mut trial = evaluator.finish(ending, started.elapsed());
        let homs: Vec<Hom> = trial.finds.iter().map(|find| find.hom.clone()).collect();
        for (find, decomposition) in trial.finds.iter_mut().zip(self.decompose(&homs)?) {
            find.decomposition = decomposition;
        }
        Ok(trial)
    }

    /// Whether each of these HOMs meets the objective, or `None` where it does not compile. It
    /// costs no budget.
    pub fn are_finds(&self, homs: &[Hom]) -> Result<Vec<Option<bool>>, TargetError> {
        let request = Request::new(homs, self.least_want());
        run_all(self.target, request, |scratch, hom, outcome| {
            (!outcome.uncompilable).then(|| self.is_find(hom, outcome, scratch))
        })
    }

    /// The least that tells a find from any other HOM.
    pub(crate) fn least_want(&self) -> Want {
        if self.objective.goal() == Goal::Survive {
            Want::FirstKill
        } else {
            Want::Kills
        }
    }

    pub(crate) fn is_find(&self, hom: &Hom, outcome: &Outcome, scratch: &mut TestSet) -> bool {
        if self.objective.goal() == Goal::Survive {
            return outcome.survives();
        }
        !outcome.uncompilable
            && self
                .objective
                .judge(hom, &outcome.kills, self.pool, scratch)
                .found
    }
}
