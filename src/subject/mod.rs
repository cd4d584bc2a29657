//! What every command needs from a subject, and the one place that picks its target.

pub mod java;
pub mod machine;
mod program;
mod selection;
mod spec;

pub use program::{Place, Program};
pub use selection::Selection;
pub use spec::{Purpose, SubjectSpec};

use crate::failure::bad_input;
use crate::harden::{Destination, Hardener};
use crate::progress::{Progress, search_error};
use anyhow::Result;
use homhunt_search::{FomId, Hom, Pool, Target, TestId};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::path::Path;

/// Opens a subject with the target that suits it. `seed` draws its sample and its generated tests.
pub fn open(spec: &SubjectSpec, purpose: Purpose, seed: u64) -> Result<Box<dyn Subject>> {
    let cannot_open = |cause| bad_input(format!("cannot open {}: {cause}", spec.path.display()));
    if spec
        .path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    {
        return Err(bad_input(format!(
            "{} is for `homhunt campaign`; name a model file or a project folder",
            spec.path.display()
        )));
    }
    if spec.path.metadata().map_err(cannot_open)?.is_dir() || spec.path.ends_with("pom.xml") {
        return Ok(Box::new(java::open(spec, purpose, seed)?));
    }
    if spec
        .path
        .extension()
        .is_some_and(|ending| ending == "java" || ending == "aj")
    {
        return Err(bad_input(format!(
            "{} is a source file: name its project's folder, and choose files with --include",
            spec.path.display()
        )));
    }
    if !spec.java.is_empty() {
        return Err(bad_input(format!(
            "{} is a model file, and the flags for Java projects do not apply to it",
            spec.path.display()
        )));
    }
    Ok(Box::new(machine::open(spec, purpose, seed)?))
}

/// A hash of the ids of the chosen FOMs.
pub fn foms_hash(subject: &dyn Subject) -> String {
    let mut hasher = blake3::Hasher::new();
    for fom in FomId::all(subject.fom_count()) {
        hasher.update((subject.fom_id(fom) + "\n").as_bytes());
    }
    hasher.finalize().to_string()
}

/// Runs every test on every FOM, with a progress bar.
pub fn first_order(subject: &dyn Subject) -> Result<Pool> {
    let progress = Progress::new("Running FOMs", Some(subject.fom_count() as u64));
    Pool::build(subject.target(), &progress).map_err(search_error)
}

/// A state machine or a program, with its chosen FOMs and its tests.
pub trait Subject: Sync {
    /// What was opened.
    fn overview(&self) -> &Overview;

    /// The number of chosen FOMs.
    fn fom_count(&self) -> usize;

    /// One FOM, in the subject's own names.
    fn fom(&self, fom: FomId) -> FomInfo;

    /// A FOM's id.
    fn fom_id(&self, fom: FomId) -> String {
        self.fom(fom).id
    }

