//! H-Switch Cover (de Souza, Santiago Júnior and Vijaykumar 2017): every pair of consecutive
//! transitions, by an Euler walk of the balanced dual graph.
//!
//! The dual graph has a vertex for each transition and an arc for each pair. It is balanced here
//! by the fewest duplicated arcs. Those pass through a vertex for the state between the two
//! transitions, which keeps the flow network as small as the machine.

use super::parts::Spec;
use super::parts::postman::{self, Arc, Round};
use super::{MethodError, Options};
use crate::Suite;

pub(super) fn generate(spec: &Spec, options: &Options) -> Result<Suite, MethodError> {
    // The states are the first vertices, and the transitions follow.
    let mut leaving = vec![Vec::new(); spec.len()];
    let mut entering = Vec::new();
    for (index, (state, input, transition)) in spec.transitions().enumerate() {
        let vertex = spec.len() + index;
        leaving[state.index()].push(Arc {
            from: state.index(),
            to: vertex,
            input: Some(input),
        });
        entering.push(Arc {
            from: vertex,
            to: transition.target.index(),
            input: None,
        });
    }
    options.admit(entering.iter().map(|first| leaving[first.to].len()).sum())?;
    let pairs = entering.iter().flat_map(|first| {
        let from = first.from;
        leaving[first.to]
            .iter()
            .map(move |&second| Arc { from, ..second })
    });
    // A transition that nothing precedes or follows is in no pair, and is still to be taken.
    let start = spec.initial().index();
    let reentered = entering.iter().any(|arc| arc.to == start);
    let is_lone = |arc: &Arc| !reentered && leaving[entering[arc.to - spec.len()].to].is_empty();
    let vertices = spec.len() + entering.len();
    let round = Round {
        vertices,
        required: pairs.chain(leaving[start].iter().copied().filter(is_lone)),
        optional: [leaving.concat(), entering.clone()].concat(),
        ends: spec.len()..vertices,
    };
    postman::solve(spec, options, round)
}
