//! A beam search for one word that tells a state from many rivals, at the least cost.

use std::cell::Cell;

use rustc_hash::FxHashSet;

use crate::method::parts::Word;
use crate::method::parts::convergence::{Graph, Node};
use crate::{InputId, StateId, Transition};

/// What things cost, in symbols, for one state's identification.
pub(super) struct Prices<'a> {
    pub graph: &'a Graph<'a>,
    /// The state to identify.
    pub state: StateId,
    /// Getting a test to the place, before a word can start.
    pub start: f32,
    /// Words after the place at which a test ends, and so can go on for nothing.
    pub ends: &'a [Word],
    /// The share that this identification bears of applying a word to a rival.
    pub toll: f32,
    /// How fast the cost of further words grows with the rivals that are left.
    pub growth: f32,
    /// The worth of passing an unverified transition, which the same word begins to check.
    pub fresh: f32,
    /// The worth of a test that ends in each state.
    pub resting: &'a [f32],
    pub width: usize,
    /// Counts the steps of rivals.
    pub work: &'a Cell<usize>,
}

/// A rival on its way through a word.
#[derive(Clone, Copy)]
pub(super) struct Rival {
    pub origin: StateId,
    pub weight: f32,
    state: StateId,
    /// Its class, while the suite covers the way.
    node: Option<Node>,
    /// The inputs since the suite stopped covering it.
    uncovered: u32,
}

/// What an input does to a rival.
pub(super) enum Fate {
    /// The outputs differ, and showing so costs this much.
    Parted(f32),
    /// No longer word tells it apart.
    Lost,
    Alike(Rival),
}

/// The weights of rivals, and the symbols, that a word has run up.
#[derive(Clone, Copy, Default)]
struct Tally {
    cost: f32,
    lost: f32,
    /// Rivals that part only if the word is applied to them too, and what that costs.
    unpaid: f32,
    tolls: f32,
    alike: f32,
    /// The part of `alike` that is expected to be left in the end.
    stubborn: f32,
    parted_last: bool,
    /// A digest of where the rivals stand.
    digest: u64,
}

#[derive(Clone)]
struct Partial {
    word: Word,
    state: StateId,
    tally: Tally,
    rivals: Vec<Rival>,
}

