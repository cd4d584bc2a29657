//! Makes and measures the suites of one project. It is compiled once for each criterion and once for
//! each faulty version, and no test is compiled at all.

use super::Args;
use super::results::{Criterion, Results, Scores};
use crate::harden::{Goal, Hardener, harden};
use crate::progress::Progress;
use crate::settings::trial_rng;
use crate::subject::java::{self, AllUses, GeneratedSuite, Proofs, failure, write_junit};
use crate::subject::{Purpose, Subject, SubjectSpec};
use anyhow::{Context, Result};
use homhunt_java::Faulty;
use homhunt_java::dataflow::PairId;
use homhunt_java::generate::{Corpus, Generator, Test};
use homhunt_search::{FomId, Hom, Observer};
use rand::RngExt;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A project, compiled in every way that the study needs.
pub struct Project<'a> {
    args: &'a Args,
    seed: u64,
    proofs: Proofs,
    all_uses: AllUses,
    /// What makes and runs tests on the build with FOMs, and on the one with probes.
    mutating: Arc<Generator>,
    probing: Arc<Generator>,
    /// The FOMs that are not proven equivalent.
    foms: Vec<FomId>,
    faults: Vec<(String, Faulty)>,
}

/// A suite before it is measured.
struct Made {
    criterion: Criterion,
    number: u32,
    tests: Vec<Test>,
    homs: Option<(usize, usize)>,
}

impl<'a> Project<'a> {
    pub fn open(
        spec: &SubjectSpec,
        patches: &[PathBuf],
        args: &'a Args,
        seed: u64,
    ) -> Result<Self> {
        let proofs = Proofs::new(java::open(spec, Purpose::List, seed)?);
        let subject = &proofs.subject;
        let compile = |patch: &PathBuf| {
            let name = patch
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
            Ok((
                name,
                Faulty::compile(subject.mutants(), patch).map_err(failure)?,
            ))
        };
        let faults = patches.iter().map(compile).collect::<Result<_>>()?;
        let all_uses = AllUses::open(spec, args.infeasible.as_deref())?;
        let generator = |build| {
            Generator::new(Arc::clone(build))
                .map(Arc::new)
                .map_err(failure)
        };
        let foms = (0..subject.fom_count()).into_par_iter().map(FomId::at);
        Ok(Self {
            foms: foms
                .filter(|&fom| !proofs.is_equivalent(&Hom::from([fom])))
                .collect(),
            mutating: generator(subject.mutants())?,
            probing: generator(all_uses.flow.build())?,
            args,
            seed,
            proofs,
            all_uses,
            faults,
        })
    }

    /// Makes the suites, writes each to a folder of its own below `folder`, and measures them.
    pub fn study(&self, name: String, folder: &Path) -> Result<Results> {
        let progress = Progress::new(&format!("Suites for {name}"), Some(self.args.suites.into()));
        let mut made = Vec::new();
        for number in 1..=self.args.suites {
            made.extend(self.make(number, folder)?);
            progress.advance(1, 0);
        }
        self.measure(name, &made)
    }

    /// Each suite starts from an exploration of its own. The tests of every criterion assert alike.
    fn explore(
        &self,
        generator: &Arc<Generator>,
        criterion: Criterion,
        number: u32,
    ) -> Result<Corpus> {
        let code = &self.proofs.subject.overview().code_hash;
        let seed = trial_rng(self.seed, code, criterion.name(), number).random();
        generator
            .corpus(seed, self.args.java.effort(), &[])
            .map(Corpus::observing)
            .map_err(failure)
    }

