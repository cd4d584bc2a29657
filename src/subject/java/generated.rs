//! A project whose only tests are generated ones, which run as call sequences and are never compiled.

use super::{JavaSubject, failure};
use crate::files::write_new;
use crate::harden::{Cost, Hardener};
use crate::subject::{FomInfo, Overview, PlainRun, Purpose, Selection, Subject, Verdict};
use anyhow::{Result, bail};
use homhunt_java::generate::{Corpus, Generator, Replay, Test};
use homhunt_search::inference::Inference;
use homhunt_search::{FomId, Hom, Target, TestId};
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// What follows the name of the class under test in that of its generated tests.
pub const GENERATED_SUFFIX: &str = "GeneratedTest";

/// Writes tests, each with its comment, as JUnit classes below a folder, and names the files.
pub fn write_junit(
    generator: &Generator,
    tests: &[(&Test, &str)],
    folder: &Path,
) -> Result<Vec<PathBuf>> {
    let files = generator.junit(GENERATED_SUFFIX, tests);
    let paths: Vec<_> = files.iter().map(|file| folder.join(&file.path)).collect();
    paths
        .iter()
        .try_for_each(|path| crate::files::ensure_absent(path))?;
    for (path, file) in paths.iter().zip(&files) {
        write_new(path, |out| Ok(out.write_all(file.text.as_bytes())?))?;
    }
    Ok(paths)
}

/// A project, with what has been proven of its mutants. Its suites share most of their survivors.
pub struct Proofs {
    /// The project.
    pub subject: JavaSubject,
    known: Mutex<FxHashMap<Hom, bool>>,
}

impl Proofs {
    /// Nothing is known yet.
    pub fn new(subject: JavaSubject) -> Self {
        Self {
            subject,
            known: Mutex::default(),
        }
    }

    /// Whether a mutant is proven equivalent. The prover is asked once.
    pub fn is_equivalent(&self, mutant: &Hom) -> bool {
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&proven) = known().get(mutant) {
            return proven;
        }
        let proven = self.subject.is_proven(mutant);
        known().insert(mutant.clone(), proven);
        proven
    }
}

/// A generated suite that can be searched against, and so hardened.
pub struct GeneratedSuite<'a> {
    proofs: &'a Proofs,
    corpus: &'a Corpus,
    target: Inference<Replay<'a>>,
    names: Vec<String>,
    /// How many of the tests it started with.
    first: usize,
    /// The mutants that the corpus gave no test for. Asked again, it would give none again.
    resisted: FxHashSet<Hom>,
    folder: &'a Path,
}

impl<'a> GeneratedSuite<'a> {
    /// Starts from tests that the corpus gave, which left `resisted` alive. `folder` is for its JUnit classes.
    pub fn new(
        proofs: &'a Proofs,
        corpus: &'a Corpus,
        tests: Vec<Test>,
        resisted: impl IntoIterator<Item = Hom>,
        folder: &'a Path,
    ) -> Self {
        Self {
            first: tests.len(),
            names: names(tests.len()),
            target: corpus.generator().target(tests),
            resisted: resisted.into_iter().collect(),
            proofs,
            corpus,
            folder,
        }
    }

    /// The tests that it started with, and then those added.
    pub fn tests(&self) -> &[Test] {
        self.target.runner().tests()
    }
}

fn names(count: usize) -> Vec<String> {
    (1..=count).map(|number| format!("t{number}")).collect()
}

impl Hardener for GeneratedSuite<'_> {
    fn subject(&self) -> &dyn Subject {
        self
    }

    fn kill(&mut self, mutants: &[Hom]) -> Result<()> {
        let mut fresh = mutants.to_vec();
        fresh.retain(|mutant| !self.resisted.contains(mutant));
        let added = self.corpus.killing(&fresh, &[], &()).map_err(failure)?;
        self.resisted
            .extend(added.left.iter().map(|&at| fresh[at].clone()));
        if !added.tests.is_empty() {
            let tests = [self.tests(), &added.tests].concat();
            self.names = names(tests.len());
            self.target = self.corpus.generator().target(tests);
        }
        Ok(())
    }

    fn choose(&mut self, _selection: &Selection, _purpose: Purpose) -> Result<()> {
        bail!("a suite of call sequences keeps the FOMs of the build that it runs on")
    }

    fn cost(&self) -> Cost {
        let (before, added) = self.tests().split_at(self.first);
        Cost {
            tests_before: before.len(),
            added_tests: added.len(),
            extended_tests: 0,
            length_before: Some(before.iter().map(Test::len).sum()),
            added_length: added.iter().map(Test::len).sum(),
        }
    }

    fn write(&self) -> Result<Vec<PathBuf>> {
        let comment = |at| {
            if at < self.first {
                ""
            } else {
                "Added in hardening."
            }
        };
        let tests = self
            .tests()
            .iter()
            .enumerate()
            .map(|(at, test)| (test, comment(at)));
        write_junit(self.corpus.generator(), &Vec::from_iter(tests), self.folder)
    }
}

impl Subject for GeneratedSuite<'_> {
    fn overview(&self) -> &Overview {
        self.proofs.subject.overview()
    }

    fn fom_count(&self) -> usize {
        self.proofs.subject.fom_count()
    }

    fn fom(&self, fom: FomId) -> FomInfo {
        self.proofs.subject.fom(fom)
    }

    fn compatible(&self, a: FomId, b: FomId) -> bool {
        self.proofs.subject.compatible(a, b)
    }

    fn find_fom(&self, id: &str) -> Option<FomId> {
        self.proofs.subject.find_fom(id)
    }

    fn target(&self) -> &dyn Target {
        &self.target
    }

    fn test_name(&self, test: TestId) -> &str {
        &self.names[test.index()]
    }

    fn verdict(&self, mutant: &Hom) -> Result<Verdict> {
        self.proofs.subject.verdict(mutant)
    }

    fn is_equivalent(&self, mutant: &Hom) -> Result<bool> {
        Ok(self.proofs.is_equivalent(mutant))
    }

    fn diff(&self, mutant: &Hom) -> Result<String> {
        self.proofs.subject.diff(mutant)
    }

    fn export(&self, mutant: &Hom) -> Result<Vec<u8>> {
        self.proofs.subject.export(mutant)
    }

    fn run_plainly(&self, _mutant: &Hom) -> Result<PlainRun> {
        bail!("the slow route runs JUnit classes: write the suite, and name it with --suite")
    }
}
