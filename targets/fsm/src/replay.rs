//! Running a whole suite on a mutant by visiting only the steps where it can differ.
//!
//! The suite is a prefix tree, laid out in depth-first order and indexed by cell. A run starts
//! where the original meets a changed cell, and is dropped once it is killed or back in step.

use crate::overlay::Overlay;
use crate::{Machine, Suite, marks};
use homhunt_search::{Outcome, Rows, TestId, Want};

/// No node.
const NONE: u32 = u32::MAX;

/// One input of one or more tests, with what the original does there. States are row positions.
#[derive(Clone, Copy, Debug)]
struct Node {
    source: u32,
    input: u32,
    output: u32,
    next: u32,
    /// The node after its last descendant.
    end: u32,
    parent: u32,
    first_test: TestId,
    last_test: TestId,
}

/// A test that uses an input where the machine leaves it undefined.
#[derive(Debug, thiserror::Error)]
#[error("test {test} gives `{input}` in state `{state}`, where the machine leaves it undefined")]
pub struct UndefinedInput {
    /// The test's position in the suite, from 1.
    pub test: usize,
    /// The state's name.
    pub state: String,
    /// The input's name.
    pub input: String,
}

/// A suite's prefix tree. Its tests are numbered in the tree's order, so a node's tests are a range.
#[derive(Debug)]
pub(crate) struct SuiteTree {
    nodes: Vec<Node>,
    /// By cell, the nodes at which the original takes it, in order, and then [`NONE`].
    visits: Vec<u32>,
    first_visit: Vec<u32>,
    /// By test, its position in the suite.
    pub(crate) positions: Vec<u32>,
}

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
#[derive(Debug)]
pub(crate) struct Replayer {
    pub(crate) overlay: Overlay,
    /// For each changed cell, a place in [`SuiteTree::visits`].
    cursors: Vec<u32>,
    detours: Vec<Detour>,
    path: Vec<u32>,
}

impl SuiteTree {
    pub(crate) fn new(machine: &Machine, suite: &Suite) -> Result<Self, UndefinedInput> {
        let width = machine.inputs().len() as u32;
        let mut positions: Vec<u32> = (0..suite.len() as u32).collect();
        positions.sort_by_key(|&position| suite.test(position as usize));
        let (mut nodes, mut open, mut previous) = (Vec::<Node>::new(), Vec::<u32>::new(), &[][..]);
        let close = |nodes: &mut [Node], closed: std::vec::Drain<'_, u32>, next_test: usize| {
            for node in closed {
                nodes[node as usize].end = nodes.len() as u32;
                nodes[node as usize].last_test = TestId::at(next_test - 1);
            }
        };
        for (id, &position) in TestId::all(suite.len()).zip(&positions) {
            let test = suite.test(position as usize);
            let shared = test
                .iter()
                .zip(previous)
                .take_while(|(a, b)| a == b)
                .count();
            close(&mut nodes, open.drain(shared..), id.index());
            for &input in &test[shared..] {
                let parent = open.last().copied().unwrap_or(NONE);
                let source = nodes
                    .get(parent as usize)
                    .map_or(machine.initial().0 * width, |parent| parent.next);
                let state = crate::StateId(source / width);
                let to = machine.get(state, input).ok_or_else(|| UndefinedInput {
                    test: position as usize + 1,
                    state: machine.states()[state.index()].clone(),
                    input: machine.inputs()[input.index()].clone(),
                })?;
                open.push(nodes.len() as u32);
                let (output, next) = (to.output.0, to.target.0 * width);
                nodes.push(Node {
                    source,
                    input: input.0,
                    output,
                    next,
                    end: 0,
                    parent,
                    first_test: id,
                    last_test: id,
                });
            }
            previous = test;
        }
        close(&mut nodes, open.drain(..), suite.len());
        let by_cell = Rows::grouped(
            (0..)
                .zip(&nodes)
                .map(|(at, node)| ((node.source + node.input) as usize, at)),
        );
        let (mut visits, mut first_visit) = (Vec::new(), Vec::new());
        for cell in 0..machine.states().len() * width as usize {
            first_visit.push(visits.len() as u32);
            visits.extend(by_cell.row(cell).iter().chain([&NONE]));
        }
        Ok(Self {
            nodes,
            visits,
            first_visit,
            positions,
        })
    }
}

impl Replayer {
    pub(crate) fn new(machine: &Machine) -> Self {
        Self {
            overlay: Overlay::new(machine),
            cursors: Vec::new(),
            detours: Vec::new(),
            path: Vec::new(),
        }
    }

    /// Runs the suite on the mutant that the overlay holds.
    pub(crate) fn run(
        &mut self,
        tree: &SuiteTree,
        machine: &Machine,
        want: Want,
        outcome: &mut Outcome,
    ) {
        self.cursors.clear();
        self.cursors.extend(
            self.overlay
                .changed
                .iter()
                .map(|&cell| tree.first_visit[cell as usize]),
        );
        self.detours.clear();
        let total = tree.nodes.len() as u32;
        if self.overlay.start != self.overlay.original_start {
            self.detours.push(Detour {
                node: NONE,
                end: total,
                state: self.overlay.start,
                child_end: 0,
            });
        }
        let (mut from, mut counted) = (0, 0);
        while let Some((at, state)) = self.next_node(tree, from) {
            let node = &tree.nodes[at as usize];
            let step = self.overlay.steps[(state + node.input) as usize];
            if at >= counted {
                outcome.executed += node.last_test.0 - node.first_test.0 + 1;
                counted = node.end;
            }
            if step.fails(node.output, machine) {
                outcome.kills.insert_range(node.first_test, node.last_test);
                match want {
                    Want::FirstKill => return,
                    Want::Kills => {}
                    Want::Footprints => self.record_footprint(tree, at, outcome),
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
    fn next_node(&mut self, tree: &SuiteTree, mut from: u32) -> Option<(u32, u32)> {
        loop {
            // Up to here the mutant is in step with the original, unless it meets a changed cell.
            let limit = self
                .detours
                .last()
                .map_or(tree.nodes.len() as u32, |detour| detour.child_end);
            if from < limit {
                let mut first = NONE;
                for cursor in &mut self.cursors {
                    while tree.visits[*cursor as usize] < from {
                        *cursor += 1;
                    }
                    first = first.min(tree.visits[*cursor as usize]);
                }
                if first < limit {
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
    fn record_footprint(&mut self, tree: &SuiteTree, mut at: u32, outcome: &mut Outcome) {
        let mut detours = self.detours.iter().rev().peekable();
        self.path.clear();
        while let Some(node) = tree.nodes.get(at as usize) {
            let detour = detours.next_if(|detour| detour.node == node.parent);
            self.path
                .push(detour.map_or(node.source, |detour| detour.state) + node.input);
            at = node.parent;
        }
        marks::record(&self.overlay, &mut self.path, &mut outcome.footprints);
    }
}
