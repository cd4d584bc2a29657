//! The mutation operators. Each proposes changes to one node; whether they compile is decided later.

mod arithmetic;
mod bitwise;
mod conditional;
mod deletion;
mod pointcut;
mod relational;
#[cfg(test)]
mod tests;
mod value;

use crate::edit::Change;
use crate::syntax::{Binary, File, Kind, Node, NodeId, Program, Role, Unary};

/// A mutation operator.
#[derive(Debug)]
pub struct Operator {
    /// Its name: muJava's, where muJava has it.
    pub name: &'static str,
    /// What it does, in a line.
    pub summary: &'static str,
    /// Whether it is used when the user names none.
    pub by_default: bool,
    /// Whether it edits pointcuts or the headers of advice, and so applies to AspectJ alone.
    pub crosscuts: bool,
    pub(crate) propose: fn(Place<'_>) -> Vec<Change>,
}

const fn operator(
    name: &'static str,
    summary: &'static str,
    propose: fn(Place<'_>) -> Vec<Change>,
) -> Operator {
    Operator {
        name,
        summary,
        by_default: true,
        crosscuts: false,
        propose,
    }
}

const fn crosscutting(
    name: &'static str,
    summary: &'static str,
    propose: fn(Place<'_>) -> Vec<Change>,
) -> Operator {
    Operator {
        crosscuts: true,
        ..operator(name, summary, propose)
    }
}

/// Every operator. Where two give the same text, the FOM is the earlier one's.
#[rustfmt::skip]
pub static OPERATORS: &[Operator] = &[
    operator("AORB", "each of + - * / % to the other four", arithmetic::aorb),
    operator("AORS", "++ and --, prefix and postfix, to each other", arithmetic::aors),
    operator("AOIU", "a numeric variable v to -v", arithmetic::aoiu),
    operator("AOIS", "a numeric variable v to ++v, --v, v++ and v--", arithmetic::aois),
    operator("AODU", "delete a unary sign", arithmetic::aodu),
    operator("AODS", "delete ++ or --", arithmetic::aods),
    operator("ROR", "a comparison to the other five, true and false", relational::ror),
    operator("COR", "among && || ^", conditional::cor),
    operator("COD", "delete !", conditional::cod),
    operator("COI", "insert !", conditional::coi),
    operator("SOR", "among << >> >>>", bitwise::sor),
    operator("LOR", "among & | ^", bitwise::lor),
    operator("LOI", "insert ~", bitwise::loi),
    operator("LOD", "delete ~", bitwise::lod),
    operator("ASRS", "a compound assignment to the others of its family", arithmetic::asrs),
    operator("SDL", "delete a statement", deletion::sdl),
    operator("VDL", "delete a variable with its operator", deletion::vdl),
    operator("CDL", "delete a constant with its operator", deletion::cdl),
    operator("ODL", "delete an operator", deletion::odl),
    operator("BVR", "a boolean variable to true and to false", value::bvr),
    operator("CRP", "a numeric literal c to 0, 1, c + 1 and c - 1", value::crp),
    Operator {
        by_default: false,
        ..operator("SVR", "a variable to another of its type in scope", value::svr)
    },
    crosscutting("PCCE", "call to execution, and back", pointcut::pcce),
    crosscutting("PCGS", "get to set, and back", pointcut::pcgs),
    crosscutting("PCTT", "this to target, and back", pointcut::pctt),
    crosscutting("PCCC", "cflow to cflowbelow, and back", pointcut::pccc),
    crosscutting("PCLO", "in a pointcut, && to || and back; delete or insert !", pointcut::pclo),
    crosscutting("PWIW", "add a wildcard to a pattern", pointcut::pwiw),
    crosscutting("PSWR", "remove a wildcard from a pattern", pointcut::pswr),
    crosscutting("POPL", "change a pattern's parameter list", pointcut::popl),
    crosscutting("ABAR", "before advice to after advice, and back", pointcut::abar),
];

/// The node that an operator looks at.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub program: &'a Program,
    pub file: &'a File,
    pub id: NodeId,
}

impl<'a> Place<'a> {
    fn node(self) -> &'a Node {
        &self.file[self.id]
    }

    /// Whether it is a variable whose value is read.
    fn reads_variable(self) -> bool {
        let role = self.file[self.file.outside_parentheses(self.id)].role;
        self.file.is_variable(self.id)
            && !self.file.is_written(self.id)
            && !matches!(role, Role::Receiver | Role::Resource)
    }

    /// If it is a node of this kind with an operator of the family, the rest of the family.
    fn others(self, kind: Kind, family: &[Binary]) -> Vec<Change> {
        match self.node().binary {
            Some(own) if self.node().kind == kind && family.contains(&own) => {
                let others = family.iter().filter(|&&other| other != own);
                others.map(|&other| Change::Operator(other)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// If it is one of these unary operators, its operand alone.
    fn without(self, operators: &[Unary]) -> Vec<Change> {
        let node = self.node();
        let applies =
            node.unary.is_some_and(|own| operators.contains(&own)) && !self.file.is_unused(self.id);
        when(
            applies,
            node.children.iter().map(|&operand| Change::Keep(operand)),
        )
    }
}

fn when(applies: bool, changes: impl IntoIterator<Item = Change>) -> Vec<Change> {
    if applies {
        changes.into_iter().collect()
    } else {
        Vec::new()
    }
}
