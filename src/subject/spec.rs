//! How a subject is named on the command line, in a campaign file and in `run.json`.

use super::Selection;
use super::java::JavaFlags;
use super::machine::MachineFlags;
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
    /// The flags of a state machine.
    #[command(flatten)]
    #[serde(flatten)]
    pub machine: MachineFlags,
    /// The flags of a Java project.
    #[command(flatten)]
    #[serde(flatten)]
    pub java: JavaFlags,
    /// The folder of the run that the subject is opened again for.
    #[arg(skip)]
    #[serde(skip)]
    pub stored_run: Option<PathBuf>,
}

impl SubjectSpec {
    /// The file's stem, or the folder's name.
    pub fn name(&self) -> String {
        let path = self
            .path
            .canonicalize()
            .unwrap_or_else(|_| self.path.clone());
        let name = if path.is_dir() {
            path.file_name()
        } else {
            self.path.file_stem()
        };
        name.unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Every path that it holds.
    pub fn paths_mut(&mut self) -> Vec<&mut PathBuf> {
        let mut paths = vec![&mut self.path];
        paths.extend(
            self.suite
                .iter_mut()
                .chain(&mut self.add_suite)
                .chain(&mut self.selection.only),
        );
        paths
    }

    /// The same subject from any working directory.
    pub fn absolute(&self) -> std::io::Result<Self> {
        let mut spec = self.clone();
        spec.java.anchor()?;
        for path in spec.paths_mut() {
            *path = std::path::absolute(&path)?;
        }
        Ok(spec)
    }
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
