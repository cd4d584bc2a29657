//! The slow, plain route to a verdict, against which the fast one is checked.
//!
//! It applies a mutant's exported patch to a copy of the source, compiles that with the ordinary
//! compiler, and runs JUnit in a new process, each test on freshly loaded classes. It knows
//! nothing of sites, schemata or footprints.

mod build;
mod process;
mod tools;
mod witness;

use crate::error::{At, Error, Result};
use crate::interrupt::Scratch;
use crate::jdk::Jdk;
use crate::junit;
use crate::project::Project;
use build::{Builder, Classes};
use homhunt_search::TestId;
use homhunt_search::inference::Kill;
use process::{Launcher, Observed, Planned, Status};
use std::collections::BTreeMap;
use std::path::Path;
use tools::Tools;

const SOURCES: [(&str, &str); 3] = [
    (
        "homhunt/slow/FreshLoader.java",
        include_str!("../../java/homhunt/slow/FreshLoader.java"),
    ),
    (
        "homhunt/slow/Plain.java",
        include_str!("../../java/homhunt/slow/Plain.java"),
    ),
    (
        "homhunt/slow/Tools.java",
        include_str!("../../java/homhunt/slow/Tools.java"),
    ),
];

/// How long a test may run: so many milliseconds, beyond a multiple of its time on the original.
#[derive(Clone, Copy)]
struct Patience {
    processor: u64,
    clock: u64,
    multiple: u64,
}

/// For a test that the fast route stopped by counting its steps.
const BRIEF: Patience = Patience {
    processor: 200,
    clock: 5_000,
    multiple: 3,
};

/// For a test that the fast route stopped by the clock or for its memory: longer than it waited.
const MODERATE: Patience = Patience {
    processor: 3_000,
    clock: 10_000,
    multiple: 5,
};

/// For any other test, which is expected to end.
const AMPLE: Patience = Patience {
    processor: 20_000,
    clock: 120_000,
    multiple: 20,
};

/// A project compiled the ordinary way, ready to run mutants. Several threads can use it at once.
pub struct SlowRoute {
    builder: Builder,
    launcher: Launcher,
    original: Classes,
    tests: Vec<Test>,
    /// The test of each class of witnesses, as discovery printed it.
    witness_lines: std::sync::Mutex<BTreeMap<String, String>>,
    folder: Scratch,
}

/// A test, and what it did on the original.
struct Test {
    line: String,
    millis: u64,
    classes: Vec<String>,
    /// It passes only on the JVM's own class loader, so it needs a process for each mutant.
    alone: bool,
}

/// What the slow route saw of one mutant.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SlowRun {
    /// The compiler's complaint, if the mutant does not compile.
    pub uncompilable: Option<String>,
    /// The tests that kill it, in ascending order.
    pub kills: Vec<TestId>,
    /// The tests that pass here, but that the fast route stopped at the step budget.
    pub over_step_budget: Vec<TestId>,
}

