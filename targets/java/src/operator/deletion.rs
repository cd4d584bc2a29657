//! SDL, VDL, CDL and ODL.

use super::{Place, when};
use crate::edit::Change;
use crate::syntax::{Kind, NodeId, Role, Type, Unary};

/// Deletes any statement but a declaration, a block or a call of another constructor.
pub fn sdl(place: Place<'_>) -> Vec<Change> {
    let Place { file, id, .. } = place;
    let node = place.node();
    let applies = node.kind.is_statement()
        && !matches!(
            node.kind,
            Kind::Variable | Kind::Block | Kind::EmptyStatement
        )
        && !matches!(node.role, Role::Setup | Role::Update)
        && file.parent(id).kind != Kind::LabeledStatement
        && !node
            .children
            .iter()
            .any(|&child| file[child].kind == Kind::ConstructorCall);
    when(applies, [Change::Delete])
}

pub fn vdl(place: Place<'_>) -> Vec<Change> {
    let file = place.file;
    drop_operand(place, |operand| {
        file.is_variable(operand) && file[operand].constant.is_none()
    })
}

pub fn cdl(place: Place<'_>) -> Vec<Change> {
    drop_operand(place, |operand| place.file[operand].constant.is_some())
}

/// Deletes a binary operator with either operand, a unary one, or that of a compound assignment.
pub fn odl(place: Place<'_>) -> Vec<Change> {
    let (file, node) = (place.file, place.node());
    match (node.kind, &node.children[..]) {
        (Kind::CompoundAssignment, &[variable, value]) => {
            let simple = file[variable].kind == Kind::Name && file[variable].children.is_empty();
            when(
                simple && node.ty.is_primitive() && node.ty == file[value].ty,
                [Change::Assign],
            )
        }
        (Kind::Unary, _) => place.without(
            &[
                &[Unary::Plus, Unary::Minus, Unary::Complement, Unary::Not],
                Unary::STEPS,
            ]
            .concat(),
        ),
        _ => drop_operand(place, |_| true),
    }
}

/// Keeps one operand of a binary operator: a number of a number, a string of a string, and a truth
/// value of a logical operator.
fn drop_operand(place: Place<'_>, droppable: impl Fn(NodeId) -> bool) -> Vec<Change> {
    let (file, node) = (place.file, place.node());
    let (Kind::Binary, Some(operator), &[left, right]) =
        (node.kind, node.binary, &node.children[..])
    else {
        return Vec::new();
    };
    let choices = [(left, right), (right, left)]
        .into_iter()
        .filter(|&(kept, dropped)| {
            droppable(file.inside_parentheses(dropped))
                && (node.ty != Type::String || file[kept].ty == Type::String)
        });
    when(
        !operator.compares(),
        choices.map(|(kept, _)| Change::Keep(kept)),
    )
}
