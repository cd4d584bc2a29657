//! The numbers that `Sites.java` is driven by: a mode for each edit, and the marks that it needs.

use crate::edit::{Change, Edit};
use crate::syntax::{Binary, File, Kind, NodeId, Program, Unary};

pub const LEFT: u8 = 14;
pub const RIGHT: u8 = 15;
pub const ALWAYS: u8 = 15;
const NEVER: u8 = 16;
const UNCHANGED: u8 = 3;
const NO_STEP: u8 = 2;

/// The largest mode.
pub const MOST: usize = 127;

pub fn binary_mode(operator: Binary) -> u8 {
    // `Binary` lists the operators in the runtime's order.
    if operator.compares() {
        operator.relations()
    } else {
        operator as u8 + 1
    }
}

pub fn unary_mode(operator: Unary) -> u8 {
    match operator {
        Unary::Minus | Unary::Not | Unary::PreDecrement => 1,
        Unary::Complement => 2,
        Unary::Plus | Unary::PreIncrement => 3,
        Unary::PostDecrement => 5,
        Unary::PostIncrement => 7,
    }
}

/// The mode of an edit, or `None` if the edits of its node are simply numbered.
pub fn mode(file: &File, edit: Edit) -> Option<u8> {
    let node = &file[edit.node];
    Some(match edit.change {
        _ if node.kind == Kind::Name || node.kind.crosscuts() => return None,
        Change::Operator(operator) if operator.compares() && !file.compares_numbers(edit.node) => 1,
        Change::Operator(operator) => binary_mode(operator),
        Change::Step(operator) => unary_mode(operator),
        Change::Keep(_) if node.unary.is_some_and(Unary::steps) => NO_STEP,
        Change::Keep(_) if node.kind == Kind::Unary => UNCHANGED,
        Change::Keep(kept) if kept == node.children[0] => LEFT,
        Change::Keep(_) | Change::Assign => RIGHT,
        Change::Truth(true) => ALWAYS,
        Change::Truth(false) => NEVER,
        Change::Number(number) => number as u8,
        Change::Insert(_) | Change::Variable(_) | Change::Delete | Change::Reword(_) => 1,
    })
}

/// The slots that a node's own site takes: its switch, then a mark for each value it tells apart.
pub fn width(file: &File, id: NodeId) -> u32 {
    match file[id].kind {
        Kind::Binary if file.compares_numbers(id) => 5,
        Kind::Binary | Kind::Name if file[id].ty.is_boolean() => 3,
        _ => 1,
    }
}

/// Whether leaving a node unevaluated changes nothing: it cannot throw, initialise a class or run advice.
pub fn is_inert(program: &Program, file: &File, id: NodeId) -> bool {
    let node = &file[id];
    let instance_or_local = program
        .variable(node)
        .is_some_and(|it| !(it.is_static || it.field && program.weaving.is_some()));
    node.children.is_empty()
        && node.ty.is_primitive()
        && (node.constant.is_some() || instance_or_local)
}

/// The marks, counted from its site's slot, that a run sets when the edit would change it.
/// Mark 0 is set whenever the site is reached.
pub fn marks(program: &Program, file: &File, edit: Edit) -> Vec<u32> {
    let (id, node) = (edit.node, &file[edit.node]);
    let differing = |relations: u8| {
        let own = node.binary.map_or(0, Binary::relations);
        (0..4)
            .filter(|bit| (own ^ relations) >> bit & 1 == 1)
            .map(|bit| bit + 1)
            .collect()
    };
    let inert_operands = || {
        node.children
            .iter()
            .all(|&operand| is_inert(program, file, operand))
    };
    match (edit.change, node.binary) {
        _ if node.kind.crosscuts() => vec![0],
        (Change::Operator(operator), _) if file.compares_numbers(id) => {
            differing(operator.relations())
        }
        (Change::Truth(value), Some(_)) if inert_operands() => {
            differing(if value { 0b1111 } else { 0 })
        }
        (Change::Truth(value), None) if is_inert(program, file, id) => {
            vec![if value { 1 } else { 2 }]
        }
        (Change::Keep(kept), Some(operator))
            if kept == node.children[0] && !program.binds(file, id) =>
        {
            match operator {
                Binary::ConditionalAnd => vec![2],
                Binary::ConditionalOr => vec![1],
                _ => vec![0],
            }
        }
        _ => vec![0],
    }
}
