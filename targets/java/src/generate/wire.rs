//! The protocol between homhunt and `Calls.java`: little-endian numbers, and text after its length.

use super::api::TypeId;
use super::sequence::{Literal, Operand};
use super::test::{Call, Seen, Trace};
use crate::worker::wire::Replies;
use std::io;
use std::sync::Arc;

/// What turns a worker into one for call sequences.
pub const CALLS: u32 = 100;
pub const DESCRIBE: u32 = 0;
pub const DEFINE: u32 = 1;
pub const RUN: u32 = 2;

/// A job's flag: report what each step gives, and the footprint, and check nothing.
pub const OBSERVE: u32 = 1;
/// A job's flag: leave the remaining tests after one has failed.
pub const UNTIL_FAILURE: u32 = 2;
/// A job's flag: leave the remaining tests after one has overrun its steps.
pub const UNTIL_OVERRUN: u32 = 4;
/// A job's flag: keep the static state from one test to the next, as plain JUnit does.
pub const SHARE_STATE: u32 = 8;
/// A job's flag: report each run at once, so that the JVM's death can be blamed on one.
pub const FLUSH: u32 = 16;
/// A job's flag: report the footprint of a run that is checked, however it ends.
pub const FOOTPRINT: u32 = 32;

pub const ABANDONED: u32 = 4;
pub const DONE: u32 = 5;
pub const FAULT: u32 = 6;

const NULL: u32 = 0;
const BOOLEAN: u32 = 1;
const BYTE: u32 = 2;
const SHORT: u32 = 3;
const CHAR: u32 = 4;
const INT: u32 = 5;
const LONG: u32 = 6;
const FLOAT: u32 = 7;
const DOUBLE: u32 = 8;
const STRING: u32 = 9;
const CLASS: u32 = 10;
const EARLIER: u32 = 11;
const RETURNED: u32 = 12;
const CONSTANT: u32 = 13;
const INSTANCE: u32 = 14;
const THREW: u32 = 15;

/// How a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    Passed,
    /// As the JUnit test would, by an assertion or an exception.
    Failed,
    /// It ran out of steps or of stack.
    Overran,
    /// It met the fence or the clock, exited, or ran out of memory, so a plain JVM may do otherwise.
    #[default]
    Unclear,
}

/// What one run did.
#[derive(Debug, Default)]
pub struct Ran {
    pub ending: Ending,
    /// The step at which it ended, unless it passed or was lost with its JVM.
    pub at: Option<usize>,
    pub trace: Trace,
    /// What each step gave under [`OBSERVE`], and otherwise what the one that failed gave.
    pub seen: Vec<Seen>,
    /// The footprint's words, under [`OBSERVE`] or [`FOOTPRINT`].
    pub words: Vec<(u32, u64)>,
}

#[derive(Default)]
pub struct Message(pub Vec<u8>);

impl Message {
    /// Some steps, and the most steps of the program that they may take.
    pub fn script(calls: &[Call], budget: u64) -> Vec<u8> {
        let mut message = Self(Vec::with_capacity(calls.len() * 40));
        message.number(calls.len() as u32);
        for call in calls {
            message.number(call.member.0);
            message.number(call.operands.len() as u32);
            for operand in &call.operands {
                match operand {
                    Operand::Literal(literal) => message.literal(literal),
                    Operand::Result(step) => message.number(EARLIER).number(*step as u32),
                };
            }
            message.expectation(call);
        }
        message.long(budget);
        message.0
    }

    fn expectation(&mut self, call: &Call) -> &mut Self {
        match (&call.seen, call.checked) {
            (Seen::Threw(class, Some(text)), true) => {
                self.number(THREW).text(class).number(STRING).text(text)
            }
            (Seen::Threw(class, _), _) => self.number(THREW).text(class).number(NULL),
            (Seen::Value(literal), true) => self.literal(literal),
            (Seen::Constant(name), true) => self.number(CONSTANT).text(name),
            (Seen::Instance(ty), true) => self.number(INSTANCE).number(ty.0),
            _ => self.number(RETURNED),
        }
    }

