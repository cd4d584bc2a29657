//! How a subject is named on the command line, in a campaign file and in `run.json`.

use super::Selection;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// A subject with the flags that choose its mutants and tests.
#[derive(Clone, Debug, Default, PartialEq, clap::Args, Serialize, Deserialize)]
#[serde(default)]
pub struct SubjectSpec {
    /// A model file or a Java project folder
    #[arg(value_name = "SUBJECT")]
    pub path: PathBuf,
    /// Which FOMs to use.
    #[command(flatten)]
    #[serde(flatten)]
    pub selection: Selection,
    /// Use these tests instead of the subject's: a suite file, or a folder of JUnit sources
    #[arg(long, value_name = "PATH", help_heading = "Choosing tests")]
    pub suite: Option<PathBuf>,
    /// Add these tests to the subject's; may be repeated
    #[arg(long, value_name = "PATH", help_heading = "Choosing tests")]
    pub add_suite: Vec<PathBuf>,
}

/// Why a subject is opened. It decides the default operators, the limits, and whether tests run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Purpose {
    /// To describe mutants without running them.
    List,
    /// To search for HOMs.
    Search,
    /// To score the suite.
    Score,
}
