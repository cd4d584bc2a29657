//! A Java project as a subject.

use super::machine::MachineFlags;
use super::{FomInfo, Overview, Place, PlainRun, Program, Purpose, Subject, SubjectSpec, Verdict};
use crate::failure::{Failure, bad_input};
use crate::text::{count, counted};
use anyhow::Result;
use homhunt_java::operator::OPERATORS;
use homhunt_java::project::{ProjectOptions, SourceSet};
use homhunt_java::slow::SlowRoute;
use homhunt_java::{Error, JavaTarget, Mutants, Reason, files};
use homhunt_search::inference::Run;
use homhunt_search::{FomId, Hom, Target, TestId};
use serde::{Deserialize, Serialize};
use serde_json::{Map, json};
use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

/// How many tests a note names. `--json` lists them all.
const NAMED: usize = 5;

/// The flags that only a Java project takes.
#[derive(Clone, Debug, Default, PartialEq, clap::Args, Serialize, Deserialize)]
#[command(next_help_heading = "Java projects")]
#[serde(default)]
pub struct JavaFlags {
    /// A folder of sources, for a project without Maven; may be repeated
    #[arg(long, value_name = "DIR")]
    pub sources: Vec<PathBuf>,
    /// A folder of JUnit tests, for a project without Maven; may be repeated
    #[arg(long, value_name = "DIR")]
    pub test_sources: Vec<PathBuf>,
    /// Jars and folders of classes, as for `java -cp`
    #[arg(long, value_name = "PATHS")]
    pub classpath: Vec<PathBuf>,
    /// The sources' encoding [default: the project's, or UTF-8]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<String>,
    /// Mutate only the files that match; may be repeated
    #[arg(long, value_name = "GLOB")]
    pub include: Vec<String>,
    /// Use only the tests whose names, as `pkg.Class#method`, hold a match
    #[arg(long, value_name = "REGEX")]
    pub test_filter: Option<String>,
}

impl JavaFlags {
    /// Makes absolute the paths that start at the current folder. The others start at the project's.
    pub fn anchor(&mut self) -> std::io::Result<()> {
        for list in self
            .sources
            .iter_mut()
            .chain(&mut self.test_sources)
            .chain(&mut self.classpath)
        {
            let anchored = std::env::split_paths(list).map(|path| {
                let found = if path.ends_with("*") {
                    path.with_file_name(".")
                } else {
                    path.clone()
                };
                if found.exists() {
                    std::path::absolute(path)
                } else {
                    Ok(path)
                }
            });
            let anchored = anchored.collect::<std::io::Result<Vec<_>>>()?;
            *list = std::env::join_paths(anchored)
                .map_err(std::io::Error::other)?
                .into();
        }
        Ok(())
    }
}

/// A project's mutants and, unless they are only listed, its tests.
pub struct JavaSubject {
    overview: Overview,
    mutants: Arc<Mutants>,
    target: Option<JavaTarget>,
    slow_route: OnceLock<Result<SlowRoute, String>>,
}

/// Gives an error its exit code.
fn failure(error: Error) -> anyhow::Error {
    match error {
        Error::Input(_) | Error::Compile(_) => bad_input(error),
        Error::TestsFail(_) => Failure::TestsFail(error.to_string()).into(),
        _ => error.into(),
    }
}

/// Reads and compiles a project, and runs its tests on the original if they are needed.
pub fn open(spec: &SubjectSpec, purpose: Purpose, seed: u64) -> Result<JavaSubject> {
    if spec.machine != MachineFlags::default() {
        let path = spec.path.display();
        return Err(bad_input(format!(
            "{path} is a Java project, and the flags for state machines do not apply to it"
        )));
    }
    let names = |all: bool| {
        OPERATORS
            .iter()
            .filter(|it| all || it.by_default)
            .map(|it| it.name)
            .collect::<Vec<_>>()
    };
    let chosen = spec.selection.pick_operators(&names(true), &names(false))?;
    let operators: Vec<_> = OPERATORS
        .iter()
        .filter(|operator| chosen.contains(&operator.name))
        .collect();
    let JavaFlags {
        sources,
        test_sources,
        classpath,
        encoding,
        include,
        test_filter,
    } = spec.java.clone();
    let (suite, add_suite) = (spec.suite.clone(), spec.add_suite.clone());
    let options = ProjectOptions {
        sources,
        test_sources,
        classpath,
        encoding,
        suite,
        add_suite,
        include,
        test_filter,
    };

    let mut mutants = Mutants::open(&spec.path, &options, &operators).map_err(failure)?;
    let position = |id: &str| mutants.find(id).map(|fom| fom.0.into());
    if let Some(picked) = spec.selection.pick(mutants.len() as u64, seed, position)? {
        mutants = mutants.keep(picked.into_iter().map(|position| FomId(position as u32)));
    }
    let mut overview = describe_code(&mutants)?;
    overview.operators = chosen.into_iter().map(String::from).collect();
    let mutants = Arc::new(mutants);
    let target = (purpose != Purpose::List)
        .then(|| JavaTarget::new(Arc::clone(&mutants)))
        .transpose()
        .map_err(failure)?;
    if let Some(target) = &target {
        overview.tests_hash = hash(&mutants.project().test)?;
        describe_tests(target, &mut overview);
        // The summary comes too late for this.
        if !target.lengthy().is_empty() {
            let tests = some_tests(target.lengthy(), "of half a second or more");
            eprintln!(
                "warning: {tests}. Each runs for every mutant that it reaches; --test-filter picks the tests"
            );
        }
    }
    Ok(JavaSubject {
        overview,
        mutants,
        target,
        slow_route: OnceLock::new(),
    })
}

