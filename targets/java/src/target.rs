//! A Java project with its tests, ready for the search.

use crate::baseline::{Baseline, Bench, SetAside};
use crate::build::Variant;
use crate::bytecode::Classes;
use crate::cache::Entry;
use crate::error::Result;
use crate::files;
use crate::mutants::Mutants;
use crate::project::Project;
use crate::runner::{self, JavaRunner};
use crate::slow::SlowRoute;
use crate::worker::Workers;
use crate::worker::wire::Manner;
use homhunt_search::inference::Inference;
use homhunt_search::{FomId, TestId};
use std::sync::Arc;

/// The FOMs of a project, and the tests that pass on it.
pub struct JavaTarget {
    inference: Inference<JavaRunner>,
    set_aside: Vec<SetAside>,
    unsteady: Vec<String>,
    lengthy: Vec<String>,
    /// Where the first-order runs are kept, and how many FOMs' were there.
    matrix: (Entry, usize),
}

impl JavaTarget {
    /// Compiles the tests and runs them on the original, unless the cache has the outcome.
    pub fn new(mutants: Arc<Mutants>) -> Result<Self> {
        let target = Self::testing(Arc::clone(&mutants), mutants.project(), None)?;
        mutants.build.compiler.rest();
        Ok(target)
    }

    /// The same for the tests of `project`, which has the program of `mutants`. It runs them on the
    /// workers given, or else on its own.
    pub(crate) fn testing(
        mutants: Arc<Mutants>,
        project: &Project,
        workers: Option<Arc<Workers>>,
    ) -> Result<Self> {
        let build = &mutants.build;
        let tests = build.tests(&project.test, &build.classes)?;
        let (test_classes, (main_classes, mut statics)) =
            (Classes::read(&tests)?, build.statics()?);
        test_classes.add_to(&mut statics);
        let entry = build.entry.and(&tests.file_name());
        let folder = entry.folder(|folder| {
            main_classes.instrument(&statics, folder)?;
            test_classes.instrument(&statics, folder)
        })?;
        let image = runner::image(&folder, None)?;
        let classes = main_classes.0.len() + test_classes.0.len();
        let start = || mutants.setup(classes).map(Workers::new).map(Arc::new);
        let workers = workers.map_or_else(start, Ok)?;

        // Tests may read any file of the project.
        let mut inputs = files::of_project(&project.root)?;
        for set in [&project.main, &project.test] {
            inputs.extend(set.resource_files()?.into_iter().map(|(file, _)| file));
        }
        let classes = project.test_classes(&tests)?;
        let runs = entry.and(&(
            files::digest(&inputs)?,
            &project.surefire,
            &project.test_filter,
            classes,
        ));
        let baseline = runs.load().map_or_else(
            || {
                let baseline = Bench {
                    build,
                    project,
                    workers: &workers,
                    image: &image,
                    tests: &tests,
                }
                .baseline()?;
                runs.store(&baseline).map(|()| baseline)
            },
            Ok::<Baseline, _>,
        )?;

        let chosen: Vec<_> = FomId::all(mutants.len())
            .map(|fom| mutants.index(fom))
            .collect();
        let matrix = runs.and(&(chosen, &baseline.tests));
        let runner = JavaRunner {
            sites: mutants.sites(),
            tests: baseline.tests.into(),
            image: Arc::new(image),
            variants: Default::default(),
            mutants,
            workers,
            suite: project.test.clone(),
            statics,
            entry,
        };
        let original = baseline
            .footprints
            .iter()
            .map(|words| runner.mutants.footprint(Some(words), &Variant::default()))
            .collect();
        let inference = Inference::new(runner, original);
        matrix.load().map(|runs| inference.import(runs));
        let mut target = Self {
            inference,
            set_aside: baseline.set_aside,
            unsteady: baseline.unsteady,
            lengthy: baseline.lengthy,
            matrix: (matrix, 0),
        };
        target.matrix.1 = target.foms_run();
        Ok(target)
    }

    /// The FOMs and tests as the search sees them.
    pub fn inference(&self) -> &Inference<JavaRunner> {
        &self.inference
    }

    /// The number of tests in use.
    pub fn test_count(&self) -> usize {
        self.inference.runner().tests.len()
    }

    /// A test's name, such as `pkg.Class#method`.
    pub fn test_name(&self, test: TestId) -> &str {
        self.inference.runner().tests[test.index()].name()
    }

    /// The tests that execute the code that a FOM edits, in ascending order.
    pub fn covering(&self, fom: FomId) -> Vec<TestId> {
        let (mark, original) = (
            self.inference.runner().mutants.coverage_mark(fom),
            self.inference.original(),
        );
        TestId::all(original.len())
            .filter(|test| original[test.index()].contains(mark))
            .collect()
    }

    /// The tests that are not used.
    pub fn set_aside(&self) -> &[SetAside] {
        &self.set_aside
    }

    /// The tests that pass on the original, but reach different sites from one run to the next.
    pub fn unsteady(&self) -> &[String] {
        &self.unsteady
    }

    /// The tests that need a class loader of their own for each run, which is slow.
    pub fn reloading(&self) -> impl Iterator<Item = &str> {
        let tests = self.inference.runner().tests.iter();
        tests
            .filter(|test| test.manner == Manner::NewLoader)
            .map(|test| test.name())
    }

    /// The tests that take half a second or more on the original.
    pub fn lengthy(&self) -> &[String] {
        &self.lengthy
    }

    /// The slow route for the same project and tests.
    pub fn slow_route(&self) -> Result<SlowRoute> {
        let mutants = &self.inference.runner().mutants;
        let names = TestId::all(self.test_count()).map(|test| self.test_name(test));
        SlowRoute::new(mutants.project(), names, mutants.jdk(), &mutants.cache)
    }

    fn foms_run(&self) -> usize {
        let foms = FomId::all(self.inference.runner().mutants.len());
        foms.filter(|&fom| self.inference.runs_of(fom).is_some())
            .count()
    }
}

impl Drop for JavaTarget {
    /// Keeps the first-order runs for the next command. Failing to only costs that command time.
    fn drop(&mut self) {
        if self.foms_run() > self.matrix.1 {
            self.matrix.0.store(&self.inference.export()).ok();
        }
    }
}
