//! The flow through expressions.

use super::{Flow, State};
use crate::constant::Constant;
use crate::edit::Change;
use crate::syntax::{Binary, Kind, NodeId, Type, Unary};

impl Flow<'_> {
    /// Follows an expression to its end.
    pub(super) fn value(&mut self, id: NodeId) {
        if self.edited.file[id].ty == Type::BOOLEAN {
            let (yes, no) = self.condition(id);
            self.state = yes.join(no);
        } else {
            self.operands(id);
        }
    }

    /// Follows a boolean expression, and gives the states when it is true and when it is false.
    pub(super) fn condition(&mut self, id: NodeId) -> (State, State) {
        if let Some(Constant::Boolean(value)) = self.edited.constant(id) {
            // A constant assigns everything on the path that is never taken, but binds nothing.
            let never = State {
                assigned: self.state.assigned | !self.bindings,
                unassigned: !0,
                ..self.state
            };
            return if value {
                (self.state, never)
            } else {
                (never, self.state)
            };
        }
        let (yes, no) = self.branches(id);
        if self.edited.wrapper(id).is_some() {
            (no, yes)
        } else {
            (yes, no)
        }
    }

    fn branches(&mut self, id: NodeId) -> (State, State) {
        let node = &self.edited.file[id];
        let operator = match self.edited.change(id) {
            Some(Change::Keep(kept)) => return self.condition(kept),
            Some(Change::Operator(operator)) => Some(operator),
            _ => node.binary,
        };
        match (node.kind, operator, &node.children[..]) {
            (Kind::Parenthesized, _, &[inner]) => self.condition(inner),
            (Kind::Unary, _, &[operand]) if node.unary == Some(Unary::Not) => {
                let (yes, no) = self.condition(operand);
                (no, yes)
            }
            (_, Some(Binary::ConditionalAnd), &[left, right]) => {
                let early;
                (self.state, early) = self.condition(left);
                let (yes, no) = self.condition(right);
                (yes, no.join(early))
            }
            (_, Some(Binary::ConditionalOr), &[left, right]) => {
                let early;
                (early, self.state) = self.condition(left);
                let (yes, no) = self.condition(right);
                (yes.join(early), no)
            }
            (Kind::ConditionalExpression, _, &[condition, first, second]) => {
                let otherwise;
                (self.state, otherwise) = self.condition(condition);
                let (yes, no) = self.condition(first);
                self.state = otherwise;
                let (other_yes, other_no) = self.condition(second);
                (yes.join(other_yes), no.join(other_no))
            }
            (Kind::InstanceOf, _, &[tested, ..]) => {
                self.value(tested);
                let bound = self.bind(id);
                (
                    State {
                        assigned: self.state.assigned | bound,
                        ..self.state
                    },
                    self.state,
                )
            }
            _ => {
                self.operands(id);
                (self.state, self.state)
            }
        }
    }

    fn operands(&mut self, id: NodeId) {
        let file = self.edited.file;
        let node = &file[id];
        match (self.edited.change(id), node.kind, &node.children[..]) {
            (Some(Change::Truth(_)), ..) | (_, Kind::Annotation, _) => {}
            (Some(Change::Keep(kept)), ..) => self.value(kept),
            (Some(Change::Variable(variable)), ..) => self.read(variable),
            (_, Kind::Name, []) => node
                .variable
                .into_iter()
                .for_each(|variable| self.read(variable)),
            (_, Kind::Assignment, &[target, value]) => {
                let target = file.inside_parentheses(target);
                file[target]
                    .children
                    .iter()
                    .for_each(|&part| self.value(part));
                self.value(value);
                if let (Some(variable), []) = (file[target].variable, &file[target].children[..]) {
                    self.write(variable);
                }
            }
            (_, Kind::ConditionalExpression, &[condition, first, second]) => {
                let otherwise;
                (self.state, otherwise) = self.condition(condition);
                self.value(first);
                let end = std::mem::replace(&mut self.state, otherwise);
                self.value(second);
                self.state = self.state.join(end);
            }
            (_, Kind::SwitchExpression, _) => self.switch(id),
            (_, Kind::LambdaExpression | Kind::Class, _) => self.member(id),
            (_, _, children) => children.iter().for_each(|&child| self.value(child)),
        }
    }

    fn read(&mut self, variable: usize) {
        let bit = self.bit(variable);
        let undeclared = bit == 0 && self.program.variables[variable].binding;
        self.require(self.state.assigned & bit == bit && !undeclared);
    }

    pub(super) fn write(&mut self, variable: usize) {
        let (bit, declared) = (self.bit(variable), &self.program.variables[variable]);
        if declared.is_final || declared.captured {
            self.require(self.state.unassigned & bit == bit);
        }
        self.state.assigned |= bit;
        self.state.unassigned &= !bit;
        self.written |= bit;
    }
}
