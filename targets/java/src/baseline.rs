//! Runs the tests on the original, to learn which can be used, how to run each, and its budget.

use crate::build::Build;
use crate::error::{Error, Result};
use crate::jdk;
use crate::project::Project;
use crate::worker::Workers;
use crate::worker::wire::{self, Image, Manner, Order, Status, Test};
use homhunt_search::TestId;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

/// A mutant may take this many times a test's own steps, and this many more.
const STEP_FACTOR: u64 = 10;
const STEP_MARGIN: u64 = 10_000;

/// The same for the clock, which only ends runs that take no steps.
const TIME_FACTOR: u32 = 5;
const TIME_MARGIN_MILLIS: u32 = 2_000;

/// How long a test may take on the original.
const PATIENCE_MILLIS: u32 = 120_000;

/// The time from which a single test slows the whole search.
const LENGTHY_MILLIS: u32 = 500;

/// How often a test that has failed once must pass in a row, when run in another manner.
const REPEATS: usize = 5;

/// The steps that a mutant may take in a test that takes so many on the original.
pub fn step_budget(steps: u64) -> u64 {
    steps * STEP_FACTOR + STEP_MARGIN
}

/// Why a test is not used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Reason {
    /// It fails on the original.
    Fails,
    /// It sometimes passes on the original and sometimes fails.
    Flaky,
    /// It is disabled, or an assumption fails.
    Skipped,
}

/// A test that is not used.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SetAside {
    /// Its name.
    pub test: String,
    /// Why.
    pub reason: Reason,
    /// What it threw, if anything.
    pub failure: String,
}

/// The tests that pass on the original, sorted by name, and those that do not.
#[derive(Default, Serialize, Deserialize)]
pub struct Baseline {
    pub tests: Vec<Test>,
    pub footprints: Vec<Vec<(u32, u64)>>,
    pub set_aside: Vec<SetAside>,
    /// The tests that pass, but not always by the same path.
    pub unsteady: Vec<String>,
    /// The tests that take [`LENGTHY_MILLIS`] or more.
    pub lengthy: Vec<String>,
}

/// One run on the original.
#[derive(Clone)]
struct Sample {
    status: Status,
    words: Vec<(u32, u64)>,
    steps: u64,
    millis: u32,
    failure: String,
}

fn all_pass(samples: &[Sample]) -> bool {
    samples.iter().all(|sample| sample.status == Status::Passed)
}

/// What the baseline is taken of.
pub struct Bench<'a> {
    pub build: &'a Build,
    /// Says which tests there are.
    pub project: &'a Project,
    pub workers: &'a Workers,
    pub image: &'a Image,
    /// The folder of the tests as javac wrote them.
    pub tests: &'a Path,
}

