//! The one path that the interpreter takes through a method.
//!
//! A branch on a known value is followed. One on the project's answer falls through the first time
//! and jumps the next, so that the body of such a loop is taken once. No handler is ever entered.

use super::interpreter::Stack;
use super::value::Value;
use crate::bytecode::class_file::Reader;
use crate::bytecode::code::Instruction;
use crate::generate::sequence::Literal;
use rustc_hash::FxHashMap;

/// The most turns that a loop takes at a time.
const MAX_TURNS: u32 = 64;

/// The choices made in one call of a method.
#[derive(Default)]
pub struct Path {
    /// By branch, how often in a row it has not jumped forwards.
    turns: FxHashMap<usize, u32>,
    /// Where the last guess would have led otherwise, and with which stack.
    other_way: Option<(usize, Stack)>,
}

impl Path {
    /// The offset at which the method goes on after a jump, a switch or `athrow`, if it does.
    pub fn follow(&mut self, instruction: &Instruction<'_>, stack: &mut Stack) -> Option<usize> {
        let here = instruction.offset;
        let target = |distance: i32| here.checked_add_signed(distance as isize);
        let distances = instruction.distances();
        match instruction.opcode() {
            // goto, goto_w
            0xa7 | 0xc8 => target(distances[0].1),
            // tableswitch, lookupswitch
            opcode @ (0xaa | 0xab) => {
                let (key, cases) = (stack.pop()?.as_int(), &distances[1..]);
                let number = |at: usize| Reader(&instruction.bytes[at..]).i32();
                let case = (0..).zip(cases).find(|&(index, &(at, _))| {
                    let label = match opcode {
                        0xaa => number(cases[0].0 - 8).map(|lowest| lowest + index),
                        _ => number(at - 4),
                    };
                    key.is_none() || key == label
                });
                target(case.map_or(distances[0].1, |(_, case)| case.1))
            }
            // athrow: a test that passes does not get here, so the last guess was wrong.
            0xbf => {
                let (offset, saved) = self.other_way.take()?;
                *stack = saved;
                Some(offset)
            }
            opcode => {
                let known = condition(opcode, stack)?;
                let ways = [
                    here + instruction.bytes.len(),
                    target(distances.first()?.1)?,
                ];
                let turns = self.turns.entry(here).or_default();
                let leaves = ways[1] > here;
                let jumps = match known {
                    _ if *turns >= MAX_TURNS => leaves,
                    Some(jumps) => jumps,
                    None => leaves && *turns > 0,
                };
                *turns = if jumps == leaves { 0 } else { *turns + 1 };
                if known.is_none() {
                    self.other_way = Some((ways[usize::from(!jumps)], stack.clone()));
                }
                Some(ways[usize::from(jumps)])
            }
        }
    }
}

/// Takes a branch's operands off the stack, and says whether it jumps if that is known.
fn condition(opcode: u8, stack: &mut Stack) -> Option<Option<bool>> {
    let compare = |relation: u8, a: Option<i32>, b: Option<i32>| {
        let (a, b) = a.zip(b)?;
        Some([a == b, a != b, a < b, a >= b, a > b, a <= b][usize::from(relation)])
    };
    let top = stack.pop()?;
    Some(match (opcode, &top) {
        // ifeq to ifle, if_icmpeq to if_icmple
        (0x99..=0x9e, _) => compare(opcode - 0x99, top.as_int(), Some(0)),
        (0x9f..=0xa4, _) => compare(opcode - 0x9f, stack.pop()?.as_int(), top.as_int()),
        // if_acmpeq, if_acmpne
        (0xa5 | 0xa6, _) => stack.pop().map(|_| None)?,
        // ifnull, ifnonnull
        (0xc6 | 0xc7, Value::Unknown | Value::Result(_)) => None,
        (0xc6 | 0xc7, _) => Some(matches!(top, Value::Literal(Literal::Null)) == (opcode == 0xc6)),
        _ => return None,
    })
}
