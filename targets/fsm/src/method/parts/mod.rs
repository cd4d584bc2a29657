//! What the methods share.

pub(super) mod characterising;
pub(super) mod distances;
pub(super) mod harmonised;
pub(super) mod pairwise;
pub(super) mod reduction;
mod spec;
pub(super) mod traversal;

pub(super) use spec::Spec;

use super::{MethodError, Options};
use crate::InputId;
use distances::Distances;

/// A sequence of inputs.
pub(super) type Word = Vec<InputId>;

/// For each state, words that together tell it from the others: sorted, none a prefix of another.
pub(super) type Identifiers = Vec<Vec<Word>>;

/// What a method is given.
pub(super) struct Job<'a> {
    pub spec: &'a Spec,
    pub distances: Distances,
    pub options: &'a Options<'a>,
}

impl<'a> Job<'a> {
    pub fn new(spec: &'a Spec, options: &'a Options<'a>) -> Result<Self, MethodError> {
        Ok(Self {
            spec,
            distances: Distances::new(spec)?,
            options,
        })
    }

    /// Refuses a machine with two states that no test tells apart.
    pub fn require_distinguishable(&self) -> Result<(), MethodError> {
        match self.distances.inseparable_pair() {
            None => Ok(()),
            Some((a, b)) => Err(MethodError::Indistinguishable(
                self.spec.name(a).to_owned(),
                self.spec.name(b).to_owned(),
            )),
        }
    }
}

impl Options<'_> {
    /// Refuses a suite that has, or will have, at least this many symbols.
    pub(super) fn admit(&self, symbols: usize) -> Result<(), MethodError> {
        let limit = self.max_symbols;
        if symbols > limit {
            return Err(MethodError::TooLarge { limit });
        }
        Ok(())
    }
}

/// Sorts words, and drops each that is empty or a prefix of another.
pub(super) fn keep_maximal<W: AsRef<[InputId]> + Ord>(words: &mut Vec<W>) {
    words.sort_unstable_by(|a, b| b.cmp(a));
    words.dedup_by(|word, longer| longer.as_ref().starts_with(word.as_ref()));
    words.retain(|word| !word.as_ref().is_empty());
    words.reverse();
}

/// Some names for a message: the first few, and how many more there are.
pub(super) fn some_names<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 10;
    let hidden = names.len().saturating_sub(SHOWN);
    let shown: Vec<String> = names.take(SHOWN).map(|name| format!("`{name}`")).collect();
    match hidden {
        0 => shown.join(", "),
        _ => format!("{} and {hidden} more", shown.join(", ")),
    }
}
