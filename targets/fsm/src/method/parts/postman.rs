//! The directed postman problem: balance a graph by the cheapest extra arcs, then walk it.

use super::{Spec, Word, flow, into_suite};
use crate::method::{MethodError, Options};
use crate::{InputId, Suite};

/// A symbol costs more than any number of resets, so resets only break ties.
const SYMBOL: i64 = 1 << 32;

/// A step between two vertices, which applies an input or is free.
#[derive(Clone, Copy)]
pub(in crate::method) struct Arc {
    pub from: usize,
    pub to: usize,
    pub input: Option<InputId>,
}

/// A graph to walk. Tests start at vertex 0.
pub(in crate::method) struct Round<R> {
    pub vertices: usize,
    /// The arcs that must each be walked.
    pub required: R,
    /// The arcs that may be walked any number of times beside those.
    pub optional: Vec<Arc>,
    /// The vertices at which a test may end.
    pub ends: std::ops::Range<usize>,
}

/// The shortest tests that walk every required arc: one test if the machine is strongly connected.
pub(in crate::method) fn solve(
    spec: &Spec,
    options: &Options,
    round: Round<impl Iterator<Item = Arc> + Clone>,
) -> Result<Suite, MethodError> {
    if round.required.clone().next().is_none() {
        return Ok(Suite::default());
    }
    // A test ends by going to one more vertex, and from there the walk resets to vertex 0.
    let exit = round.vertices;
    let free = |from, to| Arc {
        from,
        to,
        input: None,
    };
    let required = round.required.chain([free(exit, 0)]);
    let mut optional = round.optional;
    optional.extend(round.ends.map(|end| free(end, exit)));
    if !is_strongly_connected(spec) {
        optional.push(free(exit, 0));
    }

    let mut surplus = vec![0; exit + 1];
    let mut symbols = 0;
    for arc in required.clone() {
        surplus[arc.to] += 1;
        surplus[arc.from] -= 1;
        symbols += usize::from(arc.input.is_some());
    }
    let cost = |arc: &Arc| arc.input.map_or(i64::from(arc.from == exit), |_| SYMBOL);
    let links: Vec<_> = optional
        .iter()
        .map(|arc| (arc.from, arc.to, cost(arc)))
        .collect();
    let repeats = flow::cheapest(&links, surplus)
        .into_iter()
        .map(|units| units as usize);
    let extra = optional.into_iter().zip(repeats);
    symbols += extra
        .clone()
        .map(|(arc, times)| arc.input.map_or(0, |_| times))
        .sum::<usize>();
    options.admit(symbols)?;

    let mut unwalked = vec![Vec::new(); exit + 1];
    for arc in extra
        .flat_map(|(arc, times)| std::iter::repeat_n(arc, times))
        .chain(required)
    {
        unwalked[arc.from].push((arc.to as u32, arc.input));
    }
    Ok(into_suite(euler_walk(unwalked, exit as u32)))
}

/// Hierholzer's algorithm on a balanced graph, cut into tests at the exit.
fn euler_walk(mut unwalked: Vec<Vec<(u32, Option<InputId>)>>, exit: u32) -> Vec<Word> {
    let mut tests: Vec<Word> = Vec::new();
    let mut trail = vec![(exit, None)];
    while let Some(&(vertex, input)) = trail.last() {
        if let Some(arc) = unwalked[vertex as usize].pop() {
            trail.push(arc);
            continue;
        }
        // The walk comes off the trail backwards, and its last vertex is the exit.
        trail.pop();
        match tests.last_mut() {
            Some(test) if vertex != exit => test.extend(input),
            _ => tests.push(Word::new()),
        }
    }
    tests.iter_mut().for_each(|test| test.reverse());
    tests
}

fn is_strongly_connected(spec: &Spec) -> bool {
    let mut sources = vec![Vec::new(); spec.len()];
    for (state, _, transition) in spec.transitions() {
        sources[transition.target.index()].push(state.index());
    }
    let mut returns = vec![false; sources.len()];
    let mut stack = vec![spec.initial().index()];
    while let Some(state) = stack.pop() {
        if !std::mem::replace(&mut returns[state], true) {
            stack.extend(&sources[state]);
        }
    }
    !returns.contains(&false)
}
