//! How a mutant is turned on: its build, its switches, and the marks that say where it matters.

use crate::build::{Standing, Variant};
use crate::edit::Edited;
use crate::error::Result;
use crate::flow;
use crate::mutants::Mutants;
use crate::schemata::EVERYWHERE;
use crate::weaving;
use homhunt_search::inference::Footprint;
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
    pub(crate) fn variant(&self, parts: &[Part]) -> Result<Variant> {
        let (build, foms) = (&self.build, &self.build.schemata.foms);
        let mut variant = Variant::default();
        let crosscutting = || parts.iter().flatten().filter(|&&fom| foms[fom].crosscuts());
        let advises_reading = crosscutting().any(|&fom| weaving::advises_reading(&foms[fom]));
        for part in parts {
            let standing = build.standings[part[0]];
            let together = part.iter().enumerate().all(|(at, &fom)| {
                build.standings[fom] == standing
                    && !(advises_reading && foms[fom].hides_reading)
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
        // An edited pointcut may clash with the join points that the switches of others add.
        if variant.made.iter().any(|&fom| foms[fom].crosscuts())
            && build.variant_folder(&variant)?.is_none()
        {
            variant.made.retain(|&fom| !foms[fom].crosscuts());
            variant.made.extend(crosscutting());
            variant.bare = true;
        }
        Ok(variant)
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

    /// Whether FOMs that each compile do so together. `builds` is asked only where the rules of flow allow them.
    pub(crate) fn compiles(
        &self,
        mutant: &Hom,
        builds: impl FnOnce(&Variant) -> Result<bool>,
    ) -> Result<bool> {
        let parts = self.parts(mutant);
        let rewoven = |&fom: &usize| {
            self.build.standings[fom] == Standing::Apart
                && self.build.schemata.foms[fom].crosscuts()
        };
        let settled = (parts.iter()).all(|part| part.len() == 1 && !rewoven(&part[0]));
        Ok(settled
            || (parts.iter().all(|part| self.flows(part)) && builds(&self.variant(&parts)?)?))
    }

    /// Whether the FOMs of one member, which each compile, obey the rules of flow together.
    fn flows(&self, part: &Part) -> bool {
        let schemata = &self.build.schemata;
        let foms = || part.iter().map(|&index| &schemata.foms[index]);
        if foms().filter(|fom| fom.affects_flow).count() < 2 {
            return true;
        }
        let (first, edits) = (
            &schemata.foms[part[0]],
            foms().map(|fom| fom.edit).collect::<SmallVec<[_; 6]>>(),
        );
        let compiles = |edits| {
            flow::compiles(
                &schemata.program,
                Edited {
                    file: &schemata.program.files[first.file],
                    edits,
                },
                first.member,
            )
        };
        // Where the analysis rejects even the original, these FOMs are compiled apart and javac judges.
        compiles(&edits) || !compiles(&[])
    }

    /// A run's footprint. A variant does not mark the entry of the members that it rebuilds, and has
    /// no marks at all where edits were made, so those members count as reached.
    pub(crate) fn footprint(&self, words: Option<&[(u32, u64)]>, variant: &Variant) -> Footprint {
        let schemata = &self.build.schemata;
        let Some(words) = words else {
            return Footprint::everything(schemata.slot_count as usize);
        };
        let (first, rest) = match words {
            [(0, bits), rest @ ..] => (*bits, rest),
            _ => (0, words),
        };
        let words = [(0, first | 1 << EVERYWHERE)]
            .into_iter()
            .chain(rest.iter().copied());
        let reached = Footprint::from_sparse_words(words);
        if *variant == Variant::default() {
            return reached;
        }
        let crosscutting = (0..schemata.foms.len()).filter(|&fom| schemata.foms[fom].crosscuts());
        let unswitched = variant.bare.then_some(crosscutting).into_iter().flatten();
        let made = (variant.made.iter().copied())
            .chain(unswitched)
            .flat_map(|fom| schemata.member_slots(fom));
        let entered = variant
            .groups
            .iter()
            .map(|&first| schemata.entry_mark(first));
        reached
            .marks()
            .chain(made.chain(entered).map(MarkId))
            .collect()
    }
}