impl Bench<'_> {
    pub fn baseline(&self) -> Result<Baseline> {
        let mut baseline = Baseline::default();
        let lines = self.discover(&mut baseline.set_aside)?;
        // JUnit is the authority on each test. Direct calls must agree with it, in either order.
        let by_junit = self.sample(self.image, &lines, Manner::Junit)?;
        let forwards = self.sample(self.image, &lines, Manner::Direct)?;
        let reversed: Vec<_> = lines.iter().rev().cloned().collect();
        let backwards = self
            .sample(self.image, &reversed, Manner::Direct)?
            .into_iter()
            .rev();
        for (line, ((first, second), third)) in lines
            .into_iter()
            .zip(by_junit.into_iter().zip(forwards).zip(backwards))
        {
            let samples = [first, second, third];
            let differs =
                samples[0].words != samples[1].words && samples[1].words == samples[2].words;
            if all_pass(&samples) && !differs {
                baseline.keep(line, Manner::Direct, &samples);
            } else {
                self.investigate(line, &samples, &mut baseline)?;
            }
        }
        if baseline.tests.is_empty() {
            let failed = baseline
                .set_aside
                .iter()
                .find(|aside| aside.reason != Reason::Skipped);
            return Err(match failed {
                Some(first) => Error::TestsFail(format!("{}: {}", first.test, first.failure)),
                None => Error::Input("every test is disabled, or fails an assumption".to_owned()),
            });
        }
        Ok(baseline)
    }

    fn discover(&self, set_aside: &mut Vec<SetAside>) -> Result<Vec<String>> {
        let project = self.project;
        let classes = project.test_classes(self.tests)?;
        let found = classes
            .par_iter()
            .map(|class| self.workers.discover(self.image, class, PATIENCE_MILLIS));
        let mut tests = BTreeMap::new();
        for (class, found) in classes.iter().zip(found.collect::<Result<Vec<_>>>()?) {
            let Some(lines) = found else {
                let failure = "its JVM ended while its tests were being listed".to_owned();
                set_aside.push(SetAside {
                    test: class.clone(),
                    reason: Reason::Fails,
                    failure,
                });
                continue;
            };
            for (name, line) in lines
                .lines()
                .filter_map(|line| Some((line.split_once('\t')?.0, line)))
            {
                // A suite class repeats the tests of others, which are better run from their own.
                if name.starts_with(&format!("{class}#")) || !tests.contains_key(name) {
                    tests.insert(name.to_owned(), line.to_owned());
                }
            }
        }
        let (found, example) = (tests.len(), tests.keys().next().cloned());
        tests.retain(|name, _| {
            project
                .test_filter
                .as_ref()
                .is_none_or(|filter| filter.is_match(name))
        });
        if tests.is_empty() && set_aside.is_empty() {
            let roots: Vec<_> = project
                .test
                .roots
                .iter()
                .map(|root| root.to_string_lossy())
                .collect();
            return Err(Error::Input(match example {
                Some(name) => format!(
                    "--test-filter matches none of the {found} tests; one of them is {name}"
                ),
                None if roots.is_empty() => {
                    "no JUnit test was found: name their folder with --test-sources".to_owned()
                }
                None => format!(
                    "no JUnit test was found in {}: name their folder with --test-sources",
                    roots.join(", ")
                ),
            }));
        }
        Ok(tests.into_values().collect())
    }

    /// Runs each test once.
    fn sample(&self, image: &Image, lines: &[String], manner: Manner) -> Result<Vec<Sample>> {
        let test = |line: &String| Test {
            line: line.clone(),
            manner,
            steps: u64::MAX / 8,
            millis: PATIENCE_MILLIS,
        };
        let tests: Arc<[Test]> = lines.iter().map(test).collect();
        let ids: Vec<_> = TestId::all(tests.len()).collect();
        let run = |ids| {
            let mut samples = Vec::new();
            let order = Order {
                image,
                flags: wire::MEASURE,
                switches: Vec::new(),
                tests: ids,
            };
            self.workers.run(&tests, &[order], &mut |_, _, run| {
                let words = run.words.unwrap_or_default().to_vec();
                samples.push(Sample {
                    status: run.status,
                    words,
                    steps: run.steps,
                    millis: run.millis,
                    failure: run.failure,
                });
            })?;
            Ok(samples)
        };
        Ok(ids
            .par_chunks(32)
            .map(run)
            .collect::<Result<Vec<_>>>()?
            .concat())
    }

    /// Settles a test whose first runs failed or disagreed, by ever slower and plainer manners.
    fn investigate(&self, line: String, first: &[Sample], baseline: &mut Baseline) -> Result<()> {
        let mut seen = first.to_vec();
        let skipped = first.iter().all(|sample| sample.status == Status::Skipped);
        let manners = [Manner::Junit, Manner::NewLoader];
        for manner in manners
            .into_iter()
            .skip(usize::from(first[0].status != Status::Passed))
            .filter(|_| !skipped)
        {
            let mut samples = Vec::new();
            while samples.len() < REPEATS && all_pass(&samples) {
                samples.extend(self.sample(self.image, std::slice::from_ref(&line), manner)?);
            }
            if all_pass(&samples) {
                samples.extend(
                    first
                        .iter()
                        .filter(|sample| sample.status == Status::Passed)
                        .cloned(),
                );
                baseline.keep(line, manner, &samples);
                return Ok(());
            }
            seen.extend(samples);
        }
        let failed = seen
            .iter()
            .find(|sample| matches!(sample.status, Status::Killed(_)));
        let failure = failed
            .map(|sample| sample.failure.clone())
            .unwrap_or_default();
        let test = line.split('\t').next().unwrap_or_default().to_owned();
        let reason = match failed {
            _ if seen.iter().any(|sample| sample.status == Status::Passed) => Reason::Flaky,
            None => Reason::Skipped,
            Some(_) => self.without_rewriting(&line)?.ok_or_else(|| {
                Error::Input(format!(
                    "{test} passes on the original, but not once homhunt has rewritten it, with every mutant off: {failure}\n\
                     Leave the test out with --test-filter, or the file that it inspects with --include"
                ))
            })?,
        };
        baseline.set_aside.push(SetAside {
            test,
            reason,
            failure,
        });
        Ok(())
    }

    /// Why a test is of no use on the plain classes either, or `None` if it keeps passing there.
    fn without_rewriting(&self, line: &str) -> Result<Option<Reason>> {
        let main = self.build.original()?;
        let folders = jdk::join_paths([&self.build.tests(&self.project.test, &main)?, &main])?
            .to_string_lossy()
            .into_owned();
        let image = Image {
            warm: folders.clone(),
            fresh: folders,
        };
        for passes in 0..REPEATS {
            if !all_pass(&self.sample(&image, &[line.to_owned()], Manner::NewLoader)?) {
                return Ok(Some(if passes == 0 {
                    Reason::Fails
                } else {
                    Reason::Flaky
                }));
            }
        }
        Ok(None)
    }
}

impl Baseline {
    fn keep(&mut self, line: String, manner: Manner, samples: &[Sample]) {
        let mut footprint = BTreeMap::<u32, u64>::new();
        for &(index, bits) in samples.iter().flat_map(|sample| &sample.words) {
            *footprint.entry(index).or_default() |= bits;
        }
        let steps = samples.iter().map(|sample| sample.steps).max().unwrap_or(0);
        let millis = samples
            .iter()
            .map(|sample| sample.millis)
            .min()
            .unwrap_or(0);
        let test = Test {
            line,
            manner,
            steps: step_budget(steps),
            millis: millis * TIME_FACTOR + TIME_MARGIN_MILLIS,
        };
        if samples[1..3]
            .windows(2)
            .any(|pair| pair[0].words != pair[1].words)
        {
            self.unsteady.push(test.name().to_owned());
        }
        self.lengthy
            .extend((millis >= LENGTHY_MILLIS).then(|| test.name().to_owned()));
        self.footprints.push(footprint.into_iter().collect());
        self.tests.push(test);
    }
}
