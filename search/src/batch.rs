//! Spreading mutants over the threads of the current rayon pool.

use crate::{Hom, Outcome, Request, Target, TargetError};
use rayon::prelude::*;

/// Watches long work, and can stop it.
pub trait Observer: Sync {
    /// Some more mutants are done, and this many of them were finds.
    fn advance(&self, _mutants: u64, _finds: u64) {}

    /// Whether to stop as soon as possible, keeping what is known.
    fn is_cancelled(&self) -> bool {
        false
    }
}

/// Watches nothing.
impl Observer for () {}

/// Why work could not be finished.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The observer cancelled it.
    #[error("interrupted")]
    Interrupted,
    /// The target failed.
    #[error(transparent)]
    Target(#[from] TargetError),
}

/// Runs a request in parallel. `digest` turns each outcome into a result on the thread that ran
/// it, with scratch space of its own; the results keep the order of the request.
pub fn run_all<S: Default, T: Send>(
    target: &dyn Target,
    request: Request<'_>,
    digest: impl Fn(&mut S, &Hom, &Outcome) -> T + Sync,
) -> Result<Vec<T>, TargetError> {
    let run = |mutants: &[Hom]| -> Result<Vec<T>, TargetError> {
        let (mut scratch, mut results) = (S::default(), Vec::with_capacity(mutants.len()));
        target.run(Request { mutants, ..request }, &mut |outcome| {
            results.push(digest(&mut scratch, &mutants[results.len()], outcome));
        })?;
        if results.len() != mutants.len() {
            return Err(format!(
                "the target reported {} outcomes for {} mutants",
                results.len(),
                mutants.len()
            )
            .into());
        }
        Ok(results)
    };
    let grain = target.grain().max(1);
    if request.mutants.is_empty() {
        Ok(Vec::new())
    } else if request.mutants.len() <= grain {
        run(request.mutants)
    } else {
        let parts: Vec<Vec<T>> = request
            .mutants
            .par_chunks(grain)
            .map(run)
            .collect::<Result<_, _>>()?;
        let mut results = Vec::with_capacity(request.mutants.len());
        parts.into_iter().for_each(|part| results.extend(part));
        Ok(results)
    }
}

/// How many mutants to run between two looks at the observer.
pub fn slice_size(target: &dyn Target) -> usize {
    target.grain().max(1) * 64
}
