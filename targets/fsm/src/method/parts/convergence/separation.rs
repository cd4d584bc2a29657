//! Which words a suite tells apart, and the cheapest way to tell two more apart.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::cursor::Cursor;
use super::{Graph, Node};
use crate::method::MethodError;
use crate::method::parts::Word;
use crate::{InputId, StateId};

/// The search for a cheapest suffix tries every input from this many pairs of places at most,
/// and from no more once it has tried `STEPS` inputs.
const EXPANSIONS: usize = 24;
const STEPS: usize = 500;

/// The most equally cheap suffixes that are compared.
const TIES: usize = 32;

/// The most rivals on which equally cheap suffixes are compared.
const SAMPLE: usize = 64;

/// A word, as a class and the inputs after it. A test that ends on the way can be extended.
pub(in crate::method) type Place<'a> = (Node, &'a [InputId]);

impl Graph<'_> {
    /// The classes among `others` that could be told from a class, but are not yet.
    pub fn alike(&self, node: Node, others: impl IntoIterator<Item = Node>) -> Vec<Node> {
        let (spec, distances) = (self.job.spec, &self.job.distances);
        let differ = |a, b| distances.between(self.state(a), self.state(b)).is_some();
        let others: Vec<Node> = others
            .into_iter()
            .filter(|&other| differ(node, other))
            .collect();
        let mut apart = vec![false; others.len()];
        // Every cycle passes through the basis, so only there can a pair come up again.
        let mut seen = FxHashSet::default();
        let mut stack = vec![(node, Vec::from_iter(others.iter().copied().enumerate()))];
        while let Some((here, mut beside)) = stack.pop() {
            if self.basis_apart && self.is_basis(here) {
                beside.retain(|&(index, there)| {
                    apart[index] |= self.is_basis(there) && differ(here, there);
                    seen.insert((index, here, there))
                });
            }
            for (input, next) in self.children(here) {
                beside.retain(|&(index, _)| !apart[index]);
                if beside.is_empty() {
                    break;
                }
                let own = spec.step(self.state(here), input);
                let mut onward = Vec::new();
                for &(index, there) in &beside {
                    let Some(child) = self.child(there, input) else {
                        continue;
                    };
                    let theirs = spec.step(self.state(there), input);
                    if spec.clash(own.output, theirs.output) {
                        apart[index] = true;
                    } else if own.target != theirs.target {
                        onward.push((index, child));
                    }
                }
                if !onward.is_empty() {
                    stack.push((next, onward));
                }
            }
        }
        let verdicts = others.into_iter().zip(apart);
        verdicts
            .filter(|(_, apart)| !apart)
            .map(|(other, _)| other)
            .collect()
    }

    /// The members of the basis that a class may still be, other than its own.
    pub fn rivals(&self, node: Node) -> Vec<Node> {
        self.alike(
            node,
            self.job.spec.state_ids().map(|state| self.basis(state)),
        )
    }

    /// Extends the suite until it tells a word from each of some classes, wherever any test can.
    pub fn separate(
        &mut self,
        (from, word): Place,
        others: impl IntoIterator<Item = Node>,
    ) -> Result<Node, MethodError> {
        let node = self.ensure(from, word)?;
        let state = self.state(node);
        let mut others = self.alike(node, others);
        // The hardest come first: their long suffixes often do for the rest.
        others.sort_by_key(|&other| self.job.distances.between(state, self.state(other)));
        while let Some(other) = others.pop() {
            let sample = others.iter().rev().take(SAMPLE);
            let rest: Vec<StateId> = sample.map(|&other| self.state(other)).collect();
            let own = self.follow(self.cursor(from), word);
            let suffix = self.cheapest_suffix(own, self.cursor(other), &rest);
            self.ensure(from, &[word, &suffix].concat())?;
            self.ensure(other, &suffix)?;
            others = self.alike(node, others);
        }
        Ok(node)
    }

    /// A best-first search for the suffix that tells two places apart and adds the fewest symbols.
    /// Ties go to the suffix that tells the first place from most of the `rest`.
    fn cheapest_suffix(&self, a: Cursor, b: Cursor, rest: &[StateId]) -> Word {
        let (spec, distances) = (self.job.spec, &self.job.distances);
        let rank = |price: usize, word: &[InputId]| {
            let missed = |&&other: &&StateId| spec.separates(word, a.state, other).is_none();
            (price, rest.iter().filter(missed).count(), word.len())
        };
        let mut best = ((usize::MAX, 0, 0), Word::new());
        let mut ties = 0;
        // Pairs of places, each with the position of the pair before it and the input from there.
        let mut open = vec![(a, b, None)];
        let mut queue = BinaryHeap::from([Reverse((0, 0))]);
        for _ in 0..EXPANSIONS.min(1 + STEPS / spec.inputs().len()) {
            let Some(Reverse((_, index))) = queue.pop().filter(|next| next.0.0 <= best.0.0) else {
                break;
            };
            let (a, b, last) = open[index];
            let back = std::iter::successors(last, |&(index, _): &(usize, InputId)| open[index].2);
            let mut word: Word = back.map(|(_, input)| input).collect();
            word.reverse();
            let mut offer = |ending: &[InputId]| {
                let price = self.follow(a, ending).price() + self.follow(b, ending).price();
                if price < best.0.0 || price == best.0.0 && ties < TIES {
                    ties = if price < best.0.0 { 0 } else { ties + 1 };
                    let suffix = [&word[..], ending].concat();
                    let ranked = (rank(price, &suffix), suffix);
                    if ranked < best {
                        best = ranked;
                    }
                }
            };
            let shortest = distances.separator(spec, a.state, b.state);
            offer(&shortest.expect("only pairs that differ are queued"));
            for (input, target) in spec.moves(a.state) {
                if spec.separates(&[input], a.state, b.state).is_some() {
                    offer(&[input]);
                } else if let Some(theirs) = spec.get(b.state, input)
                    && let Some(distance) = distances.between(target, theirs.target)
                {
                    let (a, b) = (self.step(a, input), self.step(b, input));
                    let least = |at: Cursor| at.node.map_or(at.debt + distance, |_| 0);
                    queue.push(Reverse((least(a) + least(b), open.len())));
                    open.push((a, b, Some((index, input))));
                }
            }
        }
        best.1
    }
}
