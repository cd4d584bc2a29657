//! Edits that can change what the compiler makes of code that they do not touch. These get no proof.

use crate::edit::{Change, Edit, Edited};
use crate::syntax::{Kind, NodeId, Program, Role, Type};

/// Whether any of the edits of a function is such a one.
pub fn any(program: &Program, edited: Edited<'_>) -> bool {
    let mut edits = edited.edits.iter();
    edits.any(|&edit| {
        changes_constants(program, edited, edit) || changes_names(program, edited, edit)
    })
}

/// Constant strings are interned, a constant narrows `?:` and `switch`, and a final variable hands it on.
fn changes_constants(program: &Program, edited: Edited<'_>, edit: Edit) -> bool {
    let (file, original) = (
        edited.file,
        Edited {
            edits: &[],
            ..edited
        },
    );
    let names_final = matches!(edit.change, Change::Variable(it) if program.variables[it].is_final);
    let mut expressions = file
        .ancestors(edit.node)
        .take_while(|&it| file[it].kind.is_expression());
    expressions.any(|id| {
        let (node, parent) = (&file[id], file.parent(id));
        let matters = match parent.kind {
            _ if node.kind == Kind::Binary && node.ty == Type::String => true,
            Kind::Variable => program.variable(parent).is_none_or(|it| it.is_final),
            Kind::ConditionalExpression if node.role != Role::Condition => {
                parent.children.iter().any(|&it| file[it].ty.is_narrow())
            }
            Kind::Yield | Kind::Case => {
                let switch = file
                    .ancestors(id)
                    .find(|&it| file[it].kind == Kind::SwitchExpression);
                let cases = switch.into_iter().flat_map(|it| &file[it].children[1..]);
                cases
                    .flat_map(|&it| file.subtree(it))
                    .any(|it| file[it].ty.is_narrow())
            }
            _ => false,
        };
        matters && (names_final || edited.constant(id).or(original.constant(id)).is_some())
    })
}

/// A pattern's variable can hide a field, and where it is in scope depends on the edits.
fn changes_names(program: &Program, edited: Edited<'_>, edit: Edit) -> bool {
    let file = edited.file;
    let declared = |id: NodeId| {
        program
            .variable(&file[id])
            .filter(|_| file[id].kind == Kind::Variable)
    };
    file.subtree(file.member(edit.node))
        .filter_map(declared)
        .any(|local| match edit.change {
            Change::Variable(other) if program.variables[other].name == local.name => {
                !std::ptr::eq(local, &program.variables[other])
            }
            _ => {
                local.binding
                    && program
                        .variables
                        .iter()
                        .any(|it| it.field && it.name == local.name)
            }
        })
}
