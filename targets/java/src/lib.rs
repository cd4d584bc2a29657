//! Java and AspectJ programs as a target of homhunt: operators, schemata and JVM workers.
//!
//! The kill matrix of a project in Maven's layout. It needs a JDK, and Maven to fetch JUnit:
//!
//! ```
//! use homhunt_java::{JavaTarget, Mutants, files, operator::OPERATORS};
//! use homhunt_search::{Pool, Status};
//! use std::sync::Arc;
//!
//! let project = tempfile::tempdir()?;
//! # let cache = tempfile::tempdir()?;
//! # unsafe { std::env::set_var("HOMHUNT_CACHE", cache.path()) };
//! files::write(
//!     &project.path().join("src/main/java/Sum.java"),
//!     "class Sum { static int of(int a, int b) { return a + b; } }",
//! )?;
//! files::write(
//!     &project.path().join("src/test/java/SumTest.java"),
//!     "public class SumTest {
//!         @org.junit.Test public void adds() { org.junit.Assert.assertEquals(4, Sum.of(2, 2)); }
//!     }",
//! )?;
//!
//! let operators: Vec<_> = OPERATORS.iter().filter(|it| it.name == "AORB").collect();
//! let mutants = Mutants::open(project.path(), &Default::default(), &operators)?;
//! let target = JavaTarget::new(Arc::new(mutants))?;
//! let pool = Pool::build(target.inference(), &())?;
//! // `a * b` survives.
//! assert_eq!((pool.count(Status::Killed), pool.count(Status::Survived)), (3, 1));
//! # Ok::<(), homhunt_search::TargetError>(())
//! ```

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
pub mod interrupt;
pub mod jdk;
pub mod junit;
mod mutants;
pub mod operator;
mod patch;
pub mod project;
pub mod proof;
mod runner;
mod schemata;
mod sealed;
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
