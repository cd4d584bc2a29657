//! Hardening a Java project's suite with generated JUnit classes.
//!
//! After each round the classes are compiled and run like any other tests of the project, so no
//! claim rests on the generator's word.

use super::{JavaSubject, failure, open};
use crate::failure::bad_input;
use crate::files::write_new;
use crate::harden::{Cost, Destination, Hardener};
use crate::progress::Progress;
use crate::subject::{Purpose, Selection, Subject, SubjectSpec, foms_hash};
use crate::text::brief;
use anyhow::Result;
use homhunt_java::files;
use homhunt_java::generate::{Generator, SourceFile, Test};
use homhunt_java::interrupt::Scratch;
use homhunt_search::Hom;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::path::PathBuf;
use std::sync::Arc;

/// The most faults that the comment of one test describes. It gives the ids of the rest.
const DESCRIBED: usize = 5;

pub(super) struct JavaHardener {
    subject: JavaSubject,
    /// The run's flags, which know nothing of the new tests.
    spec: SubjectSpec,
    seed: u64,
    out: PathBuf,
    /// What the names of the new classes end in.
    suffix: String,
    tests_before: usize,
    /// The new tests, each with its comment.
    tests: Vec<(Test, String)>,
    /// What writes them. It is the first round's, to which the new classes' names are not taken.
    writer: Option<Arc<Generator>>,
    /// Where the subject reads them.
    folder: Option<Scratch>,
}

impl JavaHardener {
    pub fn new(
        subject: JavaSubject,
        spec: SubjectSpec,
        seed: u64,
        to: Destination<'_>,
    ) -> Result<Self> {
        if to.with_outputs {
            return Err(bad_input(
                "--with-outputs is for state machines; a JUnit test always has its expected values",
            ));
        }
        let is_java = to.path.extension().is_some_and(|it| it == "java");
        if is_java || to.path.ancestors().any(|path| path.is_file()) {
            return Err(bad_input(format!(
                "--out must be a folder, and {} is not: a test has to be in the package that it tests",
                to.path.display()
            )));
        }
        let mut taken = subject.mutants.project().test.files.clone();
        if to.path.is_dir() {
            taken.extend(files::under(to.path).map_err(failure)?);
        }
        Ok(Self {
            suffix: unused_suffix(&taken),
            tests_before: subject.target().test_count(),
            subject,
            spec,
            seed,
            out: to.path.into(),
            tests: Vec::new(),
            writer: None,
            folder: None,
        })
    }

    fn classes(&self) -> Vec<SourceFile> {
        let tests: Vec<_> = self.tests.iter().map(|it| (&it.0, it.1.as_str())).collect();
        let write = |writer: &Arc<Generator>| writer.junit(&self.suffix, &tests);
        self.writer.as_ref().map(write).unwrap_or_default()
    }

    /// Opens the project again, with the new tests as they now are.
    fn reopen(&mut self) -> Result<()> {
        let (mut spec, folder) = (self.spec.clone(), Scratch::new()?);
        for class in self.classes() {
            files::write(&folder.path().join(class.path), class.text).map_err(failure)?;
        }
        if !self.tests.is_empty() {
            spec.add_suite.push(folder.path().into());
            let filter = spec.java.test_filter.as_ref();
            spec.java.test_filter = filter.map(|it| format!("{}#|{it}", self.suffix));
        }
        let earlier =
            std::mem::replace(&mut self.subject, open(&spec, Purpose::Search, self.seed)?);
        // Proofs depend on no test, so those of the earlier rounds still hold.
        if foms_hash(&earlier) == foms_hash(&self.subject) {
            self.subject.prover = earlier.prover;
        }
        self.folder = Some(folder);
        Ok(())
    }

