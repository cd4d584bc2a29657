//! Rewrites a function so that it tells `Flow.java` of its definitions, uses and edges.

use super::graph::{Edge, Graph};
use super::text::Insertions;
use super::walk::{bindings, case_statements};
use crate::syntax::{File, Kind, NodeId, Program, Role, Type};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

const FLOW: &str = "homhunt.runtime.Flow";
/// Stands for the dot before a method of `Flow` until the text is whole. No source holds this noncharacter.
pub const DOT: &str = "\u{fdd0}.";

/// The first mark of each use of a function, if those of the function start at `next`.
pub fn number(graph: &Graph, next: &mut u32) -> BTreeMap<NodeId, u32> {
    let firsts = graph.uses.iter().map(|(&name, found)| {
        let first = *next;
        *next += graph.width(found) as u32;
        (name, first)
    });
    firsts.collect()
}

/// The probes of one function.
pub struct Probes<'a> {
    program: &'a Program,
    file: &'a File,
    graph: &'a Graph,
    marks: &'a BTreeMap<NodeId, u32>,
    /// The name of the local that holds the call's `Flow`.
    frame: String,
    /// Each decision's uses, and its cells: a spare one, then one for each use.
    decisions: BTreeMap<NodeId, (Vec<NodeId>, Range<usize>)>,
    cells: usize,
    /// A leading `this(…);` or `super(…);`, before which no local can be declared.
    chained: Option<NodeId>,
}

impl<'a> Probes<'a> {
    pub fn new(
        program: &'a Program,
        file: &'a File,
        graph: &'a Graph,
        marks: &'a BTreeMap<NodeId, u32>,
    ) -> Self {
        let mut decisions = BTreeMap::<_, (Vec<_>, _)>::new();
        for (&name, found) in &graph.uses {
            if let Some(decision) = found.decision {
                decisions
                    .entry(decision)
                    .or_insert((Vec::new(), 0..0))
                    .0
                    .push(name);
            }
        }
        let mut cells = graph.variables.len();
        for (uses, range) in decisions.values_mut() {
            *range = cells..cells + 1 + uses.len();
            cells = range.end;
        }
        let chains = |&first: &NodeId| {
            file[first]
                .children
                .first()
                .is_some_and(|&call| file[call].kind == Kind::ConstructorCall)
        };
        let chained = file[graph.body].children.first().copied().filter(chains);
        let frame = format!("$flow{}", graph.function.0);
        Self {
            program,
            file,
            graph,
            marks,
            frame,
            decisions,
            cells,
            chained,
        }
    }

    fn is_early(&self, id: NodeId) -> bool {
        self.chained
            .is_some_and(|call| self.file.range(call).contains(&id))
    }

    fn binds(&self, id: NodeId) -> bool {
        bindings(self.program, self.file, id).next().is_some()
    }

    /// Whether the function can be probed. The arguments of a leading constructor call have nowhere
    /// to keep anything, so they must define nothing, and read all the uses of a decision every time.
    pub fn fit(&self) -> bool {
        let nests = |&id: &NodeId| self.graph.decisions.range(self.file.range(id)).count() > 1;
        let is_plain =
            |id: &NodeId| self.file[*id].role != Role::Selector && !self.binds(*id) && !nests(id);
        self.definitions().all(|(by, ..)| !self.is_early(by))
            && self
                .decisions
                .keys()
                .filter(|&&id| self.is_early(id))
                .all(is_plain)
    }

    /// Puts them in, those that go further out first.
    pub fn insert(&self, text: &mut Insertions<'_>) {
        self.declare(text);
        for (&id, edges) in &self.graph.decisions {
            if self.file[id].role == Role::Selector {
                self.switch(id, edges, text);
            }
        }
        for &id in self
            .decisions
            .keys()
            .filter(|&&id| self.file[id].role != Role::Selector)
        {
            self.condition(id, text);
        }
        for (by, variable, number) in self.definitions() {
            self.define(by, variable, number, text);
        }
        for &name in self.graph.uses.keys() {
            self.read(name, text);
        }
    }

