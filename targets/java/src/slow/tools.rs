//! The JDK's own `javac`, `javap` and `jar`, and AspectJ's `ajc`, kept running in `Tools.java`.

use crate::error::{At, Error, Result};
use crate::jdk::{self, Jdk};
use crate::weaving;
use std::ffi::OsString;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Stdio};
use std::sync::{Mutex, PoisonError};

/// One JVM for each thread that has needed one at the same time.
pub(super) struct Tools {
    jdk: Jdk,
    class_path: Vec<PathBuf>,
    idle: Mutex<Vec<Server>>,
}

/// How a tool ended.
pub(super) struct Printed {
    pub code: i32,
    pub text: String,
}

struct Server {
    process: Child,
    requests: ChildStdin,
    answers: BufReader<ChildStdout>,
}

impl Drop for Server {
    fn drop(&mut self) {
        // Either call fails only if the process has gone already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Tools {
    pub fn new(jdk: &Jdk, class_path: Vec<PathBuf>) -> Self {
        Self {
            jdk: jdk.clone(),
            class_path,
            idle: Mutex::default(),
        }
    }

    pub fn run(&self, tool: &str, arguments: &[OsString]) -> Result<Printed> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let server = idle().pop();
        let mut server = server.map_or_else(|| self.start(), Ok)?;
        let request = arguments.iter().fold(tool.to_owned(), |line, word| {
            line + "\0" + &word.to_string_lossy()
        });
        server
            .requests
            .write_all((request + "\n").as_bytes())
            .at(tool)?;
        let mut answer = String::new();
        server.answers.read_line(&mut answer).at(tool)?;
        let printed = answer.split_once('\0').and_then(|(code, text)| {
            Some(Printed {
                code: code.parse().ok()?,
                text: text.replace('\0', "\n").trim_end().to_owned(),
            })
        });
        let printed =
            printed.ok_or_else(|| Error::Internal(format!("{tool} gave no answer: {answer}")))?;
        idle().push(server);
        Ok(printed)
    }

    /// Runs a tool that has no reason to fail.
    pub fn expect(&self, tool: &str, arguments: &[OsString]) -> Result<String> {
        match self.run(tool, arguments)? {
            Printed { code: 0, text } => Ok(text),
            Printed { text, .. } => Err(Error::Tool {
                what: format!("{tool} failed"),
                output: text,
            }),
        }
    }

    fn start(&self) -> Result<Server> {
        let mut java = self.jdk.java();
        java.args(jdk::SHORT_LIVED)
            .args([weaving::NO_DUMPS, "-cp"])
            .arg(jdk::join_paths(&self.class_path)?)
            .arg("homhunt.slow.Tools");
        java.stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut process = java.spawn().at(java.get_program())?;
        Ok(Server {
            requests: process.stdin.take().expect("it is piped"),
            answers: BufReader::new(process.stdout.take().expect("it is piped")),
            process,
        })
    }
}
