//! Identifiers made for one state: words that together tell it from its rivals.

use std::cell::Cell;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::beam::{Fate, Prices, Rival};
use crate::method::MethodError;
use crate::method::parts::convergence::Graph;
use crate::method::parts::{Identifiers, Job, Word, keep_maximal};
use crate::{InputId, StateId};

/// The steps for all states' own identifiers: so many for each transition, up to a limit.
const STEPS_PER_TRANSITION: usize = 40_000;
const STEPS: usize = 200_000_000;
const ROUNDS: usize = 24;

/// Words that tell a state from each of some rivals.
#[derive(Clone)]
pub(super) struct Plan {
    pub words: Vec<Word>,
    /// The rivals that have yet to be given a word: each with the word's position and length.
    pub debts: Vec<(StateId, usize, usize)>,
    pub cost: f32,
}

impl Prices<'_> {
    /// The length at which a word tells the state from a rival, and the toll.
    fn parting(&self, word: &[InputId], mut rival: Rival) -> Option<(usize, f32)> {
        let steps = self.graph.job.spec.walk(self.state, word);
        for (index, (own, &input)) in steps.zip(word).enumerate() {
            self.work.set(self.work.get() + 1);
            match self.fate(own, rival, input) {
                Fate::Parted(toll) => return Some((index + 1, toll)),
                Fate::Lost => return None,
                Fate::Alike(onward) => rival = onward,
            }
        }
        None
    }

    /// Chooses words one by one until no rival is left, unless that takes more than `steps`.
    pub fn search(&self, rivals: &[Rival], steps: usize) -> Option<Vec<Word>> {
        let deadline = self.work.get() + steps;
        let job = self.graph.job;
        let (mut left, mut ends) = (rivals.to_vec(), self.ends.to_vec());
        let mut words = Vec::new();
        while let Some(first) = left.first() {
            if self.work.get() > deadline {
                return None;
            }
            let (word, paying) = self.best_word(&left, &ends, deadline).unwrap_or_else(|| {
                let shortest = job.distances.separator(job.spec, self.state, first.origin);
                (shortest.expect("a rival can be told apart"), true)
            });
            left.retain(|&rival| {
                self.parting(&word, rival)
                    .is_none_or(|(_, toll)| toll > 0.0 && !paying)
            });
            ends.retain(|end| !word.starts_with(end));
            words.push(word);
        }
        Some(words)
    }

    /// Cuts words that tell the state from all the rivals down to what is needed, and prices them.
    pub fn plan(&self, words: &[Word], rivals: &[Rival]) -> Plan {
        let partings = |word: &Word| {
            rivals
                .iter()
                .map(|&rival| self.parting(word, rival))
                .collect()
        };
        let mut partings: Vec<Vec<_>> = words.iter().map(partings).collect();
        // For each rival, only its cheapest partings count.
        let mut ways = vec![0; rivals.len()];
        for (rival, ways) in ways.iter_mut().enumerate() {
            let tolls = partings.iter().filter_map(|row| Some(row[rival]?.1));
            let least = tolls
                .reduce(f32::min)
                .expect("the words identify the state");
            for row in &mut partings {
                row[rival].take_if(|parting| parting.1 > least);
                *ways += usize::from(row[rival].is_some());
            }
        }
        let mut plan = Plan {
            words: Vec::new(),
            debts: Vec::new(),
            cost: 0.0,
        };
        let mut settled = vec![false; rivals.len()];
        for (word, row) in words.iter().zip(partings) {
            let parted = row
                .iter()
                .enumerate()
                .filter_map(|(rival, parting)| Some((rival, (*parting)?)));
            let only = parted.clone().filter(|&(rival, _)| ways[rival] == 1);
            let needed = only.map(|(_, (length, _))| length).max().unwrap_or(0);
            for (rival, (length, toll)) in parted {
                if length > needed {
                    ways[rival] -= 1;
                } else if !std::mem::replace(&mut settled[rival], true) && toll > 0.0 {
                    plan.debts
                        .push((rivals[rival].origin, plan.words.len(), length));
                    plan.cost += toll;
                }
            }
            if needed > 0 {
                plan.cost += self.word(&word[..needed]);
                plan.words.push(word[..needed].to_vec());
            }
        }
        plan
    }

    /// The cost of applying a word at the place.
    fn word(&self, word: &[InputId]) -> f32 {
        if self.ends.iter().any(|end| end.starts_with(word)) {
            return 0.0;
        }
        let spec = self.graph.job.spec;
        let continued = self
            .ends
            .iter()
            .filter(|end| word.starts_with(end))
            .map(Vec::len)
            .max();
        let (done, rest) = word.split_at(continued.unwrap_or(0));
        let mut cost = continued.map_or(self.start, |_| 0.0);
        let mut state = spec.after(self.state, done);
        for &input in rest {
            cost += self.input(state, input);
            state = spec.step(state, input).target;
        }
        cost - self.resting[state.index()]
    }

    /// Every other state that some word tells from the state.
    pub fn all_rivals(&self) -> Vec<Rival> {
        let job = self.graph.job;
        let differs = |&other: &StateId| job.distances.between(self.state, other).is_some();
        job.spec
            .state_ids()
            .filter(differs)
            .map(|other| self.rival(other))
            .collect()
    }
}

