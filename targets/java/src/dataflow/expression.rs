//! The paths through expressions.

use super::graph::{Edge, Place};
use super::walk::{Target, Walk};
use crate::constant::Constant;
use crate::edit::Edited;
use crate::syntax::{Binary, Kind, NodeId, Type, Unary};

impl Walk<'_> {
    /// Follows an expression to its end.
    pub fn value(&mut self, id: NodeId) {
        let file = self.file;
        let node = &file[id];
        match (node.kind, &node.children[..]) {
            (Kind::LambdaExpression | Kind::Class | Kind::Annotation | Kind::Variable, _) => {}
            (Kind::Name, receiver) => match self.variable(id) {
                Some(variable) => self.read(id, variable),
                None => self.values(receiver),
            },
            (Kind::Assignment, &[target, value]) => {
                let target = file.inside_parentheses(target);
                self.values(&file[target].children);
                self.value(value);
                if self.can_throw(target) {
                    self.fork(Target::Handler(id));
                }
                self.define(target, id);
            }
            (Kind::Binary, _)
                if matches!(
                    node.binary,
                    Some(Binary::ConditionalAnd | Binary::ConditionalOr)
                ) =>
            {
                let (yes, no) = self.condition(id);
                self.here = self.join([yes, no]);
            }
            (Kind::ConditionalExpression, &[condition, first, second]) => {
                self.branch(condition, first, Some(second));
            }
            (Kind::SwitchExpression, _) => self.switch(id),
            (_, operands) => self.values(operands),
        }
        if self.can_throw(id) {
            self.fork(Target::Handler(id));
        }
        if node.kind == Kind::CompoundAssignment || node.unary.is_some_and(Unary::steps) {
            self.define(file.inside_parentheses(node.children[0]), id);
        }
        if matches!(node.ty, Type::Boxed(_)) && !file.is_unused(id) {
            // It may be unboxed next.
            self.fork(Target::Handler(id));
        }
    }

    fn values(&mut self, ids: &[NodeId]) {
        ids.iter().for_each(|&id| self.value(id));
    }

    /// Follows an `if` or a `?:`.
    pub fn branch(&mut self, condition: NodeId, first: NodeId, second: Option<NodeId>) {
        let otherwise;
        (self.here, otherwise) = self.condition(condition);
        self.step(first);
        let end = std::mem::replace(&mut self.here, otherwise);
        second.into_iter().for_each(|second| self.step(second));
        self.here = self.join([self.here, end]);
    }

    fn constant(&self, id: NodeId) -> Option<Constant> {
        Edited {
            file: self.file,
            edits: &[],
        }
        .constant(id)
    }

    /// Whether a node's own operation can throw, errors of the JVM aside.
    fn can_throw(&mut self, id: NodeId) -> bool {
        let (file, node) = (self.file, &self.file[id]);
        let operands = || node.children.iter().map(|&operand| file[operand].ty);
        match (node.kind, node.binary) {
            (Kind::Name, _) => node.constant.is_none() && self.variable(id).is_none(),
            (_, Some(Binary::Divide | Binary::Remainder)) => {
                let divisor = self.constant(node.children[1]);
                operands().all(Type::is_integral)
                    && matches!(divisor, None | Some(Constant::Int(0) | Constant::Long(0)))
            }
            // Joining an object to a string calls its `toString`.
            (_, Some(Binary::Plus)) => operands().any(|ty| ty == Type::Other),
            (Kind::TypeCast, _) => !operands().all(Type::is_primitive),
            // A record's pattern calls its accessors, and a method reference checks its receiver.
            (Kind::InstanceOf, _) => node.children.len() > 1,
            (Kind::Other, _) => !node.children.is_empty(),
            (kind, _) => (Kind::ArrayAccess..=Kind::ConstructorCall).contains(&kind),
        }
    }

    /// Follows a boolean expression, and gives the places where it is true and where it is false.
    pub fn condition(&mut self, id: NodeId) -> (Place, Place) {
        let node = &self.file[id];
        if let Some(Constant::Boolean(value)) = self.constant(id) {
            return if value {
                (self.here, None)
            } else {
                (None, self.here)
            };
        }
        match (node.kind, node.binary, &node.children[..]) {
            (Kind::Parenthesized, _, &[inner]) => self.condition(inner),
            (Kind::Unary, _, &[operand]) if node.unary == Some(Unary::Not) => {
                let (yes, no) = self.condition(operand);
                (no, yes)
            }
            (_, Some(Binary::ConditionalAnd), &[left, right]) => {
                let early;
                (self.here, early) = self.condition(left);
                let (yes, no) = self.condition(right);
                (yes, self.join([no, early]))
            }
            (_, Some(Binary::ConditionalOr), &[left, right]) => {
                let early;
                (early, self.here) = self.condition(left);
                let (yes, no) = self.condition(right);
                (self.join([yes, early]), no)
            }
            (Kind::ConditionalExpression, _, &[condition, first, second]) => {
                let otherwise;
                (self.here, otherwise) = self.condition(condition);
                let (yes, no) = self.condition(first);
                self.here = otherwise;
                let (other_yes, other_no) = self.condition(second);
                (self.join([yes, other_yes]), self.join([no, other_no]))
            }
            _ => {
                self.decide(id, vec![Edge::True, Edge::False]);
                let no = self.here;
                self.bind(id);
                (self.here, no)
            }
        }
    }

    /// Follows an expression whose value picks one of these edges.
    pub fn decide(&mut self, id: NodeId, edges: Vec<Edge>) {
        self.graph.decisions.insert(id, edges);
        let outer = self.decision.replace(id);
        self.value(id);
        self.decision = outer;
    }
}
