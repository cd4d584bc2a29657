//! The numbers that sum a search up.

use super::HomRecord;
use crate::settings::ObjectiveName;
use crate::subject::Verdict;
use homhunt_search::{Ending, Steps};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// What the suite does to the FOMs alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FirstOrder {
    /// The number of tests.
    pub tests: usize,
    /// The number of FOMs.
    pub foms: usize,
    /// Those that some test kills.
    pub killed: usize,
    /// Those that are equivalent alone by construction.
    pub latent: usize,
    /// The rest, which are left out of the pool.
    pub survived: usize,
    /// Those of the rest that are proven equivalent.
    pub survived_equivalent: usize,
    /// The killed and the latent ones.
    pub pool: usize,
}

/// Finds, counted in the ways that summaries show.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    /// All finds.
    pub found: u64,
    /// Those with no smaller find inside.
    pub minimal: u64,
    /// Those with a witness.
    pub killable: u64,
    /// Those that no test can kill.
    pub equivalent: u64,
    /// Those with neither verdict.
    pub undecided: u64,
    /// All finds by degree.
    pub found_by_degree: BTreeMap<String, u64>,
    /// Minimal finds by degree.
    pub minimal_by_degree: BTreeMap<String, u64>,
    /// All finds by their number of splits.
    pub found_by_splits: BTreeMap<String, u64>,
    /// Minimal finds by their number of splits.
    pub minimal_by_splits: BTreeMap<String, u64>,
    /// Killable finds by their number of splits.
    pub killable_by_splits: BTreeMap<String, u64>,
}

impl Counts {
    /// Counts one more find.
    pub fn add(&mut self, find: &HomRecord) {
        let killable = matches!(find.verdict, Verdict::Killable { .. });
        self.found += 1;
        self.minimal += u64::from(find.minimal);
        *match find.verdict {
            Verdict::Killable { .. } => &mut self.killable,
            Verdict::Equivalent { .. } => &mut self.equivalent,
            Verdict::Undecided => &mut self.undecided,
        } += 1;
        for (counts, key, counted) in [
            (&mut self.found_by_degree, find.degree, true),
            (&mut self.minimal_by_degree, find.degree, find.minimal),
            (&mut self.found_by_splits, find.splits, true),
            (&mut self.minimal_by_splits, find.splits, find.minimal),
            (&mut self.killable_by_splits, find.splits, killable),
        ] {
            if counted {
                *counts.entry(key.to_string()).or_default() += 1;
            }
        }
    }
}

/// What `search` prints under `--json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SearchSummary {
    /// The run folder.
    pub run: PathBuf,
    /// The subject's name.
    pub subject: String,
    /// The operators in use.
    pub operators: Vec<String>,
    /// The strategy's name.
    pub strategy: String,
    /// Its parameters.
    pub parameters: serde_json::Map<String, serde_json::Value>,
    /// What it looked for.
    pub objective: ObjectiveName,
    /// The FOMs.
    #[serde(flatten)]
    pub first_order: FirstOrder,
    /// A hash of the first-order kill matrix.
    pub matrix_hash: String,
    /// The distinct HOMs charged to the budget.
    pub explored: u64,
    /// `found`, under the objective `subtle`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subtle: Option<u64>,
    /// The finds.
    #[serde(flatten)]
    pub counts: Counts,
    /// The finds hold every minimal one up to this degree; 1 where nothing is known.
    pub complete_to_degree: usize,
    /// Why the search ended.
    pub ending: Ending,
    /// False where Ctrl-C cut it short.
    pub complete: bool,
    /// Moves, restarts and generations.
    #[serde(flatten)]
    pub steps: Steps,
    /// Whether the strategy read footprints.
    pub used_footprints: bool,
    /// The test runs executed for HOMs.
    pub tests_executed: u64,
    /// The seconds spent building the subject and its first-order matrix.
    pub building_seconds: f64,
    /// The seconds spent running HOMs.
    pub running_seconds: f64,
    /// The seconds spent choosing them.
    pub searching_seconds: f64,
    /// The seconds of the whole command.
    pub seconds: f64,
    /// What a person should know.
    pub notes: Vec<String>,
    /// Further facts of this kind of subject.
    pub details: serde_json::Map<String, serde_json::Value>,
}