    /// For each new test, those of the mutants that it kills as a JUnit test. One that does not
    /// pass on the original was set aside, and kills none.
    fn caught<'a>(&self, mutants: &'a [Hom]) -> Result<Vec<Vec<&'a Hom>>> {
        let tests = self.classes().into_iter().flat_map(|class| class.tests);
        let indices: FxHashMap<String, usize> = tests.map(|(at, name)| (name, at)).collect();
        let inference = self.subject.tested().inference();
        let kills = mutants.par_iter().map(|mutant| inference.kills(mutant));
        let kills = kills.collect::<Result<Vec<_>, _>>();
        let mut caught = vec![Vec::new(); self.tests.len()];
        for (mutant, kills) in mutants
            .iter()
            .zip(kills.map_err(anyhow::Error::from_boxed)?)
        {
            for (test, _) in kills {
                if let Some(&at) = indices.get(self.subject.test_name(test)) {
                    caught[at].push(mutant);
                }
            }
        }
        Ok(caught)
    }

    /// Says which faults a test catches.
    fn comment(&self, caught: &[&Hom]) -> String {
        let mut lines = vec!["Catches:".to_owned()];
        for (at, mutant) in caught.iter().enumerate() {
            let foms: Vec<_> = mutant.iter().map(|&fom| self.subject.fom(fom)).collect();
            let ids: Vec<String> = foms.iter().map(|fom| fom.id.clone()).collect();
            lines.push(format!("- {}", ids.join(" + ")));
            if at < DESCRIBED {
                lines.extend(foms.iter().map(|fom| {
                    let [old, new] = [&fom.original, &fom.replacement].map(|it| brief(it, 40));
                    format!("    [{old}] becomes [{new}]")
                }));
            }
        }
        lines.join("\n")
    }
}

/// An ending for the names of classes that no file has, as it would after an earlier `harden`.
fn unused_suffix(files: &[PathBuf]) -> String {
    let is_free = |suffix: &String| {
        let mut stems = files.iter().filter_map(|file| file.file_stem());
        !stems.any(|stem| stem.to_string_lossy().ends_with(suffix))
    };
    let numbered = (2..).map(|number| format!("Hardened{number}Test"));
    let mut suffixes = std::iter::once("HardenedTest".into()).chain(numbered);
    suffixes.find(is_free).expect("the files are finitely many")
}

impl Hardener for JavaHardener {
    fn subject(&self) -> &dyn Subject {
        &self.subject
    }

    fn kill(&mut self, mutants: &[Hom]) -> Result<()> {
        let Some(corpus) = self.subject.corpus()? else {
            return Ok(());
        };
        let progress = Progress::new("Generating tests", Some(mutants.len() as u64));
        let suite = corpus.killing(mutants, &[], &progress).map_err(failure)?;
        if suite.tests.is_empty() {
            return Ok(());
        }
        let (generator, earlier) = (Arc::clone(corpus.generator()), self.tests.len());
        self.writer.get_or_insert(generator);
        (self.tests).extend(suite.tests.into_iter().map(|test| (test, String::new())));
        let foms = self.subject.fom_count();
        self.reopen()?;
        anyhow::ensure!(
            self.subject.fom_count() == foms,
            "ajc cannot weave some FOM of a pointcut into the new tests; leave the pointcuts out with --operators"
        );

        let caught = self.caught(mutants)?;
        for ((test, _), caught) in self
            .tests
            .split_off(earlier)
            .into_iter()
            .zip(&caught[earlier..])
        {
            if !caught.is_empty() {
                self.tests.push((test, self.comment(caught)));
            }
        }
        if self.tests.len() < caught.len() {
            self.reopen()?;
        }
        Ok(())
    }

    fn choose(&mut self, selection: &Selection, _: Purpose) -> Result<()> {
        self.spec.selection = selection.clone();
        self.reopen()
    }

    fn cost(&self) -> Cost {
        Cost {
            tests_before: self.tests_before,
            added_tests: self.tests.len(),
            added_length: self.tests.iter().map(|(test, _)| test.len()).sum(),
            ..Cost::default()
        }
    }

    fn write(&self) -> Result<Vec<PathBuf>> {
        let write = |class: &SourceFile| {
            let path = self.out.join(&class.path);
            write_new(&path, |out| Ok(out.write_all(class.text.as_bytes())?))?;
            Ok(path)
        };
        self.classes().iter().map(write).collect()
    }
}
