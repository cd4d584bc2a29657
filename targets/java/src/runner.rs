//! Executes tests under mutants: picks each mutant's build and switches, and hands them to a worker.

use crate::build::Variant;
use crate::bytecode::{Classes, FRESH, Statics, WARM};
use crate::cache::Entry;
use crate::error::{Error, Result};
use crate::jdk;
use crate::mutants::Mutants;
use crate::project::SourceSet;
use crate::worker::Workers;
use crate::worker::wire::{self, Image, Order, Status, Test};
use homhunt_search::inference::{Job, Run, Runner};
use homhunt_search::{FomId, Hom, MarkId, SiteId, TargetError, TestId, VariableId};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

/// Tests whose budgets are below this many steps count as equally cheap.
const CHEAP_STEPS: u64 = 1 << 17;

/// A compiled project with its tests and workers.
pub struct JavaRunner {
    pub(crate) mutants: Arc<Mutants>,
    pub(crate) workers: Arc<Workers>,
    /// The tests' sources.
    pub(crate) suite: SourceSet,
    pub(crate) tests: Arc<[Test]>,
    pub(crate) image: Arc<Image>,
    pub(crate) statics: Statics,
    /// The cache's entry for `image`.
    pub(crate) entry: Entry,
    pub(crate) sites: Vec<Vec<SiteId>>,
    /// The variants built so far, with `None` for one that does not compile.
    pub(crate) variants: Mutex<FxHashMap<Variant, Option<Arc<Image>>>>,
}

/// The class paths of the instrumented classes in a folder, before those of another image.
pub(crate) fn image(folder: &Path, base: Option<&Image>) -> Result<Image> {
    let path = |kind, base: Option<&String>| -> Result<String> {
        let folders = [folder.join(kind)].into_iter().chain(base.map(Into::into));
        Ok(jdk::join_paths(folders)?.to_string_lossy().into_owned())
    };
    Ok(Image {
        warm: path(WARM, base.map(|base| &base.warm))?,
        fresh: path(FRESH, base.map(|base| &base.fresh))?,
    })
}

impl JavaRunner {
    /// The classes of a variant, or `None` if it does not compile.
    fn image(&self, variant: &Variant) -> Result<Option<Arc<Image>>> {
        if *variant == Variant::default() {
            return Ok(Some(Arc::clone(&self.image)));
        }
        let variants = || self.variants.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = variants().get(variant) {
            return Ok(known.clone());
        }
        let mut built = None;
        if let Some(classes) = self.classes(variant)? {
            let mut statics = self.statics.clone();
            classes.add_to(&mut statics);
            let folder = self
                .entry
                .and(variant)
                .folder(|folder| classes.instrument(&statics, folder))?;
            built = Some(Arc::new(image(&folder, Some(&self.image))?));
        }
        variants().insert(variant.clone(), built.clone());
        Ok(built)
    }

    /// What a variant replaces. That includes the tests, if they are woven.
    fn classes(&self, variant: &Variant) -> Result<Option<Classes>> {
        let build = &self.mutants.build;
        let Some(main) = build.variant_folder(variant)? else {
            return Ok(None);
        };
        let mut classes = Classes::read(&main)?;
        if self.suite.is_woven() {
            classes
                .0
                .extend(Classes::read(&build.tests(&self.suite, &main)?)?.0);
        }
        Ok(Some(classes))
    }

    /// A job's tests in the order to run them. Where any kill will do, a test that costs many times
    /// what another does comes after it, even if it is the likelier killer.
    fn cheap_first<'a>(&self, job: &Job<'a>) -> Cow<'a, [TestId]> {
        let cost = |test: &TestId| (self.tests[test.index()].steps / CHEAP_STEPS).checked_ilog(8);
        let mut tests = Cow::Borrowed(job.tests);
        if job.stop_at_first_kill && !tests.is_sorted_by_key(cost) {
            tests.to_mut().sort_by_key(cost);
        }
        tests
    }
}

impl Runner for JavaRunner {
    fn fom_count(&self) -> usize {
        self.mutants.len()
    }

    fn sites(&self, fom: FomId) -> Vec<SiteId> {
        self.sites[fom.index()].clone()
    }

    fn marks(&self, fom: FomId) -> Vec<MarkId> {
        self.mutants.marks(fom)
    }

    fn variables(&self, fom: FomId) -> Vec<VariableId> {
        self.mutants.variables(fom)
    }

    /// One endless loop costs as much as a hundred other runs, so large shares leave threads idle.
    fn grain(&self) -> usize {
        24
    }

    fn compiles(&self, mutant: &Hom) -> Result<bool, TargetError> {
        let builds = |variant: &Variant| Ok(self.image(variant)?.is_some());
        Ok(self.mutants.compiles(mutant, builds)?)
    }

    fn execute(
        &self,
        jobs: &[Job<'_>],
        report: &mut dyn FnMut(usize, TestId, Run),
    ) -> Result<(), TargetError> {
        let variants: Vec<_> = jobs
            .iter()
            .map(|job| self.mutants.variant(&self.mutants.parts(job.mutant)))
            .collect::<Result<_>>()?;
        let image = |variant| {
            self.image(variant)?.ok_or_else(|| {
                Error::Internal("FOMs of different members do not compile together".to_owned())
            })
        };
        let images = variants.iter().map(image).collect::<Result<Vec<_>>>()?;
        let tests: Vec<_> = jobs.iter().map(|job| self.cheap_first(job)).collect();
        let orders = jobs
            .iter()
            .zip(&variants)
            .zip(images.iter().zip(&tests))
            .map(|((job, variant), (image, tests))| Order {
                image,
                flags: if job.stop_at_first_kill {
                    wire::STOP_AT_KILL
                } else {
                    0
                },
                switches: self.mutants.switches(job.mutant, variant),
                tests,
            });
        Ok(self.workers.run(
            &self.tests,
            &orders.collect::<Vec<_>>(),
            &mut |job, test, observed| {
                let kill = match observed.status {
                    Status::Killed(kill) => Some(kill),
                    Status::Passed | Status::Skipped => None,
                };
                report(
                    job,
                    test,
                    Run {
                        kill,
                        footprint: self.mutants.footprint(observed.words, &variants[job]),
                    },
                );
            },
        )?)
    }
}
