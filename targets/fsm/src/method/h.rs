//! The H method (Dorofeeva, El-Fakih and Yevtushenko 2005): no identifiers are fixed beforehand.
//! Each two words that must differ get the suffix that lengthens the suite least.

use super::parts::convergence::Graph;
use super::parts::{Job, traversal};
use super::{MethodError, hsi};
use crate::Suite;

pub(super) fn generate(job: &Job) -> Result<Suite, MethodError> {
    hsi::admit(job)?;
    extend(Graph::with_cover(job)?)
}

/// Completes a suite that has the state cover as its basis.
pub(super) fn extend(mut graph: Graph) -> Result<Suite, MethodError> {
    let job = graph.job;

    traversal::each(job, |stop| graph.ensure(Graph::ROOT, stop.word).map(drop))?;
    let basis: Vec<_> = job
        .spec
        .state_ids()
        .map(|state| graph.basis(state))
        .collect();
    for (index, &node) in basis.iter().enumerate() {
        graph.separate((node, &[]), basis[..index].iter().copied())?;
    }
    // The longest words go first, as what follows them often separates their prefixes too.
    traversal::each(job, |stop| {
        if stop.last && !stop.visited.is_empty() {
            separate(&mut graph, &stop)?;
        }
        Ok(())
    })?;
    traversal::each(job, |stop| {
        if !stop.last && !stop.visited.is_empty() {
            separate(&mut graph, &stop)?;
        }
        Ok(())
    })?;
    Ok(graph.into_suite())
}

/// Tells a word from the state cover, and from its own prefixes that lie past the cover.
fn separate(graph: &mut Graph, stop: &traversal::Stop) -> Result<(), MethodError> {
    let states = graph.job.spec.state_ids();
    let mut others: Vec<_> = states.map(|state| graph.basis(state)).collect();
    for back in 1..stop.visited.len() {
        others.push(graph.ensure(Graph::ROOT, &stop.word[..stop.word.len() - back])?);
    }
    graph.separate((Graph::ROOT, stop.word), others).map(drop)
}
