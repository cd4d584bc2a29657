//! Harmonised state identifiers: every two states share a prefix that tells them apart.
//!
//! They come from adaptive experiments. An experiment applies a word to a group of states, parts
//! the group by its outputs, and goes on with each part from where it stands. States that it has
//! driven together can no longer part, so they get an experiment of their own.

use super::{Identifiers, Job, Word, keep_maximal, pairwise};
use crate::{InputId, StateId};

/// A state under experiment.
#[derive(Clone, Copy)]
pub(in crate::method) struct Probe {
    pub origin: StateId,
    pub at: StateId,
    /// Equal for probes whose outputs were equal.
    pub response: usize,
}

/// A probe on each of some states.
pub(in crate::method) fn probes(states: impl Iterator<Item = StateId>) -> Vec<Probe> {
    let probe = |origin| Probe {
        origin,
        at: origin,
        response: 0,
    };
    states.map(probe).collect()
}

/// Applies an input to probes that are sorted by response, and sorts them by response and position.
pub(in crate::method) fn advance(job: &Job, probes: &mut [Probe], input: InputId) {
    let mut responses = 0;
    for group in probes.chunk_by_mut(|a, b| a.response == b.response) {
        for probe in group.iter_mut() {
            let transition = job.spec.step(probe.at, input);
            (probe.at, probe.response) = (transition.target, transition.output.index());
        }
        group.sort_unstable_by_key(|probe| (probe.response, probe.at));
        for part in group.chunk_by_mut(|a, b| a.response == b.response) {
            part.iter_mut().for_each(|probe| probe.response = responses);
            responses += 1;
        }
    }
}

/// Harmonised identifiers that are short for the states that most transitions enter.
pub(in crate::method) fn identifiers(job: &Job) -> Identifiers {
    if !job.spec.is_plain() {
        return pairwise::identifiers(job);
    }
    let planner = Planner {
        job,
        weights: job.spec.arrivals(),
        overhead: job.spec.overhead(),
    };
    let mut identifiers = vec![Vec::new(); job.spec.len()];
    let mut open = vec![(probes(job.spec.state_ids()), Word::new())];
    while let Some((mut group, mut applied)) = open.pop() {
        if let Some(word) = planner.next_word(&group) {
            for &input in &word {
                advance(job, &mut group, input);
            }
            applied.extend(word);
            let parts = group.chunk_by(|a, b| a.response == b.response);
            open.extend(parts.map(|part| (part.to_vec(), applied.clone())));
            continue;
        }
        for probe in &group {
            identifiers[probe.origin.index()].push(applied.clone());
        }
        if group.len() > 1 {
            open.push((probes(group.iter().map(|probe| probe.origin)), Word::new()));
        }
    }
    identifiers.iter_mut().for_each(keep_maximal);
    identifiers
}

struct Planner<'a> {
    job: &'a Job<'a>,
    weights: Vec<usize>,
    overhead: f64,
}

impl Planner<'_> {
    /// A word that parts the group, unless it is better to start the group afresh.
    fn next_word(&self, group: &[Probe]) -> Option<Word> {
        let Job {
            spec, distances, ..
        } = self.job;
        let (a, b) = distances.closest(group.iter().map(|probe| probe.at))?;
        let (c, d) = distances.closest(group.iter().map(|probe| probe.origin))?;
        if distances.between(a, b)? > distances.between(c, d)? + self.overhead as usize {
            return None;
        }
        let mut best: Option<(f64, Word)> = None;
        let mut moved = Vec::new();
        for input in spec.input_ids() {
            let steps = group.iter().map(|probe| spec.step(probe.at, input));
            let output = spec.step(a, input).output;
            let mut word = vec![input];
            if steps.clone().all(|step| step.output == output) {
                let targets = steps.map(|step| step.target);
                if targets.clone().eq(group.iter().map(|probe| probe.at)) {
                    continue;
                }
                let Some((a, b)) = distances.closest(targets) else {
                    continue;
                };
                word.extend(distances.separator(spec, a, b)?);
            }
            moved.clear();
            moved.extend_from_slice(group);
            for &input in &word {
                advance(self.job, &mut moved, input);
            }
            let cost = self.outlook(&moved, word.len());
            if best.as_ref().is_none_or(|(least, _)| cost < *least) {
                best = Some((cost, word));
            }
        }
        best.map(|(_, word)| word)
    }

    /// An estimate of the symbols that a word and all that must follow it will cost.
    fn outlook(&self, probes: &[Probe], length: usize) -> f64 {
        const SYMBOLS_PER_BIT: f64 = 2.0;
        let mut cost = 0.0;
        for part in probes.chunk_by(|a, b| a.response == b.response) {
            let onward = length as f64 + SYMBOLS_PER_BIT * (part.len() as f64).log2();
            for merged in part.chunk_by(|a, b| a.at == b.at) {
                let afresh = match merged.len() {
                    1 => 0.0,
                    count => self.overhead * (0.5 + 0.5 * (count as f64).log2()),
                };
                let weights = merged
                    .iter()
                    .map(|probe| self.weights[probe.origin.index()]);
                cost += weights.sum::<usize>() as f64 * (onward + afresh);
            }
        }
        cost
    }
}
