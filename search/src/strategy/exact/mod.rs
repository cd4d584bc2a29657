//! The exact search: every find up to a degree, without trying every HOM.

mod first_order;
mod higher;
mod pairs;
mod promise;
mod reach;
mod subsuming;

pub(crate) use first_order::SharedFirstOrder;

use super::{Enumeration, Strategy};
use crate::objective::Goal;
use crate::{Evaluator, Limits, Rng, Stop};
use serde::{Deserialize, Serialize};

/// Lists every minimal subtle HOM, degree by degree.
///
/// If a test kills a mutant, any surviving superset adds a FOM from that run's footprint. So the
/// search starts from each killed FOM and adds only such FOMs. Under the strongly subsuming
/// objective it lists every find, minimal or not.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Exact;

impl Strategy for Exact {
    fn search(&self, evaluator: &mut Evaluator<'_>, rng: &mut Rng) -> Result<(), Stop> {
        let (goal, max_degree) = (evaluator.goal(), evaluator.limits().max_degree);
        if goal == Goal::Other {
            return Enumeration.search(evaluator, rng);
        }
        for degree in 2..=max_degree {
            let mut probe = evaluator.probe();
            // One degree's pass meets no HOM twice, and the last pass is by far the largest.
            if degree == max_degree && probe.remaining().is_none() {
                probe.stop_remembering();
            }
            match (goal, degree) {
                (Goal::Subsume, _) => subsuming::search(&mut probe, degree)?,
                (_, 2) => pairs::search(&mut probe)?,
                _ => higher::search(&mut probe, degree)?,
            }
            evaluator.completed(degree);
        }
        Ok(())
    }

    fn default_limits(&self) -> Limits {
        Limits::to_degree(2)
    }
}
