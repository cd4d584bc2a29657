//! State machines as a target of homhunt: formats, mutants and test generation.

mod machine;
pub mod method;
mod suite;

pub use machine::{InputId, Machine, OutputId, StateId, Transition};
pub use suite::Suite;
