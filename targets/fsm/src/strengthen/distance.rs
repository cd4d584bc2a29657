//! How many inputs it takes to kill one mutant, from wherever a test can leave it.

use super::herd::{Herd, Member, Place};
use crate::StateId;
use homhunt_search::Rows;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

const NONE: u32 = u32::MAX;

/// The reachable part of the product of the original and a mutant.
pub(super) struct Distances {
    /// By state, the number of the pair in which both machines are in it. Most pairs are such.
    in_step: Vec<u32>,
    apart: FxHashMap<(StateId, Place), u32>,
    /// By pair, the length of a shortest word that kills the mutant.
    lengths: Vec<u32>,
}

impl Distances {
    /// Explores the product from the place where the mutant starts.
    pub fn new(herd: &Herd<'_>, member: Member, start: Place) -> Self {
        let machine = herd.machine;
        let mut this = Self {
            in_step: vec![NONE; machine.states().len()],
            apart: FxHashMap::default(),
            lengths: Vec::new(),
        };
        let (mut pairs, mut edges, mut queue) = (Vec::new(), Vec::new(), VecDeque::new());
        this.number(machine.initial(), start, &mut pairs);
        while let Some(&(state, place)) = pairs.get(this.lengths.len()) {
            let (from, mut length) = (this.lengths.len(), NONE);
            for (input, to) in machine.input_ids().zip(machine.row(state)) {
                let Some(to) = to else { continue };
                match herd.follow(member, place, input, to.output) {
                    Some(next) => edges.push((this.number(to.target, next, &mut pairs), from)),
                    None => length = 1,
                }
            }
            queue.extend((length == 1).then_some(from));
            this.lengths.push(length);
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

    #[inline]
    fn number(&mut self, state: StateId, place: Place, pairs: &mut Vec<(StateId, Place)>) -> usize {
        let number = if place == state.into() {
            &mut self.in_step[state.index()]
        } else {
            self.apart.entry((state, place)).or_insert(NONE)
        };
        if *number == NONE {
            *number = pairs.len() as u32;
            pairs.push((state, place));
        }
        *number as usize
    }

    /// The length of a shortest word that kills the mutant from here, if any does.
    pub fn get(&self, state: StateId, place: Place) -> Option<u32> {
        let number = if place == state.into() {
            self.in_step[state.index()]
        } else {
            *self.apart.get(&(state, place))?
        };
        let length = *self.lengths.get(number as usize)?;
        (length != NONE).then_some(length)
    }
}
