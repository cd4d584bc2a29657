//! Choosing which FOMs to use.

use crate::failure::bad_input;
use anyhow::Result;
use rand::SeedableRng;
use serde::{Deserialize, Serialize};
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// The flags that choose FOMs.
#[derive(Clone, Debug, Default, PartialEq, clap::Args, Serialize, Deserialize)]
#[command(next_help_heading = "Choosing mutants")]
#[serde(default)]
pub struct Selection {
    /// Use only these mutation operators
    #[arg(long, value_delimiter = ',', value_name = "A,B")]
    pub operators: Vec<String>,
    /// Use only the FOMs whose ids this file lists, one a line
    #[arg(long, value_name = "FILE")]
    pub only: Option<PathBuf>,
    /// Use a seeded sample of this many FOMs
    #[arg(long, value_name = "N")]
    pub sample: Option<NonZeroUsize>,
    /// The ids that a stored run used. They stand in for `only` and `sample`.
    #[arg(skip)]
    #[serde(skip)]
    pub stored_ids: Option<Vec<String>>,
}

impl Selection {
    /// The chosen operators, in the order of `known`. Letter case does not matter.
    pub fn pick_operators<'a>(
        &self,
        known: &[&'a str],
        default: &[&'a str],
    ) -> Result<Vec<&'a str>> {
        let same = |typed: &String, name: &str| typed.trim().eq_ignore_ascii_case(name);
        if let Some(typed) = self
            .operators
            .iter()
            .find(|typed| !known.iter().any(|name| same(typed, name)))
        {
            return Err(bad_input(format!(
                "there is no operator `{typed}`; choose from {}",
                known.join(", ")
            )));
        }
        if self.operators.is_empty() {
            return Ok(default.to_vec());
        }
        Ok(known
            .iter()
            .copied()
            .filter(|name| self.operators.iter().any(|typed| same(typed, name)))
            .collect())
    }

    /// Whether it keeps only some of the operators' FOMs.
    pub fn is_partial(&self) -> bool {
        self.only.is_some() || self.sample.is_some() || self.stored_ids.is_some()
    }

    /// The ascending positions of the chosen FOMs among `count`, or `None` for all of them.
    /// `position` looks an id up.
    pub fn pick(
        &self,
        count: u64,
        seed: u64,
        position: impl Fn(&str) -> Option<u64>,
    ) -> Result<Option<Vec<u64>>> {
        let mut chosen = match (&self.stored_ids, &self.only) {
            (Some(ids), _) => {
                let find = |id: &String| {
                    position(id).ok_or_else(|| bad_input(format!("the subject has no FOM `{id}`")))
                };
                return Ok(Some(ascending(
                    ids.iter().map(find).collect::<Result<_>>()?,
                )));
            }
            (None, Some(path)) => {
                let text = crate::files::read_text(path)?;
                let lines = text
                    .lines()
                    .map(str::trim)
                    .zip(1..)
                    .filter(|(id, _)| !id.is_empty());
                let find = |(id, line): (&str, u64)| {
                    position(id).ok_or_else(|| {
                        let path = path.display();
                        bad_input(format!(
                            "{path}:{line}: the chosen operators give no FOM `{id}`; `homhunt mutants` lists the ids"
                        ))
                    })
                };
                let listed: Vec<u64> = lines.map(find).collect::<Result<_>>()?;
                if listed.is_empty() {
                    return Err(bad_input(format!("{} lists no FOM", path.display())));
                }
                Some(ascending(listed))
            }
            (None, None) => None,
        };
        let available = chosen.as_ref().map_or(count, |listed| listed.len() as u64);
        if let Some(size) = self
            .sample
            .map(NonZeroUsize::get)
            .filter(|&size| (size as u64) < available)
        {
            let mut rng = homhunt_search::Rng::seed_from_u64(seed);
            let order = homhunt_search::Permutation::new(available, &mut rng);
            let drawn = order
                .take(size)
                .map(|at| chosen.as_ref().map_or(at, |listed| listed[at as usize]));
            chosen = Some(ascending(drawn.collect()));
        }
        Ok(chosen)
    }
}

fn ascending(mut positions: Vec<u64>) -> Vec<u64> {
    positions.sort_unstable();
    positions.dedup();
    positions
}
