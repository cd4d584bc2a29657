//! The commands of homhunt.

pub mod failure;
pub mod files;
pub mod subject;
