//! Java's types as sorts, and its conversions (JLS 5).

use super::{Run, Value};
use crate::constant::Constant;
use crate::syntax::{NodeId, Primitive, Type};
use homhunt_logic::{Op, Sort, Symbol, Term, Terms};

pub const INT: Type = Type::Primitive(Primitive::Int);

/// A `byte`, `short` or `char` is held as the `int` of the same value.
pub fn sort(ty: Type) -> Sort {
    match ty {
        Type::Primitive(Primitive::Boolean) => Sort::Bool,
        Type::Primitive(Primitive::Long) => Sort::Long,
        Type::Primitive(Primitive::Float) => Sort::Float,
        Type::Primitive(Primitive::Double) => Sort::Double,
        Type::Primitive(_) => Sort::Int,
        _ => Sort::Reference,
    }
}

pub fn reference(term: Term) -> Value {
    Value {
        term,
        ty: Type::Other,
    }
}

/// The value of an unknown function, within the range of its type.
pub fn unknown(terms: &mut Terms, name: Symbol, ty: Type, arguments: &[Term]) -> Term {
    if let Some(known) = terms.recall(name, arguments) {
        return known;
    }
    let any = terms.apply(name, sort(ty), arguments);
    narrow(terms, any, ty)
}

fn narrow(terms: &mut Terms, int: Term, to: Type) -> Term {
    let spare = match to {
        Type::Primitive(Primitive::Byte) => 24,
        Type::Primitive(Primitive::Short) => 16,
        Type::Primitive(Primitive::Char) => {
            let mask = terms.int(0xffff);
            return terms.bitwise(Op::BitAnd, int, mask);
        }
        _ => return int,
    };
    let spare = terms.int(spare);
    let high = terms.shift(Op::ShiftLeft, int, spare);
    terms.shift(Op::ShiftRight, high, spare)
}

fn unboxing(primitive: Primitive) -> Symbol {
    Symbol::of(("unboxed", primitive))
}

impl Run<'_> {
    pub(super) fn constant(&mut self, constant: Constant, ty: Type) -> Option<Value> {
        let term = match constant {
            Constant::Boolean(value) => Terms::truth(value),
            Constant::Int(value) => self.terms.int(value.into()),
            Constant::Long(value) => self.terms.integer(Sort::Long, value),
            Constant::Float(value) => self.terms.real(Sort::Float, value.into()),
            Constant::Double(value) => self.terms.real(Sort::Double, value),
            Constant::Text => return None,
        };
        (self.terms.sort(term) == sort(ty)).then_some(Value { term, ty })
    }

    /// A primitive value as it is, and a box's content. A null box throws.
    pub(super) fn unbox(&mut self, value: Value) -> Option<Value> {
        let primitive = value.ty.unboxed()?;
        let ty = Type::Primitive(primitive);
        if value.ty == ty {
            return Some(value);
        }
        self.require_object(value.term);
        let term = unknown(self.terms, unboxing(primitive), ty, &[value.term]);
        Some(Value { term, ty })
    }

    /// Converts as a cast would, but for checks of references. A box is told from others by its node.
    pub(super) fn convert(&mut self, value: Value, ty: Type, id: NodeId) -> Option<Value> {
        let term = match (value.ty, ty) {
            (Type::Void, _) => return None,
            (_, Type::Primitive(_)) => {
                let value = self.unbox(value)?;
                if value.ty == ty {
                    return Some(value);
                }
                if value.ty.is_boolean() || ty.is_boolean() {
                    return None;
                }
                let converted = self.terms.convert(value.term, sort(ty));
                narrow(self.terms, converted, ty)
            }
            (Type::Primitive(own), _) => {
                // Only a constant `int` becomes a box of another type, and it fits.
                let primitive = ty.unboxed().unwrap_or(own);
                let content = self.convert(value, Type::Primitive(primitive), id)?.term;
                let boxed = self.terms.object(self.site(id, primitive), &[content]);
                self.terms.learn(unboxing(primitive), &[boxed], content);
                boxed
            }
            _ => value.term,
        };
        Some(Value { term, ty })
    }

    /// Evaluates an expression and converts its value.
    pub(super) fn value_as(&mut self, id: NodeId, ty: Type) -> Option<Term> {
        let value = self.value(id)?;
        Some(self.convert(value, ty, id)?.term)
    }

    /// The same where the expression's type bears on that of something else, and so must not change.
    pub(super) fn unchanged_as(&mut self, id: NodeId, ty: Type) -> Option<Term> {
        let value = self.value(id).filter(|it| it.ty == self.file()[id].ty)?;
        Some(self.convert(value, ty, id)?.term)
    }

    pub(super) fn test(&mut self, id: NodeId) -> Option<Term> {
        self.value_as(id, Type::BOOLEAN)
    }
}
