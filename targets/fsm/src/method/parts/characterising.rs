//! Characterising sets, and each state's identifier within one.

use std::cmp::Reverse;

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
    loop {
        let alike = running.chunk_by(|a, b| a.response == b.response);
        running = alike
            .filter(|part| part.len() > 1)
            .flatten()
            .copied()
            .collect();
        let restart = |probe: &Probe| Probe {
            at: probe.origin,
            ..*probe
        };
        let afresh: Vec<Probe> = running.iter().map(restart).collect();
        let Some((rate, mut word)) = best_word(job, &afresh, job.spec.overhead()) else {
            keep_maximal(&mut words);
            return words;
        };
        match (words.last_mut(), best_word(job, &running, 0.0)) {
            (Some(last), Some((onward_rate, onward))) if onward_rate >= rate => {
                word = onward;
                last.extend(&word);
            }
            _ => {
                running = afresh;
                words.push(word.clone());
            }
        }
        for input in word {
            advance(job, &mut running, input);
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
    let parts_any = |&input: &InputId| {
        let output = |probe: &Probe| spec.step(probe.at, input).output;
        let mixed = |group: &&[Probe]| group.iter().any(|probe| output(probe) != output(&group[0]));
        groups.iter().any(mixed)
    };
    let mut candidates: Vec<Word> = spec
        .input_ids()
        .filter(parts_any)
        .map(|input| vec![input])
        .collect();
    groups.sort_by_key(|group| Reverse(group.len()));
    let separators = groups.iter().filter_map(|group| {
        let (a, b) = distances.closest(group.iter().map(|probe| probe.at))?;
        distances.separator(spec, a, b)
    });
    candidates.extend(separators.take(SEPARATORS));
    candidates.sort_unstable();
    candidates.dedup();
    let before = doubt(probes);
    let rated = candidates.into_iter().map(|word| {
        let mut moved = probes.to_vec();
        for &input in &word {
            advance(job, &mut moved, input);
        }
        (
            (before - doubt(&moved)) / (overhead + word.len() as f64),
            word,
        )
    });
    rated.max_by(|a, b| a.0.total_cmp(&b.0))
}

/// The bits that are still missing to name every probe's origin.
fn doubt(probes: &[Probe]) -> f64 {
    let groups = probes.chunk_by(|a, b| a.response == b.response);
    groups
        .map(|group| group.len() as f64 * (group.len() as f64).log2())
        .sum()
}

/// For each state, few prefixes of a characterising set's words that tell it from all the others.
pub(in crate::method) fn identifiers(job: &Job, set: &[Word]) -> Identifiers {
    let spec = job.spec;
    let identify = |state: StateId, first: Word, mut rivals: Vec<StateId>| {
        let mut words = vec![first];
        rivals.retain(|&rival| rival != state);
        while !rivals.is_empty() {
            let merit = |word: &&Word| {
                let lengths = rivals
                    .iter()
                    .filter_map(|&rival| spec.separates(word, state, rival));
                (lengths.clone().count(), Reverse(lengths.max()))
            };
            let word = set.iter().max_by_key(merit).expect("the set characterises");
            let length = merit(&word).1.0.expect("the set characterises");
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
