//! The control-flow graph of one function, and the definitions that reach each use in it.

use crate::syntax::NodeId;
use std::collections::{BTreeMap, BTreeSet};

/// A place in [`Graph::points`], or `None` where no path leads.
pub type Place = Option<usize>;

/// What happens at one point.
#[derive(Clone, Copy)]
pub enum Event {
    /// Paths meet, or start.
    Nothing,
    /// A variable gets the definition with this number.
    Define { variable: usize, number: usize },
    /// This name is read.
    Use(NodeId),
}

/// A node of the graph. A `finally` block has its points once for each way through it.
pub struct Point {
    pub event: Event,
    pub next: Vec<usize>,
}

/// A local, a parameter or a field of the receiver.
pub struct Variable {
    /// Its index in the program's variables.
    pub symbol: usize,
    /// The declarations and assignments that define it. `None` is the function's entry, and comes first.
    pub definitions: Vec<Option<NodeId>>,
}

/// One reading of a variable.
pub struct Use {
    /// An index of [`Graph::variables`].
    pub variable: usize,
    /// The condition or selector that it is part of, which makes it a p-use.
    pub decision: Option<NodeId>,
    /// The numbers of the definitions with a definition-clear path to it.
    pub reaching: BTreeSet<usize>,
}

/// A way out of a decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    True,
    False,
    /// Of cases that share their statements, the last.
    Case(NodeId),
    /// Past a `switch` that has no case for the value.
    NoCase,
}

/// A method, constructor, initialiser or lambda. Its first point is its entry.
pub struct Graph {
    pub function: NodeId,
    pub body: NodeId,
    pub points: Vec<Point>,
    pub variables: Vec<Variable>,
    pub uses: BTreeMap<NodeId, Use>,
    /// The edges of each condition and selector.
    pub decisions: BTreeMap<NodeId, Vec<Edge>>,
}

impl Graph {
    /// Follows each definition along every path, as far as the next definition of its variable.
    pub fn find_reaching(&mut self) {
        let at_entry = (0..self.variables.len())
            .filter(|&variable| self.variables[variable].definitions.first() == Some(&None))
            .map(|variable| (0, variable, 0));
        let in_body = (0..self.points.len()).filter_map(|at| match self.points[at].event {
            Event::Define { variable, number } => Some((at, variable, number)),
            _ => None,
        });
        let mut last_search = vec![usize::MAX; self.points.len()];
        for (search, (start, variable, number)) in at_entry.chain(in_body).enumerate() {
            let mut open = self.points[start].next.clone();
            while let Some(at) = open.pop() {
                if std::mem::replace(&mut last_search[at], search) == search {
                    continue;
                }
                match self.points[at].event {
                    Event::Define {
                        variable: other, ..
                    } if other == variable => continue,
                    Event::Use(name) => {
                        let found = self.uses.get_mut(&name);
                        if let Some(found) = found.filter(|found| found.variable == variable) {
                            found.reaching.insert(number);
                        }
                    }
                    _ => {}
                }
                open.extend(&self.points[at].next);
            }
        }
        self.uses.retain(|_, found| !found.reaching.is_empty());
    }

    /// The edges that a use is paired with: none for a c-use.
    pub fn edges(&self, found: &Use) -> &[Edge] {
        found
            .decision
            .map_or(&[], |decision| &self.decisions[&decision])
    }

    /// The number of marks that a use needs: one for each definition of its variable, on each edge.
    pub fn width(&self, found: &Use) -> usize {
        self.variables[found.variable].definitions.len() * self.edges(found).len().max(1)
    }
}
