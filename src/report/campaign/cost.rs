//! Where the time went.

use super::{Results, Trials};
use crate::campaign::TrialCost;
use crate::document::figure::Bars;
use crate::document::{Cell, Document, Figure, Table};
use crate::statistics::mean;

const PARTS: [(&str, &str); 3] = [
    ("building_seconds", "Building"),
    ("running_seconds", "Running"),
    ("searching_seconds", "Searching"),
];

pub fn show(document: &mut Document, results: &Results) {
    document.heading("Cost");
    let building = results.summary.building_seconds;
    let costs = |trials: &Trials, part: fn(&TrialCost) -> f64| {
        trials
            .records
            .iter()
            .map(|record| part(&record.cost))
            .collect::<Vec<_>>()
    };
    let parts: [fn(&TrialCost) -> f64; 2] =
        [|cost| cost.running_seconds, |cost| cost.searching_seconds];
    if !results.campaign.plan.isolated {
        let caption = "The seconds of all trials together: building the subject and its first-order matrix, running HOMs, and \
                       choosing them. The trials shared their work, which lowers the tests executed too, so strategies \
                       compare by time only in a campaign with --isolated.";
        let [running, searching] = parts.map(|part| {
            results
                .strategies
                .iter()
                .flat_map(|trials| costs(trials, part))
                .sum()
        });
        let mut table = Table::new(caption, &PARTS);
        table.row([building, running, searching].map(Cell::Number));
        return document.table("cost", &table);
    }
    let caption = "The mean seconds of a trial: building the subject and its first-order matrix (done once), running HOMs, \
                   and choosing them. The last two columns divide all but building by the finds.";
    let rates = [
        ("seconds_per_find", "For each find"),
        ("seconds_per_minimal", "For each minimal find"),
    ];
    let mut table = Table::new(
        caption,
        &[&[("strategy", "Strategy")], &PARTS[..], &rates].concat(),
    );
    let mut bars = Bars::new(
        "Mean seconds of a trial",
        &PARTS.map(|(_, heading)| heading),
    );
    for trials in &results.strategies {
        let [running, searching] = parts.map(|part| mean(costs(trials, part)).unwrap_or(0.0));
        let rates = super::MEASURES.map(|(.., measure)| {
            mean(trials.sample(measure))
                .filter(|&finds| finds > 0.0)
                .map(|finds| (running + searching) / finds)
        });
        let seconds = [building, running, searching];
        table.row(
            [trials.name.into()]
                .into_iter()
                .chain(seconds.map(Cell::Number))
                .chain(rates.map(Cell::from)),
        );
        bars.bar(&trials.label(), seconds);
    }
    document.table("cost", &table);
    document.figure(
        "cost",
        &Figure::bars(
            format!("Where a trial's time goes.{}", results.star()),
            bars,
        ),
    );
}
