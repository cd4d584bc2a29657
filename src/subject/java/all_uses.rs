//! A Java project under the all-uses criterion.

use super::failure;
use super::open::{describe_code, describe_tests, options};
use super::witness::explore;
use crate::failure::bad_input;
use crate::files::read_text;
use crate::statistics::share;
use crate::subject::{Overview, SubjectSpec};
use crate::text::{count, counted, printable};
use anyhow::{Context, Result};
use homhunt_java::JavaTarget;
use homhunt_java::dataflow::{DataFlow, Pair, PairId};
use homhunt_java::generate::{Corpus, Generator, Test};
use homhunt_search::TestId;
use serde::Serialize;
use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

/// The list of infeasible pairs that a project may keep in its folder.
const INFEASIBLE: &str = "infeasible-pairs.txt";

/// A project's definition-use pairs.
pub struct AllUses {
    /// The pairs, and the build that measures them.
    pub flow: DataFlow,
    /// What was opened.
    pub overview: Overview,
    /// The pairs that the user lists as infeasible.
    listed: BTreeSet<PairId>,
}

/// What some tests do for the pairs.
#[derive(Serialize)]
pub struct Coverage {
    /// The number of pairs.
    pub du_pairs: usize,
    /// How many of them a test covers.
    pub covered: usize,
    /// How many of the others the user lists as infeasible.
    pub infeasible: usize,
    /// The share covered of the pairs that are not infeasible.
    pub data_flow_score: Option<f64>,
    /// The pairs that are neither covered nor listed.
    #[serde(skip)]
    pub uncovered: Vec<PairId>,
    /// The pairs that are listed, and yet covered.
    #[serde(skip)]
    pub refuted: Vec<PairId>,
}

impl AllUses {
    /// Finds the pairs and compiles the project with probes. It runs no test.
    pub fn open(spec: &SubjectSpec, infeasible: Option<&Path>) -> Result<Self> {
        if spec.path.is_file() && !spec.path.ends_with("pom.xml") {
            let path = spec.path.display();
            return Err(bad_input(format!(
                "{path} is a file, and all-uses needs a Java project"
            )));
        }
        let flow = DataFlow::open(&spec.path, &options(spec)?).map_err(failure)?;
        let mut overview = describe_code(flow.build())?;
        overview
            .details
            .retain(|key, _| key != "skipped" && key != "compiled_apart");
        overview
            .details
            .insert("unmeasured".into(), flow.unmeasured().into());
        if !flow.unmeasured().is_empty() {
            overview.notes.push(format!(
                "{} could take no probes, and count for no pairs: {}",
                counted(flow.unmeasured().len(), "method"),
                flow.unmeasured().join(", ")
            ));
        }
        let own = flow.build().project().root.join(INFEASIBLE);
        let mut listed = BTreeSet::new();
        if let Some(path) = infeasible.or(own.exists().then_some(&own)) {
            listed = read_pairs(path, &flow)?;
            let name = infeasible.unwrap_or(Path::new(INFEASIBLE)).display();
            overview.notes.push(format!(
                "{name} lists {} as infeasible",
                counted(listed.len(), "pair")
            ));
        }
        Ok(Self {
            flow,
            overview,
            listed,
        })
    }

    /// Runs the project's tests, and gives each one's name with the pairs that it covers.
    pub fn run_tests(&mut self) -> Result<Vec<(String, Vec<PairId>)>> {
        let target = JavaTarget::new(Arc::clone(self.flow.build())).map_err(failure)?;
        describe_tests(&target, &mut self.overview);
        let runs = TestId::all(target.test_count()).zip(target.inference().original());
        Ok(runs
            .map(|(test, run)| (target.test_name(test).into(), self.flow.covered(run)))
            .collect())
    }

    /// Explores the build with probes, starting from the project's own tests if `seeded`.
    pub fn explore(&self, seed: u64, effort: u32, seeded: bool) -> Result<Corpus> {
        explore(self.flow.build(), seed, effort, seeded)
    }

    /// A minimal suite, from an exploration of the build with probes, for the pairs not yet covered.
    /// It also tries those listed as infeasible, since a list may be wrong.
    pub fn cover(&self, corpus: &Corpus, covered: &BTreeSet<PairId>) -> Result<Vec<Test>> {
        let open = (0..self.flow.pairs().len())
            .map(PairId)
            .filter(|pair| !covered.contains(pair));
        let marks: Vec<_> = open.map(|pair| self.flow.mark(pair)).collect();
        corpus.covering(&marks).map_err(failure)
    }

