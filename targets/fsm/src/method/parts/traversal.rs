//! Suites of the form state cover · all words of up to `k + 1` inputs · identifying words.

use super::{Job, Word, keep_maximal};
use crate::method::MethodError;
use crate::{InputId, StateId, Suite};

/// Builds the suite in which `words(state, level)` follow each word that goes `level` inputs past
/// the state cover, for levels up to the extra states plus one. `words` gives sorted, maximal words.
///
/// The suite is measured before it is stored, and needs no prefix tree.
pub(in crate::method) fn suite<'w>(
    job: &Job,
    words: impl Fn(StateId, usize) -> &'w [Word],
) -> Result<Suite, MethodError> {
    admit(job)?;
    let mut symbols = 0;
    visit(job, &words, |prefix, suffix| {
        symbols += prefix.len() + suffix.len();
        job.options.admit(symbols)
    })?;
    let mut suite = Suite::default();
    let mut test = Word::new();
    visit(job, &words, |prefix, suffix| {
        test.clear();
        test.extend_from_slice(prefix);
        test.extend_from_slice(suffix);
        suite.push(&test);
        Ok(())
    })?;
    Ok(suite)
}

/// For each state, how many words reach it `k + 1` inputs past the state cover. Refuses at once
/// where even one symbol for each of them passes the size limit.
pub(in crate::method) fn admit(job: &Job) -> Result<Vec<usize>, MethodError> {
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
    job.options.admit(
        counts
            .iter()
            .fold(0, |sum, &count| count.saturating_add(sum)),
    )?;
    Ok(counts)
}

/// A word of the traversal that is yet to be visited.
struct Branch<'w> {
    state: StateId,
    level: usize,
    /// The length of the word before its last input, and that input.
    last: Option<(usize, InputId)>,
    /// What is left of the identifying words of its prefixes that run through it.
    inherited: Vec<&'w [InputId]>,
}

/// Gives each maximal test once, as a prefix and a suffix.
fn visit<'w>(
    job: &Job,
    words: &impl Fn(StateId, usize) -> &'w [Word],
    mut emit: impl FnMut(&[InputId], &[InputId]) -> Result<(), MethodError>,
) -> Result<(), MethodError> {
    let spec = job.spec;
    let mut path = Word::new();
    let mut suffixes = Vec::new();
    let mut stack = vec![Branch {
        state: spec.initial(),
        level: 0,
        last: None,
        inherited: Vec::new(),
    }];
    while let Some(branch) = stack.pop() {
        let Branch { state, level, .. } = branch;
        if let Some((length, input)) = branch.last {
            path.truncate(length);
            path.push(input);
        }
        suffixes.clear();
        suffixes.extend(words(state, level).iter().map(Vec::as_slice));
        if !branch.inherited.is_empty() {
            suffixes.extend(branch.inherited);
            keep_maximal(&mut suffixes);
        }
        if level > job.options.extra_states || spec.moves(state).next().is_none() {
            if suffixes.is_empty() && !path.is_empty() {
                emit(&path, &[])?;
            }
            suffixes.iter().try_for_each(|suffix| emit(&path, suffix))?;
            continue;
        }
        for (input, target) in spec.moves(state).rev() {
            let first = suffixes.partition_point(|suffix| suffix[0] < input);
            let covered = level == 0 && spec.in_cover(state, input);
            stack.push(Branch {
                state: target,
                level: level + usize::from(!covered),
                last: Some((path.len(), input)),
                inherited: suffixes.drain(first..).map(|suffix| &suffix[1..]).collect(),
            });
        }
    }
    Ok(())
}
