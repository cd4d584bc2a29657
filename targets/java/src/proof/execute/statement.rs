//! Statements, but for loops and switches.

use super::convert::{self, reference};
use super::{Run, Value, Way};
use crate::edit::Change;
use crate::syntax::{Kind, NodeId, Role, Type};
use homhunt_logic::{Sort, Symbol, Term};
use std::collections::BTreeSet;

impl Run<'_> {
    pub(super) fn statement(&mut self, id: NodeId) -> Option<()> {
        if self.is_dead() || self.frame.edited.change(id) == Some(Change::Delete) {
            return Some(());
        }
        self.visit(id, Self::live_statement)
    }

    pub(super) fn statements(&mut self, ids: impl IntoIterator<Item = NodeId>) -> Option<()> {
        ids.into_iter().try_for_each(|id| self.statement(id))
    }

    fn live_statement(&mut self, id: NodeId) -> Option<()> {
        let (file, first) = (self.file(), self.exits.len());
        let node = &file[id];
        let run_all = |ids: &[NodeId]| {
            let ids = ids.to_vec();
            move |run: &mut Self| run.statements(ids).map(|()| Term::NULL)
        };
        match (node.kind, &node.children[..]) {
            (Kind::Block | Kind::EmptyStatement | Kind::LabeledStatement, children) => {
                self.statements(children.iter().copied())?;
                self.land(first, Way::Out(id));
            }
            (Kind::ExpressionStatement, &[expression]) => drop(self.value(expression)?),
            (Kind::Variable, _) => {
                if let Some(value) = file.child(id, Role::Value) {
                    let term = if node.inferred {
                        self.unchanged_as(value, node.ty)?
                    } else {
                        self.value_as(value, node.ty)?
                    };
                    self.store(self.named(node.variable?, Some(self.frame.this))?, term);
                }
            }
            (Kind::If, &[test, then, ref otherwise @ ..]) => {
                let test = self.test(test)?;
                self.either(test, run_all(&[then]), run_all(otherwise))?;
            }
            (Kind::Break, []) => self.leave(Way::Out(file.jump_target(id)?), Value::NOTHING),
            (Kind::Continue, []) => self.leave(Way::Again(file.jump_target(id)?), Value::NOTHING),
            (Kind::Yield, &[value]) => self.give(file.jump_target(id)?, value)?,
            (Kind::Return, []) => self.leave(Way::Return, Value::NOTHING),
            (Kind::Return, &[value]) => {
                let value = self.result(value)?;
                self.leave(Way::Return, value);
            }
            (Kind::Throw, &[exception]) => {
                let exception = self.value(exception)?.term;
                self.require_object(exception);
                self.leave(Way::Throw, reference(exception));
            }
            (Kind::Assert, &[test, ref detail @ ..]) => self.assertion(id, test, detail)?,
            (Kind::Synchronized, &[lock, body]) => {
                let lock = self.value(lock)?.term;
                self.effect(Symbol::of("lock"), &[lock]);
                let first = self.exits.len();
                self.statement(body)?;
                self.finally(id, first, |run| {
                    run.effect(Symbol::of("unlock"), &[lock]);
                    Some(())
                })?;
            }
            (Kind::Try, _) => self.attempt(id)?,
            (Kind::Switch, _) => drop(self.switch(id)?),
            (kind, _) if kind.is_loop() => self.repeat(id)?,
            _ => return None,
        }
        Some(())
    }

    /// What a `return` gives.
    fn result(&mut self, id: NodeId) -> Option<Value> {
        let function = &self.file()[self.frame.function.node];
        let ty = function.expects;
        // What a lambda returns may decide which method takes the lambda.
        let term = match function.kind {
            Kind::Method => self.value_as(id, ty)?,
            _ => self.unchanged_as(id, ty)?,
        };
        Some(Value { term, ty })
    }

    /// Ends a switch expression with a value.
    pub(super) fn give(&mut self, switch: NodeId, value: NodeId) -> Option<()> {
        let ty = self.file()[switch].ty;
        let term = self.unchanged_as(value, ty)?;
        self.leave(Way::Out(switch), Value { term, ty });
        Some(())
    }

    fn assertion(&mut self, id: NodeId, test: NodeId, detail: &[NodeId]) -> Option<()> {
        let enabled = convert::unknown(self.terms, self.site(id, "enabled"), Type::BOOLEAN, &[]);
        let pass = |_: &mut Self| Some(Term::NULL);
        let fail = |run: &mut Self| {
            let detail = detail.iter().map(|&it| run.unchanged_as(it, Type::Other));
            let detail = detail.collect::<Option<Vec<_>>>()?;
            let error = run.invoke(Symbol::of("AssertionError"), &detail, Type::Other);
            run.leave(Way::Throw, reference(error));
            Some(Term::NULL)
        };
        let check = |run: &mut Self| {
            let holds = run.test(test)?;
            run.either(holds, pass, fail)
        };
        self.either(enabled, check, pass).map(drop)
    }

    fn attempt(&mut self, id: NodeId) -> Option<()> {
        let (file, first) = (self.file(), self.exits.len());
        if file.child(id, Role::Resource).is_some() {
            return None;
        }
        self.statement(file.child(id, Role::Body)?)?;
        let clauses = file[id].children.iter().copied();
        let clauses: Vec<_> = clauses.filter(|&it| file[it].kind == Kind::Catch).collect();
        if !clauses.is_empty() {
            let mut ends = vec![self.take_paths()];
            if let Some(exception) = self.land(first, Way::Throw) {
                for clause in clauses {
                    let [parameter, body] = file[clause].children[..].try_into().ok()?;
                    let name = self.site(clause, "catches");
                    let catches = self.terms.apply(name, Sort::Bool, &[exception]);
                    let uncaught = self.fork(catches);
                    self.state
                        .locals
                        .insert(file[parameter].variable?, exception);
                    self.statement(body)?;
                    ends.push(std::mem::replace(&mut self.state, uncaught));
                }
                self.leave(Way::Throw, reference(exception));
            }
            ends.into_iter().rev().for_each(|end| self.join(end));
        }
        match file.child(id, Role::Finally) {
            Some(block) => self.finally(id, first, |run| run.statement(block)),
            None => Some(()),
        }
    }

    /// Runs something on the current paths, and on those that have left since there were `first` exits.
    fn finally(
        &mut self,
        id: NodeId,
        first: usize,
        act: impl Fn(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let (onward, copy) = (self.take_paths(), self.frame.copy);
        let leaving = self.exits.split_off(first);
        for way in leaving.iter().map(|it| it.way).collect::<BTreeSet<_>>() {
            let (first, alike) = (self.exits.len(), leaving.iter().filter(|it| it.way == way));
            self.exits.extend(alike.cloned());
            let ty = self.exits[first].value.ty;
            let term = self.land(first, way)?;
            self.frame.copy = Symbol::of((copy, id, way));
            act(self)?;
            self.leave(way, Value { term, ty });
        }
        (self.state, self.frame.copy) = (onward, copy);
        act(self)
    }
}
