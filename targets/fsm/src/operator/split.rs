//! `split`: a transition enters a fresh copy of its target. Alone it changes nothing, but it
//! shields the runs through it from any other fault in that state.

use super::{Coordinates, Operator, at};
use crate::{Change, Edit, Original};
use smallvec::smallvec;

struct Split;

pub(super) fn build(_: &Original) -> Box<dyn Operator> {
    Box::new(Split)
}

impl Operator for Split {
    fn count(&self, original: &Original) -> u64 {
        original.defined().len() as u64
    }

    fn fom(&self, original: &Original, number: u64) -> (Coordinates, Edit) {
        let cell = original.defined()[number as usize];
        (at(cell, []), smallvec![Change::Split(cell, None)])
    }
}
