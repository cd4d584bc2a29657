//! Constant expressions (JLS 15.29). An edit can make one, and the compiler then reasons with its value.

use crate::edit::{Change, Edited, Number};
use crate::syntax::{Binary, Kind, Node, NodeId, Primitive, Type, Unary};
use std::cmp::Ordering;
use std::fmt;

/// The value of a constant expression. A `byte`, `short` or `char` is an `Int`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constant {
    Boolean(bool),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    /// A string, whose letters no rule of compilation depends on.
    Text,
}

impl Constant {
    /// The value of a literal or of a constant variable.
    pub fn of(node: &Node) -> Option<Self> {
        let text = node.constant.as_deref()?;
        Some(match node.ty.promoted().unboxed() {
            Some(Primitive::Boolean) => Self::Boolean(text.parse().ok()?),
            Some(Primitive::Long) => Self::Long(text.parse().ok()?),
            Some(Primitive::Float) => Self::Float(text.parse().ok()?),
            Some(Primitive::Double) => Self::Double(text.parse().ok()?),
            Some(_) => Self::Int(text.parse().ok()?),
            None => Self::Text,
        })
    }

    /// The changed literal, unless it is the same or overflows.
    pub fn changed(self, number: Number) -> Option<Self> {
        let like = |value| Self::Int(value).cast(self.primitive()?);
        let changed = match number {
            Number::Zero => like(0)?,
            Number::One => like(1)?,
            Number::Next => self
                .binary(Binary::Plus, like(1)?)
                .filter(|&next| self.is_below(next))?,
            Number::Previous => self
                .binary(Binary::Minus, like(1)?)
                .filter(|last| last.is_below(self))?,
            Number::Negated => self.unary(Unary::Minus)?,
        };
        (changed != self).then_some(changed)
    }

    /// Whether it keeps its value as this type.
    pub fn fits(self, primitive: Primitive) -> bool {
        self.cast(primitive) == Some(self)
    }

    fn is_below(self, other: Self) -> bool {
        self.binary(Binary::LessThan, other) == Some(Self::Boolean(true))
    }

    fn primitive(self) -> Option<Primitive> {
        match self {
            Self::Boolean(_) => Some(Primitive::Boolean),
            Self::Int(_) => Some(Primitive::Int),
            Self::Long(_) => Some(Primitive::Long),
            Self::Float(_) => Some(Primitive::Float),
            Self::Double(_) => Some(Primitive::Double),
            Self::Text => None,
        }
    }

    fn integer(self) -> Option<i64> {
        match self {
            Self::Int(value) => Some(value.into()),
            Self::Long(value) => Some(value),
            _ => None,
        }
    }

    fn real(self) -> Option<f64> {
        match self {
            Self::Float(value) => Some(value.into()),
            Self::Double(value) => Some(value),
            _ => self.integer().map(|value| value as f64),
        }
    }

    fn cast(self, to: Primitive) -> Option<Self> {
        let int = || match self.integer() {
            Some(value) => Some(value as i32),
            None => self.real().map(|value| value as i32),
        };
        Some(match to {
            Primitive::Boolean => self,
            Primitive::Byte => Self::Int((int()? as i8).into()),
            Primitive::Short => Self::Int((int()? as i16).into()),
            Primitive::Char => Self::Int((int()? as u16).into()),
            Primitive::Int => Self::Int(int()?),
            Primitive::Long => Self::Long(self.integer().unwrap_or(self.real()? as i64)),
            Primitive::Float => Self::Float(self.real()? as f32),
            Primitive::Double => Self::Double(self.real()?),
        })
    }

    fn unary(self, operator: Unary) -> Option<Self> {
        match (operator, self) {
            (Unary::Plus, _) => Some(self),
            (Unary::Not, Self::Boolean(value)) => Some(Self::Boolean(!value)),
            (Unary::Minus, _) => self.binary(Binary::Multiply, Self::Int(-1)),
            (Unary::Complement, _) => self.binary(Binary::Xor, Self::Int(-1)),
            _ => None,
        }
    }

