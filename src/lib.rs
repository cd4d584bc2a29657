//! The commands of homhunt, which finds subtle higher-order mutants.
//!
//! [`main_with`] is the whole command line. A crate with a strategy of its own passes it a
//! [`Registry`] that has that strategy too.

pub mod campaign;
mod cli;
mod command;
pub mod compose;
mod context;
pub mod failure;
pub mod files;
mod progress;
pub mod run;
pub mod settings;
pub mod subject;
mod tally;
mod text;
mod verification;

pub use cli::main_with;
pub use homhunt_fsm as fsm;
pub use homhunt_search as search;
pub use homhunt_search::strategy::Registry;
