//! COR, COD and COI.

use super::{Place, when};
use crate::edit::Change;
use crate::syntax::{Binary, Kind, Role, Unary};

pub fn cor(place: Place<'_>) -> Vec<Change> {
    when(
        place.node().ty.is_boolean(),
        place.others(Kind::Binary, Binary::CONDITIONAL),
    )
}

pub fn cod(place: Place<'_>) -> Vec<Change> {
    place.without(&[Unary::Not])
}

/// Negates variables, elements, calls, tests and logical operators. One that is negated already is
/// left to COD, which has the same effect.
pub fn coi(place: Place<'_>) -> Vec<Change> {
    let Place { file, id, .. } = place;
    let outer = file.outside_parentheses(id);
    let applies = place.node().ty.is_boolean()
        && matches!(
            place.node().kind,
            Kind::Name
                | Kind::ArrayAccess
                | Kind::MethodInvocation
                | Kind::InstanceOf
                | Kind::Binary
        )
        && file.parent(outer).unary != Some(Unary::Not)
        && file[outer].role != Role::Receiver
        && !file.is_written(id)
        && !file.is_unused(id);
    when(applies, [Change::Insert(Unary::Not)])
}
