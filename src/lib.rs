//! The commands of homhunt, which finds subtle higher-order mutants.
//!
//! [`main_with`] is the whole command line. A crate with a strategy of its own passes it a
//! [`Registry`] that has that strategy too.
//!
//! [`subject::open`] takes a model file or a Java project, as the commands do:
//!
//! ```
//! use homhunt::search::{Limits, Rng, strategy::Exact};
//! use homhunt::settings::SettingsFlags;
//! use homhunt::subject::{self, Purpose, SubjectSpec, Verdict};
//! use rand::SeedableRng;
//!
//! let path = "subjects/machines/microwave.dot".into();
//! let subject = &*subject::open(&SubjectSpec { path, ..Default::default() }, Purpose::Search, 0)?;
//! let pool = &subject::first_order(subject)?;
//! let settings = SettingsFlags::default().resolve(Limits::to_degree(2))?;
//! let trial = settings.search(subject, pool, &()).run(&Exact, &mut Rng::seed_from_u64(0))?;
//!
//! assert_eq!(trial.finds.len(), 692);
//! assert!(matches!(subject.verdict(&trial.finds[0].hom)?, Verdict::Killable { .. }));
//! # Ok::<(), homhunt::search::TargetError>(())
//! ```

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
