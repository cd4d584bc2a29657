//! Generated tests as the target of a search. They run as call sequences, so none is compiled.

use super::generator::Generator;
use super::test::Test;
use super::wire::{self, Ending};
use crate::build::Variant;
use crate::error::Result;
use homhunt_search::inference::{Inference, Job, Kill, Run, Runner};
use homhunt_search::{FomId, Hom, MarkId, SiteId, TargetError, TestId, VariableId};

/// Runs some generated tests under mutants.
pub struct Replay<'a> {
    generator: &'a Generator,
    tests: Vec<Test>,
    sites: Vec<Vec<SiteId>>,
}

impl Generator {
    /// The project's FOMs with these tests, which this generator has made.
    pub fn target(&self, tests: Vec<Test>) -> Inference<Replay<'_>> {
        let original = tests.iter().map(|test| test.footprint().clone()).collect();
        Inference::new(
            Replay {
                generator: self,
                tests,
                sites: self.mutants.sites(),
            },
            original,
        )
    }
}

impl Replay<'_> {
    /// The tests, in the order of their ids.
    pub fn tests(&self) -> &[Test] {
        &self.tests
    }
}

impl Runner for Replay<'_> {
    fn fom_count(&self) -> usize {
        self.sites.len()
    }

    fn sites(&self, fom: FomId) -> Vec<SiteId> {
        self.sites[fom.index()].clone()
    }

    fn marks(&self, fom: FomId) -> Vec<MarkId> {
        self.generator.mutants.marks(fom)
    }

    fn variables(&self, fom: FomId) -> Vec<VariableId> {
        self.generator.mutants.variables(fom)
    }

    fn compiles(&self, mutant: &Hom) -> Result<bool, TargetError> {
        let mutants = &self.generator.mutants;
        let builds = |variant: &Variant| {
            Ok(*variant == Variant::default() || mutants.build.variant_folder(variant)?.is_some())
        };
        Ok(mutants.compiles(mutant, builds)?)
    }

    fn execute(
        &self,
        jobs: &[Job<'_>],
        report: &mut dyn FnMut(usize, TestId, Run),
    ) -> Result<(), TargetError> {
        let (generator, mutants) = (self.generator, &self.generator.mutants);
        let quarries = jobs.iter().map(|job| generator.quarry(job.mutant));
        let quarries = quarries.collect::<Result<Vec<_>>>()?;
        let trials = jobs.iter().zip(&quarries).map(|(job, quarry)| {
            let tests = job.tests.iter().map(|test| &self.tests[test.index()]);
            (&quarry.setting, tests.collect())
        });
        let mut flags = wire::FOOTPRINT;
        if jobs.iter().all(|job| job.stop_at_first_kill) {
            flags |= wire::UNTIL_FAILURE | wire::UNTIL_OVERRUN;
        }
        for (index, runs) in generator.check(trials, flags)?.into_iter().enumerate() {
            let variant = mutants.variant(&mutants.parts(jobs[index].mutant))?;
            for (&test, ran) in jobs[index].tests.iter().zip(runs) {
                let kill = match ran.ending {
                    Ending::Failed => Some(Kill::Assertion),
                    Ending::Overran => Some(Kill::Steps),
                    Ending::Passed | Ending::Unclear => None,
                };
                let words = (ran.ending != Ending::Unclear).then_some(&ran.words[..]);
                report(
                    index,
                    test,
                    Run {
                        kill,
                        footprint: mutants.footprint(words, &variant),
                    },
                );
            }
        }
        Ok(())
    }
}
