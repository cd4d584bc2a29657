//! `extra-state`: a split, with one output or transfer fault in the copy's row.

use super::{Coordinate, Coordinates, Operator, at, locate, starts};
use crate::{Cell, Change, Edit, InputId, Original, Transition};
use homhunt_search::Rows;
use smallvec::smallvec;

struct ExtraState {
    /// By state, the inputs that it defines.
    inputs: Rows<InputId>,
    /// By defined cell, its first FOM.
    starts: Vec<u64>,
}

fn faults_per_cell(original: &Original) -> u64 {
    original.other_outputs() + original.other_states()
}

pub(super) fn build(original: &Original) -> Box<dyn Operator> {
    let inputs = Rows::grouped(
        original
            .defined()
            .iter()
            .map(|cell| (cell.state.index(), cell.input)),
    );
    let row_length = |&cell| inputs.row(original.transition(cell).target.index()).len() as u64;
    let starts = starts(
        original
            .defined()
            .iter()
            .map(|cell| row_length(cell) * faults_per_cell(original)),
    );
    Box::new(ExtraState { inputs, starts })
}

impl Operator for ExtraState {
    fn count(&self, _: &Original) -> u64 {
        self.starts[self.starts.len() - 1]
    }

    #[inline(always)]
    fn fom(&self, original: &Original, number: u64) -> (Coordinates, Edit) {
        let (cell, number) = locate(&self.starts, number);
        let cell = original.defined()[cell];
        let state = original.transition(cell).target;
        let input = self.inputs.row(state.index())[(number / faults_per_cell(original)) as usize];
        let (was, fault) = (
            original.transition(Cell { state, input }),
            number % faults_per_cell(original),
        );
        let (word, value, to) = match fault.checked_sub(original.other_outputs()) {
            None => {
                let output = was.output.other(fault);
                (
                    "output",
                    Coordinate::Output(output),
                    Transition { output, ..was },
                )
            }
            Some(fault) => {
                let target = was.target.other(fault);
                (
                    "transfer",
                    Coordinate::State(target),
                    Transition { target, ..was },
                )
            }
        };
        let coordinates = at(
            cell,
            [Coordinate::Input(input), Coordinate::Word(word), value],
        );
        (
            coordinates,
            smallvec![Change::Split(cell, Some((input, to)))],
        )
    }
}
