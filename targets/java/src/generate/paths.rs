//! Marks for the combinations of marks within one member. Two edits that mostly cancel often differ
//! only when two conditions fall in a certain way together, each of which has long been seen alone.

use super::test::Test;
use crate::schemata::Schemata;
use std::hash::{Hash, Hasher};
use std::ops::Range;

/// The combinations of one member are hashed to this many marks, which bounds the tests kept for it.
const PER_MEMBER: usize = 48;

/// The slots of each member that has a FOM, in ascending order.
pub struct Paths(Vec<Range<u32>>);

impl Paths {
    pub fn new(schemata: &Schemata) -> Self {
        let mut members: Vec<_> = (0..schemata.foms.len())
            .map(|fom| schemata.member_slots(fom))
            .collect();
        members.sort_by_key(|slots| slots.start);
        members.dedup();
        Self(members)
    }

    /// The number of marks in all.
    pub fn count(&self) -> usize {
        self.0.len() * PER_MEMBER
    }

    /// The marks of the member that starts with this slot.
    pub fn of_member(&self, first_slot: u32) -> Range<usize> {
        let member = self.0.partition_point(|slots| slots.start < first_slot);
        member * PER_MEMBER..(member + 1) * PER_MEMBER
    }

    /// A mark for each member that a test executes.
    pub fn taken(&self, test: &Test) -> Vec<usize> {
        let (mut taken, mut marks) = (Vec::new(), test.footprint().marks().peekable());
        while let Some(first) = marks.next() {
            let member = self.0.partition_point(|slots| slots.end <= first.0);
            let Some(slots) = self.0.get(member).filter(|slots| slots.contains(&first.0)) else {
                continue;
            };
            let mut hasher = rustc_hash::FxHasher::default();
            first.hash(&mut hasher);
            while let Some(mark) = marks.next_if(|mark| mark.0 < slots.end) {
                mark.hash(&mut hasher);
            }
            taken.push(member * PER_MEMBER + (hasher.finish() % PER_MEMBER as u64) as usize);
        }
        taken
    }
}
