//! Decides whether edits to one member still compile, by the rules that do not depend on types:
//! reachability (JLS 14.22), definite assignment (16), the scope of pattern bindings (6.3) and
//! checked exceptions (11.2). It takes microseconds where javac takes milliseconds, so every HOM can
//! be asked about.

mod expression;
mod statement;
#[cfg(test)]
mod tests;

use crate::edit::Edited;
use crate::syntax::{Kind, NodeId, Program, Role};

/// A set of the variables that are followed, as bits.
type Variables = u128;

/// Whether a member compiles with these edits. A member with too many variables to follow never does.
pub fn compiles(program: &Program, edited: Edited<'_>, member: NodeId) -> bool {
    let mut flow = Flow {
        program,
        edited,
        state: State {
            alive: true,
            assigned: !0,
            unassigned: 0,
        },
        followed: Vec::new(),
        bindings: 0,
        fields: 0,
        written: 0,
        jumps: Vec::new(),
        valid: true,
    };
    flow.member(member);
    flow.valid
}

/// What is known at one point.
#[derive(Clone, Copy)]
struct State {
    alive: bool,
    assigned: Variables,
    unassigned: Variables,
}

impl State {
    /// After a jump, where every claim holds for want of a path.
    const DEAD: Self = Self {
        alive: false,
        assigned: !0,
        unassigned: !0,
    };

    fn join(self, other: Self) -> Self {
        Self {
            alive: self.alive || other.alive,
            assigned: self.assigned & other.assigned,
            unassigned: self.unassigned & other.unassigned,
        }
    }
}

/// A jump whose target has not been finished yet.
struct Jump {
    target: NodeId,
    continues: bool,
    state: State,
}

struct Flow<'a> {
    program: &'a Program,
    edited: Edited<'a>,
    state: State,
    /// The variable of each bit: locals with no initialiser, bindings, and final fields being set.
    followed: Vec<usize>,
    bindings: Variables,
    fields: Variables,
    /// What has been assigned anywhere in the innermost `try`.
    written: Variables,
    jumps: Vec<Jump>,
    valid: bool,
}

impl Flow<'_> {
    fn require(&mut self, rule: bool) {
        self.valid &= rule;
    }

    fn bit(&self, variable: usize) -> Variables {
        let position = self.followed.iter().position(|&other| other == variable);
        position
            .and_then(|position| Variables::checked_shl(1, position as u32))
            .unwrap_or(0)
    }

    /// Starts to follow a variable that has no value yet.
    fn declare(&mut self, variable: usize) -> Variables {
        if !self.followed.contains(&variable) {
            self.followed.push(variable);
        }
        let bit = self.bit(variable);
        self.require(bit != 0);
        self.state.assigned &= !bit;
        self.state.unassigned |= bit;
        bit
    }

    /// Declares the bindings among a node's children.
    fn bind(&mut self, id: NodeId) -> Variables {
        let file = self.edited.file;
        let mut bound = 0;
        for &child in &file[id].children {
            if let (Kind::Variable, Some(variable)) = (file[child].kind, file[child].variable)
                && self.program.variables[variable].binding
            {
                bound |= self.declare(variable);
            }
        }
        self.bindings |= bound;
        bound
    }

    fn jump(&mut self, target: Option<NodeId>, continues: bool) {
        let state = std::mem::replace(&mut self.state, State::DEAD);
        self.jumps.extend(target.map(|target| Jump {
            target,
            continues,
            state,
        }));
    }

    /// Takes the jumps to a target, joined.
    fn land(&mut self, target: NodeId, continues: bool) -> State {
        let landing = self.jumps.extract_if(.., |jump| {
            jump.target == target && jump.continues == continues
        });
        landing.fold(State::DEAD, |state, jump| state.join(jump.state))
    }

    fn member(&mut self, id: NodeId) {
        let file = self.edited.file;
        let before = self.state;
        self.state.alive = true;
        match file[id].kind {
            Kind::Class => {
                self.state.assigned |= self.fields;
                file[id]
                    .children
                    .iter()
                    .for_each(|&member| self.member(member));
            }
            // An enum's constant has its arguments and its body as children.
            Kind::Variable => file[id].children.iter().for_each(|&part| self.value(part)),
            Kind::Block => self.body(id, id),
            _ => file
                .child(id, Role::Body)
                .into_iter()
                .for_each(|body| self.body(id, body)),
        }
        self.state = before;
    }

    /// Checks the body of a function or an initialiser.
    fn body(&mut self, owner: NodeId, body: NodeId) {
        let file = self.edited.file;
        let mut finals = 0;
        if matches!(file[owner].kind, Kind::Constructor | Kind::Block) {
            let class = |id| {
                file.ancestors(id)
                    .find(|&outer| file[outer].kind == Kind::Class)
            };
            for id in file
                .subtree(body)
                .filter(|&id| file[id].role == Role::Assigned)
            {
                let field = self
                    .program
                    .variable(&file[id])
                    .filter(|it| it.field && it.is_final);
                if let Some(variable) = field
                    .and(file[id].variable)
                    .filter(|_| class(id) == class(owner))
                {
                    finals |= self.declare(variable);
                }
            }
            self.fields |= finals;
        }
        if file[body].kind.is_expression() {
            return self.value(body);
        }
        self.statement(body);
        match file[owner].kind {
            Kind::Block => self.require(self.state.alive),
            Kind::Constructor => {}
            _ => {
                self.require(!self.state.alive || file[owner].expects == crate::syntax::Type::Void)
            }
        }
        let end = self.land(owner, false).join(self.state);
        self.require(end.assigned & finals == finals);
    }
}
