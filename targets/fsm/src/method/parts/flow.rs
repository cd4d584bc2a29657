//! Minimum-cost flow through arcs of unlimited capacity.

use homhunt_search::Rows;
use std::collections::VecDeque;

/// An arc from a vertex to a vertex, with the cost of each unit through it.
pub(in crate::method) type Link = (usize, usize, i64);

/// The units through each arc in a cheapest flow that takes every vertex's surplus to the
/// vertices with a negative one. Such a flow must exist.
///
/// Each phase labels the vertices by their distance from any surplus, then augments along as many
/// shortest paths as it can. Augmenting along shortest paths keeps the flow the cheapest of its size.
pub(in crate::method) fn cheapest(links: &[Link], surplus: Vec<i64>) -> Vec<i64> {
    let both_ways = (0..).zip(links).flat_map(|(link, &(from, to, price))| {
        let exit = |to, price, forwards| Exit {
            link,
            to: to as u32,
            price,
            forwards,
        };
        [
            (from, exit(to, price, true)),
            (to, exit(from, -price, false)),
        ]
    });
    let mut network = Network {
        exits: &Rows::grouped(both_ways),
        flow: vec![0; links.len()],
        surplus,
    };
    while network.surplus.iter().any(|&units| units > 0) {
        assert!(network.augment(), "some surplus has nowhere to go");
    }
    network.flow
}

/// An arc that is taken forwards, or undone. It repeats what the link says, so that a vertex's exits are read in one go.
#[derive(Clone, Copy, Default)]
struct Exit {
    link: u32,
    to: u32,
    price: i64,
    forwards: bool,
}

/// A cost, then a number of arcs, so that shortest paths have no cycles.
type Label = (i64, usize);

struct Network<'a> {
    exits: &'a Rows<Exit>,
    flow: Vec<i64>,
    surplus: Vec<i64>,
}

impl Network<'_> {
    /// The vertex that an exit leads to and the label that it offers, unless it has nothing to undo.
    fn through(&self, exit: Exit, (cost, arcs): Label) -> Option<(usize, Label)> {
        let is_open = exit.forwards || self.flow[exit.link as usize] > 0;
        is_open.then_some((exit.to as usize, (cost + exit.price, arcs + 1)))
    }

    fn labels(&self, sources: &[usize]) -> Vec<Label> {
        let mut labels = vec![(i64::MAX, 0); self.surplus.len()];
        let mut queued = vec![false; labels.len()];
        sources.iter().for_each(|&source| labels[source] = (0, 0));
        let mut queue = VecDeque::from(sources.to_vec());
        while let Some(vertex) = queue.pop_front() {
            queued[vertex] = false;
            for &exit in self.exits.row(vertex) {
                if let Some((next, label)) = self.through(exit, labels[vertex])
                    && label < labels[next]
                {
                    labels[next] = label;
                    if !std::mem::replace(&mut queued[next], true) {
                        queue.push_back(next);
                    }
                }
            }
        }
        labels
    }

    /// One phase. Returns whether anything moved.
    fn augment(&mut self) -> bool {
        let sources = Vec::from_iter((0..self.surplus.len()).filter(|&v| self.surplus[v] > 0));
        let labels = self.labels(&sources);
        let mut tried = vec![0; labels.len()];
        let mut moved = false;
        for source in sources {
            let mut path = vec![source];
            while let Some(&vertex) = path.last().filter(|_| self.surplus[source] > 0) {
                if self.surplus[vertex] < 0 {
                    path.pop();
                    let exits: Vec<Exit> =
                        path.iter().map(|&v| self.exits.row(v)[tried[v]]).collect();
                    self.send(source, vertex, &exits);
                    (path, moved) = (vec![source], true);
                    continue;
                }
                let Some(&exit) = self.exits.row(vertex).get(tried[vertex]) else {
                    path.pop();
                    path.last()
                        .into_iter()
                        .for_each(|&before| tried[before] += 1);
                    continue;
                };
                match self.through(exit, labels[vertex]) {
                    Some((next, label)) if label == labels[next] => path.push(next),
                    _ => tried[vertex] += 1,
                }
            }
        }
        moved
    }

    fn send(&mut self, source: usize, sink: usize, exits: &[Exit]) {
        let undone = exits
            .iter()
            .filter(|exit| !exit.forwards)
            .map(|exit| self.flow[exit.link as usize]);
        let units = undone.fold(self.surplus[source].min(-self.surplus[sink]), i64::min);
        for exit in exits {
            self.flow[exit.link as usize] += if exit.forwards { units } else { -units };
        }
        self.surplus[source] -= units;
        self.surplus[sink] += units;
    }
}
