//! Unary, binary and compound operators (JLS 15.14 to 15.26).

use super::convert::INT;
use super::{Run, Value};
use crate::edit::Change;
use crate::syntax::{Binary, Kind, NodeId, Type, Unary};
use homhunt_logic::{Op, Symbol, Term};

impl Run<'_> {
    /// `+`, `-`, `~` or `!`.
    pub(super) fn unary(&mut self, operator: Unary, operand: Value, id: NodeId) -> Option<Value> {
        let Value { term, ty } = self.convert(operand, operand.ty.promoted(), id)?;
        let term = match operator {
            Unary::Not if ty == Type::BOOLEAN => self.terms.not(term),
            Unary::Complement if ty.is_integral() => self.terms.complement(term),
            Unary::Minus if ty.is_numeric() => self.terms.negate(term),
            Unary::Plus if ty.is_numeric() => term,
            _ => return None,
        };
        Some(Value { term, ty })
    }

    /// `++` or `--` on the variable that a node names.
    pub(super) fn step(&mut self, operator: Unary, id: NodeId) -> Option<Value> {
        let (place, ty) = (self.place(id)?, self.file()[id].ty);
        let old = self.load(place, ty)?;
        let grows = matches!(operator, Unary::PreIncrement | Unary::PostIncrement);
        let term = self.terms.int(if grows { 1 } else { -1 });
        let sum = self.compute(Binary::Plus, old, Value { term, ty: INT }, id)?;
        let new = self.convert(sum, ty, id)?;
        self.store(place, new.term);
        let prefix = matches!(operator, Unary::PreIncrement | Unary::PreDecrement);
        Some(if prefix { new } else { old })
    }

    pub(super) fn binary(&mut self, operator: Binary, id: NodeId) -> Option<Value> {
        let node = &self.file()[id];
        let [left, right] = node.children[..].try_into().ok()?;
        let (truth, falsity) = (
            |_: &mut Self| Some(Term::TRUE),
            |_: &mut Self| Some(Term::FALSE),
        );
        if matches!(operator, Binary::ConditionalAnd | Binary::ConditionalOr) {
            let (first, second) = (self.test(left)?, |run: &mut Self| run.test(right));
            return Some(Value::truth(match operator {
                Binary::ConditionalAnd => self.either(first, second, falsity)?,
                _ => self.either(first, truth, second)?,
            }));
        }
        let mut a = self.value(left)?;
        if node.ty == Type::String {
            let b = self.value(right)?;
            return self.concatenate(a, b, id);
        }
        if Binary::EQUALITIES.contains(&operator) && !a.ty.is_primitive() {
            // The type on the right decides whether the left is unboxed before the right is run.
            let expected = self.file()[right].ty.is_primitive();
            if expected {
                a = self.unbox(a)?;
            }
            let b = self
                .value(right)
                .filter(|b| b.ty.is_primitive() == expected)?;
            if expected {
                return self.compute(operator, a, b, id);
            }
            return Some(Value::truth(match operator {
                Binary::EqualTo => self.terms.same(a.term, b.term),
                _ => self.terms.differ(a.term, b.term),
            }));
        }
        let a = self.unbox(a)?;
        let b = self.value(right)?;
        self.compute(operator, a, b, id)
    }

    /// `a op= b`.
    pub(super) fn compound(&mut self, operator: Binary, id: NodeId) -> Option<Value> {
        let [target, operand] = self.file()[id].children[..].try_into().ok()?;
        let (place, ty) = (self.place(target)?, self.file()[target].ty);
        let old = self.load(place, ty)?;
        let result = if ty.unboxed().is_some() {
            let old = self.unbox(old)?;
            let operand = self.value(operand)?;
            self.compute(operator, old, operand, id)?
        } else {
            let operand = self.value(operand)?;
            self.concatenate(old, operand, id)?
        };
        let new = self.convert(result, ty, id)?;
        self.store(place, new.term);
        Some(new)
    }

    /// An operator on numbers or truth values.
    fn compute(&mut self, operator: Binary, a: Value, b: Value, id: NodeId) -> Option<Value> {
        let (p, q) = (a.ty.promoted(), b.ty.promoted());
        let shifts = Binary::SHIFTS.contains(&operator);
        let wider = Type::Primitive(p.unboxed()?.max(q.unboxed()?));
        let (ty, other) = if shifts { (p, q) } else { (wider, wider) };
        let (a, b) = (
            self.convert(a, ty, id)?.term,
            self.convert(b, other, id)?.term,
        );
        if matches!(operator, Binary::Divide | Binary::Remainder) && ty.is_integral() {
            let zero = self.terms.integer(self.terms.sort(b), 0);
            let by_zero = self.terms.same(b, zero);
            self.fault_if(by_zero, "ArithmeticException", &[]);
        }
        let (terms, integral) = (&mut *self.terms, ty.is_integral() && other.is_integral());
        let term = match operator {
            Binary::EqualTo => terms.equal(a, b),
            Binary::NotEqualTo => {
                let equal = terms.equal(a, b);
                terms.not(equal)
            }
            Binary::And if ty.is_boolean() => terms.and(a, b),
            Binary::Or if ty.is_boolean() => terms.or(a, b),
            Binary::Xor if ty.is_boolean() => terms.differ(a, b),
            _ if ty.is_boolean() => return None,
            Binary::Plus => terms.add(a, b),
            Binary::Minus => terms.subtract(a, b),
            Binary::Multiply => terms.multiply(a, b),
            Binary::Divide => terms.divide(a, b),
            Binary::Remainder => terms.remainder(a, b),
            Binary::LessThan => terms.less(a, b),
            Binary::GreaterThan => terms.less(b, a),
            Binary::LessThanEqual => terms.at_most(a, b),
            Binary::GreaterThanEqual => terms.at_most(b, a),
            _ if !integral => return None,
            Binary::And => terms.bitwise(Op::BitAnd, a, b),
            Binary::Or => terms.bitwise(Op::BitOr, a, b),
            Binary::Xor => terms.bitwise(Op::BitXor, a, b),
            Binary::LeftShift => terms.shift(Op::ShiftLeft, a, b),
            Binary::RightShift => terms.shift(Op::ShiftRight, a, b),
            Binary::UnsignedRightShift => terms.shift(Op::ShiftRightUnsigned, a, b),
            Binary::ConditionalAnd | Binary::ConditionalOr => return None,
        };
        let ty = if operator.compares() {
            Type::BOOLEAN
        } else {
            ty
        };
        Some(Value { term, ty })
    }

    /// A new string, which its node tells from any other of the same letters.
    fn concatenate(&mut self, a: Value, b: Value, id: NodeId) -> Option<Value> {
        if a.ty != Type::String && b.ty != Type::String {
            return None;
        }
        let name = self.site(id, (a.ty, b.ty));
        let mut arguments = vec![a.term, b.term];
        if self.calls_to_string(id) {
            arguments = vec![self.effect(name, &arguments)];
        }
        Some(Value {
            term: self.terms.object(Symbol::of((name, "text")), &arguments),
            ty: Type::String,
        })
    }

    /// Whether a chain of `+` has an object in it. Compilers differ in when they ask it for its text,
    /// so every later `+` counts as doing that.
    fn calls_to_string(&self, id: NodeId) -> bool {
        let (file, mut open) = (self.file(), self.file()[id].children.clone());
        while let Some(operand) = open.pop() {
            let operand = file.inside_parentheses(operand);
            let node = &file[operand];
            match (node.kind, node.ty, self.frame.edited.change(operand)) {
                (Kind::Binary, Type::String, Some(Change::Keep(kept))) => open.push(kept),
                (Kind::Binary, Type::String, _) => open.extend(&node.children),
                (_, Type::Other, _) => return true,
                _ => {}
            }
        }
        false
    }
}
