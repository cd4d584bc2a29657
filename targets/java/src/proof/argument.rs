//! The kinds of proof.

use super::code::Function;
use std::collections::BTreeSet;
use std::fmt;
use std::iter::Sum;

/// Why some of a mutant's edits change nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Argument {
    Expression,
    Statements,
    DeadStore,
    PathCondition,
    LoopInduction,
    LoopUnrolling,
    AllCallers,
    SameWeave,
}

impl Argument {
    fn name(self) -> &'static str {
        match self {
            Self::Expression => "same-expression",
            Self::Statements => "same-statements",
            Self::DeadStore => "dead-store",
            Self::PathCondition => "path-condition",
            Self::LoopInduction => "loop-induction",
            Self::LoopUnrolling => "loop-unrolling",
            Self::AllCallers => "all-callers",
            Self::SameWeave => "same-weave",
        }
    }
}

/// That a mutant is equivalent. It displays as the kinds of argument that were needed, joined by `+`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof(pub(super) BTreeSet<Argument>);

impl fmt::Display for Proof {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.0.iter().map(|argument| argument.name()).collect();
        out.write_str(&names.join("+"))
    }
}

/// The proof of some regions.
#[derive(Clone, Debug, Default)]
pub struct Shown {
    pub arguments: BTreeSet<Argument>,
    /// The methods whose bodies it relies on.
    pub inlined: BTreeSet<Function>,
    /// It holds only in states that the original can reach.
    pub in_context: bool,
}

impl Sum for Shown {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |mut all, part| {
            all.arguments.extend(part.arguments);
            all.inlined.extend(part.inlined);
            all.in_context |= part.in_context;
            all
        })
    }
}
