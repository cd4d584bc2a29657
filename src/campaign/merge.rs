//! Joining the shards of one campaign.

use super::{Campaign, Shard, Unit};
use crate::failure::bad_input;
use crate::files::write_whole;
use crate::run::{MANIFEST, RunFolder};
use anyhow::{Context as _, Result};
use itertools::Itertools;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Checks that the parts are one whole campaign, and gathers it in the folder that `into` claims.
pub fn merge(
    parts: &[PathBuf],
    into: impl FnOnce() -> Result<RunFolder>,
) -> Result<(Campaign, RunFolder)> {
    let parts: Vec<Campaign> = parts
        .iter()
        .map(|part| Campaign::open(part))
        .collect::<Result<_>>()?;
    let first = parts
        .first()
        .ok_or_else(|| bad_input("name the folders of the shards"))?;
    for part in &parts {
        if let Some(difference) = first.plan.difference(&part.plan) {
            let (a, b) = (first.folder.display(), part.folder.display());
            return Err(bad_input(format!(
                "{a} and {b} are not shards of one campaign: {difference}"
            )));
        }
    }
    let counts: BTreeSet<usize> = parts
        .iter()
        .flat_map(started_shards)
        .map(|shard| shard.count)
        .collect();
    if counts.len() > 1 && parts.len() > 1 {
        return Err(bad_input(format!(
            "the shards do not match: they are parts of {}",
            counts.iter().join(" and of ")
        )));
    }
    let holder = |subject, unit| parts.iter().find(|part| part.is_done(subject, unit));
    let missing: Vec<usize> = first
        .plan
        .units()
        .positions(|(subject, unit)| holder(subject, unit).is_none())
        .collect();
    if !missing.is_empty() {
        let problem = match counts.last() {
            Some(&count) => {
                let shards: BTreeSet<Shard> = missing
                    .iter()
                    .map(|&position| Shard::of(position, count))
                    .collect();
                format!(
                    "these shards are missing or unfinished: {}; run them, and merge again",
                    shards.iter().join(", ")
                )
            }
            None => {
                "the campaign is unfinished; its own command, with the same --out, goes on with it"
                    .into()
            }
        };
        return Err(bad_input(problem));
    }
    let folder = into()?;
    let merged = first.plan.clone().begin(&folder)?;
    for (subject, unit) in first
        .plan
        .units()
        .filter(|&(subject, unit)| !merged.is_done(subject, unit))
    {
        let part = holder(subject, unit).context("a shard lost a trial during the merge")?;
        let (from, to) = (part.subject_folder(subject), merged.subject_folder(subject));
        std::fs::create_dir_all(to.join("trials"))
            .with_context(|| format!("cannot create {}", to.display()))?;
        let mut files = if unit == Unit::Reference {
            other_files(&from)?
        } else {
            Vec::new()
        };
        files.extend(part.files(subject, unit));
        for file in files {
            let mut source = std::fs::File::open(&file)
                .with_context(|| format!("cannot read {}", file.display()))?;
            write_whole(&to.join(file.strip_prefix(&from)?), |out| {
                Ok(std::io::copy(&mut source, out)?)
            })?;
        }
    }
    Ok((merged, folder))
}

fn started_shards(part: &Campaign) -> Vec<Shard> {
    let entries = std::fs::read_dir(part.folder.join(Shard::FOLDER))
        .into_iter()
        .flatten()
        .flatten();
    entries
        .filter_map(|entry| Shard::from_file_name(entry.file_name().to_str()?))
        .collect()
}

/// The files of a run, but for its `run.json`.
fn other_files(run: &Path) -> Result<Vec<PathBuf>> {
    let entries: Vec<_> = std::fs::read_dir(run)?.collect::<Result<_, _>>()?;
    let wanted = |entry: &&std::fs::DirEntry| {
        entry.file_name() != MANIFEST && !entry.file_name().to_string_lossy().starts_with('.')
    };
    Ok(entries
        .iter()
        .filter(wanted)
        .map(|entry| entry.path())
        .filter(|path| path.is_file())
        .collect())
}
