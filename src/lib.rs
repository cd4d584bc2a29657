//! The commands of homhunt, which finds subtle higher-order mutants.
//!
//! [`main_with`] is the whole command line. A crate with a strategy of its own passes it a
//! [`Registry`] that has that strategy too.

pub mod campaign;
mod cli;
mod command;
mod comparison;
pub mod compose;
mod context;
mod document;
pub mod failure;
pub mod files;
pub mod harden;
mod progress;
mod report;
pub mod run;
pub mod settings;
pub mod statistics;
pub mod subject;
mod tally;
mod text;
mod verification;

pub use cli::main_with;
pub use homhunt_fsm as fsm;
pub use homhunt_search as search;
pub use homhunt_search::strategy::Registry;
