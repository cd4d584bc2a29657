//! BVR, CRP and SVR.

use super::{Place, when};
use crate::edit::{Change, Number};
use crate::syntax::{Kind, NodeId, Primitive, Role, Type, Variable};

pub fn bvr(place: Place<'_>) -> Vec<Change> {
    when(
        place.node().ty.is_boolean() && place.reads_variable(),
        [Change::Truth(true), Change::Truth(false)],
    )
}

pub fn crp(place: Place<'_>) -> Vec<Change> {
    let node = place.node();
    let applies = node.kind == Kind::Literal
        && node.ty.is_numeric()
        && node.ty != Type::Primitive(Primitive::Char);
    when(
        applies,
        [Number::Zero, Number::One, Number::Next, Number::Previous].map(Change::Number),
    )
}

/// Replaces a simple name by a local of the same function, or in a method by a field of its class.
pub fn svr(place: Place<'_>) -> Vec<Change> {
    let Place { program, file, id } = place;
    let Some(own) = program.variable(place.node()) else {
        return Vec::new();
    };
    if !place.reads_variable() || file.source(id) != own.name || file[id].role == Role::Label {
        return Vec::new();
    }
    let mut names = vec![&own.name];
    let mut changes = Vec::new();
    for (index, usable) in in_scope(place) {
        let other = &program.variables[index];
        if usable && other.declared_type == own.declared_type && !names.contains(&&other.name) {
            changes.push(Change::Variable(index));
        }
        names.push(&other.name);
    }
    changes
}

/// The variables declared around a node, innermost first, and whether each may be read there.
fn in_scope(place: Place<'_>) -> Vec<(usize, bool)> {
    let Place { program, file, id } = place;
    let mut found = Vec::new();
    let (mut in_lambda, mut before_super) = (false, false);
    for inner in file.ancestors(id) {
        let scope = file.parent(inner);
        before_super |= scope.kind == Kind::ConstructorCall;
        let usable = |variable: &Variable| match file[inner].kind {
            _ if !variable.field => !in_lambda || variable.is_final || variable.captured,
            Kind::Method => variable.is_static || !file[inner].is_static,
            Kind::Constructor => variable.is_static || !(before_super || variable.is_final),
            _ => false,
        };
        let visible = |&&other: &&NodeId| match scope.kind {
            Kind::Class => true,
            Kind::Try | Kind::EnhancedForLoop => file[inner].role == Role::Body,
            Kind::InstanceOf => false,
            _ => other < inner,
        };
        let declared = scope
            .children
            .iter()
            .filter(visible)
            .filter(|&&other| file[other].kind == Kind::Variable);
        for index in declared.filter_map(|&other| file[other].variable) {
            let variable = &program.variables[index];
            found.push((index, usable(variable) && !variable.name.is_empty()));
        }
        in_lambda |= scope.kind == Kind::LambdaExpression || file[inner].role == Role::Guard;
        if scope.kind == Kind::Class {
            break;
        }
    }
    found
}
