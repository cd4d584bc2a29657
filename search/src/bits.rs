//! A bit set that is filled, read and cleared millions of times a second.

/// A set of small numbers. A second level marks the non-empty words, so reading and clearing cost
/// little more than what was put in, and adding takes no unpredictable branch.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bits {
    words: Vec<u64>,
    used: Vec<u64>,
}

/// The positions of the set bits of one word, counted from a base.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ones {
    base: u32,
    bits: u64,
}

impl Ones {
    #[inline]
    pub(crate) fn of_word(index: u32, bits: u64) -> Self {
        Self {
            base: index * 64,
            bits,
        }
    }
}

impl Iterator for Ones {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        let lowest = std::num::NonZeroU64::new(self.bits)?.trailing_zeros();
        self.bits &= self.bits - 1;
        Some(self.base + lowest)
    }
}

impl Bits {
    /// Adds the numbers from `64 * index` on whose bits are set.
    #[inline]
    pub fn add_word(&mut self, index: u32, bits: u64) {
        let index = index as usize;
        if index >= self.words.len() {
            self.grow(index);
        }
        self.words[index] |= bits;
        self.used[index / 64] |= u64::from(bits != 0) << (index % 64);
    }

    #[cold]
    fn grow(&mut self, index: usize) {
        self.used.resize(index / 64 + 1, 0);
        self.words.resize(self.used.len() * 64, 0);
    }

    /// Adds one number.
    #[inline]
    pub fn insert(&mut self, number: u32) {
        self.add_word(number / 64, 1 << (number % 64));
    }

    /// The bits of the numbers from `64 * index` on.
    #[inline]
    pub fn word(&self, index: u32) -> u64 {
        self.words.get(index as usize).copied().unwrap_or(0)
    }

    /// Visits each non-empty word with its index, in ascending order.
    #[inline]
    pub fn each_word(&self, mut visit: impl FnMut(u32, u64)) {
        for (group, &used) in (0..).zip(&self.used) {
            for index in Ones::of_word(group, used) {
                visit(index, self.words[index as usize]);
            }
        }
    }

    /// Replaces each non-empty word by what `change` makes of it and its index.
    #[inline]
    pub fn change_words(&mut self, mut change: impl FnMut(u32, u64) -> u64) {
        for (group, used) in (0..).zip(&mut self.used) {
            for index in Ones::of_word(group, std::mem::take(used)) {
                let word = &mut self.words[index as usize];
                *word = change(index, *word);
                *used |= u64::from(*word != 0) << (index % 64);
            }
        }
    }

    /// Whether it has no number.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.used.iter().all(|&used| used == 0)
    }
}
