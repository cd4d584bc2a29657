//! What the analyses need of a run's FOMs.

use super::Find;
use super::distance::Places;
use crate::failure::bad_input;
use crate::files::read_lines;
use crate::run::{FomStatus, HomRecord, MUTANTS, Run};
use anyhow::Result;
use homhunt_search::FomId;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use xxhash_rust::xxh3::xxh3_128;

/// A line of `mutants.jsonl` without its killers, which are most of the file.
#[derive(Deserialize)]
pub struct FomLine {
    pub id: String,
    pub operator: String,
    pub location: String,
    pub original: String,
    pub replacement: String,
    pub in_aspect: Option<bool>,
    pub status: FomStatus,
}

/// Each FOM with its position.
pub fn lines(run: &Run) -> Result<impl Iterator<Item = Result<(FomId, FomLine)>> + use<>> {
    let lines = read_lines(run.folder.join(MUTANTS))?.enumerate();
    Ok(lines.map(|(position, line)| Ok((FomId::at(position), line?))))
}

pub struct Foms {
    pub operators: Vec<String>,
    /// By FOM, a position in `operators`.
    operator_of: Vec<usize>,
    /// By FOM, whether it lies in an aspect. It is empty unless the program is in AspectJ.
    pub in_aspect: Vec<bool>,
    /// Those that HOMs are built from.
    pub pool: Vec<FomId>,
    pub places: Places,
    /// By a hash of the id, since there may be millions.
    positions: FxHashMap<u128, FomId>,
}

impl Foms {
    pub fn read(run: &Run) -> Result<Self> {
        let mut foms = Foms {
            operators: Vec::new(),
            operator_of: Vec::new(),
            in_aspect: Vec::new(),
            pool: Vec::new(),
            places: Places::new(run),
            positions: FxHashMap::default(),
        };
        for line in lines(run)? {
            let (fom, line) = line?;
            if line.status == FomStatus::Killed || line.operator == "split" {
                foms.pool.push(fom);
            }
            let known = foms
                .operators
                .iter()
                .position(|name| *name == line.operator);
            foms.operator_of.push(known.unwrap_or(foms.operators.len()));
            foms.operators
                .extend(known.is_none().then_some(line.operator));
            foms.in_aspect.extend(line.in_aspect);
            foms.places.add(&line.location);
            foms.positions.insert(xxh3_128(line.id.as_bytes()), fom);
        }
        foms.places.expect(foms.len());
        Ok(foms)
    }

    pub fn len(&self) -> usize {
        self.operator_of.len()
    }

    pub fn operator(&self, fom: FomId) -> usize {
        self.operator_of[fom.index()]
    }

    /// A line of `homs.jsonl` as a find.
    pub fn resolve(&self, record: &HomRecord) -> Result<Find> {
        let position = |id: &String| {
            let known = self.positions.get(&xxh3_128(id.as_bytes())).copied();
            known.ok_or_else(|| {
                bad_input(format!(
                    "the find {} has the FOM `{id}`, which {MUTANTS} lacks",
                    record.id
                ))
            })
        };
        Ok(Find {
            foms: record.foms.iter().map(position).collect::<Result<_>>()?,
            splits: record.splits,
            decomposition: record.decomposition,
            verdict: (&record.verdict).into(),
        })
    }
}