impl SlowRoute {
    /// Compiles the project, and runs the named tests on it. Their positions are their ids.
    pub fn new<'a>(
        project: &Project,
        names: impl IntoIterator<Item = &'a str>,
        jdk: &Jdk,
        cache: &Path,
    ) -> Result<Self> {
        let sources = [junit::sources(&project.junit), SOURCES.to_vec()].concat();
        let helper = jdk.compile_helper(cache, &sources, &project.junit.jars)?;
        let folder = Scratch::new()?;
        let tools = Tools::new(jdk, project.ajc.iter().chain([&helper]).cloned().collect());
        let jar = folder.path().join("helper.jar");
        tools.expect(
            "jar",
            &[
                "cf".into(),
                jar.clone().into(),
                "-C".into(),
                helper.into(),
                ".".into(),
            ],
        )?;
        let builder = Builder {
            project: project.clone(),
            tools,
        };
        let mut route = Self {
            original: builder.original(&folder.path().join("original"))?,
            launcher: Launcher::new(jdk, jar, folder.path()),
            tests: Vec::new(),
            witness_lines: Default::default(),
            builder,
            folder,
        };
        route.run_original(names.into_iter().collect())?;
        Ok(route)
    }

    fn run_original(&mut self, names: Vec<&str>) -> Result<()> {
        let disagreement = |name: &str, what: &str| Error::Tool {
            what: format!(
                "{name} passed on the original in homhunt's workers, but not under plain JUnit"
            ),
            output: what.to_owned(),
        };
        let lines = self
            .launcher
            .discover(&self.builder.project, &self.original)?;
        let found: BTreeMap<_, _> = lines
            .iter()
            .filter_map(|line| Some((line.split_once('\t')?.0, line)))
            .collect();
        for name in &names {
            let line = found
                .get(name)
                .ok_or_else(|| disagreement(name, "it is not found"))?;
            self.tests.push(Test {
                line: (*line).clone(),
                millis: 0,
                classes: Vec::new(),
                alone: false,
            });
        }
        let all: Vec<_> = TestId::all(names.len()).map(|test| (test, AMPLE)).collect();
        for (plan, mut observed) in all.iter().zip(self.run(&self.original, &all)?) {
            if observed.status != Status::Passed {
                self.tests[plan.0.index()].alone = true;
                observed = self.run_alone(&self.original, plan.0)?;
            }
            if observed.status != Status::Passed {
                let what = format!("{:?} {}", observed.status, observed.failure);
                return Err(disagreement(names[plan.0.index()], &what));
            }
            let test = &mut self.tests[plan.0.index()];
            (test.millis, test.classes) = (observed.millis, observed.classes);
        }
        Ok(())
    }

    /// Runs the tests on the mutant that a patch makes.
    ///
    /// `claimed` holds the fast route's kills. They decide only how long to wait for a test, and
    /// which tests to repeat alone in a process of their own before a difference is reported.
    pub fn check(&self, patch: &[u8], claimed: &[(TestId, Kill)]) -> Result<SlowRun> {
        let scratch = tempfile::tempdir_in(self.folder.path()).at(self.folder.path())?;
        let mut run = SlowRun::default();
        let classes = match self.builder.mutant(patch, &self.original, scratch.path()) {
            Err(Error::Compile(complaint)) => {
                run.uncompilable = Some(complaint);
                return Ok(run);
            }
            other => other?,
        };
        let claimed: BTreeMap<_, _> = claimed.iter().copied().collect();
        // A test that loads no changed class cannot tell the mutant from the original.
        let affected = TestId::all(self.tests.len()).filter(|test| {
            let mut loaded = self.tests[test.index()].classes.iter();
            self.tests[test.index()].alone
                || claimed.contains_key(test)
                || loaded.any(|class| classes.changed.contains(class))
        });
        let plans: Vec<_> = affected
            .map(|test| match claimed.get(&test) {
                Some(Kill::Steps) => (test, BRIEF),
                Some(Kill::Memory | Kill::Timeout) => (test, MODERATE),
                _ => (test, AMPLE),
            })
            .collect();
        for (&plan, mut observed) in plans.iter().zip(self.run(&classes, &plans)?) {
            let claim = claimed.get(&plan.0);
            if !observed.kills() && claim == Some(&Kill::Steps) {
                run.over_step_budget.push(plan.0);
                continue;
            }
            if observed.kills() != claim.is_some() {
                observed = self.run_alone(&classes, plan.0)?;
            }
            if observed.kills() {
                run.kills.push(plan.0);
            }
        }
        Ok(run)
    }

    fn run_alone(&self, classes: &Classes, test: TestId) -> Result<Observed> {
        let planned = Planned {
            alone: true,
            ..self.plan(test, AMPLE)
        };
        Ok(self
            .launcher
            .run(&self.builder.project, classes, &[planned])?
            .remove(0))
    }

    fn run(&self, classes: &Classes, plans: &[(TestId, Patience)]) -> Result<Vec<Observed>> {
        let planned = plans
            .iter()
            .map(|&(test, patience)| self.plan(test, patience));
        self.launcher
            .run(&self.builder.project, classes, &planned.collect::<Vec<_>>())
    }

    fn plan(&self, test: TestId, patience: Patience) -> Planned<'_> {
        let test = &self.tests[test.index()];
        Planned {
            line: &test.line,
            alone: test.alone,
            processor_millis: patience.processor + patience.multiple * test.millis,
            clock_millis: patience.clock + patience.multiple * test.millis,
        }
    }
}
