//! What a suite finds for what it costs: the metrics of "Novel Metrics for Mutation Analysis".

use crate::document::Cell;
use crate::statistics::{Estimate, mean};
use crate::tally::Tallies;
use serde::Serialize;

/// A suite's size and generation time, and its fault detection ratio (FDR) divided by each.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Efficiency {
    /// TIME: the median time to generate it. A suite from a file has none.
    pub generation_seconds: Option<f64>,
    /// |TS| + R·|TC|, where a reset costs R inputs.
    pub cost: Option<f64>,
    pub fdr_per_test: Option<f64>,
    pub fdr_per_symbol: Option<f64>,
    pub fdr_per_cost: Option<f64>,
    pub fdr_per_second: Option<f64>,
}

impl Efficiency {
    pub fn new(
        fdr: Option<f64>,
        tests: usize,
        symbols: Option<u64>,
        seconds: Option<f64>,
        reset_cost: f64,
    ) -> Self {
        let symbols = symbols.map(|symbols| symbols as f64);
        let cost = symbols.map(|symbols| symbols + reset_cost * tests as f64);
        let per = |price: Option<f64>| Some(fdr? / price.filter(|&price| price > 0.0)?);
        Self {
            generation_seconds: seconds,
            cost,
            fdr_per_test: per(Some(tests as f64)),
            fdr_per_symbol: per(symbols),
            fdr_per_cost: per(cost),
            fdr_per_second: per(seconds),
        }
    }
}

/// One suite on one machine.
#[derive(Clone, Debug)]
pub struct Measured {
    pub tests: usize,
    pub symbols: usize,
    pub tallies: Tallies,
    pub efficiency: Efficiency,
    /// The share that it kills of the bench's HOMs, if there are any.
    pub homs_killed: Option<f64>,
    /// Known once [`rank`] has seen the suites that it is compared with.
    pub performance: Option<f64>,
}

/// Sets FDR / (|TS| + |TC| + TIME), with each term divided by its largest value among the suites.
pub fn rank<'a>(suites: impl Iterator<Item = &'a mut Measured>) {
    let terms = |suite: &Measured| {
        Some([
            suite.symbols as f64,
            suite.tests as f64,
            suite.efficiency.generation_seconds?,
        ])
    };
    let timed: Vec<_> = suites
        .filter_map(|suite| Some((terms(suite)?, suite)))
        .collect();
    let largest = [0, 1, 2].map(|term| {
        timed
            .iter()
            .map(|(terms, _)| terms[term])
            .fold(f64::MIN_POSITIVE, f64::max)
    });
    for (terms, suite) in timed {
        let price: f64 = terms
            .iter()
            .zip(largest)
            .map(|(term, largest)| term / largest)
            .sum();
        suite.performance = suite.tallies.total.fdr.map(|fdr| fdr / price);
    }
}

/// A column of a comparison.
#[derive(Clone, Copy)]
pub struct Metric {
    pub key: &'static str,
    pub heading: &'static str,
    unit: Unit,
    pub of: fn(&Measured) -> Option<f64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Count,
    Share,
    Number,
}

#[rustfmt::skip]
pub const METRICS: [Metric; 16] = [
    metric("tests", "|TC|", Unit::Count, |suite| Some(suite.tests as f64)),
    metric("symbols", "|TS|", Unit::Count, |suite| Some(suite.symbols as f64)),
    metric("cost", "Cost", Unit::Count, |suite| suite.efficiency.cost),
    metric("generation_seconds", "TIME (s)", Unit::Number, |suite| suite.efficiency.generation_seconds),
    metric("foms", "FOMs", Unit::Count, |suite| Some(suite.tallies.total.foms as f64)),
    metric("killed", "Killed", Unit::Count, |suite| Some(suite.tallies.total.killed as f64)),
    metric("equivalent", "Equivalent", Unit::Count, |suite| Some(suite.tallies.total.equivalent as f64)),
    metric("redundant", "Redundant", Unit::Count, |suite| Some(suite.tallies.total.redundant as f64)),
    metric("fdr", "FDR", Unit::Share, |suite| suite.tallies.total.fdr),
    metric("mutation_score", "Mutation score", Unit::Share, |suite| suite.tallies.total.mutation_score),
    metric("hom_share_killed", "HOMs killed", Unit::Share, |suite| suite.homs_killed),
    metric("fdr_per_test", "FDR/|TC|", Unit::Number, |suite| suite.efficiency.fdr_per_test),
    metric("fdr_per_symbol", "FDR/|TS|", Unit::Number, |suite| suite.efficiency.fdr_per_symbol),
    metric("fdr_per_cost", "FDR/cost", Unit::Number, |suite| suite.efficiency.fdr_per_cost),
    metric("fdr_per_second", "FDR/TIME", Unit::Number, |suite| suite.efficiency.fdr_per_second),
    metric("performance", "Performance", Unit::Number, |suite| suite.performance),
];

const fn metric(
    key: &'static str,
    heading: &'static str,
    unit: Unit,
    of: fn(&Measured) -> Option<f64>,
) -> Metric {
    Metric {
        key,
        heading,
        unit,
        of,
    }
}

impl Metric {
    /// The metrics with these keys, in the order of [`METRICS`].
    pub fn among(keys: &[&str]) -> Vec<Self> {
        METRICS
            .into_iter()
            .filter(|metric| keys.contains(&metric.key))
            .collect()
    }

    pub fn is_share(self) -> bool {
        self.unit == Unit::Share
    }

    pub fn cell(self, value: Option<f64>) -> Cell {
        match (self.unit, value) {
            (Unit::Share, share) => Cell::share(share),
            (Unit::Count, Some(amount)) => Cell::amount(amount),
            (_, number) => number.into(),
        }
    }

    pub fn estimate(self, suites: &[&Measured]) -> Option<Estimate> {
        Estimate::of(suites.iter().copied().filter_map(self.of))
    }

    pub fn mean(self, suites: &[&Measured]) -> Cell {
        self.cell(mean(suites.iter().copied().filter_map(self.of)))
    }
}
