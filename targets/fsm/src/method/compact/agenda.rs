//! Which transition to verify next, so that the tests so far can go on.

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::method::parts::convergence::{Graph, Node};
use crate::method::parts::routes::Roads;
use crate::method::parts::{Identifiers, Spec};
use crate::{InputId, StateId};

pub(super) struct Agenda {
    /// For each state, the inputs still to verify, the next one last.
    open: Vec<Vec<InputId>>,
    /// The verified transitions, forwards.
    roads: Roads,
    /// Where tests ended lately.
    tails: Vec<Node>,
    /// Where tests ended in the basis, but away from any work.
    idle: Vec<StateId>,
    /// No state before this one has work.
    shallowest: usize,
}

impl Agenda {
    pub fn new(spec: &Spec, identifiers: &Identifiers, rng: &mut ChaCha8Rng) -> Self {
        // Inputs that identifiers use are verified first, as that makes rivals' responses known.
        let mut uses = vec![0; spec.inputs().len()];
        for (words, arrivals) in identifiers.iter().zip(spec.arrivals()) {
            words
                .iter()
                .flatten()
                .for_each(|input| uses[input.index()] += arrivals);
        }
        let mut open = vec![Vec::new(); spec.len()];
        spec.uncovered()
            .for_each(|(state, input, _)| open[state.index()].push(input));
        for inputs in &mut open {
            inputs.shuffle(rng);
            inputs.sort_by_key(|input| uses[input.index()]);
        }
        let mut roads = Roads::new(spec.len());
        for (state, input, transition) in spec.transitions() {
            if spec.in_cover(state, input) {
                roads.add(state, input, transition.target);
            }
        }
        Self {
            open,
            roads,
            tails: Vec::new(),
            idle: Vec::new(),
            shallowest: 0,
        }
    }

    pub fn test_ended(&mut self, node: Node) {
        self.tails.push(node);
    }

    pub fn verified(&mut self, spec: &Spec, state: StateId, input: InputId) {
        self.roads.add(state, input, spec.step(state, input).target);
        let open = &mut self.open[state.index()];
        let position = open.iter().rposition(|&other| other == input);
        open.remove(position.expect("a transition is verified once"));
    }

    /// Whether all of a state's transitions are verified.
    pub fn is_done(&self, state: StateId) -> bool {
        self.open[state.index()].is_empty()
    }

    /// The transition that is cheapest to verify next.
    pub fn next(&mut self, graph: &Graph) -> Option<(StateId, InputId)> {
        let open = &self.open;
        let work = |state: StateId| Some((state, *open[state.index()].last()?));
        while let Some(&tail) = self.tails.last() {
            let state = graph.state(tail);
            if let Some(found) = graph.unverified_before(tail) {
                return Some(found);
            }
            if graph.has_end(graph.basis(state)) {
                if let Some(found) = work(state) {
                    return Some(found);
                }
                self.idle.push(state);
            }
            self.tails.pop();
        }
        while let Some(state) = self.idle.pop() {
            let spec = graph.job.spec;
            let worthwhile =
                |state, distance| work(state).is_some() && distance < spec.depth(state);
            if graph.has_end(graph.basis(state))
                && let Some((found, _)) = self.roads.nearest(state, usize::MAX, worthwhile)
            {
                return work(found);
            }
        }
        self.shallowest += open[self.shallowest..]
            .iter()
            .position(|inputs| !inputs.is_empty())?;
        work(StateId::at(self.shallowest))
    }
}
