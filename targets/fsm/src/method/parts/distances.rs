//! Shortest separating words: from a splitting tree, or from a table of pairs.

use std::collections::VecDeque;

use super::{Spec, Word};
use crate::method::MethodError;
use crate::{InputId, Machine, StateId};

/// The most states for a table of pairs, which then takes a gigabyte.
const MAX_TABLED_STATES: usize = 16_000;

const NEVER: u32 = u32::MAX;

/// A splitting tree of least depth, flattened: its leaves in order, and where neighbours part.
#[derive(Clone, Debug, Default)]
pub(in crate::method) struct Refinement {
    /// For each state, the position in the order at which its block starts.
    blocks: Vec<u32>,
    /// For each position, the length of the shortest word that tells it from the one before.
    cuts: Vec<u32>,
}

impl Refinement {
    /// Moore's algorithm on states that are closed under transitions. Round `r` splits the states
    /// that a word of length `r` tells apart, with "undefined" as one more output.
    pub fn of(machine: &Machine, mut order: Vec<StateId>) -> Self {
        let mut blocks = vec![0; machine.states().len()];
        let mut cuts = vec![NEVER; order.len()];
        let mut open = Vec::from_iter(std::iter::once(0..order.len()));
        let width = machine.inputs().len();
        let mut signatures = vec![NEVER; blocks.len() * width];
        for round in 1.. {
            for state in open.iter().flat_map(|range| &order[range.clone()]) {
                let signature = &mut signatures[state.index() * width..];
                for (entry, cell) in signature.iter_mut().zip(machine.row(*state)) {
                    *entry = match cell {
                        None => NEVER,
                        Some(transition) if round == 1 => transition.output.0,
                        Some(transition) => blocks[transition.target.index()],
                    };
                }
            }
            let signature = |state: &StateId| &signatures[state.index() * width..][..width];
            let mut parts = Vec::new();
            for range in &open {
                let block = &mut order[range.clone()];
                block.sort_by_key(signature);
                let mut start = range.start;
                for part in block.chunk_by(|a, b| signature(a) == signature(b)) {
                    if start > range.start {
                        cuts[start] = round;
                    }
                    parts.push(start..start + part.len());
                    start += part.len();
                }
            }
            if parts.len() == open.len() {
                break;
            }
            for part in &parts {
                for state in &order[part.clone()] {
                    blocks[state.index()] = part.start as u32;
                }
            }
            parts.retain(|part| part.len() > 1);
            open = parts;
        }
        Self { blocks, cuts }
    }

    /// The same tree for a machine that has just these states, in this order.
    pub fn renumbered(self, states: &[StateId]) -> Self {
        let blocks = states
            .iter()
            .map(|state| self.blocks[state.index()])
            .collect();
        Self { blocks, ..self }
    }

    /// A number that equivalent states share.
    pub fn block(&self, state: StateId) -> usize {
        self.blocks[state.index()] as usize
    }
}

/// For every two states, the length of the shortest word that tells them apart.
pub(in crate::method) enum Distances {
    /// For a plain, reduced machine: the least cut between two states' positions in the tree.
    /// Row `r` of `minima` holds the least of each `2^r` consecutive cuts.
    Tree {
        refinement: Refinement,
        minima: Vec<Vec<u32>>,
    },
    /// With undefined inputs or don't-care bits, being alike is not transitive, so there is no tree.
    Pairs { states: usize, table: Vec<u32> },
}

impl Distances {
    /// `refinement` is that of the reduction that gave the machine.
    pub fn new(spec: &Spec, refinement: Refinement) -> Result<Self, MethodError> {
        if spec.is_plain() {
            return Ok(Self::tree(refinement));
        }
        if spec.len() > MAX_TABLED_STATES {
            return Err(MethodError::TableTooLarge {
                what: "states against states for a partial machine",
                needed: spec.len(),
                limit: MAX_TABLED_STATES,
                advice: "complete the machine with `--undefined`, or use `tour`",
            });
        }
        Ok(Self::pairs(spec))
    }

    fn tree(refinement: Refinement) -> Self {
        let mut minima = vec![refinement.cuts.clone()];
        for level in 0..refinement.cuts.len().ilog2() {
            let row = &minima[level as usize];
            let pairs = row.iter().zip(&row[1 << level..]);
            minima.push(pairs.map(|(a, b)| *a.min(b)).collect());
        }
        Self::Tree { refinement, minima }
    }

