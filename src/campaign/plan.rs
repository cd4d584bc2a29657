//! What a campaign does, with every default filled in and every subject's hashes.

use super::{Campaign, PLAN, Request, Unit};
use crate::failure::bad_input;
use crate::files::{safe_name, write_json, write_whole};
use crate::run::{FORMAT, RunFolder};
use crate::settings::Settings;
use crate::subject::{self, Overview, Purpose, SubjectSpec};
use anyhow::Result;
use homhunt_search::Limits;
use homhunt_search::strategy::Registry;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

/// The most trials of one strategy on one subject.
const MAX_TRIALS: u32 = 100_000;

/// The content of `plan.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plan {
    /// [`FORMAT`].
    pub format: u32,
    /// The release that made it.
    pub homhunt: String,
    /// The seed.
    pub seed: u64,
    /// The trials of each strategy on each subject.
    pub trials: u32,
    /// Whether each trial starts from the first-order matrix alone, so that times compare.
    pub isolated: bool,
    /// The degree to which `exact` lists finds, with no budget, as the reference for recall.
    pub reference_degree: usize,
    /// The settings of every trial.
    pub settings: Settings,
    /// The strategies.
    pub strategies: Vec<PlannedStrategy>,
    /// The subjects.
    pub subjects: Vec<PlannedSubject>,
}

/// A strategy with its parameters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlannedStrategy {
    /// Its name in tables.
    pub name: String,
    /// The stem of its trials' files.
    pub folder: String,
    /// Its name in the registry.
    pub strategy: String,
    /// All of its parameters.
    pub parameters: Map<String, Value>,
}

/// A subject with its suite.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlannedSubject {
    /// Its name in tables.
    pub name: String,
    /// Its folder under `subjects`.
    pub folder: String,
    /// Its flags, with absolute paths.
    pub spec: SubjectSpec,
    /// What it is.
    pub overview: Overview,
    /// A hash of the ids of its chosen FOMs.
    pub foms_hash: String,
}

impl Plan {
    /// Checks a request and opens each subject, so that a mistake shows before the first trial.
    pub(crate) fn new(request: Request, registry: &Registry) -> Result<Self> {
        let settings = request
            .settings
            .resolve(Limits::to_degree(6).with_budget(50_000))?;
        let mut plan = Self {
            format: FORMAT,
            homhunt: env!("CARGO_PKG_VERSION").into(),
            seed: request.seed.unwrap_or(0),
            trials: request.trials.unwrap_or(30),
            isolated: request.isolated,
            reference_degree: request.reference_degree.unwrap_or(2),
            settings,
            strategies: Vec::new(),
            subjects: Vec::new(),
        };
        plan.check().map_err(bad_input)?;
        let mut names = Names::default();
        for wanted in request.strategies {
            let located = |cause| bad_input(format!("{}{cause}", wanted.place));
            let strategy = registry.resolve(&wanted.strategy).map_err(located)?;
            let parameters = registry
                .configure(strategy, wanted.parameters)
                .map_err(located)?
                .parameters;
            let (name, folder) = names.take(wanted.name, strategy, &wanted.place)?;
            plan.strategies.push(PlannedStrategy {
                name,
                folder,
                strategy: strategy.into(),
                parameters,
            });
        }
        let mut names = Names::default();
        for wanted in request.subjects {
            let (name, folder) = names.take(wanted.name, &wanted.spec.name(), &wanted.place)?;
            let opened = subject::open(&wanted.spec, Purpose::Search, plan.seed);
            let opened = &*opened
                .map_err(|cause| cause.context(format!("{}subject `{name}`", wanted.place)))?;
            let (spec, overview) = (wanted.spec.absolute()?, opened.overview().clone());
            plan.subjects.push(PlannedSubject {
                name,
                folder,
                spec,
                overview,
                foms_hash: subject::foms_hash(opened),
            });
        }
        Ok(plan)
    }

    pub(super) fn check(&self) -> Result<(), String> {
        if !(1..=MAX_TRIALS).contains(&self.trials) {
            return Err(format!(
                "the number of trials must be from 1 to {MAX_TRIALS}"
            ));
        }
        if !(1..=self.settings.max_degree).contains(&self.reference_degree) {
            return Err(
                "the reference degree must be from 1, for no reference, to the highest degree"
                    .into(),
            );
        }
        if i64::try_from(self.seed).is_err() {
            return Err(
                "a campaign's seed must be below 2^63, so that a TOML file can hold it".into(),
            );
        }
        let mut folders = self
            .strategies
            .iter()
            .map(|each| &each.folder)
            .chain(self.subjects.iter().map(|each| &each.folder));
        folders
            .find(|&folder| safe_name(folder) != *folder)
            .map_or(Ok(()), |folder| {
                Err(format!("`{folder}` is no folder name"))
            })
    }

