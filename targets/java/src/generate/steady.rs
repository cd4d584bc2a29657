//! Keeps out of tests whatever differs between JVMs, between runs, or with the order of the tests.

use super::generator::Generator;
use super::pool::{Job, Setting};
use super::test::{Seen, Test};
use super::wire::{self, Ending, Ran};
use super::{Random, random};
use crate::error::Result;
use rand::seq::SliceRandom;

/// The copies of a build in which a test is repeated. An enum's constants keep their hashes in one.
const COPIES: u32 = 8;
const RUNS_PER_COPY: usize = 2;

/// How many orders in a row some tests must pass in to count as independent.
const ORDERS: usize = 24;

impl Generator {
    fn repeat(&self, test: &Test, setting: &Setting, copies: u32, flags: u32) -> Result<Vec<Ran>> {
        let job = |copy| Job {
            setting,
            copy,
            flags,
            scripts: vec![&test.0.encoded; RUNS_PER_COPY],
        };
        let jobs: Vec<_> = (1..=copies).map(job).collect();
        Ok(self.varying.run(&jobs)?.into_iter().flatten().collect())
    }

    /// The test without its assertions of values that vary, unless what throws varies too.
    pub(super) fn steady(&self, test: &Test) -> Result<Option<Test>> {
        let mut test = test.clone();
        loop {
            let runs = self.repeat(&test, &self.original, COPIES, 0)?;
            let Some(failed) = runs.iter().find(|ran| ran.ending != Ending::Passed) else {
                return Ok(Some(test));
            };
            let (Some(at), [actual]) = (failed.at, &failed.seen[..]) else {
                return Ok(None);
            };
            let call = &test.calls()[at];
            if !call.checked || call.threw() != matches!(actual, Seen::Threw(..)) {
                return Ok(None);
            }
            test = test.checking(|step, call| call.checked && step != at);
        }
    }

    /// Whether each run of a test on a mutant ends in some way, however identity hashes fall.
    pub(super) fn always(
        &self,
        test: &Test,
        mutant: &Setting,
        ends: fn(&Ran) -> bool,
    ) -> Result<bool> {
        // A build of its own is loaded for this mutant alone, which costs far more than the runs.
        let is_main = mutant.folders == self.original.folders;
        let runs = self.repeat(
            test,
            mutant,
            if is_main { COPIES } else { 1 },
            wire::UNTIL_OVERRUN,
        )?;
        Ok(runs.iter().all(ends))
    }

    /// The place of the first test to fail when they share their static state.
    fn first_failure(&self, order: Vec<&Test>) -> Result<Option<usize>> {
        let flags = wire::SHARE_STATE | wire::UNTIL_FAILURE | wire::UNTIL_OVERRUN;
        let runs = self.check([(&self.original, order)], flags)?;
        Ok(runs[0].iter().position(|ran| ran.ending != Ending::Passed))
    }

    /// Whether a test leaves static state in which it, or one of these, fails.
    pub(super) fn disturbs(&self, test: &Test, victims: &[Test]) -> Result<bool> {
        if victims.is_empty() {
            return Ok(false);
        }
        let pair = |victim| (&self.original, vec![test, victim]);
        let runs = self.check(victims.iter().chain([test]).map(pair), wire::SHARE_STATE)?;
        Ok(runs
            .iter()
            .flatten()
            .any(|ran| ran.ending != Ending::Passed))
    }

    /// Removes the tests that make another fail in some order, and gives those others.
    pub(super) fn separate(&self, tests: &mut Vec<Test>, most: usize) -> Result<Vec<Test>> {
        let (mut rng, mut victims, mut clean): (Random, Vec<Test>, _) =
            (random(0, "order"), vec![], 0);
        while clean < ORDERS && victims.len() < most {
            let mut order: Vec<_> = (0..tests.len()).collect();
            order.shuffle(&mut rng);
            let chain = |order: &[usize]| order.iter().map(|&at| &tests[at]).collect::<Vec<_>>();
            let Some(failed) = self.first_failure(chain(&order))? else {
                clean += 1;
                continue;
            };
            let victim = tests[order[failed]].clone();
            // It passes after the first `good` tests, and not after the first `bad`.
            let (mut good, mut bad) = (0, failed);
            while good + 1 < bad {
                let middle = good.midpoint(bad);
                match self.first_failure([chain(&order[..middle]), vec![&victim]].concat())? {
                    Some(_) => bad = middle,
                    None => good = middle,
                }
            }
            tests.remove(order[good]);
            victims.push(victim);
            let (newest, mut kept) = (&victims[victims.len() - 1..], Vec::new());
            for test in tests.drain(..) {
                kept.extend((!self.disturbs(&test, newest)?).then_some(test));
            }
            (*tests, clean) = (kept, 0);
        }
        Ok(victims)
    }
}
