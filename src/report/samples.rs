//! The tables that compare groups of trials, such as strategies or criteria.

use crate::document::{Cell, Table};
use crate::statistics::{Estimate, holm, mann_whitney};
use itertools::Itertools;

/// What one measure was in each trial of each named group.
pub struct Samples<'a> {
    pub measure: &'a str,
    pub groups: Vec<(&'a str, Vec<f64>)>,
}

/// Each group's mean with its confidence interval, and its median. `group` is the groups' column.
pub fn estimates(caption: String, group: (&str, &str), samples: &[Samples<'_>]) -> Table {
    let columns = [
        ("measure", "Measure"),
        group,
        ("mean", "Mean"),
        ("median", "Median"),
        ("low", "95% CI from"),
        ("high", "95% CI to"),
    ];
    let mut table = Table::new(caption, &columns);
    for Samples { measure, groups } in samples {
        let is_count = groups
            .iter()
            .flat_map(|group| &group.1)
            .all(|value| value.fract() == 0.0);
        let shown = if is_count { Cell::Mean } else { Cell::Number };
        for (name, sample) in groups {
            let Some(estimate) = Estimate::of(sample.iter().copied()) else {
                continue;
            };
            let (low, high) = estimate.interval.unzip();
            table.row([
                (*measure).into(),
                (*name).into(),
                shown(estimate.mean),
                shown(estimate.median),
                low.map_or(Cell::Empty, shown),
                high.map_or(Cell::Empty, shown),
            ]);
        }
    }
    table
}

/// A Mann-Whitney test of each two groups, with Holm's adjustment within each measure.
pub fn comparisons(caption: String, samples: &[Samples<'_>]) -> Table {
    let columns = [
        ("measure", "Measure"),
        ("a", "A"),
        ("b", "B"),
        ("u", "U"),
        ("p", "p"),
        ("p_holm", "p (Holm)"),
        ("a12", "A12"),
    ];
    let mut table = Table::new(caption, &columns);
    for Samples { measure, groups } in samples {
        let pairs = groups
            .iter()
            .enumerate()
            .flat_map(|(at, a)| groups[at + 1..].iter().map(move |b| (a, b)));
        let tests = pairs
            .filter_map(|(a, b)| Some((a.0, b.0, mann_whitney(&a.1, &b.1)?)))
            .collect_vec();
        let adjusted = holm(&tests.iter().map(|(.., test)| test.p).collect_vec());
        for ((a, b, test), adjusted) in tests.into_iter().zip(adjusted) {
            table.row([
                (*measure).into(),
                a.into(),
                b.into(),
                Cell::amount(test.u),
                test.p.into(),
                adjusted.into(),
                test.a12.into(),
            ]);
        }
    }
    table
}