    /// Each strategy's position with each trial's number.
    pub fn trials_of_a_subject(&self) -> impl Iterator<Item = (usize, u32)> + use<> {
        let trials = self.trials;
        (0..self.strategies.len())
            .flat_map(move |strategy| (1..=trials).map(move |number| (strategy, number)))
    }

    /// Every piece of work, in the order in which shards are dealt.
    pub fn units(&self) -> impl Iterator<Item = (&PlannedSubject, Unit)> {
        self.subjects.iter().flat_map(|subject| {
            let trials = self
                .trials_of_a_subject()
                .map(|(strategy, number)| Unit::Trial { strategy, number });
            std::iter::once(Unit::Reference)
                .chain(trials)
                .map(move |unit| (subject, unit))
        })
    }

    /// The first thing in which two plans would give other results. Paths do not count.
    pub(crate) fn difference(&self, other: &Self) -> Option<String> {
        let mut pairs = self.facts().into_iter().zip(other.facts());
        let ((what, was), (_, now)) = pairs.find(|(a, b)| a != b)?;
        Some(if what.starts_with("subject ") {
            format!("{what} changed")
        } else {
            format!("{what} changed from {was} to {now}")
        })
    }

    fn facts(&self) -> Vec<(String, Value)> {
        let mut facts: Vec<(String, Value)> = [
            ("the seed", json!(self.seed)),
            ("the number of trials", json!(self.trials)),
            ("--isolated", json!(self.isolated)),
            ("the reference degree", json!(self.reference_degree)),
            (
                "the strategies",
                self.strategies
                    .iter()
                    .map(|each| json!(each.name))
                    .collect(),
            ),
            (
                "the subjects",
                self.subjects.iter().map(|each| json!(each.name)).collect(),
            ),
        ]
        .map(|(what, value)| (what.into(), value))
        .into();
        let settings = json!(self.settings)
            .as_object()
            .cloned()
            .unwrap_or_default();
        facts.extend(
            settings
                .into_iter()
                .map(|(key, value)| (format!("`{key}`"), value)),
        );
        facts.extend(self.strategies.iter().map(|each| {
            (
                format!("strategy `{}`", each.name),
                json!([each.strategy, each.parameters]),
            )
        }));
        for PlannedSubject {
            name,
            overview,
            foms_hash,
            ..
        } in &self.subjects
        {
            let parts = [
                ("code", &overview.code_hash),
                ("chosen FOMs", foms_hash),
                ("tests", &overview.tests_hash),
            ];
            facts.extend(
                parts.map(|(part, hash)| (format!("subject `{name}`: its {part}"), json!(hash))),
            );
        }
        facts
    }

    /// Starts this campaign in a folder, or takes up the same one there.
    pub(crate) fn begin(self, folder: &RunFolder) -> Result<Campaign> {
        let path = folder.path();
        // Emptiness is asked first: a shard beside this one writes the plan before anything else.
        if folder.is_empty()? {
            write_json(&path.join(PLAN), &self)?;
        } else if !Campaign::is_at(path) {
            return Err(bad_input(format!(
                "{} holds something other than a campaign; choose another --out",
                path.display()
            )));
        }
        if let Some(difference) = Campaign::open(path)?.plan.difference(&self) {
            return Err(bad_input(format!(
                "{} holds another campaign: {difference}; choose another --out",
                path.display()
            )));
        }
        let recipe = path.join(super::file::RECIPE);
        if !recipe.exists() {
            write_whole(&recipe, |out| {
                Ok(out.write_all(super::file::recipe(&self)?.as_bytes())?)
            })?;
        }
        Ok(Campaign {
            folder: path.into(),
            plan: self,
        })
    }
}

/// The names and folders given out so far.
#[derive(Default)]
struct Names(Vec<(String, String)>);

impl Names {
    /// The name that the user gave, which must be new, or else the default with a number if need be.
    fn take(
        &mut self,
        given: Option<String>,
        default: &str,
        place: &str,
    ) -> Result<(String, String)> {
        let numbered = |stem: &str, taken: &dyn Fn(&str) -> bool| {
            let mut candidates = std::iter::once(stem.to_owned())
                .chain((2..).map(|number| format!("{stem}-{number}")));
            candidates
                .find(|candidate| !taken(candidate))
                .unwrap_or_default()
        };
        let name_taken = |name: &str| self.0.iter().any(|(taken, _)| taken == name);
        let name = match given {
            Some(name) if name_taken(&name) || name.trim().is_empty() => {
                return Err(bad_input(format!(
                    "{place}the name `{name}` is empty or given twice"
                )));
            }
            Some(name) => name,
            None => numbered(default, &name_taken),
        };
        let stem: String = safe_name(&name).chars().take(50).collect();
        let folder = numbered(&stem, &|folder| {
            self.0
                .iter()
                .any(|(_, taken)| taken.eq_ignore_ascii_case(folder))
        });
        self.0.push((name.clone(), folder.clone()));
        Ok((name, folder))
    }
}
