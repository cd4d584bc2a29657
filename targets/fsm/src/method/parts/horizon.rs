//! How far past the state cover a complete suite must go.
//!
//! Among any `m + 1` words, two reach the same state of an implementation that has `m` states. If
//! the suite tells apart every two of them that reach different states of the machine, those two
//! reach the same one, and so a shortest failing word cannot pass through all of them. Where all
//! `n` states can be told apart, the cover gives `n` such words and `k + 1` inputs the rest.
//! Otherwise only the states of one clique, whose members can all be told apart, count together
//! (state counting: Petrenko and Yevtushenko 2005).

use fixedbitset::FixedBitSet;

use super::{Spec, distances::Distances};
use crate::StateId;

pub(in crate::method) enum Horizon {
    /// This many inputs, and one more.
    Levels(usize),
    /// Until a clique's members and the visits to them are more than `states`.
    Counting {
        cliques: Vec<(usize, FixedBitSet)>,
        states: usize,
    },
}

impl Horizon {
    /// State counting, with maximal cliques that together hold every state.
    pub fn counting(spec: &Spec, distances: &Distances, extra_states: usize) -> Self {
        let apart = |a, b| distances.between(a, b).is_some();
        let mut order: Vec<StateId> = spec.state_ids().collect();
        order.sort_by_cached_key(|&a| spec.state_ids().filter(|&b| !apart(a, b)).count());
        let mut cliques: Vec<(usize, FixedBitSet)> = Vec::new();
        for &seed in &order {
            if cliques.iter().any(|(_, clique)| clique[seed.index()]) {
                continue;
            }
            let mut members = vec![seed];
            for &state in &order {
                if members.iter().all(|&member| apart(member, state)) {
                    members.push(state);
                }
            }
            let clique = members.iter().map(|state| state.index()).collect();
            cliques.push((members.len(), clique));
        }
        Self::Counting {
            cliques,
            states: spec.len() + extra_states,
        }
    }

    /// Whether a word that visits these states after it leaves the cover is long enough.
    pub fn reached(&self, visited: &[StateId]) -> bool {
        match self {
            Self::Levels(extra_states) => visited.len() > *extra_states,
            Self::Counting { cliques, states } => cliques.iter().any(|(size, clique)| {
                let visits = visited
                    .iter()
                    .filter(|state| clique.contains(state.index()));
                size + visits.count() > *states
            }),
        }
    }
}
