//! Checks a witness with the ordinary compiler and JUnit.

use super::build::Classes;
use super::process::{Planned, Status};
use super::{AMPLE, SlowRoute};
use crate::error::{At, Error, Result};
use crate::files;

impl SlowRoute {
    /// What is wrong with a class of one test that should pass on the original, and fail once the
    /// patch is applied. `path` is its path below a source folder.
    pub fn check_witness(&self, patch: &[u8], path: &str, text: &str) -> Result<Option<String>> {
        let (builder, project) = (&self.builder, &self.builder.project);
        let scratch = tempfile::tempdir_in(self.folder.path()).at(self.folder.path())?;
        let source = scratch.path().join(path);
        files::write(&source, text)?;
        // Where tests are woven it is compiled against each version, whose aspects may apply in it.
        let with_witness = |classes: &Classes, name: &str| -> Result<_> {
            let out = scratch.path().join(if project.test.is_woven() {
                name
            } else {
                "witness"
            });
            if !out.exists() {
                builder.compile(&project.test, [&source], Some(&classes.folders[1]), &out)?;
            }
            Ok(Classes {
                folders: [&[out][..], &classes.folders].concat(),
                changed: Default::default(),
            })
        };
        let original = match with_witness(&self.original, "on-original") {
            Err(Error::Compile(complaint)) => {
                return Ok(Some(format!("its witness does not compile: {complaint}")));
            }
            other => other?,
        };
        let class = path.trim_end_matches(".java").replace('/', ".");
        let line = self.witness_line(&original, &class)?;
        let run = |classes: &Classes| -> Result<_> {
            let planned = Planned {
                line: &line,
                alone: true,
                processor_millis: AMPLE.processor,
                clock_millis: AMPLE.clock,
            };
            Ok(self.launcher.run(project, classes, &[planned])?.remove(0))
        };
        let original = run(&original)?;
        if original.status != Status::Passed {
            return Ok(Some(format!(
                "its witness fails on the original: {}",
                original.failure
            )));
        }
        let mutant = builder.mutant(patch, &self.original, scratch.path())?;
        let mutant = run(&with_witness(&mutant, "on-mutant")?)?;
        Ok((mutant.status != Status::Failed).then(|| "its witness does not fail on it".to_owned()))
    }

    /// What JUnit calls the class's test. It is the same for every witness in one package.
    fn witness_line(&self, classes: &Classes, class: &str) -> Result<String> {
        let lines = || {
            self.witness_lines
                .lock()
                .unwrap_or_else(std::sync::PoisonError::into_inner)
        };
        if let Some(known) = lines().get(class) {
            return Ok(known.clone());
        }
        let found = self
            .launcher
            .discover_in(&self.builder.project, classes, class)?
            .pop();
        let line =
            found.ok_or_else(|| Error::Internal(format!("JUnit finds no test in {class}")))?;
        lines().insert(class.to_owned(), line.clone());
        Ok(line)
    }
}