impl Prices<'_> {
    pub fn rival(&self, state: StateId) -> Rival {
        Rival {
            origin: state,
            weight: 1.0,
            state,
            node: (self.toll > 0.0).then(|| self.graph.basis(state)),
            uncovered: 0,
        }
    }

    /// Applies an input, which `own` defines, to it and to a rival.
    #[inline(always)]
    pub fn fate(&self, own: Transition, rival: Rival, input: InputId) -> Fate {
        let spec = self.graph.job.spec;
        let Some(theirs) = spec.get(rival.state, input) else {
            return Fate::Lost;
        };
        let parted = spec.clash(own.output, theirs.output);
        if !parted && own.target == theirs.target {
            return Fate::Lost;
        }
        let node = rival.node.and_then(|node| self.graph.child(node, input));
        let uncovered = rival.uncovered + u32::from(node.is_none());
        match (parted, node) {
            (true, Some(_)) => Fate::Parted(0.0),
            (true, None) => Fate::Parted(self.toll * (self.start + uncovered as f32)),
            (false, _) => Fate::Alike(Rival {
                state: theirs.target,
                node,
                uncovered,
                ..rival
            }),
        }
    }

    /// The cost of one more input of the word.
    pub fn input(&self, state: StateId, input: InputId) -> f32 {
        if self.graph.is_verified(state, input) {
            1.0
        } else {
            1.0 - self.fresh
        }
    }

    /// The expected cost of the further words for rivals of some weight.
    fn further(&self, weight: f32) -> f32 {
        // A cheap stand-in for the logarithm, which also rounds alike on every platform.
        let words = if weight < 1.0 {
            weight
        } else {
            1.0 + self.growth * 4.0 * (weight.sqrt().sqrt() - 1.0)
        };
        (self.start + 2.0) * words
    }

    /// The cost with rivals of some weight still alike, and whether it includes the tolls.
    fn outlook(&self, tally: &Tally, alike: f32) -> (f32, bool) {
        let left = tally.lost + alike;
        let (paying, not) = (
            tally.tolls + self.further(left),
            self.further(left + tally.unpaid),
        );
        (tally.cost + paying.min(not), paying <= not)
    }

    /// Extends a word by an input, and gives each rival that stays alike to `keep`.
    #[inline]
    fn extend(&self, partial: &Partial, input: InputId, mut keep: impl FnMut(Rival)) -> Tally {
        let job = self.graph.job;
        let own = job.spec.step(partial.state, input);
        let mut tally = Tally {
            cost: partial.tally.cost + self.input(partial.state, input),
            alike: 0.0,
            stubborn: 0.0,
            parted_last: false,
            digest: u64::from(own.target.0),
            ..partial.tally
        };
        self.work.set(self.work.get() + partial.rivals.len() + 10);
        for &rival in &partial.rivals {
            match self.fate(own, rival, input) {
                Fate::Parted(toll) => {
                    tally.parted_last = true;
                    tally.tolls += toll;
                    tally.unpaid += if toll > 0.0 { rival.weight } else { 0.0 };
                }
                Fate::Lost => tally.lost += rival.weight,
                Fate::Alike(rival) => {
                    let Some(distance) = job.distances.between(own.target, rival.state) else {
                        tally.lost += rival.weight;
                        continue;
                    };
                    let handicap = distance as f32
                        + if rival.uncovered > 0 {
                            self.toll * 8.0
                        } else {
                            0.0
                        };
                    tally.alike += rival.weight;
                    tally.stubborn += rival.weight * handicap / (handicap + 3.0);
                    tally.digest = (tally.digest.rotate_left(23) ^ u64::from(rival.state.0))
                        .wrapping_mul(0x9e37_79b9_7f4a_7c15);
                    keep(rival);
                }
            }
        }
        tally
    }

    fn extended(&self, partial: &Partial, input: InputId) -> Partial {
        let mut rivals = Vec::new();
        Partial {
            tally: self.extend(partial, input, |rival| rivals.push(rival)),
            word: [&partial.word[..], &[input]].concat(),
            state: self.graph.job.spec.step(partial.state, input).target,
            rivals,
        }
    }

    /// The word with the best outlook, and whether it counts on paying tolls. The search stops
    /// early once the count of steps passes `deadline`.
    pub fn best_word(
        &self,
        rivals: &[Rival],
        ends: &[Word],
        deadline: usize,
    ) -> Option<(Word, bool)> {
        let job = self.graph.job;
        let empty = Partial {
            word: Word::new(),
            state: self.state,
            tally: Tally {
                cost: self.start,
                ..Tally::default()
            },
            rivals: rivals.to_vec(),
        };
        let mut beam = vec![empty];
        for end in ends {
            let mut partial = end
                .iter()
                .fold(beam[0].clone(), |at, &input| self.extended(&at, input));
            partial.tally.cost = 0.0;
            beam.push(partial);
        }
        let total: f32 = rivals.iter().map(|rival| rival.weight).sum();
        let distances = rivals
            .iter()
            .filter_map(|rival| job.distances.between(self.state, rival.state));
        let mut best = (f32::INFINITY, None);
        let mut seen = FxHashSet::default();
        for _ in 0..2 * distances.max()? + 6 {
            if beam.is_empty() || self.work.get() > deadline {
                break;
            }
            let mut options = Vec::new();
            for partial in &beam {
                for (input, target) in job.spec.moves(partial.state) {
                    let tally = self.extend(partial, input, |_| {});
                    let (cost, paying) = self.outlook(&tally, tally.alike);
                    let cost = cost - self.resting[target.index()];
                    let left = tally.lost + tally.alike + if paying { 0.0 } else { tally.unpaid };
                    if tally.parted_last && left < total - 0.5 && cost < best.0 {
                        best = (cost, Some(([&partial.word[..], &[input]].concat(), paying)));
                    }
                    if tally.alike > 0.0 {
                        options.push((
                            self.outlook(&tally, tally.stubborn).0,
                            tally,
                            partial,
                            input,
                        ));
                    }
                }
            }
            options.retain(|option| self.outlook(&option.1, 0.0).0 - self.start * 0.5 < best.0);
            options.sort_by(|a, b| a.0.total_cmp(&b.0));
            let new = options
                .into_iter()
                .filter(|option| seen.insert(option.1.digest));
            beam = new
                .take(self.width)
                .map(|(.., partial, input)| self.extended(partial, input))
                .collect();
        }
        best.1
    }
}
