//! Answers most runs without executing them, for targets whose runs are expensive.
//!
//! If a test's run under a subset of a mutant is known, and its footprint holds none of the
//! mutant's other FOMs, then the mutant has that same run.

mod answer;
mod first_order;
mod footprint;
mod higher_order;
mod runner;
#[cfg(test)]
mod tests;

pub use first_order::FirstOrderRuns;
pub use footprint::Footprint;
pub use runner::{Job, Kill, Run, Runner};

use crate::{
    FomId, Hom, MarkId, Outcome, Request, SiteId, Target, TargetError, TestId, VariableId, Want,
};
use answer::{Answer, Inferrer};
use first_order::FirstOrder;
use higher_order::HigherOrder;

/// The memory that the runs of HOMs may take, unless [`Inference::with_memory`] says otherwise.
const MEMORY: usize = 256 << 20;

/// A [`Target`] that asks its [`Runner`] only for the runs that it cannot infer.
pub struct Inference<R> {
    runner: R,
    first_order: FirstOrder,
    higher_order: HigherOrder,
}

impl<R: Runner> Inference<R> {
    /// Starts from each test's footprint on the original, where all of them pass.
    pub fn new(runner: R, original: Vec<Footprint>) -> Self {
        Self {
            first_order: FirstOrder::new(&runner, original),
            higher_order: HigherOrder::new(MEMORY),
            runner,
        }
    }

    /// Limits the bytes spent on the runs of HOMs. It changes the time, never the results.
    pub fn with_memory(mut self, bytes: usize) -> Self {
        self.higher_order.limit = bytes;
        self
    }

    /// The bytes that the runs of HOMs take now.
    pub fn memory(&self) -> usize {
        self.higher_order.bytes()
    }

    /// The runner underneath.
    pub fn runner(&self) -> &R {
        &self.runner
    }

    /// Each test's footprint on the original.
    pub fn original(&self) -> &[Footprint] {
        &self.first_order.original
    }

    /// A FOM's runs, killers first, once it has been run. A test that is absent does not reach it.
    pub fn runs_of(&self, fom: FomId) -> Option<&[(TestId, Run)]> {
        self.first_order.row(fom)
    }

    /// Every test that kills a mutant, in ascending order, with the reason.
    pub fn kills(&self, mutant: &Hom) -> Result<Vec<(TestId, Kill)>, TargetError> {
        let answers = self.answer(std::slice::from_ref(mutant), Want::Kills)?;
        let mut kills: Vec<_> = answers.iter().flat_map(Answer::reasons).collect();
        kills.sort_unstable();
        Ok(kills)
    }

    /// The first-order runs known so far.
    pub fn export(&self) -> FirstOrderRuns {
        self.first_order.export()
    }

    /// Takes back what [`Inference::export`] gave for the same FOMs and tests. Returns false, and
    /// takes nothing, if the numbers do not fit.
    pub fn import(&self, runs: FirstOrderRuns) -> bool {
        self.first_order.import(runs)
    }

    fn answer(&self, mutants: &[Hom], want: Want) -> Result<Vec<Answer>, TargetError> {
        let foms = mutants.iter().flat_map(|mutant| mutant.iter().copied());
        let mut new_rows = self.first_order.complete(&self.runner, foms)?;
        let mut inferrer = Inferrer::new(&self.first_order, &self.higher_order, want);
        let mut answers = Vec::with_capacity(mutants.len());
        for mutant in mutants {
            let mut answer = Answer::default();
            if mutant.degree() < 2 || self.runner.compiles(mutant)? {
                answer = inferrer.infer(mutant);
            } else {
                answer.uncompilable = true;
            }
            answer.executed = mutant.iter().filter_map(|fom| new_rows.remove(fom)).sum();
            answers.push(answer);
        }

        let jobs = mutants.iter().zip(&answers).map(|(mutant, answer)| Job {
            mutant,
            tests: &answer.open,
            stop_at_first_kill: want == Want::FirstKill,
        });
        let executed = execute_all(&self.runner, &jobs.collect::<Vec<_>>())?;
        for ((mutant, answer), runs) in mutants.iter().zip(&mut answers).zip(executed) {
            if !runs.is_empty() {
                answer.executed += runs.len() as u32;
                runs.iter()
                    .for_each(|(test, run)| answer.record(*test, run, want));
                self.higher_order
                    .remember(mutant, runs, &self.first_order.probes);
            }
        }
        Ok(answers)
    }

    /// Makes known the runs of `near`, and of `near` less each FOM. Every neighbour is one of
    /// these with at most one FOM more. Returns the number of runs executed.
    fn prepare(&self, near: &Hom) -> Result<u32, TargetError> {
        let smaller: Vec<_> = near.iter().map(|&fom| near.without(fom)).collect();
        let mut answers = self.answer(std::slice::from_ref(near), Want::Kills)?;
        answers.extend(self.answer(&smaller, Want::Kills)?);
        Ok(answers.iter().map(|answer| answer.executed).sum())
    }
}

/// Executes the jobs that have tests, and returns every job's runs. A run that the runner left
/// out would pass for a survival, so that is an error.
fn execute_all(
    runner: &impl Runner,
    jobs: &[Job<'_>],
) -> Result<Vec<Vec<(TestId, Run)>>, TargetError> {
    let mut runs = vec![Vec::new(); jobs.len()];
    let (places, busy): (Vec<usize>, Vec<Job<'_>>) = jobs
        .iter()
        .enumerate()
        .filter(|(_, job)| !job.tests.is_empty())
        .unzip();
    if !busy.is_empty() {
        runner.execute(&busy, &mut |job, test, run| {
            runs[places[job]].push((test, run))
        })?;
    }
    for (job, runs) in jobs.iter().zip(&runs) {
        let stopped = job.stop_at_first_kill && runs.iter().any(|(_, run)| run.kill.is_some());
        if runs.len() != job.tests.len() && !stopped {
            let (asked, got) = (job.tests.len(), runs.len());
            return Err(
                format!("{asked} test runs were asked for, and {got} were reported").into(),
            );
        }
    }
    Ok(runs)
}

impl<R: Runner> Target for Inference<R> {
    fn fom_count(&self) -> usize {
        self.runner.fom_count()
    }

    fn test_count(&self) -> usize {
        self.first_order.original.len()
    }

    fn sites(&self, fom: FomId) -> Vec<SiteId> {
        self.runner.sites(fom)
    }

    fn marks(&self, fom: FomId) -> Vec<MarkId> {
        self.runner.marks(fom)
    }

    fn variables(&self, fom: FomId) -> Vec<VariableId> {
        self.runner.variables(fom)
    }

    fn grain(&self) -> usize {
        self.runner.grain()
    }

    fn run(
        &self,
        request: Request<'_>,
        report: &mut dyn FnMut(&Outcome),
    ) -> Result<(), TargetError> {
        let mut prepared = request.near.map_or(Ok(0), |near| self.prepare(near))?;
        let mut outcome = Outcome::default();
        // Within one pass no mutant profits from another's runs, and all of them are held at once.
        for mutants in request.mutants.chunks(self.grain().max(1)) {
            for mut answer in self.answer(mutants, request.want)? {
                answer.executed += std::mem::take(&mut prepared);
                answer.fill(&mut outcome, request.want);
                report(&outcome);
            }
        }
        Ok(())
    }

    fn forget(&self) {
        self.higher_order.clear();
    }
}
