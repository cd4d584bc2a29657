//! Sets of tests. A FOM is killed by few of many tests, so only the non-empty words are kept.

use crate::TestId;

/// Sixty-four neighbouring tests. Packed, because a kill matrix holds tens of millions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, packed(4))]
pub struct TestWord {
    index: u32,
    bits: u64,
}

impl TestWord {
    /// The word as bytes, for hashing.
    pub fn to_bytes(self) -> [u8; 16] {
        (u128::from(self.index) << 64 | u128::from(self.bits)).to_le_bytes()
    }
}

/// A stored set of tests: its non-empty words, in ascending order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tests<'a>(pub(crate) &'a [TestWord]);

impl<'a> Tests<'a> {
    /// Views words that [`TestSet::pack_into`] wrote.
    pub fn from_words(words: &'a [TestWord]) -> Self {
        Self(words)
    }

    /// Its words.
    pub fn words(self) -> &'a [TestWord] {
        self.0
    }

    /// Whether it has no test.
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// The number of tests.
    pub fn len(self) -> usize {
        self.0
            .iter()
            .map(|word| word.bits.count_ones() as usize)
            .sum()
    }

    /// The tests, in ascending order.
    pub fn iter(self) -> impl Iterator<Item = TestId> + Clone + 'a {
        self.0.iter().flat_map(|word| ones(word.index, word.bits))
    }

    /// The number of tests in both sets.
    pub fn common(self, other: Tests<'_>) -> usize {
        let (mut left, mut right, mut count) = (self.0, other.0, 0);
        while let (Some(&a), Some(&b)) = (left.first(), right.first()) {
            let (at_a, at_b) = (a.index, b.index);
            if at_a == at_b {
                count += (a.bits & b.bits).count_ones() as usize;
            }
            left = &left[usize::from(at_a <= at_b)..];
            right = &right[usize::from(at_b <= at_a)..];
        }
        count
    }
}

fn ones(index: u32, bits: u64) -> impl Iterator<Item = TestId> + Clone {
    std::iter::successors((bits != 0).then_some(bits), |&rest| {
        Some(rest & (rest - 1)).filter(|&rest| rest != 0)
    })
    .map(move |rest| TestId(index * 64 + rest.trailing_zeros()))
}

/// A set of tests to fill and reuse. Clearing it costs what was put in, not the suite's size.
#[derive(Clone, Debug, Default)]
pub struct TestSet {
    words: Vec<u64>,
    /// The indices of the non-empty words, in no order.
    used: Vec<u32>,
}

impl TestSet {
    /// Removes every test.
    #[inline]
    pub fn clear(&mut self) {
        for &index in &self.used {
            self.words[index as usize] = 0;
        }
        self.used.clear();
    }

    #[inline]
    fn word(&self, index: u32) -> u64 {
        self.words.get(index as usize).copied().unwrap_or(0)
    }

    #[inline]
    fn add(&mut self, index: u32, bits: u64) {
        if index as usize >= self.words.len() {
            self.words.resize(index as usize + 1, 0);
        }
        let word = &mut self.words[index as usize];
        if *word == 0 {
            self.used.push(index);
        }
        *word |= bits;
    }

    /// Adds one test.
    #[inline]
    pub fn insert(&mut self, test: TestId) {
        self.add(test.0 / 64, 1 << (test.0 % 64));
    }

    /// Adds the tests from `first` to `last`, both included.
    #[inline]
    pub fn insert_range(&mut self, first: TestId, last: TestId) {
        let (mut index, end) = (first.0 / 64, last.0 / 64);
        let mut bits = u64::MAX << (first.0 % 64);
        while index < end {
            self.add(index, bits);
            (index, bits) = (index + 1, u64::MAX);
        }
        self.add(end, bits & (u64::MAX >> (63 - last.0 % 64)));
    }

    /// Adds every test of a stored set.
    #[inline]
    pub fn union_with(&mut self, tests: Tests<'_>) {
        for word in tests.0 {
            self.add(word.index, word.bits);
        }
    }

    /// Keeps only the tests of a stored set.
    pub fn intersect_with(&mut self, tests: Tests<'_>) {
        let words = &mut self.words;
        self.used.retain(|&index| {
            let found = tests.0.binary_search_by_key(&index, |word| word.index);
            words[index as usize] &= found.map_or(0, |at| tests.0[at].bits);
            words[index as usize] != 0
        });
    }

    /// Whether it has this test.
    pub fn contains(&self, test: TestId) -> bool {
        self.word(test.0 / 64) >> (test.0 % 64) & 1 == 1
    }

    /// Whether it has no test.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.used.is_empty()
    }

    /// The number of tests.
    #[inline]
    pub fn len(&self) -> usize {
        self.used
            .iter()
            .map(|&index| self.word(index).count_ones() as usize)
            .sum()
    }

    /// The number of tests in both sets.
    #[inline]
    pub fn common(&self, other: &Self) -> usize {
        self.used
            .iter()
            .map(|&index| (self.word(index) & other.word(index)).count_ones() as usize)
            .sum()
    }

    /// Whether it has a test of a stored set.
    pub fn meets(&self, tests: Tests<'_>) -> bool {
        tests
            .0
            .iter()
            .any(|word| self.word(word.index) & word.bits != 0)
    }

    /// The tests, in ascending order.
    pub fn to_vec(&self) -> Vec<TestId> {
        let mut words = Vec::new();
        self.pack_into(&mut words);
        Tests(&words).iter().collect()
    }

    /// Appends the stored form. Equal sets append equal words.
    pub fn pack_into(&self, words: &mut Vec<TestWord>) {
        let start = words.len();
        words.extend(self.used.iter().map(|&index| TestWord {
            index,
            bits: self.word(index),
        }));
        words[start..].sort_unstable_by_key(|word| word.index);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{RngExt, SeedableRng};
    use std::collections::BTreeSet;

    fn draw(rng: &mut crate::Rng, set: &mut TestSet) -> BTreeSet<TestId> {
        set.clear();
        let mut plain = BTreeSet::new();
        for _ in 0..rng.random_range(0..5) {
            let first = rng.random_range(0..400);
            let last = first + rng.random_range(0..3) * rng.random_range(0..90);
            set.insert_range(TestId(first), TestId(last));
            plain.extend((first..=last).map(TestId));
        }
        plain
    }

    #[test]
    fn every_operation_agrees_with_a_plain_set() {
        let mut rng = crate::Rng::seed_from_u64(1);
        let (mut a, mut b) = (TestSet::default(), TestSet::default());
        for _ in 0..500 {
            let (plain_a, plain_b) = (draw(&mut rng, &mut a), draw(&mut rng, &mut b));
            let (mut words_a, mut words_b) = (Vec::new(), Vec::new());
            a.pack_into(&mut words_a);
            b.pack_into(&mut words_b);
            let both: Vec<_> = plain_a.intersection(&plain_b).copied().collect();
            assert_eq!(
                (a.len(), Tests(&words_a).len()),
                (plain_a.len(), plain_a.len())
            );
            assert_eq!(a.common(&b), both.len());
            assert_eq!(Tests(&words_a).common(Tests(&words_b)), both.len());
            assert_eq!(a.meets(Tests(&words_b)), !both.is_empty());
            a.intersect_with(Tests(&words_b));
            assert_eq!(a.to_vec(), both);
            b.union_with(Tests(&words_a));
            assert_eq!(
                b.to_vec(),
                plain_a.union(&plain_b).copied().collect::<Vec<_>>()
            );
        }
    }
}
