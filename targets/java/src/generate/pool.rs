//! The warm JVMs that run call sequences: one for each thread that asks, replaced when it dies.

use super::wire::{self, Ending, Message, Ran};
use crate::error::{Error, Result};
use crate::worker::wire::Request;
use crate::worker::{Setup, Worker};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError};

const FLAGS: [&str; 7] = [
    "-Xmx256m",
    // Most members are called too seldom to repay a class of their own.
    "-Dsun.reflect.inflationThreshold=20000",
    "-Djdk.reflect.useNativeAccessorOnly=true",
    // Compiled code would keep the order that `Salt.java` changes.
    "-XX:CompileCommand=quiet",
    "-XX:CompileCommand=exclude,java.util.ImmutableCollections$Set12*::*",
    "-XX:CompileCommand=exclude,java.util.ImmutableCollections$SetN$*::*",
    "-XX:CompileCommand=exclude,java.util.ImmutableCollections$MapN$*::*",
];

/// Makes every identity hash 1, so that a run does the same in any JVM at any time.
/// Many random calls throw, so stack traces are kept short.
pub const REPEATABLE: &[&str] = &[
    "-XX:+UnlockExperimentalVMOptions",
    "-XX:hashCode=2",
    "-XX:MaxJavaStackTraceDepth=4",
];
/// Differs from [`REPEATABLE`] in whatever a test must not depend on.
pub const VARYING: &[&str] = &["-XX:-ShowCodeDetailsInExceptionMessages"];

/// A build, and the switches that turn a mutant on in it.
#[derive(Clone, Debug)]
pub struct Setting {
    /// The class path.
    pub folders: Arc<str>,
    pub switches: Vec<u32>,
}

/// Some scripts, as [`Message::script`] gives them, to run in one setting.
pub struct Job<'a> {
    pub setting: &'a Setting,
    /// Which of the build's copies to use. Each has a class loader of its own.
    pub copy: u32,
    pub flags: u32,
    pub scripts: Vec<&'a [u8]>,
}

pub struct Pool {
    setup: Setup,
    /// What a new JVM is told first.
    greeting: Vec<u8>,
    idle: Mutex<Vec<Worker>>,
}

/// The runs of each job so far, and the job that is under way.
struct Progress<'a> {
    jobs: &'a [Job<'a>],
    runs: Vec<Vec<Ran>>,
    job: usize,
}

impl Progress<'_> {
    fn record(&mut self, ran: Ran) {
        let (job, runs) = (&self.jobs[self.job], &mut self.runs[self.job]);
        let stops = match ran.ending {
            Ending::Failed => job.flags & wire::UNTIL_FAILURE != 0,
            Ending::Overran => job.flags & wire::UNTIL_OVERRUN != 0,
            Ending::Passed | Ending::Unclear => false,
        };
        runs.push(ran);
        self.job += usize::from(stops);
        self.skip_finished();
    }

    fn skip_finished(&mut self) {
        while !self.is_done() && self.rest(self.job).is_empty() {
            self.job += 1;
        }
    }

    fn is_done(&self) -> bool {
        self.job == self.jobs.len()
    }

    fn rest(&self, job: usize) -> &[&[u8]] {
        &self.jobs[job].scripts[self.runs[job].len()..]
    }

    /// The request for what is left. A script that several jobs share is sent once.
    fn request(&self, flags: u32) -> Request {
        let (mut numbers, mut scripts, mut jobs) =
            (FxHashMap::default(), vec![], Message::default());
        let mut folders = None;
        for (index, job) in self.jobs.iter().enumerate().skip(self.job) {
            let number = |script: &&[u8]| {
                let next = numbers.len() as u32;
                *numbers.entry(script.as_ptr()).or_insert_with(|| {
                    scripts.extend_from_slice(script);
                    next
                })
            };
            let wanted: Vec<_> = self.rest(index).iter().map(number).collect();
            match folders.replace(&job.setting.folders) {
                Some(same) if *same == job.setting.folders => jobs.number(0),
                _ => jobs.number(1).text(&job.setting.folders),
            };
            jobs.number(job.copy).number(job.flags | flags);
            jobs.numbers(&job.setting.switches).numbers(&wanted);
        }
        let mut request = Message::default();
        request.number(wire::RUN).number(numbers.len() as u32);
        request.0.extend_from_slice(&scripts);
        request.number((self.jobs.len() - self.job) as u32);
        request.0.extend_from_slice(&jobs.0);
        Request(request.0)
    }
}

