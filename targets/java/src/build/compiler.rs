//! A javac and an ajc that stay warm between compilations.

use crate::embedded;
use crate::error::{At, Error, Result};
use crate::jdk::{self, Jdk};
use crate::project::SourceSet;
use crate::weaving;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Stdio};
use std::sync::{Mutex, PoisonError};

/// One error from a compiler.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Diagnostic {
    pub file: PathBuf,
    /// In UTF-16 units.
    pub offset: usize,
    pub line: usize,
    /// Such as `compiler.err.limit.code`.
    pub code: String,
    pub text: String,
}

/// The error for sources that should have compiled.
pub fn rejection(errors: &[Diagnostic]) -> Error {
    Error::Compile(describe(errors))
}

/// The first errors, with advice where there is some.
pub fn describe(errors: &[Diagnostic]) -> String {
    const SHOWN: usize = 10;
    let describe = |error: &Diagnostic| match error.line {
        0 => error.text.clone(),
        line => format!("{}:{line}: {}", error.file.display(), error.text),
    };
    let mut lines: Vec<_> = errors.iter().take(SHOWN).map(describe).collect();
    lines.extend(
        (errors.len() > SHOWN).then(|| format!("and {} more errors", errors.len() - SHOWN)),
    );
    if errors.iter().any(|error| error.code.contains("unmappable")) {
        lines.push("Name the sources' encoding with --encoding.".to_owned());
    }
    if errors.iter().any(|error| error.text.contains("\\ufeff")) {
        lines.push("javac does not take a byte-order mark: save the file without one.".to_owned());
    }
    lines.join("\n")
}

#[derive(Deserialize)]
struct Answer {
    errors: Vec<Diagnostic>,
    facts: Option<Box<RawValue>>,
}

/// What to compile.
pub struct Task<'a> {
    /// Gives the options and the libraries.
    pub set: &'a SourceSet,
    pub files: &'a [PathBuf],
    /// Classes that come before the libraries.
    pub against: &'a [&'a Path],
    pub out: &'a Path,
}

pub struct Compiler {
    jdk: Jdk,
    /// The compiled helper, with the runtime that rewritten sources call.
    pub helper: PathBuf,
    /// For AspectJ, the class path of ajc's helper, and then the runtime as woven sources name it.
    ajc: Option<[PathBuf; 3]>,
    /// That of javac, and that of ajc.
    servers: [Mutex<Option<Server>>; 2],
}

impl Compiler {
    /// `ajc` is the jar of AspectJ's compiler, for a project that needs it.
    pub fn new(jdk: &Jdk, ajc: Option<&Path>, cache: &Path) -> Result<Self> {
        let helper = jdk.compile_helper(
            cache,
            &[embedded::COMPILER, embedded::PROTOCOL, embedded::RUNTIME].concat(),
            &[],
        )?;
        let weaver = |jar: &Path| -> Result<_> {
            let sources = [embedded::ASPECTJ, embedded::PROTOCOL].concat();
            let classes = jdk.compile_helper(cache, &sources, &[jar.to_owned()])?;
            Ok([classes, jar.to_owned(), weaving::runtime_stubs(&helper)?])
        };
        Ok(Self {
            jdk: jdk.clone(),
            ajc: ajc.map(weaver).transpose()?,
            helper,
            servers: Default::default(),
        })
    }

    /// Compiles, and returns the errors.
    pub fn compile(&self, task: &Task<'_>) -> Result<Vec<Diagnostic>> {
        Ok(self.ask(task, &[])?.errors)
    }

    /// Compiles sources that should have no errors.
    pub fn expect(&self, task: &Task<'_>) -> Result<()> {
        match &self.compile(task)?[..] {
            [] => Ok(()),
            errors => Err(rejection(errors)),
        }
    }

