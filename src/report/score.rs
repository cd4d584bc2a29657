//! The report of a score.

use super::listing::Listing;
use super::{foms, introduce};
use crate::document::figure::Bars;
use crate::document::{Cell, Document, Figure, Table};
use crate::run::{FomStatus, Run};
use crate::tally::Tally;
use crate::text::percent;
use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;

/// The facts of a score's summary that not every subject has.
const FURTHER: [(&str, &str); 11] = [
    ("tests", "|TC|"),
    ("symbols", "|TS|"),
    ("cost", "Cost"),
    ("generation_seconds", "TIME (s)"),
    ("fdr_per_test", "FDR/|TC|"),
    ("fdr_per_symbol", "FDR/|TS|"),
    ("fdr_per_cost", "FDR/cost"),
    ("fdr_per_second", "FDR/TIME"),
    ("homs", "HOMs"),
    ("homs_killed", "HOMs killed"),
    ("homs_equivalent", "HOMs equivalent"),
];

#[derive(Deserialize)]
struct Summary {
    #[serde(flatten)]
    total: Tally,
    by_operator: Vec<OperatorRow>,
    notes: Vec<String>,
}

#[derive(Deserialize)]
struct OperatorRow {
    operator: String,
    #[serde(flatten)]
    tally: Tally,
}

pub fn document(run: &Run, max_listed: usize) -> Result<Document> {
    let Summary {
        total,
        by_operator,
        notes,
    } = run.summary()?;
    let mut document = Document::new(format!(
        "Mutation score of {}: {}",
        run.manifest.subject.name,
        percent(total.mutation_score)
    ));
    document.chapter("Summary", "");
    introduce(&mut document, &run.manifest.subject, &notes);

    let known = FURTHER.iter().filter_map(|&(key, heading)| {
        Some((
            (key, heading),
            Cell::amount(run.manifest.summary.get(key).and_then(Value::as_f64)?),
        ))
    });
    let (columns, cells): (Vec<_>, Vec<_>) = known.unzip();
    let mut table = Table::new("The suite, and what it finds for its cost.", &columns);
    table.row(cells);
    document.table("suite", &table);

    let columns = [
        ("operator", "Operator"),
        ("foms", "FOMs"),
        ("killed", "Killed"),
        ("survived", "Survived"),
        ("equivalent", "Equivalent"),
        ("redundant", "Redundant"),
        ("fdr", "FDR"),
        ("mutation_score", "Mutation score"),
    ];
    let mut table = Table::new(
        "FOMs by operator. A redundant one has the same killers as an earlier one.",
        &columns,
    );
    let mut bars = Bars::new("FOMs", &["Killed", "Survived", "Equivalent"]);
    let mut add_row = |name: &str, tally: &Tally| {
        let counts = [
            tally.foms,
            tally.killed,
            tally.survived,
            tally.equivalent,
            tally.redundant,
        ]
        .map(Cell::from);
        table.row(
            [name.into()]
                .into_iter()
                .chain(counts)
                .chain([tally.fdr, tally.mutation_score].map(Cell::share)),
        );
    };
    for OperatorRow { operator, tally } in by_operator.iter().filter(|row| row.tally.foms > 0) {
        add_row(operator, tally);
        bars.bar(
            operator,
            [tally.killed, tally.survived, tally.equivalent].map(|count| count as f64),
        );
    }
    add_row("all", &total);
    document.table("operators", &table);
    document.figure(
        "operators",
        &Figure::bars("What the suite does to each operator's FOMs.", bars),
    );

    let mut listing = Listing::new(max_listed);
    for line in foms::lines(run)? {
        let (fom, line) = line?;
        if line.status == FomStatus::Survived {
            listing.add_survivor(&line.id, fom);
        }
    }
    document.chapter("Survivors", "");
    listing.show(&mut document, run)?;
    Ok(document)
}
