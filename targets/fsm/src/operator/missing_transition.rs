//! `missing-transition`: a transition becomes undefined.

use super::{Coordinates, Operator, at};
use crate::{Change, Edit, Original};
use smallvec::smallvec;

struct MissingTransition;

pub(super) fn build(_: &Original) -> Box<dyn Operator> {
    Box::new(MissingTransition)
}

impl Operator for MissingTransition {
    fn count(&self, original: &Original) -> u64 {
        original.defined().len() as u64
    }

    fn fom(&self, original: &Original, number: u64) -> (Coordinates, Edit) {
        let cell = original.defined()[number as usize];
        (
            at(cell, []),
            smallvec![Change::Set(cell, original.behaviour(cell.state, None))],
        )
    }
}
