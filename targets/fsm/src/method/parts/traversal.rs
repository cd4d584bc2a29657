//! The traversal: the state cover, and every defined word from it up to the job's horizon.

use super::{Job, Word};
use crate::method::MethodError;
use crate::{InputId, StateId, Suite};

/// A word of the traversal.
pub(in crate::method) struct Stop<'a> {
    pub word: &'a [InputId],
    /// The state that the word reaches.
    pub state: StateId,
    /// The states that the word enters after it leaves the state cover.
    pub visited: &'a [StateId],
    /// Whether the traversal ends here.
    pub last: bool,
}

/// Visits each word of the traversal, in alphabetical order.
pub(in crate::method) fn each<E>(
    job: &Job,
    mut visit: impl FnMut(Stop) -> Result<(), E>,
) -> Result<(), E> {
    let spec = job.spec;
    let (mut word, mut visited) = (Word::new(), Vec::new());
    // Each entry is a state, its level, and the word before it as a length and a last input.
    let mut stack = vec![(spec.initial(), 0, None)];
    while let Some((state, level, step)) = stack.pop() {
        if let Some((length, input)) = step {
            word.truncate(length);
            word.push(input);
        }
        visited.resize(level, state);
        if let Some(entered) = visited.last_mut() {
            *entered = state;
        }
        let waiting = stack.len();
        if !job.horizon.reached(&visited) {
            stack.extend(spec.moves(state).rev().map(|(input, target)| {
                let covered = level == 0 && spec.in_cover(state, input);
                (
                    target,
                    level + usize::from(!covered),
                    Some((word.len(), input)),
                )
            }));
        }
        visit(Stop {
            word: &word,
            state,
            visited: &visited,
            last: stack.len() == waiting,
        })?;
    }
    Ok(())
}

/// The number of words that end `k + 1` inputs past the state cover, found without listing them.
pub(in crate::method) fn width(job: &Job) -> usize {
    let spec = job.spec;
    let mut counts = vec![0_usize; spec.len()];
    for (_, _, target) in spec.uncovered() {
        counts[target.index()] += 1;
    }
    for _ in 0..job.options.extra_states {
        let before = std::mem::replace(&mut counts, vec![0; spec.len()]);
        for (state, _, transition) in spec.transitions() {
            let count = &mut counts[transition.target.index()];
            *count = count.saturating_add(before[state.index()]);
        }
    }
    counts.into_iter().fold(0, usize::saturating_add)
}

/// The suite in which `words(state, level)` follow each word that goes `level` inputs past the
/// state cover. `words` gives sorted, maximal, defined words.
///
/// The suite is measured before it is stored, and needs no prefix tree.
pub(in crate::method) fn suite<'w>(
    job: &Job,
    words: impl Fn(StateId, usize) -> &'w [Word],
) -> Result<Suite, MethodError> {
    let size = measure(job, &words)?;
    let mut suite = Suite::with_capacity(size.tests, size.symbols);
    tests(job, &words, |prefix, suffixes| {
        suffixes
            .iter()
            .for_each(|suffix| suite.push_joined(prefix, suffix));
        Ok(())
    })?;
    Ok(suite)
}

#[derive(Default)]
pub(in crate::method) struct Size {
    tests: usize,
    pub symbols: usize,
}

/// The size of [`suite`]. It stops counting, and refuses, at the size limit.
pub(in crate::method) fn measure<'w>(
    job: &Job,
    words: &impl Fn(StateId, usize) -> &'w [Word],
) -> Result<Size, MethodError> {
    let mut size = Size::default();
    tests(job, words, |prefix, suffixes| {
        size.tests += suffixes.len();
        size.symbols += suffixes
            .iter()
            .map(|suffix| prefix.len() + suffix.len())
            .sum::<usize>();
        job.options.admit(size.symbols)
    })?;
    Ok(size)
}

/// Gives each maximal test once, as a prefix and one of its suffixes.
fn tests<'w>(
    job: &Job,
    words: &impl Fn(StateId, usize) -> &'w [Word],
    mut emit: impl FnMut(&[InputId], &[&[InputId]]) -> Result<(), MethodError>,
) -> Result<(), MethodError> {
    // For each prefix of the current word, the words that must still follow it, sorted.
    let mut pending: Vec<Vec<&[InputId]>> = Vec::new();
    each(job, |stop| {
        let length = stop.word.len();
        if pending.len() == length {
            pending.push(Vec::new());
        }
        let (above, here) = pending.split_at_mut(length);
        let suffixes = &mut here[0];
        suffixes.clear();
        suffixes.extend(
            words(stop.state, stop.visited.len())
                .iter()
                .map(Vec::as_slice),
        );
        if let (Some(above), Some(&input)) = (above.last(), stop.word.last()) {
            let start = above.partition_point(|suffix| suffix[0] < input);
            for suffix in above[start..]
                .iter()
                .take_while(|suffix| suffix[0] == input)
            {
                insert_maximal(suffixes, &suffix[1..]);
            }
        }
        match (stop.last, suffixes.is_empty()) {
            (true, true) if length > 0 => emit(stop.word, &[&[]]),
            (true, false) => emit(stop.word, suffixes),
            _ => Ok(()),
        }
    })
}

/// Adds a word to sorted, maximal words, and keeps them so.
fn insert_maximal<'w>(words: &mut Vec<&'w [InputId]>, word: &'w [InputId]) {
    let at = words.partition_point(|other| *other < word);
    if word.is_empty() || words.get(at).is_some_and(|next| next.starts_with(word)) {
        return;
    }
    match words[..at].last_mut() {
        Some(before) if word.starts_with(before) => *before = word,
        _ => words.insert(at, word),
    }
}