    /// One suite for each criterion.
    fn make(&self, number: u32, folder: &Path) -> Result<Vec<Made>> {
        let folder = |criterion: Criterion| folder.join(format!("{}-{number}", criterion.name()));
        let covering = self.explore(&self.probing, Criterion::AllUses, number)?;
        let covering = self.all_uses.cover(&covering, &BTreeSet::new())?;
        let corpus = self.explore(&self.mutating, Criterion::Mutation, number)?;
        let killing = corpus.mutation_adequate(&self.foms, &()).map_err(failure)?;
        let mut made = Vec::new();
        for (criterion, tests) in [
            (Criterion::AllUses, covering),
            (Criterion::Mutation, killing.tests.clone()),
        ] {
            let uncommented: Vec<_> = tests.iter().map(|test| (test, "")).collect();
            write_junit(&self.mutating, &uncommented, &folder(criterion))?;
            made.push(Made {
                criterion,
                number,
                tests,
                homs: None,
            });
        }
        if self.args.max_degree > 1 {
            let (criterion, folder) = (Criterion::Hardened, folder(Criterion::Hardened));
            let left = killing.left.iter().map(|&at| Hom::from([self.foms[at]]));
            let mut suite =
                GeneratedSuite::new(&self.proofs, &corpus, killing.tests, left, &folder);
            let goal = Goal {
                selection: self.args.selection.clone(),
                degree: self.args.max_degree.into(),
                finds: Vec::new(),
                operators: Vec::new(),
            };
            let hardened = harden(&mut suite, &goal)?;
            suite.write()?;
            let killed = hardened.by_round.iter().map(|round| round.homs).sum();
            let homs = Some((killed, hardened.remaining_homs));
            made.push(Made {
                criterion,
                number,
                tests: suite.tests().to_vec(),
                homs,
            });
        }
        Ok(made)
    }

    /// Runs all the tests once on each FOM, on the probes and on each faulty version.
    fn measure(&self, name: String, made: &[Made]) -> Result<Results> {
        let tests: Vec<_> = made
            .iter()
            .flat_map(|suite| &suite.tests)
            .cloned()
            .collect();
        let mutants: Vec<_> = self.foms.iter().map(|&fom| Hom::from([fom])).collect();
        let killers = self.mutating.kills(&tests, &mutants).map_err(failure)?;
        let pairs = self.all_uses.pairs_of(&self.probing, &tests)?;
        let failing = |(name, faulty): &(String, Faulty)| {
            let failing = self.mutating.failing(faulty, &tests).map_err(failure);
            failing.with_context(|| format!("cannot run the fault {name}"))
        };
        let failing = self
            .faults
            .iter()
            .map(failing)
            .collect::<Result<Vec<_>>>()?;

        let (mut suites, mut start) = (Vec::new(), 0);
        for suite in made {
            let own = start..start + suite.tests.len();
            start = own.end;
            let has_any = |tests: &Vec<usize>| tests.iter().any(|test| own.contains(test));
            suites.push(Scores {
                criterion: suite.criterion,
                number: suite.number,
                tests: suite.tests.len(),
                calls: suite.tests.iter().map(Test::len).sum(),
                killed: killers.iter().filter(|killers| has_any(killers)).count(),
                covered: BTreeSet::<&PairId>::from_iter(pairs[own.clone()].iter().flatten()).len(),
                found: failing.iter().map(has_any).collect(),
                homs: suite.homs,
            });
        }
        let coverage = self.all_uses.coverage(pairs.into_iter().flatten());
        let alive = self
            .foms
            .iter()
            .zip(&killers)
            .filter(|(_, killers)| killers.is_empty());
        let foms_left: Vec<_> = alive
            .map(|(&fom, _)| self.proofs.subject.fom_id(fom))
            .collect();
        let overview = self.proofs.subject.overview().clone();
        let mut notes = [overview.notes.clone(), self.all_uses.notes(&coverage)].concat();
        if self.faults.is_empty() {
            notes.push("there is no faulty version: put patches in its folder `faults`, or name them with --faults".into());
        }
        Ok(Results {
            foms: self.proofs.subject.fom_count(),
            equivalent: self.proofs.subject.fom_count() - self.foms.len(),
            killable: self.foms.len() - foms_left.len(),
            du_pairs: coverage.du_pairs,
            infeasible: coverage.infeasible,
            coverable: coverage.covered,
            pairs_left: coverage
                .uncovered
                .iter()
                .map(|&pair| self.all_uses.pair(pair).id())
                .collect(),
            faults: self.faults.iter().map(|(name, _)| name.clone()).collect(),
            name,
            overview,
            notes,
            foms_left,
            suites,
        })
    }
}
