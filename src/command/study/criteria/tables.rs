//! The study's tables and figures.

use super::results::{Criterion, MEASURES, Measure, Results, Scores};
use crate::document::figure::Bars;
use crate::document::{Cell, Document, Figure, Table};
use crate::report::samples::{self, Samples};
use crate::statistics::mean;
use crate::text::printable;
use serde_json::{Map, Value};

const PROJECT: (&str, &str) = ("project", "Project");
const CRITERION: (&str, &str) = ("criterion", "Criterion");

const KNOWN: &str = "The scores leave out the FOMs proven equivalent and the pairs listed as infeasible. \
     Known killable and known feasible are what some suite of this study kills or covers.";

/// The study as a page, for a terminal and as JSON.
pub struct Shown {
    pub document: Document,
    pub terminal: Vec<String>,
    pub json: Map<String, Value>,
}

impl Shown {
    /// Puts a table in the report and in the JSON.
    fn record(&mut self, name: &str, table: &Table) {
        self.document.table(name, table);
        self.json.insert(name.into(), table.json());
    }

    /// Puts it on the terminal as well.
    fn show(&mut self, name: &str, table: &Table) {
        self.record(name, table);
        self.terminal.push(table.terminal());
    }
}

pub fn show(projects: &[Results]) -> Shown {
    let mut shown = Shown {
        document: Document::new("Data flow against mutation"),
        terminal: Vec::new(),
        json: Map::new(),
    };
    let criteria = projects.first().map(Results::criteria).unwrap_or_default();
    let notes = projects.iter().flat_map(|project| {
        project
            .notes
            .iter()
            .map(|note| format!("{}: {note}", project.name))
    });
    let notes: Vec<_> = notes.collect();
    shown.document.chapter("All projects", "");
    shown.show("projects", &sizes(projects));
    shown.show("means", &means(projects, &criteria));
    shown.document.text(KNOWN);
    shown.terminal.push(KNOWN.into());
    shown.show("subsumption", &subsumption(projects, &criteria));
    shown.record("by_project", &by_project(projects));
    figures(&mut shown.document, projects, &criteria);
    if projects.len() > 1 {
        let sample = |criterion, measure: &Measure| {
            projects
                .iter()
                .filter_map(|project| project.mean(criterion, measure))
                .collect()
        };
        let [estimates, comparisons] = statistics("project's mean", &criteria, sample);
        shown.record("estimates", &estimates);
        shown.record("comparisons", &comparisons);
    }
    shown.record("faults", &faults(projects, &criteria));
    for (name, table) in [("suites", suites(projects)), ("left", left(projects))] {
        shown.document.data(name, &table);
        shown.json.insert(name.into(), table.json());
    }
    for project in projects {
        let document = &mut shown.document;
        document.chapter(&project.name, &format!("{}.", project.name));
        let (size, operators) = (
            &project.overview.size,
            project.overview.operators.join(", "),
        );
        document.text(&format!("{size}. Operators: {operators}."));
        project.notes.iter().for_each(|note| document.note(note));
        let sample = |criterion, measure: &Measure| project.sample(criterion, measure);
        let [estimates, comparisons] = statistics("suite", &criteria, sample);
        document.table("estimates", &estimates);
        document.table("comparisons", &comparisons);
        if projects.len() == 1 {
            shown.json.insert("estimates".into(), estimates.json());
            shown.json.insert("comparisons".into(), comparisons.json());
        }
    }
    if !notes.is_empty() {
        let lines: Vec<_> = notes
            .iter()
            .map(|note| format!("Note: {}", printable(note)))
            .collect();
        shown.terminal.push(lines.join("\n"));
    }
    shown.json.insert("notes".into(), notes.into());
    shown
}

/// A table with these columns, and one for each measure.
fn measured(caption: &str, columns: &[(&str, &str)]) -> Table {
    let mut table = Table::new(caption, columns);
    MEASURES
        .iter()
        .for_each(|measure| table.column(measure.key, measure.heading));
    table
}

fn cells(value: impl Fn(&Measure) -> Option<f64>) -> impl Iterator<Item = Cell> {
    MEASURES
        .iter()
        .map(move |measure| value(measure).map_or(Cell::Empty, measure.cell))
}

fn sizes(projects: &[Results]) -> Table {
    let columns = [
        PROJECT,
        ("foms", "FOMs"),
        ("equivalent", "Proven equivalent"),
        ("killable", "Known killable"),
        ("du_pairs", "Pairs"),
        ("infeasible", "Listed infeasible"),
        ("coverable", "Known feasible"),
        ("faults", "Faults"),
    ];
    let mut table = Table::new("The projects.", &columns);
    for it in projects {
        let counts = [
            it.foms,
            it.equivalent,
            it.killable,
            it.du_pairs,
            it.infeasible,
            it.coverable,
            it.faults.len(),
        ];
        table.row(
            [it.name.as_str().into()]
                .into_iter()
                .chain(counts.map(Cell::from)),
        );
    }
    table
}

fn means(projects: &[Results], criteria: &[Criterion]) -> Table {
    let mut table = measured(
        "Means over the suites, each project counting alike.",
        &[CRITERION],
    );
    for &criterion in criteria {
        let means =
            cells(|measure| mean(projects.iter().filter_map(|it| it.mean(criterion, measure))));
        table.row([criterion.name().into()].into_iter().chain(means));
    }
    table
}

