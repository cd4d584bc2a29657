//! How finds add up as a trial goes on.

use super::{MEASURES, Results};
use crate::document::figure::{Line, Lines, Point, Scale};
use crate::document::{Cell, Document, Figure, Table};
use crate::statistics::Estimate;
use anyhow::Result;
use homhunt_search::{Decomposition, MAX_DEGREE};
use itertools::Itertools;

/// A curve has a point at each of this many equal steps, and one at zero.
const STEPS: usize = 50;

/// What a curve is drawn against: its key, and its label.
const AXES: [(&str, &str); 2] = [
    ("explored", "Distinct HOMs explored"),
    ("seconds", "Seconds"),
];

/// One trial, in a size that does not depend on its finds.
pub struct Course {
    /// By axis and by measure, the finds until each step.
    totals: [[[u32; STEPS + 1]; 2]; 2],
    pub minimal_by_degree: [u64; MAX_DEGREE + 1],
}

pub struct Curves {
    /// Where each axis ends.
    ends: [f64; 2],
    /// By strategy and by trial.
    pub courses: Vec<Vec<Course>>,
}

impl Curves {
    pub fn read(results: &Results) -> Result<Self> {
        let records = || results.strategies.iter().flat_map(|trials| &trials.records);
        let ends = [
            records()
                .map(|record| record.row.explored as f64)
                .fold(1.0, f64::max),
            records()
                .map(|record| record.cost.running_seconds + record.cost.searching_seconds)
                .fold(1e-6, f64::max),
        ];
        let course = |strategy, number| {
            let mut course = Course {
                totals: [[[0; STEPS + 1]; 2]; 2],
                minimal_by_degree: [0; MAX_DEGREE + 1],
            };
            for find in results.campaign.finds(results.subject, strategy, number)? {
                let find = find?;
                let minimal = find.decomposition == Decomposition::Minimal;
                course.minimal_by_degree[find.foms.degree().min(MAX_DEGREE)] += u64::from(minimal);
                for (axis, at) in [find.explored as f64, find.seconds].into_iter().enumerate() {
                    let step = ((at * STEPS as f64 / ends[axis]).ceil() as usize).min(STEPS);
                    course.totals[axis][0][step] += 1;
                    course.totals[axis][1][step] += u32::from(minimal);
                }
            }
            for totals in course.totals.as_flattened_mut() {
                (1..=STEPS).for_each(|step| totals[step] += totals[step - 1]);
            }
            Ok(course)
        };
        let trials = |strategy| {
            (1..=results.campaign.plan.trials)
                .map(|number| course(strategy, number))
                .collect()
        };
        Ok(Self {
            ends,
            courses: (0..results.strategies.len())
                .map(trials)
                .collect::<Result<_>>()?,
        })
    }

    pub fn show(&self, document: &mut Document, results: &Results) {
        document.heading("Growth");
        let isolated = results.campaign.plan.isolated;
        if !isolated {
            document.text("Growth against time needs a campaign with --isolated: here the trials shared their work.");
        }
        for (axis, &(axis_key, x_label)) in
            AXES.iter().enumerate().take(if isolated { 2 } else { 1 })
        {
            let mut table = Table::new(
                "",
                &["measure", "strategy", axis_key, "mean", "low", "high"].map(|key| (key, key)),
            );
            for (measure, (key, name, _)) in MEASURES.into_iter().enumerate() {
                let mut lines = Vec::new();
                for (trials, courses) in results.strategies.iter().zip(&self.courses) {
                    let point = |step: usize| {
                        let y = Estimate::of(
                            courses
                                .iter()
                                .map(|course| course.totals[axis][measure][step].into()),
                        )?;
                        Some(Point {
                            x: self.ends[axis] * step as f64 / STEPS as f64,
                            y,
                        })
                    };
                    let points = (0..=STEPS).filter_map(point).collect_vec();
                    for Point { x, y } in &points {
                        let (low, high) = y.interval.unzip();
                        table.row([
                            key.into(),
                            trials.name.into(),
                            Cell::amount(*x),
                            y.mean.into(),
                            low.into(),
                            high.into(),
                        ]);
                    }
                    lines.push(Line {
                        name: trials.label(),
                        points,
                    });
                }
                let lines = Lines {
                    x_label: x_label.into(),
                    y_label: format!("Mean of {name}"),
                    y_scale: scale(&lines),
                    lines,
                };
                let caption = format!(
                    "Growth of {name}, with 95% confidence bands. A trial that has ended keeps its total.{}",
                    results.star()
                );
                document.figure(
                    &format!("growth-{axis_key}-{key}"),
                    &Figure::lines(caption, lines),
                );
            }
            document.data(&format!("growth-{axis_key}"), &table);
        }
    }
}

/// Logarithmic where one strategy would press another flat.
fn scale(lines: &[Line]) -> Scale {
    let totals = lines
        .iter()
        .filter_map(|line| Some(line.points.last()?.y.mean))
        .filter(|&total| total > 0.0);
    match totals.minmax().into_option() {
        Some((least, most)) if most > 30.0 * least.max(1.0) => Scale::LogFromZero,
        _ => Scale::Linear,
    }
}
