//! Executes tests under mutants: picks each mutant's build and switches, and hands them to a worker.

use crate::build::Variant;
use crate::bytecode::{FRESH, Statics, WARM};
use crate::cache::Entry;
use crate::edit::Edited;
use crate::error::{Error, Result};
use crate::mutants::Mutants;
use crate::schemata::EVERYWHERE;
use crate::switching::Part;
use crate::worker::Workers;
use crate::worker::wire::{self, Image, Order, Status, Test};
use crate::{flow, jdk};
use homhunt_search::inference::{Footprint, Job, Run, Runner};
use homhunt_search::{FomId, Hom, MarkId, SiteId, TargetError, TestId, VariableId};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

/// Tests whose budgets are below this many steps count as equally cheap.
const CHEAP_STEPS: u64 = 1 << 17;

/// A compiled project with its tests and workers.
pub struct JavaRunner {
    pub(crate) mutants: Arc<Mutants>,
    pub(crate) workers: Workers,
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
        if let Some(classes) = self.mutants.build.variant(variant)? {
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

    /// Whether the FOMs of one member, which each compile, obey the rules of flow together.
    fn flows(&self, part: &Part) -> bool {
        let schemata = &self.mutants.build.schemata;
        let foms = || part.iter().map(|&index| &schemata.foms[index]);
        if foms().filter(|fom| fom.affects_flow).count() < 2 {
            return true;
        }
        let (first, edits) = (
            &schemata.foms[part[0]],
            foms().map(|fom| fom.edit).collect::<SmallVec<[_; 6]>>(),
        );
        let compiles = |edits| {
            flow::compiles(
                &schemata.program,
                Edited {
                    file: &schemata.program.files[first.file],
                    edits,
                },
                first.member,
            )
        };
        // Where the analysis rejects even the original, these FOMs are compiled apart and javac judges.
        compiles(&edits) || !compiles(&[])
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

    /// A run's footprint. A variant does not mark the entry of the members that it rebuilds, and has
    /// no marks at all where edits were made, so those members count as reached.
    pub(crate) fn footprint(&self, words: Option<&[(u32, u64)]>, variant: &Variant) -> Footprint {
        let schemata = &self.mutants.build.schemata;
        let Some(words) = words else {
            return Footprint::everything(schemata.slot_count as usize);
        };
        let (first, rest) = match words {
            [(0, bits), rest @ ..] => (*bits, rest),
            _ => (0, words),
        };
        let words = [(0, first | 1 << EVERYWHERE)]
            .into_iter()
            .chain(rest.iter().copied());
        let reached = Footprint::from_sparse_words(words);
        if *variant == Variant::default() {
            return reached;
        }
        let made = variant
            .made
            .iter()
            .flat_map(|&fom| schemata.member_slots(fom));
        let entered = variant
            .groups
            .iter()
            .map(|&first| schemata.entry_mark(first));
        reached
            .marks()
            .chain(made.chain(entered).map(MarkId))
            .collect()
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
        let parts = self.mutants.parts(mutant);
        let settled = parts.iter().all(|part| part.len() == 1);
        Ok(settled
            || (parts.iter().all(|part| self.flows(part))
                && self.image(&self.mutants.variant(&parts))?.is_some()))
    }

    fn execute(
        &self,
        jobs: &[Job<'_>],
        report: &mut dyn FnMut(usize, TestId, Run),
    ) -> Result<(), TargetError> {
        let variants: Vec<_> = jobs
            .iter()
            .map(|job| self.mutants.variant(&self.mutants.parts(job.mutant)))
            .collect();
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
                        footprint: self.footprint(observed.words, &variants[job]),
                    },
                );
            },
        )?)
    }
}
