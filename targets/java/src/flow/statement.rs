//! The flow through statements.

use super::{Flow, State};
use crate::constant::Constant;
use crate::edit::Change;
use crate::syntax::{Kind, NodeId, Role};

impl Flow<'_> {
    pub(super) fn statement(&mut self, id: NodeId) {
        let file = self.edited.file;
        let node = &file[id];
        self.require(self.state.alive);
        if self.edited.change(id) == Some(Change::Delete) {
            return;
        }
        match (node.kind, &node.children[..]) {
            (Kind::Variable, _) => match (file.child(id, Role::Value), node.variable) {
                // A later case can be entered past the initialiser.
                (Some(value), Some(variable)) if file.parent(id).kind == Kind::Case => {
                    self.declare(variable);
                    self.value(value);
                    self.write(variable);
                }
                (Some(value), _) => self.value(value),
                (None, Some(variable)) if file.parent(id).kind != Kind::EnhancedForLoop => {
                    self.declare(variable);
                }
                _ => {}
            },
            (Kind::If, &[condition, then, ref otherwise @ ..]) => {
                let skipped;
                (self.state, skipped) = self.condition(condition);
                self.statement(then);
                let end = std::mem::replace(&mut self.state, skipped);
                self.steps(otherwise.iter().copied());
                self.state = self.state.join(end);
            }
            (Kind::Assert, &[condition, ref detail @ ..]) => {
                let (before, holds);
                before = self.state;
                (holds, self.state) = self.condition(condition);
                self.steps(detail.iter().copied());
                self.state = State {
                    unassigned: before.unassigned & holds.unassigned,
                    ..before
                };
            }
            (Kind::Switch, _) => self.switch(id),
            (Kind::Try, _) => self.attempt(id),
            (Kind::Class, _) => self.member(id),
            (kind, _) if kind.is_loop() => self.repeat(id),
            (Kind::Break | Kind::Continue | Kind::Yield | Kind::Return | Kind::Throw, operands) => {
                self.steps(operands.iter().copied());
                self.jump(file.jump_target(id), node.kind == Kind::Continue);
            }
            (_, children) => {
                self.steps(children.iter().copied());
                self.state = self.land(id, false).join(self.state);
            }
        }
    }

    /// Follows statements and expressions, one after another.
    fn steps(&mut self, ids: impl Iterator<Item = NodeId>) {
        for id in ids {
            if self.edited.file[id].kind.is_expression() {
                self.value(id);
            } else {
                self.statement(id);
            }
        }
    }

    fn steps_in(&mut self, id: NodeId, role: Role) {
        let file = self.edited.file;
        self.steps(
            file[id]
                .children
                .iter()
                .copied()
                .filter(|&child| file[child].role == role),
        );
    }

    fn repeat(&mut self, id: NodeId) {
        self.steps_in(id, Role::Setup);
        self.steps_in(id, Role::Other);
        let entry = self.state;
        let mut exit = self.round(id);
        // A variable that one round assigns is no longer unassigned in the next.
        if entry.unassigned & !self.state.unassigned != 0 {
            self.state = State {
                unassigned: entry.unassigned & self.state.unassigned,
                ..entry
            };
            exit = self.round(id);
        }
        self.state = self.land(id, false).join(exit);
    }

    /// Follows a loop once around, and gives the state when its condition ends it.
    fn round(&mut self, id: NodeId) -> State {
        let kind = self.edited.file[id].kind;
        let mut exit = self.state;
        if matches!(kind, Kind::WhileLoop | Kind::ForLoop) {
            exit = self.test(id);
        }
        self.steps_in(id, Role::Body);
        self.state = self.land(id, true).join(self.state);
        if kind == Kind::DoWhileLoop {
            return self.test(id);
        }
        // An update that is never reached is no error.
        self.state.alive = true;
        self.steps_in(id, Role::Update);
        exit
    }

    /// Follows a loop's condition into the body, and gives the state on the way out.
    fn test(&mut self, id: NodeId) -> State {
        let Some(condition) = self.edited.file.child(id, Role::Condition) else {
            return State::DEAD;
        };
        let mut exit;
        (self.state, exit) = self.condition(condition);
        let constant = self.edited.constant(condition);
        self.state.alive &= constant != Some(Constant::Boolean(false));
        exit.alive &= constant != Some(Constant::Boolean(true));
        exit
    }

    pub(super) fn switch(&mut self, id: NodeId) {
        let file = self.edited.file;
        let gives_value = file[id].kind == Kind::SwitchExpression;
        self.steps_in(id, Role::Selector);
        let mut entry = std::mem::replace(&mut self.state, State::DEAD);
        let mut exhaustive = gives_value;
        for &case in file[id]
            .children
            .iter()
            .filter(|&&case| file[case].kind == Kind::Case)
        {
            exhaustive |= file[case].exhausts;
            let falls_in = self.state.alive;
            self.state = self.state.join(entry);
            let bound = self.bind(case);
            self.require(bound == 0 || !falls_in);
            self.state.assigned |= bound;
            if let Some(guard) = file.child(case, Role::Guard) {
                self.require(self.edited.constant(guard) != Some(Constant::Boolean(false)));
                self.state = self.condition(guard).0;
            }
            let is_binding = |child: NodeId| {
                self.program
                    .variable(&file[child])
                    .is_some_and(|it| it.binding)
            };
            let statements = file[case].children.iter().copied();
            let statements: Vec<_> = statements
                .filter(|&child| file[child].role == Role::Other && !is_binding(child))
                .collect();
            self.steps(statements.iter().copied());
            // A variable of one case is in scope, with no value, in those that follow.
            for variable in statements
                .iter()
                .filter_map(|&statement| file[statement].variable)
            {
                entry.assigned &= !self.bit(variable);
                entry.unassigned |= self.bit(variable);
            }
            if let Some(body) = file.child(case, Role::Body) {
                self.steps([body].into_iter());
                self.require(!gives_value || file[body].kind.is_expression() || !self.state.alive);
                self.jump(Some(id), false);
            }
        }
        let left = self.land(id, false);
        self.require(!gives_value || (left.alive && !self.state.alive));
        self.state = self
            .state
            .join(left)
            .join(if exhaustive { State::DEAD } else { entry });
    }

    fn attempt(&mut self, id: NodeId) {
        let file = self.edited.file;
        let (entry, first_jump) = (self.state, self.jumps.len());
        let written_before = std::mem::take(&mut self.written);
        self.steps_in(id, Role::Resource);
        self.steps_in(id, Role::Body);
        let mut end = self.state;
        let thrown = State {
            unassigned: entry.unassigned & !self.written,
            ..entry
        };
        for &clause in file[id]
            .children
            .iter()
            .filter(|&&clause| file[clause].kind == Kind::Catch)
        {
            for throwers in &file[clause].throwers {
                self.require(
                    throwers.is_empty() || throwers.iter().any(|&by| !self.edited.lacks(by)),
                );
            }
            self.state = thrown;
            self.steps(file[clause].children.last().copied().into_iter());
            end = end.join(self.state);
        }
        if let Some(finally) = file.child(id, Role::Finally) {
            let passing = first_jump..self.jumps.len();
            self.state = State {
                unassigned: entry.unassigned & !self.written,
                ..entry
            };
            self.statement(finally);
            let last = self.state;
            let through = |state: State| State {
                alive: state.alive && last.alive,
                assigned: state.assigned | last.assigned,
                unassigned: if last.alive {
                    state.unassigned & last.unassigned
                } else {
                    !0
                },
            };
            self.jumps[passing]
                .iter_mut()
                .for_each(|jump| jump.state = through(jump.state));
            end = through(end);
        }
        self.written |= written_before;
        self.state = end;
    }
}