fn by_project(projects: &[Results]) -> Table {
    let mut table = measured(
        "Means over the suites of each project.",
        &[PROJECT, CRITERION],
    );
    for project in projects {
        for criterion in project.criteria() {
            let labels = [project.name.as_str().into(), criterion.name().into()];
            table.row(
                labels
                    .into_iter()
                    .chain(cells(|measure| project.mean(criterion, measure))),
            );
        }
    }
    table
}

/// ProbSubsumes: how often a suite for one criterion satisfies another.
fn subsumption(projects: &[Results], criteria: &[Criterion]) -> Table {
    let columns = [
        CRITERION,
        ("suites", "Suites"),
        ("kill_all", "Kill all known killable"),
        ("cover_all", "Cover all known feasible"),
    ];
    let mut table = Table::new("The suites that satisfy each criterion in full.", &columns);
    for &criterion in criteria {
        let count = |holds: fn(&Results, &Scores) -> bool| -> usize {
            let each = projects.iter().map(|project| {
                project
                    .suites_for(criterion)
                    .filter(|suite| holds(project, suite))
                    .count()
            });
            each.sum()
        };
        table.row([
            criterion.name().into(),
            count(|_, _| true).into(),
            count(|project, suite| suite.killed == project.killable).into(),
            count(|project, suite| suite.covered == project.coverable).into(),
        ]);
    }
    table
}

/// ProbBetter: how often a suite for each criterion finds each fault.
fn faults(projects: &[Results], criteria: &[Criterion]) -> Table {
    let caption = "The share of each criterion's suites that fail on each faulty version.";
    let mut table = Table::new(caption, &[PROJECT, ("fault", "Fault")]);
    criteria
        .iter()
        .for_each(|criterion| table.column(criterion.name(), criterion.name()));
    for project in projects {
        for (at, fault) in project.faults.iter().enumerate() {
            let shares = criteria.iter().map(|&criterion| {
                Cell::share(mean(
                    project
                        .suites_for(criterion)
                        .map(|suite| suite.found[at].into()),
                ))
            });
            table.row(
                [project.name.as_str().into(), fault.as_str().into()]
                    .into_iter()
                    .chain(shares),
            );
        }
    }
    table
}

fn suites(projects: &[Results]) -> Table {
    let columns = [
        PROJECT,
        CRITERION,
        ("suite", "Suite"),
        ("killed", "Killed"),
        ("covered", "Covered"),
        ("homs_killed", "Subtle HOMs killed"),
        ("homs_undecided", "Subtle HOMs undecided"),
    ];
    let mut table = measured("Each suite.", &columns);
    for project in projects {
        for suite in &project.suites {
            let (killed, undecided) = suite.homs.unzip();
            let own = [
                project.name.as_str().into(),
                suite.criterion.name().into(),
                u64::from(suite.number).into(),
                suite.killed.into(),
                suite.covered.into(),
                killed.into(),
                undecided.into(),
            ];
            table.row(
                own.into_iter()
                    .chain(cells(|measure| (measure.of)(project, suite))),
            );
        }
    }
    table
}

/// What no suite kills or covers, and nothing shows to be beyond any test.
fn left(projects: &[Results]) -> Table {
    let mut table = Table::new("What is left.", &[PROJECT, ("kind", "Kind"), ("id", "Id")]);
    for project in projects {
        for (kind, ids) in [("fom", &project.foms_left), ("pair", &project.pairs_left)] {
            for id in ids {
                table.row([project.name.as_str(), kind, id].map(Cell::from));
            }
        }
    }
    table
}

/// The estimates and the comparisons. `unit` is what one value of a sample belongs to.
fn statistics(
    unit: &str,
    criteria: &[Criterion],
    sample: impl Fn(Criterion, &Measure) -> Vec<f64>,
) -> [Table; 2] {
    let samples = MEASURES.each_ref().map(|measure| Samples {
        measure: measure.key,
        groups: criteria
            .iter()
            .map(|&it| (it.name(), sample(it, measure)))
            .collect(),
    });
    let estimates = format!("Each {unit} is one value. The interval is the mean's, at 95%.");
    let comparisons = format!(
        "Two-sided Mann-Whitney tests, in which each {unit} is one value. Holm's adjustment is over the pairs of \
         criteria for one measure. A12 is the chance that a value of A exceeds one of B. A hardened suite holds \
         a mutation-adequate one, so those two samples are not independent."
    );
    [
        samples::estimates(estimates, CRITERION, &samples),
        samples::comparisons(comparisons, &samples),
    ]
}

fn figures(document: &mut Document, projects: &[Results], criteria: &[Criterion]) {
    for (key, label, scale) in [
        ("faults_found", "Faults found, %", 100.0),
        ("tests", "Tests", 1.0),
    ] {
        let mut bars = Bars::new(label, &Vec::from_iter(criteria.iter().map(|it| it.name())));
        let measures = MEASURES.iter().filter(|measure| measure.key == key);
        for (measure, project, &criterion) in itertools::iproduct!(measures, projects, criteria) {
            if let Some(mean) = project.mean(criterion, measure) {
                let sizes = criteria
                    .iter()
                    .map(|&it| if it == criterion { mean * scale } else { 0.0 });
                bars.bar(&format!("{}, {}", project.name, criterion.name()), sizes);
            }
        }
        document.figure(
            key,
            &Figure::bars(format!("{label}: the mean over the suites."), bars),
        );
    }
}
