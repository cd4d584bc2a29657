//! Reports: what a run's folder holds, as a page with tables and figures.
//!
//! Finds are streamed, so a report's memory does not grow with the number of trials.

mod campaign;
mod composition;
mod distance;
mod foms;
mod listing;
pub mod samples;
mod score;
mod search;
mod shapes;

use crate::campaign::{Campaign, VerdictName};
use crate::document::{Document, Saved};
use crate::failure::bad_input;
use crate::files::{read_json, write_json};
use crate::run::{FORMAT, FirstOrder, MANIFEST, Run};
use crate::subject::Overview;
use crate::text::{count, counted};
use anyhow::Result;
use homhunt_search::{Decomposition, Hom};
use serde::Serialize;
use serde_json::{Value, json};
use std::path::Path;

/// The most mutants that a page lists, unless the user says otherwise. That is about 20 MB.
pub const MAX_LISTED: usize = 200_000;

/// A find, as the analyses see it. Its FOMs are positions in the run's `mutants.jsonl`.
struct Find {
    foms: Hom,
    splits: usize,
    decomposition: Decomposition,
    verdict: VerdictName,
}

impl Find {
    fn is_minimal(&self) -> bool {
        self.decomposition == Decomposition::Minimal
    }
}

/// Writes the report of the run or campaign in `folder` to `out`.
pub fn write(folder: &Path, out: &Path, max_listed: usize) -> Result<Saved> {
    if Campaign::is_at(folder) {
        return campaign::document(&Campaign::open_finished(folder)?, max_listed)?.save(out);
    }
    if let Ok(manifest) = read_json::<Value>(&folder.join(MANIFEST))
        && let Some(page) = manifest["report"].as_str()
    {
        return Err(bad_input(format!(
            "that run has its report already: see {}",
            folder.join(page).display()
        )));
    }
    let run = Run::open(folder)?;
    let document = match run.manifest.settings {
        Some(settings) => search::document(&run, settings, max_listed)?,
        None => score::document(&run, max_listed)?,
    };
    document.save(out)
}

/// Writes the `run.json` of a command whose only result is its report.
pub fn seal(folder: &Path, command: &str, seed: u64, summary: &impl Serialize) -> Result<()> {
    let manifest = json!({
        "format": FORMAT,
        "homhunt": env!("CARGO_PKG_VERSION"),
        "command": command,
        "complete": true,
        "seed": seed,
        "report": crate::document::PAGE,
        "summary": summary,
    });
    write_json(&folder.join(MANIFEST), &manifest)
}

/// Says what a subject is.
pub fn introduce(document: &mut Document, overview: &Overview, notes: &[String]) {
    document.text(&format!(
        "Subject: {}, with {}.",
        overview.name, overview.size
    ));
    document.text(&format!("Suite: {}.", overview.suite));
    if !overview.operators.is_empty() {
        document.text(&format!("Operators: {}.", overview.operators.join(", ")));
    }
    notes.iter().for_each(|note| document.note(note));
}

/// The sentence that ends the caption of every table of HOMs.
fn left_out(foms: &FirstOrder) -> String {
    format!(
        "Of {}, {} survived alone and are in no HOM.",
        counted(foms.foms, "FOM"),
        count(foms.survived)
    )
}
