//! The instructions from `iadd` to `dcmpg`, but for `iinc`, on operands that are known (JVMS 6.5).

use super::interpreter::Stack;
use super::value::Value;
use crate::generate::sequence::Literal;

/// The descriptors of the four types of arithmetic, in the order of their opcodes.
const TYPES: [&str; 4] = ["I", "J", "F", "D"];

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Number {
    Whole(i64),
    Real(f64),
}
use Number::{Real, Whole};

/// Does one instruction.
pub fn execute(opcode: u8, stack: &mut Stack) -> Option<()> {
    let offset = |first: u8| usize::from(opcode - first);
    let (result, descriptor) = match opcode {
        // add, sub, mul, div, rem
        0x60..=0x73 => {
            let of = TYPES[offset(0x60) % 4];
            let operands = pop_two(stack, of, of)?;
            (
                operands.and_then(|(a, b)| binary(offset(0x60) / 4, a, b)),
                of,
            )
        }
        // neg
        0x74..=0x77 => {
            let negate = |number| match number {
                Whole(value) => Whole(value.wrapping_neg()),
                Real(value) => Real(-value),
            };
            let of = TYPES[offset(0x74)];
            (number(&stack.pop_typed(of)?).map(negate), of)
        }
        // shl, shr, ushr, and, or, xor
        0x78..=0x83 => {
            let (operation, of) = (offset(0x78) / 2, TYPES[offset(0x78) % 2]);
            let operands = pop_two(stack, of, if operation < 3 { "I" } else { of })?;
            (operands.and_then(|(a, b)| bitwise(operation, of, a, b)), of)
        }
        // From i2l to i2s.
        0x85..=0x93 => {
            let at = offset(0x85);
            let (from, to) = (&"IIIJJJFFFDDDIII"[at..=at], &"JFDIFDIJDIJFBCS"[at..=at]);
            let value = stack.pop_typed(from)?;
            let convert = |number| match (number, to) {
                (Real(value), "I") => Whole((value as i32).into()),
                (Real(value), "J") => Whole(value as i64),
                (Whole(value), "F" | "D") => Real(value as f64),
                _ => number,
            };
            if matches!(value, Value::Result(_)) {
                // A result is cast where a step takes it.
                stack.push_typed(value, to);
                return Some(());
            }
            (number(&value).map(convert), to)
        }
        // lcmp, fcmpl, fcmpg, dcmpl, dcmpg
        0x94..=0x98 => {
            let of = ["J", "F", "F", "D", "D"][offset(0x94)];
            let unordered = if matches!(opcode, 0x96 | 0x98) { 1 } else { -1 };
            let compare = |(a, b): (Number, Number)| {
                Whole(a.partial_cmp(&b).map_or(unordered, |order| order as i64))
            };
            (pop_two(stack, of, of)?.map(compare), "I")
        }
        _ => return None,
    };
    let literal = result.map(|number| match (number, descriptor) {
        (Whole(value), "J") => Literal::Long(value),
        (Whole(value), _) => Literal::Int(value as i32),
        (Real(value), "F") => Literal::Float((value as f32).to_bits()),
        (Real(value), _) => Literal::Double(value.to_bits()),
    });
    let value = literal.map_or(Value::Unknown, Value::Literal);
    stack.push_typed(value.typed(descriptor), descriptor);
    Some(())
}

fn number(value: &Value) -> Option<Number> {
    match *value {
        Value::Literal(Literal::Long(value)) => Some(Whole(value)),
        Value::Literal(Literal::Float(bits)) => Some(Real(f32::from_bits(bits).into())),
        Value::Literal(Literal::Double(bits)) => Some(Real(f64::from_bits(bits))),
        _ => value.as_int().map(|value| Whole(value.into())),
    }
}

/// Takes two operands off the stack, and gives them if both are known.
fn pop_two(stack: &mut Stack, left: &str, right: &str) -> Option<Option<(Number, Number)>> {
    let right = number(&stack.pop_typed(right)?);
    Some(number(&stack.pop_typed(left)?).zip(right))
}

fn binary(operation: usize, a: Number, b: Number) -> Option<Number> {
    match (a, b) {
        (Whole(a), Whole(b)) => [
            Some(a.wrapping_add(b)),
            Some(a.wrapping_sub(b)),
            Some(a.wrapping_mul(b)),
            a.checked_div(b),
            a.checked_rem(b),
        ][operation]
            .map(Whole),
        (Real(a), Real(b)) => Some(Real([a + b, a - b, a * b, a / b, a % b][operation])),
        _ => None,
    }
}

fn bitwise(operation: usize, of: &str, a: Number, b: Number) -> Option<Number> {
    let (Whole(a), Whole(b)) = (a, b) else {
        return None;
    };
    let (distance, unsigned) = match of {
        "I" => (b & 31, u64::from(a as u32)),
        _ => (b & 63, a as u64),
    };
    let shifts = [a << distance, a >> distance, (unsigned >> distance) as i64];
    Some(Whole([shifts, [a & b, a | b, a ^ b]].concat()[operation]))
}
