//! AORB, AORS, AOIU, AOIS, AODU, AODS and ASRS.

use super::{Place, when};
use crate::edit::{Change, Number};
use crate::syntax::{Binary, Kind, Type, Unary};

pub fn aorb(place: Place<'_>) -> Vec<Change> {
    when(
        place.node().ty.is_numeric(),
        place.others(Kind::Binary, Binary::ARITHMETIC),
    )
}

pub fn aors(place: Place<'_>) -> Vec<Change> {
    let own = place.node().unary;
    let others = Unary::STEPS.iter().filter(|&&other| Some(other) != own);
    when(
        own.is_some_and(Unary::steps),
        others.map(|&other| Change::Step(other)),
    )
}

pub fn aoiu(place: Place<'_>) -> Vec<Change> {
    when(
        place.node().ty.is_numeric() && place.reads_variable(),
        [Change::Insert(Unary::Minus)],
    )
}

pub fn aois(place: Place<'_>) -> Vec<Change> {
    let variable = place.program.variable(place.node());
    let changeable = variable.is_some_and(|variable| !variable.is_final);
    let applies = changeable && place.node().ty.is_numeric() && place.reads_variable();
    when(
        applies,
        Unary::STEPS.iter().map(|&step| Change::Insert(step)),
    )
}

pub fn aodu(place: Place<'_>) -> Vec<Change> {
    // javac reads `-5` as one literal.
    if place.node().kind == Kind::Literal && place.file.source(place.id).starts_with('-') {
        return vec![Change::Number(Number::Negated)];
    }
    place.without(&[Unary::Plus, Unary::Minus])
}

pub fn aods(place: Place<'_>) -> Vec<Change> {
    place.without(Unary::STEPS)
}

pub fn asrs(place: Place<'_>) -> Vec<Change> {
    let families = [Binary::ARITHMETIC, Binary::BITWISE, Binary::SHIFTS];
    let others = families
        .into_iter()
        .flat_map(|family| place.others(Kind::CompoundAssignment, family));
    when(
        !matches!(place.node().ty, Type::String | Type::Other),
        others,
    )
}
