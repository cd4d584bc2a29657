//! The statistics of a comparison. Each agrees with SciPy's default for it.

mod mann_whitney;
#[cfg(test)]
mod tests;

pub use mann_whitney::{RankTest, mann_whitney};

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

/// Where a sample lies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    /// The arithmetic mean.
    pub mean: f64,
    /// The middle value, or the mean of the middle two.
    pub median: f64,
    /// The mean's 95% confidence interval by Student's t. One value gives none.
    pub interval: Option<(f64, f64)>,
}

impl Estimate {
    /// Describes a sample, unless it is empty.
    pub fn of(sample: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut sorted: Vec<f64> = sample.into_iter().collect();
        sorted.sort_by(f64::total_cmp);
        let (least, size) = (*sorted.first()?, sorted.len() as f64);
        // Summed as offsets, so that equal values have exactly that mean and no spread.
        let mean = least + sorted.iter().map(|value| value - least).sum::<f64>() / size;
        let median = sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2]);
        let interval = StudentsT::new(0.0, 1.0, size - 1.0).ok().map(|student| {
            let variance = sorted
                .iter()
                .map(|value| (value - mean).powi(2))
                .sum::<f64>()
                / (size - 1.0);
            let margin = student.inverse_cdf(0.975) * (variance / size).sqrt();
            (mean - margin, mean + margin)
        });
        Some(Estimate {
            mean,
            median,
            interval,
        })
    }
}

/// The mean of a sample, unless it is empty.
pub fn mean(sample: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, size) = sample
        .into_iter()
        .fold((0.0, 0u64), |(sum, size), value| (sum + value, size + 1));
    (size > 0).then(|| sum / size as f64)
}

/// A part as a share of its whole, unless the whole is nothing.
pub fn share(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

/// Holm's step-down adjustment of a family of p-values, in their given order.
pub fn holm(raw: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..raw.len()).collect();
    order.sort_by(|&a, &b| raw[a].total_cmp(&raw[b]));
    let (mut adjusted, mut highest) = (vec![0.0; raw.len()], 0.0_f64);
    for (rank, at) in order.into_iter().enumerate() {
        highest = highest.max(raw[at] * (raw.len() - rank) as f64).min(1.0);
        adjusted[at] = highest;
    }
    adjusted
}
