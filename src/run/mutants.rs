//! `mutants.jsonl`: one line for each FOM.

use super::{FirstOrder, MUTANTS};
use crate::files::{write_lines, write_whole};
use crate::subject::{FomInfo, Subject};
use anyhow::Result;
use homhunt_search::{FomId, Hom, Pool, Status, Tests};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::io::Write;
use std::path::Path;

/// The most test names that one file lists unasked: about 200 MB for a machine.
const MAX_NAMES: usize = 20_000_000;

/// What became of a FOM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FomStatus {
    /// Some test kills it.
    Killed,
    /// None does, and it is not proven equivalent.
    Survived,
    /// No test could.
    Equivalent,
}

impl FomStatus {
    /// The status of a FOM with these killers.
    pub fn of(subject: &dyn Subject, fom: FomId, kills: Tests<'_>) -> Result<Self> {
        Ok(if !kills.is_empty() {
            Self::Killed
        } else if subject.is_equivalent(&Hom::from([fom]))? {
            Self::Equivalent
        } else {
            Self::Survived
        })
    }
}

/// One FOM.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FomRecord<Name = String> {
    /// What it is.
    #[serde(flatten)]
    pub info: FomInfo,
    /// What became of it.
    pub status: FomStatus,
    /// The number of tests that kill it.
    pub kills: usize,
    /// Their names; only the first one, once the file has reached its limit.
    pub killed_by: Vec<Name>,
}

/// Writes FOMs, and keeps their lists of killers within the limit.
pub struct MutantsWriter<'a> {
    subject: &'a dyn Subject,
    names_left: usize,
    /// The number of FOMs whose list was cut short.
    pub shortened: usize,
}

impl<'a> MutantsWriter<'a> {
    /// With `all` there is no limit.
    pub fn new(subject: &'a dyn Subject, all: bool) -> Self {
        Self {
            subject,
            names_left: if all { usize::MAX } else { MAX_NAMES },
            shortened: 0,
        }
    }

    /// Writes some more FOMs.
    pub fn write<'t>(
        &mut self,
        out: &mut dyn Write,
        foms: impl Iterator<Item = (FomId, FomStatus, Tests<'t>)>,
    ) -> Result<()> {
        let allot = |(fom, status, tests): (FomId, FomStatus, Tests<'t>)| {
            let kills = tests.len();
            let listed = if kills <= self.names_left { kills } else { 1 };
            self.names_left = self.names_left.saturating_sub(kills);
            self.shortened += usize::from(listed < kills);
            (fom, status, tests, kills, listed)
        };
        let rows: Vec<_> = foms.map(allot).collect();
        write_lines(out, &rows, |&(fom, status, tests, kills, listed)| {
            let killed_by = tests
                .iter()
                .take(listed)
                .map(|test| self.subject.test_name(test))
                .collect();
            Ok(FomRecord {
                info: self.subject.fom(fom),
                status,
                kills,
                killed_by,
            })
        })
    }

    /// What to tell the user, if any list was cut short.
    pub fn note(&self) -> Option<String> {
        let foms = crate::text::counted(self.shortened, "FOM");
        (self.shortened > 0).then(|| format!("to keep {MUTANTS} small, {foms} name only their first killer; --all names every one"))
    }
}

/// Writes every FOM of a search's first-order matrix, and counts them.
pub fn write_pool(
    folder: &Path,
    subject: &dyn Subject,
    pool: &Pool,
    all: bool,
    notes: &mut Vec<String>,
) -> Result<FirstOrder> {
    let status = |fom: usize| FomStatus::of(subject, FomId::at(fom), pool.kills(FomId::at(fom)));
    let statuses: Vec<FomStatus> = (0..pool.fom_count())
        .into_par_iter()
        .map(status)
        .collect::<Result<_>>()?;
    let mut writer = MutantsWriter::new(subject, all);
    let rows = FomId::all(pool.fom_count())
        .zip(&statuses)
        .map(|(fom, &status)| (fom, status, pool.kills(fom)));
    write_whole(&folder.join(MUTANTS), |out| writer.write(out, rows))?;
    notes.extend(writer.note());
    let proven = |&(fom, status): &(FomId, &FomStatus)| {
        *status == FomStatus::Equivalent && pool.status(fom) == Status::Survived
    };
    Ok(FirstOrder {
        tests: subject.target().test_count(),
        foms: pool.fom_count(),
        killed: pool.count(Status::Killed),
        latent: pool.count(Status::Latent),
        survived: pool.count(Status::Survived),
        survived_equivalent: FomId::all(pool.fom_count())
            .zip(&statuses)
            .filter(proven)
            .count(),
        pool: pool.members().len(),
    })
}

/// A hash of the first-order kill matrix.
pub fn matrix_hash(pool: &Pool) -> String {
    let mut hasher = xxhash_rust::xxh3::Xxh3::new();
    for fom in FomId::all(pool.fom_count()) {
        pool.kills(fom)
            .words()
            .iter()
            .for_each(|word| hasher.update(&word.to_bytes()));
        hasher.update(&[0; 16]);
    }
    format!("{:032x}", hasher.digest128())
}