/// Whether no test gets anywhere else from each state.
pub(super) fn traps(job: &Job) -> Vec<bool> {
    let is_trap = |state| job.spec.moves(state).all(|(_, target)| target == state);
    job.spec.state_ids().map(is_trap).collect()
}

/// For each state, the cheapest identifier found if the rivals' responses cost nothing.
/// States share the effort by how many transitions enter them.
pub(super) fn own(
    job: &Job,
    harmonised: &Identifiers,
    rng: &mut ChaCha8Rng,
) -> Result<Identifiers, MethodError> {
    let spec = job.spec;
    let graph = Graph::with_cover(job)?;
    let arrivals = spec.arrivals();
    let share = STEPS_PER_TRANSITION.min(STEPS / arrivals.iter().sum::<usize>());
    let start = spec.overhead() as f32;
    let worth = |trap| if trap { 0.0 } else { 0.5 * (start - 1.0) };
    let resting: Vec<f32> = traps(job).into_iter().map(worth).collect();
    let mut identifiers = harmonised.clone();
    for (state, words) in spec.state_ids().zip(&mut identifiers) {
        let steps = share * arrivals[state.index()];
        let one_input = spec.len() * spec.inputs().len().max(1);
        if steps < 4 * one_input {
            continue;
        }
        let work = Cell::new(0);
        let mut prices = Prices {
            graph: &graph,
            state,
            start,
            ends: &[],
            toll: 0.0,
            growth: 0.0,
            fresh: 0.0,
            resting: &resting,
            width: (steps / one_input / 64).clamp(2, 24),
            work: &work,
        };
        let mut rivals = prices.all_rivals();
        let mut best = prices.plan(words, &rivals);
        for _ in 0..ROUNDS {
            prices.growth = rng.random_range(0.1..1.0);
            let Some(found) = prices.search(&rivals, steps.saturating_sub(work.get())) else {
                break;
            };
            // The rivals that were left to the last word get more attention in the next round.
            let earlier = &found[..found.len().saturating_sub(1)];
            for rival in &mut rivals {
                if earlier
                    .iter()
                    .all(|word| spec.separates(word, state, rival.origin).is_none())
                {
                    rival.weight += rng.random_range(1.0..2.0) * rival.weight.sqrt();
                }
            }
            let plan = prices.plan(&found, &rivals);
            if plan.cost < best.cost {
                best = plan;
            }
        }
        *words = best.words;
        keep_maximal(words);
    }
    Ok(identifiers)
}