    fn literal(&mut self, literal: &Literal) -> &mut Self {
        match literal {
            Literal::Null => self.number(NULL),
            Literal::Boolean(value) => self.number(BOOLEAN).number((*value).into()),
            Literal::Byte(value) => self.number(BYTE).number(*value as u32),
            Literal::Short(value) => self.number(SHORT).number(*value as u32),
            Literal::Char(value) => self.number(CHAR).number((*value).into()),
            Literal::Int(value) => self.number(INT).number(*value as u32),
            Literal::Long(value) => self.number(LONG).long(*value as u64),
            Literal::Float(bits) => self.number(FLOAT).number(*bits),
            Literal::Double(bits) => self.number(DOUBLE).long(*bits),
            Literal::String(text) => self.number(STRING).text(text),
            Literal::Class(name) => self.number(CLASS).text(name),
        }
    }

    pub fn number(&mut self, number: u32) -> &mut Self {
        self.0.extend_from_slice(&number.to_le_bytes());
        self
    }

    fn long(&mut self, number: u64) -> &mut Self {
        self.0.extend_from_slice(&number.to_le_bytes());
        self
    }

    pub fn numbers(&mut self, numbers: &[u32]) -> &mut Self {
        self.number(numbers.len() as u32);
        numbers.iter().copied().fold(self, Self::number)
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.number(text.len() as u32);
        self.0.extend_from_slice(text.as_bytes());
        self
    }
}

/// Reads the run that starts with the number `ending`. `observed` has its length under [`OBSERVE`].
pub fn read_run(replies: &mut Replies, ending: u32, observed: Option<usize>) -> io::Result<Ran> {
    const ENDINGS: [Ending; 4] = [
        Ending::Passed,
        Ending::Failed,
        Ending::Overran,
        Ending::Unclear,
    ];
    let ending = *(ENDINGS.get(ending as usize)).ok_or(io::ErrorKind::InvalidData)?;
    let mut ran = Ran {
        ending,
        at: Some(replies.number()? as usize).filter(|_| ending != Ending::Passed),
        trace: Trace {
            steps: replies.long()?,
            footprint_hash: replies.number()?,
        },
        ..Ran::default()
    };
    match (ending, observed) {
        (Ending::Passed, Some(length)) => {
            for _ in 0..length {
                ran.seen.push(read_seen(replies)?);
            }
            replies.footprint(&mut ran.words)?;
        }
        (Ending::Failed, _) => ran.seen.push(read_seen(replies)?),
        _ => {}
    }
    Ok(ran)
}

fn read_seen(replies: &mut Replies) -> io::Result<Seen> {
    Ok(Seen::Value(match replies.number()? {
        NULL => Literal::Null,
        BOOLEAN => Literal::Boolean(replies.number()? != 0),
        BYTE => Literal::Byte(replies.number()? as i8),
        SHORT => Literal::Short(replies.number()? as i16),
        CHAR => Literal::Char(replies.number()? as u16),
        INT => Literal::Int(replies.number()? as i32),
        LONG => Literal::Long(replies.long()? as i64),
        FLOAT => Literal::Float(replies.number()?),
        DOUBLE => Literal::Double(replies.long()?),
        STRING => Literal::String(read_letters(replies)?),
        RETURNED => return Ok(Seen::Returned),
        CONSTANT => return Ok(Seen::Constant(read_string(replies)?)),
        INSTANCE => return Ok(Seen::Instance(TypeId(replies.number()?))),
        THREW => {
            let class = read_string(replies)?;
            let message = (replies.number()? == STRING).then(|| read_letters(replies));
            return Ok(Seen::Threw(class, message.transpose()?));
        }
        _ => return Ok(Seen::Skipped),
    }))
}

/// Reads a string after the number that says it is one.
pub fn read_string(replies: &mut Replies) -> io::Result<Arc<str>> {
    replies.number().and_then(|_| read_letters(replies))
}

/// Reads a length, and that many UTF-16 units, two to a number.
fn read_letters(replies: &mut Replies) -> io::Result<Arc<str>> {
    let length = replies.number()? as usize;
    let mut units = Vec::with_capacity(length + 1);
    while units.len() < length {
        let pair = replies.number()?;
        units.extend([pair as u16, (pair >> 16) as u16]);
    }
    Ok(String::from_utf16_lossy(&units[..length]).into())
}
