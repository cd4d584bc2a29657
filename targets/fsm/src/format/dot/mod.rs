//! Graphviz's DOT: `lexer` and `parser` read the graph, and `reader` finds the machine in it.

mod label;
mod lexer;
mod parser;
mod reader;
mod writer;

pub(super) use reader::read;
pub(super) use writer::{text, write};

/// The start of the name of the node whose edge points at the initial state.
const MARKER: &str = "__start";

// Graph attributes for what edges cannot say. Graphviz and other readers ignore them.

/// All inputs, one a line, where some are on no edge.
const INPUTS: &str = "homhunt_inputs";
/// All outputs, one a line, where some are on no edge.
const OUTPUTS: &str = "homhunt_outputs";
/// `true` where `-` in an output matches either bit.
const DONT_CARES: &str = "homhunt_dont_cares";
/// `true` where each edge's input is a cube of bit vectors.
const CUBES: &str = "homhunt_cubes";
