//! A run's footprint, stored so that it is small and quick to probe.

use crate::MarkId;
use dashmap::DashSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use std::sync::Arc;

/// The words that one directory entry covers.
const BLOCK: u32 = 32;

/// A set of marks that is cheap to clone.
///
/// A run reaches a small part of a large program, so only non-empty 64-bit words are kept. A
/// directory comes first. The low half of its entry says which of 32 words are kept, and the high
/// half where the first of them is. The first entry's high half is thus the directory's length.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Footprint(Arc<[u64]>);

impl Footprint {
    /// From a bit set in which mark `m` is bit `m % 64` of word `m / 64`.
    pub fn from_words(words: &[u64]) -> Self {
        Self::from_sparse_words((0..).zip(words.iter().copied()))
    }

    /// From some of a bit set's words, each with its index, in ascending order.
    pub fn from_sparse_words(words: impl IntoIterator<Item = (u32, u64)>) -> Self {
        let mut directory: SmallVec<[u64; 32]> = SmallVec::from_slice(&[0]);
        let mut kept: SmallVec<[u64; 128]> = SmallVec::new();
        for (index, bits) in words.into_iter().filter(|word| word.1 != 0) {
            let block = (index / BLOCK) as usize;
            debug_assert!(block + 1 >= directory.len(), "words must ascend");
            directory.resize(block + 1, (kept.len() as u64) << 32);
            directory[block] |= 1 << (index % BLOCK);
            kept.push(bits);
        }
        let shift = (directory.len() as u64) << 32;
        let directory = directory.iter().map(|entry| entry + shift);
        Self(directory.chain(kept.iter().copied()).collect())
    }

    /// The footprint of a run that lost its own, and so counts as reaching all of `count` marks.
    pub fn everything(count: usize) -> Self {
        MarkId::all(count).collect()
    }

    /// Whether it has this mark.
    pub fn contains(&self, mark: MarkId) -> bool {
        self.word(mark.0 / 64) >> (mark.0 % 64) & 1 == 1
    }

    /// The marks, in ascending order.
    pub fn marks(&self) -> impl Iterator<Item = MarkId> + '_ {
        self.sparse_words()
            .flat_map(|(index, bits)| ones(bits).map(move |bit| MarkId(index * 64 + bit)))
    }

    /// The non-empty words, as [`Footprint::from_sparse_words`] takes them.
    pub fn sparse_words(&self) -> impl Iterator<Item = (u32, u64)> + '_ {
        let (directory, kept) = self.0.split_at(self.blocks());
        let indices = (0..).zip(directory).flat_map(|(block, &entry)| {
            ones(u64::from(entry as u32)).map(move |bit| block * BLOCK + bit)
        });
        indices.zip(kept.iter().copied())
    }

    #[inline]
    pub(super) fn meets(&self, probe: &Probe) -> bool {
        probe
            .0
            .iter()
            .any(|&(index, bits)| self.word(index) & bits != 0)
    }

    /// The memory that it takes, with its place in an [`Interner`].
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.0) + 64
    }

    #[inline]
    fn blocks(&self) -> usize {
        (self.0[0] >> 32) as usize
    }

    #[inline]
    fn word(&self, index: u32) -> u64 {
        let block = (index / BLOCK) as usize;
        if block >= self.blocks() {
            return 0;
        }
        let (entry, bit) = (self.0[block], 1u32 << (index % BLOCK));
        if entry as u32 & bit == 0 {
            return 0;
        }
        self.0[(entry >> 32) as usize + (entry as u32 & (bit - 1)).count_ones() as usize]
    }
}

impl FromIterator<MarkId> for Footprint {
    fn from_iter<I: IntoIterator<Item = MarkId>>(marks: I) -> Self {
        Self::from_sparse_words(Probe::new(marks.into_iter().collect()).0)
    }
}

fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// A FOM's marks, grouped by word.
pub(super) struct Probe(SmallVec<[(u32, u64); 1]>);

impl Probe {
    pub fn new(mut marks: Vec<MarkId>) -> Self {
        marks.sort_unstable();
        let words = marks.chunk_by(|a, b| a.0 / 64 == b.0 / 64).map(|marks| {
            let bits = marks.iter().fold(0, |bits, mark| bits | 1 << (mark.0 % 64));
            (marks[0].0 / 64, bits)
        });
        Self(words.collect())
    }
}

/// Makes equal footprints share their memory.
#[derive(Default)]
pub(super) struct Interner(DashSet<Footprint, FxBuildHasher>);

impl Interner {
    /// Swaps the footprint for an equal one seen before. Returns the bytes newly held.
    pub fn share(&self, footprint: &mut Footprint) -> usize {
        if let Some(seen) = self.0.get(footprint) {
            footprint.clone_from(&seen);
            return 0;
        }
        self.0.insert(footprint.clone());
        footprint.bytes()
    }

    pub fn clear(&self) {
        self.0.clear();
    }
}
