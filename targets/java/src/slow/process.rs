//! Runs tests in new JVMs, through `Plain.java`.

use super::build::Classes;
use crate::error::{At, Error, Result};
use crate::files;
use crate::jdk::{self, Jdk};
use crate::project::Project;
use crate::worker::KILLED;
use crate::worker::sandbox::{PROJECT, Sandbox, TEMPORARY};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The launch that records JUnit's classes for later ones to share. Recording costs as much as a
/// few launches, so a short job never does it.
const RECORDING_LAUNCH: usize = 12;

/// A test to run.
pub(super) struct Planned<'a> {
    /// What discovery printed for it.
    pub line: &'a str,
    /// Whether it gets a process to itself, and so needs no class loader of ours.
    pub alone: bool,
    pub processor_millis: u64,
    pub clock_millis: u64,
}

/// How a test ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Passed,
    Skipped,
    Failed,
    Overran,
    /// The process ended during the test.
    Exited,
}

/// What one test did.
pub(super) struct Observed {
    pub status: Status,
    pub millis: u64,
    /// The project's classes that it loaded.
    pub classes: Vec<String>,
    pub failure: String,
}

impl Observed {
    pub fn kills(&self) -> bool {
        !matches!(self.status, Status::Passed | Status::Skipped)
    }

    fn parse(line: &str) -> Option<Self> {
        let mut fields = line.splitn(4, '\t');
        Some(Self {
            status: match fields.next()? {
                "passed" => Status::Passed,
                "skipped" => Status::Skipped,
                "failed" => Status::Failed,
                "overran" => Status::Overran,
                _ => return None,
            },
            millis: fields.next()?.parse().ok()?,
            classes: fields
                .next()?
                .split_whitespace()
                .map(str::to_owned)
                .collect(),
            failure: fields.next()?.to_owned(),
        })
    }
}

/// What one JVM does.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Discover,
    Together,
    Alone,
}

pub(super) struct Launcher {
    jdk: Jdk,
    helper_jar: PathBuf,
    folder: PathBuf,
    launches: AtomicUsize,
}

impl Launcher {
    pub fn new(jdk: &Jdk, helper_jar: PathBuf, folder: &Path) -> Self {
        Self {
            jdk: jdk.clone(),
            helper_jar,
            folder: folder.to_owned(),
            launches: AtomicUsize::new(0),
        }
    }

    /// A line for each test of the project, starting with its name and a tab.
    pub fn discover(&self, project: &Project, classes: &Classes) -> Result<Vec<String>> {
        let plan = project.test_classes(&classes.folders[0])?.join("\n");
        self.discover_in(project, classes, &plan)
    }

    /// The same for the classes that `names` has, one a line.
    pub fn discover_in(
        &self,
        project: &Project,
        classes: &Classes,
        names: &str,
    ) -> Result<Vec<String>> {
        let mut lines = self.launch(project, classes, Mode::Discover, names)?;
        match lines.pop() {
            Some(last) if last == "done" => Ok(lines),
            _ => Err(Error::TestsFail(
                "the JVM ended while JUnit was listing the tests".to_owned(),
            )),
        }
    }

    /// Runs each test, starting another JVM whenever one ends early.
    pub fn run(
        &self,
        project: &Project,
        classes: &Classes,
        tests: &[Planned<'_>],
    ) -> Result<Vec<Observed>> {
        let mut observed = Vec::new();
        while observed.len() < tests.len() {
            let rest = &tests[observed.len()..];
            let (mode, count) = match rest.iter().take_while(|test| !test.alone).count() {
                0 => (Mode::Alone, 1),
                count => (Mode::Together, count),
            };
            let end = observed.len() + count;
            let plan: String = rest[..count]
                .iter()
                .map(|test| {
                    format!(
                        "{}\t{}\t{}\n",
                        test.processor_millis, test.clock_millis, test.line
                    )
                })
                .collect();
            let lines = self.launch(project, classes, mode, &plan)?;
            observed.extend(lines.iter().filter_map(|line| Observed::parse(line)));
            let last = lines.last().map_or("", String::as_str);
            if let Some(fault) = last.strip_prefix("fault\t") {
                return Err(Error::Internal(format!("JUnit cannot run a test: {fault}")));
            }
            if last != "restart" && observed.len() < end {
                observed.push(Observed {
                    status: Status::Exited,
                    millis: 0,
                    classes: Vec::new(),
                    failure: "the JVM ended".to_owned(),
                });
            }
        }
        Ok(observed)
    }

    /// Starts one JVM in a new copy of the project, and returns its answers.
    fn launch(
        &self,
        project: &Project,
        classes: &Classes,
        mode: Mode,
        plan: &str,
    ) -> Result<Vec<String>> {
        // The workers' kind of folder: a mutant may compute with the length of its path.
        let sandbox = Sandbox::new(project)?;
        let [copy, temporary] = [PROJECT, TEMPORARY].map(|name| sandbox.path(name));
        let scratch = tempfile::tempdir_in(&self.folder).at(&self.folder)?;
        let [plan_file, answers, log, recording] =
            ["plan", "answers", "log", "classes.jsa"].map(|name| scratch.path().join(name));
        files::write(&plan_file, plan)?;

        let mut java = self.tuned_java(project);
        let archive = self.folder.join("classes.jsa");
        if self.launches.fetch_add(1, Relaxed) == RECORDING_LAUNCH {
            java.arg(format!("-XX:ArchiveClassesAtExit={}", recording.display()));
        } else if archive.is_file() {
            java.arg(format!("-XX:SharedArchiveFile={}", archive.display()));
        }
        project.configure_test_jvm(&mut java, &copy);
        java.arg(format!("-Djava.io.tmpdir={}", temporary.display()));
        java.arg(format!("-Dhomhunt.parent={}", std::process::id()));
        // An archive serves only class paths that start alike, so the project's folders come last.
        let class_path = [&self.helper_jar]
            .into_iter()
            .chain(&project.test.class_path)
            .chain(&classes.folders);
        java.arg("-cp").arg(jdk::join_paths(class_path)?);
        java.arg("homhunt.slow.Plain")
            .arg(if mode == Mode::Discover {
                "discover"
            } else {
                "run"
            });
        java.args([&plan_file, &answers]);
        if mode != Mode::Alone {
            java.args(&classes.folders);
        }
        java.stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(File::create(&log).at(&log)?);

        let status = java.status().at(java.get_program())?;
        if jdk::was_killed(status) {
            return Err(Error::Tool {
                what: KILLED.to_owned(),
                output: String::new(),
            });
        }
        if status.success() && recording.is_file() {
            fs::rename(&recording, &archive).at(&archive)?;
        }
        let answers = fs::read_to_string(&answers).unwrap_or_default();
        match answers.strip_prefix("ready\n") {
            Some(answers) => Ok(answers.lines().map(str::to_owned).collect()),
            None => Err(Error::Tool {
                what: format!("the JVM for the tests does not start ({status})"),
                output: fs::read_to_string(&log).unwrap_or_default(),
            }),
        }
    }

    /// The project's own options come later, and so override these.
    fn tuned_java(&self, project: &Project) -> Command {
        let picks_collector = project
            .surefire
            .jvm_args
            .iter()
            .any(|argument| argument.ends_with("GC"));
        let mut java = self.jdk.java();
        java.args(
            jdk::SHORT_LIVED
                .iter()
                .filter(|flag| !(picks_collector && flag.ends_with("GC"))),
        );
        java.args([
            "-Xmx1g",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-BytecodeVerificationRemote",
        ]);
        java
    }
}
