//! Building higher degrees by joining subtle HOMs (Omar, Ghosh and Whitley's fifth study).

use crate::progress::search_error;
use anyhow::Result;
use homhunt_search::{Error, Hom, Permutation, Pool, Rng, Search, slice_size};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

/// The published study's highest degree.
pub const MAX_DEGREE: usize = 12;

/// The file with a list of [`ComposedDegree`].
pub const FILE: &str = "compose.json";

/// The most pairs of a find and a part that are looked at, for each composition wanted.
const LOOKS_PER_COMPOSITION: usize = 500;

/// Compositions that were tried, and those that are still finds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tried {
    /// Those that compile, and were run.
    pub tried: u64,
    /// Those that are finds.
    pub found: u64,
}

/// The compositions of one degree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ComposedDegree {
    /// The degree.
    pub degree: usize,
    /// Those in which two parts touch a common variable, or have a FOM in common.
    pub sharing: Tried,
    /// The others.
    pub independent: Tried,
    /// Whether every composition of this degree was tried, and not a sample.
    pub exhaustive: bool,
}

/// What composing gave.
pub struct Composed {
    /// The numbers for each degree from 3.
    pub degrees: Vec<ComposedDegree>,
    /// The compositions that are finds.
    pub finds: Vec<Hom>,
}

/// How far to compose.
#[derive(Clone, Copy)]
pub struct Composer {
    /// The highest degree.
    pub max_degree: usize,
    /// The most compositions to try. Each degree gets an equal share of what is left.
    pub budget: u64,
}

impl Composer {
    /// Joins a part to a part or to a composition that is a find, degree by degree.
    pub fn compose(self, search: Search<'_>, parts: &[Hom], rng: &mut Rng) -> Result<Composed> {
        let largest_part = parts.iter().map(Hom::degree).max().unwrap_or(0);
        let mut bases: Vec<(Hom, bool)> = parts.iter().map(|part| (part.clone(), false)).collect();
        let (mut degrees, mut left, mut exhaustive) = (Vec::new(), self.budget, true);
        for degree in 3..=self.max_degree {
            let wanted = (left / (self.max_degree + 1 - degree) as u64) as usize;
            let near: Vec<&(Hom, bool)> = bases
                .iter()
                .filter(|(base, _)| {
                    base.degree() < degree && base.degree() + largest_part >= degree
                })
                .collect();
            let mut pairs = Permutation::new(near.len() as u64 * parts.len() as u64, rng);
            let (mut homs, mut sharing, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
            for pair in pairs
                .by_ref()
                .take(wanted.saturating_mul(LOOKS_PER_COMPOSITION))
            {
                let ((base, shares), part) = (
                    near[(pair / parts.len() as u64) as usize],
                    &parts[(pair % parts.len() as u64) as usize],
                );
                if base.degree() + part.iter().filter(|fom| !base.contains(fom)).count() != degree {
                    continue;
                }
                let hom: Hom = base.iter().chain(part.iter()).copied().collect();
                if search.pool.admits(&hom) && seen.insert(hom.clone()) {
                    sharing.push(*shares || share(search.pool, base, part));
                    homs.push(hom);
                    if homs.len() == wanted {
                        break;
                    }
                }
            }
            exhaustive &= pairs.next().is_none();
            let mut counts = ComposedDegree {
                degree,
                exhaustive,
                ..ComposedDegree::default()
            };
            for ((hom, shares), found) in homs.iter().zip(sharing).zip(run(search, &homs)?) {
                let (Some(found), tried) = (
                    found,
                    if shares {
                        &mut counts.sharing
                    } else {
                        &mut counts.independent
                    },
                ) else {
                    continue;
                };
                (tried.tried, tried.found, left) =
                    (tried.tried + 1, tried.found + u64::from(found), left - 1);
                bases.extend(found.then(|| (hom.clone(), shares)));
            }
            degrees.push(counts);
        }
        Ok(Composed {
            degrees,
            finds: bases
                .into_iter()
                .skip(parts.len())
                .map(|(hom, _)| hom)
                .collect(),
        })
    }
}

fn share(pool: &Pool, a: &Hom, b: &Hom) -> bool {
    a.iter()
        .any(|&x| b.iter().any(|&y| x == y || pool.share_a_variable(x, y)))
}

/// Whether each HOM is a find, or `None` where it does not compile.
fn run(search: Search<'_>, homs: &[Hom]) -> Result<Vec<Option<bool>>> {
    let mut all = Vec::with_capacity(homs.len());
    for homs in homs.chunks(slice_size(search.target)) {
        if search.observer.is_cancelled() {
            return Err(search_error(Error::Interrupted));
        }
        all.extend(
            search
                .are_finds(homs)
                .map_err(|fault| search_error(fault.into()))?,
        );
        search.observer.advance(homs.len() as u64, 0);
    }
    Ok(all)
}

/// The parts that compositions are made of.
pub struct Parts {
    parts: FxHashSet<Hom>,
    largest: u32,
}

impl Parts {
    /// These parts.
    pub fn new(parts: impl IntoIterator<Item = Hom>) -> Self {
        let parts: FxHashSet<Hom> = parts.into_iter().collect();
        Self {
            largest: parts.iter().map(Hom::degree).max().unwrap_or(0) as u32,
            parts,
        }
    }

    /// Whether a HOM is a union of smaller parts, tried or not.
    pub fn reach(&self, hom: &Hom) -> bool {
        let all = (1u32 << hom.degree()) - 1;
        let inside = (3..all).filter(|mask| {
            (2..=self.largest).contains(&mask.count_ones())
                && self.parts.contains(&hom.subset(*mask))
        });
        inside.fold(0, |covered, mask| covered | mask) == all
    }
}
