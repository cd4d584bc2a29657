//! Characterising sets, and each state's identifier within one.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::harmonised::{Probe, advance, probes};
use super::{Identifiers, Job, Spec, Word, keep_maximal, pairwise};
use crate::{InputId, StateId};

/// Few words that together tell every two states apart.
///
/// Each word costs a test for every transition, so a word is extended for as long as that parts
/// more pairs for each symbol than a new word would.
pub(in crate::method) fn set(job: &Job) -> Vec<Word> {
    let mut words = Vec::new();
    if !job.spec.is_plain() {
        words.extend(pairwise::identifiers(job).into_iter().flatten());
        keep_maximal(&mut words);
        return words;
    }
    let mut running = probes(job.spec.state_ids());
    // What a new word gains only falls, so it is looked at again only when it might win.
    let mut fresh_rate = f64::INFINITY;
    loop {
        let alike = running.chunk_by(|a, b| a.response == b.response);
        running = alike
            .filter(|part| part.len() > 1)
            .flatten()
            .copied()
            .collect();
        let mut onward = words.last().and_then(|_| best_word(job, &running, 0.0));
        if onward.as_ref().is_none_or(|(rate, _)| *rate < fresh_rate) {
            let restart = |probe: &Probe| Probe {
                at: probe.origin,
                ..*probe
            };
            let afresh: Vec<Probe> = running.iter().map(restart).collect();
            let Some(fresh) = best_word(job, &afresh, job.spec.overhead()) else {
                keep_maximal(&mut words);
                return words;
            };
            fresh_rate = fresh.0;
            if onward.as_ref().is_none_or(|(rate, _)| *rate < fresh_rate) {
                (running, onward) = (afresh, Some(fresh));
                words.push(Word::new());
            }
        }
        for input in onward.into_iter().flat_map(|(_, word)| word) {
            advance(job, &mut running, input);
            words.last_mut().expect("a word is begun").push(input);
        }
    }
}

/// The word that gains most for each symbol, among single inputs and a few groups' separators.
fn best_word(job: &Job, probes: &[Probe], overhead: f64) -> Option<(f64, Word)> {
    const SEPARATORS: usize = 8;
    let Job {
        spec, distances, ..
    } = job;
    let mut groups: Vec<_> = probes.chunk_by(|a, b| a.response == b.response).collect();
    let before: f64 = groups.iter().map(|group| doubt(group.len())).sum();
    let mut best: Option<(f64, Word)> = None;
    let mut offer = |word: &[InputId], gain: f64| {
        let rate = gain / (overhead + word.len() as f64);
        if best.as_ref().is_none_or(|best| rate > best.0) {
            best = Some((rate, word.to_vec()));
        }
    };

    // Single inputs are rated by counting their outputs, which is quicker than applying them.
    let mut gains = vec![0.0; spec.inputs().len()];
    let mut counts = vec![0; spec.outputs().len()];
    for group in &groups {
        let whole = doubt(group.len());
        for (input, gain) in spec.input_ids().zip(&mut gains) {
            let outputs = group
                .iter()
                .map(|probe| spec.step(probe.at, input).output.index());
            let first = spec.step(group[0].at, input).output.index();
            if outputs.clone().any(|output| output != first) {
                outputs.clone().for_each(|output| counts[output] += 1);
                let parts = outputs.map(|output| doubt(std::mem::take(&mut counts[output])));
                *gain += whole - parts.sum::<f64>();
            }
        }
    }
    for (input, gain) in spec.input_ids().zip(gains).filter(|(_, gain)| *gain > 0.0) {
        offer(&[input], gain);
    }

    groups.sort_by_key(|group| Reverse(group.len()));
    let pairs = groups
        .iter()
        .filter_map(|group| distances.closest(group.iter().map(|probe| probe.at)));
    let longer = pairs
        .take(SEPARATORS)
        .filter(|&(a, b)| distances.between(a, b) > Some(1));
    let words: BTreeSet<Word> = longer
        .filter_map(|(a, b)| distances.separator(spec, a, b))
        .collect();
    for word in words {
        let mut moved = probes.to_vec();
        word.iter()
            .for_each(|&input| advance(job, &mut moved, input));
        let parts = moved.chunk_by(|a, b| a.response == b.response);
        offer(
            &word,
            before - parts.map(|part| doubt(part.len())).sum::<f64>(),
        );
    }
    best
}

