//! The DS method (Hennie 1964, Gönenç 1970), with resets: after every word of the traversal, one
//! preset distinguishing sequence, on which all states give different outputs.

use super::MethodError;
use super::parts::preset::{self, Failure};
use super::parts::{Job, traversal};
use crate::{StateId, Suite};

pub(super) fn generate(job: &Job) -> Result<Suite, MethodError> {
    let spec = job.spec;
    let pairs = spec
        .state_ids()
        .flat_map(|b| StateId::all(b.index()).map(move |a| (a, b)));
    let found = if spec.len() * spec.len() / 2 <= preset::STEPS {
        preset::search(job, pairs.collect(), preset::STEPS)
    } else {
        Err(Failure::GaveUp)
    };
    let sequence = found.map_err(|failure| explain(job, failure))?;
    // Each state takes the sequence as far as it needs, which is also as far as it must be defined.
    let prefix = |state| {
        let lengths = spec
            .state_ids()
            .filter_map(|other| spec.separates(&sequence, state, other));
        Vec::from_iter(lengths.max().map(|length| sequence[..length].to_vec()))
    };
    let prefixes: Vec<_> = spec.state_ids().map(prefix).collect();
    traversal::suite(job, |state, _| &prefixes[state.index()])
}

/// A distinguishing sequence is a unique sequence of every state, so name the states that lack one.
fn explain(job: &Job, failure: Failure) -> MethodError {
    let verdict = match failure {
        Failure::Impossible => "the machine has no distinguishing sequence",
        Failure::GaveUp => "the bounded search found no distinguishing sequence",
    };
    MethodError::NoDistinguishingSequence(match preset::unique_sequences(job) {
        Err(MethodError::NoUniqueSequence(states)) => format!("{verdict}: {states}"),
        _ => format!("{verdict}, though each state has a unique sequence, which `uiov` uses"),
    })
}