    /// The node, variable and number of the definitions that must be told from others.
    fn definitions(&self) -> impl Iterator<Item = (NodeId, usize, usize)> {
        let read: BTreeSet<_> = self
            .graph
            .uses
            .values()
            .map(|found| found.variable)
            .collect();
        let rivals = read
            .into_iter()
            .filter(|&it| self.graph.variables[it].definitions.len() > 1);
        rivals.flat_map(|variable| {
            let definitions = self.graph.variables[variable]
                .definitions
                .iter()
                .enumerate();
            definitions.filter_map(move |(number, &by)| Some((by?, variable, number)))
        })
    }

    fn start(&self) -> String {
        format!("{FLOW}{DOT}start({})", self.cells)
    }

    /// The `Flow` that a probe at a node reports to.
    fn flow(&self, id: NodeId) -> String {
        if self.is_early(id) {
            self.start()
        } else {
            self.frame.clone()
        }
    }

    /// A decision's cells, as arguments.
    fn range(&self, decision: NodeId) -> String {
        let range = &self.decisions[&decision].1;
        format!("{}, {}", range.start, range.end)
    }

    /// The call, from its dot on, that reports a use.
    fn report(&self, name: NodeId) -> String {
        let Some(found) = self.graph.uses.get(&name) else {
            return String::new();
        };
        let (variable, first) = (found.variable, self.marks[&name]);
        let Some((uses, cells)) = found.decision.map(|decision| &self.decisions[&decision]) else {
            return format!("{DOT}use({variable}, {first})");
        };
        let cell = cells.start + 1 + uses.partition_point(|&other| other < name);
        format!(
            "{DOT}hold({variable}, {first}, {}, {cell})",
            self.graph.edges(found).len()
        )
    }

    fn declare(&self, text: &mut Insertions<'_>) {
        let (file, body, frame) = (self.file, self.graph.body, &self.frame);
        let mut before = format!("final {FLOW} {frame} = {}; ", self.start());
        let mut after = String::new();
        let patterns = self.decisions.keys().filter(|&&id| self.binds(id));
        let failures: String = patterns
            .map(|&id| format!("{DOT}open({})", self.range(id)))
            .collect();
        if !failures.is_empty() {
            before += "try { ";
            after = format!(" }} finally {{ {frame}{failures}; }}");
        }
        if file[body].kind.is_expression() {
            let is_void = file.is_unused(body) || file[body].ty == Type::Void;
            let result = if is_void { "" } else { "return " };
            return text.wrap(
                body,
                format!("{{ {before}{result}"),
                &format!(";{after} }}"),
            );
        }
        let start = self
            .chained
            .map_or(file[file[body].children[0]].start, |call| file[call].end);
        text.open(start, body, before);
        text.close(file[body].end - 1, body, after);
    }

    fn condition(&self, id: NodeId, text: &mut Insertions<'_>) {
        let (flow, range, (uses, cells)) = (self.flow(id), self.range(id), &self.decisions[&id]);
        if self.is_early(id) {
            let reports: String = uses.iter().map(|&name| self.report(name)).collect();
            text.wrap(id, format!("{flow}{reports}{DOT}decide({range}, "), ")");
        } else if self.binds(id) {
            text.wrap(
                id,
                "(".into(),
                &format!(" && {flow}{DOT}decide({range}, true))"),
            );
            let tried = format!("{flow}{DOT}open({range}){DOT}tried({}, ", cells.start);
            text.wrap(self.file[id].children[0], tried, ")");
        } else {
            text.wrap(
                id,
                format!("{flow}{DOT}open({range}){DOT}decide({range}, "),
                ")",
            );
        }
    }

