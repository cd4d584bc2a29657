//! What each reader makes of a file, for a [`Model`](super::Model) to check.

use super::Problem;
use super::circuit::Circuit;
use super::names::Names;
use crate::{InputId, OutputId, StateId, Transition};

/// One transition of a file.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub source: StateId,
    pub input: InputId,
    pub transition: Transition,
    pub line: usize,
}

impl Edge {
    pub fn new(source: usize, input: usize, output: usize, target: usize, line: usize) -> Self {
        let transition = Transition {
            target: StateId::at(target),
            output: OutputId::at(output),
        };
        Edge {
            source: StateId::at(source),
            input: InputId::at(input),
            transition,
            line,
        }
    }
}

/// What a reader found.
#[derive(Clone, Debug)]
pub(super) struct Draft {
    pub states: Names,
    pub inputs: Names,
    pub outputs: Names,
    pub edges: Vec<Edge>,
    pub start: Start,
    /// The output of each state of a Moore machine.
    pub state_outputs: Option<Vec<OutputId>>,
    /// A circuit's rows. Its inputs and edges are filled in from them, if there are few enough.
    pub circuit: Option<Circuit>,
    pub dont_cares: bool,
    pub notes: Vec<String>,
}

/// What a file says about its initial state.
#[derive(Clone, Debug)]
pub(super) enum Start {
    Marked(StateId),
    Assumed(StateId),
    /// An error, unless the user names the state.
    Ambiguous(Problem),
}

impl Default for Draft {
    fn default() -> Self {
        Draft {
            states: Names::default(),
            inputs: Names::default(),
            outputs: Names::default(),
            edges: Vec::new(),
            start: Start::Assumed(StateId::at(0)),
            state_outputs: None,
            circuit: None,
            dont_cares: false,
            notes: Vec::new(),
        }
    }
}