    fn binary(self, operator: Binary, other: Self) -> Option<Self> {
        if self == Self::Text || other == Self::Text {
            return (operator == Binary::Plus).then_some(Self::Text);
        }
        if let (Self::Boolean(a), Self::Boolean(b)) = (self, other) {
            return Some(Self::Boolean(match operator {
                Binary::And | Binary::ConditionalAnd => a & b,
                Binary::Or | Binary::ConditionalOr => a | b,
                Binary::EqualTo => a == b,
                _ => a != b,
            }));
        }
        let shifts = Binary::SHIFTS.contains(&operator);
        let common = if shifts {
            self.primitive()
        } else {
            self.primitive().max(other.primitive())
        }?;
        let (a, b) = (self.cast(common)?, other.cast(common)?);
        let integers = a.integer().zip(b.integer());
        if operator.compares() {
            let order = integers.map_or(a.real().partial_cmp(&b.real()), |(a, b)| Some(a.cmp(&b)));
            let relation = order.map_or(3, |order: Ordering| order as i8 + 1);
            return Some(Self::Boolean(operator.relations() >> relation & 1 == 1));
        }
        match integers {
            Some((a, b)) => Self::Long(integer_result(operator, a, b, common)?),
            None => Self::Double(real_result(operator, a.real()?, b.real()?)),
        }
        .cast(common)
    }
}

fn integer_result(operator: Binary, a: i64, b: i64, width: Primitive) -> Option<i64> {
    let (distance, unsigned) = match width {
        Primitive::Long => (b & 63, a as u64),
        _ => (b & 31, u64::from(a as u32)),
    };
    Some(match operator {
        Binary::Plus => a.wrapping_add(b),
        Binary::Minus => a.wrapping_sub(b),
        Binary::Multiply => a.wrapping_mul(b),
        Binary::Divide | Binary::Remainder if b == 0 => return None,
        Binary::Divide => a.wrapping_div(b),
        Binary::Remainder => a.wrapping_rem(b),
        Binary::And => a & b,
        Binary::Or => a | b,
        Binary::LeftShift => a << distance,
        Binary::RightShift => a >> distance,
        Binary::UnsignedRightShift => (unsigned >> distance) as i64,
        _ => a ^ b,
    })
}

fn real_result(operator: Binary, a: f64, b: f64) -> f64 {
    match operator {
        Binary::Plus => a + b,
        Binary::Minus => a - b,
        Binary::Multiply => a * b,
        Binary::Divide => a / b,
        _ => a % b,
    }
}

/// Writes a number as a Java literal of its type.
impl fmt::Display for Constant {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Boolean(value) => write!(out, "{value}"),
            Self::Int(value) => write!(out, "{value}"),
            Self::Long(value) => write!(out, "{value}L"),
            Self::Float(value) => write!(out, "{value:?}f"),
            Self::Double(value) => write!(out, "{value:?}"),
            Self::Text => write!(out, "\"\""),
        }
    }
}

impl Edited<'_> {
    /// The value of an expression, if it is constant once the edits are made.
    pub fn constant(self, id: NodeId) -> Option<Constant> {
        let node = &self.file[id];
        let operand = |index: usize| self.constant(*node.children.get(index)?);
        let value = match (self.change(id), node.kind) {
            (Some(Change::Truth(value)), _) => Constant::Boolean(value),
            (Some(Change::Keep(kept)), _) => self.constant(kept)?,
            (Some(Change::Number(number)), _) => Constant::of(node)?.changed(number)?,
            (Some(Change::Insert(operator)), _) => Constant::of(node)?.unary(operator)?,
            (Some(Change::Operator(operator)), Kind::Binary) => {
                operand(0)?.binary(operator, operand(1)?)?
            }
            (Some(_), _) => return None,
            (None, Kind::Literal | Kind::Name) if node.children.is_empty() => Constant::of(node)?,
            (None, Kind::Parenthesized) => operand(0)?,
            (None, Kind::Unary) => operand(0)?.unary(node.unary?)?,
            // The right operand first: a long chain leans left, and is seldom constant.
            (None, Kind::Binary) => {
                operand(1).and_then(|right| operand(0)?.binary(node.binary?, right))?
            }
            (None, Kind::TypeCast) => convert(operand(0)?, node.ty)?,
            (None, Kind::ConditionalExpression) => {
                let (condition, yes, no) = (operand(0)?, operand(1)?, operand(2)?);
                convert(
                    if condition == Constant::Boolean(true) {
                        yes
                    } else {
                        no
                    },
                    node.ty,
                )?
            }
            _ => return None,
        };
        match self.wrapper(id) {
            Some(_) => value.unary(Unary::Not),
            None => Some(value),
        }
    }
}

fn convert(value: Constant, to: Type) -> Option<Constant> {
    match to {
        Type::Primitive(primitive) => value.cast(primitive),
        Type::String => Some(value),
        _ => None,
    }
}
