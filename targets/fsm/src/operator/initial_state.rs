//! `initial-state`: tests start in another state.

use super::{Coordinate, Coordinates, Operator};
use crate::{Change, Edit, Original};
use smallvec::smallvec;

struct InitialState;

pub(super) fn build(_: &Original) -> Box<dyn Operator> {
    Box::new(InitialState)
}

impl Operator for InitialState {
    fn count(&self, original: &Original) -> u64 {
        original.other_states()
    }

    fn fom(&self, original: &Original, number: u64) -> (Coordinates, Edit) {
        let state = original.written().initial().other(number);
        (
            smallvec![Coordinate::State(state)],
            smallvec![Change::Start(state)],
        )
    }
}
