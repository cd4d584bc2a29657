//! `homhunt score PROJECT --criterion all-uses`.

use super::{Args, require};
use crate::command::describe;
use crate::context::Context;
use crate::document::{Cell, Document, Table};
use crate::failure::bad_input;
use crate::files::{write_lines, write_whole};
use crate::report;
use crate::run::RunFolder;
use crate::statistics::share;
use crate::subject::Selection;
use crate::subject::java::{AllUses, Coverage};
use crate::text::{BOLD, count, counted, percent, quoted};
use anyhow::Result;
use homhunt_java::dataflow::{Pair, PairId};
use serde::Serialize;
use serde_json::{Map, Value};
use std::path::Path;

const PAIRS: &str = "pairs.jsonl";
const UNCOVERED: &str = "uncovered.txt";

#[derive(Serialize)]
struct Summary<'a> {
    run: &'a Path,
    subject: &'a str,
    criterion: &'static str,
    tests: usize,
    #[serde(flatten)]
    coverage: &'a Coverage,
    by_file: Value,
    uncovered: Vec<Record<'a>>,
    notes: Vec<String>,
    details: &'a Map<String, Value>,
}

/// A line of `pairs.jsonl`.
#[derive(Serialize)]
struct Record<'a> {
    id: String,
    kind: &'static str,
    #[serde(flatten)]
    pair: &'a Pair,
    status: Status,
    covered_by: &'a [&'a str],
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Status {
    Covered,
    Uncovered,
    Infeasible,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    if args.homs.is_some()
        || args.trials.is_some()
        || args.subject.selection != Selection::default()
    {
        return Err(bad_input(
            "--criterion all-uses runs no mutants, so --homs, --trials, --operators, --only and --sample do not apply",
        ));
    }
    let folder = RunFolder::create(
        args.out.as_deref(),
        &format!("{}-all-uses", args.subject.name()),
    )?;
    let mut subject = AllUses::open(&args.subject, args.infeasible.as_deref())?;
    let tests = subject.run_tests()?;
    let coverage = subject.coverage(tests.iter().flat_map(|(_, pairs)| pairs).copied());
    let mut covering = vec![Vec::new(); coverage.du_pairs];
    for (test, pairs) in &tests {
        pairs
            .iter()
            .for_each(|pair| covering[pair.0].push(test.as_str()));
    }
    let record = |pair: PairId| Record::new(&subject, pair, &covering[pair.0]);
    let records: Vec<_> = (0..coverage.du_pairs).map(PairId).map(record).collect();
    let files = by_file(&records);
    let summary = Summary {
        run: folder.path(),
        subject: &subject.overview.name,
        criterion: "all-uses",
        tests: tests.len(),
        coverage: &coverage,
        by_file: files.json(),
        uncovered: coverage.uncovered.iter().copied().map(record).collect(),
        notes: subject.notes(&coverage),
        details: &subject.overview.details,
    };

    write_whole(&folder.path().join(PAIRS), |out| {
        write_lines(out, &records, Ok)
    })?;
    write_whole(&folder.path().join(UNCOVERED), |out| {
        let mut lines = coverage
            .uncovered
            .iter()
            .map(|&pair| subject.describe(pair));
        Ok(lines.try_for_each(|line| writeln!(out, "{line}"))?)
    })?;
    document(&subject, &summary, &files).save(folder.path())?;
    report::seal(
        folder.path(),
        "score --criterion all-uses",
        context.seed,
        &summary,
    )?;
    context.print(&summary, || text(&subject, &summary, &files))?;
    require(
        "data-flow",
        coverage.data_flow_score,
        "--fail-under",
        args.fail_under,
    )
}

impl<'a> Record<'a> {
    fn new(subject: &'a AllUses, id: PairId, covered_by: &'a [&'a str]) -> Self {
        let pair = subject.pair(id);
        Self {
            id: pair.id(),
            kind: if pair.edge.is_some() {
                "p-use"
            } else {
                "c-use"
            },
            pair,
            status: match covered_by {
                [] if subject.is_listed(id) => Status::Infeasible,
                [] => Status::Uncovered,
                _ => Status::Covered,
            },
            covered_by,
        }
    }
}

fn by_file(records: &[Record<'_>]) -> Table {
    let columns = [
        ("du_pairs", "Pairs"),
        ("covered", "Covered"),
        ("infeasible", "Infeasible"),
        ("data_flow_score", "Score"),
        ("path", "File"),
    ];
    let mut table = Table::new("Definition-use pairs by file.", &columns);
    for pairs in records.chunk_by(|a, b| a.pair.path == b.pair.path) {
        let [covered, infeasible] = [Status::Covered, Status::Infeasible]
            .map(|status| pairs.iter().filter(|pair| pair.status == status).count() as u64);
        table.row([
            pairs.len().into(),
            covered.into(),
            infeasible.into(),
            Cell::share(share(covered, pairs.len() as u64 - infeasible)),
            pairs[0].pair.path.as_str().into(),
        ]);
    }
    table
}

/// What the score is a share of.
fn meaning(coverage: &Coverage) -> String {
    format!(
        "the suite covers {} of the {} not listed as infeasible.",
        count(coverage.covered),
        counted(
            coverage.du_pairs - coverage.infeasible,
            "definition-use pair"
        )
    )
}

fn document(subject: &AllUses, summary: &Summary<'_>, files: &Table) -> Document {
    let mut document = Document::new(format!("All-uses coverage of {}", summary.subject));
    report::introduce(&mut document, &subject.overview, &summary.notes);
    let score = percent(summary.coverage.data_flow_score);
    document.text(&format!(
        "Data-flow score {score}: {}",
        meaning(summary.coverage)
    ));
    document.table("files", files);
    let columns = [
        ("path", "File"),
        ("line", "Used on line"),
        ("variable", "Variable"),
        ("defined", "Defined on line"),
        ("edge", "Edge"),
        ("id", "Id"),
    ];
    let caption = "The pairs not covered. Where no line defines the variable, it has its value from the method's entry.";
    let mut uncovered = Table::new(caption, &columns);
    for Record { id, pair, .. } in &summary.uncovered {
        uncovered.row([
            pair.path.as_str().into(),
            pair.used.line.into(),
            pair.variable.as_str().into(),
            pair.definition.map(|at| at.line).into(),
            pair.edge.as_deref().into(),
            id.as_str().into(),
        ]);
    }
    document.table("uncovered", &uncovered);
    document
}

fn text(subject: &AllUses, summary: &Summary<'_>, files: &Table) -> String {
    let (coverage, mut lines) = (
        summary.coverage,
        describe::subject(&subject.overview, &summary.notes),
    );
    lines.push(format!("\n{}", files.terminal()));
    let score = percent(coverage.data_flow_score);
    lines.push(format!(
        "\n{BOLD}Data-flow score {score}{BOLD:#}: {}",
        meaning(coverage)
    ));
    if !coverage.uncovered.is_empty() {
        lines.push("\nNot covered, though perhaps feasible:".into());
        lines.extend(subject.describe_some(&coverage.uncovered));
    }
    lines.push(format!(
        "\n{} has {UNCOVERED}, {PAIRS} and a report.",
        quoted(summary.run)
    ));
    lines.join("\n")
}
