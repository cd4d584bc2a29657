//! What a search looks for and how far it goes: as typed, and as resolved.

use crate::failure::bad_input;
use crate::subject::Subject;
use anyhow::Result;
use homhunt_search::objective::{Fitness, Goal, Objective, StronglySubsuming, Subtle};
use homhunt_search::{Hom, Limits, MAX_DEGREE, Observer, Pool, Rng, Search, TestSet};
use rand::SeedableRng;
use serde::{Deserialize, Serialize};

/// The most finds that a trial keeps unless told otherwise: about half a gigabyte of `homs.jsonl`.
const MAX_FINDS: usize = 1_500_000;

/// The objectives that a user can name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ObjectiveName {
    /// No test kills the HOM
    #[default]
    Subtle,
    /// Some test kills the HOM, and each that does kills all its FOMs
    StronglySubsuming,
}

impl ObjectiveName {
    /// What a find is called.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Subtle => "subtle HOM",
            Self::StronglySubsuming => "strongly subsuming HOM",
        }
    }
}

/// The flags that `search` and `campaign` share.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct SettingsFlags {
    /// The most distinct HOMs that a strategy may try [default: 50000; none for `search` with `exact`]
    #[arg(long, value_name = "N")]
    pub budget: Option<u64>,
    /// The most FOMs in one HOM [default: 6; 2 for `search` with `exact`]
    #[arg(long, value_name = "N")]
    pub max_degree: Option<usize>,
    /// What to look for [default: subtle]
    #[arg(long, ignore_case = true)]
    pub objective: Option<ObjectiveName>,
    /// The weight of the difficulty of killing in the fitness, from 0 to 1 [default: 0.75]
    #[arg(long, value_name = "X")]
    pub alpha: Option<f64>,
    /// Stop at this many finds [default: 1500000]
    #[arg(long, value_name = "N")]
    pub max_finds: Option<usize>,
}

/// The settings of a trial, defaults filled in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// What to look for.
    pub objective: ObjectiveName,
    /// The weight of the difficulty of killing.
    pub alpha: f64,
    /// The most distinct HOMs to try.
    pub budget: Option<u64>,
    /// The most FOMs in one HOM.
    pub max_degree: usize,
    /// The most finds to keep.
    pub max_finds: usize,
}

impl SettingsFlags {
    /// These flags, and the others where these were not typed.
    pub fn or(&self, others: &Self) -> Self {
        Self {
            budget: self.budget.or(others.budget),
            max_degree: self.max_degree.or(others.max_degree),
            objective: self.objective.or(others.objective),
            alpha: self.alpha.or(others.alpha),
            max_finds: self.max_finds.or(others.max_finds),
        }
    }

    /// Fills in what was not typed, and checks the rest.
    pub fn resolve(&self, defaults: Limits) -> Result<Settings> {
        let settings = Settings {
            objective: self.objective.unwrap_or_default(),
            alpha: self.alpha.unwrap_or(Subtle::default().alpha),
            budget: self.budget.or(defaults.budget),
            max_degree: self.max_degree.unwrap_or(defaults.max_degree),
            max_finds: self.max_finds.unwrap_or(MAX_FINDS),
        };
        let rules = [
            (
                (0.0..=1.0).contains(&settings.alpha),
                "alpha must be from 0 to 1".to_owned(),
            ),
            (
                (2..=MAX_DEGREE).contains(&settings.max_degree),
                format!("the highest degree must be from 2 to {MAX_DEGREE}"),
            ),
            (
                settings
                    .budget
                    .is_none_or(|budget| (1..=100_000_000).contains(&budget)),
                "the budget must be from 1 to 100000000".into(),
            ),
            (
                settings.max_finds > 0,
                "the limit on finds must be at least 1".into(),
            ),
        ];
        match rules.into_iter().find(|(holds, _)| !holds) {
            Some((_, rule)) => Err(bad_input(rule)),
            None => Ok(settings),
        }
    }
}

impl Settings {
    /// When a trial must end.
    pub fn limits(&self) -> Limits {
        Limits {
            budget: self.budget,
            max_degree: self.max_degree,
            max_finds: self.max_finds,
        }
    }

    /// A search with these settings.
    pub fn search<'a>(
        &'a self,
        subject: &'a dyn Subject,
        pool: &'a Pool,
        observer: &'a dyn Observer,
    ) -> Search<'a> {
        Search {
            target: subject.target(),
            pool,
            objective: self,
            limits: self.limits(),
            observer,
        }
    }

    fn with_objective<T>(&self, ask: impl FnOnce(&dyn Objective) -> T) -> T {
        match self.objective {
            ObjectiveName::Subtle => ask(&Subtle { alpha: self.alpha }),
            ObjectiveName::StronglySubsuming => ask(&StronglySubsuming),
        }
    }
}

impl Objective for Settings {
    fn judge(&self, hom: &Hom, kills: &TestSet, pool: &Pool, scratch: &mut TestSet) -> Fitness {
        self.with_objective(|objective| objective.judge(hom, kills, pool, scratch))
    }

    fn goal(&self) -> Goal {
        self.with_objective(|objective| objective.goal())
    }
}

/// The generator of one trial. A subject counts by the hash of its code, so not by where it lies.
pub fn trial_rng(seed: u64, code_hash: &str, strategy: &str, trial: u32) -> Rng {
    Rng::from_seed(
        blake3::hash(format!("{seed}\0{code_hash}\0{strategy}\0{trial}").as_bytes()).into(),
    )
}
