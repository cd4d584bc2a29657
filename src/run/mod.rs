//! The run folder: what a command leaves for later commands, for pandas and for R.

mod folder;
mod homs;
mod manifest;
mod mutants;
mod search;
mod summary;

pub use folder::RunFolder;
pub use homs::{HomRecord, hom_id, spelt_id};
pub use manifest::{Manifest, read_versioned};
pub use mutants::{FomRecord, FomStatus, MutantsWriter, matrix_hash, write_pool};
pub use search::FinishedSearch;
pub use summary::{Counts, FirstOrder, SearchSummary};

use crate::campaign::{Campaign, FindRow};
use crate::failure::bad_input;
use crate::files::{read_json, read_lines, read_lines_where};
use crate::subject::{self, Overview, Purpose, Subject, SubjectSpec};
use anyhow::Result;
use homhunt_search::Hom;
use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::de::DeserializeOwned;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The version of the folder's layout.
pub const FORMAT: u32 = 1;

/// The file that makes a folder a run. It is written last.
pub const MANIFEST: &str = "run.json";
/// One line for each FOM.
pub const MUTANTS: &str = "mutants.jsonl";
/// One line for each find.
pub const HOMS: &str = "homs.jsonl";

/// A stored run on one subject.
#[derive(Clone, Debug)]
pub struct Run {
    /// Its folder.
    pub folder: PathBuf,
    /// Its `run.json`.
    pub manifest: Manifest,
    /// The campaign that it was opened through, and its subject's position there.
    pub campaign: Option<(Arc<Campaign>, usize)>,
}

