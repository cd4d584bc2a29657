//! Whether the mutant can read the value that a local variable has when a region is left.

use super::execute::Way;
use crate::edit::{Change, Edit, Edited};
use crate::syntax::{Kind, NodeId, Role};

/// Whether an edit outside a region can change the answer.
pub fn bears_on(edit: Edit) -> bool {
    matches!(edit.change, Change::Delete | Change::Variable(_))
}

/// `last` is the last statement of the region, and `body` that of its function. In doubt it is live.
pub fn is_live(edited: Edited<'_>, body: NodeId, last: NodeId, way: Way, variable: usize) -> bool {
    let file = edited.file;
    let mut around = file
        .ancestors(last)
        .take_while(|&it| it != file[body].parent);
    if around.any(|it| file[it].role == Role::Finally || file[it].kind.is_expression()) {
        return true;
    }
    // A record's compact constructor ends by storing its parameters.
    let in_record =
        file.parent(body).kind == Kind::Constructor && file.parent(body).meaning().in_record;
    let declares =
        |it: NodeId| file[it].kind == Kind::Variable && file[it].variable == Some(variable);
    if in_record && way != Way::Throw && !file.subtree(body).any(declares) {
        return true;
    }
    let mut walk = Walk {
        edited,
        variable,
        last,
        way,
        jumps: Vec::new(),
        throwable: false,
        read: false,
    };
    walk.statement(body, false);
    walk.read
}

/// Follows the value through a function. `held` says that the variable may still hold it.
struct Walk<'a> {
    edited: Edited<'a>,
    variable: usize,
    last: NodeId,
    way: Way,
    /// The jumps that carry it and have not landed.
    jumps: Vec<Way>,
    /// It was held somewhere in the `try` at hand.
    throwable: bool,
    read: bool,
}

impl Walk<'_> {
    fn statement(&mut self, id: NodeId, held: bool) -> bool {
        self.throwable |= held;
        let deleted = self.edited.change(id) == Some(Change::Delete);
        let mut held = if deleted {
            held
        } else {
            self.kept_statement(id, held)
        };
        if id == self.last {
            held |= self.way == Way::Onward;
            self.jumps.push(self.way);
            self.throwable = true;
        }
        held
    }

    fn kept_statement(&mut self, id: NodeId, held: bool) -> bool {
        let file = self.edited.file;
        let node = &file[id];
        match (node.kind, &node.children[..]) {
            (Kind::ExpressionStatement, &[inner]) if file[inner].kind == Kind::Assignment => {
                let [target, value] = file[inner].children[..] else {
                    return self.uses(id, held);
                };
                if file[target].variable != Some(self.variable) {
                    return self.uses(id, held);
                }
                self.uses(value, held);
                false
            }
            (Kind::Variable, _) => self.uses(id, held) && node.variable != Some(self.variable),
            (Kind::If, &[test, then, ref otherwise @ ..]) => {
                self.uses(test, held);
                self.statement(then, held) | self.sequence(otherwise, held)
            }
            (Kind::Break | Kind::Continue, _) => {
                let way = if node.kind == Kind::Break {
                    Way::Out
                } else {
                    Way::Again
                };
                self.jumps
                    .extend(file.jump_target(id).filter(|_| held).map(way));
                false
            }
            (Kind::Return | Kind::Throw, _) => {
                self.uses(id, held);
                false
            }
            (Kind::Switch, [selector, cases @ ..]) => {
                self.uses(*selector, held);
                let (mut falling, mut ends) = (false, held);
                for &case in cases {
                    falling = self.sequence(&file[case].children, held || falling);
                    ends |= falling;
                }
                self.land(Way::Out(id)) || ends
            }
            (Kind::Try, _) => self.attempt(id, held),
            (kind, _) if kind.is_loop() => self.repeat(id, held),
            (Kind::Block | Kind::LabeledStatement | Kind::Synchronized | Kind::Catch, children) => {
                self.sequence(children, held) | self.land(Way::Out(id))
            }
            _ => self.uses(id, held),
        }
    }

    fn sequence(&mut self, ids: &[NodeId], held: bool) -> bool {
        ids.iter().fold(held, |held, &id| self.statement(id, held))
    }

    fn parts(&mut self, id: NodeId, roles: &[Role], mut held: bool) -> bool {
        let file = self.edited.file;
        for &child in file[id]
            .children
            .iter()
            .filter(|&&it| roles.contains(&file[it].role))
        {
            held = self.statement(child, held);
        }
        held
    }

    /// Takes any mention of the variable in a node for a read.
    fn uses(&mut self, id: NodeId, held: bool) -> bool {
        let (file, other) = (self.edited.file, Some(Change::Variable(self.variable)));
        self.read |= held
            && file.subtree(id).any(|it| {
                file[it].kind == Kind::Name
                    && (file[it].variable == Some(self.variable) || self.edited.change(it) == other)
            });
        held
    }

    fn land(&mut self, way: Way) -> bool {
        self.jumps.extract_if(.., |it| *it == way).count() > 0
    }

    fn repeat(&mut self, id: NodeId, held: bool) -> bool {
        let mut head = self.parts(id, &[Role::Setup, Role::Other], held);
        loop {
            let end = self.parts(id, &[Role::Body], head) | self.land(Way::Again(id));
            let end = self.parts(id, &[Role::Update], end);
            if head || !end {
                self.parts(id, &[Role::Condition], head);
                return self.land(Way::Out(id)) || head;
            }
            head = true;
        }
    }

    fn attempt(&mut self, id: NodeId, held: bool) -> bool {
        let file = self.edited.file;
        let before = std::mem::replace(&mut self.throwable, held);
        let mut end = self.parts(id, &[Role::Resource, Role::Body], held);
        let thrown = self.throwable;
        for &clause in file[id]
            .children
            .iter()
            .filter(|&&it| file[it].kind == Kind::Catch)
        {
            end |= self.statement(clause, thrown);
        }
        if let Some(block) = file.child(id, Role::Finally) {
            end |= self.statement(block, self.throwable);
        }
        self.throwable |= before;
        end
    }
}
