//! How a mutant is turned on: its build, its switches, and the marks that say where it matters.

use crate::build::{Standing, Variant};
use crate::mutants::Mutants;
use homhunt_search::{FomId, Hom, MarkId};
use smallvec::SmallVec;

/// A mutant's FOMs in one member, as indices of the schemata's.
pub type Part = SmallVec<[usize; 4]>;

impl Mutants {
    /// The mark of a run that comes to a FOM's site, even with values that the FOM leaves as they are.
    pub(crate) fn coverage_mark(&self, fom: FomId) -> MarkId {
        let (build, index) = (&self.build, self.index(fom));
        MarkId(match build.standings[index] {
            Standing::Switched => build.schemata.switches[index].slot,
            _ => build.schemata.entry_mark(index),
        })
    }

    /// A mutant's FOMs, member by member. Only within one can they interfere.
    pub(crate) fn parts(&self, mutant: &Hom) -> SmallVec<[Part; 6]> {
        let foms = &self.build.schemata.foms;
        let member = |index: usize| (foms[index].file, foms[index].member);
        let mut parts = SmallVec::<[Part; 6]>::new();
        for index in mutant.iter().map(|&fom| self.index(fom)) {
            match parts
                .iter_mut()
                .find(|part| member(part[0]) == member(index))
            {
                Some(part) => part.push(index),
                None => parts.push(SmallVec::from_slice(&[index])),
            }
        }
        parts
    }

    /// The build that a mutant with these parts needs.
    pub(crate) fn variant(&self, parts: &[Part]) -> Variant {
        let build = &self.build;
        let mut variant = Variant::default();
        for part in parts {
            let standing = build.standings[part[0]];
            let together = part.iter().enumerate().all(|(at, &fom)| {
                build.standings[fom] == standing
                    && part[..at]
                        .iter()
                        .all(|&other| build.schemata.switch_together(fom, other))
            });
            match standing {
                Standing::Switched if together => {}
                Standing::Grouped(group) if together => variant.groups.push(group),
                _ => variant.made.extend(part),
            }
        }
        variant
    }

    /// The marks of the runs that a FOM could change.
    pub(crate) fn marks(&self, fom: FomId) -> Vec<MarkId> {
        let (build, index) = (&self.build, self.index(fom));
        match build.standings[index] {
            Standing::Switched => build.schemata.switches[index]
                .marks
                .iter()
                .copied()
                .map(MarkId)
                .collect(),
            _ => vec![MarkId(build.schemata.entry_mark(index))],
        }
    }

    /// The slots and modes, in turn, that turn a mutant on in its variant.
    pub(crate) fn switches(&self, mutant: &Hom, variant: &Variant) -> Vec<u32> {
        let foms = mutant.iter().map(|&fom| self.index(fom));
        foms.filter(|fom| !variant.made.contains(fom))
            .map(|fom| &self.build.schemata.switches[fom])
            .flat_map(|switch| [switch.slot, switch.mode.into()])
            .collect()
    }
}
