//! The text that switches one expression. Operands appear once and run in their order.

use super::Schemata;
use super::switch::{self, ALWAYS, LEFT, RIGHT, binary_mode, unary_mode};
use crate::edit::Change;
use crate::spelling::spell;
use crate::syntax::{Binary, File, Kind, NodeId, Primitive, Program, Type, Unary};

pub const SITES: &str = "homhunt.runtime.Sites";

/// Writes a value of this kind so that its type does not depend on the method that takes it. javac
/// checks any other argument several times over, which is exponential in the depth of nesting.
pub fn argument(ty: Type, value: &str) -> String {
    match ty {
        Type::String => format!("(java.lang.String) ({value})"),
        _ if ty.is_boolean() => format!("(boolean) ({value})"),
        _ => format!("+({value})"),
    }
}

/// Escapes the line breaks of repeated text. They still end comments and fill text blocks, but
/// javac does not count them, so what follows keeps its line numbers.
pub fn on_one_line(text: &str) -> String {
    let lines = text.replace("\r\n", "\n");
    // After a backslash, an escape would be read as an escaped backslash.
    let escape = |line: &str| match line.strip_suffix('\n') {
        Some(bare) if !bare.ends_with('\\') => format!("{bare}\\u000a"),
        _ => line.to_owned(),
    };
    lines.split_inclusive('\n').map(escape).collect()
}

/// One node with the FOMs that change its own operator or value.
pub struct Site<'a> {
    program: &'a Program,
    file: &'a File,
    id: NodeId,
    slot: u32,
    changes: Vec<(u8, Change)>,
    operands: Vec<String>,
}

impl<'a> Site<'a> {
    pub fn new(schemata: &'a Schemata, foms: &[usize], operands: Vec<String>) -> Self {
        let first = &schemata.foms[foms[0]];
        Self {
            program: &schemata.program,
            file: &schemata.program.files[first.file],
            id: first.edit.node,
            slot: schemata.switches[foms[0]].slot,
            changes: foms
                .iter()
                .map(|&fom| (schemata.switches[fom].mode, schemata.foms[fom].edit.change))
                .collect(),
            operands,
        }
    }

    pub fn text(&self) -> String {
        let (node, slot) = (&self.file[self.id], self.slot);
        match (node.kind, node.binary, node.unary, &self.operands[..]) {
            (Kind::Binary, Some(operator), _, [left, right]) => self.binary(operator, left, right),
            (_, Some(operator), _, [variable, value]) => {
                let (mode, value) = (self.mode(binary_mode(operator)), argument(node.ty, value));
                format!(
                    "{variable} {}= {SITES}.compound({mode}, {value})",
                    operator.symbol()
                )
            }
            (_, _, Some(Unary::Not), [operand]) => format!("{SITES}.negate({slot}, !{operand})"),
            (_, _, Some(operator), [operand]) if operator.steps() => self.step(operator, operand),
            (_, _, Some(operator), [operand]) => {
                format!(
                    "{SITES}.unary({}, {})",
                    self.mode(unary_mode(operator)),
                    argument(node.ty, operand)
                )
            }
            (Kind::Literal, ..) => {
                let call = format!("{SITES}.literal({slot}, {})", self.file.source(self.id));
                match super::context::narrowed_to(self.file, self.id) {
                    Some(narrow) => format!("(({}) {call})", narrow.keyword()),
                    None => call,
                }
            }
            _ => self.alternatives(),
        }
    }

    fn mode(&self, original: u8) -> String {
        format!("+{SITES}.at({}, {original})", self.slot)
    }

    fn is(&self, mode: u8) -> String {
        format!("{SITES}.is({}, {mode})", self.slot)
    }

    fn keeps(&self, mode: u8) -> bool {
        self.changes
            .iter()
            .any(|&(own, change)| own == mode && matches!(change, Change::Keep(_)))
    }

    /// An operand as an argument, with `filler` in its place while only the other one is kept.
    fn unless_keeping(&self, other: u8, filler: &str, operand: &str) -> String {
        let ty = self.file[self.id].ty;
        match self.keeps(other) {
            true => argument(ty, &format!("{} ? {filler} : {operand}", self.is(other))),
            false => argument(ty, operand),
        }
    }

