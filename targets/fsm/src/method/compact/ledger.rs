//! The checks that are still owed for one extra state, and the rule that says where each may run.
//! [`one_extra`](super::one_extra) defines the ranks, the stages and the rule.

use fixedbitset::FixedBitSet;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::identifier::traps;
use super::pair_checks::Checks;
use crate::method::parts::{Identifiers, Job, Spec};
use crate::{InputId, StateId};

/// The most inputs of a state that are tried for a next check. The best one is always among them.
const SAMPLE: usize = 16;

/// The highest rank and stage in a test's stays in one state, leaving out stays of rank 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Doubt {
    pub rank: u32,
    pub stage: u32,
}

/// A transition in a test, and the doubt about its target before it.
#[derive(Clone, Copy)]
pub(super) struct Step {
    cell: usize,
    pub target: StateId,
    pub rank: u32,
    pub doubt: Doubt,
}

pub(super) struct Ledger<'a> {
    spec: &'a Spec,
    /// By state.
    checks: Vec<Checks>,
    /// By cell: its rank, and the checks of its target that are still to follow it.
    ranks: Vec<u32>,
    pending: Vec<FixedBitSet>,
    /// For each state, the inputs that have checks left, the best to take last.
    open: Vec<Vec<InputId>>,
}

impl<'a> Ledger<'a> {
    pub fn new(
        job: &'a Job,
        harmonised: &Identifiers,
        own: &Identifiers,
        rng: &mut ChaCha8Rng,
    ) -> Self {
        let spec = job.spec;
        let cell =
            |state: StateId, input: InputId| state.index() * spec.inputs().len() + input.index();
        // Identifiers and access words come before most checks, so they get low ranks and stages.
        let mut uses = vec![0; spec.len() * spec.inputs().len()];
        for ((start, words), arrivals) in spec.state_ids().zip(own).zip(spec.arrivals()) {
            for word in words {
                let mut state = start;
                for &input in word {
                    uses[cell(state, input)] += arrivals;
                    state = spec.step(state, input).target;
                }
            }
        }
        let mut transitions: Vec<_> = spec
            .transitions()
            .map(|(from, input, to)| (from, input, to.target))
            .collect();
        transitions.shuffle(rng);
        transitions.sort_by_key(|&(from, input, to)| {
            (
                std::cmp::Reverse(uses[cell(from, input)]),
                !spec.in_cover(from, input),
                from == to,
            )
        });
        let mut orders = vec![Vec::new(); spec.len()];
        transitions
            .iter()
            .for_each(|&(from, input, _)| orders[from.index()].push(input));
        let checks: Vec<Checks> = spec
            .state_ids()
            .map(|state| Checks::new(job, state, &orders[state.index()], harmonised, own))
            .collect();

        let mut ranks = vec![0; uses.len()];
        let mut pending = vec![FixedBitSet::new(); uses.len()];
        let mut arrived = vec![0; spec.len()];
        for &(from, input, to) in &transitions {
            if !spec.in_cover(from, input) {
                arrived[to.index()] += 1;
                ranks[cell(from, input)] = arrived[to.index()];
                pending[cell(from, input)] = (0..checks[to.index()].list.len()).collect();
            }
        }
        // Low ranks go first, as they rule out least, and traps last, as they end the test.
        let traps = traps(job);
        for (state, inputs) in spec.state_ids().zip(&mut orders) {
            inputs.retain(|&input| !pending[cell(state, input)].is_clear());
            inputs.sort_by_key(|&input| {
                let target = spec.step(state, input).target.index();
                let place =
                    u64::from(ranks[cell(state, input)]) * 1024 / u64::from(arrived[target] + 1);
                std::cmp::Reverse((traps[target], place))
            });
        }
        Self {
            spec,
            checks,
            ranks,
            pending,
            open: orders,
        }
    }

    pub fn checks(&self, state: StateId) -> &Checks {
        &self.checks[state.index()]
    }

    /// A transition, in a test that has some doubt about each state.
    pub fn step(&self, state: StateId, input: InputId, doubt: impl Fn(StateId) -> Doubt) -> Step {
        let cell = state.index() * self.spec.inputs().len() + input.index();
        let target = self.spec.step(state, input).target;
        Step {
            cell,
            target,
            rank: self.ranks[cell],
            doubt: doubt(target),
        }
    }

    /// Whether a check is still owed after a step, and the rule allows it there.
    pub fn allows(&self, step: Step, check: usize) -> bool {
        let stage = self.checks(step.target).list[check].stage;
        self.pending[step.cell].contains(check)
            && (step.rank > step.doubt.rank || stage > step.doubt.stage)
    }

    /// The first check that may follow a step.
    pub fn first_allowed(&self, step: Step) -> Option<usize> {
        let pending = &self.pending[step.cell];
        if step.rank > step.doubt.rank {
            return pending.minimum();
        }
        let first = self
            .checks(step.target)
            .first_at(step.doubt.stage.checked_add(1)?);
        (first..=pending.maximum()?).find(|&check| self.allows(step, check))
    }

    /// An input of a state and a check that may follow it.
    pub fn allowed_at(
        &self,
        state: StateId,
        doubt: impl Fn(StateId) -> Doubt,
    ) -> Option<(InputId, usize)> {
        let open = &self.open[state.index()];
        let mut inputs = open.iter().rev().step_by(1 + open.len() / SAMPLE);
        inputs
            .find_map(|&input| Some((input, self.first_allowed(self.step(state, input, &doubt))?)))
    }

    /// Records that a check has followed a step.
    pub fn settle(&mut self, step: Step, check: usize) {
        let pending = &mut self.pending[step.cell];
        pending.remove(check);
        if pending.is_clear() {
            let inputs = self.spec.inputs().len();
            self.open[step.cell / inputs].retain(|input| input.index() != step.cell % inputs);
        }
    }
}