    /// A breadth-first search backwards from the pairs that one input tells apart.
    fn pairs(spec: &Spec) -> Self {
        let states = spec.len();
        let mut sources = vec![Vec::new(); states];
        for (state, input, transition) in spec.transitions() {
            sources[transition.target.index()].push((input, state.index()));
        }
        sources.iter_mut().for_each(|list| list.sort_unstable());
        let mut table = vec![NEVER; states * states];
        let mut queue = VecDeque::new();
        let mut reach = |a: usize, b: usize, length, queue: &mut VecDeque<_>| {
            if table[a * states + b] == NEVER {
                table[a * states + b] = length;
                table[b * states + a] = length;
                queue.push_back((a as u16, b as u16, length));
            }
        };
        for a in spec.state_ids() {
            for b in StateId::all(a.index()) {
                let separates = |input| spec.separates(&[input], a, b).is_some();
                if spec.input_ids().any(separates) {
                    reach(a.index(), b.index(), 1, &mut queue);
                }
            }
        }
        while let Some((a, b, length)) = queue.pop_front() {
            let mut into_b = &sources[usize::from(b)][..];
            for &(input, before_a) in &sources[usize::from(a)] {
                into_b = &into_b[into_b.iter().take_while(|from| from.0 < input).count()..];
                for &(_, before_b) in into_b.iter().take_while(|from| from.0 == input) {
                    reach(before_a, before_b, length + 1, &mut queue);
                }
            }
        }
        Self::Pairs { states, table }
    }

    /// The length of the shortest word that tells two states apart, if any does.
    #[inline]
    pub fn between(&self, a: StateId, b: StateId) -> Option<usize> {
        let length = match self {
            _ if a == b => NEVER,
            Self::Pairs { states, table } => table[a.index() * states + b.index()],
            Self::Tree { refinement, minima } => {
                let (a, b) = (refinement.block(a), refinement.block(b));
                let (start, end) = (a.min(b) + 1, a.max(b) + 1);
                let level = (end - start).ilog2();
                let row = &minima[level as usize];
                row[start].min(row[end - (1 << level)])
            }
        };
        (length != NEVER).then_some(length as usize)
    }

    /// The first of the shortest words that tell two states apart, if any does.
    pub fn separator(&self, spec: &Spec, mut a: StateId, mut b: StateId) -> Option<Word> {
        let length = self.between(a, b)?;
        let mut word = Vec::with_capacity(length);
        for left in (0..length).rev() {
            let leads_on = |&input: &InputId| match (spec.get(a, input), spec.get(b, input)) {
                (Some(a), Some(b)) if left == 0 => spec.clash(a.output, b.output),
                (Some(a), Some(b)) => self.between(a.target, b.target) == Some(left),
                _ => false,
            };
            let input = spec.input_ids().find(leads_on)?;
            word.push(input);
            (a, b) = (spec.step(a, input).target, spec.step(b, input).target);
        }
        Some(word)
    }

    /// Of some states of a plain machine, two that the shortest word tells apart.
    pub fn closest(
        &self,
        states: impl Iterator<Item = StateId> + Clone,
    ) -> Option<(StateId, StateId)> {
        let Self::Tree { refinement, .. } = self else {
            unreachable!("only a plain machine has a splitting tree");
        };
        let first = states
            .clone()
            .min_by_key(|&state| refinement.block(state))?;
        let last = states.max_by_key(|&state| refinement.block(state))?;
        (first != last).then_some((first, last))
    }

    /// Two states that no word tells apart, if there are any.
    pub fn inseparable_pair(&self) -> Option<(StateId, StateId)> {
        let Self::Pairs { states, .. } = self else {
            return None;
        };
        StateId::all(*states)
            .flat_map(|b| StateId::all(b.index()).map(move |a| (a, b)))
            .find(|&(a, b)| self.between(a, b).is_none())
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::method::Reduction;
    use crate::random::{self, Shape};

    #[test]
    fn the_splitting_tree_agrees_with_the_table_of_pairs() {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        for states in 2..40 {
            let machine = random::machine(Shape::complete(states, 2, 2), &mut rng).unwrap();
            let reduction = Reduction::of(&machine);
            let spec = Spec::new(reduction.apply(&machine));
            let (tree, table) = (
                Distances::tree(reduction.refinement),
                Distances::pairs(&spec),
            );
            for (a, b) in spec
                .state_ids()
                .flat_map(|a| spec.state_ids().map(move |b| (a, b)))
            {
                assert_eq!(tree.between(a, b), table.between(a, b));
                let word = tree.separator(&spec, a, b).unwrap_or_default();
                assert_eq!(spec.separates(&word, a, b), table.between(a, b));
            }
        }
    }
}