/// The bits that it takes to name each of so many states that are alike.
fn doubt(states: usize) -> f64 {
    if states < 2 {
        0.0
    } else {
        states as f64 * (states as f64).log2()
    }
}

/// For each state, few prefixes of a characterising set's words that tell it from all the others.
pub(in crate::method) fn identifiers(job: &Job, set: &[Word]) -> Identifiers {
    let spec = job.spec;
    let identify = |state: StateId, first: Word, mut rivals: Vec<StateId>| {
        let mut words = vec![first];
        rivals.retain(|&rival| rival != state);
        while !rivals.is_empty() {
            let rated = set.iter().map(|word| {
                let lengths = rivals
                    .iter()
                    .filter_map(|&rival| spec.separates(word, state, rival));
                let (count, length) = lengths.fold((0, 0), |(count, most), length| {
                    (count + 1, length.max(most))
                });
                (count, Reverse(length), word)
            });
            let best = rated.max_by_key(|&(count, length, _)| (count, length));
            let (_, Reverse(length), word) = best
                .filter(|best| best.0 > 0)
                .expect("the set characterises");
            rivals.retain(|&rival| spec.separates(word, state, rival).is_none());
            words.push(word[..length].to_vec());
        }
        keep_maximal(&mut words);
        words
    };
    let starts = spec.state_ids().zip(first_words(job, set));
    starts
        .map(|(state, (word, rivals))| identify(state, word, rivals))
        .collect()
}

/// For each state, the prefix that leaves it the fewest rivals, and those rivals. Partitions find
/// it without comparing all pairs; where there are none, a state starts with no word.
fn first_words(job: &Job, set: &[Word]) -> impl Iterator<Item = (Word, Vec<StateId>)> {
    let spec = job.spec;
    let mut partitions = vec![probes(spec.state_ids())];
    // For each state: rivals, the prefix, and the partition and position that list the rivals.
    let mut best = vec![(spec.len(), &[][..], 0, 0); spec.len()];
    for word in set.iter().filter(|_| spec.is_plain()) {
        let mut moved = probes(spec.state_ids());
        // Each state's number of rivals, and the length that brought it so low.
        let mut reached = vec![(spec.len(), 0); spec.len()];
        for (index, &input) in word.iter().enumerate() {
            advance(job, &mut moved, input);
            for part in moved.chunk_by(|a, b| a.response == b.response) {
                for probe in part {
                    let entry = &mut reached[probe.origin.index()];
                    *entry = (part.len(), index + 1).min(*entry);
                }
            }
        }
        for (position, probe) in moved.iter().enumerate() {
            let (rivals, length) = reached[probe.origin.index()];
            let entry = &mut best[probe.origin.index()];
            if (rivals, length) < (entry.0, entry.1.len()) {
                let start = moved[..position].partition_point(|p| p.response < probe.response);
                *entry = (rivals, &word[..length], partitions.len(), start);
            }
        }
        partitions.push(moved);
    }
    best.into_iter()
        .map(move |(count, word, partition, start)| {
            let rivals = partitions[partition][start..][..count].iter();
            (word.to_vec(), rivals.map(|probe| probe.origin).collect())
        })
}

/// A set of words as each state can take it: on a partial machine, as far as it is defined.
pub(in crate::method) struct Applied(Identifiers);

impl Applied {
    pub fn new(spec: &Spec, mut set: Vec<Word>) -> Self {
        keep_maximal(&mut set);
        if spec.is_complete() {
            return Self(vec![set]);
        }
        let cut = |state| {
            let defined = |word: &Word| word[..spec.walk(state, word).count()].to_vec();
            let mut words = set.iter().map(defined).collect();
            keep_maximal(&mut words);
            words
        };
        Self(spec.state_ids().map(cut).collect())
    }

    pub fn at(&self, state: StateId) -> &[Word] {
        self.0.get(state.index()).unwrap_or(&self.0[0])
    }
}
