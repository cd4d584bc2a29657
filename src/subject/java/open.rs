//! Opening a Java project, and saying what was found.

use super::witness::Witnesses;
use super::{JavaFlags, JavaSubject, failure};
use crate::failure::bad_input;
use crate::subject::machine::MachineFlags;
use crate::subject::{Overview, Purpose, SubjectSpec};
use crate::text::{count, counted};
use anyhow::Result;
use homhunt_java::operator::OPERATORS;
use homhunt_java::project::{ProjectOptions, SourceSet};
use homhunt_java::proof::Prover;
use homhunt_java::{JavaTarget, Mutants, Reason, files};
use homhunt_search::FomId;
use serde_json::{Map, json};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

/// How many tests a note names. `--json` lists them all.
const NAMED: usize = 5;

/// Reads and compiles a project, and runs its tests on the original if they are needed.
pub fn open(spec: &SubjectSpec, purpose: Purpose, seed: u64) -> Result<JavaSubject> {
    let options = options(spec)?;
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
    let mut mutants = Mutants::open(&spec.path, &options, &operators).map_err(failure)?;
    let position = |id: &str| mutants.find(id).map(|fom| fom.0.into());
    if let Some(picked) = spec.selection.pick(mutants.len() as u64, seed, position)? {
        mutants = mutants.keep(picked.into_iter().map(|position| FomId(position as u32)));
    }
    let mut overview = describe_code(&mutants)?;
    let applies = |name: &&str| {
        let crosscuts = operators.iter().any(|it| it.name == *name && it.crosscuts);
        !crosscuts || mutants.project().main.is_woven()
    };
    overview.operators = chosen
        .into_iter()
        .filter(applies)
        .map(String::from)
        .collect();
    if overview.operators.is_empty() {
        return Err(bad_input(
            "these operators edit pointcuts and advice, and this is no AspectJ project; see --aspectj",
        ));
    }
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
        prover: Prover::new(Arc::clone(&mutants), spec.java.effort()),
        mutants,
        target,
        slow_route: OnceLock::new(),
        witnesses: Witnesses::new(seed, spec.java.effort()),
    })
}

/// What the flags say about the project.
pub(super) fn options(spec: &SubjectSpec) -> Result<ProjectOptions> {
    if spec.machine != MachineFlags::default() {
        let path = spec.path.display();
        return Err(bad_input(format!(
            "{path} is a Java project, and the flags for state machines do not apply to it"
        )));
    }
    let JavaFlags {
        sources,
        test_sources,
        classpath,
        encoding,
        include,
        test_filter,
        aspectj,
        effort: _,
    } = spec.java.clone();
    let (suite, add_suite) = (spec.suite.clone(), spec.add_suite.clone());
    Ok(ProjectOptions {
        sources,
        test_sources,
        classpath,
        encoding,
        suite,
        add_suite,
        include,
        test_filter,
        aspectj,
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

pub(super) fn describe_code(mutants: &Mutants) -> Result<Overview> {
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

pub(super) fn describe_tests(target: &JavaTarget, overview: &mut Overview) {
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
