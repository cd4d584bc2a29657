//! `compact` for implementations with no extra state.
//!
//! # Why the suite is complete
//!
//! The suite first tells the `n` words of the state cover apart, so an implementation that passes
//! has exactly the `n` states that they reach. A word that the suite tells from `n − 1` of them
//! then reaches the remaining one: it converges with it, and so do their common extensions. Each
//! transition's target is identified in this way, using only convergence that was proven before.
//! At the end every transition has the machine's output and target.
//!
//! # Why it is short
//!
//! The next transition is the first unverified one on a test's tail, so the word that identifies
//! one target also begins to check the transitions that it takes. A test that ends in verified
//! transitions goes on to the nearest work. Verified transitions make the rivals' responses known
//! for nothing, so each identifier is searched for anew, against just the rivals that are left.

use std::cell::Cell;

use rand_chacha::ChaCha8Rng;

use super::agenda::Agenda;
use super::beam::Prices;
use super::identifier::traps;
use super::weights::Weights;
use crate::method::MethodError;
use crate::method::parts::convergence::Graph;
use crate::method::parts::routes::Routes;
use crate::method::parts::{Identifiers, Job, Word};
use crate::{InputId, StateId, Suite};

/// The steps for one run's searches.
const STEPS: usize = 400_000_000;
/// Runs are repeated with other weights until they have taken so many steps.
const REPEAT_STEPS: usize = 40_000_000;
const RUNS: usize = 48;
/// What it takes to place a symbol, beside the searches.
const STEPS_PER_SYMBOL: usize = 20;

pub(super) fn generate(
    job: &Job,
    harmonised: &Identifiers,
    own: &Identifiers,
    rng: &mut ChaCha8Rng,
) -> Result<Suite, MethodError> {
    let work = Cell::new(0);
    let mut best = Run::new(job, [harmonised, own], Weights::usual(), &work, rng)?.finish()?;
    let mut leading = Weights::usual();
    for _ in (1..RUNS).take_while(|_| work.get() < REPEAT_STEPS) {
        let weights = leading.varied(rng);
        let suite = Run::new(job, [harmonised, own], weights, &work, rng)?.finish();
        if let Some(suite) = suite.ok().filter(|suite| suite.symbols() < best.symbols()) {
            (best, leading) = (suite, weights);
        }
    }
    Ok(best)
}

/// What a run knows about identifying one state.
#[derive(Clone)]
struct Target {
    /// The transitions into it that are still to be verified.
    arrivals: usize,
    /// Words that tell it from every rival, whose responses the suite already shows.
    settled: Option<Vec<Word>>,
    /// The steps that it may spend. Each arrival earns some.
    credit: isize,
    /// The credit that a search is expected to need.
    stake: isize,
}

struct Run<'a> {
    graph: Graph<'a>,
    routes: Routes,
    agenda: Agenda,
    /// The harmonised identifiers, and each state's own.
    known: [&'a Identifiers; 2],
    weights: Weights,
    targets: Vec<Target>,
    resting: Vec<f32>,
    /// The steps that each transition earns for its target.
    allowance: usize,
    overhead: f32,
    width: usize,
    work: &'a Cell<usize>,
}

