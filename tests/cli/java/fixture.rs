//! Runs homhunt on a Java project and reads what it found.

use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;
use tempfile::TempDir;

/// Shared so that the helpers are compiled once, and emptied so that no earlier build answers.
static CACHE: LazyLock<PathBuf> = LazyLock::new(|| {
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("java-cache");
    if cache.exists() {
        fs::remove_dir_all(&cache).unwrap();
    }
    cache
});

/// A private copy of a project, in a folder whose name needs quoting.
pub struct Fixture {
    work: TempDir,
    /// The project's folder and the flags that describe it.
    subject: Vec<String>,
}

impl Fixture {
    /// A project of plain folders with no files yet.
    pub fn empty() -> Self {
        let work = tempfile::Builder::new()
            .prefix("java fixture")
            .tempdir()
            .unwrap();
        for folder in ["project", "notes", "tmp"] {
            fs::create_dir(work.path().join(folder)).unwrap();
        }
        let subject = [
            "project",
            "--sources",
            "project/src",
            "--test-sources",
            "project/test",
        ];
        Self {
            work,
            subject: subject.map(String::from).into(),
        }
    }

    /// A fixture of plain folders.
    pub fn named(name: &str) -> Self {
        let fixture = Self::empty();
        fixture.copy_in(&format!("tests/fixtures/java/{name}"));
        fixture
    }

    /// A module of a Maven project in this repository.
    pub fn maven(folder: &str, module: &str) -> Self {
        let mut fixture = Self::empty();
        fixture.copy_in(folder);
        fixture.subject = vec![format!("project/{module}")];
        fixture
    }

    fn copy_in(&self, folder: &str) {
        for (name, bytes) in snapshot(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)) {
            self.write(&format!("project/{name}"), bytes);
        }
    }

    /// The cache that the commands share.
    pub fn cache() -> &'static Path {
        &CACHE
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.work.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        homhunt_java::files::write(&self.path(name), content).unwrap();
    }

    pub fn homhunt(&self, words: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_homhunt"));
        command
            .current_dir(self.work.path())
            .args(words)
            .args(["--jobs", "1"]);
        command
            .env("HOMHUNT_CACHE", &*CACHE)
            .env("FIXTURE_NOTES", self.path("notes"))
            .env("TMPDIR", self.path("tmp"));
        command
    }

    /// A command on the project.
    pub fn on_subject(&self, name: &str, flags: &[&str]) -> Command {
        let mut command = self.homhunt(&[name]);
        command.args(&self.subject).args(flags);
        command
    }

    /// Scores the project, and checks that this leaves its files as they were.
    pub fn score(&self, flags: &[&str]) -> Scored<'_> {
        let before = snapshot(&self.path("project"));
        let summary = json(&mut self.on_subject("score", flags));
        assert!(
            before == snapshot(&self.path("project")),
            "the project's files have changed"
        );
        Scored {
            fixture: self,
            folder: self.path(summary["run"].as_str().unwrap()),
            summary,
        }
    }

    /// Scores the project, and checks every FOM against the slow route.
    pub fn verified(&self, flags: &[&str]) -> Scored<'_> {
        let scored = self.score(flags);
        scored.verify(&["--all"]);
        scored
    }
}

fn snapshot(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = homhunt_java::files::under(folder).unwrap().into_iter();
    files
        .map(|file| {
            (
                homhunt_java::files::relative(&file, folder),
                fs::read(file).unwrap(),
            )
        })
        .collect()
}

fn printed(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr[..]].concat()).into_owned()
}

/// The summary of a command that succeeds.
pub fn json(command: &mut Command) -> Value {
    let output = command.arg("--json").output().unwrap();
    assert!(output.status.success(), "{command:?}\n{}", printed(&output));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// All that a command prints, which must end with this exit code.
pub fn exits(code: i32, command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(
        output.status.code(),
        Some(code),
        "{command:?}\n{}",
        printed(&output)
    );
    printed(&output)
}

/// A finished `score`.
pub struct Scored<'a> {
    fixture: &'a Fixture,
    pub folder: PathBuf,
    pub summary: Value,
}

impl Scored<'_> {
    pub fn verify(&self, flags: &[&str]) -> Value {
        let findings = json(
            self.fixture
                .homhunt(&["verify"])
                .arg(&self.folder)
                .args(flags),
        );
        assert_eq!(findings["mismatches"], 0);
        assert_ne!(findings["checked"], 0);
        findings
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.join(name)).unwrap()
    }

    pub fn notes(&self) -> String {
        self.summary["notes"].to_string()
    }

    pub fn foms(&self) -> Vec<Value> {
        self.read("mutants.jsonl")
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// The FOMs on the lines that hold this text.
    pub fn foms_on(&self, text: &str) -> Vec<Value> {
        let mut foms = self.foms();
        foms.retain(|fom| {
            let location: Vec<_> = fom["location"].as_str().unwrap().split(':').collect();
            let source = fs::read(
                self.fixture
                    .path(&self.fixture.subject[0])
                    .join(location[0]),
            )
            .unwrap();
            let line = location[1].parse::<usize>().unwrap() - 1;
            String::from_utf8_lossy(&source)
                .lines()
                .nth(line)
                .unwrap()
                .contains(text)
        });
        foms
    }

    /// The names of the tests in use.
    pub fn tests(&self) -> Vec<String> {
        let matrix = self.read("kill-matrix.csv");
        let mut reader = csv::Reader::from_reader(matrix.as_bytes());
        reader
            .headers()
            .unwrap()
            .iter()
            .skip(4)
            .map(String::from)
            .collect()
    }

    /// The tests, without their classes, that kill any FOM on the lines that hold this text.
    pub fn killers(&self, text: &str) -> Vec<String> {
        let foms = self.foms_on(text);
        assert!(!foms.is_empty(), "no FOM is on a line with `{text}`");
        let names: BTreeSet<_> = foms.iter().flat_map(killed_by).collect();
        names.into_iter().collect()
    }

    /// Why tests kill the FOMs on the lines that hold this text.
    pub fn reasons(&self, text: &str) -> BTreeSet<String> {
        let foms = self.foms_on(text);
        let matrix = self.read("kill-matrix.csv");
        let mut reasons = BTreeSet::new();
        for row in csv::Reader::from_reader(matrix.as_bytes())
            .records()
            .map(Result::unwrap)
        {
            if foms.iter().any(|fom| fom["id"] == row[0]) {
                reasons.extend(
                    row.iter()
                        .skip(4)
                        .filter(|cell| !["", "passed"].contains(cell))
                        .map(String::from),
                );
            }
        }
        reasons
    }
}

/// The tests, without their classes, that kill a FOM.
pub fn killed_by(fom: &Value) -> Vec<String> {
    let names = fom["killed_by"]
        .as_array()
        .unwrap()
        .iter()
        .map(|name| name.as_str().unwrap());
    names
        .map(|name| name.split_once('#').unwrap().1.to_owned())
        .collect()
}
