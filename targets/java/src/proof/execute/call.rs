//! Calls. One whose code is certain and small is run; any other is an unknown effect.

use super::convert;
use super::{Frame, Run, Value, Way};
use crate::proof::code::Function;
use crate::syntax::{Kind, NodeId, Role, Type};
use homhunt_logic::{Symbol, Term};

impl Run<'_> {
    pub(super) fn call(&mut self, id: NodeId) -> Option<Value> {
        let node = &self.file()[id];
        let (meaning, ty) = (node.meaning(), node.ty);
        let symbol = meaning.symbol.as_deref()?;
        if node.kind == Kind::NewClass {
            return self.create(id, symbol);
        }
        let (receiver, rest) = match &node.children[..] {
            [first, rest @ ..] if self.file()[*first].role == Role::Receiver => {
                (Some(self.value(*first)?.term), rest)
            }
            all => (self.instance(id), all),
        };
        let mut arguments = self.arguments(id, rest)?;
        if !meaning.is_static {
            self.require_object(receiver?);
            arguments.insert(0, receiver?);
        }
        if let Some(field) = meaning.getter {
            return self.load(self.named(field, receiver)?, ty);
        }
        if let Some(term) = self.library(id, symbol, &arguments) {
            return Some(Value { term, ty });
        }
        let callee = self.job.code.callee(node);
        let own = callee.filter(|it| it.file == self.job.function.file);
        let small = callee.filter(|&it| self.job.code.is_small(it) && !meaning.spread);
        if let Some(callee) = own
            .filter(|it| self.job.through.contains(&it.node))
            .or(small)
        {
            return self.inline(id, callee, &arguments);
        }
        let name = Symbol::of((symbol, meaning.by_super, meaning.spread, &meaning.takes, ty));
        let term = self.invoke(name, &arguments, ty);
        Some(Value { term, ty })
    }

    fn arguments(&mut self, call: NodeId, nodes: &[NodeId]) -> Option<Vec<Term>> {
        let takes = &self.file()[call].meaning().takes;
        if takes.len() != nodes.len() {
            return None;
        }
        // An argument of another type may call another method, unless there is none.
        let argument = |(&id, &ty): (&NodeId, &Type)| match self.file()[id].passed_as {
            Some(_) => self.value_as(id, ty),
            None => self.unchanged_as(id, ty),
        };
        nodes.iter().zip(takes).map(argument).collect()
    }

    fn create(&mut self, id: NodeId, symbol: &str) -> Option<Value> {
        let node = &self.file()[id];
        let meaning = node.meaning();
        let (nodes, mut arguments) = match &node.children[..] {
            [nodes @ .., body] if self.file()[*body].kind == Kind::Class => {
                (nodes, self.captured(*body))
            }
            nodes => (nodes, vec![self.frame.this]),
        };
        arguments.extend(self.arguments(id, nodes)?);
        let after = self.effect(
            Symbol::of((symbol, meaning.spread, &meaning.takes)),
            &arguments,
        );
        let term = self.terms.object(Symbol::of("new"), &[after]);
        self.note_class(term, symbol);
        Some(Value { term, ty: node.ty })
    }

    /// Runs a method's body. The arguments start with the receiver, if it has one.
    fn inline(&mut self, id: NodeId, callee: Function, arguments: &[Term]) -> Option<Value> {
        let (call, file) = (&self.file()[id], self.job.code.file(callee));
        let children = file[callee.node].children.iter().map(|&it| &file[it]);
        let parameters: Vec<_> = children.filter_map(|it| it.variable).collect();
        let (this, arguments) = arguments.split_at(usize::from(!call.meaning().is_static));
        if parameters.len() != arguments.len()
            || call.meaning().spread
            || callee == self.job.function
        {
            return None;
        }
        let frame = Frame {
            function: callee,
            edited: self.job.edited(callee),
            this: this.first().copied().unwrap_or(Term::NULL),
            copy: self.site(id, "call"),
        };
        self.inlined.insert(callee);
        let (caller, first) = (std::mem::replace(&mut self.frame, frame), self.exits.len());
        // The callee sees none of the caller's variables, and leaves none of its own.
        let own = parameters.into_iter().zip(arguments.iter().copied());
        let locals = std::mem::replace(&mut self.state.locals, own.collect());
        self.statement(file.child(callee.node, Role::Body)?)?;
        for exit in &mut self.exits[first..] {
            exit.state.locals.clone_from(&locals);
        }
        (self.frame, self.state.locals) = (caller, locals);
        // A call that never returns may have any value.
        let term = self
            .land(first, Way::Return)
            .unwrap_or_else(|| convert::unknown(self.terms, Symbol::of("nothing"), call.ty, &[]));
        Some(Value { term, ty: call.ty })
    }
}
