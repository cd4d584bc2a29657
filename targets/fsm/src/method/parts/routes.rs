//! Short ways between states over verified transitions, to continue a test instead of resetting.

use super::convergence::{Graph, Node};
use super::{Spec, Word};
use crate::method::MethodError;
use crate::{InputId, StateId};

/// A bounded breadth-first search over transitions, with one transition for each two states.
pub(in crate::method) struct Roads {
    /// For each state, its neighbours and the input between them.
    neighbours: Vec<Vec<(StateId, InputId)>>,
    /// The number of the search that last reached each state.
    reached: Vec<usize>,
    searches: usize,
    /// The states of the current search, with their distance, predecessor's position and input.
    queue: Vec<(StateId, usize, usize, InputId)>,
}

impl Roads {
    /// A search looks at this many transitions at most, which keeps the methods near-linear.
    const REACH: usize = 600;

    pub fn new(states: usize) -> Self {
        Self {
            neighbours: vec![Vec::new(); states],
            reached: vec![0; states],
            searches: 0,
            queue: Vec::new(),
        }
    }

    pub fn add(&mut self, from: StateId, input: InputId, to: StateId) {
        let list = &mut self.neighbours[from.index()];
        if from != to && list.len() < Self::REACH && list.iter().all(|known| known.0 != to) {
            list.push((to, input));
        }
    }

    /// The nearest state within `radius` that is `wanted` at its distance, and the inputs from it
    /// back to the start.
    pub fn nearest(
        &mut self,
        start: StateId,
        radius: usize,
        mut wanted: impl FnMut(StateId, usize) -> bool,
    ) -> Option<(StateId, Word)> {
        self.searches += 1;
        self.reached[start.index()] = self.searches;
        self.queue.clear();
        self.queue.push((start, 0, 0, InputId(0)));
        let (mut position, mut looked) = (0, 0);
        loop {
            let (state, distance, ..) = *self.queue.get(position)?;
            if wanted(state, distance) {
                let back = std::iter::successors(Some(position), |&at| Some(self.queue[at].2));
                return Some((
                    state,
                    back.take(distance).map(|at| self.queue[at].3).collect(),
                ));
            }
            if distance < radius && looked < Self::REACH {
                looked += self.neighbours[state.index()].len();
                for &(next, input) in &self.neighbours[state.index()] {
                    if std::mem::replace(&mut self.reached[next.index()], self.searches)
                        != self.searches
                    {
                        self.queue.push((next, distance + 1, position, input));
                    }
                }
            }
            position += 1;
        }
    }
}

/// Applies words to states, by continuing the test that ends nearest.
pub(in crate::method) struct Routes {
    /// The verified transitions, backwards.
    sources: Roads,
    /// How many symbols a detour must save, as a reset leaves one more test to continue later.
    saving: usize,
}

impl Routes {
    /// Routes over the state cover.
    pub fn new(spec: &Spec, saving: usize) -> Self {
        let mut sources = Roads::new(spec.len());
        for (state, input, transition) in spec.transitions() {
            if spec.in_cover(state, input) {
                sources.add(transition.target, input, state);
            }
        }
        Self { sources, saving }
    }

    /// Merges the target of a transition, which the suite has identified, with the basis.
    pub fn verify(
        &mut self,
        graph: &mut Graph,
        state: StateId,
        input: InputId,
    ) -> Result<(), MethodError> {
        let node = self.apply(graph, state, &[input])?;
        self.sources.add(graph.state(node), input, state);
        graph.merge(node);
        Ok(())
    }

    /// Makes the suite apply a defined word to a state. Returns the class reached.
    pub fn apply(
        &mut self,
        graph: &mut Graph,
        state: StateId,
        word: &[InputId],
    ) -> Result<Node, MethodError> {
        let mut cursor = graph.cursor(graph.basis(state));
        let (mut anchor, mut rest) = (state, word);
        for (index, &input) in word.iter().enumerate() {
            cursor = graph.step(cursor, input);
            if cursor.node.is_some_and(|node| graph.is_basis(node)) {
                (anchor, rest) = (cursor.state, &word[index + 1..]);
            }
        }
        let radius = cursor
            .price()
            .checked_sub(rest.len().saturating_add(self.saving));
        let has_end = |state, _| graph.has_end(graph.basis(state));
        match radius.and_then(|radius| self.sources.nearest(anchor, radius, has_end)) {
            Some((start, way)) => graph.append(graph.basis(start), &[&way, rest].concat()),
            None => graph.ensure(graph.basis(state), word),
        }
    }
}
