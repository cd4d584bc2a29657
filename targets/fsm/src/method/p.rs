//! The P method (Simão and Petrenko 2010): extends a given suite, which may be empty, until it is
//! complete for implementations with no extra states.
//!
//! The paper's relation C is the classes of the convergence graph, its D is what the graph tells
//! apart, and its clique K is the graph's basis.

use std::cmp::Reverse;

use super::parts::Job;
use super::parts::convergence::{Graph, Node};
use super::{MethodError, h, hsi};
use crate::Suite;

/// How many of a state's words in the given suite are tried for the clique, shortest first.
const CANDIDATES: usize = 64;

pub(super) fn generate(job: &Job) -> Result<Suite, MethodError> {
    if job.options.extra_states > 0 {
        return Err(MethodError::NoExtraStates);
    }
    hsi::admit(job)?;
    let spec = job.spec;
    if job.counts_states() {
        return h::extend(with_base(Graph::with_cover(job)?)?);
    }
    let mut graph = with_base(Graph::new(job))?;
    grow_clique(&mut graph)?;
    close(&mut graph);
    let mut closed_at = graph.symbols();
    let transitions = spec
        .transitions()
        .map(|(state, input, _)| Some((state, input)));
    for transition in std::iter::once(None).chain(transitions) {
        let (from, word) = match transition {
            None => (graph.class(Graph::ROOT), Vec::new()),
            Some((state, input)) => (graph.basis(state), vec![input]),
        };
        let node = graph.ensure(from, &word)?;
        if !graph.is_basis(node) {
            graph.separate((from, &word), graph.rivals(node))?;
            graph.merge(node);
        }
        // Closing takes a pass over the whole graph, so it waits until the suite has grown.
        if graph.symbols() > closed_at + closed_at / 4 {
            close(&mut graph);
            closed_at = graph.symbols();
        }
    }
    Ok(graph.into_suite())
}

fn with_base(mut graph: Graph) -> Result<Graph, MethodError> {
    let spec = graph.job.spec;
    let base = graph.job.options.base;
    for (index, test) in base.into_iter().flat_map(Suite::iter).enumerate() {
        if let Some(input) = test.get(spec.walk(spec.initial(), test).count()) {
            return Err(MethodError::UndefinedInBase {
                test: index + 1,
                input: spec.inputs()[input.index()].clone(),
            });
        }
        graph.ensure(Graph::ROOT, test)?;
    }
    Ok(graph)
}

/// Chooses a word for each state, preferring one that the suite already tells from those chosen
/// before, and tells it from the rest of them.
fn grow_clique(graph: &mut Graph) -> Result<(), MethodError> {
    let spec = graph.job.spec;
    let mut candidates = vec![Vec::new(); spec.len()];
    for node in graph.nodes() {
        candidates[graph.state(node).index()].push(node);
    }
    let mut clique: Vec<Node> = Vec::new();
    for (state, mut nodes) in spec.state_ids().zip(candidates) {
        let branches = |node| Reverse(graph.children(node).count());
        nodes.sort_by_cached_key(|&node| (graph.depth(node), branches(node)));
        let alike = |&node: &Node| graph.alike(node, clique.iter().copied()).len();
        let node = match nodes.into_iter().take(CANDIDATES).min_by_key(alike) {
            Some(node) => node,
            None => graph.ensure(Graph::ROOT, &spec.access(state))?,
        };
        graph.make_basis(node);
        graph.separate((node, &[]), clique.iter().copied())?;
        clique.push(node);
    }
    graph.basis_apart = true;
    Ok(())
}

/// Merges each word that differs from all of the clique but one with that one, until none is left.
fn close(graph: &mut Graph) {
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for node in graph.nodes() {
            let open = graph.class(node) == node && !graph.is_basis(node);
            if open && graph.children(node).next().is_some() && graph.rivals(node).is_empty() {
                graph.merge(node);
                changed = true;
            }
        }
    }
}
