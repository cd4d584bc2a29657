//! Sets of tests. A FOM is killed by few of many tests, so only the non-empty words are kept.

use crate::TestId;
use crate::bits::{Bits, Ones};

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
        self.0
            .iter()
            .flat_map(|word| Ones::of_word(word.index, word.bits).map(TestId))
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

/// A set of tests to fill and reuse.
#[derive(Clone, Debug, Default)]
pub struct TestSet(Bits);

impl TestSet {
    /// Removes every test.
    #[inline]
    pub fn clear(&mut self) {
        self.0.change_words(|_, _| 0);
    }

    /// Adds one test.
    #[inline]
    pub fn insert(&mut self, test: TestId) {
        self.0.insert(test.0);
    }

    /// Adds the tests from `first` to `last`, both included.
    #[inline]
    pub fn insert_range(&mut self, first: TestId, last: TestId) {
        let (mut index, end) = (first.0 / 64, last.0 / 64);
        let mut bits = u64::MAX << (first.0 % 64);
        while index < end {
            self.0.add_word(index, bits);
            (index, bits) = (index + 1, u64::MAX);
        }
        self.0
            .add_word(end, bits & (u64::MAX >> (63 - last.0 % 64)));
    }

    /// Adds every test of a stored set.
    #[inline]
    pub fn union_with(&mut self, tests: Tests<'_>) {
        for word in tests.0 {
            self.0.add_word(word.index, word.bits);
        }
    }

    /// Keeps only the tests of a stored set.
    pub fn intersect_with(&mut self, tests: Tests<'_>) {
        self.0.change_words(|index, bits| {
            let found = tests.0.binary_search_by_key(&index, |word| word.index);
            bits & found.map_or(0, |at| tests.0[at].bits)
        });
    }

    /// Whether it has this test.
    pub fn contains(&self, test: TestId) -> bool {
        self.0.word(test.0 / 64) >> (test.0 % 64) & 1 == 1
    }

    /// Whether it has no test.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The number of tests.
    #[inline]
    pub fn len(&self) -> usize {
        self.len_and_common(self).0
    }

    /// The number of tests in both sets.
    #[inline]
    pub fn common(&self, other: &Self) -> usize {
        self.len_and_common(other).1
    }

    #[inline]
    pub(crate) fn len_and_common(&self, other: &Self) -> (usize, usize) {
        let (mut len, mut common) = (0, 0);
        self.0.each_word(|index, bits| {
            len += bits.count_ones() as usize;
            common += (bits & other.0.word(index)).count_ones() as usize;
        });
        (len, common)
    }

    /// Whether it has a test of a stored set.
    pub fn meets(&self, tests: Tests<'_>) -> bool {
        tests
            .0
            .iter()
            .any(|word| self.0.word(word.index) & word.bits != 0)
    }

    /// The tests, in ascending order.
    pub fn to_vec(&self) -> Vec<TestId> {
        let mut tests = Vec::new();
        self.0
            .each_word(|index, bits| tests.extend(Ones::of_word(index, bits).map(TestId)));
        tests
    }

    /// Appends the stored form. Equal sets append equal words.
    pub fn pack_into(&self, words: &mut Vec<TestWord>) {
        self.0
            .each_word(|index, bits| words.push(TestWord { index, bits }));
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