impl Pool {
    pub fn new(mut setup: Setup, flags: &[&str]) -> Self {
        let flags = FLAGS.iter().chain(flags).map(|&flag| flag.to_owned());
        setup.project.surefire.jvm_args.extend(flags);
        Self {
            setup,
            greeting: Vec::new(),
            idle: Mutex::default(),
        }
    }

    /// Asks `Describer.java` about the classes in some folders.
    pub fn describe(&self, folders: &str, wanted: &str) -> Result<Arc<str>> {
        let (mut worker, mut request) = (self.start()?, Message::default());
        request.number(wire::DESCRIBE).text(folders).text(wanted);
        worker.send(&Request(request.0)).ok();
        let replies = &mut worker.replies;
        let description = wire::read_string(replies).ok();
        match description.filter(|_| replies.number().is_ok_and(|last| last == wire::DONE)) {
            Some(description) => {
                self.put_back(worker);
                Ok(description)
            }
            None => Err(worker.fault("the project's classes cannot be listed")),
        }
    }

    /// Gives every JVM the table that scripts refer to.
    pub fn define(&mut self, [types, members]: &[String; 2]) -> Result<()> {
        let mut greeting = Message::default();
        greeting.number(wire::DEFINE).text(types).text(members);
        self.greeting = greeting.0;
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        idle.iter_mut().try_for_each(|worker| self.greet(worker))
    }

    fn start(&self) -> Result<Worker> {
        let mut worker = Worker::start(&self.setup)?;
        let calls = Request(wire::CALLS.to_le_bytes().into());
        worker.send(&calls).ok();
        if !self.greeting.is_empty() {
            self.greet(&mut worker)?;
        }
        Ok(worker)
    }

    fn greet(&self, worker: &mut Worker) -> Result<()> {
        worker.send(&Request(self.greeting.clone())).ok();
        match worker.replies.number() {
            Ok(wire::DONE) => Ok(()),
            _ => Err(worker.fault("the JVM for generated tests does not start")),
        }
    }

    fn put_back(&self, worker: Worker) {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        idle.push(worker);
    }

    /// The runs of each job, up to the one at which its flags stop it.
    ///
    /// After a JVM's death the rest is run with each result sent at once. The run in which a second
    /// one dies is [`Ending::Unclear`].
    pub fn run(&self, jobs: &[Job<'_>]) -> Result<Vec<Vec<Ran>>> {
        let mut progress = Progress {
            jobs,
            runs: jobs.iter().map(|_| Vec::new()).collect(),
            job: 0,
        };
        progress.skip_finished();
        let mut flush = 0;
        while !progress.is_done() {
            crate::interrupt::check()?;
            let idle = (self.idle.lock().unwrap_or_else(PoisonError::into_inner)).pop();
            let mut worker = idle.map_or_else(|| self.start(), Ok)?;
            worker.send(&progress.request(flush)).ok();
            match listen(&mut worker, &mut progress) {
                Ok(wire::DONE) => self.put_back(worker),
                Ok(wire::ABANDONED) => progress.record(Ran::default()),
                Ok(_) => {
                    let trace = wire::read_string(&mut worker.replies).unwrap_or_default();
                    return Err(Error::Tool {
                        what: "the JVM for generated tests failed".to_owned(),
                        output: trace.to_string(),
                    });
                }
                Err(_) if flush == 0 || progress.is_done() => flush = wire::FLUSH,
                Err(_) if worker.was_killed() => {
                    return Err(worker.fault("the JVM for generated tests was killed from outside"));
                }
                Err(_) => progress.record(Ran::default()),
            }
        }
        Ok(progress.runs)
    }
}

/// Records runs, and gives the reply that ends them.
fn listen(worker: &mut Worker, progress: &mut Progress<'_>) -> std::io::Result<u32> {
    loop {
        let reply = worker.replies.number()?;
        if matches!(reply, wire::DONE | wire::ABANDONED | wire::FAULT) || progress.is_done() {
            return Ok(reply);
        }
        // A script starts with the number of its steps.
        let script = progress.rest(progress.job)[0];
        let length = u32::from_le_bytes([script[0], script[1], script[2], script[3]]) as usize;
        let flags = progress.jobs[progress.job].flags;
        let observes = flags & wire::OBSERVE != 0;
        let mut ran = wire::read_run(&mut worker.replies, reply, observes.then_some(length))?;
        if flags & wire::FOOTPRINT != 0 {
            worker.replies.footprint(&mut ran.words)?;
        }
        progress.record(ran);
    }
}