impl Run {
    /// Opens a run on one subject.
    pub fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(MANIFEST);
        if !path.is_file() {
            let inside = std::fs::read_dir(folder)
                .into_iter()
                .flatten()
                .flatten()
                .map(|entry| entry.path());
            let hint = inside.filter(|inner| inner.join(MANIFEST).is_file()).min();
            let hint = hint.map_or(String::new(), |inner| {
                format!(", but {} has", inner.display())
            });
            return Err(bad_input(format!(
                "{} is not a finished run: it has no {MANIFEST}{hint}",
                folder.display()
            )));
        }
        let head = manifest::read_head(&path)?;
        if head.get("spec").is_none() && head.get("summary").is_some() {
            return Err(bad_input(format!(
                "{} holds a comparison, a study or a data-flow score, which lists no mutants; name a search or the mutation score of one suite",
                folder.display()
            )));
        }
        Ok(Self {
            folder: folder.into(),
            manifest: read_json(&path)?,
            campaign: None,
        })
    }

    /// Opens a run, or that of each subject of a finished campaign. Those of a campaign have its trials.
    pub fn open_each(folder: &Path) -> Result<Vec<Self>> {
        if !Campaign::is_at(folder) {
            let around = Campaign::open_finished(&folder.join("../.."))
                .ok()
                .and_then(|campaign| {
                    let here = folder.canonicalize().ok()?;
                    let at = campaign.plan.subjects.iter().position(|subject| {
                        here.ends_with(Path::new("subjects").join(&subject.folder))
                    })?;
                    Some((Arc::new(campaign), at))
                });
            return Ok(vec![Self {
                campaign: around,
                ..Self::open(folder)?
            }]);
        }
        let campaign = Arc::new(Campaign::open_finished(folder)?);
        let open = |(at, subject)| {
            Ok(Self {
                campaign: Some((Arc::clone(&campaign), at)),
                ..campaign.reference(subject)?
            })
        };
        campaign
            .plan
            .subjects
            .iter()
            .enumerate()
            .map(open)
            .collect()
    }

    /// As [`Self::open_each`], where there must be just one.
    pub fn open_one(folder: &Path) -> Result<Self> {
        match Self::open_each(folder)?.as_slice() {
            [one] => Ok(one.clone()),
            several => {
                let folders: Vec<String> = several
                    .iter()
                    .map(|run| crate::text::quoted(&run.folder))
                    .collect();
                Err(bad_input(format!(
                    "this campaign has several subjects; name one of {}",
                    folders.join(", ")
                )))
            }
        }
    }

    /// Where its results go under `parent`, when they are those of one of `runs` runs.
    pub fn own_folder_in(&self, parent: &Path, runs: usize) -> PathBuf {
        if runs > 1 {
            parent.join(self.folder.file_name().unwrap_or_default())
        } else {
            parent.into()
        }
    }

    /// What the command printed under `--json`.
    pub fn summary<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(&self.manifest.summary).map_err(|cause| {
            bad_input(format!("{}: {cause}", self.folder.join(MANIFEST).display()))
        })
    }

    /// In a campaign, the finds of all the trials on this subject.
    pub fn trial_finds(&self) -> impl Iterator<Item = Result<FindRow>> {
        let finds = self
            .campaign
            .iter()
            .flat_map(|(campaign, at)| campaign.all_finds(&campaign.plan.subjects[*at]));
        finds.map(|find| Ok(find?.1))
    }

    /// Its FOMs.
    pub fn foms(&self) -> Result<impl Iterator<Item = Result<FomRecord>> + use<>> {
        read_lines(self.folder.join(MUTANTS))
    }

    /// Its FOMs with these ids, in any letter case.
    pub fn foms_named(&self, ids: &[String]) -> Result<Vec<FomRecord>> {
        self.named(MUTANTS, ids, |record: &FomRecord| &record.info.id)
    }

    /// Its finds with these ids, in any letter case.
    pub fn homs_named(&self, ids: &[String]) -> Result<Vec<HomRecord>> {
        match self.manifest.settings {
            Some(_) => self.named(HOMS, ids, |record: &HomRecord| &record.id),
            None => Ok(Vec::new()),
        }
    }

    /// Parses only the lines whose `id` may be wanted: one that starts in another way always may.
    fn named<T: DeserializeOwned + Send>(
        &self,
        file: &str,
        ids: &[String],
        id: fn(&T) -> &String,
    ) -> Result<Vec<T>> {
        let wanted: FxHashSet<_> = ids.iter().map(|id| id.to_ascii_lowercase()).collect();
        let is_wanted = |id: &str| wanted.contains(&id.to_ascii_lowercase());
        let may_be_wanted = |line: &str| {
            let id = line
                .strip_prefix(r#"{"id":""#)
                .and_then(|rest| rest.split_once('"'));
            id.is_none_or(|(id, _)| id.contains('\\') || is_wanted(id))
        };
        let records = read_lines_where(self.folder.join(file), may_be_wanted)?;
        records
            .filter_ok(|record| is_wanted(id(record)))
            .take(wanted.len())
            .collect()
    }

    /// Its finds. A score has none.
    pub fn homs(&self) -> Result<impl Iterator<Item = Result<HomRecord>> + use<>> {
        let searched = self.manifest.settings.is_some();
        Ok(searched
            .then(|| read_lines(self.folder.join(HOMS)))
            .transpose()?
            .into_iter()
            .flatten())
    }

    /// The flags that give the run's very FOMs again.
    pub fn spec(&self) -> Result<SubjectSpec> {
        let mut spec = self.manifest.spec.clone();
        spec.stored_run = Some(self.folder.clone());
        spec.selection
            .operators
            .clone_from(&self.manifest.subject.operators);
        if spec.selection.is_partial() {
            spec.selection.stored_ids = Some(
                self.foms()?
                    .map(|record| Ok(record?.info.id))
                    .collect::<Result<_>>()?,
            );
        }
        Ok(spec)
    }

    /// Opens the subject as the run saw it, or says that it has changed.
    pub fn subject(&self, purpose: Purpose) -> Result<Box<dyn Subject>> {
        let subject =
            subject::open(&self.spec()?, purpose, self.manifest.seed).map_err(|cause| {
                cause.context(format!(
                    "the subject of {} has changed since the run, or cannot be opened",
                    self.folder.display()
                ))
            })?;
        self.check_code(subject.overview())?;
        let tests = &subject.overview().tests_hash;
        if !tests.is_empty() && *tests != self.manifest.subject.tests_hash {
            return Err(self.changed("tests"));
        }
        Ok(subject)
    }

    /// Fails unless this is the code that the run mutated.
    pub fn check_code(&self, now: &Overview) -> Result<()> {
        if now.code_hash == self.manifest.subject.code_hash {
            Ok(())
        } else {
            Err(self.changed("code"))
        }
    }

    /// Names the files and flags that the run's code or tests came from.
    fn changed(&self, part: &str) -> anyhow::Error {
        let spec = &self.manifest.spec;
        let mut sources: Vec<String> = spec
            .suite
            .iter()
            .chain(&spec.add_suite)
            .filter(|_| part == "tests")
            .map(|path| path.display().to_string())
            .collect();
        if sources.is_empty() {
            sources.push(spec.path.display().to_string());
        }
        let flags = [
            ("--initial", spec.machine.initial.is_some()),
            ("--undefined", spec.machine.undefined.is_some()),
        ];
        sources.extend(
            flags
                .into_iter()
                .filter(|&(_, given)| given && part == "code")
                .map(|(flag, _)| flag.to_owned()),
        );
        bad_input(format!(
            "the subject has changed since the run, or is another one: {} was made from other {part} ({} as it then was)",
            self.folder.display(),
            sources.join(" with ")
        ))
    }
}

/// The mutant made of the FOMs with these ids, which must be compatible.
pub fn resolve(subject: &dyn Subject, ids: &[impl AsRef<str>]) -> Result<Hom> {
    let mut hom = Hom::default();
    for id in ids.iter().map(AsRef::as_ref) {
        let fom = subject
            .find_fom(id)
            .ok_or_else(|| bad_input(format!("the run has no mutant `{id}`")))?;
        if let Some(&other) = hom.iter().find(|&&other| !subject.compatible(fom, other)) {
            return Err(bad_input(format!(
                "`{id}` and `{}` share a site, so they make no HOM",
                subject.fom_id(other)
            )));
        }
        hom.insert(fom);
    }
    Ok(hom)
}
