//! A mutant as a set of FOMs.

use crate::FomId;
use smallvec::SmallVec;
use std::borrow::Borrow;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

/// A set of FOMs in ascending order. With two or more it is a higher-order mutant; with one it
/// stands for that FOM, and with none for the original.
#[derive(Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hom(SmallVec<[FomId; 6]>);

impl Hom {
    /// The set of these FOMs.
    #[inline]
    pub fn of(foms: &[FomId]) -> Self {
        // Each is put straight at its rank, which takes no branch that depends on the FOMs.
        let (mut sorted, mut ranks) = (SmallVec::from_slice(foms), 0);
        for &fom in foms {
            let rank = foms.iter().filter(|&&other| other < fom).count();
            sorted[rank] = fom;
            ranks += rank;
        }
        let distinct = 2 * ranks + foms.len() == foms.len() * foms.len();
        if distinct {
            Self(sorted)
        } else {
            foms.iter().copied().collect()
        }
    }

    /// The number of FOMs.
    pub fn degree(&self) -> usize {
        self.0.len()
    }

    /// Adds a FOM, unless it is there.
    #[inline]
    pub fn insert(&mut self, fom: FomId) {
        if self.0.contains(&fom) {
            return;
        }
        self.0.push(fom);
        let foms = self.0.as_mut_slice();
        let mut at = foms.len() - 1;
        while at > 0 && foms[at - 1] > fom {
            foms[at] = foms[at - 1];
            at -= 1;
        }
        foms[at] = fom;
    }

    /// This set and one more FOM.
    #[inline]
    pub fn with(&self, fom: FomId) -> Self {
        let mut larger = self.clone();
        larger.insert(fom);
        larger
    }

    /// This set less one FOM.
    pub fn without(&self, fom: FomId) -> Self {
        Self(self.iter().copied().filter(|&other| other != fom).collect())
    }

    /// The FOMs at the positions of the set bits of `mask`.
    pub fn subset(&self, mask: u32) -> Self {
        Self(
            self.iter()
                .enumerate()
                .filter(|(at, _)| mask >> at & 1 == 1)
                .map(|(_, &fom)| fom)
                .collect(),
        )
    }

    /// Whether every FOM of this set is in `other`.
    pub fn is_subset(&self, other: &Self) -> bool {
        self.iter().all(|fom| other.contains(fom))
    }
}

impl Clone for Hom {
    #[inline]
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl Deref for Hom {
    type Target = [FomId];

    #[inline]
    fn deref(&self) -> &[FomId] {
        &self.0
    }
}

impl Borrow<[FomId]> for Hom {
    fn borrow(&self) -> &[FomId] {
        self
    }
}

impl Hash for Hom {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_slice().hash(state);
    }
}

impl FromIterator<FomId> for Hom {
    fn from_iter<I: IntoIterator<Item = FomId>>(foms: I) -> Self {
        let mut hom = Self::default();
        for fom in foms {
            hom.insert(fom);
        }
        hom
    }
}

impl<const N: usize> From<[FomId; N]> for Hom {
    fn from(foms: [FomId; N]) -> Self {
        foms.into_iter().collect()
    }
}