/// A hash of some sources and resources that does not depend on where the project is.
fn hash(set: &SourceSet) -> Result<String> {
    let below_root = |file: &PathBuf| {
        let root = set.roots.iter().find(|root| file.starts_with(root))?;
        Some((file.clone(), files::relative(file, root).into()))
    };
    let mut hasher = blake3::Hasher::new();
    for (file, name) in set
        .files
        .iter()
        .filter_map(below_root)
        .chain(set.resource_files().map_err(failure)?)
    {
        hasher.update(name.as_os_str().as_encoded_bytes());
        hasher.update(blake3::hash(&std::fs::read(file)?).as_bytes());
    }
    Ok(hasher.finalize().to_string())
}

fn describe_code(mutants: &Mutants) -> Result<Overview> {
    let (files, lines) = mutants.files().fold((0, 0), |(files, lines), (_, text)| {
        (files + 1, lines + text.lines().count())
    });
    let skipped = || {
        mutants
            .skipped()
            .iter()
            .map(|(skip, &edits)| (skip.reason(), edits))
    };
    let mut details = Map::new();
    details.insert("files".into(), files.into());
    details.insert("lines".into(), lines.into());
    details.insert("jdk".into(), mutants.jdk().version.clone().into());
    details.insert(
        "skipped".into(),
        Map::from_iter(skipped().map(|(reason, edits)| (reason.into(), edits.into()))).into(),
    );
    details.insert("compiled_apart".into(), mutants.compiled_apart().into());
    Ok(Overview {
        kind: "java".into(),
        name: mutants
            .project()
            .root
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned(),
        size: format!("{}, {}", counted(files, "file"), counted(lines, "line")),
        code_hash: hash(&mutants.project().main)?,
        export_extension: "patch".into(),
        notes: skipped()
            .map(|(reason, edits)| format!("{} skipped: {reason}", counted(edits, "edit")))
            .collect(),
        details,
        ..Overview::default()
    })
}

/// Counts tests, says what they have in common, and names the first few.
fn some_tests(names: &[impl AsRef<str>], what: &str) -> String {
    let named: Vec<_> = names.iter().take(NAMED).map(AsRef::as_ref).collect();
    let more = match names.len() - named.len() {
        0 => String::new(),
        more => format!(" and {} more", count(more)),
    };
    format!(
        "{} {what}: {}{more}",
        counted(names.len(), "test"),
        named.join(", ")
    )
}

fn describe_tests(target: &JavaTarget, overview: &mut Overview) {
    overview.suite = counted(target.test_count(), "JUnit test");
    let mut note = |names: Vec<&str>, what: &str| {
        if !names.is_empty() {
            overview.notes.push(some_tests(&names, what));
        }
    };
    let mut listed = Vec::new();
    for (reason, word, what) in [
        (
            Reason::Fails,
            "fails",
            "set aside for failing on the original",
        ),
        (Reason::Flaky, "flaky", "set aside as flaky"),
        (
            Reason::Skipped,
            "skipped",
            "set aside as disabled or for a failed assumption",
        ),
    ] {
        let tests = || {
            target
                .set_aside()
                .iter()
                .filter(|aside| aside.reason == reason)
        };
        note(tests().map(|aside| aside.test.as_str()).collect(), what);
        listed
            .extend(tests().map(
                |aside| json!({"test": aside.test, "reason": word, "failure": aside.failure}),
            ));
    }
    note(
        target.unsteady().iter().map(String::as_str).collect(),
        "with a path that varies between runs, and so perhaps verdicts",
    );
    note(
        target.reloading().collect(),
        "run slowly, on classes loaded anew each time",
    );
    // Tests that fail weaken every figure, so they come first.
    if let Some(first) = target
        .set_aside()
        .iter()
        .find(|aside| aside.reason == Reason::Fails)
    {
        let failure = first.failure.lines().next().unwrap_or_default();
        overview.notes.insert(
            0,
            format!(
                "not every test passes on the original. {} fails with {failure}",
                first.test
            ),
        );
    }
    overview.details.insert("set_aside".into(), listed.into());
    overview
        .details
        .insert("unsteady".into(), target.unsteady().into());
}

impl JavaSubject {
    fn tested(&self) -> &JavaTarget {
        self.target
            .as_ref()
            .expect("the subject was opened to run tests")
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

    fn verdict(&self, _mutant: &Hom) -> Result<Verdict> {
        Ok(Verdict::Undecided)
    }

    fn diff(&self, mutant: &Hom) -> Result<String> {
        Ok(self.mutants.diff(mutant))
    }

    fn export(&self, mutant: &Hom) -> Result<Vec<u8>> {
        Ok(self.mutants.patch(mutant))
    }

    fn run_plainly(&self, mutant: &Hom) -> Result<PlainRun> {
        let target = self.tested();
        let route = self
            .slow_route
            .get_or_init(|| target.slow_route().map_err(|error| error.to_string()));
        let route = route.as_ref().map_err(|error| anyhow::anyhow!("{error}"))?;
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
