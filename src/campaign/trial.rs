//! One trial of a campaign, as it is stored.

use super::{Campaign, PlannedStrategy, PlannedSubject, Unit};
use crate::files::{write_json, write_whole};
use crate::run::HomRecord;
use crate::settings::ObjectiveName;
use crate::subject::{Subject, Verdict};
use anyhow::Result;
use homhunt_search::{Decomposition, Ending, FomId, Hom, Pool, Status, Trial};
use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

/// A row of `trials.csv`. It depends on the plan alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrialRow {
    /// The subject's name.
    pub subject: String,
    /// The strategy's name.
    pub strategy: String,
    /// The trial's number, from 1.
    pub trial: u32,
    /// The distinct HOMs charged to the budget.
    pub explored: u64,
    /// `found`, under the objective `subtle`.
    pub subtle: Option<u64>,
    /// The finds with no smaller find inside.
    pub minimal: u64,
    /// The finds with a witness.
    pub killable: u64,
    /// The finds that no test can kill.
    pub equivalent: u64,
    /// The finds with neither verdict.
    pub undecided: u64,
    /// All finds.
    pub found: u64,
    /// The finds that have no latent FOM: for a machine, no split.
    pub without_splits: u64,
    /// The subject's FOMs that survived alone, and were left out.
    pub surviving_foms: u64,
    /// The trial found every minimal find up to this degree.
    pub complete_to_degree: usize,
    /// Why it ended.
    pub ending: Ending,
    /// Moves to a better neighbour.
    pub moves: u64,
    /// Fresh starts after the first.
    pub restarts: u64,
    /// Generations bred.
    pub generations: u64,
    /// Whether the strategy read footprints.
    pub used_footprints: bool,
}

impl PlannedStrategy {
    /// What a reader must know to compare these trials of it with those of the others.
    pub fn remarks<'a>(&self, rows: impl Iterator<Item = &'a TrialRow> + Clone) -> String {
        let count =
            |holds: &dyn Fn(&TrialRow) -> bool| rows.clone().filter(|row| holds(row)).count();
        // A climb whose budget ends in its first neighbourhood has not restarted either.
        let climbs =
            self.parameters.contains_key("neighbours") || count(&|row| row.restarts > 0) > 0;
        let [stalled, full] =
            [Ending::Stalled, Ending::FindLimit].map(|ending| count(&|row| row.ending == ending));
        let remarks = [
            (
                count(&|row| row.used_footprints) > 0,
                "reference: uses footprints".to_owned(),
            ),
            (
                climbs && count(&|row| row.moves + row.generations > 0) == 0,
                "never moved".to_owned(),
            ),
            (
                self.parameters.contains_key("population")
                    && count(&|row| row.generations > 0) == 0,
                "never bred".to_owned(),
            ),
            (stalled > 0, format!("{stalled} stalled")),
            (full > 0, format!("{full} reached the limit on finds")),
        ];
        remarks
            .into_iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, remark)| remark)
            .join("; ")
    }
}

/// What a trial cost. Unless the campaign is isolated, that depends on the trials before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrialCost {
    /// The test runs executed.
    pub tests_executed: u64,
    /// The seconds spent running HOMs.
    pub running_seconds: f64,
    /// The seconds spent choosing them.
    pub searching_seconds: f64,
}

/// The content of a trial's JSON file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrialRecord {
    /// Its counts.
    pub row: TrialRow,
    /// Its cost.
    pub cost: TrialCost,
    /// A hash of the first-order kill matrix that it searched on.
    pub matrix_hash: String,
}

impl TrialRecord {
    /// Whether its counts are small enough for those of a whole campaign to be added up.
    pub(super) fn is_plausible(&self) -> bool {
        let row = &self.row;
        let finds = [
            row.found,
            row.minimal,
            row.killable,
            row.equivalent,
            row.undecided,
            row.without_splits,
        ];
        let work = [
            row.explored,
            row.moves,
            row.restarts,
            row.generations,
            self.cost.tests_executed,
        ];
        finds
            .into_iter()
            .chain(work)
            .chain(row.subtle)
            .all(|count| count < 1 << 48)
    }
}

/// A verdict without its evidence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum VerdictName {
    /// Some test could kill it.
    Killable,
    /// None could.
    Equivalent,
    /// Neither was shown.
    Undecided,
}

/// A row of a trial's CSV file. A campaign has millions, so it is short.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FindRow {
    /// The HOM's id.
    pub id: String,
    /// Its FOMs, as positions from 0 in the subject's `mutants.jsonl`, with spaces between.
    #[serde(with = "spaced")]
    pub foms: Hom,
    /// How many of them are latent.
    pub splits: usize,
    /// Whether smaller finds lie inside it.
    pub decomposition: Decomposition,
    /// Whether any test could kill it.
    pub verdict: VerdictName,
    /// The budget spent up to and including it.
    pub explored: u64,
    /// The time from the start of the trial, to the microsecond.
    pub seconds: f64,
}

