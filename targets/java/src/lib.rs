//! Java and AspectJ programs as a target of homhunt: operators, schemata and JVM workers.

mod baseline;
mod build;
mod bytecode;
mod cache;
pub mod carve;
mod constant;
pub mod dataflow;
mod edit;
mod embedded;
mod encoding;
pub mod error;
mod faulty;
pub mod files;
mod flow;
mod fom;
pub mod generate;
pub mod jdk;
pub mod junit;
mod mutants;
pub mod operator;
mod patch;
pub mod project;
pub mod proof;
mod runner;
mod schemata;
pub mod slow;
mod spelling;
mod switching;
mod syntax;
mod target;
#[cfg(test)]
mod testing;
mod weaving;
mod worker;

pub use baseline::{Reason, SetAside};
pub use error::{Error, Result};
pub use faulty::Faulty;
pub use fom::Skip;
pub use mutants::{Description, Mutants};
pub use runner::JavaRunner;
pub use target::JavaTarget;
