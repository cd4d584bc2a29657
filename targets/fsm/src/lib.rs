//! State machines as a target of homhunt: formats, mutants and test generation.

mod machine;
mod suite;

pub use machine::{InputId, Machine, OutputId, StateId, Transition};
pub use suite::Suite;
