//! The two-sided Mann-Whitney U test, with Vargha and Delaney's effect size.
//!
//! statrs has this test, but its exact form gives wrong p-values.

use statrs::function::erf::erfc;

/// With no ties, the test is exact when a sample is no larger than this.
const EXACT_UP_TO: usize = 8;
/// Beside a larger sample than this, the counts of the exact test would overflow.
const EXACT_BESIDE_UP_TO: usize = 100_000;

/// How one sample compares with another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RankTest {
    /// The pairs in which the first sample's value is the larger, with ties counting a half.
    pub u: f64,
    /// The two-sided p-value.
    pub p: f64,
    /// Â₁₂: `u` as a share of all pairs. 0.5 is no difference.
    pub a12: f64,
}

/// Compares two samples, unless one is empty. Large or tied samples use the normal approximation,
/// corrected for ties and for continuity.
pub fn mann_whitney(first: &[f64], second: &[f64]) -> Option<RankTest> {
    let (smaller, larger) = (first.len().min(second.len()), first.len().max(second.len()));
    if smaller == 0 {
        return None;
    }
    let marked = |sample: &[f64], mark| {
        sample
            .iter()
            .map(|&value| (value, mark))
            .collect::<Vec<_>>()
    };
    let mut all = [marked(first, true), marked(second, false)].concat();
    all.sort_by(|a, b| a.0.total_cmp(&b.0));

    let (mut u, mut seconds_below, mut ties) = (0.0, 0.0, 0.0);
    for equal in all.chunk_by(|a, b| a.0 == b.0) {
        let size = equal.len() as f64;
        let firsts = equal.iter().filter(|(_, is_first)| *is_first).count() as f64;
        u += firsts * (seconds_below + (size - firsts) / 2.0);
        seconds_below += size - firsts;
        ties += size.powi(3) - size;
    }
    let (pairs, total) = (smaller as f64 * larger as f64, all.len() as f64);
    let lower = u.min(pairs - u);
    let tail = if ties == 0.0 && smaller <= EXACT_UP_TO && larger <= EXACT_BESIDE_UP_TO {
        exact_tail(lower as usize, smaller, larger)
    } else if lower == pairs / 2.0 {
        0.5
    } else {
        let variance = pairs / 12.0 * (total + 1.0 - ties / (total * (total - 1.0)));
        erfc((pairs / 2.0 - lower - 0.5) / (2.0 * variance).sqrt()) / 2.0
    };
    Some(RankTest {
        u,
        p: (2.0 * tail).min(1.0),
        a12: u / pairs,
    })
}

/// The chance of a U of at most `u`. The orderings with each U are the coefficients of the Gaussian
/// binomial, the product of (1 − q^(n+i)) / (1 − q^i) for i from 1 to m.
fn exact_tail(u: usize, m: usize, n: usize) -> f64 {
    let mut orderings = vec![0i128; u + 1];
    orderings[0] = 1;
    let mut all = 1i128;
    for i in 1..=m {
        for power in (n + i..=u).rev() {
            orderings[power] -= orderings[power - n - i];
        }
        for power in i..=u {
            orderings[power] += orderings[power - i];
        }
        all = all * (n + i) as i128 / i as i128;
    }
    orderings.iter().sum::<i128>() as f64 / all as f64
}
