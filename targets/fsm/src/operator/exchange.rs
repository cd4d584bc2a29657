//! `input-exchanged` and `origin-exchanged`: two differing cells of one state, or of one input,
//! swap their contents. The machine stays deterministic.

use super::{Coordinate, Coordinates, Operator, at, locate, starts};
use crate::{Cell, Change, Edit, InputId, Original, StateId, Transition};
use rustc_hash::FxHashMap;
use smallvec::smallvec;

struct Exchange {
    within_state: bool,
    /// The table by lines: a line is a row within a state, and otherwise a column.
    values: Vec<Option<Transition>>,
    length: usize,
    /// By position in `values`, the first FOM that swaps it with a later one of its line.
    starts: Vec<u64>,
}

pub(super) fn build_inputs(original: &Original) -> Box<dyn Operator> {
    build(original, true)
}

pub(super) fn build_origins(original: &Original) -> Box<dyn Operator> {
    build(original, false)
}

fn build(original: &Original, within_state: bool) -> Box<dyn Operator> {
    let (states, inputs) = (
        original.written().states().len(),
        original.written().inputs().len(),
    );
    let length = if within_state { inputs } else { states };
    let mut exchange = Exchange {
        within_state,
        values: Vec::new(),
        length,
        starts: Vec::new(),
    };
    let cells = (0..states * inputs).map(|position| exchange.cell(position));
    exchange.values = cells
        .map(|cell| original.written().get(cell.state, cell.input))
        .collect();
    let mut later_and_different = vec![0; exchange.values.len()];
    for (line, counts) in exchange
        .values
        .chunks(length.max(1))
        .zip(later_and_different.chunks_mut(length.max(1)))
    {
        let mut same = FxHashMap::default();
        for (later, (value, count)) in (0..).zip(line.iter().zip(counts).rev()) {
            let same = same.entry(value).or_insert(0);
            *count = later - *same;
            *same += 1;
        }
    }
    exchange.starts = starts(later_and_different);
    Box::new(exchange)
}

impl Exchange {
    fn cell(&self, position: usize) -> Cell {
        let (line, place) = (position / self.length, position % self.length);
        let (state, input) = if self.within_state {
            (line, place)
        } else {
            (place, line)
        };
        Cell {
            state: StateId::at(state),
            input: InputId::at(input),
        }
    }
}

impl Operator for Exchange {
    fn count(&self, _: &Original) -> u64 {
        self.starts[self.starts.len() - 1]
    }

    #[inline(always)]
    fn fom(&self, original: &Original, number: u64) -> (Coordinates, Edit) {
        let (first, skip) = locate(&self.starts, number);
        let mut different =
            (first + 1..).filter(|&second| self.values[second] != self.values[first]);
        let second = different
            .nth(skip as usize)
            .expect("the line has as many as were counted");
        let (a, b) = (self.cell(first), self.cell(second));
        let coordinates = if self.within_state {
            at(a, [Coordinate::Input(b.input)])
        } else {
            smallvec![
                Coordinate::Input(a.input),
                Coordinate::State(a.state),
                Coordinate::State(b.state)
            ]
        };
        let set = |cell: Cell, from: usize| {
            Change::Set(cell, original.behaviour(cell.state, self.values[from]))
        };
        (coordinates, smallvec![set(a, second), set(b, first)])
    }
}
