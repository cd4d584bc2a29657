//! The mutation operators, one to a file.
//!
//! A machine can have billions of FOMs, so an operator numbers them instead of listing them.

mod exchange;
mod extra_state;
mod extra_transition;
mod initial_state;
mod missing_state;
mod missing_transition;
mod output;
mod split;
mod transfer;

use crate::{Cell, Description, Edit, InputId, Original, OutputId, StateId};
use smallvec::SmallVec;

/// An operator by name.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    /// Its name for `--operators`.
    pub name: &'static str,
    pub(crate) build: fn(&Original) -> Box<dyn Operator>,
}

/// Every operator, in the order in which their FOMs are numbered.
#[rustfmt::skip]
pub const ALL: &[Kind] = &[
    Kind { name: "output", build: output::build },
    Kind { name: "transfer", build: transfer::build },
    Kind { name: "initial-state", build: initial_state::build },
    Kind { name: "missing-transition", build: missing_transition::build },
    Kind { name: "missing-state", build: missing_state::build },
    Kind { name: "extra-transition", build: extra_transition::build },
    Kind { name: "input-exchanged", build: exchange::build_inputs },
    Kind { name: "origin-exchanged", build: exchange::build_origins },
    Kind { name: "split", build: split::build },
    Kind { name: "extra-state", build: extra_state::build },
];

/// The names of all the operators.
pub fn names() -> Vec<&'static str> {
    ALL.iter().map(|kind| kind.name).collect()
}

/// The operators that a search uses by default: not `extra-state`, which is two edits.
pub fn for_search() -> Vec<&'static str> {
    names()
        .into_iter()
        .filter(|&name| name != "extra-state")
        .collect()
}

/// The operators that a score uses by default: not `split`, which no test can kill.
pub fn for_score() -> Vec<&'static str> {
    names()
        .into_iter()
        .filter(|&name| name != "split")
        .collect()
}

/// One of the things that tell an operator's FOMs apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Coordinate {
    State(StateId),
    Input(InputId),
    Output(OutputId),
    Word(&'static str),
}

/// What a FOM's id is made of. An operator's FOMs ascend by these.
pub(crate) type Coordinates = SmallVec<[Coordinate; 5]>;

/// The FOMs of one kind for one machine.
pub(crate) trait Operator: Send + Sync {
    /// The number of FOMs.
    fn count(&self, original: &Original) -> u64;

    /// One FOM.
    fn fom(&self, original: &Original, number: u64) -> (Coordinates, Edit);

    /// One FOM's changes. Once `fom` is inlined here, its coordinates are never built.
    fn edit(&self, original: &Original, number: u64) -> Edit {
        self.fom(original, number).1
    }

    /// One FOM in words: by default, each of its changes.
    fn describe(&self, original: &Original, number: u64) -> Description {
        let parts = self
            .edit(original, number)
            .into_iter()
            .map(|change| change.describe(original));
        let join = |a: Description, b: Description| Description {
            location: a.location + "; " + &b.location,
            original: a.original + "; " + &b.original,
            replacement: a.replacement + "; " + &b.replacement,
        };
        parts
            .reduce(join)
            .expect("an operator whose FOMs may change nothing describes them itself")
    }
}

/// A cell, and then more coordinates.
#[inline]
fn at<const N: usize>(cell: Cell, more: [Coordinate; N]) -> Coordinates {
    let mut all = [Coordinate::State(cell.state); 5];
    all[1] = Coordinate::Input(cell.input);
    all[2..2 + N].copy_from_slice(&more);
    Coordinates::from_buf_and_len(all, 2 + N)
}

/// Where groups of these sizes start, and last where they end.
pub(crate) fn starts(sizes: impl IntoIterator<Item = u64>) -> Vec<u64> {
    let ends = sizes.into_iter().scan(0, |sum, size| {
        *sum += size;
        Some(*sum)
    });
    std::iter::once(0).chain(ends).collect()
}

/// The group that a number falls in, and its position there.
pub(crate) fn locate(starts: &[u64], number: u64) -> (usize, u64) {
    let group = starts.partition_point(|&start| start <= number) - 1;
    (group, number - starts[group])
}
