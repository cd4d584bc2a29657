//! A suite as a prefix tree, laid out in depth-first order and indexed by cell.

use crate::{Machine, Suite};
use homhunt_search::{Rows, TestId};

/// No node.
pub(super) const NONE: u32 = u32::MAX;

/// One input of one or more tests, with what the original does there. States are row positions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub source: u32,
    pub input: u32,
    pub output: u32,
    pub next: u32,
    /// The node after its last descendant.
    pub end: u32,
    pub parent: u32,
    pub first_test: TestId,
    pub last_test: TestId,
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
    pub(super) nodes: Vec<Node>,
    /// By cell, the nodes at which the original takes it, in order.
    pub(super) visits: Rows<u32>,
    /// By test, its position in the suite.
    pub(crate) positions: Vec<u32>,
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
        let visits = Rows::grouped(
            (0..)
                .zip(&nodes)
                .map(|(at, node)| ((node.source + node.input) as usize, at)),
        );
        Ok(Self {
            nodes,
            visits,
            positions,
        })
    }
}
