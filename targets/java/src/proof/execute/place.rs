//! Variables, fields and elements: finding, reading and writing them.

use super::convert::{self, INT};
use super::heap::Cell;
use super::{Run, Value};
use crate::syntax::{Kind, NodeId, Type};
use homhunt_logic::{Op, Sort, Symbol, Term};

/// The JVM makes no longer array, and so no longer string.
const LONGEST: i64 = i32::MAX as i64 - 2;

/// A variable whose receiver and index have been evaluated, but not yet checked.
#[derive(Clone, Copy)]
pub enum Place {
    Local(usize),
    /// The object is `null` for a static field.
    Field(usize, Term),
    Element(Cell),
}

impl Run<'_> {
    pub(super) fn place(&mut self, id: NodeId) -> Option<Place> {
        let id = self.file().inside_parentheses(id);
        let node = &self.file()[id];
        match (node.kind, &node.children[..]) {
            (Kind::ArrayAccess, &[array, index]) => {
                let array = self.value(array)?.term;
                let index = self.value_as(index, INT)?;
                Some(Self::element(array, index, node.ty))
            }
            (Kind::Name, receiver @ ([] | [_])) => {
                let variable = node.variable?;
                let object = match receiver {
                    &[receiver] => Some(self.value(receiver)?.term),
                    _ => self.instance(id),
                };
                self.named(variable, object)
            }
            _ => None,
        }
    }

    /// A variable, which is a field of `object` if it needs one.
    pub(super) fn named(&self, variable: usize, object: Option<Term>) -> Option<Place> {
        let declared = &self.job.code.program.variables[variable];
        Some(match (declared.field, declared.is_static) {
            (false, _) => Place::Local(variable),
            (true, true) => Place::Field(variable, Term::NULL),
            (true, false) => Place::Field(variable, object?),
        })
    }

    pub(super) fn element(object: Term, index: Term, ty: Type) -> Place {
        let ty = if ty.is_primitive() { ty } else { Type::Other };
        Place::Element(Cell {
            family: Symbol::of(("element", ty)),
            ty,
            range: None,
            object,
            index,
        })
    }

    /// `this`, or the enclosing instance that a node means.
    pub(super) fn instance(&mut self, id: NodeId) -> Option<Term> {
        Some(match self.file()[id].meaning().instance.as_deref()? {
            "" => self.frame.this,
            outer => self.terms.object(Symbol::of(outer), &[self.frame.this]),
        })
    }

    /// The length of an array or a string.
    pub(super) fn length(&mut self, of: Term) -> Term {
        let name = Symbol::of("length");
        self.terms.recall(name, &[of]).unwrap_or_else(|| {
            let any = self.terms.apply(name, Sort::Int, &[of]);
            let (any, longest) = (self.non_negative(any), self.terms.int(LONGEST));
            let possible = self.terms.at_most(any, longest);
            self.terms.choice(possible, any, longest)
        })
    }

    pub(super) fn non_negative(&mut self, any: Term) -> Term {
        let sort = self.terms.sort(any);
        let mask = self.terms.constant(sort, sort.sign_bit() - 1);
        self.terms.bitwise(Op::BitAnd, any, mask)
    }

    pub(super) fn learn_length(&mut self, of: Term, length: Term) {
        self.terms.learn(Symbol::of("length"), &[of], length);
    }

    /// Whether `0 <= index && index < length`.
    pub(super) fn within(&mut self, index: Term, length: Term) -> Term {
        let zero = self.terms.int(0);
        let bounds = [
            self.terms.at_most(zero, index),
            self.terms.less(index, length),
        ];
        self.terms.all(bounds)
    }

    /// Throws if the receiver is null or the index out of bounds.
    fn check(&mut self, place: Place) {
        match place {
            Place::Field(field, object) if !self.job.code.program.variables[field].is_static => {
                self.require_object(object);
            }
            Place::Element(Cell { object, index, .. }) => {
                self.require_object(object);
                let length = self.length(object);
                let inside = self.within(index, length);
                let outside = self.terms.not(inside);
                self.fault_if(outside, "ArrayIndexOutOfBoundsException", &[index, length]);
            }
            _ => {}
        }
    }

    fn cell(&self, field: usize, object: Term) -> Cell {
        Cell {
            family: Symbol::of(("field", field)),
            ty: self.job.code.program.variables[field].ty,
            range: (self.job.range)(field),
            object,
            index: Term::NULL,
        }
    }

    /// Reads a place that the expression around it gives this type.
    pub(super) fn load(&mut self, place: Place, ty: Type) -> Option<Value> {
        self.check(place);
        let term = match place {
            Place::Local(variable) => self.local(variable),
            Place::Element(cell) => self.read(cell),
            Place::Field(field, object) => {
                let declared = &self.job.code.program.variables[field];
                let cell = self.cell(field, object);
                // `System.out` is final, and yet it can be set.
                let stream = declared.is_static && ["in", "out", "err"].contains(&&*declared.name);
                if declared.is_volatile {
                    self.invoke(Symbol::of(("volatile read", field)), &[object], cell.ty)
                } else if declared.is_final && !stream && !self.initialises() {
                    let value = self.any_value(cell, &[object]);
                    if let Some(class) = self.job.code.class_of_value(field) {
                        self.note_class(value, class);
                    }
                    value
                } else {
                    self.read(cell)
                }
            }
        };
        (self.terms.sort(term) == convert::sort(ty)).then_some(Value { term, ty })
    }

    /// Writes a value that has been converted to the place's type.
    pub(super) fn store(&mut self, place: Place, value: Term) {
        self.check(place);
        match place {
            Place::Local(variable) => drop(self.state.locals.insert(variable, value)),
            Place::Field(field, object) if self.job.code.program.variables[field].is_volatile => {
                self.effect(Symbol::of(("volatile write", field)), &[object, value]);
            }
            Place::Field(field, object) => {
                if self.frame.function == self.job.function {
                    self.stores.push((field, self.state.guard, value));
                }
                self.write(self.cell(field, object), value);
            }
            Place::Element(cell) => {
                if !cell.ty.is_primitive() {
                    let (name, both) = ("ArrayStoreException", [cell.object, value]);
                    let refused = self
                        .terms
                        .raw(Op::Seldom(Symbol::of(name)), Sort::Bool, &both);
                    self.fault_if(refused, name, &both);
                }
                self.write(cell, value);
            }
        }
    }
}