impl<'a> Run<'a> {
    fn new(
        job: &'a Job,
        known: [&'a Identifiers; 2],
        weights: Weights,
        work: &'a Cell<usize>,
        rng: &mut ChaCha8Rng,
    ) -> Result<Self, MethodError> {
        let spec = job.spec;
        let arrivals = spec.arrivals();
        let one_input = spec.len() * spec.inputs().len();
        let allowance = STEPS / arrivals.iter().sum::<usize>();
        let overhead = spec.overhead() as f32;
        let worth = |trap| {
            if trap {
                0.0
            } else {
                weights.resting * (overhead - 1.0)
            }
        };
        let target = |&arrivals| Target {
            arrivals,
            settled: None,
            credit: 0,
            stake: 4 * one_input as isize,
        };
        Ok(Self {
            graph: Graph::with_cover(job)?,
            routes: Routes::new(spec, weights.saving),
            agenda: Agenda::new(spec, known[1], rng),
            known,
            weights,
            targets: arrivals.iter().map(target).collect(),
            resting: traps(job).into_iter().map(worth).collect(),
            allowance,
            overhead,
            width: (allowance / one_input.max(1) / 16).clamp(2, 4),
            work,
        })
    }

    /// Whether the machine is small enough to look at each transition's own rivals.
    fn is_thorough(&self) -> bool {
        self.allowance >= 20 * self.graph.job.spec.len()
    }

    fn finish(mut self) -> Result<Suite, MethodError> {
        let spec = self.graph.job.spec;
        let mut states: Vec<StateId> = spec.state_ids().collect();
        states.sort_by_key(|state| std::cmp::Reverse(self.targets[state.index()].arrivals));
        for state in states {
            if self.weights.harmonised_basis || !self.is_thorough() {
                let words = &self.known[0][state.index()];
                words.iter().try_for_each(|word| self.apply(state, word))?;
                // With no other identifier to weigh, this one needs no look at the rivals.
                if *words == self.known[1][state.index()] {
                    self.targets[state.index()].settled = Some(words.clone());
                }
            } else {
                self.identify(state, &[])?;
            }
        }
        while let Some((state, input)) = self.agenda.next(&self.graph) {
            self.identify(state, &[input])?;
            self.routes.verify(&mut self.graph, state, input)?;
            self.agenda.verified(spec, state, input);
            if self.agenda.is_done(state) {
                self.resting[state.index()] *= 0.7;
            }
        }
        self.work
            .set(self.work.get() + STEPS_PER_SYMBOL * self.graph.symbols());
        Ok(self.graph.into_suite())
    }

    fn apply(&mut self, state: StateId, word: &[InputId]) -> Result<(), MethodError> {
        let before = self.graph.symbols();
        let node = self.routes.apply(&mut self.graph, state, word)?;
        if self.graph.symbols() > before {
            self.agenda.test_ended(node);
        }
        Ok(())
    }

    /// Tells the place that `way` leads to from every member of the basis but its own.
    fn identify(&mut self, from: StateId, way: &[InputId]) -> Result<(), MethodError> {
        let spec = self.graph.job.spec;
        let state = spec.after(from, way);
        let node = self
            .graph
            .follow(self.graph.cursor(self.graph.basis(from)), way)
            .node;
        let can_look = self.is_thorough() && self.targets[state.index()].credit >= 0;
        let begun = node.filter(|&node| can_look && self.graph.children(node).next().is_some());
        let target = &mut self.targets[state.index()];
        target.credit += self.allowance as isize;
        let arrivals = target.arrivals;
        target.arrivals -= 1;

        let words = match &target.settled {
            Some(words) if begun.is_none() && target.credit < target.stake => words.clone(),
            _ => {
                let spent = self.work.get();
                let ends = begun.map_or(Vec::new(), |node| self.graph.ends_after(node));
                let prices = Prices {
                    graph: &self.graph,
                    state,
                    start: 1.0
                        + self.weights.access
                            * 0.5
                            * (spec.depth(from) as f32 + self.overhead - 1.0),
                    ends: &ends,
                    toll: self.weights.toll / arrivals as f32,
                    growth: self.weights.growth,
                    fresh: self.weights.fresh,
                    resting: &self.resting,
                    width: self.width,
                    work: self.work,
                };
                let rivals = match begun {
                    Some(node) => {
                        let rivals = self.graph.rivals(node).into_iter();
                        rivals
                            .map(|rival| prices.rival(self.graph.state(rival)))
                            .collect()
                    }
                    None => prices.all_rivals(),
                };
                let mut searched = None;
                if target.credit >= target.stake {
                    searched = prices.search(&rivals, target.credit as usize);
                    let steps = (self.work.get() - spent) as isize;
                    target.stake = steps * if searched.is_some() { 1 } else { 2 };
                }
                let known = self.known.iter().map(|known| &known[state.index()]);
                let candidates = known.chain(&target.settled).chain(&searched);
                let plans = candidates.map(|words| prices.plan(words, &rivals));
                let plan = plans
                    .min_by(|a, b| a.cost.total_cmp(&b.cost))
                    .expect("two are known");
                target.credit -= (self.work.get() - spent) as isize;
                if begun.is_none() {
                    target.settled = Some(plan.words.clone());
                }
                for &(rival, word, length) in &plan.debts {
                    self.apply(rival, &plan.words[word][..length])?;
                }
                plan.words
            }
        };
        words
            .iter()
            .try_for_each(|word| self.apply(from, &[way, word].concat()))?;
        self.apply(from, way)?;
        debug_assert!({
            let node = self.graph.ensure(self.graph.basis(from), way)?;
            self.graph.rivals(node).is_empty()
        });
        Ok(())
    }
}
