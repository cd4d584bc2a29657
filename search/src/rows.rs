//! Many short lists in one allocation.

use rayon::prelude::*;

/// A list of lists.
#[derive(Clone, Debug)]
pub struct Rows<T> {
    items: Vec<T>,
    starts: Vec<usize>,
}

impl<T> Default for Rows<T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            starts: vec![0],
        }
    }
}

impl<T> Rows<T> {
    /// Appends a row.
    pub fn push(&mut self, row: impl IntoIterator<Item = T>) {
        self.items.extend(row);
        self.starts.push(self.items.len());
    }

    /// Makes rows in parallel: `push_row` pushes the one with the given number.
    pub fn build(count: usize, push_row: impl Fn(usize, &mut Self) + Sync) -> Self
    where
        T: Send,
    {
        let push = |mut rows, row| {
            push_row(row, &mut rows);
            rows
        };
        let parts: Vec<Self> = (0..count)
            .into_par_iter()
            .fold(Self::default, push)
            .collect();
        let mut all = Self::default();
        all.items
            .reserve_exact(parts.iter().map(|part| part.items.len()).sum());
        all.starts.reserve_exact(count);
        for mut part in parts {
            let offset = all.items.len();
            all.items.append(&mut part.items);
            all.starts
                .extend(part.starts[1..].iter().map(|start| start + offset));
        }
        all
    }

    /// One row; past the last, an empty one.
    #[inline]
    pub fn row(&self, index: usize) -> &[T] {
        match self.starts.get(index..index + 2) {
            Some(&[start, end]) => &self.items[start..end],
            _ => &[],
        }
    }
}

impl<T: Copy + Default> Rows<T> {
    /// Puts each item in the row that it comes with, keeping their order.
    pub fn grouped(entries: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut starts = vec![0];
        for (row, _) in entries.clone() {
            if starts.len() < row + 2 {
                starts.resize(row + 2, 0);
            }
            starts[row + 1] += 1;
        }
        for row in 1..starts.len() {
            starts[row] += starts[row - 1];
        }
        let mut items = vec![T::default(); starts[starts.len() - 1]];
        let mut next = starts.clone();
        for (row, item) in entries {
            items[next[row]] = item;
            next[row] += 1;
        }
        Self { items, starts }
    }
}

/// Whether two ascending lists have an item in common.
#[inline]
pub(crate) fn overlap<T: Ord>(few: &[T], many: &[T]) -> bool {
    few.iter().any(|item| many.binary_search(item).is_ok())
}