    fn binary(&self, operator: Binary, left: &str, right: &str) -> String {
        let (node, original) = (&self.file[self.id], binary_mode(operator));
        if operator.compares() {
            return self.comparison(operator, left, right);
        }
        if node.ty.is_boolean() {
            return self.logic(operator, left, right);
        }
        if node.ty == Type::String {
            let text = |index: usize, operand: &str| match self.file[node.children[index]].ty {
                Type::String => operand.to_owned(),
                _ => format!("\"\" + {operand}"),
            };
            let left = self.unless_keeping(RIGHT, "\"\"", &text(0, left));
            let right = self.unless_keeping(LEFT, "\"\"", &text(1, right));
            return format!("{SITES}.join({}, {left}, {right})", self.mode(original));
        }
        let function = if Binary::SHIFTS.contains(&operator) {
            "shift"
        } else {
            "apply"
        };
        let (left, right) = (
            self.unless_keeping(RIGHT, "0", left),
            self.unless_keeping(LEFT, "0", right),
        );
        format!(
            "{SITES}.{function}({left}, {}, {right})",
            self.mode(original)
        )
    }

    fn comparison(&self, operator: Binary, left: &str, right: &str) -> String {
        let slot = self.slot;
        if !self.file.compares_numbers(self.id) {
            return format!(
                "{SITES}.negate({slot}, {left} {} {right})",
                operator.symbol()
            );
        }
        let compare = format!(
            "{SITES}.compare({slot}, {}, +({left}), +({right}))",
            binary_mode(operator)
        );
        format!(
            "({SITES}.at({slot}) < {ALWAYS} ? {compare} : {})",
            self.is(ALWAYS)
        )
    }

    fn logic(&self, operator: Binary, left: &str, right: &str) -> String {
        let only_keeps = self
            .changes
            .iter()
            .all(|(_, change)| matches!(change, Change::Keep(_)));
        let short_circuits = matches!(operator, Binary::ConditionalAnd | Binary::ConditionalOr);
        if only_keeps && short_circuits && self.program.binds(self.file, self.id) {
            // A call would end the scope of the bindings, so the operator stays.
            let skip = |mode, operand: &str| match operator {
                _ if !self.keeps(mode) => operand.to_owned(),
                Binary::ConditionalAnd => format!("({} || {operand})", self.is(mode)),
                _ => format!("(!{} && {operand})", self.is(mode)),
            };
            return format!(
                "({} {} {})",
                skip(RIGHT, left),
                operator.symbol(),
                skip(LEFT, right)
            );
        }
        let left = self.unless_keeping(RIGHT, "false", left);
        let left = format!(
            "{SITES}.left({}, {}, {left})",
            self.slot,
            binary_mode(operator)
        );
        format!("{SITES}.logic(+{left}, {SITES}.needsRight(+{SITES}.top()) && {right})")
    }

    fn step(&self, operator: Unary, variable: &str) -> String {
        let (node, arguments) = (
            &self.file[self.id],
            format!("{}, {}", self.slot, unary_mode(operator)),
        );
        let assignment = format!("{variable} += {SITES}.delta({arguments})");
        if self.file.is_unused(self.id) {
            assignment
        } else if self.file.is_variable(node.children[0]) {
            self.alternatives()
        } else {
            let cast = node.ty.unboxed().map_or("long", Primitive::keyword);
            format!("(({cast}) {SITES}.stepped({arguments}, {assignment}))")
        }
    }

    /// Spells out each edit. The node is a variable or a step of one, so nothing in it is switched.
    fn alternatives(&self) -> String {
        let mut original = self.file.source(self.id).to_owned();
        if self.file[self.id].ty.is_boolean() && switch::is_inert(self.program, self.file, self.id)
        {
            original = format!("{SITES}.seen({}, {original})", self.slot);
        }
        let mut text = format!("({SITES}.off({}) ? {original} : ", self.slot);
        for (position, &(mode, change)) in self.changes.iter().enumerate() {
            let edited = spell(self.program, self.file, self.id, Some(change), &mut |_| {
                None
            })
            .text;
            let edited = on_one_line(&edited);
            text += &match position + 1 == self.changes.len() {
                true => format!("{edited})"),
                false => format!("{} ? {edited} : ", self.is(mode)),
            };
        }
        text
    }
}