    /// A FOM's operator, which is one of the overview's.
    fn operator(&self, fom: FomId) -> Cow<'_, str> {
        self.fom(fom).operator.into()
    }

    /// Whether two FOMs share no site.
    fn compatible(&self, a: FomId, b: FomId) -> bool;

    /// The chosen FOM with this id.
    fn find_fom(&self, id: &str) -> Option<FomId>;

    /// The FOMs and tests as the search sees them. Not for a subject opened to [`Purpose::List`].
    fn target(&self) -> &dyn Target;

    /// The name of a test.
    fn test_name(&self, test: TestId) -> &str;

    /// Whether any test at all could kill a mutant that survived the suite.
    fn verdict(&self, mutant: &Hom) -> Result<Verdict>;

    /// Whether [`Self::verdict`] is `Equivalent`, where that is quicker to say.
    fn is_equivalent(&self, mutant: &Hom) -> Result<bool> {
        Ok(matches!(self.verdict(mutant)?, Verdict::Equivalent { .. }))
    }

    /// A mutant for a person, as the lines of a diff: `-` before what it removes, `+` before what it adds.
    fn diff(&self, mutant: &Hom) -> Result<String>;

    /// A mutant as a file with the extension in [`Overview::export_extension`].
    fn export(&self, mutant: &Hom) -> Result<Vec<u8>>;

    /// Runs a mutant by the slow, plain route. Several threads call this at once.
    fn run_plainly(&self, mutant: &Hom) -> Result<PlainRun>;

    /// How many mutants of each kind `verify` runs plainly, unless it is told.
    fn plain_runs_to_try(&self) -> usize {
        200
    }

    /// Rechecks a verdict by the slow, plain route, and says what is wrong with it.
    fn check_verdict(&self, _mutant: &Hom, _verdict: &Verdict) -> Result<Option<String>> {
        Ok(None)
    }

    /// Its source files and single test runs, if it is a program.
    fn program(&self) -> Option<&dyn Program> {
        None
    }

    /// The same subject with a suite that can grow. `spec` is what it was opened from.
    fn into_hardener(
        self: Box<Self>,
        _spec: SubjectSpec,
        _seed: u64,
        _to: Destination<'_>,
    ) -> Result<Box<dyn Hardener>> {
        Err(bad_input(
            "`harden` has no tests to offer for this kind of subject",
        ))
    }

    /// Writes into a run folder whatever is needed, beyond the subject's own files, to open it again.
    fn save(&self, _folder: &Path) -> Result<()> {
        Ok(())
    }
}

/// What a subject is, as summaries print it and `run.json` keeps it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Overview {
    /// `machine` or `java`.
    pub kind: String,
    /// A short name: the file's stem or the project's folder.
    pub name: String,
    /// Its size in a phrase, such as `57 states, 12 inputs, 9 outputs`.
    pub size: String,
    /// Its tests in a phrase, such as `382 JUnit 4 tests`.
    pub suite: String,
    /// The total number of inputs in a machine's suite.
    pub symbols: Option<u64>,
    /// The operators in use.
    pub operators: Vec<String>,
    /// A hash of the model or of the main sources, the same on every machine.
    pub code_hash: String,
    /// A hash of the tests, the same on every machine.
    pub tests_hash: String,
    /// The extension of exported mutants: `dot` or `patch`.
    pub export_extension: String,
    /// What a person should know: assumptions made, tests set aside, mutants skipped and why.
    pub notes: Vec<String>,
    /// Further facts of this kind of subject, for `--json`.
    pub details: serde_json::Map<String, serde_json::Value>,
}

/// One FOM for people and files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FomInfo {
    /// Readable, safe as a file name, without `+`, and the same in every run on the subject.
    pub id: String,
    /// The operator that made it.
    pub operator: String,
    /// `path:line:column` in a program; the state and input in a machine.
    pub location: String,
    /// What is there.
    pub original: String,
    /// What the FOM puts there.
    pub replacement: String,
    /// In an AspectJ program, whether it lies in an aspect and not in a class.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub in_aspect: Option<bool>,
}

/// Whether some test, in the suite or not, could kill a mutant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "verdict", rename_all = "kebab-case")]
pub enum Verdict {
    /// This test passes on the original and fails on the mutant.
    Killable {
        /// The steps of the test: for a machine, its inputs.
        witness: Vec<String>,
        /// What the original gives at the last step.
        expected: String,
        /// What the mutant gives there.
        actual: String,
    },
    /// No test can kill it.
    Equivalent {
        /// The kind of proof.
        proof: String,
    },
    /// Neither was shown.
    Undecided,
}

/// What the slow route saw of one mutant.
#[derive(Clone, Debug, Default)]
pub struct PlainRun {
    /// It does not compile.
    pub uncompilable: bool,
    /// The tests that kill it, in ascending order.
    pub kills: Vec<TestId>,
    /// Tests that pass here, but that the fast route stops at the step budget, and so counts as kills.
    pub over_step_budget: Vec<TestId>,
}
