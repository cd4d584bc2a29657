//! The commands of homhunt.
