//! The paths through statements.

use super::graph::Edge;
use super::walk::{Jump, Target, Walk, case_statements};
use crate::syntax::{Kind, NodeId, Role};
use std::collections::BTreeMap;

impl Walk<'_> {
    pub fn statement(&mut self, id: NodeId) {
        let file = self.file;
        let node = &file[id];
        match (node.kind, &node.children[..]) {
            (Kind::Class, _) => {}
            (Kind::Variable, _) => {
                self.variable(id);
                // No use can tell a definition before the initialiser from one after it.
                if let Some(value) = file.child(id, Role::Value) {
                    self.define(id, id);
                    self.value(value);
                }
            }
            (Kind::If, &[condition, then, ref otherwise @ ..]) => {
                self.branch(condition, then, otherwise.first().copied());
            }
            (Kind::Assert, &[condition, ref detail @ ..]) => {
                let (disabled, holds);
                disabled = self.here;
                (holds, self.here) = self.condition(condition);
                self.steps(detail);
                self.jump(Target::Handler(id));
                self.here = self.join([disabled, holds]);
            }
            (Kind::Synchronized, &[lock, block]) => {
                self.value(lock);
                self.fork(Target::Handler(id));
                self.statement(block);
            }
            (Kind::Switch, _) => self.switch(id),
            (Kind::Try, _) => self.attempt(id),
            (kind, _) if kind.is_loop() => self.repeat(id),
            (Kind::Break | Kind::Continue | Kind::Yield | Kind::Return | Kind::Throw, operands) => {
                self.steps(operands);
                self.jump(match file.jump_target(id) {
                    Some(target) if node.kind == Kind::Continue => Target::Around(target),
                    Some(target) => Target::Past(target),
                    None => Target::Handler(id),
                });
            }
            (Kind::LabeledStatement, inner) => {
                self.steps(inner);
                self.land(Target::Past(id));
            }
            (_, children) => self.steps(children),
        }
    }

    fn steps(&mut self, ids: &[NodeId]) {
        ids.iter().for_each(|&id| self.step(id));
    }

    fn steps_in(&mut self, id: NodeId, role: Role) {
        let file = self.file;
        let children = file[id]
            .children
            .iter()
            .filter(|&&child| file[child].role == role);
        children.for_each(|&child| self.step(child));
    }

    fn repeat(&mut self, id: NodeId) {
        let (file, kind) = (self.file, self.file[id].kind);
        self.steps_in(id, Role::Setup);
        self.steps_in(id, Role::Other);
        let head = self.join([self.here]);
        self.here = head;
        let (condition, mut exit) = (file.child(id, Role::Condition), None);
        if kind == Kind::EnhancedForLoop {
            self.fork(Target::Handler(id));
            exit = head;
            self.define(file[id].children[0], file[id].children[0]);
        } else if let Some(condition) = condition.filter(|_| kind != Kind::DoWhileLoop) {
            (self.here, exit) = self.condition(condition);
        }
        self.steps_in(id, Role::Body);
        self.land(Target::Around(id));
        self.steps_in(id, Role::Update);
        if let Some(condition) = condition.filter(|_| kind == Kind::DoWhileLoop) {
            (self.here, exit) = self.condition(condition);
        }
        if let Some(end) = self.here {
            self.graph.points[end].next.extend(head);
        }
        self.here = exit;
        self.land(Target::Past(id));
    }

    pub fn switch(&mut self, id: NodeId) {
        let (program, file) = (self.program, self.file);
        let [selector, ref cases @ ..] = file[id].children[..] else {
            return;
        };
        let has_code = |case| {
            file.child(case, Role::Body).is_some()
                || !case_statements(program, file, case).is_empty()
        };
        let is_null =
            |&label: &NodeId| file[label].role == Role::Label && file.source(label) == "null";
        let exhaustive = file[id].kind == Kind::SwitchExpression
            || cases
                .iter()
                .any(|&case| file[case].exhausts || file[case].children.iter().any(is_null));
        let entered = cases
            .iter()
            .filter(|&case| has_code(*case) || Some(case) == cases.last());
        let edges = entered.map(|&case| Edge::Case(case));
        self.decide(
            selector,
            edges.chain((!exhaustive).then_some(Edge::NoCase)).collect(),
        );
        if !file[selector].ty.is_primitive() {
            self.fork(Target::Handler(id));
        }

        // The cases of a switch inside a condition are computations of their own.
        let outer = self.decision.take();
        let mut unmatched = self.here.take();
        for &case in cases {
            let fallen = std::mem::replace(&mut self.here, unmatched);
            self.bind(case);
            if let Some(guard) = file.child(case, Role::Guard) {
                let refused;
                (self.here, refused) = self.condition(guard);
                unmatched = self.join([unmatched, refused]);
            }
            self.here = self.join([self.here, fallen]);
            self.steps(&case_statements(program, file, case));
            if let Some(body) = file.child(case, Role::Body) {
                self.step(body);
                self.jump(Target::Past(id));
            }
        }
        self.here = self.join([self.here, unmatched.filter(|_| !exhaustive)]);
        self.land(Target::Past(id));
        self.decision = outer;
    }

    fn attempt(&mut self, id: NodeId) {
        let (file, first) = (self.file, self.jumps.len());
        let children = || file[id].children.iter().copied();
        self.attempts += 1;
        self.steps_in(id, Role::Resource);
        self.steps_in(id, Role::Body);
        // A resource is closed on each way out, and that may throw.
        let leaving = self.jumps[first..]
            .iter()
            .filter(|jump| !matches!(jump.target, Target::Handler(_)));
        let exits: Vec<_> = leaving.map(|jump| jump.from).chain(self.here).collect();
        for resource in children().filter(|&child| file[child].role == Role::Resource) {
            let target = Target::Handler(resource);
            self.jumps
                .extend(exits.iter().map(|&from| Jump { from, target }));
        }

        let (mut ends, mut inside) = (vec![self.here], self.jumps.split_off(first));
        for clause in children().filter(|&child| file[child].kind == Kind::Catch) {
            let [parameter, block] = file[clause].children[..] else {
                continue;
            };
            let caught = inside
                .iter()
                .filter(|jump| self.catches(clause, jump.target));
            let caught: Vec<_> = caught.map(|jump| Some(jump.from)).collect();
            let declared = self.program.variable(&file[parameter]);
            if declared.is_some_and(|it| it.declared_type == "java.lang.Throwable") {
                inside.retain(|jump| !matches!(jump.target, Target::Handler(_)));
            }
            self.here = self.join(caught);
            self.define(parameter, parameter);
            self.statement(block);
            ends.push(self.here);
        }
        self.jumps.extend(inside);
        self.attempts -= 1;
        self.here = self.join(ends);
        if let Some(block) = file.child(id, Role::Finally) {
            self.finally(block, first);
        }
    }

    /// Whether a clause may take a jump. A checked exception comes only from what declares it.
    fn catches(&self, clause: NodeId, target: Target) -> bool {
        let (Target::Handler(thrower), clause) = (target, &self.file[clause]) else {
            return false;
        };
        let types = self.file.source(clause.children[0]).split('|').count();
        clause.throwers.len() < types || clause.throwers.iter().any(|by| by.contains(&thrower))
    }

    /// Follows a `finally` block once for each place that it leads on to, so that no path enters by
    /// `return` and leaves by `break`. The jumps from `first` on pass through it.
    fn finally(&mut self, block: NodeId, first: usize) {
        let mut ways = BTreeMap::<_, Vec<Jump>>::new();
        for jump in self.jumps.split_off(first) {
            let way = Some(jump.target).filter(|target| !matches!(target, Target::Handler(_)));
            ways.entry(way).or_default().push(jump);
        }
        self.statement(block);
        let end = self.here;
        for jumps in ways.into_values() {
            self.here = self.join(jumps.iter().map(|jump| Some(jump.from)));
            self.statement(block);
            let mut targets: Vec<_> = jumps.iter().map(|jump| jump.target).collect();
            targets.sort();
            targets.dedup();
            targets.into_iter().for_each(|target| self.fork(target));
        }
        self.here = end;
    }
}
