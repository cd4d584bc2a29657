//! `extra-transition`: a cell that the file leaves undefined gets a transition.

use super::{Coordinate, Coordinates, Operator, at};
use crate::{Cell, Change, Edit, Original, OutputId, StateId, Transition};
use smallvec::smallvec;

struct ExtraTransition {
    cells: Vec<Cell>,
}

/// Without a completion no test reaches such a cell, so there are none.
pub(super) fn build(original: &Original) -> Box<dyn Operator> {
    let written = original.written();
    let cells = written
        .state_ids()
        .flat_map(|state| written.input_ids().map(move |input| Cell { state, input }));
    let filled = |cell: &Cell| {
        written.get(cell.state, cell.input) != original.machine().get(cell.state, cell.input)
    };
    Box::new(ExtraTransition {
        cells: cells.filter(filled).collect(),
    })
}

impl Operator for ExtraTransition {
    fn count(&self, original: &Original) -> u64 {
        let written = original.written();
        self.cells.len() as u64 * written.states().len() as u64 * written.outputs().len() as u64
    }

    fn fom(&self, original: &Original, number: u64) -> (Coordinates, Edit) {
        let (states, outputs) = (
            original.written().states().len() as u64,
            original.written().outputs().len() as u64,
        );
        let cell = self.cells[(number / outputs / states) as usize];
        let (target, output) = (
            StateId((number / outputs % states) as u32),
            OutputId((number % outputs) as u32),
        );
        let change = Change::Set(cell, Some(Transition { target, output }));
        (
            at(
                cell,
                [Coordinate::State(target), Coordinate::Output(output)],
            ),
            smallvec![change],
        )
    }
}
