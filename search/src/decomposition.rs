//! Whether a find is minimal, decided by evaluating its subsets.

use crate::{Hom, Search, TargetError};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// How a find relates to the finds among its proper subsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Decomposition {
    /// No proper subset is a find.
    Minimal,
    /// Some are, but they leave a FOM uncovered.
    Partial,
    /// They cover it.
    Full,
}

/// The highest degree that a search may go to: a find's subsets double with each FOM.
pub const MAX_DEGREE: usize = 16;

/// The most subsets that are held at once.
const SUBSETS_AT_ONCE: usize = 1 << 20;

impl Search<'_> {
    /// Classifies finds. It costs no budget.
    pub fn decompose(&self, finds: &[Hom]) -> Result<Vec<Decomposition>, TargetError> {
        let highest = finds.iter().map(Hom::degree).max().unwrap_or(0);
        if highest > MAX_DEGREE {
            return Err(format!("a HOM has at most {MAX_DEGREE} FOMs").into());
        }
        let parts = finds
            .chunks(SUBSETS_AT_ONCE >> highest)
            .map(|part| self.decompose_some(part, highest));
        Ok(parts.collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// Goes up by size, and leaves out the subsets that could cover nothing new.
    fn decompose_some(
        &self,
        finds: &[Hom],
        highest: usize,
    ) -> Result<Vec<Decomposition>, TargetError> {
        let mut covered = vec![0u32; finds.len()];
        for size in 2..highest {
            let (mut subsets, mut numbers, mut asked) =
                (Vec::new(), FxHashMap::default(), Vec::new());
            for (at, find) in finds
                .iter()
                .enumerate()
                .filter(|(_, find)| find.degree() > size)
            {
                for mask in masks(find.degree(), size).filter(|mask| mask & !covered[at] != 0) {
                    let subset = find.subset(mask);
                    if self.pool.admits(&subset) {
                        let number = *numbers.entry(subset).or_insert_with_key(|subset| {
                            subsets.push(subset.clone());
                            subsets.len() - 1
                        });
                        asked.push((at, mask, number));
                    }
                }
            }
            let found = self.are_finds(&subsets)?;
            for (at, mask, _) in asked
                .into_iter()
                .filter(|&(_, _, number)| found[number] == Some(true))
            {
                covered[at] |= mask;
            }
        }
        let classify = |(find, covered): (&Hom, u32)| match covered.count_ones() as usize {
            0 => Decomposition::Minimal,
            count if count == find.degree() => Decomposition::Full,
            _ => Decomposition::Partial,
        };
        Ok(finds.iter().zip(covered).map(classify).collect())
    }
}

/// The numbers of `width` bits with `size` of them set, by Gosper's rule.
fn masks(width: usize, size: usize) -> impl Iterator<Item = u32> {
    let next = |&mask: &u32| {
        let carried = mask + (mask & mask.wrapping_neg());
        Some(carried | ((mask ^ carried) >> (2 + mask.trailing_zeros())))
    };
    std::iter::successors(Some((1 << size) - 1), next).take_while(move |mask| mask >> width == 0)
}
