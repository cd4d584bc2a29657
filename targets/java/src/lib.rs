//! Java programs as a target of homhunt: operators, schemata and JVM workers.

pub mod error;
pub mod files;
pub mod jdk;
pub mod junit;
pub mod project;
pub mod slow;

pub use error::{Error, Result};
