//! The warm JVMs that run tests: one for each thread that asks, replaced when it dies.

mod process;
pub(crate) mod sandbox;
pub mod wire;

use crate::error::{Error, Result};
use crate::jdk::Jdk;
use crate::project::Project;
use homhunt_search::TestId;
use homhunt_search::inference::Kill;
pub(crate) use process::Worker;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use wire::{Image, Order, Reply, Request, Status, Test};

/// What every worker of a project starts with.
pub struct Setup {
    pub project: Project,
    pub jdk: Jdk,
    /// The worker's own classes.
    pub helper: PathBuf,
    pub slots: u32,
    /// The most classes with static state that any build has.
    pub classes: usize,
}

/// What one run did.
pub struct Observed<'a> {
    pub status: Status,
    /// The footprint's words, or `None` if it was lost with the JVM.
    pub words: Option<&'a [(u32, u64)]>,
    /// This and what follows only under [`wire::MEASURE`].
    pub steps: u64,
    pub millis: u32,
    pub failure: String,
}

impl Observed<'_> {
    fn lost(kill: Kill) -> Self {
        let failure = format!("its JVM ended ({})", kill.name());
        Self {
            status: Status::Killed(kill),
            words: None,
            steps: 0,
            millis: 0,
            failure,
        }
    }
}

/// Takes the index of an order, a test, and its run.
pub type Report<'a> = &'a mut dyn FnMut(usize, TestId, Observed<'_>);

/// Why a worker stopped answering a batch.
enum Ending {
    Done,
    /// It ended in good order, and another can go on.
    Replaced,
    Died,
}

/// How far a batch has got.
struct Progress<'a, 'b> {
    orders: &'a [Order<'a>],
    order: usize,
    test: usize,
    report: Report<'b>,
}

impl Progress<'_, '_> {
    fn record(&mut self, observed: Observed<'_>) {
        let order = &self.orders[self.order];
        let stops =
            order.flags & wire::STOP_AT_KILL != 0 && matches!(observed.status, Status::Killed(_));
        (self.report)(self.order, order.tests[self.test], observed);
        self.test += 1;
        if stops || self.test == order.tests.len() {
            (self.order, self.test) = (self.order + 1, 0);
        }
    }
}

pub struct Workers {
    setup: Setup,
    idle: Mutex<Vec<Worker>>,
}

impl Workers {
    pub fn new(setup: Setup) -> Self {
        Self {
            setup,
            idle: Mutex::default(),
        }
    }

    fn take(&self) -> Result<Worker> {
        let idle = self
            .idle
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .pop();
        idle.map_or_else(|| Worker::start(&self.setup), Ok)
    }

    fn put_back(&self, worker: Worker) {
        self.idle
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(worker);
    }

    /// The tests of one class, one a line, or `None` if looking for them ends the JVM.
    pub fn discover(&self, image: &Image, class: &str, millis: u32) -> Result<Option<String>> {
        let (mut worker, mut found) = (self.take()?, None);
        worker.send(&Request::discover(image, class, millis)).ok();
        loop {
            match worker.replies.next() {
                Ok(Reply::Found(lines)) => found = Some(lines),
                Ok(Reply::Restore) => worker.restore()?,
                Ok(Reply::Fault(output)) => {
                    return Err(Error::Tool {
                        what: format!("JUnit failed on {class}"),
                        output,
                    });
                }
                Ok(Reply::Done) => break self.put_back(worker),
                Err(_) if worker.was_killed() => return Err(worker.fault(KILLED)),
                _ => break,
            }
        }
        Ok(found)
    }

    /// Carries out orders that each have at least one test.
    ///
    /// A worker sends its results in bulk, so its death does not tell which run was to blame. The
    /// rest is then run with each result sent at once, and only a second death counts as a kill.
    pub fn run(&self, tests: &Arc<[Test]>, orders: &[Order<'_>], report: Report<'_>) -> Result<()> {
        let mut progress = Progress {
            orders,
            order: 0,
            test: 0,
            report,
        };
        let mut careful = false;
        while progress.order < orders.len() {
            let mut worker = if careful {
                Worker::start(&self.setup)?
            } else {
                self.take()?
            };
            let request = Request::run(
                &orders[progress.order..],
                progress.test,
                if careful { wire::FLUSH } else { 0 },
            );
            let ending = match worker.define(tests).and_then(|()| worker.send(&request)) {
                Ok(()) => listen(&mut worker, &mut progress)?,
                Err(_) if careful => return Err(worker.fault("the JVM for the tests keeps dying")),
                Err(_) => Ending::Died,
            };
            match ending {
                Ending::Done => self.put_back(worker),
                Ending::Replaced => {}
                Ending::Died if !careful || progress.order == orders.len() => careful = true,
                Ending::Died if worker.was_killed() => return Err(worker.fault(KILLED)),
                Ending::Died => progress.record(Observed::lost(Kill::Crash)),
            }
        }
        Ok(())
    }
}

pub const KILLED: &str =
    "the JVM for the tests was killed from outside, perhaps for want of memory";

fn listen(worker: &mut Worker, progress: &mut Progress<'_, '_>) -> Result<Ending> {
    let mut words = Vec::new();
    loop {
        match worker.replies.next() {
            Ok(Reply::Ran(status)) => {
                let measured = progress.orders[progress.order].flags & wire::MEASURE != 0;
                match observe(worker, status, measured, &mut words) {
                    Ok(observed) => progress.record(observed),
                    Err(_) => return Ok(Ending::Died),
                }
            }
            Ok(Reply::Abandoned) => {
                progress.record(Observed::lost(Kill::Timeout));
                return Ok(Ending::Replaced);
            }
            Ok(Reply::Restore) => worker.restore()?,
            Ok(Reply::Retired) => return Ok(Ending::Replaced),
            Ok(Reply::Done) => return Ok(Ending::Done),
            Ok(Reply::Fault(output) | Reply::Found(output)) => {
                return Err(Error::Tool {
                    what: "the JVM for the tests failed".to_owned(),
                    output,
                });
            }
            Err(_) => return Ok(Ending::Died),
        }
    }
}

fn observe<'a>(
    worker: &mut Worker,
    status: Status,
    measured: bool,
    words: &'a mut Vec<(u32, u64)>,
) -> io::Result<Observed<'a>> {
    let replies = &mut worker.replies;
    replies.footprint(words)?;
    let (steps, millis, failure) = match measured {
        true => (replies.long()?, replies.number()?, replies.text()?),
        false => Default::default(),
    };
    Ok(Observed {
        status,
        words: Some(words),
        steps,
        millis,
        failure,
    })
}
