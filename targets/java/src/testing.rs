//! javac, for the tests of this crate.

use crate::build::compiler::{Compiler, Task};
use crate::files;
use crate::jdk::{self, Jdk};
use crate::project::SourceSet;
use crate::syntax::Program;
use std::ffi::OsStr;
use std::path::PathBuf;
use tempfile::TempDir;

pub struct Javac {
    compiler: Compiler,
    set: SourceSet,
    folder: TempDir,
}

impl Javac {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let compiler = Compiler::new(&Jdk::find().unwrap(), None, folder.path()).unwrap();
        let javac_args = ["-proc:none", "-XDshould-stop.ifError=FLOW"]
            .map(String::from)
            .into();
        Self {
            compiler,
            set: SourceSet {
                javac_args,
                ..SourceSet::default()
            },
            folder,
        }
    }

    fn with_task<T>(&self, sources: &[String], act: impl FnOnce(&Task<'_>) -> T) -> T {
        let write = |(number, text)| {
            let path = self.folder.path().join(format!("{number}/Cases.java"));
            files::write(&path, text).map(|()| path).unwrap()
        };
        let files: Vec<PathBuf> = sources.iter().enumerate().map(write).collect();
        act(&Task {
            set: &self.set,
            files: &files,
            against: &[],
            out: &self.folder.path().join("out"),
        })
    }

    /// The program of one file.
    pub fn read(&self, source: &str) -> Program {
        let facts = self
            .with_task(&[source.to_owned()], |task| {
                self.compiler.analyse(task, task.files)
            })
            .unwrap();
        Program::new(
            serde_json::from_str(facts.get()).unwrap(),
            [("Cases.java".to_owned(), source.to_owned())],
        )
    }

    /// What a class that was compiled prints.
    pub fn run(&self, class: &str, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> String {
        let mut java = Jdk::find().unwrap().java();
        java.args([
            "-XX:TieredStopAtLevel=1",
            "-XX:-StackTraceInThrowable",
            "-cp",
        ])
        .arg(self.folder.path().join("out"));
        jdk::run(java.arg(class).args(arguments), class).unwrap()
    }

    /// For each file, whether it has an error.
    pub fn rejects(&self, sources: &[String]) -> Vec<bool> {
        self.with_task(sources, |task| {
            let errors = self.compiler.compile(task).unwrap();
            task.files
                .iter()
                .map(|file| errors.iter().any(|error| error.file == *file))
                .collect()
        })
    }
}
