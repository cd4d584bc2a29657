//! A project's fenced build, and the running of call sequences on it.

use super::api::{self, Api};
use super::pool::{self, Job, Pool, Setting};
use super::test::{self, Call, Observed, Seen, Test};
use super::wire::{self, Ending, Message, Ran};
use super::woven::Woven;
use crate::build::Variant;
use crate::bytecode::{Classes, FRESH, Statics, WARM};
use crate::error::{Error, Result};
use crate::faulty::Faulty;
use crate::interrupt::Scratch;
use crate::jdk;
use crate::mutants::Mutants;
use crate::schemata::EVERYWHERE;
use homhunt_search::inference::Footprint;
use homhunt_search::{Hom, MarkId};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

/// The most steps of the program that a generated test may take on the original.
const MOST_STEPS: u64 = 20_000;

/// How many mutants share one request.
const MUTANTS_AT_ONCE: usize = 64;

/// Generates and runs tests for one project. It needs none of the project's own.
pub struct Generator {
    pub(super) mutants: Arc<Mutants>,
    pub(super) api: Api,
    pub(super) original: Setting,
    /// The JVMs in which every run is repeatable.
    pub(super) pool: Pool,
    /// Those in which identity hashes and the like vary.
    pub(super) varying: Pool,
    statics: Statics,
    /// For a project whose aspects apply in its tests.
    pub(super) woven: Option<Woven>,
    /// The class path of each variant built so far.
    variants: Mutex<FxHashMap<Variant, Arc<str>>>,
}

/// A mutant, ready to run.
#[derive(Clone, Debug)]
pub(super) struct Quarry {
    pub mutant: Hom,
    pub setting: Setting,
    /// A test that reaches none of these runs as on the original.
    pub marks: Vec<MarkId>,
}

impl Generator {
    /// Prepares the project's classes, and lists what a test can call.
    pub fn new(mutants: Arc<Mutants>) -> Result<Self> {
        let build = &mutants.build;
        let (classes, statics) = build.statics()?;
        let folder = (build.entry.and(&"fenced"))
            .folder(|folder| classes.fenced(&statics)?.instrument(&statics, folder))?;
        let setup = || mutants.setup(classes.0.len());
        let mut pool = Pool::new(setup()?, pool::REPEATABLE);
        let mut varying = Pool::new(setup()?, pool::VARYING);
        let woven = (build.project.test.is_woven()).then(|| setup().map(Woven::new));

        // Only this form of the classes keeps their fields final.
        let unchanged = class_path(&folder.join(FRESH), None)?;
        let outlines: Vec<_> = classes.outlines().collect();
        let description = pool.describe(&unchanged, &api::wanted(&outlines))?;
        let mutated: Vec<_> = mutants.files().map(|(path, _)| path).collect();
        let api = Api::read(&description, &outlines, &mutated).ok_or_else(|| {
            Error::Internal(format!("a list of members is damaged: {description}"))
        })?;
        let table = api.table();
        pool.define(&table)?;
        varying.define(&table)?;
        Ok(Self {
            original: Setting {
                folders: class_path(&folder.join(WARM), None)?,
                switches: Vec::new(),
            },
            variants: Mutex::default(),
            woven: woven.transpose()?,
            mutants,
            api,
            pool,
            varying,
            statics,
        })
    }

    /// The class path with some of javac's classes laid over the build's, prepared below `folder`.
    fn overlay(&self, classes: &Classes, folder: &Path) -> Result<()> {
        let mut statics = self.statics.clone();
        classes.add_to(&mut statics);
        classes.fenced(&statics)?.instrument(&statics, folder)
    }

    pub(super) fn quarry(&self, mutant: &Hom) -> Result<Quarry> {
        let variant = self.mutants.variant(&self.mutants.parts(mutant))?;
        let marks = mutant.iter().flat_map(|&fom| self.mutants.marks(fom));
        Ok(Quarry {
            mutant: mutant.clone(),
            marks: marks.collect(),
            setting: Setting {
                switches: self.mutants.switches(mutant, &variant),
                folders: self.folders(variant)?,
            },
        })
    }

    fn folders(&self, variant: Variant) -> Result<Arc<str>> {
        if variant == Variant::default() {
            return Ok(Arc::clone(&self.original.folders));
        }
        let variants = || self.variants.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = variants().get(&variant) {
            return Ok(Arc::clone(known));
        }
        let build = &self.mutants.build;
        let classes = (build.variant(&variant)?)
            .ok_or_else(|| Error::Input("the mutant does not compile".to_owned()))?;
        let entry = build.entry.and(&("fenced", &variant));
        let folder = entry.folder(|folder| self.overlay(&classes, folder))?;
        let folders = class_path(&folder.join(WARM), Some(&self.original.folders))?;
        variants().insert(variant, Arc::clone(&folders));
        Ok(folders)
    }

    /// Runs each list of steps on the original. Steps whose operands do not fit are left out, and so
    /// is one that no test may hold, such as one that does not end. A second of those gives `None`.
    pub(super) fn observe(&self, drafts: Vec<Vec<Call>>) -> Result<Vec<Option<Test>>> {
        let mut tests = vec![None; drafts.len()];
        let mut pending: Vec<_> = drafts.into_iter().enumerate().collect();
        for _ in 0..2 {
            let encode = |(_, calls): &(_, Vec<Call>)| Message::script(calls, MOST_STEPS);
            let scripts: Vec<_> = pending.iter().map(encode).collect();
            let job = Job {
                setting: &self.original,
                copy: 0,
                flags: wire::OBSERVE,
                scripts: scripts.iter().map(Vec::as_slice).collect(),
            };
            let runs = self.pool.run(&[job])?.remove(0);
            for ((index, calls), ran) in std::mem::take(&mut pending).into_iter().zip(runs) {
                match ran.at {
                    Some(at) => pending.push((index, test::retain(&calls, |step| step != at))),
                    None if ran.ending == Ending::Passed => tests[index] = finish(calls, ran),
                    None => {}
                }
            }
        }
        Ok(tests)
    }

