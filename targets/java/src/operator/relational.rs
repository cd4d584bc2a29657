//! ROR.

use super::Place;
use crate::edit::Change;
use crate::syntax::{Binary, Kind};

pub fn ror(place: Place<'_>) -> Vec<Change> {
    if !place.file.compares_numbers(place.id) {
        return place.others(Kind::Binary, Binary::EQUALITIES);
    }
    let mut changes = place.others(Kind::Binary, Binary::COMPARISONS);
    changes.extend([Change::Truth(true), Change::Truth(false)]);
    changes
}
