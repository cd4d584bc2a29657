//! How much each strategy finds, and whether the differences are real.

use super::{MEASURES, Results};
use crate::campaign::TrialRow;
use crate::document::figure::Bars;
use crate::document::{Cell, Document, Figure, Table};
use crate::report::samples::{self, Samples};
use crate::statistics::{Estimate, mean};
use itertools::Itertools;

/// The published table of means: a row for each subject, and a column for each strategy.
pub fn overview(document: &mut Document, subjects: &[Results]) {
    let Some(first) = subjects.first() else {
        return;
    };
    for (key, name, measure) in MEASURES {
        let caption = format!(
            "The mean number of {name} in {}. FOMs that survive alone are in no HOM.{}",
            first.protocol(),
            first.star()
        );
        let mut table = Table::new(
            caption,
            &[
                ("subject", "Subject"),
                ("foms", "FOMs"),
                ("surviving_foms", "Survive alone"),
            ],
        );
        first
            .strategies
            .iter()
            .for_each(|trials| table.column(trials.name, trials.label()));
        for results in subjects {
            let foms = &results.summary.first_order;
            let means = results
                .strategies
                .iter()
                .map(|trials| Cell::mean(mean(trials.sample(measure))));
            table.row(
                [
                    results.subject.name.as_str().into(),
                    foms.foms.into(),
                    foms.survived.into(),
                ]
                .into_iter()
                .chain(means),
            );
        }
        document.table(&format!("means-{key}"), &table);
    }
}

pub fn show(document: &mut Document, results: &Results) {
    document.heading("Effectiveness");
    means(document, results);
    estimates(document, results);
    comparisons(document, results);
}

fn means(document: &mut Document, results: &Results) {
    type Column = (&'static str, &'static str, fn(&TrialRow) -> u64);
    let columns: [Column; 7] = [
        ("explored", "Explored", |row| row.explored),
        ("found", "Found", |row| row.found),
        ("minimal", "Minimal", |row| row.minimal),
        ("without_splits", "Without splits", |row| row.without_splits),
        ("killable", "Killable", |row| row.killable),
        ("equivalent", "Equivalent", |row| row.equivalent),
        ("undecided", "Undecided", |row| row.undecided),
    ];
    let has_splits = results.summary.first_order.latent > 0;
    let columns = columns
        .iter()
        .filter(|(key, ..)| has_splits || *key != "without_splits")
        .collect_vec();
    let mut table = Table::new(
        format!("Means over {}. {}", results.protocol(), results.left_out),
        &[("strategy", "Strategy")],
    );
    columns
        .iter()
        .for_each(|&&(key, heading, _)| table.column(key, heading));
    table.column("tests_executed", "Tests executed");
    table.column("remarks", "Remarks");
    let mut bars = Bars::new("Mean finds in a trial", &["Minimal", "Decomposable"]);
    for trials in &results.strategies {
        let means = columns
            .iter()
            .map(|&&(.., measure)| Cell::mean(mean(trials.sample(measure))));
        let executed = mean(
            trials
                .records
                .iter()
                .map(|record| record.cost.tests_executed as f64),
        );
        // Shared work is charged to whichever trial came first.
        let executed = executed.filter(|_| results.campaign.plan.isolated);
        table.row(
            [trials.name.into()]
                .into_iter()
                .chain(means)
                .chain([Cell::mean(executed), trials.remarks().into()]),
        );
        let [found, minimal] =
            MEASURES.map(|(.., measure)| mean(trials.sample(measure)).unwrap_or(0.0));
        bars.bar(&trials.label(), [minimal, found - minimal]);
        bars.interval(Estimate::of(trials.sample(MEASURES[0].2)).and_then(|it| it.interval));
    }
    document.table("means", &table);
    document.figure(
        "means",
        &Figure::bars(
            format!(
                "Mean finds in a trial, with the 95% confidence interval.{}",
                results.star()
            ),
            bars,
        ),
    );
}

fn samples<'a>(results: &'a Results) -> [Samples<'a>; 2] {
    MEASURES.map(|(key, _, measure)| {
        let strategies = results.strategies.iter();
        Samples {
            measure: key,
            groups: strategies
                .map(|trials| (trials.name, trials.sample(measure)))
                .collect(),
        }
    })
}

fn estimates(document: &mut Document, results: &Results) {
    let caption = format!(
        "Finds in a trial, with the 95% confidence interval of the mean. {}",
        results.left_out
    );
    let table = samples::estimates(caption, ("strategy", "Strategy"), &samples(results));
    document.table("estimates", &table);
}

fn comparisons(document: &mut Document, results: &Results) {
    let caption = format!(
        "Two-sided Mann-Whitney tests. Holm's adjustment is over the pairs of strategies for one measure. \
         A12 is the chance that a trial of A finds more than one of B. {}",
        results.left_out
    );
    if results.strategies.len() > 1 {
        document.table(
            "comparisons",
            &samples::comparisons(caption, &samples(results)),
        );
    }
}
