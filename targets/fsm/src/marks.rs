//! Footprints that are finer than the cells reached: only the changes that could save a run.
//!
//! Before its last step a killing run gives the expected outputs, so a change of output there kills
//! it sooner, and so does an undefined cell. A change of target at the last step comes too late.
//! And a split matters only where the very next cell is a changed one.

use crate::overlay::Overlay;
use crate::{Change, Machine};
use homhunt_search::{Footprints, MarkId};

/// Every run has this.
const START: MarkId = MarkId(0);

/// The run took the cell and went on.
fn passed(cell: u32) -> MarkId {
    MarkId(3 * cell + 1)
}

/// The run was killed at the cell.
fn ended(cell: u32) -> MarkId {
    MarkId(3 * cell + 2)
}

/// The run went from the cell straight to a changed one.
fn led_to_change(cell: u32) -> MarkId {
    MarkId(3 * cell + 3)
}

/// Adds the marks of the runs that this change could save.
pub(crate) fn of(change: Change, machine: &Machine, marks: &mut Vec<MarkId>) {
    let position = |cell: crate::Cell| cell.state.0 * machine.inputs().len() as u32 + cell.input.0;
    match change {
        Change::Start(_) => marks.push(START),
        Change::Split(cell, None) => marks.push(led_to_change(position(cell))),
        Change::Split(cell, Some(_)) => marks.push(passed(position(cell))),
        Change::Set(_, None) => {}
        Change::Set(cell, Some(to)) => {
            let was = machine.get(cell.state, cell.input);
            let same_output = was.is_some_and(|was| was.output == to.output);
            if !same_output {
                marks.push(ended(position(cell)));
            }
            // With don't-care bits, another output may still be the expected one.
            if was.is_some_and(|was| was.target != to.target)
                && (same_output || machine.has_dont_cares())
            {
                marks.push(passed(position(cell)));
            }
        }
    }
}

/// Records the footprint of a killing run that took these cells, last first. It uses them up.
pub(crate) fn record(overlay: &Overlay, cells: &mut Vec<u32>, footprints: &mut Footprints) {
    let steps = cells.len();
    let mut before_change = false;
    for at in 0..steps {
        let cell = cells[at];
        // The cells of a copy are no sites.
        let real = cell < overlay.size;
        let changed = real && overlay.is_changed(cell);
        if real && !changed {
            cells.push(if at == 0 {
                ended(cell).0
            } else {
                passed(cell).0
            });
            if before_change {
                cells.push(led_to_change(cell).0);
            }
        }
        before_change = changed;
    }
    cells.push(START.0);
    footprints.push(cells[steps..].iter().copied().map(MarkId));
}
