//! Choosing few tests that between them do everything that all of them do.

use crate::pool::ascending;
use crate::{Rows, TestId};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Cheap tests, in ascending order, that meet every non-empty row. None of them can be dropped.
///
/// Greedy by rows met per cost, and then pruned from the last chosen to the first.
pub fn minimal_cover(rows: Vec<Vec<TestId>>, cost: impl Fn(TestId) -> u64) -> Vec<TestId> {
    let rows = ascending(rows.into_iter().map(ascending).collect());
    let entries = rows
        .iter()
        .enumerate()
        .flat_map(|(row, tests)| tests.iter().map(move |test| (test.index(), row)));
    let rows_of = Rows::grouped(entries);
    let mut met = vec![0u32; rows.len()];
    let worth = |test: TestId, met: &[u32]| {
        let new = rows_of
            .row(test.index())
            .iter()
            .filter(|&&row| met[row] == 0)
            .count() as u64;
        (new << 24).div_ceil(cost(test).max(1))
    };
    let mut heap: BinaryHeap<_> = ascending(rows.concat())
        .into_iter()
        .map(|test| (worth(test, &met), Reverse(test)))
        .collect();
    let mut chosen = Vec::new();
    // A test's worth only falls, so one that is still worth what the heap says is the best.
    while let Some((was, Reverse(test))) = heap.pop() {
        match worth(test, &met) {
            0 => {}
            now if now < was => heap.push((now, Reverse(test))),
            _ => {
                rows_of
                    .row(test.index())
                    .iter()
                    .for_each(|&row| met[row] += 1);
                chosen.push(test);
            }
        }
    }
    chosen.reverse();
    chosen.retain(|test| {
        let rows = rows_of.row(test.index());
        let needed = rows.iter().any(|&row| met[row] == 1);
        rows.iter().for_each(|&row| met[row] -= u32::from(!needed));
        needed
    });
    ascending(chosen)
}
