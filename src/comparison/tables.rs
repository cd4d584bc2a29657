//! The tables of a comparison.

use super::{Measured, Metric};
use crate::document::{Cell, Table};
use crate::statistics::mean;

/// The suites that one row sums up, and the cells that name the row.
pub struct Group<'a> {
    pub labels: Vec<Cell>,
    pub suites: Vec<&'a Measured>,
}

/// A row for each group, with the mean of each metric. `labels` are the first columns.
pub fn means(
    caption: &str,
    labels: &[(&str, &str)],
    metrics: &[Metric],
    groups: &[Group],
) -> Table {
    let mut table = Table::new(caption, labels);
    metrics
        .iter()
        .for_each(|metric| table.column(metric.key, metric.heading));
    for group in groups {
        let means = metrics.iter().map(|metric| metric.mean(&group.suites));
        table.row(group.labels.iter().cloned().chain(means));
    }
    table
}

/// A row for each metric of each group, with its confidence interval.
pub fn intervals(
    caption: &str,
    labels: &[(&str, &str)],
    metrics: &[Metric],
    groups: &[Group],
) -> Table {
    let columns = [
        ("metric", "Metric"),
        ("mean", "Mean"),
        ("median", "Median"),
        ("low", "95% CI from"),
        ("high", "95% CI to"),
    ];
    let mut table = Table::new(caption, &[labels, &columns].concat());
    for metric in metrics {
        for group in groups {
            let Some(estimate) = metric.estimate(&group.suites) else {
                continue;
            };
            let (low, high) = estimate.interval.unzip();
            let values = [Some(estimate.mean), Some(estimate.median), low, high]
                .map(|value| metric.cell(value));
            table.row(
                group
                    .labels
                    .iter()
                    .cloned()
                    .chain([metric.key.into()])
                    .chain(values),
            );
        }
    }
    table
}

/// A row for each operator that has FOMs, and a column for each method with its mean mutation score.
pub fn operator_scores(operators: &[String], methods: &[(&str, Vec<&Measured>)]) -> Table {
    let columns = [
        ("operator", "Operator"),
        ("foms", "FOMs"),
        ("equivalent", "Equivalent"),
    ];
    let mut table = Table::new("Mutation score by operator.", &columns);
    methods
        .iter()
        .for_each(|(method, _)| table.column(*method, *method));
    for (at, operator) in operators.iter().enumerate() {
        let tallies = || {
            methods
                .iter()
                .flat_map(|(_, suites)| suites)
                .map(|suite| &suite.tallies.by_operator[at])
        };
        let counts = [
            mean(tallies().map(|tally| tally.foms as f64)),
            mean(tallies().map(|tally| tally.equivalent as f64)),
        ];
        let [foms, equivalent] = counts.map(|count| count.unwrap_or(0.0));
        let score = |suites: &[&Measured]| {
            mean(
                suites
                    .iter()
                    .filter_map(|suite| suite.tallies.by_operator[at].mutation_score),
            )
        };
        let scores = methods.iter().map(|(_, suites)| Cell::share(score(suites)));
        if foms > 0.0 {
            table.row(
                [
                    operator.as_str().into(),
                    Cell::amount(foms),
                    Cell::amount(equivalent),
                ]
                .into_iter()
                .chain(scores),
            );
        }
    }
    table
}
