//! The transition tour (Naito and Tsunoyama 1981), as a Chinese postman's: the shortest tests
//! that take every transition.

use super::parts::Spec;
use super::parts::postman::{self, Arc, Round};
use super::{MethodError, Options};
use crate::Suite;

pub(super) fn generate(spec: &Spec, options: &Options) -> Result<Suite, MethodError> {
    let arcs: Vec<Arc> = spec
        .transitions()
        .map(|(state, input, transition)| Arc {
            from: state.index(),
            to: transition.target.index(),
            input: Some(input),
        })
        .collect();
    let round = Round {
        vertices: spec.len(),
        required: arcs.iter().copied(),
        optional: arcs.clone(),
        ends: 0..spec.len(),
    };
    postman::solve(spec, options, round)
}
