//! Campaigns: many trials of several strategies on several subjects.
//!
//! ```text
//! plan.json, campaign.toml       what is to be done; written first
//! subjects/S/                    an ordinary run: the reference list from `exact`, and compose.json
//! subjects/S/trials/T-N.csv      the finds of trial N of strategy T
//! subjects/S/trials/T-N.json     its counts; the trial is done once this is there
//! trials.csv, costs.csv          a row for each trial
//! run.json                       written last
//! ```
//!
//! Each piece of work is a few files of its own that depend on the plan alone. That is all that
//! resuming, sharding and merging rest on.

mod execute;
mod file;
mod finish;
mod merge;
mod plan;
mod shard;
pub(crate) mod slurm;
mod trial;

pub(crate) use execute::execute;
pub(crate) use file::{Request, StrategyRequest, SubjectRequest};
pub use finish::CampaignSummary;
pub(crate) use finish::finish;
pub(crate) use merge::merge;
pub use plan::{Plan, PlannedStrategy, PlannedSubject};
pub use shard::Shard;
pub use trial::{FindRow, TrialCost, TrialRecord, TrialRow, VerdictName};

use crate::failure::bad_input;
use crate::run::Run;
use anyhow::Result;
use std::path::{Path, PathBuf};

/// The file that makes a folder a campaign.
pub const PLAN: &str = "plan.json";

/// A campaign's folder, finished or not.
#[derive(Clone, Debug)]
pub struct Campaign {
    /// Where it is.
    pub folder: PathBuf,
    /// What it does.
    pub plan: Plan,
}

/// One piece of work on a subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// The first-order matrix, the reference list and its compositions.
    Reference,
    /// A trial of a strategy.
    Trial {
        /// The strategy's position in the plan.
        strategy: usize,
        /// The trial's number, from 1.
        number: u32,
    },
}

impl Campaign {
    /// Whether a folder holds a campaign.
    pub fn is_at(folder: &Path) -> bool {
        folder.join(PLAN).is_file()
    }

    /// Reads a campaign's plan.
    pub fn open(folder: &Path) -> Result<Self> {
        if !Self::is_at(folder) {
            return Err(bad_input(format!(
                "{} is not a campaign: it has no {PLAN}",
                folder.display()
            )));
        }
        let plan: Plan = crate::run::read_versioned(&folder.join(PLAN))?;
        plan.check()
            .map_err(|problem| bad_input(format!("{}: {problem}", folder.join(PLAN).display())))?;
        Ok(Self {
            folder: folder.into(),
            plan,
        })
    }

    /// Opens a campaign whose work is all done and summed up.
    pub fn open_finished(folder: &Path) -> Result<Self> {
        let campaign = Self::open(folder)?;
        if !folder.join(crate::run::MANIFEST).is_file() {
            return Err(bad_input(format!(
                "{} is an unfinished campaign; resume it, or merge its shards",
                folder.display()
            )));
        }
        Ok(campaign)
    }

    /// The rows of the trials of one shard.
    pub fn rows_of(&self, shard: Shard) -> Result<Vec<TrialRow>> {
        let units = self
            .plan
            .units()
            .skip(shard.number - 1)
            .step_by(shard.count);
        let row = |(subject, unit)| match unit {
            Unit::Reference => None,
            Unit::Trial { strategy, number } => Some(
                self.record(subject, strategy, number)
                    .map(|record| record.row),
            ),
        };
        units.filter_map(row).collect()
    }

    /// The folder of a subject, which is a run.
    pub fn subject_folder(&self, subject: &PlannedSubject) -> PathBuf {
        self.folder.join("subjects").join(&subject.folder)
    }

    /// The run of a subject: its FOMs, and the reference list as its finds.
    pub fn reference(&self, subject: &PlannedSubject) -> Result<Run> {
        Run::open(&self.subject_folder(subject))
    }

    /// The files of a unit. The last is written last.
    fn files(&self, subject: &PlannedSubject, unit: Unit) -> Vec<PathBuf> {
        let folder = self.subject_folder(subject);
        match unit {
            Unit::Reference => vec![folder.join(crate::run::MANIFEST)],
            Unit::Trial { strategy, number } => {
                let stem = &self.plan.strategies[strategy].folder;
                ["csv", "json"]
                    .map(|extension| {
                        folder
                            .join("trials")
                            .join(format!("{stem}-{number}.{extension}"))
                    })
                    .into()
            }
        }
    }

    /// Whether a unit's results are there.
    pub fn is_done(&self, subject: &PlannedSubject, unit: Unit) -> bool {
        self.files(subject, unit).iter().all(|file| file.is_file())
    }

    /// The counts and costs of a trial.
    pub fn record(
        &self,
        subject: &PlannedSubject,
        strategy: usize,
        number: u32,
    ) -> Result<TrialRecord> {
        let path = &self.files(subject, Unit::Trial { strategy, number })[1];
        let record: TrialRecord = crate::files::read_json(path)?;
        if !record.is_plausible() {
            return Err(bad_input(format!(
                "{}: a count is larger than any trial's",
                path.display()
            )));
        }
        Ok(record)
    }

    /// The finds of a trial, in the order found, read as they are asked for.
    pub fn finds(
        &self,
        subject: &PlannedSubject,
        strategy: usize,
        number: u32,
    ) -> Result<impl Iterator<Item = Result<FindRow>> + use<>> {
        let path = self
            .files(subject, Unit::Trial { strategy, number })
            .swap_remove(0);
        let reader = csv::Reader::from_path(&path);
        let broken = move |cause: csv::Error| bad_input(format!("{}: {cause}", path.display()));
        Ok(reader
            .map_err(&broken)?
            .into_deserialize()
            .map(move |row| row.map_err(&broken)))
    }

    /// The finds of every trial on a subject, each with its strategy's position.
    pub fn all_finds<'a>(
        &'a self,
        subject: &'a PlannedSubject,
    ) -> impl Iterator<Item = Result<(usize, FindRow)>> + 'a {
        self.plan
            .trials_of_a_subject()
            .flat_map(move |(strategy, number)| {
                let (finds, failure) = match self.finds(subject, strategy, number) {
                    Ok(finds) => (Some(finds), None),
                    Err(cause) => (None, Some(Err(cause))),
                };
                finds
                    .into_iter()
                    .flatten()
                    .chain(failure)
                    .map(move |row| Ok((strategy, row?)))
            })
    }
}
