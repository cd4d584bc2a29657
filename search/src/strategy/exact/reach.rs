//! From footprints to the FOMs that are in them.

use crate::pool::ascending;
use crate::rows::{Rows, overlap};
use crate::{FomId, Footprints, MarkId, Pool, Status, Target};

/// The marks of each member of the pool, and the members with each mark.
#[derive(Debug)]
pub(super) struct MarkIndex {
    marks: Rows<MarkId>,
    foms: Rows<FomId>,
    /// As `foms`, for the FOMs with several marks.
    spread: Rows<FomId>,
    members: Vec<FomId>,
}

impl MarkIndex {
    pub(super) fn new(target: &dyn Target, pool: &Pool) -> Self {
        let marks = Rows::build(pool.fom_count(), |fom, rows| {
            match pool.status(FomId::at(fom)) {
                Status::Survived => rows.push([]),
                _ => rows.push(ascending(target.marks(FomId::at(fom)))),
            }
        });
        let invert = |least: usize| {
            let foms = pool
                .members()
                .iter()
                .filter(|fom| marks.row(fom.index()).len() >= least);
            Rows::grouped(foms.flat_map(|&fom| {
                marks
                    .row(fom.index())
                    .iter()
                    .map(move |mark| (mark.index(), fom))
            }))
        };
        let (foms, spread) = rayon::join(|| invert(1), || invert(2));
        Self {
            marks,
            foms,
            spread,
            members: pool.members().to_vec(),
        }
    }

    #[inline]
    pub(super) fn marks(&self, fom: FomId) -> &[MarkId] {
        self.marks.row(fom.index())
    }

    /// About how many FOMs are in a footprint.
    pub(super) fn weight(&self, marks: &[MarkId]) -> usize {
        marks
            .iter()
            .map(|mark| self.foms.row(mark.index()).len())
            .sum()
    }

    /// The marks that some member of the pool has, in ascending order.
    pub(super) fn relevant(&self, marks: impl IntoIterator<Item = MarkId>) -> Vec<MarkId> {
        ascending(
            marks
                .into_iter()
                .filter(|mark| !self.foms.row(mark.index()).is_empty())
                .collect(),
        )
    }
}

/// A set of FOMs of the pool, kept by their marks.
#[derive(Clone, Debug, Default)]
pub(super) enum Reach {
    /// All of them.
    #[default]
    Everything,
    /// Those with one of `marks`, and `others`. Both lists ascend.
    Some {
        marks: Box<[MarkId]>,
        others: Box<[FomId]>,
    },
}

/// For each mark of one footprint, the runs that reached it.
#[derive(Default)]
pub(super) struct Scratch {
    /// By mark: 0, or 1 more than its row in `runs`.
    rows: Vec<u32>,
    marks: Vec<MarkId>,
    runs: Vec<u64>,
}

impl Reach {
    /// The FOMs with one of these marks.
    pub(super) fn of(marks: impl IntoIterator<Item = MarkId>, index: &MarkIndex) -> Self {
        Self::Some {
            marks: index.relevant(marks).into(),
            others: Box::default(),
        }
    }

    /// The FOMs in the footprint that has the fewest.
    pub(super) fn narrowest(footprints: &Footprints, index: &MarkIndex) -> Self {
        // Ties are broken by content, so that the choice does not depend on the target's order.
        let least = footprints
            .iter()
            .map(|marks| index.relevant(marks.iter().copied()));
        match least.map(|marks| (index.weight(&marks), marks)).min() {
            Some((_, marks)) => Self::of(marks, index),
            None => Self::Everything,
        }
    }

    /// The FOMs that are in every footprint. A FOM with several marks can meet each at another one.
    pub(super) fn common(
        footprints: &Footprints,
        index: &MarkIndex,
        scratch: &mut Scratch,
    ) -> Self {
        let Some(shortest) = footprints.iter().min_by_key(|marks| marks.len()) else {
            return Self::Everything;
        };
        let Scratch { rows, marks, runs } = scratch;
        let width = footprints.len().div_ceil(64);
        runs.clear();
        runs.resize(width, 0);
        for (run, footprint) in footprints.iter().enumerate() {
            for &mark in footprint {
                if rows.len() <= mark.index() {
                    rows.resize(mark.index() + 1, 0);
                }
                let row = &mut rows[mark.index()];
                if *row == 0 {
                    marks.push(mark);
                    *row = marks.len() as u32;
                    runs.resize(runs.len() + width, 0);
                }
                runs[*row as usize * width + run / 64] |= 1 << (run % 64);
            }
        }
        let reached = |mark: &MarkId, word: usize| {
            runs[rows.get(mark.index()).map_or(0, |&row| row as usize) * width + word]
        };
        let meets_all = |marks: &[MarkId]| {
            (0..width).all(|word| {
                let all = u64::MAX >> (64 * (word + 1)).saturating_sub(footprints.len());
                marks.iter().fold(0, |met, mark| met | reached(mark, word)) == all
            })
        };
        let (always, sometimes): (Vec<MarkId>, Vec<MarkId>) =
            shortest.iter().partition(|&&mark| meets_all(&[mark]));
        let always = index.relevant(always);
        let spread = ascending(sometimes)
            .into_iter()
            .flat_map(|mark| index.spread.row(mark.index()).iter().copied());
        let others = spread
            .filter(|&fom| meets_all(index.marks(fom)) && !overlap(index.marks(fom), &always));
        let others = ascending(others.collect()).into();
        marks.drain(..).for_each(|mark| rows[mark.index()] = 0);
        Self::Some {
            marks: always.into(),
            others,
        }
    }

    #[inline]
    pub(super) fn contains(&self, fom: FomId, index: &MarkIndex) -> bool {
        match self {
            Self::Everything => true,
            Self::Some { marks, others } => {
                overlap(index.marks(fom), marks) || others.binary_search(&fom).is_ok()
            }
        }
    }

    /// About how many FOMs it has.
    pub(super) fn weight(&self, index: &MarkIndex) -> usize {
        match self {
            Self::Everything => index.members.len(),
            Self::Some { marks, others } => index.weight(marks) + others.len(),
        }
    }

    /// A sketch that meets the [`sketch`] of the marks of each FOM in the set.
    pub(super) fn sketch(&self, index: &MarkIndex) -> u64 {
        match self {
            Self::Everything => u64::MAX,
            Self::Some { marks, others } => sketch(
                marks
                    .iter()
                    .chain(others.iter().map(|&fom| &index.marks(fom)[0])),
            ),
        }
    }

    /// Its FOMs that `wanted` accepts, in ascending order.
    #[inline]
    pub(super) fn select(
        &self,
        index: &MarkIndex,
        mut wanted: impl FnMut(FomId) -> bool,
    ) -> Vec<FomId> {
        let mut chosen = Vec::new();
        let mut add =
            |foms: &[FomId]| chosen.extend(foms.iter().copied().filter(|&fom| wanted(fom)));
        match self {
            Self::Everything => add(&index.members),
            Self::Some { marks, others } => {
                marks
                    .iter()
                    .for_each(|mark| add(index.foms.row(mark.index())));
                add(others);
            }
        }
        ascending(chosen)
    }
}

/// One of 64 bits for each mark: where two sketches share no bit, their lists share no mark.
#[inline]
pub(super) fn sketch<'a>(marks: impl IntoIterator<Item = &'a MarkId>) -> u64 {
    marks.into_iter().fold(0, |bits, mark| {
        bits | 1 << (mark.0.wrapping_mul(0x9e37_79b9) >> 26)
    })
}
