//! The changes that operators make to a node.

use crate::constant::Constant;
use crate::syntax::{Binary, File, Kind, NodeId, Type, Unary};
use std::ops::Range;

/// What becomes of a numeric literal `c`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Number {
    Zero = 1,
    One,
    Next,
    Previous,
    Negated,
}

/// Other text for some of a pointcut's or an advice header's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rewording {
    /// The bytes that go, from the node's start.
    pub from: usize,
    pub to: usize,
    pub text: &'static str,
    /// For the FOM's id.
    pub name: &'static str,
}

/// One change to one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    /// Another binary operator, also in a compound assignment.
    Operator(Binary),
    /// Another of `++` and `--`.
    Step(Unary),
    /// A unary operator around the node.
    Insert(Unary),
    /// Only this operand is left.
    Keep(NodeId),
    /// A compound assignment becomes a plain one.
    Assign,
    /// `true` or `false` in place of the node.
    Truth(bool),
    /// Another literal.
    Number(Number),
    /// The variable of this index in place of the node.
    Variable(usize),
    /// An empty statement in place of the node.
    Delete,
    Reword(Rewording),
}

/// A change and the node that it is made to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    pub node: NodeId,
    pub change: Change,
}

impl Edit {
    /// Whether it goes around an expression whose own operator another edit can still change.
    pub fn wraps(self, file: &File) -> bool {
        matches!(self.change, Change::Insert(_)) && !file.is_variable(self.node)
    }

    /// The nodes that it throws away, its own aside.
    pub fn discards(self, file: &File) -> Range<NodeId> {
        let node = &file[self.node];
        let nothing = self.node..self.node;
        match self.change {
            Change::Truth(_) | Change::Delete => NodeId(self.node.0 + 1)..node.after,
            Change::Keep(kept) => {
                let other = node.children.iter().find(|&&child| child != kept);
                other.map_or(nothing, |&other| file.range(other))
            }
            _ => nothing,
        }
    }

    /// The node's type once it is made.
    pub fn result(self, file: &File) -> Type {
        let before = file[self.node].ty;
        match self.change {
            Change::Insert(operator) if !operator.steps() => before.promoted(),
            Change::Keep(kept) => file[kept].ty,
            Change::Truth(_) => Type::BOOLEAN,
            _ => before,
        }
    }

    /// The literal that it writes, if it is a [`Change::Number`] that a literal can express.
    pub fn literal(self, file: &File) -> Option<Constant> {
        match self.change {
            Change::Number(number) => Constant::of(&file[self.node])?.changed(number),
            _ => None,
        }
    }

    /// The byte that its location names: a binary operator, or else the node's start.
    pub fn offset(self, file: &File) -> usize {
        let operator = file.operator_span(self.node);
        operator.map_or(file[self.node].start, |span| span.start)
    }

    /// Whether it can bear on which statements are reached, variables assigned or exceptions thrown.
    pub fn affects_flow(self, file: &File) -> bool {
        let mut expressions = file
            .ancestors(self.node)
            .take_while(|&id| file[id].kind.is_expression());
        if file[self.node].kind.crosscuts() {
            return false;
        }
        matches!(
            self.change,
            Change::Delete | Change::Keep(_) | Change::Variable(_)
        ) || expressions
            .any(|id| file[id].ty.is_boolean() && file[id].kind != Kind::MethodInvocation)
            || self.change == Change::Insert(Unary::Not)
    }
}

/// The edits of one mutant in one file.
#[derive(Clone, Copy)]
pub struct Edited<'a> {
    pub file: &'a File,
    pub edits: &'a [Edit],
}

impl Edited<'_> {
    /// The change to a node itself.
    pub fn change(self, id: NodeId) -> Option<Change> {
        self.find(id, false)
    }

    /// The change around a node.
    pub fn wrapper(self, id: NodeId) -> Option<Change> {
        self.find(id, true)
    }

    fn find(self, id: NodeId, wraps: bool) -> Option<Change> {
        let mut edits = self.edits.iter();
        let found = edits.find(|edit| edit.node == id && edit.wraps(self.file) == wraps);
        found.map(|edit| edit.change)
    }

    /// Whether a node or something in it is edited.
    pub fn touches(self, id: NodeId) -> bool {
        self.edits
            .iter()
            .any(|edit| self.file.range(id).contains(&edit.node))
    }

    /// Whether a node is gone.
    pub fn lacks(self, id: NodeId) -> bool {
        self.edits.iter().any(|edit| {
            edit.discards(self.file).contains(&id)
                || (edit.node == id && edit.change == Change::Delete)
        })
    }
}