    /// The pairs that each generated test covers. The generator is one of the build with probes.
    pub fn pairs_of(&self, generator: &Generator, tests: &[Test]) -> Result<Vec<Vec<PairId>>> {
        let footprints = generator.footprints(tests).map_err(failure)?.into_iter();
        let pairs = footprints.map(|footprint| Some(self.flow.covered(&footprint?)));
        let pairs: Option<_> = pairs.collect();
        pairs.context("a generated test fails once the program has its probes")
    }

    /// One pair.
    pub fn pair(&self, pair: PairId) -> &Pair {
        &self.flow.pairs()[pair.0]
    }

    /// Whether the user lists a pair as infeasible.
    pub fn is_listed(&self, pair: PairId) -> bool {
        self.listed.contains(&pair)
    }

    /// The coverage of tests that between them cover these pairs.
    pub fn coverage(&self, covered: impl IntoIterator<Item = PairId>) -> Coverage {
        let (covered, du_pairs) = (BTreeSet::from_iter(covered), self.flow.pairs().len());
        let missed = (0..du_pairs)
            .map(PairId)
            .filter(|pair| !covered.contains(pair));
        let (infeasible, uncovered): (Vec<_>, _) = missed.partition(|&pair| self.is_listed(pair));
        Coverage {
            du_pairs,
            covered: covered.len(),
            infeasible: infeasible.len(),
            data_flow_score: share(covered.len() as u64, (du_pairs - infeasible.len()) as u64),
            uncovered,
            refuted: self.listed.intersection(&covered).copied().collect(),
        }
    }

    /// The overview's notes, and what a coverage shows to be wrong in the user's list.
    pub fn notes(&self, coverage: &Coverage) -> Vec<String> {
        let refuted = coverage.refuted.iter().map(|&pair| {
            let id = self.pair(pair).id();
            format!("{id} is listed as infeasible, but a test covers it, so it counts")
        });
        self.overview.notes.iter().cloned().chain(refuted).collect()
    }

    /// A pair on one line, in the form of a compiler's messages, which editors follow.
    pub fn describe(&self, pair: PairId) -> String {
        let pair = self.pair(pair);
        let from = pair.definition.map_or("on entry".into(), |at| {
            format!("at {}:{}", at.line, at.column)
        });
        let edge = pair
            .edge
            .as_ref()
            .map_or(String::new(), |edge| format!(", on the edge {edge}"));
        let (path, used, variable) = (&pair.path, pair.used, &pair.variable);
        printable(&format!(
            "{path}:{}:{}: {variable} as defined {from}{edge} ({})",
            used.line,
            used.column,
            pair.id()
        ))
    }

    /// The first of some pairs, one a line, and how many are left.
    pub fn describe_some(&self, pairs: &[PairId]) -> Vec<String> {
        const SHOWN: usize = 10;
        let lines = pairs
            .iter()
            .take(SHOWN)
            .map(|&pair| format!("  {}", self.describe(pair)));
        let more =
            (pairs.len() > SHOWN).then(|| format!("  and {} more", count(pairs.len() - SHOWN)));
        lines.chain(more).collect()
    }
}

/// Reads ids of pairs, one a line. `#` starts a comment.
fn read_pairs(path: &Path, flow: &DataFlow) -> Result<BTreeSet<PairId>> {
    let ids = flow
        .pairs()
        .iter()
        .zip(0..)
        .map(|(pair, at)| (pair.id(), PairId(at)));
    let (by_id, project) = (HashMap::<_, _>::from_iter(ids), flow.build().project());
    // One list serves the project, whichever of its files `--include` picks.
    let is_left_out = |id: &str| {
        let file = id.split_once(':').map(|(file, _)| project.root.join(file));
        file.is_some_and(|file| project.main.files.contains(&file) && !project.mutates(&file))
    };
    let mut listed = BTreeSet::new();
    for (line, number) in read_text(path)?.lines().zip(1..) {
        let id = line.split('#').next().unwrap_or_default().trim();
        match by_id.get(id) {
            Some(&pair) => drop(listed.insert(pair)),
            None if id.is_empty() || is_left_out(id) => {}
            None => {
                return Err(bad_input(format!(
                    "{}:{number}: the project has no pair `{}`; `homhunt score --criterion all-uses` writes the ids to pairs.jsonl",
                    path.display(),
                    printable(id)
                )));
            }
        }
    }
    Ok(listed)
}
