//! Running a whole suite on a mutant by visiting only the steps where it can differ.
//!
//! A run starts where the original meets a changed cell, and is dropped once it is killed or back
//! in step with the original.

mod tree;

pub(crate) use tree::SuiteTree;
pub use tree::UndefinedInput;

use crate::overlay::Overlay;
use crate::{Machine, marks};
use homhunt_search::{Outcome, Want};
use tree::NONE;

/// An ancestor of the current node after which the mutant is not in the original's state.
#[derive(Clone, Copy, Debug)]
struct Detour {
    node: u32,
    end: u32,
    state: u32,
    /// Where the child being explored ends, and so where the next begins.
    child_end: u32,
}

/// What one thread needs to replay mutants.
#[derive(Debug, Default)]
pub(crate) struct Replayer {
    /// The nodes at which the original takes a changed cell, in order, and then [`NONE`].
    meetings: Vec<u32>,
    detours: Vec<Detour>,
    path: Vec<u32>,
}

impl Replayer {
    /// Runs the suite on the mutant that the overlay holds.
    pub(crate) fn run(
        &mut self,
        tree: &SuiteTree,
        overlay: &Overlay,
        machine: &Machine,
        want: Want,
        outcome: &mut Outcome,
    ) {
        self.meetings.clear();
        for &cell in &overlay.changed {
            self.meetings
                .extend_from_slice(tree.visits.row(cell as usize));
        }
        self.meetings.sort_unstable();
        self.meetings.push(NONE);
        self.detours.clear();
        let total = tree.nodes.len() as u32;
        if overlay.start != overlay.original_start {
            self.detours.push(Detour {
                node: NONE,
                end: total,
                state: overlay.start,
                child_end: 0,
            });
        }
        let (mut from, mut meeting, mut counted) = (0, 0, 0);
        while let Some((mut at, state)) = self.next_node(tree, from, &mut meeting) {
            let mut node = &tree.nodes[at as usize];
            if at >= counted {
                outcome.executed += node.last_test.0 - node.first_test.0 + 1;
                counted = node.end;
            }
            let mut step = overlay.steps[(state + node.input) as usize];
            // Where only one test goes on there is no sibling to come back to, so nothing is noted.
            if node.first_test == node.last_test && want != Want::Footprints {
                while step.output == node.output && step.next != node.next && at + 1 < node.end {
                    at += 1;
                    node = &tree.nodes[at as usize];
                    step = overlay.steps[(step.next + node.input) as usize];
                }
            }
            if step.fails(node.output, machine) {
                outcome.kills.insert_range(node.first_test, node.last_test);
                match want {
                    Want::FirstKill => return,
                    Want::Kills => {}
                    Want::Footprints => self.record_footprint(tree, overlay, at, outcome),
                }
                from = node.end;
            } else {
                from = at + 1;
                if step.next != node.next && from < node.end {
                    self.detours.push(Detour {
                        node: at,
                        end: node.end,
                        state: step.next,
                        child_end: from,
                    });
                }
            }
        }
    }

    /// The first node from `from` on where the mutant may differ, and its state before that node.
    #[inline]
    fn next_node(
        &mut self,
        tree: &SuiteTree,
        mut from: u32,
        meeting: &mut usize,
    ) -> Option<(u32, u32)> {
        loop {
            // Up to here the mutant is in step with the original, unless it meets a changed cell.
            let limit = self
                .detours
                .last()
                .map_or(tree.nodes.len() as u32, |detour| detour.child_end);
            if from < limit {
                while self.meetings[*meeting] < from {
                    *meeting += 1;
                }
                let first = self.meetings[*meeting];
                if first < limit {
                    *meeting += 1;
                    return Some((first, tree.nodes[first as usize].source));
                }
                from = limit;
            }
            let detour = self.detours.last_mut()?;
            if from < detour.end {
                detour.child_end = tree.nodes[from as usize].end;
                return Some((from, detour.state));
            }
            self.detours.pop();
        }
    }

    /// Lists the cells that the mutant took on its way to a killing node, last first.
    fn record_footprint(
        &mut self,
        tree: &SuiteTree,
        overlay: &Overlay,
        mut at: u32,
        outcome: &mut Outcome,
    ) {
        let mut detours = self.detours.iter().rev().peekable();
        self.path.clear();
        while let Some(node) = tree.nodes.get(at as usize) {
            let detour = detours.next_if(|detour| detour.node == node.parent);
            self.path
                .push(detour.map_or(node.source, |detour| detour.state) + node.input);
            at = node.parent;
        }
        marks::record(overlay, &mut self.path, &mut outcome.footprints);
    }
}
