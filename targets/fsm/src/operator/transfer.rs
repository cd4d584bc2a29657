//! `transfer`: a transition enters another state.

use super::{Coordinate, Coordinates, Operator, at};
use crate::{Change, Edit, Original, Transition};
use smallvec::smallvec;

struct Transfer;

pub(super) fn build(_: &Original) -> Box<dyn Operator> {
    Box::new(Transfer)
}

impl Operator for Transfer {
    fn count(&self, original: &Original) -> u64 {
        original.defined().len() as u64 * original.other_states()
    }

    fn fom(&self, original: &Original, number: u64) -> (Coordinates, Edit) {
        let cell = original.defined()[(number / original.other_states()) as usize];
        let was = original.transition(cell);
        let target = was.target.other(number % original.other_states());
        (
            at(cell, [Coordinate::State(target)]),
            smallvec![Change::Set(cell, Some(Transition { target, ..was }))],
        )
    }
}
