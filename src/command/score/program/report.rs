//! The JSON of mutation-testing-report-schema, which Stryker's viewers and dashboards read.

use super::{Fate, File};
use crate::subject::{Program, Subject};
use anyhow::Result;
use homhunt_search::inference::Kill;
use homhunt_search::{FomId, TestId};
use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io::Write;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report<'a> {
    schema_version: &'static str,
    thresholds: Value,
    framework: Value,
    test_files: BTreeMap<&'a str, TestFile>,
    files: Files<'a>,
}

#[derive(Default, Serialize)]
struct TestFile {
    tests: Vec<Value>,
}

/// Serialised a file at a time, since the lists of tests hold the whole kill matrix.
struct Files<'a> {
    subject: &'a dyn Subject,
    program: &'a dyn Program,
    files: &'a [File<'a>],
}

#[derive(Serialize)]
struct SourceFile<'a> {
    language: &'a str,
    source: &'a str,
    mutants: Vec<Mutant>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Mutant {
    id: String,
    mutator_name: String,
    replacement: String,
    location: Value,
    status: &'static str,
    #[serde(skip_serializing_if = "String::is_empty")]
    status_reason: String,
    covered_by: Vec<String>,
    killed_by: Vec<String>,
}

pub fn write(
    out: &mut dyn Write,
    subject: &dyn Subject,
    program: &dyn Program,
    files: &[File<'_>],
) -> Result<()> {
    let mut test_files = BTreeMap::<_, TestFile>::new();
    for test in TestId::all(subject.target().test_count()) {
        let name = subject.test_name(test);
        let class = name.split_once('#').map_or(name, |(class, _)| class);
        test_files
            .entry(class)
            .or_default()
            .tests
            .push(json!({"id": test.0.to_string(), "name": name}));
    }
    let report = Report {
        schema_version: "2",
        // Viewers colour scores by these. They are the ones that Stryker starts with.
        thresholds: json!({"high": 80, "low": 60}),
        framework: json!({"name": "homhunt", "version": env!("CARGO_PKG_VERSION")}),
        test_files,
        files: Files {
            subject,
            program,
            files,
        },
    };
    serde_json::to_writer(&mut *out, &report)?;
    Ok(writeln!(out)?)
}

impl Serialize for Files<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.files.iter().map(|file| {
            let content = SourceFile {
                language: &self.subject.overview().kind,
                source: file.source,
                mutants: file
                    .foms
                    .iter()
                    .map(|&(fom, fate)| self.mutant(file, fom, fate))
                    .collect(),
            };
            (file.path, content)
        }))
    }
}

impl Files<'_> {
    fn mutant(&self, file: &File<'_>, fom: FomId, fate: Fate) -> Mutant {
        let (info, span, runs) = (
            self.subject.fom(fom),
            self.program.place(fom).span,
            self.program.runs(fom),
        );
        let reasons: Vec<Kill> = runs
            .iter()
            .filter_map(|(_, run)| run.kill)
            .sorted()
            .dedup()
            .collect();
        let id = |test: &TestId| test.0.to_string();
        Mutant {
            id: info.id,
            mutator_name: info.operator,
            replacement: info.replacement,
            location: json!({"start": position(file, span.start), "end": position(file, span.end)}),
            status: match fate {
                // Viewers leave this status out of the score.
                Fate::Equivalent => "Ignored",
                Fate::NotReached => "NoCoverage",
                Fate::Survived => "Survived",
                Fate::Killed
                    if reasons
                        .iter()
                        .all(|kill| matches!(kill, Kill::Steps | Kill::Timeout)) =>
                {
                    "Timeout"
                }
                Fate::Killed => "Killed",
            },
            status_reason: match fate {
                Fate::Equivalent => "proven equivalent".into(),
                _ => reasons.iter().map(|kill| kill.name()).join(", "),
            },
            covered_by: self.program.covering(fom).iter().map(id).collect(),
            killed_by: runs
                .iter()
                .filter(|(_, run)| run.kill.is_some())
                .map(|(test, _)| id(test))
                .collect(),
        }
    }
}

/// Viewers are written in JavaScript, and so count columns in UTF-16 units.
fn position(file: &File<'_>, offset: usize) -> Value {
    let line = file.line_of(offset);
    let column = file.source[file.lines[line - 1]..offset]
        .encode_utf16()
        .count()
        + 1;
    json!({"line": line, "column": column})
}
