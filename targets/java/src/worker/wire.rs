//! The protocol between homhunt and `Worker.java`: little-endian numbers, and text after its length.

use homhunt_search::inference::Kill;
use serde::{Deserialize, Serialize};
use std::io::{self, BufReader, Read};
use std::process::ChildStdout;

const DISCOVER: u32 = 1;
const DEFINE: u32 = 2;
const RUN: u32 = 3;

/// A job's flag: leave the remaining tests after a kill.
pub const STOP_AT_KILL: u32 = 1;
/// A job's flag: report steps, time and the failure's text too.
pub const MEASURE: u32 = 2;
/// A job's flag: report each run at once, so that the JVM's death can be blamed on one.
pub const FLUSH: u32 = 4;

/// How a test is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Manner {
    /// By calling its methods if it is plain, and otherwise by JUnit.
    Direct = 0,
    /// By JUnit.
    Junit = 1,
    /// By JUnit, in a class loader of its own.
    NewLoader = 3,
}

/// A test as the worker needs it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Test {
    /// What `TestCase.toLine` gave.
    pub line: String,
    pub manner: Manner,
    pub steps: u64,
    /// The backstop for a run that takes no steps.
    pub millis: u32,
}

impl Test {
    pub fn name(&self) -> &str {
        self.line.split('\t').next().unwrap_or_default()
    }
}

/// The class paths of one build.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub warm: String,
    pub fresh: String,
}

/// Some tests to run with some switches set.
#[derive(Clone, Debug)]
pub struct Order<'a> {
    pub image: &'a Image,
    pub flags: u32,
    /// Slots and modes, in turn.
    pub switches: Vec<u32>,
    pub tests: &'a [homhunt_search::TestId],
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Passed,
    /// It was disabled, or failed an assumption.
    Skipped,
    Killed(Kill),
}

/// What the worker says next.
pub enum Reply {
    /// A footprint follows, and under [`MEASURE`] steps, milliseconds and a text.
    Ran(Status),
    /// The current run does not end, so the JVM has.
    Abandoned,
    /// Put the files back as they were, and send a number when that is done.
    Restore,
    /// Too many threads were left behind, so the JVM has ended.
    Retired,
    Fault(String),
    /// The tests of a class, one a line.
    Found(String),
    Done,
}

#[derive(Default)]
pub struct Request(pub Vec<u8>);

impl Request {
    pub fn discover(image: &Image, class: &str, millis: u32) -> Self {
        let mut request = Self::default();
        request
            .number(DISCOVER)
            .text(&image.warm)
            .text(class)
            .number(millis);
        request
    }

    pub fn define(tests: &[Test]) -> Self {
        let mut request = Self::default();
        request.number(DEFINE).number(tests.len() as u32);
        for test in tests {
            request.text(&test.line).number(test.manner as u32);
            request.0.extend(test.steps.to_le_bytes());
            request.number(test.millis);
        }
        request
    }

    /// The orders, without the first `done` tests of the first, and with `flags` added to each.
    pub fn run(orders: &[Order<'_>], done: usize, flags: u32) -> Self {
        let (mut images, mut jobs) = (Vec::new(), Self::default());
        for (index, order) in orders.iter().enumerate() {
            if !images.contains(&order.image) {
                images.push(order.image);
            }
            let image = images
                .iter()
                .position(|&image| image == order.image)
                .unwrap_or(0);
            let tests = &order.tests[if index == 0 { done } else { 0 }..];
            jobs.number(2 * image as u32).number(order.flags | flags);
            jobs.numbers(order.switches.iter().copied())
                .numbers(tests.iter().map(|test| test.0));
        }
        let mut request = Self::default();
        request.number(RUN).number(2 * images.len() as u32);
        for image in images {
            request.text(&image.warm).text(&image.fresh);
        }
        request.number(orders.len() as u32).0.extend(jobs.0);
        request
    }

    fn number(&mut self, number: u32) -> &mut Self {
        self.0.extend_from_slice(&number.to_le_bytes());
        self
    }

    fn numbers(&mut self, numbers: impl ExactSizeIterator<Item = u32>) -> &mut Self {
        self.number(numbers.len() as u32);
        numbers.fold(self, Self::number)
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.number(text.len() as u32).0.extend(text.as_bytes());
        self
    }
}

pub struct Replies(pub BufReader<ChildStdout>);

impl Replies {
    pub fn next(&mut self) -> io::Result<Reply> {
        const KILLS: [Kill; 6] = [
            Kill::Assertion,
            Kill::Exception,
            Kill::Exit,
            Kill::Steps,
            Kill::Memory,
            Kill::Timeout,
        ];
        Ok(match self.number()? {
            0 => Reply::Ran(Status::Passed),
            1 => Reply::Ran(Status::Skipped),
            kill @ 2..=7 => Reply::Ran(Status::Killed(KILLS[kill as usize - 2])),
            8 => Reply::Abandoned,
            9 => Reply::Restore,
            10 => Reply::Retired,
            11 => Reply::Fault(self.text()?),
            12 => Reply::Found(self.text()?),
            13 => Reply::Done,
            other => Reply::Fault(format!("it sent the unknown reply {other}")),
        })
    }

    pub fn number(&mut self) -> io::Result<u32> {
        let mut bytes = [0; 4];
        self.0
            .read_exact(&mut bytes)
            .map(|()| u32::from_le_bytes(bytes))
    }

    pub fn long(&mut self) -> io::Result<u64> {
        let mut bytes = [0; 8];
        self.0
            .read_exact(&mut bytes)
            .map(|()| u64::from_le_bytes(bytes))
    }

    pub fn text(&mut self) -> io::Result<String> {
        let mut bytes = vec![0; self.number()? as usize];
        self.0.read_exact(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// The words of a footprint that are not empty, each with its index.
    pub fn footprint(&mut self, words: &mut Vec<(u32, u64)>) -> io::Result<()> {
        words.clear();
        loop {
            match self.number()? {
                u32::MAX => return Ok(()),
                index => words.push((index, self.long()?)),
            }
        }
    }
}
