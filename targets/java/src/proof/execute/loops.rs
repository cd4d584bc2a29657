//! Loops: one round of each kind, and loops that are over after a few.

use super::{Manner, Run, Value, Way};
use crate::syntax::{Kind, NodeId, Role, Type};
use homhunt_logic::{Symbol, Term};

/// How many rounds an unrolled loop may begin.
const UNROLLED: usize = 7;

/// What an enhanced `for` goes through.
#[derive(Clone, Copy)]
pub enum Source {
    /// With the number of a variable for the index.
    Array(Term, Type, usize),
    Iterator(Term),
}

impl Run<'_> {
    pub(super) fn repeat(&mut self, id: NodeId) -> Option<()> {
        let source = match self.file()[id].kind {
            Kind::EnhancedForLoop => Some(self.source(id)?),
            _ => self.parts(id, Role::Setup).map(|()| None)?,
        };
        let first = self.exits.len();
        self.loops.found.any = true;
        match self.loops.manner {
            Manner::Unrolled => self.unroll(id, source)?,
            _ => self.induce(id, source)?,
        }
        self.land(first, Way::Out(id));
        Some(())
    }

    fn unroll(&mut self, id: NodeId, source: Option<Source>) -> Option<()> {
        let copy = self.frame.copy;
        for number in 0..UNROLLED {
            if !self.is_dead() {
                self.frame.copy = Symbol::of((copy, id, number));
                self.round(id, source)?;
            }
        }
        self.frame.copy = copy;
        let longer = self.take_paths().guard;
        self.loops.found.duties.push(self.terms.not(longer));
        Some(())
    }

    /// Lets the paths leave now that the next test of the condition would end.
    pub(super) fn look_ahead(&mut self, id: NodeId) -> Option<()> {
        let condition = self.file().child(id, Role::Condition);
        if let Some(test) = condition.filter(|_| self.file()[id].kind != Kind::DoWhileLoop) {
            let (mut state, copy) = (self.state.clone(), self.frame.copy);
            self.frame.copy = Symbol::of((copy, id, "ahead"));
            let test = self.test(test)?;
            self.end_unless(id, test);
            state.guard = self.state.guard;
            (self.state, self.frame.copy) = (state, copy);
        }
        Some(())
    }

    fn parts(&mut self, id: NodeId, role: Role) -> Option<()> {
        let file = self.file();
        self.statements(
            file[id]
                .children
                .iter()
                .copied()
                .filter(|&it| file[it].role == role),
        )
    }

    fn source(&mut self, id: NodeId) -> Option<Source> {
        let node = &self.file()[id];
        let [_, collection, _] = node.children[..].try_into().ok()?;
        let collection = self.value(collection)?.term;
        self.require_object(collection);
        Some(match node.meaning().element {
            Some(element) => {
                let index = usize::MAX - id.0 as usize;
                self.state.locals.insert(index, self.terms.int(0));
                Source::Array(collection, element, index)
            }
            None => {
                Source::Iterator(self.invoke(Symbol::of("iterator"), &[collection], Type::Other))
            }
        })
    }

    /// Runs a loop once around. The paths that end it leave by [`Way::Out`].
    pub(super) fn round(&mut self, id: NodeId, source: Option<Source>) -> Option<()> {
        let (file, first) = (self.file(), self.exits.len());
        let test = |run: &mut Self| {
            if let Some(test) = file.child(id, Role::Condition) {
                let test = run.test(test)?;
                run.end_unless(id, test);
            }
            Some(())
        };
        let tests_last = file[id].kind == Kind::DoWhileLoop;
        match source {
            Some(source) => self.advance(id, source)?,
            None if tests_last => {}
            None => test(self)?,
        }
        self.parts(id, Role::Body)?;
        self.land(first, Way::Again(id));
        if tests_last {
            test(self)
        } else {
            self.parts(id, Role::Update)
        }
    }

    fn end_unless(&mut self, id: NodeId, test: Term) {
        let ended = self.fork(test);
        let onward = std::mem::replace(&mut self.state, ended);
        self.leave(Way::Out(id), Value::NOTHING);
        self.state = onward;
    }

    /// Gives the variable of an enhanced `for` its next value.
    fn advance(&mut self, id: NodeId, source: Source) -> Option<()> {
        let declaration = self.file()[id].children[0];
        let variable = &self.file()[declaration];
        let term = match source {
            Source::Array(array, element, counter) => {
                let (index, length) = (self.local(counter), self.length(array));
                let more = self.terms.less(index, length);
                self.end_unless(id, more);
                self.state
                    .locals
                    .insert(counter, self.terms.offset(index, 1));
                let value = self.load(Self::element(array, index, element), element)?;
                self.convert(value, variable.ty, declaration)?.term
            }
            Source::Iterator(iterator) => {
                let more = self.invoke(Symbol::of("hasNext"), &[iterator], Type::BOOLEAN);
                self.end_unless(id, more);
                self.invoke(Symbol::of(("next", variable.ty)), &[iterator], variable.ty)
            }
        };
        self.state.locals.insert(variable.variable?, term);
        Some(())
    }
}
