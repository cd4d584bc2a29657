//! One worker JVM.

use super::Setup;
use super::sandbox::{self, Sandbox};
use super::wire::{Replies, Reply, Request, Test};
use crate::error::{At, Error, Result};
use crate::jdk;
use std::io::{self, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};
use std::sync::Arc;

/// Moves the pipes to descriptors 3 and 4, out of reach of what tests print and read.
const REDIRECT: &str = r#"log=$1; shift; exec "$@" 3<&0 4>&1 </dev/null >"$log" 2>&1"#;

const FLAGS: [&str; 11] = [
    // The optimising compiler would compile a method again for each mutant's first turn in it.
    "-XX:TieredStopAtLevel=1",
    "-XX:-DontCompileHugeMethods",
    // Otherwise a hot exception loses its message, and verdicts depend on what ran before.
    "-XX:-OmitStackTraceInFastThrow",
    "-XX:-UsePerfData",
    "-XX:-CreateCoredumpOnCrash",
    "-Xshare:auto",
    "-Xmx1g",
    // A run's garbage dies at once, and a small nursery stays in the processor's cache.
    "-XX:MaxNewSize=12m",
    // The JVM would generate a class for each test method's handle.
    "-Djava.lang.invoke.MethodHandle.CUSTOMIZE_THRESHOLD=-1",
    // Rewritten methods have larger frames, and must not overflow where the original does not.
    "-Xss4m",
    "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED",
];

pub struct Worker {
    process: Child,
    pub replies: Replies,
    /// The tests that it was last told of.
    tests: Option<Arc<[Test]>>,
    sandbox: Sandbox,
}

impl Worker {
    pub fn start(setup: &Setup) -> Result<Self> {
        let (project, sandbox) = (&setup.project, Sandbox::new(&setup.project)?);
        let mut java = jdk::command("/bin/sh");
        java.args(["-c", REDIRECT, "sh"])
            .arg(sandbox.root().join("log"))
            .arg(setup.jdk.tool("java"))
            .args(FLAGS);
        if !project
            .surefire
            .jvm_args
            .iter()
            .any(|flag| flag.starts_with("-XX:+Use") && flag.ends_with("GC"))
        {
            java.arg("-XX:+UseSerialGC");
        }
        java.arg(format!(
            "-Djava.io.tmpdir={}",
            sandbox.path(sandbox::TEMPORARY).display()
        ));
        java.arg(format!("-Dhomhunt.slots={}", setup.slots))
            .arg(format!("-Dhomhunt.classes={}", setup.classes));
        project.configure_test_jvm(&mut java, &sandbox.path(sandbox::PROJECT));
        let resources = sandbox::RESOURCES.map(|name| sandbox.path(name));
        let class_path = jdk::join_paths(
            resources
                .iter()
                .chain(&project.test.class_path)
                .chain([&setup.helper]),
        )?;
        java.arg("-cp")
            .arg(class_path)
            .arg("homhunt.worker.Worker")
            .arg(sandbox.root());
        java.stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .process_group(0);

        let mut process = java.spawn().at(java.get_program())?;
        let replies = Replies(BufReader::with_capacity(
            1 << 16,
            process.stdout.take().expect("the output is piped"),
        ));
        let mut worker = Self {
            process,
            replies,
            tests: None,
            sandbox,
        };
        match worker.define(&Arc::from([])) {
            Ok(()) => Ok(worker),
            Err(_) => Err(worker.fault("the JVM for the tests does not start")),
        }
    }

    pub fn send(&mut self, request: &Request) -> io::Result<()> {
        self.process
            .stdin
            .as_ref()
            .expect("the input is piped")
            .write_all(&request.0)
    }

    /// Tells it the tests that later orders refer to, unless it knows them.
    pub fn define(&mut self, tests: &Arc<[Test]>) -> io::Result<()> {
        if self
            .tests
            .as_ref()
            .is_some_and(|known| Arc::ptr_eq(known, tests))
        {
            return Ok(());
        }
        self.send(&Request::define(tests))?;
        self.tests = Some(Arc::clone(tests));
        match self.replies.next()? {
            Reply::Done => Ok(()),
            Reply::Fault(text) => Err(io::Error::other(text)),
            _ => Err(io::ErrorKind::InvalidData.into()),
        }
    }

    /// Answers [`Reply::Restore`]. A JVM that has died meanwhile shows at the next read.
    pub fn restore(&mut self) -> Result<()> {
        self.sandbox.restore()?;
        self.send(&Request(vec![0; 4])).ok();
        Ok(())
    }

    /// Whether something outside killed it, as the kernel does when memory is short.
    pub fn was_killed(&mut self) -> bool {
        self.process.wait().is_ok_and(jdk::was_killed)
    }

    /// An error with what the JVM printed.
    pub fn fault(&self, what: &str) -> Error {
        let log = std::fs::read(self.sandbox.root().join("log")).unwrap_or_default();
        let tail = &log[log.len().saturating_sub(4_000)..];
        Error::Tool {
            what: what.to_owned(),
            output: String::from_utf8_lossy(tail).trim_end().to_owned(),
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // The whole group, for the processes that tests have started.
        if matches!(self.process.try_wait(), Ok(None)) {
            let group = rustix::process::Pid::from_child(&self.process);
            rustix::process::kill_process_group(group, rustix::process::Signal::KILL).ok();
            self.process.wait().ok();
        }
    }
}
