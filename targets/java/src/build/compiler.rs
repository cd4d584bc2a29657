//! A javac that stays warm between compilations.

use crate::embedded;
use crate::error::{At, Error, Result};
use crate::jdk::{self, Jdk};
use crate::project::SourceSet;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Stdio};
use std::sync::{Mutex, PoisonError};

/// One error from javac.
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
    Error::Compile(lines.join("\n"))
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
    server: Mutex<Option<Server>>,
}

impl Compiler {
    pub fn new(jdk: &Jdk, cache: &Path) -> Result<Self> {
        let helper = jdk.compile_helper(
            cache,
            &[embedded::COMPILER, embedded::RUNTIME].concat(),
            &[],
        )?;
        Ok(Self {
            jdk: jdk.clone(),
            helper,
            server: Mutex::default(),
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
        self.server
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take();
    }

    fn ask(&self, task: &Task<'_>, wanted: &[PathBuf]) -> Result<Answer> {
        std::fs::create_dir_all(task.out).at(task.out)?;
        if task.files.is_empty() {
            return Ok(Answer {
                errors: Vec::new(),
                facts: None,
            });
        }
        let libraries = task.set.class_path.iter().map(PathBuf::as_path);
        let class_path = jdk::join_paths(
            task.against
                .iter()
                .copied()
                .chain(libraries)
                .chain([&*self.helper]),
        )?;
        // Generated code draws warnings, and lint costs time.
        let strict = |option: &&String| {
            *option == "-Werror" || option.starts_with("-Xlint") || option.starts_with("-Xdoclint")
        };
        let mut options: Vec<_> = task
            .set
            .javac_args
            .iter()
            .filter(|option| !strict(option))
            .cloned()
            .collect();
        options.extend(["-nowarn", "-implicit:none", "-Xmaxerrs", "1000000"].map(String::from));
        options.extend(
            [
                "-cp",
                &class_path.to_string_lossy(),
                "-d",
                &task.out.to_string_lossy(),
            ]
            .map(String::from),
        );
        options.extend((!wanted.is_empty()).then(|| "-XDallowStringFolding=false".to_owned()));
        let texts = |paths: &[PathBuf]| {
            paths
                .iter()
                .map(|path| path.to_string_lossy().into_owned())
                .collect()
        };

        let mut slot = self.server.lock().unwrap_or_else(PoisonError::into_inner);
        let mut server = slot.take().map_or_else(|| self.start(), Ok)?;
        let answer = server
            .ask([options, texts(task.files), texts(wanted)])
            .map_err(|cause| server.fault(&cause))?;
        *slot = Some(server);
        Ok(answer)
    }

    fn start(&self) -> Result<Server> {
        let log = tempfile::tempfile().at(std::env::temp_dir())?;
        let mut java = self.jdk.java();
        java.args(jdk::SHORT_LIVED)
            .args(["-Xss64m", "-Xmn128m", "-Xlog:disable", "-cp"]);
        java.arg(&self.helper)
            .arg("homhunt.compiler.Server")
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
            what: format!("javac failed ({cause})"),
            output,
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}
