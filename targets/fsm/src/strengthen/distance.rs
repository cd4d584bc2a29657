//! How many inputs it takes to kill one mutant, from wherever a test can leave it.

use super::herd::{Herd, Member, Place};
use crate::StateId;
use homhunt_search::Rows;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

const NONE: u32 = u32::MAX;

/// A state of the original, and one of the mutant.
type Pair = (StateId, Place);

/// The product of the original and a mutant, from where both are in one state up to where one input kills it.
///
/// The pairs beyond those are as many as the square of the states, and few are ever asked about.
pub(super) struct Distances<'a> {
    herd: &'a Herd<'a>,
    member: Member,
    /// The numbers of the pairs that are apart. One that is in step has its state's.
    apart: FxHashMap<Pair, usize>,
    /// By pair, the length of a shortest word that kills the mutant.
    lengths: Vec<u32>,
}

impl<'a> Distances<'a> {
    pub fn new(herd: &'a Herd<'a>, member: Member) -> Self {
        let machine = herd.machine;
        let mut this = Self {
            herd,
            member,
            apart: FxHashMap::default(),
            lengths: Vec::new(),
        };
        let mut pairs: Vec<Pair> = machine
            .state_ids()
            .map(|state| (state, state.into()))
            .collect();
        let (mut edges, mut queue, mut next) = (Vec::new(), VecDeque::new(), Vec::new());
        while let Some(&pair) = pairs.get(this.lengths.len()) {
            let (from, dies) = (this.lengths.len(), this.successors(pair, &mut next));
            for to in next.drain(..).filter(|_| !dies) {
                let number = this.number(to).unwrap_or_else(|| {
                    this.apart.insert(to, pairs.len());
                    pairs.push(to);
                    pairs.len() - 1
                });
                edges.push((number, from));
            }
            queue.extend(dies.then_some(from));
            this.lengths.push(if dies { 1 } else { NONE });
        }
        let sources = Rows::grouped(edges.iter().copied());
        while let Some(pair) = queue.pop_front() {
            for &source in sources.row(pair) {
                if this.lengths[source] == NONE {
                    this.lengths[source] = this.lengths[pair] + 1;
                    queue.push_back(source);
                }
            }
        }
        this
    }

    /// Adds the pairs that follow one, and says whether some input kills the mutant instead.
    fn successors(&self, (state, place): Pair, next: &mut Vec<Pair>) -> bool {
        let machine = self.herd.machine;
        let defined = machine.input_ids().zip(machine.row(state));
        defined
            .filter_map(|(input, to)| Some((input, (*to)?)))
            .any(|(input, to)| {
                let place = self.herd.follow(self.member, place, input, to.output);
                next.extend(place.map(|place| (to.target, place)));
                place.is_none()
            })
    }

    #[inline]
    fn number(&self, (state, place): Pair) -> Option<usize> {
        match place == state.into() {
            true => Some(state.index()),
            false => self.apart.get(&(state, place)).copied(),
        }
    }

    /// The length of a shortest word that kills the mutant from here, if any does.
    pub fn get(&self, state: StateId, place: Place) -> Option<u32> {
        let known = self
            .number((state, place))
            .map(|number| self.lengths[number]);
        Some(known.unwrap_or_else(|| self.search((state, place)))).filter(|&length| length != NONE)
    }

    /// A breadth-first search, as far as the pairs whose lengths are known.
    fn search(&self, from: Pair) -> u32 {
        let (mut level, mut seen, mut best) = (vec![from], FxHashSet::default(), NONE);
        let mut depth = 0;
        while !level.is_empty() && depth + 1 < best {
            for pair in std::mem::take(&mut level) {
                match self.number(pair) {
                    Some(number) => best = best.min(self.lengths[number].saturating_add(depth)),
                    None if seen.insert(pair) && self.successors(pair, &mut level) => {
                        return best.min(depth + 1);
                    }
                    None => {}
                }
            }
            depth += 1;
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{self, Shape};
    use crate::{Mutants, Original, operator};
    use homhunt_search::{FomId, Hom, Rng};
    use rand::SeedableRng;

    #[test]
    fn every_length_is_that_of_a_plain_search() {
        let machine =
            random::machine(Shape::complete(9, 2, 2), &mut Rng::seed_from_u64(1)).unwrap();
        let mutants = Mutants::new(Original::new(machine.clone(), None), &operator::names());
        let homs: Vec<_> = FomId::all(mutants.len())
            .map(|fom| Hom::from([fom]))
            .collect();
        let herd = Herd::new(&mutants, &homs);
        for member in Member::all(homs.len()) {
            let distances = Distances::new(&herd, member);
            for (a, b) in machine
                .state_ids()
                .flat_map(|a| machine.state_ids().map(move |b| (a, b)))
            {
                let mut level = FxHashSet::from_iter([(a, b.into())]);
                let plain = (1..30).find(|_| {
                    let mut next = Vec::new();
                    let dies = level
                        .iter()
                        .any(|&pair| distances.successors(pair, &mut next));
                    level = next.into_iter().collect();
                    dies
                });
                assert_eq!(distances.get(a, b.into()), plain);
            }
        }
    }
}
