//! The three sweeps over random machines: states, inputs or outputs varied, the others fixed.

use super::{Outcome, Study, headline};
use crate::comparison::{Group, METRICS, Metric, intervals, means, operator_scores};
use crate::document::Figure;
use crate::document::figure::{Line, Lines, Point, Scale};
use crate::failure::bad_input;
use crate::progress::Progress;
use crate::settings::trial_rng;
use crate::text::count;
use anyhow::Result;
use homhunt_fsm::format::Model;
use homhunt_fsm::random::{self, Shape};
use homhunt_search::Observer;
use itertools::{Itertools, iproduct};
use std::path::Path;

/// The two numbers that a sweep does not vary.
const FIXED: usize = 10;
const SWEEPS: [&str; 3] = ["states", "inputs", "outputs"];

/// One random machine, and what the methods did on it.
struct Sample {
    varied: &'static str,
    size: usize,
    outcome: Outcome,
}

fn draw(varied: &str, size: usize, number: u32, seed: u64) -> Result<Model> {
    let [states, inputs, outputs] = SWEEPS.map(|name| if name == varied { size } else { FIXED });
    let rng = &mut trial_rng(seed, &format!("{size} {varied}"), "machine", number);
    let machine = random::machine(Shape::complete(states, inputs, outputs), rng);
    Ok(Model::from(&machine.map_err(|cause| {
        bad_input(format!("--sizes {size}, as {varied}: {cause}"))
    })?))
}

pub fn run(study: &mut Study) -> Result<()> {
    let (machines, sizes) = (
        study.args.machines,
        study
            .args
            .sizes
            .iter()
            .copied()
            .sorted()
            .dedup()
            .collect_vec(),
    );
    let points = iproduct!(SWEEPS, sizes.iter().copied()).collect_vec();
    // An impossible size must not show only after minutes.
    for &(varied, size) in &points {
        draw(varied, size, 1, study.seed)?;
    }
    let progress = Progress::new("Machines", Some(points.len() as u64 * u64::from(machines)));
    let mut samples = Vec::new();
    for (&(varied, size), number) in iproduct!(&points, 1..=machines) {
        let name = format!("machine {number} with {size} {varied}");
        let bench = study.bench(Path::new(&name), &draw(varied, size, number, study.seed)?)?;
        samples.push(Sample {
            varied,
            size,
            outcome: study.measure(&name, &bench)?,
        });
        progress.advance(1, 0);
    }
    drop(progress);

    let methods = &study.methods.clone();
    let suites_where = |wanted: &dyn Fn(&Sample) -> bool| {
        let outcomes = samples
            .iter()
            .filter(|sample| wanted(sample))
            .map(|sample| &sample.outcome)
            .collect_vec();
        Study::by_method(methods, outcomes.into_iter())
    };
    let mut averages = Vec::new();
    for varied in SWEEPS.into_iter().chain(["all"]) {
        for (method, suites) in suites_where(&|sample| varied == "all" || sample.varied == varied) {
            averages.push(Group {
                labels: vec![varied.into(), method.into(), suites.len().into()],
                suites,
            });
        }
    }
    let mut at_points = Vec::new();
    for &(varied, size) in &points {
        for (method, suites) in
            suites_where(&|sample| (sample.varied, sample.size) == (varied, size))
        {
            at_points.push(Group {
                labels: vec![
                    varied.into(),
                    size.into(),
                    method.into(),
                    suites.len().into(),
                ],
                suites,
            });
        }
    }

    study.document.chapter("Averages", "");
    study.json.insert("machines".into(), samples.len().into());
    let caption = format!(
        "Means over {} random machines, {machines} at each of the sizes {}.",
        count(samples.len()),
        sizes.iter().join(", ")
    );
    let [sweep, size, method, number] = [
        ("sweep", "Varied"),
        ("size", "Size"),
        ("method", "Method"),
        ("machines", "Machines"),
    ];
    study.show(
        "averages",
        &means(&caption, &[sweep, method, number], &headline(), &averages),
    );
    study.show(
        "by_operator",
        &operator_scores(&study.operators, &suites_where(&|_| true)),
    );
    study.document.data(
        "intervals",
        &intervals("", &[sweep, method, number], &METRICS, &averages),
    );
    study.document.data(
        "sweeps",
        &means("", &[sweep, size, method, number], &METRICS, &at_points),
    );

    let plotted = Metric::among(&[
        "tests",
        "symbols",
        "generation_seconds",
        "fdr",
        "hom_share_killed",
        "fdr_per_test",
        "fdr_per_symbol",
    ]);
    for (varied, groups) in SWEEPS
        .into_iter()
        .zip(at_points.chunks(sizes.len() * methods.len()))
    {
        study
            .document
            .chapter(&format!("Varying the {varied}"), &format!("{varied}-"));
        for &metric in &plotted {
            study
                .document
                .figure(metric.key, &figure(varied, &sizes, methods, metric, groups));
        }
    }
    Ok(())
}

/// One metric over one sweep, whose groups go by size and then by method.
fn figure(
    varied: &str,
    sizes: &[usize],
    methods: &[String],
    metric: Metric,
    groups: &[Group],
) -> Figure {
    let line = |(at, method): (usize, &String)| {
        let own = groups.iter().skip(at).step_by(methods.len());
        let point = |(&size, group): (&usize, &Group)| {
            Some(Point {
                x: size as f64,
                y: metric.estimate(&group.suites)?,
            })
        };
        Line {
            name: method.clone(),
            points: sizes.iter().zip(own).filter_map(point).collect(),
        }
    };
    let lines = Lines {
        x_label: format!("Number of {varied}"),
        y_label: metric.heading.into(),
        y_scale: if metric.is_share() {
            Scale::Percent
        } else {
            Scale::Log
        },
        lines: methods.iter().enumerate().map(line).collect(),
    };
    Figure::lines(
        format!(
            "{} by the number of {varied}: means with 95% confidence bands.",
            metric.heading
        ),
        lines,
    )
}
