//! `output`: a transition gives another output.

use super::{Coordinate, Coordinates, Operator, at};
use crate::{Change, Edit, Original, Transition};
use smallvec::smallvec;

struct Output;

pub(super) fn build(_: &Original) -> Box<dyn Operator> {
    Box::new(Output)
}

impl Operator for Output {
    fn count(&self, original: &Original) -> u64 {
        original.defined().len() as u64 * original.other_outputs()
    }

    fn fom(&self, original: &Original, number: u64) -> (Coordinates, Edit) {
        let cell = original.defined()[(number / original.other_outputs()) as usize];
        let was = original.transition(cell);
        let output = was.output.other(number % original.other_outputs());
        (
            at(cell, [Coordinate::Output(output)]),
            smallvec![Change::Set(cell, Some(Transition { output, ..was }))],
        )
    }
}
