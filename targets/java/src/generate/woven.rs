//! Checks generated tests as JUnit classes, for a project whose aspects apply in its tests. The
//! generator makes its calls by reflection, and so misses the advice at a test's own join points.

use super::generator::Generator;
use super::junit::{SourceFile, Version, witness_class};
use super::test::Test;
use crate::error::{Error, Result};
use crate::files;
use crate::project::Project;
use crate::target::JavaTarget;
use crate::worker::{Setup, Workers};
use homhunt_search::inference::Kill;
use homhunt_search::{Hom, TestId};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError};

pub(super) struct Woven {
    workers: Arc<Workers>,
    /// Each witness so far, by its text, with `None` if it does not pass on the original.
    witnesses: Mutex<FxHashMap<String, Option<Arc<JavaTarget>>>>,
}

impl Woven {
    pub fn new(setup: Setup) -> Self {
        Self {
            workers: Arc::new(Workers::new(setup)),
            witnesses: Mutex::default(),
        }
    }

    /// Drops the tests that do not pass once woven. For each mutant, it gives those left that kill it.
    pub fn sift(
        &self,
        generator: &Generator,
        tests: &mut Vec<Test>,
        mutants: &[Hom],
    ) -> Result<Vec<Vec<usize>>> {
        *tests = compilable(generator, tests)?;
        let classes = classes(generator, tests);
        let Some(target) = self.target(generator, &classes)? else {
            tests.clear();
            return Ok(vec![Vec::new(); mutants.len()]);
        };
        let names = classes.iter().flat_map(|class| &class.tests);
        let indices: FxHashMap<_, _> = names.map(|(at, name)| (name.as_str(), *at)).collect();
        let passing = TestId::all(target.test_count());
        *tests = passing
            .map(|id| tests[indices[target.test_name(id)]].clone())
            .collect();
        let killers = |mutant| {
            Ok(kills(&target, mutant)?
                .iter()
                .map(|kill| kill.0.index())
                .collect())
        };
        mutants.par_iter().map(killers).collect()
    }

    /// Whether a witness passes on the original and fails on a mutant, once woven.
    pub fn confirms(&self, generator: &Generator, lines: &[String], mutant: &Hom) -> Result<bool> {
        let class = witness_class(Version::of(generator.mutants.project()), lines);
        let witnesses = || {
            self.witnesses
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        let known = witnesses().get(&class.text).cloned();
        let target = match known {
            Some(target) => target,
            None => self
                .target(generator, std::slice::from_ref(&class))?
                .map(Arc::new),
        };
        witnesses().insert(class.text, target.clone());
        let kills = target.map(|target| kills(&target, mutant)).transpose()?;
        Ok(matches!(
            kills.as_deref(),
            Some([(_, Kill::Assertion | Kill::Exception)])
        ))
    }

    /// The target with these classes as its tests, unless none of them passes.
    fn target(&self, generator: &Generator, classes: &[SourceFile]) -> Result<Option<JavaTarget>> {
        if classes.is_empty() {
            return Ok(None);
        }
        let (mutants, project) = (&generator.mutants, project(generator, classes)?);
        match JavaTarget::testing(
            Arc::clone(mutants),
            &project,
            Some(Arc::clone(&self.workers)),
        ) {
            Err(Error::TestsFail(_) | Error::Compile(_)) => Ok(None),
            other => other.map(Some),
        }
    }
}

fn classes(generator: &Generator, tests: &[Test]) -> Vec<SourceFile> {
    generator.junit(
        "SiftedTest",
        &Vec::from_iter(tests.iter().map(|it| (it, ""))),
    )
}

/// The project with these classes as its tests.
fn project(generator: &Generator, classes: &[SourceFile]) -> Result<Project> {
    let texts: Vec<_> = classes.iter().map(|it| (&it.path, &it.text)).collect();
    let folder = generator.mutants.build.entry.and(&texts).folder(|folder| {
        (texts.iter()).try_for_each(|(path, text)| files::write(&folder.join(path), text))
    })?;
    let sources = classes.iter().map(|class| folder.join(&class.path));
    Ok(generator.mutants.project().with_tests(sources.collect()))
}

/// The tests that ajc takes. An aspect may forbid a call with `declare error`.
fn compilable(generator: &Generator, tests: &[Test]) -> Result<Vec<Test>> {
    let (build, project) = (
        &generator.mutants.build,
        project(generator, &classes(generator, tests))?,
    );
    match build.tests(&project.test, &build.classes) {
        Err(Error::Compile(_)) if tests.len() < 2 => Ok(Vec::new()),
        Err(Error::Compile(_)) => {
            let (first, second) = tests.split_at(tests.len() / 2);
            Ok([
                compilable(generator, first)?,
                compilable(generator, second)?,
            ]
            .concat())
        }
        other => other.map(|_| tests.to_vec()),
    }
}

fn kills(target: &JavaTarget, mutant: &Hom) -> Result<Vec<(TestId, Kill)>> {
    (target.inference().kills(mutant)).map_err(|fault| Error::Internal(fault.to_string()))
}
