//! State machines as a target of homhunt: formats, mutants and test generation.

mod adequate;
mod edit;
mod equivalence;
mod machine;
mod marks;
pub mod method;
mod mutants;
pub mod operator;
mod original;
mod overlay;
pub mod plain;
mod replay;
mod slug;
mod spare;
mod strengthen;
mod suite;
mod target;

pub use adequate::adequate;
pub use edit::{Change, Description, Edit};
pub use equivalence::{Equivalence, Witness};
pub use machine::{InputId, Machine, OutputId, StateId, Transition};
pub use mutants::Mutants;
pub use original::{Cell, Completion, Original};
pub use replay::UndefinedInput;
pub use strengthen::strengthen;
pub use suite::Suite;
pub use target::MachineTarget;
pub mod format;
mod nondeterministic;
pub mod random;
pub use nondeterministic::Nondeterministic;
