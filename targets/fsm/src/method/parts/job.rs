//! What a method that identifies states is given.

use super::{Spec, distances::Distances, horizon::Horizon, traversal};
use crate::method::{MethodError, Options, Reduction};

/// State counting may add this many words to twice the usual traversal.
const COUNTING_WORDS: usize = 200_000;

pub(in crate::method) struct Job<'a> {
    /// The reduced machine.
    pub spec: &'a Spec,
    pub distances: Distances,
    pub horizon: Horizon,
    pub options: &'a Options<'a>,
}

impl<'a> Job<'a> {
    pub fn new(
        spec: &'a Spec,
        reduction: Reduction,
        options: &'a Options<'a>,
    ) -> Result<Self, MethodError> {
        if options.extra_states > crate::method::MAX_EXTRA_STATES {
            return Err(MethodError::TooManyExtraStates);
        }
        Ok(Self {
            spec,
            distances: Distances::new(spec, reduction.refinement)?,
            horizon: Horizon::Levels(options.extra_states),
            options,
        })
    }

    /// Refuses a machine with two states that no test tells apart.
    pub fn require_distinguishable(&self) -> Result<(), MethodError> {
        let name = |state| self.spec.name(state).to_owned();
        match self.distances.inseparable_pair() {
            None => Ok(()),
            Some((a, b)) => Err(MethodError::Indistinguishable(name(a), name(b))),
        }
    }

    /// Whether the traversal goes by state counting, under which no words are proven to converge.
    pub fn counts_states(&self) -> bool {
        matches!(self.horizon, Horizon::Counting { .. })
    }

    /// Refuses a traversal that alone passes the size limit, and turns to state counting where it
    /// is needed and feasible. Returns the number of states for which the traversal is enough.
    pub fn settle_horizon(
        &mut self,
        notes: &mut Vec<String>,
    ) -> Result<Option<usize>, MethodError> {
        let extra_states = self.options.extra_states;
        let width = traversal::width(self);
        self.options.admit(width.saturating_mul(extra_states + 1))?;
        let states = self.spec.len() + extra_states;
        let Some((a, b)) = self.distances.inseparable_pair() else {
            return Ok(Some(states));
        };
        let cause = format!(
            "no test tells the states `{}` and `{}` apart, as they differ only in undefined \
             inputs or don't-care bits",
            self.spec.name(a),
            self.spec.name(b)
        );
        self.horizon = Horizon::counting(self.spec, &self.distances, extra_states);
        let most = COUNTING_WORDS.saturating_add(width.saturating_mul(2));
        let mut words = 0..most;
        if traversal::each(self, |_| words.next().map(drop).ok_or(())).is_ok() {
            notes.push(format!(
                "{cause}; the suite stays complete by state counting, which makes it longer"
            ));
            return Ok(Some(states));
        }
        self.horizon = Horizon::Levels(extra_states);
        notes.push(format!(
            "the suite is not guaranteed complete: {cause}, and state counting would take more \
             than {most} words. It takes every transition and tells apart the states that can \
             be; `adequate` kills every first-order mutant that any test can"
        ));
        Ok(None)
    }
}