    pub(super) fn observe_one(&self, calls: Vec<Call>) -> Result<Option<Test>> {
        Ok(self.observe(vec![calls])?.remove(0))
    }

    /// Runs some tests in each setting, until `flags` stop them.
    pub(super) fn check<'a>(
        &self,
        trials: impl IntoIterator<Item = (&'a Setting, Vec<&'a Test>)>,
        flags: u32,
    ) -> Result<Vec<Vec<Ran>>> {
        let job = |(setting, tests): (&'a Setting, Vec<&'a Test>)| Job {
            setting,
            copy: 0,
            flags,
            scripts: tests.iter().map(|test| &test.0.encoded[..]).collect(),
        };
        self.pool.run(&Vec::from_iter(trials.into_iter().map(job)))
    }

    /// For each mutant, the indices of the tests that fail or overrun their steps on it.
    ///
    /// The tests may come from another build of the project.
    pub fn kills(&self, tests: &[Test], mutants: &[Hom]) -> Result<Vec<Vec<usize>>> {
        let here = self.observe(tests.iter().map(|test| test.calls().to_vec()).collect())?;
        let rows = |mutants: &[Hom]| {
            let quarries = mutants.iter().map(|mutant| self.quarry(mutant));
            let quarries = quarries.collect::<Result<Vec<_>>>()?;
            let reaching = |quarry: &Quarry| {
                let reaches = |test: &Test| test.reaches(&quarry.marks);
                Vec::from_iter((0..tests.len()).filter(|&at| here[at].as_ref().is_none_or(reaches)))
            };
            let mut rows: Vec<_> = quarries.iter().map(reaching).collect();
            let trials = quarries
                .iter()
                .zip(&rows)
                .map(|(quarry, row)| (&quarry.setting, row.iter().map(|&at| &tests[at]).collect()));
            let runs = self.check(trials, 0)?;
            for (row, runs) in rows.iter_mut().zip(runs) {
                let mut runs = runs.iter();
                row.retain(|_| runs.next().is_some_and(is_kill));
            }
            Ok(rows)
        };
        let rows = mutants.par_chunks(MUTANTS_AT_ONCE).map(rows);
        Ok(rows.collect::<Result<Vec<_>>>()?.concat())
    }

    /// The footprint of each test in this build, or `None` if it does not pass here.
    pub fn footprints(&self, tests: &[Test]) -> Result<Vec<Option<Footprint>>> {
        let runs = self.check([(&self.original, tests.iter().collect())], 0)?;
        let here = self.observe(tests.iter().map(|test| test.calls().to_vec()).collect())?;
        let footprint = |(test, ran): (Option<Test>, &Ran)| {
            Some(test?.footprint().clone()).filter(|_| ran.ending == Ending::Passed)
        };
        Ok(here.into_iter().zip(&runs[0]).map(footprint).collect())
    }

    /// The indices of the tests that fail or overrun on a faulty version.
    pub fn failing(&self, Faulty(classes): &Faulty, tests: &[Test]) -> Result<Vec<usize>> {
        let folder = Scratch::new()?;
        self.overlay(classes, folder.path())?;
        let setting = Setting {
            folders: class_path(&folder.path().join(WARM), Some(&self.original.folders))?,
            switches: Vec::new(),
        };
        let runs = self.check([(&setting, tests.iter().collect())], 0)?;
        Ok((0..tests.len())
            .filter(|&at| is_kill(&runs[0][at]))
            .collect())
    }
}

/// Whether a run kills its mutant, as a run of the written test would in a search.
pub(super) fn is_kill(ran: &Ran) -> bool {
    matches!(ran.ending, Ending::Failed | Ending::Overran)
}

fn class_path(first: &Path, rest: Option<&str>) -> Result<Arc<str>> {
    let joined = jdk::join_paths([first].into_iter().chain(rest.map(Path::new)))?;
    Ok(joined.to_string_lossy().into())
}

/// The test that some steps and their run on the original make.
fn finish(mut calls: Vec<Call>, ran: Ran) -> Option<Test> {
    for (call, seen) in calls.iter_mut().zip(ran.seen) {
        call.seen = seen;
    }
    if calls.iter().any(|call| call.seen == Seen::Skipped) {
        calls = test::retain(&calls, |step| calls[step].seen != Seen::Skipped);
    }
    let mut words = ran.words;
    match words.first_mut() {
        Some((0, bits)) => *bits |= 1 << EVERYWHERE,
        _ => words.insert(0, (0, 1 << EVERYWHERE)),
    }
    let footprint = Footprint::from_sparse_words(words);
    (!calls.is_empty()).then(|| Test::new(calls, footprint, ran.trace))
}

impl Test {
    fn new(calls: Vec<Call>, footprint: Footprint, trace: test::Trace) -> Self {
        // The written test takes a few steps of its own, and must still overrun where this one does.
        let budget = crate::baseline::step_budget(trace.steps + 10);
        Self(Arc::new(Observed {
            encoded: Message::script(&calls, budget),
            calls,
            footprint,
            trace,
        }))
    }

    /// The same steps, with the assertions that `checked` picks.
    pub(super) fn checking(&self, checked: impl Fn(usize, &Call) -> bool) -> Self {
        let mut calls = self.calls().to_vec();
        for (step, call) in calls.iter_mut().enumerate() {
            call.checked = checked(step, call);
        }
        Self::new(calls, self.footprint().clone(), self.0.trace)
    }
}
