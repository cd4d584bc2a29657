//! SOR, LOR, LOI and LOD.

use super::{Place, when};
use crate::edit::Change;
use crate::syntax::{Binary, Kind, Unary};

pub fn sor(place: Place<'_>) -> Vec<Change> {
    place.others(Kind::Binary, Binary::SHIFTS)
}

pub fn lor(place: Place<'_>) -> Vec<Change> {
    place.others(Kind::Binary, Binary::BITWISE)
}

pub fn loi(place: Place<'_>) -> Vec<Change> {
    when(
        place.node().ty.is_integral() && place.reads_variable(),
        [Change::Insert(Unary::Complement)],
    )
}

pub fn lod(place: Place<'_>) -> Vec<Change> {
    place.without(&[Unary::Complement])
}
