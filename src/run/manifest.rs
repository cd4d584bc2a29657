//! `run.json`.

use super::FORMAT;
use crate::failure::bad_input;
use crate::settings::Settings;
use crate::subject::{Overview, Subject, SubjectSpec};
use anyhow::Result;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::path::Path;

/// The content of `run.json` for a run on one subject.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    /// [`FORMAT`].
    pub format: u32,
    /// The release that wrote it.
    pub homhunt: String,
    /// The command that wrote it.
    pub command: String,
    /// False where Ctrl-C cut it short.
    pub complete: bool,
    /// The seed.
    pub seed: u64,
    /// The subject's flags, with absolute paths.
    pub spec: SubjectSpec,
    /// What the subject was, with its hashes.
    pub subject: Overview,
    /// What was searched for; none for a score.
    pub settings: Option<Settings>,
    /// What the command printed under `--json`.
    pub summary: serde_json::Value,
}

impl Manifest {
    /// A complete run with no settings or summary yet.
    pub fn new(
        command: &str,
        spec: &SubjectSpec,
        subject: &dyn Subject,
        seed: u64,
    ) -> Result<Self> {
        Ok(Self {
            format: FORMAT,
            homhunt: env!("CARGO_PKG_VERSION").into(),
            command: command.into(),
            complete: true,
            seed,
            spec: spec.absolute()?,
            subject: subject.overview().clone(),
            settings: None,
            summary: serde_json::Value::Null,
        })
    }
}

/// Reads a JSON file that states its format version.
pub fn read_versioned<T: DeserializeOwned>(path: &Path) -> Result<T> {
    read_head(path)?;
    // Read again from the text, so that an error has its line.
    crate::files::read_json(path)
}

/// The file as untyped JSON, if it has this format.
pub(super) fn read_head(path: &Path) -> Result<serde_json::Value> {
    let head: serde_json::Value = crate::files::read_json(path)?;
    let format = &head["format"];
    if *format != FORMAT {
        return Err(bad_input(format!(
            "{} has format {format}, and this homhunt reads format {FORMAT}",
            path.display()
        )));
    }
    Ok(head)
}