    fn switch(&self, selector: NodeId, edges: &[Edge], text: &mut Insertions<'_>) {
        if !self.decisions.contains_key(&selector) {
            return;
        }
        let (file, flow, range) = (self.file, &self.frame, self.range(selector));
        text.wrap(
            file[selector].children[0],
            format!("{flow}{DOT}open({range}){DOT}select("),
            ")",
        );
        for (number, &edge) in edges.iter().enumerate() {
            let take = format!("{flow}{DOT}take({range}, {number});");
            match edge {
                Edge::Case(case) => self.enter(case, &take, text),
                _ => text.wrap(file[selector].parent, "{ ".into(), &format!(" {take} }}")),
            }
        }
    }

    /// Puts a statement at the start of a case.
    fn enter(&self, case: NodeId, statement: &str, text: &mut Insertions<'_>) {
        let file = self.file;
        match file.child(case, Role::Body) {
            Some(body) => {
                // The block takes in the semicolon after an expression.
                let result = if file[body].kind.is_expression() {
                    "yield "
                } else {
                    ""
                };
                text.open(file[body].start, case, format!("{{ {statement} {result}"));
                text.close(file[case].end, case, " }".into());
            }
            None => {
                let statements = case_statements(self.program, file, case);
                let start = statements
                    .first()
                    .map_or(file[case].end, |&first| file[first].start);
                text.open(start, case, format!("{statement} "));
            }
        }
    }

    fn define(&self, by: NodeId, variable: usize, number: usize, text: &mut Insertions<'_>) {
        let (file, flow, parent) = (self.file, &self.frame, self.file[by].parent);
        if file[by].kind != Kind::Variable {
            let used = self.report(file.inside_parentheses(file[by].children[0]));
            if matches!(file[by].ty, Type::Boxed(_)) && !file.is_unused(by) {
                // A generic call would change the type of a `?:` around it.
                let declared = &self.program.variables[self.graph.variables[variable].symbol];
                text.wrap(by, format!("(({}) ", declared.declared_type), ")");
            }
            return text.wrap(
                by,
                format!("{flow}{used}{DOT}assigned({variable}, {number}, "),
                ")",
            );
        }
        let call = format!("{flow}{DOT}define({variable}, {number})");
        match file[parent].kind {
            Kind::InstanceOf => text.wrap(parent, "(".into(), &format!(" && {call} != null)")),
            Kind::Case if file.child(by, Role::Value).is_none() => {
                match file.child(parent, Role::Body) {
                    Some(body) if file[body].kind.is_expression() => {
                        text.wrap(
                            body,
                            format!("switch (0) {{ default: {call}; yield "),
                            "; }",
                        );
                    }
                    _ => self.enter(parent, &format!("{call};"), text),
                }
            }
            Kind::Catch | Kind::EnhancedForLoop => {
                let body = file[parent].children[file[parent].children.len() - 1];
                text.precede(body, &format!("{call};"));
            }
            Kind::ForLoop => text.precede(parent, &format!("{call};")),
            _ => text.precede(by, &format!("{call};")),
        }
    }

    fn read(&self, name: NodeId, text: &mut Insertions<'_>) {
        let (file, call) = (self.file, self.flow(name) + &self.report(name));
        let outer = file.outside_parentheses(name);
        let is_ahead = self.is_early(name) && self.graph.uses[&name].decision.is_some();
        if is_ahead || file.is_written(name) {
            // Its decision or its assignment reports it.
        } else if file[outer].role == Role::Resource || file.parent(outer).kind == Kind::Throw {
            // Here the language looks at the variable itself, and not only at its type.
            text.precede(file[outer].parent, &format!("{call};"));
        } else {
            // Unlike a call, this keeps the type exactly, and so the overloads chosen.
            let copy: Vec<_> = file.source(name).split_whitespace().collect();
            text.wrap(
                name,
                format!("({call} == null ? {} : ", copy.join(" ")),
                ")",
            );
        }
    }
}
