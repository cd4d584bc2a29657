//! Expressions, with the edits made.

use super::convert::{INT, reference};
use super::{Run, Value};
use crate::constant::Constant;
use crate::edit::{Change, Edit};
use crate::syntax::{Kind, NodeId, Role};
use homhunt_logic::{Sort, Symbol, Term, Terms};
use std::collections::BTreeSet;

impl Run<'_> {
    pub(super) fn value(&mut self, id: NodeId) -> Option<Value> {
        let value = self.visit(id, Self::edited_value)?;
        match self.frame.edited.wrapper(id) {
            Some(Change::Insert(operator)) => self.unary(operator, value, id),
            _ => Some(value),
        }
    }

    fn edited_value(&mut self, id: NodeId) -> Option<Value> {
        let (file, edited) = (self.file(), self.frame.edited);
        let node = &file[id];
        let Some(change) = edited.change(id) else {
            return self.plain_value(id);
        };
        match change {
            Change::Truth(value) => Some(Value::truth(Terms::truth(value))),
            Change::Keep(kept) => self.value(kept),
            Change::Number(_) => self.constant(Edit { node: id, change }.literal(file)?, node.ty),
            Change::Variable(variable) => {
                self.load(self.named(variable, Some(self.frame.this))?, node.ty)
            }
            Change::Insert(_) if node.children.iter().any(|&it| edited.touches(it)) => None,
            Change::Insert(operator) if operator.steps() => self.step(operator, id),
            Change::Insert(operator) => {
                let value = self.plain_value(id)?;
                self.unary(operator, value, id)
            }
            Change::Step(operator) => self.step(operator, *node.children.first()?),
            Change::Operator(operator) if node.kind == Kind::Binary => self.binary(operator, id),
            Change::Operator(operator) => self.compound(operator, id),
            Change::Assign => self.assign(id),
            Change::Delete | Change::Reword(_) => None,
        }
    }

    fn plain_value(&mut self, id: NodeId) -> Option<Value> {
        let node = &self.file()[id];
        let (ty, meaning) = (node.ty, node.meaning());
        let typed = |term| Some(Value { term, ty });
        match (node.kind, &node.children[..]) {
            (Kind::Literal | Kind::Name, []) if node.constant.is_some() => match &meaning.letters {
                Some(letters) => typed(self.string(letters)),
                None => self.constant(Constant::of(node)?, ty),
            },
            (Kind::Literal, []) => typed(Term::NULL),
            (Kind::Name, &[array]) if meaning.array_length => {
                let array = self.value(array)?.term;
                self.require_object(array);
                typed(self.length(array))
            }
            (Kind::Name | Kind::ArrayAccess, _) => {
                let place = self.place(id)?;
                self.load(place, ty)
            }
            (Kind::Parenthesized, &[inner]) => self.value(inner),
            (Kind::Unary, &[operand]) if node.unary?.steps() => self.step(node.unary?, operand),
            (Kind::Unary, &[operand]) => {
                let operand = self.value(operand)?;
                self.unary(node.unary?, operand, id)
            }
            (Kind::Binary, _) => self.binary(node.binary?, id),
            (Kind::CompoundAssignment, _) => self.compound(node.binary?, id),
            (Kind::Assignment, _) => self.assign(id),
            (Kind::ConditionalExpression, &[test, yes, no]) => {
                let test = self.test(test)?;
                let branch = |id| move |run: &mut Self| run.unchanged_as(id, ty);
                typed(self.either(test, branch(yes), branch(no))?)
            }
            (Kind::SwitchExpression, _) => typed(self.switch(id)??),
            (Kind::TypeCast, &[operand]) => self.cast(operand, id),
            (Kind::InstanceOf, &[operand, ref binding @ ..]) => {
                let object = self.value(operand).filter(|it| !it.ty.is_primitive())?.term;
                for &binding in binding {
                    self.state
                        .locals
                        .insert(self.file()[binding].variable?, object);
                }
                let tests = [
                    self.terms.differ(object, Term::NULL),
                    self.is_a(object, id)?,
                ];
                typed(self.terms.all(tests))
            }
            (Kind::NewArray, _) => typed(self.new_array(id)?),
            (Kind::MethodInvocation | Kind::ConstructorCall | Kind::NewClass, _) => self.call(id),
            (Kind::LambdaExpression, _) => {
                let captured = self.captured(id);
                typed(self.terms.object(self.site(id, "lambda"), &captured))
            }
            (Kind::Other, children) => self.other(id, children).map(reference),
            _ => None,
        }
    }

    /// `this`, a class literal or a method reference.
    fn other(&mut self, id: NodeId, children: &[NodeId]) -> Option<Term> {
        let Some(symbol) = self.file()[id].meaning().symbol.as_deref() else {
            return self.instance(id);
        };
        if !symbol.contains('#') {
            return Some(self.terms.object(Symbol::of(symbol), &[]));
        }
        let mut captured = vec![self.frame.this];
        for &receiver in children {
            let receiver = self.value(receiver)?.term;
            self.require_object(receiver);
            captured.push(receiver);
        }
        Some(self.terms.object(self.site(id, "reference"), &captured))
    }

    /// `this`, and the locals from outside that a lambda or a class uses.
    pub(super) fn captured(&mut self, id: NodeId) -> Vec<Term> {
        let (file, mut outer) = (self.file(), BTreeSet::new());
        let named = |kind| {
            let nodes = file.subtree(id).filter(move |&it| file[it].kind == kind);
            nodes.filter_map(|it| file[it].variable)
        };
        outer.extend(named(Kind::Name).filter(|&it| !self.job.code.program.variables[it].field));
        for declared in named(Kind::Variable) {
            outer.remove(&declared);
        }
        let this = self.frame.this;
        outer
            .into_iter()
            .map(|it| self.local(it))
            .chain([this])
            .collect()
    }

    fn assign(&mut self, id: NodeId) -> Option<Value> {
        let [target, source] = self.file()[id].children[..].try_into().ok()?;
        let (place, ty) = (self.place(target)?, self.file()[target].ty);
        let term = self.value_as(source, ty)?;
        self.store(place, term);
        Some(Value { term, ty })
    }

    /// Whether an object, if it is one, has the type that a cast or a test names.
    fn is_a(&mut self, object: Term, id: NodeId) -> Option<Term> {
        let name = Symbol::of(("is a", self.file()[id].meaning().symbol.as_deref()?));
        Some(self.terms.apply(name, Sort::Bool, &[object]))
    }

    fn cast(&mut self, operand: NodeId, id: NodeId) -> Option<Value> {
        let (value, node) = (self.value(operand)?, &self.file()[id]);
        if !value.ty.is_primitive() && !node.ty.is_primitive() {
            let (null, fits) = (
                self.terms.same(value.term, Term::NULL),
                self.is_a(value.term, id)?,
            );
            let passes = self.terms.or(null, fits);
            let fails = self.terms.not(passes);
            let exception = Symbol::of(("ClassCastException", &node.meaning().symbol));
            let exception = self.terms.object(exception, &[value.term]);
            self.throw_if(fails, exception);
        }
        self.convert(value, node.ty, id)
    }

    fn new_array(&mut self, id: NodeId) -> Option<Term> {
        let node = &self.file()[id];
        let (meaning, mut arguments) = (node.meaning(), Vec::new());
        for &child in &node.children {
            let is_length = self.file()[child].role == Role::Index;
            arguments.push(self.value_as(child, if is_length { INT } else { node.expects })?);
        }
        let name = Symbol::of(("new", meaning.symbol.as_deref()?, meaning.spread));
        let length = if meaning.spread {
            self.terms.int(arguments.len() as i64)
        } else {
            let (&length, zero) = (arguments.first()?, self.terms.int(0));
            let negative = self.terms.less(length, zero);
            self.fault_if(negative, "NegativeArraySizeException", &[length]);
            length
        };
        let after = self.effect(name, &arguments);
        let array = self.terms.object(Symbol::of("new"), &[after]);
        self.learn_length(array, length);
        Some(array)
    }
}