    /// The facts about some of the files, as JSON.
    pub fn analyse(&self, task: &Task<'_>, wanted: &[PathBuf]) -> Result<Box<RawValue>> {
        let answer = self.ask(task, wanted)?;
        answer.facts.ok_or_else(|| rejection(&answer.errors))
    }

    /// Frees the JVM's memory. The next compilation starts another.
    pub fn rest(&self) {
        for server in &self.servers {
            server.lock().unwrap_or_else(PoisonError::into_inner).take();
        }
    }

    fn ask(&self, task: &Task<'_>, wanted: &[PathBuf]) -> Result<Answer> {
        std::fs::create_dir_all(task.out).at(task.out)?;
        if task.files.is_empty() {
            return Ok(Answer {
                errors: Vec::new(),
                facts: None,
            });
        }
        let ajc = self.ajc.as_ref().filter(|_| task.set.is_woven());
        let runtime = ajc.map_or(&self.helper, |[.., stubs]| stubs);
        let mut options = task.set.options(task.against, &[runtime], task.out)?;
        if ajc.is_none() {
            // Generated code draws warnings, and lint costs time.
            options.retain(|it| {
                it != "-Werror" && !it.starts_with("-Xlint") && !it.starts_with("-Xdoclint")
            });
            options.extend(["-nowarn", "-implicit:none", "-Xmaxerrs", "1000000"].map(String::from));
            options.extend((!wanted.is_empty()).then(|| "-XDallowStringFolding=false".to_owned()));
        }
        let texts = |paths: &[PathBuf]| {
            paths
                .iter()
                .map(|path| path.to_string_lossy().into_owned())
                .collect()
        };

        let mut slot = (self.servers[usize::from(ajc.is_some())].lock())
            .unwrap_or_else(PoisonError::into_inner);
        let start = || match ajc {
            Some(class_path) => self.start(class_path, "homhunt.aspectj.Weaver"),
            None => self.start(
                std::slice::from_ref(&self.helper),
                "homhunt.compiler.Server",
            ),
        };
        let mut server = slot.take().map_or_else(start, Ok)?;
        let answer = server
            .ask([options, texts(task.files), texts(wanted)])
            .map_err(|cause| server.fault(&cause))?;
        *slot = Some(server);
        Ok(answer)
    }

    fn start(&self, class_path: &[PathBuf], main: &str) -> Result<Server> {
        let log = tempfile::tempfile().at(std::env::temp_dir())?;
        let mut java = self.jdk.java();
        java.args(jdk::SHORT_LIVED).args([
            "-Xss64m",
            "-Xmn128m",
            "-Xlog:disable",
            weaving::NO_DUMPS,
            "-cp",
        ]);
        java.arg(jdk::join_paths(class_path)?)
            .arg(main)
            .process_group(0);
        java.stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(log.try_clone().at(std::env::temp_dir())?);
        let mut process = java.spawn().at(java.get_program())?;
        let answers = BufReader::new(process.stdout.take().expect("the output is piped"));
        Ok(Server {
            process,
            answers,
            log,
        })
    }
}

struct Server {
    process: Child,
    answers: BufReader<ChildStdout>,
    log: std::fs::File,
}

impl Server {
    fn ask(&mut self, lists: [Vec<String>; 3]) -> io::Result<Answer> {
        let mut request = Vec::new();
        for list in lists {
            request.extend((list.len() as u32).to_be_bytes());
            for text in list {
                request.extend((text.len() as u32).to_be_bytes());
                request.extend(text.as_bytes());
            }
        }
        self.process
            .stdin
            .as_ref()
            .expect("the input is piped")
            .write_all(&request)?;
        let mut line = String::new();
        self.answers.read_line(&mut line)?;
        Ok(serde_json::from_str(&line)?)
    }

    fn fault(&mut self, cause: &io::Error) -> Error {
        let mut output = String::new();
        self.log
            .rewind()
            .and_then(|()| self.log.read_to_string(&mut output))
            .ok();
        Error::Tool {
            what: format!("the compiler failed ({cause})"),
            output,
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}
