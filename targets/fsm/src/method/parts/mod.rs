//! What the methods share.

pub(super) mod characterising;
pub(super) mod convergence;
pub(super) mod distances;
mod flow;
pub(super) mod harmonised;
pub(super) mod horizon;
mod job;
pub(super) mod pairwise;
pub(super) mod postman;
pub(super) mod preset;
pub(super) mod reduction;
pub(super) mod routes;
mod spec;
pub(super) mod traversal;

pub(super) use job::Job;
pub(super) use spec::Spec;

use crate::{InputId, Suite};

/// A sequence of inputs.
pub(super) type Word = Vec<InputId>;

/// For each state, words that together tell it from the others: sorted, none a prefix of another.
pub(super) type Identifiers = Vec<Vec<Word>>;

/// The suite of the tests that are not prefixes of others.
pub(super) fn into_suite(mut tests: Vec<Word>) -> Suite {
    keep_maximal(&mut tests);
    tests.into_iter().collect()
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
