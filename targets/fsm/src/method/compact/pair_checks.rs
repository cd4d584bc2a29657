//! The words that [`one_extra`](super::one_extra) must apply after each transition into a state,
//! and after its access word.

use std::collections::BTreeSet;

use crate::method::parts::{Identifiers, Job, Word};
use crate::{InputId, StateId};

/// The stage of a word that must follow the transition's access word directly.
pub(super) const DIRECT: u32 = 0;

/// A word, and the stage of the proof at which its response is needed.
pub(super) struct Check {
    pub word: Word,
    pub stage: u32,
}

/// The checks of one state.
pub(super) struct Checks {
    /// By input: the stage at which the proof settles where it takes a copy of the state.
    pub stages: Vec<u32>,
    /// Sorted by the stage of their first input. None is a prefix of another.
    pub list: Vec<Check>,
    /// By stage: the position of the first check whose first input has that stage.
    offsets: Vec<usize>,
}

impl Checks {
    /// `order` has the state's defined inputs, in the order of their stages.
    pub fn new(
        job: &Job,
        state: StateId,
        order: &[InputId],
        harmonised: &Identifiers,
        own: &Identifiers,
    ) -> Self {
        let spec = job.spec;
        let mut checks = Self {
            stages: vec![u32::MAX; spec.inputs().len()],
            list: Vec::new(),
            offsets: vec![0],
        };
        for (stage, &input) in (DIRECT + 1..).zip(order) {
            checks.stages[input.index()] = stage;
            checks.offsets.push(checks.list.len());
            let words = &own[spec.step(state, input).target.index()];
            let suffixes = words
                .iter()
                .map(Vec::as_slice)
                .chain(words.is_empty().then_some(&[][..]));
            checks.list.extend(suffixes.map(|suffix| Check {
                word: [&[input], suffix].concat(),
                stage,
            }));
        }
        for word in &harmonised[state.index()] {
            checks.require(word, DIRECT);
        }
        // A copy of the state must fail its successors' identifiers, or it could loop unseen.
        for (stage, &input) in (DIRECT + 1..).zip(order) {
            let successor = spec.step(state, input).target;
            let prefixes = own[successor.index()]
                .iter()
                .filter_map(|word| Some(&word[..spec.separates(word, state, successor)?]));
            let cost = |prefix: &&[InputId]| match checks.holder(prefix) {
                Some(index) => (0, checks.list[index].stage as usize),
                None => (1, prefix.len()),
            };
            if let Some(prefix) = prefixes.min_by_key(cost) {
                checks.require(prefix, stage);
            }
        }
        checks
    }

    /// The position of the first check whose first input has at least this stage.
    pub fn first_at(&self, stage: u32) -> usize {
        *self.offsets.get(stage as usize).unwrap_or(&self.list.len())
    }

    /// The positions of the checks that start with a defined input.
    pub fn starting(&self, input: InputId) -> std::ops::Range<usize> {
        let stage = self.stages[input.index()];
        self.first_at(stage)..self.first_at(stage + 1)
    }

    /// Of the checks that start with a word, the one of the earliest stage.
    fn holder(&self, word: &[InputId]) -> Option<usize> {
        let holders = self
            .starting(word[0])
            .filter(|&index| self.list[index].word.starts_with(word));
        holders.min_by_key(|&index| self.list[index].stage)
    }

    /// Makes some check show the response to a word by a stage.
    fn require(&mut self, word: &[InputId], stage: u32) {
        let range = self.starting(word[0]);
        let shorter = range
            .clone()
            .find(|&index| word.starts_with(&self.list[index].word));
        let Some(index) = self.holder(word).or(shorter) else {
            let later = &mut self.offsets[self.stages[word[0].index()] as usize + 1..];
            later.iter_mut().for_each(|offset| *offset += 1);
            let word = word.to_vec();
            return self.list.insert(range.end, Check { word, stage });
        };
        let check = &mut self.list[index];
        check.stage = check.stage.min(stage);
        if check.word.len() < word.len() {
            check.word = word.to_vec();
        }
    }
}

/// For each state, its harmonised identifier and what tells it from the others by their own.
pub(super) fn basis_words(job: &Job, harmonised: &Identifiers, own: &Identifiers) -> Identifiers {
    let spec = job.spec;
    let special = Vec::from_iter(
        spec.state_ids()
            .filter(|state| own[state.index()] != harmonised[state.index()]),
    );
    let words_of = |state: StateId| {
        let mut words = BTreeSet::from_iter(harmonised[state.index()].iter().map(Vec::as_slice));
        for &other in &special {
            let prefixes = own[other.index()]
                .iter()
                .filter_map(|word| Some(&word[..spec.separates(word, state, other)?]));
            let is_new = |prefix: &[InputId]| {
                words
                    .range::<&[InputId], _>(prefix..)
                    .next()
                    .is_none_or(|word| !word.starts_with(prefix))
            };
            let prefix = prefixes.min_by_key(|prefix| (is_new(prefix), prefix.len()));
            words.extend(prefix);
        }
        words.into_iter().map(<[InputId]>::to_vec).collect()
    };
    spec.state_ids().map(words_of).collect()
}
