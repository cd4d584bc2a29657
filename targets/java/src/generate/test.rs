//! A sequence with its members numbered, and with what the original gave at each step.

use super::api::{Api, MemberId, PackageId, Scalar, TypeId};
use super::sequence::{Literal, Operand};
use homhunt_search::MarkId;
use homhunt_search::inference::Footprint;
use std::sync::Arc;

/// What a step gave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seen {
    /// It has not been run, or its operands did not fit.
    Skipped,
    /// It gives no value.
    Returned,
    Value(Literal),
    /// The constant of the enum that its member is declared to give.
    Constant(Arc<str>),
    /// An object of this type or a subtype, of which only that it is not null can be asserted.
    Instance(TypeId),
    /// The class of an exception, with its message if the project wrote that.
    Threw(Arc<str>, Option<Arc<str>>),
}

/// One step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub member: MemberId,
    pub operands: Vec<Operand>,
    pub seen: Seen,
    /// Whether the value, or the exception's message, is asserted. An exception's class always is.
    pub checked: bool,
}

impl Call {
    pub fn new(member: MemberId, operands: Vec<Operand>) -> Self {
        Self {
            member,
            operands,
            seen: Seen::Skipped,
            checked: true,
        }
    }

    /// The steps whose results it takes.
    pub fn inputs(&self) -> impl Iterator<Item = usize> + '_ {
        self.operands.iter().filter_map(|operand| match operand {
            Operand::Result(step) => Some(*step),
            Operand::Literal(_) => None,
        })
    }

    pub fn renumber(&mut self, number: impl Fn(usize) -> usize) {
        for operand in &mut self.operands {
            if let Operand::Result(step) = operand {
                *step = number(*step);
            }
        }
    }

    pub fn threw(&self) -> bool {
        matches!(self.seen, Seen::Threw(..))
    }

    /// The best that is known of the type of its result, unless it gave none or null.
    pub fn gives(&self, api: &Api) -> Option<TypeId> {
        let declared = api[self.member].result?;
        match &self.seen {
            Seen::Threw(..) | Seen::Value(Literal::Null) => None,
            Seen::Instance(actual) if api.is_subtype(*actual, declared) => Some(*actual),
            Seen::Value(literal) if !api[declared].is_primitive => {
                scalar(literal).map(|scalar| api.boxed(scalar))
            }
            _ => Some(declared),
        }
    }
}

/// The type of a literal other than `null`.
pub fn scalar(literal: &Literal) -> Option<Scalar> {
    Some(match literal {
        Literal::Null => return None,
        Literal::Boolean(_) => Scalar::Boolean,
        Literal::Byte(_) => Scalar::Byte,
        Literal::Short(_) => Scalar::Short,
        Literal::Char(_) => Scalar::Char,
        Literal::Int(_) => Scalar::Int,
        Literal::Long(_) => Scalar::Long,
        Literal::Float(_) => Scalar::Float,
        Literal::Double(_) => Scalar::Double,
        Literal::String(_) => Scalar::String,
        Literal::Class(_) => Scalar::Class,
    })
}

/// The steps that `keep` takes, without those that need the result of one that it does not.
pub fn retain(calls: &[Call], mut keep: impl FnMut(usize) -> bool) -> Vec<Call> {
    let (mut kept, mut numbers) = (Vec::with_capacity(calls.len()), vec![None; calls.len()]);
    for (step, call) in calls.iter().enumerate() {
        if keep(step) && call.inputs().all(|input| numbers[input].is_some()) {
            let mut call = call.clone();
            call.renumber(|input| numbers[input].unwrap_or_default());
            numbers[step] = Some(kept.len());
            kept.push(call);
        }
    }
    kept
}

/// The steps up to `last` that make its operands, or that are given one of the objects involved.
pub fn slice(api: &Api, calls: &[Call], last: usize) -> Vec<Call> {
    let is_object = |step: usize| {
        calls[step]
            .gives(api)
            .is_some_and(|ty| api[ty].scalar.is_none())
    };
    let mut needed = vec![false; calls.len()];
    needed[last] = true;
    // A step can be found to matter only after one that it feeds has been passed.
    for _ in 0..2 {
        for (step, call) in calls[..=last].iter().enumerate().rev() {
            let touches = call.inputs().any(|input| needed[input] && is_object(input));
            if needed[step] || (touches && !api[call.member].observes && !call.threw()) {
                needed[step] = true;
                call.inputs().for_each(|input| needed[input] = true);
            }
        }
    }
    retain(calls, |step| needed[step])
}

/// The package that a test of these steps must be in, if any.
pub fn package(api: &Api, calls: &[Call]) -> Option<PackageId> {
    calls.iter().find_map(|call| api[call.member].only_in)
}

/// A generated test, which passes on the original. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Test(pub(super) Arc<Observed>);

#[derive(Debug)]
pub struct Observed {
    pub calls: Vec<Call>,
    pub footprint: Footprint,
    pub trace: Trace,
    /// The test as a worker reads it.
    pub encoded: Vec<u8>,
}

/// What tells the paths of two runs apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Trace {
    pub steps: u64,
    pub footprint_hash: u32,
}

impl Test {
    /// The number of its calls.
    pub fn len(&self) -> usize {
        self.0.calls.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.0.calls.is_empty()
    }

    /// The marks that it reaches on the original, in the build that it was made with.
    pub fn footprint(&self) -> &Footprint {
        &self.0.footprint
    }

    /// What it costs to read and to run, in calls.
    pub(super) fn cost(&self) -> usize {
        const STEPS_PER_CALL: u64 = 150;
        self.len() + (self.0.trace.steps / STEPS_PER_CALL) as usize
    }

    pub(super) fn calls(&self) -> &[Call] {
        &self.0.calls
    }

    pub(super) fn reaches(&self, marks: &[MarkId]) -> bool {
        marks.iter().any(|&mark| self.0.footprint.contains(mark))
    }
}
