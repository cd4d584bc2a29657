//! Builds a function's graph from its tree, in the order of evaluation.

use super::graph::{Event, Graph, Place, Point, Use, Variable};
use crate::syntax::{File, Kind, NodeId, Program, Role};
use rustc_hash::FxHashMap;

/// The graph of each function of a file that has a definition-use pair.
pub fn graphs(program: &Program, file: &File) -> Vec<Graph> {
    let body = |id: NodeId| match file[id].kind {
        Kind::Block if file.parent(id).kind == Kind::Class => Some(id),
        kind if kind.is_function() => file.child(id, Role::Body),
        _ => None,
    };
    file.subtree(File::ROOT)
        .filter_map(|function| Some(Walk::graph(program, file, function, body(function)?)))
        .filter(|graph| !graph.uses.is_empty())
        .collect()
}

/// Where a jump goes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// To the end of this statement, switch or function.
    Past(NodeId),
    /// To the next round of this loop.
    Around(NodeId),
    /// To whatever catches an exception from this node.
    Handler(NodeId),
}

/// A jump whose target has not been finished yet.
pub struct Jump {
    pub from: usize,
    pub target: Target,
}

pub struct Walk<'a> {
    pub program: &'a Program,
    pub file: &'a File,
    pub graph: Graph,
    pub here: Place,
    pub jumps: Vec<Jump>,
    /// The condition or selector being evaluated.
    pub decision: Option<NodeId>,
    /// How many `try` statements are open.
    pub attempts: usize,
    /// Each symbol's index in the graph's variables.
    known: FxHashMap<usize, usize>,
}

impl<'a> Walk<'a> {
    fn graph(program: &'a Program, file: &'a File, function: NodeId, body: NodeId) -> Graph {
        let entry = Point {
            event: Event::Nothing,
            next: Vec::new(),
        };
        let mut walk = Self {
            program,
            file,
            graph: Graph {
                function,
                body,
                points: vec![entry],
                variables: Vec::new(),
                uses: Default::default(),
                decisions: Default::default(),
            },
            here: Some(0),
            jumps: Vec::new(),
            decision: None,
            attempts: 0,
            known: FxHashMap::default(),
        };
        walk.step(body);
        walk.graph.find_reaching();
        walk.graph
    }

    /// Follows a statement or an expression.
    pub fn step(&mut self, id: NodeId) {
        if self.file[id].kind.is_expression() {
            self.value(id);
        } else {
            self.statement(id);
        }
    }

    /// A new point after some places, if a path leads to any.
    fn point(&mut self, event: Event, after: impl IntoIterator<Item = Place>) -> Place {
        let (new, mut reached) = (self.graph.points.len(), false);
        for before in after.into_iter().flatten() {
            self.graph.points[before].next.push(new);
            reached = true;
        }
        reached.then(|| {
            self.graph.points.push(Point {
                event,
                next: Vec::new(),
            });
            new
        })
    }

    /// The place where some paths meet.
    pub fn join(&mut self, places: impl IntoIterator<Item = Place>) -> Place {
        self.point(Event::Nothing, places)
    }

    /// The variable that a node names or declares, if it is one that is followed. One that is met
    /// before any declaration comes from outside, and is defined on entry.
    pub fn variable(&mut self, id: NodeId) -> Option<usize> {
        let node = &self.file[id];
        let symbol = node.variable.filter(|_| node.constant.is_none())?;
        let declared = &self.program.variables[symbol];
        if declared.field && (declared.is_static || !node.children.is_empty()) {
            return None;
        }
        Some(*self.known.entry(symbol).or_insert_with(|| {
            let definitions = Vec::from_iter((node.kind == Kind::Name).then_some(None));
            self.graph.variables.push(Variable {
                symbol,
                definitions,
            });
            self.graph.variables.len() - 1
        }))
    }

    /// Lets `by` define what `name` names or declares.
    pub fn define(&mut self, name: NodeId, by: NodeId) {
        let Some(variable) = self.variable(name) else {
            return;
        };
        let definitions = &mut self.graph.variables[variable].definitions;
        let known = definitions.iter().position(|&other| other == Some(by));
        let number = known.unwrap_or_else(|| {
            definitions.push(Some(by));
            definitions.len() - 1
        });
        self.here = self.point(Event::Define { variable, number }, [self.here]);
    }

    /// Defines the variables of the patterns among a node's children.
    pub fn bind(&mut self, id: NodeId) {
        for binding in bindings(self.program, self.file, id) {
            self.define(binding, binding);
        }
    }

    pub fn read(&mut self, name: NodeId, variable: usize) {
        let found = Use {
            variable,
            decision: self.decision,
            reaching: Default::default(),
        };
        self.graph.uses.insert(name, found);
        self.here = self.point(Event::Use(name), [self.here]);
    }

    /// Adds a jump from here, beside the path that goes on.
    pub fn fork(&mut self, target: Target) {
        if self.attempts > 0 || !matches!(target, Target::Handler(_)) {
            self.jumps
                .extend(self.here.map(|from| Jump { from, target }));
        }
    }

    pub fn jump(&mut self, target: Target) {
        self.fork(target);
        self.here = None;
    }

    /// Lets the jumps to a target arrive here.
    pub fn land(&mut self, target: Target) {
        let landing = self.jumps.extract_if(.., |jump| jump.target == target);
        let places: Vec<_> = landing
            .map(|jump| Some(jump.from))
            .chain([self.here])
            .collect();
        self.here = self.join(places);
    }
}

/// The variables that the patterns of an `instanceof` or a case declare.
pub fn bindings<'a>(
    program: &'a Program,
    file: &'a File,
    id: NodeId,
) -> impl Iterator<Item = NodeId> + 'a {
    file[id].children.iter().copied().filter(|&child| {
        file[child].kind == Kind::Variable
            && program
                .variable(&file[child])
                .is_some_and(|variable| variable.binding)
    })
}

/// The statements after a case's colon.
pub fn case_statements(program: &Program, file: &File, case: NodeId) -> Vec<NodeId> {
    let parts = file[case].children.iter().copied();
    let parts = parts.filter(|&child| file[child].role == Role::Other);
    parts
        .filter(|&child| bindings(program, file, case).all(|binding| binding != child))
        .collect()
}
