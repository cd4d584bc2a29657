//! A machine's table that is turned into a mutant's and back in the time that the edits take.

use crate::{Cell, Change, Machine, Mutants, OutputId, Transition};
use homhunt_search::FomId;

/// The output of an undefined cell.
const UNDEFINED: u32 = u32::MAX;

/// A cell's content. States are kept as the positions of their rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub(crate) next: u32,
    pub(crate) output: u32,
}

impl Step {
    #[inline]
    fn new(transition: Option<Transition>, width: u32) -> Self {
        transition.map_or(
            Self {
                next: 0,
                output: UNDEFINED,
            },
            |to| Self {
                next: to.target.0 * width,
                output: to.output.0,
            },
        )
    }

    #[inline]
    pub(crate) fn output(self) -> Option<OutputId> {
        (self.output != UNDEFINED).then_some(OutputId(self.output))
    }

    /// Whether a test that expects this output fails on this step.
    #[inline]
    pub(crate) fn fails(self, expected: u32, machine: &Machine) -> bool {
        self.output != expected
            && (!machine.has_dont_cares()
                || self
                    .output()
                    .is_none_or(|output| machine.outputs_differ(OutputId(expected), output)))
    }
}

/// The mutant's rows, then the original's, then one for each faulty copy.
///
/// The original's rows lead back into the mutant's, so they are also the copies that splits enter.
#[derive(Clone, Debug)]
pub(crate) struct Overlay {
    pub(crate) steps: Vec<Step>,
    pub(crate) start: u32,
    /// The positions of the changed cells.
    pub(crate) changed: Vec<u32>,
    is_changed: Vec<bool>,
    pub(crate) width: u32,
    /// The number of cells of the original.
    pub(crate) size: u32,
    pub(crate) original_start: u32,
}

impl Overlay {
    pub(crate) fn new(machine: &Machine) -> Self {
        let width = machine.inputs().len() as u32;
        let rows = machine.state_ids().flat_map(|state| machine.row(state));
        let steps: Vec<Step> = rows
            .map(|&transition| Step::new(transition, width))
            .collect();
        let start = machine.initial().0 * width;
        Self {
            is_changed: vec![false; steps.len()],
            size: steps.len() as u32,
            steps: steps.repeat(2),
            start,
            original_start: start,
            changed: Vec::new(),
            width,
        }
    }

    #[inline]
    fn position(&self, cell: Cell) -> u32 {
        cell.state.0 * self.width + cell.input.0
    }

    /// What the original has at a position.
    #[inline]
    pub(crate) fn original(&self, position: u32) -> Step {
        self.steps[(self.size + position) as usize]
    }

    /// Whether a FOM has changed the cell at a position of the original.
    #[inline]
    pub(crate) fn is_changed(&self, position: u32) -> bool {
        self.is_changed[position as usize]
    }

    /// Whether a FOM has changed a cell of the row at a position.
    #[inline]
    pub(crate) fn changes_row(&self, row: u32) -> bool {
        (self.changed.iter()).any(|position| (row..row + self.width).contains(position))
    }

    /// Becomes the mutant with these FOMs, and no others.
    #[inline]
    pub(crate) fn load(&mut self, mutants: &Mutants, foms: &[FomId]) {
        while let Some(position) = self.changed.pop() {
            self.steps[position as usize] = self.original(position);
            self.is_changed[position as usize] = false;
        }
        self.steps.truncate(2 * self.size as usize);
        self.start = self.original_start;
        for &fom in foms {
            mutants.with_edit(fom, |edit| {
                edit.iter().for_each(|&change| self.apply(change))
            });
        }
    }

    #[inline]
    fn apply(&mut self, change: Change) {
        let (cell, step) = match change {
            Change::Start(state) => return self.start = state.0 * self.width,
            Change::Set(cell, to) => (cell, Step::new(to, self.width)),
            Change::Split(cell, fault) => {
                let was = self.original(self.position(cell));
                let mut copy = self.size + was.next;
                if let Some((input, to)) = fault {
                    let row = copy as usize..(copy + self.width) as usize;
                    copy = self.steps.len() as u32;
                    self.steps.extend_from_within(row);
                    self.steps[(copy + input.0) as usize] = Step::new(Some(to), self.width);
                }
                (cell, Step { next: copy, ..was })
            }
        };
        let position = self.position(cell);
        self.steps[position as usize] = step;
        self.is_changed[position as usize] = true;
        self.changed.push(position);
    }
}
