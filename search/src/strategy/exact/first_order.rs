//! What the footprints of single FOMs say. It costs no budget, and trials on one pool share it.

use super::reach::{MarkIndex, Reach, Scratch};
use crate::pool::ascending;
use crate::{Error, FomId, Footprints, Hom, Request, Search, Status, Want};
use rayon::prelude::*;
use std::sync::OnceLock;

/// How many of a FOM's killing runs are kept to filter candidates above degree 2.
const RUNS_KEPT: usize = 24;

/// Each part is worked out when a search first needs it.
#[derive(Debug, Default)]
pub(crate) struct SharedFirstOrder {
    index: OnceLock<MarkIndex>,
    rescuers: OnceLock<Vec<Reach>>,
    runs: OnceLock<Vec<Box<[Reach]>>>,
    reached: OnceLock<Vec<Reach>>,
}

/// Not `get_or_init`: a rayon thread that waits there while it runs other jobs could wait on itself.
fn shared<T>(slot: &OnceLock<T>, make: impl FnOnce() -> Result<T, Error>) -> Result<&T, Error> {
    if let Some(made) = slot.get() {
        return Ok(made);
    }
    let made = make()?;
    Ok(slot.get_or_init(|| made))
}

pub(super) fn index(search: Search<'_>) -> Result<&MarkIndex, Error> {
    shared(&search.pool.first_order.index, || {
        Ok(MarkIndex::new(search.target, search.pool))
    })
}

/// For each killed FOM, those in the footprint of every run that kills it. Nothing need rescue a latent one.
pub(super) fn rescuers(search: Search<'_>) -> Result<&[Reach], Error> {
    let index = index(search)?;
    let make = || {
        digest_each(search, |scratch: &mut Scratch, footprints| {
            Reach::common(footprints, index, scratch)
        })
    };
    Ok(shared(&search.pool.first_order.rescuers, make)?)
}

/// For each killed FOM, the narrowest footprints among its killing runs, the very narrowest first.
pub(super) fn narrowest_runs(search: Search<'_>) -> Result<&[Box<[Reach]>], Error> {
    let index = index(search)?;
    let keep = |(): &mut (), footprints: &Footprints| {
        let runs = footprints
            .iter()
            .map(|marks| index.relevant(marks.iter().copied()));
        let mut kept: Vec<Vec<_>> = Vec::new();
        for (_, marks) in ascending(runs.map(|marks| (index.weight(&marks), marks)).collect()) {
            // A footprint that holds a narrower one is met whenever that one is.
            let holds = |narrower: &Vec<_>| {
                narrower
                    .iter()
                    .all(|mark| marks.binary_search(mark).is_ok())
            };
            if kept.len() < RUNS_KEPT && !kept.iter().any(holds) {
                kept.push(marks);
            }
        }
        kept.into_iter()
            .map(|marks| Reach::of(marks, index))
            .collect()
    };
    Ok(shared(&search.pool.first_order.runs, || {
        digest_each(search, keep)
    })?)
}

/// For each killed FOM, those in the footprint of any run that kills it.
pub(super) fn reached(search: Search<'_>) -> Result<&[Reach], Error> {
    let index = index(search)?;
    let unite = |(): &mut (), footprints: &Footprints| {
        Reach::of(footprints.iter().flatten().copied(), index)
    };
    Ok(shared(&search.pool.first_order.reached, || {
        digest_each(search, unite)
    })?)
}

/// A value for every FOM: the digest of a killed one's footprints, and the default for the others.
fn digest_each<S: Default, T: Default + Send>(
    search: Search<'_>,
    digest: impl Fn(&mut S, &Footprints) -> T + Sync,
) -> Result<Vec<T>, Error> {
    let grain = search.target.grain().max(1);
    let mut values: Vec<T> = (0..search.pool.fom_count())
        .into_par_iter()
        .map(|_| T::default())
        .collect();
    let chunks = values.par_chunks_mut(grain).with_max_len(1).enumerate();
    chunks.try_for_each(|(chunk, values)| {
        if search.observer.is_cancelled() {
            return Err(Error::Interrupted);
        }
        let foms = (0..values.len()).map(|at| FomId::at(chunk * grain + at));
        let killed: Vec<Hom> = foms
            .filter(|&fom| search.pool.status(fom) == Status::Killed)
            .map(|fom| Hom::from([fom]))
            .collect();
        let (mut next, mut scratch) = (killed.iter(), S::default());
        search
            .target
            .run(Request::new(&killed, Want::Footprints), &mut |outcome| {
                if let Some(mutant) = next.next() {
                    values[mutant[0].index() % grain] = digest(&mut scratch, &outcome.footprints);
                }
            })?;
        Ok(())
    })?;
    Ok(values)
}
