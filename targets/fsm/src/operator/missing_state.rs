//! `missing-state`: the transitions into a state become undefined.

use super::{Coordinate, Coordinates, Operator};
use crate::{Cell, Change, Description, Edit, Original};
use homhunt_search::Rows;
use smallvec::smallvec;

struct MissingState {
    /// By state, the cells that enter it.
    entering: Rows<Cell>,
}

pub(super) fn build(original: &Original) -> Box<dyn Operator> {
    let entering = original
        .defined()
        .iter()
        .map(|&cell| (original.transition(cell).target.index(), cell));
    Box::new(MissingState {
        entering: Rows::grouped(entering),
    })
}

impl Operator for MissingState {
    fn count(&self, original: &Original) -> u64 {
        original.other_states()
    }

    fn fom(&self, original: &Original, number: u64) -> (Coordinates, Edit) {
        let state = original.written().initial().other(number);
        let cells = self.entering.row(state.index()).iter();
        (
            smallvec![Coordinate::State(state)],
            cells
                .map(|&cell| Change::Set(cell, original.behaviour(cell.state, None)))
                .collect(),
        )
    }

    fn describe(&self, original: &Original, number: u64) -> Description {
        let state = original.written().initial().other(number);
        Description {
            location: original.written().states()[state.index()].clone(),
            original: format!(
                "transitions into it: {}",
                self.entering.row(state.index()).len()
            ),
            replacement: "undefined".into(),
        }
    }
}
