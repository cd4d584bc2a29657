//! What the suites of a project did, and the measures taken of that.

use crate::document::Cell;
use crate::statistics::{mean, share};
use crate::subject::Overview;

/// What a suite is made to satisfy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Criterion {
    AllUses,
    Mutation,
    /// A mutation-adequate suite, with tests added for its subtle HOMs.
    Hardened,
}

impl Criterion {
    pub fn name(self) -> &'static str {
        match self {
            Self::AllUses => "all-uses",
            Self::Mutation => "mutation",
            Self::Hardened => "hardened",
        }
    }
}

/// What one suite is and does.
pub struct Scores {
    pub criterion: Criterion,
    /// Its place among the suites of its criterion, from 1.
    pub number: u32,
    pub tests: usize,
    pub calls: usize,
    pub killed: usize,
    pub covered: usize,
    /// For each faulty version, whether a test fails on it.
    pub found: Vec<bool>,
    /// For a hardened suite: the subtle HOMs that its added tests killed, and those left undecided.
    pub homs: Option<(usize, usize)>,
}

/// One project with all its suites.
pub struct Results {
    pub name: String,
    pub overview: Overview,
    pub notes: Vec<String>,
    pub foms: usize,
    /// The FOMs that are proven equivalent.
    pub equivalent: usize,
    /// Those that some suite of the study kills.
    pub killable: usize,
    pub du_pairs: usize,
    /// The pairs that the user lists as infeasible, and that no suite covers.
    pub infeasible: usize,
    /// Those that some suite of the study covers.
    pub coverable: usize,
    /// The ids of the FOMs and of the pairs that nothing accounts for.
    pub foms_left: Vec<String>,
    pub pairs_left: Vec<String>,
    pub faults: Vec<String>,
    pub suites: Vec<Scores>,
}

impl Results {
    /// The criteria that it has suites for.
    pub fn criteria(&self) -> Vec<Criterion> {
        let first = self.suites.iter().filter(|suite| suite.number == 1);
        first.map(|suite| suite.criterion).collect()
    }

    pub fn suites_for(&self, criterion: Criterion) -> impl Iterator<Item = &Scores> {
        self.suites
            .iter()
            .filter(move |suite| suite.criterion == criterion)
    }

    /// A measure of each suite of a criterion.
    pub fn sample(&self, criterion: Criterion, measure: &Measure) -> Vec<f64> {
        self.suites_for(criterion)
            .filter_map(|suite| (measure.of)(self, suite))
            .collect()
    }

    pub fn mean(&self, criterion: Criterion, measure: &Measure) -> Option<f64> {
        mean(self.sample(criterion, measure))
    }
}

/// A number that a suite has, unless it would be 0 / 0.
pub struct Measure {
    pub key: &'static str,
    pub heading: &'static str,
    pub cell: fn(f64) -> Cell,
    pub of: fn(&Results, &Scores) -> Option<f64>,
}

fn part(part: usize, whole: usize) -> Option<f64> {
    share(part as u64, whole as u64)
}

pub const MEASURES: [Measure; 7] = [
    Measure {
        key: "tests",
        heading: "Tests",
        cell: Cell::amount,
        of: |_, suite| Some(suite.tests as f64),
    },
    Measure {
        key: "calls",
        heading: "Calls",
        cell: Cell::amount,
        of: |_, suite| Some(suite.calls as f64),
    },
    Measure {
        key: "mutation_score",
        heading: "Mutation score",
        cell: Cell::Share,
        of: |project, suite| part(suite.killed, project.foms - project.equivalent),
    },
    Measure {
        key: "killed_of_known",
        heading: "Of known killable",
        cell: Cell::Share,
        of: |project, suite| part(suite.killed, project.killable),
    },
    Measure {
        key: "data_flow_score",
        heading: "Data-flow score",
        cell: Cell::Share,
        of: |project, suite| part(suite.covered, project.du_pairs - project.infeasible),
    },
    Measure {
        key: "covered_of_known",
        heading: "Of known feasible",
        cell: Cell::Share,
        of: |project, suite| part(suite.covered, project.coverable),
    },
    Measure {
        key: "faults_found",
        heading: "Faults found",
        cell: Cell::Share,
        of: |_, suite| {
            part(
                suite.found.iter().filter(|&&found| found).count(),
                suite.found.len(),
            )
        },
    },
];
