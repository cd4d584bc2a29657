//! The share of all minimal finds that each strategy finds, at the degrees where all are known.

use super::Results;
use super::distinct::Distinct;
use super::growth::Curves;
use crate::document::{Cell, Document, Table};
use crate::statistics::{Estimate, share};

/// How many minimal finds of a degree exist, if the reference or some trial listed them all.
fn existing(results: &Results, curves: &Curves, degree: usize) -> Option<u64> {
    if degree <= results.summary.complete_to_degree {
        return Some(
            results
                .summary
                .counts
                .minimal_by_degree
                .get(&degree.to_string())
                .copied()
                .unwrap_or(0),
        );
    }
    let records = results.strategies.iter().flat_map(|trials| &trials.records);
    let mut trials = records.zip(curves.courses.iter().flatten());
    let (_, complete) = trials.find(|(record, _)| degree <= record.row.complete_to_degree)?;
    complete.minimal_by_degree.get(degree).copied()
}

pub fn show(document: &mut Document, results: &Results, curves: &Curves, distinct: &Distinct) {
    document.heading("Recall");
    if existing(results, curves, 2).is_none() {
        return document.text("No list is complete for any degree, so recall is not known.");
    }
    let caption = format!(
        "The share of all minimal finds of a degree that a trial finds, with its 95% confidence interval, \
         and that all its trials find together. {}",
        results.left_out
    );
    let columns = [
        ("degree", "Degree"),
        ("strategy", "Strategy"),
        ("existing", "All known"),
        ("mean_found", "Mean found"),
        ("recall", "Recall"),
        ("low", "95% CI from"),
        ("high", "95% CI to"),
        ("recall_of_all_trials", "All trials"),
        ("remarks", "Remarks"),
    ];
    let mut table = Table::new(caption, &columns);
    for (degree, existing) in (2..=homhunt_search::MAX_DEGREE)
        .map_while(|degree| Some((degree, existing(results, curves, degree)?)))
    {
        for ((trials, courses), classes) in results
            .strategies
            .iter()
            .zip(&curves.courses)
            .zip(&distinct.classes)
        {
            let Some(found) = Estimate::of(
                courses
                    .iter()
                    .map(|course| course.minimal_by_degree[degree] as f64),
            ) else {
                continue;
            };
            let recall = |found: Option<f64>| {
                Cell::share(
                    found
                        .filter(|_| existing > 0)
                        .map(|found| (found / existing as f64).clamp(0.0, 1.0)),
                )
            };
            let (low, high) = found.interval.unzip();
            table.row([
                degree.into(),
                trials.name.into(),
                existing.into(),
                Cell::Mean(found.mean),
                recall(Some(found.mean)),
                recall(low),
                recall(high),
                Cell::share(share(classes.minimal_of_degree(degree), existing)),
                trials.remarks().into(),
            ]);
        }
    }
    document.table("recall", &table);
}