impl FindRow {
    /// The find in full, with its verdict worked out again.
    pub fn record(&self, subject: &dyn Subject) -> Result<HomRecord> {
        let known = self
            .foms
            .iter()
            .all(|fom| fom.index() < subject.fom_count());
        let record = known
            .then(|| HomRecord::new(subject, &self.foms, self.splits, self.decomposition))
            .transpose()?;
        record.filter(|record| record.id == self.id).ok_or_else(|| {
            crate::failure::bad_input(format!(
                "the FOMs of `{}` in its trial's file are not those of its id",
                self.id
            ))
        })
    }
}

mod spaced {
    use super::{FomId, Hom, Itertools};
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(hom: &Hom, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&hom.iter().map(|fom| fom.0).format(" "))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Hom, D::Error> {
        String::deserialize(deserializer)?
            .split_whitespace()
            .map(|number| number.parse().map(FomId).map_err(Error::custom))
            .collect()
    }
}

impl From<&Verdict> for VerdictName {
    fn from(verdict: &Verdict) -> Self {
        match verdict {
            Verdict::Killable { .. } => Self::Killable,
            Verdict::Equivalent { .. } => Self::Equivalent,
            Verdict::Undecided => Self::Undecided,
        }
    }
}

/// A subject of a campaign, opened.
#[derive(Clone, Copy)]
pub(super) struct Opened<'a> {
    pub campaign: &'a Campaign,
    pub planned: &'a PlannedSubject,
    pub subject: &'a dyn Subject,
    pub pool: &'a Pool,
    pub matrix_hash: &'a str,
}

impl Opened<'_> {
    /// Decides a trial's verdicts, and writes its two files.
    pub fn store(self, strategy: usize, number: u32, trial: &Trial) -> Result<()> {
        let row = |find: &homhunt_search::Find| {
            let record = HomRecord::new(
                self.subject,
                &find.hom,
                self.pool.latent_in(&find.hom),
                find.decomposition,
            )?;
            Ok(FindRow {
                verdict: (&record.verdict).into(),
                id: record.id,
                foms: find.hom.clone(),
                splits: record.splits,
                decomposition: find.decomposition,
                explored: find.explored,
                seconds: find.elapsed.as_micros() as f64 / 1e6,
            })
        };
        let finds: Vec<FindRow> = trial.finds.par_iter().map(row).collect::<Result<_>>()?;
        let count = |counted: &dyn Fn(&FindRow) -> bool| {
            finds.iter().filter(|find| counted(find)).count() as u64
        };
        let (plan, found) = (&self.campaign.plan, finds.len() as u64);
        let row = TrialRow {
            subject: self.planned.name.clone(),
            strategy: plan.strategies[strategy].name.clone(),
            trial: number,
            explored: trial.explored,
            subtle: (plan.settings.objective == ObjectiveName::Subtle).then_some(found),
            minimal: count(&|find| find.decomposition == Decomposition::Minimal),
            killable: count(&|find| find.verdict == VerdictName::Killable),
            equivalent: count(&|find| find.verdict == VerdictName::Equivalent),
            undecided: count(&|find| find.verdict == VerdictName::Undecided),
            found,
            without_splits: count(&|find| find.splits == 0),
            surviving_foms: self.pool.count(Status::Survived) as u64,
            complete_to_degree: trial.complete_to_degree,
            ending: trial.ending,
            moves: trial.steps.moves,
            restarts: trial.steps.restarts,
            generations: trial.steps.generations,
            used_footprints: trial.used_footprints,
        };
        let cost = TrialCost {
            tests_executed: trial.tests_executed,
            running_seconds: trial.running.as_secs_f64(),
            searching_seconds: (trial.elapsed - trial.running).as_secs_f64(),
        };
        let files = self
            .campaign
            .files(self.planned, Unit::Trial { strategy, number });
        write_whole(&files[0], |out| {
            // Written apart, so that a trial with no find has it too.
            writeln!(out, "id,foms,splits,decomposition,verdict,explored,seconds")?;
            let mut writer = csv::WriterBuilder::new()
                .has_headers(false)
                .from_writer(out);
            finds
                .iter()
                .try_for_each(|find| writer.serialize(find).map_err(std::io::Error::from))?;
            Ok(writer.flush()?)
        })?;
        write_json(
            &files[1],
            &TrialRecord {
                row,
                cost,
                matrix_hash: self.matrix_hash.into(),
            },
        )
    }
}
