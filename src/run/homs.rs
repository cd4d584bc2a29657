//! `homs.jsonl`: one line for each find.

use super::{Counts, HOMS};
use crate::files::{write_lines, write_whole};
use crate::subject::{Subject, Verdict};
use anyhow::Result;
use homhunt_search::{Decomposition, Hom, Pool};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::path::Path;

/// One find.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HomRecord {
    /// See [`hom_id`].
    pub id: String,
    /// The ids of its FOMs.
    pub foms: Vec<String>,
    /// Their number.
    pub degree: usize,
    /// How many of them are latent: for a machine, splits.
    pub splits: usize,
    /// Whether no proper subset is a find.
    pub minimal: bool,
    /// The same in more detail.
    pub decomposition: Decomposition,
    /// Whether any test could kill it.
    #[serde(flatten, serialize_with = "with_witness")]
    pub verdict: Verdict,
}

/// Gives every line a `witness`, so that a table of them has that column.
fn with_witness<S: serde::Serializer>(verdict: &Verdict, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Without<'a> {
        #[serde(flatten)]
        verdict: &'a Verdict,
        witness: (),
    }
    match verdict {
        Verdict::Killable { .. } => verdict.serialize(serializer),
        _ => Without {
            verdict,
            witness: (),
        }
        .serialize(serializer),
    }
}

/// Whether Ctrl-C leaves the remaining finds undecided. Only a program's verdicts take long.
pub(super) fn is_hurried(subject: &dyn Subject) -> bool {
    crate::progress::interrupted() && subject.program().is_some()
}

/// The id of the HOM with these FOMs: `h` and 16 hexadecimal digits, the same in every run.
pub fn hom_id(foms: &[String]) -> String {
    let mut sorted: Vec<&str> = foms.iter().map(String::as_str).collect();
    sorted.sort_unstable();
    format!(
        "h{}",
        &blake3::hash(sorted.join("+").as_bytes()).to_hex()[..16]
    )
}

/// The id that a user means: FOMs joined by `+` stand for their HOM.
pub fn spelt_id(typed: &str) -> String {
    match &Vec::from_iter(typed.split('+').map(|id| id.trim().to_owned()))[..] {
        [one] => one.clone(),
        foms => hom_id(foms),
    }
}

impl HomRecord {
    /// Names a find, and decides its verdict.
    pub fn new(
        subject: &dyn Subject,
        hom: &Hom,
        splits: usize,
        decomposition: Decomposition,
    ) -> Result<Self> {
        Ok(Self::with(
            subject,
            hom,
            splits,
            decomposition,
            subject.verdict(hom)?,
        ))
    }

    fn with(
        subject: &dyn Subject,
        hom: &Hom,
        splits: usize,
        decomposition: Decomposition,
        verdict: Verdict,
    ) -> Self {
        let foms: Vec<String> = hom.iter().map(|&fom| subject.fom_id(fom)).collect();
        Self {
            id: hom_id(&foms),
            foms,
            degree: hom.degree(),
            splits,
            minimal: decomposition == Decomposition::Minimal,
            decomposition,
            verdict,
        }
    }

    /// Writes a run's finds and counts them. `each` sees every record, in order.
    pub fn write_all(
        folder: &Path,
        subject: &dyn Subject,
        pool: &Pool,
        finds: &[(Hom, Decomposition)],
        mut each: impl FnMut(&Hom, &Self),
    ) -> Result<Counts> {
        let mut counts = Counts::default();
        write_whole(&folder.join(HOMS), |out| {
            for finds in finds.chunks(8192) {
                let record = |(hom, decomposition): &(Hom, Decomposition)| {
                    let verdict = match (!is_hurried(subject)).then(|| subject.verdict(hom)) {
                        Some(verdict) if verdict.is_ok() || !is_hurried(subject) => verdict?,
                        _ => Verdict::Undecided,
                    };
                    Ok(Self::with(
                        subject,
                        hom,
                        pool.latent_in(hom),
                        *decomposition,
                        verdict,
                    ))
                };
                let records: Vec<Self> = finds.par_iter().map(record).collect::<Result<_>>()?;
                write_lines(out, &records, Ok)?;
                for ((hom, _), record) in finds.iter().zip(&records) {
                    counts.add(record);
                    each(hom, record);
                }
            }
            Ok(())
        })?;
        Ok(counts)
    }
}
