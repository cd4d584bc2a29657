//! A Java project as a subject.

mod all_uses;
mod flags;
mod generated;
mod harden;
mod open;
mod verdict;
mod witness;

pub use all_uses::{AllUses, Coverage};
pub use flags::{JavaFlags, MOST_EFFORT};
pub use generated::{GENERATED_SUFFIX, GeneratedSuite, Proofs, write_junit};
pub use open::open;

use super::{FomInfo, Overview, Place, PlainRun, Program, Subject, SubjectSpec, Verdict};
use crate::failure::{Failure, bad_input};
use crate::harden::{Destination, Hardener};
use anyhow::Result;
use homhunt_java::proof::Prover;
use homhunt_java::slow::SlowRoute;
use homhunt_java::{Error, JavaTarget, Mutants};
use homhunt_search::inference::Run;
use homhunt_search::{FomId, Hom, Target, TestId};
use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

/// A project's mutants and, unless they are only listed, its tests.
pub struct JavaSubject {
    overview: Overview,
    mutants: Arc<Mutants>,
    prover: Prover,
    target: Option<JavaTarget>,
    slow_route: OnceLock<Result<SlowRoute, String>>,
    witnesses: witness::Witnesses,
}

/// Gives an error its exit code.
pub fn failure(error: Error) -> anyhow::Error {
    match error {
        Error::Input(_) | Error::Compile(_) => bad_input(error),
        Error::TestsFail(_) => Failure::TestsFail(error.to_string()).into(),
        Error::Interrupted => Failure::Interrupted(error.to_string()).into(),
        _ => error.into(),
    }
}

impl JavaSubject {
    fn tested(&self) -> &JavaTarget {
        self.target
            .as_ref()
            .expect("the subject was opened to run tests")
    }

    fn slow_route(&self) -> Result<&SlowRoute> {
        let start = || {
            self.tested()
                .slow_route()
                .map_err(|error| error.to_string())
        };
        let route = self.slow_route.get_or_init(start).as_ref();
        route.map_err(|error| anyhow::anyhow!("{error}"))
    }
}

impl Subject for JavaSubject {
    fn overview(&self) -> &Overview {
        &self.overview
    }

    fn fom_count(&self) -> usize {
        self.mutants.len()
    }

    fn fom(&self, fom: FomId) -> FomInfo {
        let found = self.mutants.describe(fom);
        FomInfo {
            id: self.fom_id(fom),
            operator: self.mutants.operator(fom).into(),
            location: format!("{}:{}:{}", found.path, found.line, found.column),
            original: found.source[found.span].into(),
            replacement: found.replacement,
            in_aspect: (self.mutants.project().main.is_woven())
                .then(|| self.mutants.is_in_aspect(fom)),
        }
    }

    fn fom_id(&self, fom: FomId) -> String {
        self.mutants.id(fom).into()
    }

    fn operator(&self, fom: FomId) -> Cow<'_, str> {
        self.mutants.operator(fom).into()
    }

    fn compatible(&self, a: FomId, b: FomId) -> bool {
        self.mutants.compatible(a, b)
    }

    fn find_fom(&self, id: &str) -> Option<FomId> {
        self.mutants.find(id)
    }

    fn target(&self) -> &dyn Target {
        self.tested().inference()
    }

    fn test_name(&self, test: TestId) -> &str {
        self.tested().test_name(test)
    }

    fn verdict(&self, mutant: &Hom) -> Result<Verdict> {
        self.decide(mutant)
    }

    fn is_equivalent(&self, mutant: &Hom) -> Result<bool> {
        Ok(self.is_proven(mutant))
    }

    fn diff(&self, mutant: &Hom) -> Result<String> {
        Ok(self.mutants.diff(mutant))
    }

    fn export(&self, mutant: &Hom) -> Result<Vec<u8>> {
        Ok(self.mutants.patch(mutant))
    }

    fn run_plainly(&self, mutant: &Hom) -> Result<PlainRun> {
        let target = self.tested();
        let route = self.slow_route()?;
        let claimed = target
            .inference()
            .kills(mutant)
            .map_err(anyhow::Error::from_boxed)?;
        let run = route.check(&self.mutants.patch(mutant), &claimed)?;
        Ok(PlainRun {
            uncompilable: run.uncompilable.is_some(),
            kills: run.kills,
            over_step_budget: run.over_step_budget,
        })
    }

    fn check_verdict(&self, mutant: &Hom, verdict: &Verdict) -> Result<Option<String>> {
        match verdict {
            Verdict::Killable { witness, .. } => self.check_witness(mutant, witness),
            _ => Ok(None),
        }
    }

    fn into_hardener(
        self: Box<Self>,
        spec: SubjectSpec,
        seed: u64,
        to: Destination<'_>,
    ) -> Result<Box<dyn Hardener>> {
        Ok(Box::new(harden::JavaHardener::new(*self, spec, seed, to)?))
    }

    fn program(&self) -> Option<&dyn Program> {
        Some(self)
    }
}

impl Program for JavaSubject {
    fn place(&self, fom: FomId) -> Place<'_> {
        let found = self.mutants.describe(fom);
        Place {
            path: found.path,
            source: found.source,
            span: found.span,
        }
    }

    fn covering(&self, fom: FomId) -> Vec<TestId> {
        self.tested().covering(fom)
    }

    fn runs(&self, fom: FomId) -> &[(TestId, Run)] {
        self.tested().inference().runs_of(fom).unwrap_or_default()
    }
}
