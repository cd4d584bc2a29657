//! Comparing test generation methods on one machine. `score` and `study methods` both do.

mod metrics;
mod tables;

pub use metrics::{Efficiency, METRICS, Measured, Metric, rank};
pub use tables::{Group, intervals, means, operator_scores};

use crate::failure::bad_input;
use crate::progress::search_error;
use crate::statistics::{Estimate, share};
use crate::subject::machine::{ADEQUATE, MachineSubject, generate_suite};
use crate::subject::{Overview, Subject};
use crate::tally::tally;
use anyhow::Result;
use homhunt_fsm::method::{self, Generated, Options};
use homhunt_fsm::{Machine, Mutants, Original, StateId, Suite, Transition};
use homhunt_search::{FomId, Hom, Permutation, Request, Rng, Want, run_all};
use itertools::Itertools;
use rand::seq::SliceRandom;
use std::sync::Arc;
use std::time::Instant;

/// A method is timed this often, unless it has taken [`ENOUGH_SECONDS`] before then.
const REPEATS: usize = 5;
const ENOUGH_SECONDS: f64 = 2.0;

/// The pairs that are looked at for each killable HOM that is wanted.
const LOOKS_PER_HOM: usize = 100;

/// Method names as typed, checked and without repeats.
pub fn method_names(typed: &str) -> Result<Vec<String>> {
    let known = method::ALL
        .iter()
        .map(|method| method.name)
        .chain([ADEQUATE])
        .collect_vec();
    let names = typed.split([',', ' ']).filter(|name| !name.is_empty());
    let names = names.map(str::to_ascii_lowercase).unique().collect_vec();
    match names.iter().find(|name| !known.contains(&name.as_str())) {
        None if !names.is_empty() => Ok(names),
        unknown => Err(bad_input(format!(
            "there is no method `{}`; choose from {}",
            unknown.map_or("", String::as_str),
            known.join(", ")
        ))),
    }
}

/// Generates a suite several times. Returns it with the median seconds.
pub fn timed(method: &str, mutants: &Arc<Mutants>, options: &Options) -> Result<(Generated, f64)> {
    let mut times = Vec::new();
    loop {
        let started = Instant::now();
        let generated = generate_suite(method, mutants, options)?;
        times.push(started.elapsed().as_secs_f64());
        if times.len() == REPEATS || times.iter().sum::<f64>() >= ENOUGH_SECONDS {
            return Ok((
                generated,
                Estimate::of(times).map_or(0.0, |time| time.median),
            ));
        }
    }
}

/// As [`timed`], for the same machine with its states and inputs in another order. Methods break
/// ties by that order, so it changes their suites.
pub fn timed_in_any_order(
    method: &str,
    mutants: &Arc<Mutants>,
    options: &Options,
    rng: &mut Rng,
) -> Result<(Generated, f64)> {
    if method == ADEQUATE {
        // It needs the mutants as they are numbered, and its seed varies it.
        return timed(method, mutants, options);
    }
    let machine = mutants.original().machine();
    let (mut states, mut inputs) = (
        machine.state_ids().collect_vec(),
        machine.input_ids().collect_vec(),
    );
    states.shuffle(rng);
    inputs.shuffle(rng);
    let mut renamed = states.clone();
    for (new, old) in states.iter().enumerate() {
        renamed[old.index()] = StateId::at(new);
    }
    let mut shuffled = Machine::new(
        states
            .iter()
            .map(|old| machine.states()[old.index()].clone())
            .collect(),
        inputs
            .iter()
            .map(|old| machine.inputs()[old.index()].clone())
            .collect(),
        machine.outputs().into(),
        renamed[machine.initial().index()],
    );
    shuffled.set_dont_cares(machine.has_dont_cares());
    for (state, input) in machine.state_ids().cartesian_product(machine.input_ids()) {
        let old = machine.get(states[state.index()], inputs[input.index()]);
        shuffled.set(
            state,
            input,
            old.map(|to| Transition {
                target: renamed[to.target.index()],
                ..to
            }),
        );
    }
    let (mut generated, seconds) = timed(
        method,
        &without_mutants(Original::new(shuffled, None)),
        options,
    )?;
    let as_given = generated
        .suite
        .iter()
        .map(|test| test.iter().map(|new| inputs[new.index()]).collect_vec());
    generated.suite = as_given.collect();
    Ok((generated, seconds))
}

/// A machine for the methods that need no mutants.
pub fn without_mutants(original: Original) -> Arc<Mutants> {
    Arc::new(Mutants::new(original, &[]))
}

/// The mutants that every suite for a machine is put to.
pub struct Bench {
    pub overview: Overview,
    pub mutants: Arc<Mutants>,
    reset_cost: f64,
    homs: Vec<Hom>,
}

impl Bench {
    pub fn new((overview, mutants): (Overview, Arc<Mutants>), reset_cost: f64) -> Self {
        Self {
            overview,
            mutants,
            reset_cost,
            homs: Vec::new(),
        }
    }

    fn subject(&self, suite: Suite) -> Result<MachineSubject> {
        MachineSubject::new(self.overview.clone(), Arc::clone(&self.mutants), suite, "")
    }

    /// Draws distinct, killable pairs of FOMs uniformly. No suite has a say in it.
    pub fn draw_homs(&mut self, wanted: usize, rng: &mut Rng) -> Result<()> {
        let (subject, foms) = (self.subject(Suite::default())?, self.mutants.len() as u64);
        for pair in Permutation::new(foms * foms, rng).take(wanted.saturating_mul(LOOKS_PER_HOM)) {
            let [a, b] = [pair / foms, pair % foms].map(|fom| FomId::at(fom as usize));
            if self.homs.len() == wanted {
                break;
            }
            if a < b && subject.compatible(a, b) && !subject.is_equivalent(&Hom::from([a, b]))? {
                self.homs.push(Hom::from([a, b]));
            }
        }
        Ok(())
    }

    /// Runs a suite, which took these seconds to generate, on every mutant.
    pub fn measure(&self, suite: Suite, seconds: Option<f64>) -> Result<Measured> {
        let (tests, symbols) = (suite.len(), suite.symbols());
        let subject = self.subject(suite)?;
        let tallies = tally(&subject, &(), |_| Ok(()))?;
        let request = Request::new(&self.homs, Want::FirstKill);
        let kills = run_all(subject.target(), request, |(): &mut (), _, outcome| {
            u64::from(!outcome.survives())
        });
        let killed = kills
            .map_err(|fault| search_error(fault.into()))?
            .into_iter()
            .sum();
        Ok(Measured {
            tests,
            symbols,
            efficiency: Efficiency::new(
                tallies.total.fdr,
                tests,
                Some(symbols as u64),
                seconds,
                self.reset_cost,
            ),
            tallies,
            homs_killed: share(killed, self.homs.len() as u64),
            performance: None,
        })
    }
}

/// Parses `--reset-cost`.
pub fn reset_cost(typed: &str) -> Result<f64, &'static str> {
    let cost = typed
        .trim()
        .parse()
        .ok()
        .filter(|cost: &f64| cost.is_finite() && *cost >= 0.0);
    cost.ok_or("give a number of inputs, 0 or more")
}
