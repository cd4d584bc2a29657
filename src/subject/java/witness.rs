//! Witnesses for a project's mutants, each looked for once.

use super::{JavaSubject, failure};
use crate::failure::Failure;
use crate::progress::search_error;
use crate::subject::{Subject, Verdict};
use anyhow::{Result, anyhow};
use homhunt_java::generate::junit::{Version, witness_class};
use homhunt_java::generate::{Corpus, Generator, Witness};
use homhunt_java::{JavaTarget, Mutants, carve};
use homhunt_search::{Hom, Request, Want, run_all};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// The highest degree of the parts whose witnesses are tried on a larger mutant.
const LARGEST_PART: usize = 3;

type Answer = Result<Option<Arc<Witness>>, String>;

/// What the search for witnesses keeps from one mutant to the next.
pub(super) struct Witnesses {
    seed: u64,
    effort: u32,
    corpus: OnceLock<Result<Option<Corpus>, String>>,
    /// The tests of a subject that was opened without them.
    target: OnceLock<Result<JavaTarget, String>>,
    /// The answers for mutants that can be parts. Threads that want the same one wait for the first.
    known: Mutex<FxHashMap<Hom, Arc<OnceLock<Answer>>>>,
}

impl Witnesses {
    pub fn new(seed: u64, effort: u32) -> Self {
        Self {
            seed,
            effort,
            corpus: OnceLock::new(),
            target: OnceLock::new(),
            known: Mutex::default(),
        }
    }
}

/// Explores a build with generated calls, starting from the project's own tests if `seeded`.
pub(super) fn explore(
    mutants: &Arc<Mutants>,
    seed: u64,
    effort: u32,
    seeded: bool,
) -> Result<Corpus> {
    let (generator, seeds) = rayon::join(
        || Generator::new(Arc::clone(mutants)),
        || seeded.then(|| carve::sequences(mutants)).transpose(),
    );
    let generator = Arc::new(generator.map_err(failure)?);
    let seeds = seeds.map_err(failure)?.into_iter().flatten();
    let seeds: Vec<_> = seeds.map(|(_, sequence)| sequence).collect();
    generator.corpus(seed, effort, &seeds).map_err(failure)
}

impl JavaSubject {
    /// The project with its FOMs.
    pub fn mutants(&self) -> &Arc<Mutants> {
        &self.mutants
    }

    /// Explores the program with generated calls, starting from its own tests if `seeded`.
    pub fn explore(&self, seeded: bool) -> Result<Corpus> {
        let Witnesses { seed, effort, .. } = self.witnesses;
        explore(&self.mutants, seed, effort, seeded)
    }

    /// What witnesses are made from, unless the effort is 0. The first call explores the program.
    pub fn corpus(&self) -> Result<Option<&Corpus>> {
        // A thread of the caller's pool would take other work while it waits, and come back here.
        let explore = || -> Result<Corpus> {
            let threads = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
            let pool = threads.build()?;
            let explored = std::thread::scope(|scope| {
                scope.spawn(|| pool.install(|| self.explore(true))).join()
            });
            explored.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        if self.witnesses.effort == 0 {
            return Ok(None);
        }
        let corpus = self.witnesses.corpus.get_or_init(|| match explore() {
            Ok(corpus) => Ok(Some(corpus)),
            // Nothing is wrong with the search itself, and its finds are still worth having.
            Err(cause) if matches!(cause.downcast_ref(), Some(Failure::BadInput(_))) => {
                eprintln!("warning: no witness is looked for: {cause}");
                Ok(None)
            }
            Err(cause) => Err(format!("{cause:#}")),
        });
        let advice = |cause| anyhow!("{cause}\n--effort 0 does without generated tests");
        corpus.as_ref().map(Option::as_ref).map_err(advice)
    }

    /// `Killable` if a witness is found, and otherwise `Undecided`.
    pub(super) fn find_witness(&self, mutant: &Hom) -> Result<Verdict> {
        Ok(match self.witness(mutant)? {
            Some(witness) => Verdict::Killable {
                witness: witness.lines.clone(),
                expected: witness.expected.clone(),
                actual: witness.actual.clone(),
            },
            None => Verdict::Undecided,
        })
    }

    fn witness(&self, mutant: &Hom) -> Result<Option<Arc<Witness>>> {
        let Some(corpus) = self.corpus()? else {
            return Ok(None);
        };
        let look = || -> Result<_> {
            let mut answers = Vec::new();
            for part in self.parts(mutant)? {
                let is_equivalent = self.is_equivalent(&part)?;
                answers.push(if is_equivalent {
                    None
                } else {
                    self.witness(&part)?
                });
            }
            let answers: Vec<_> = answers.iter().map(Option::as_deref).collect();
            Ok(corpus
                .witness(mutant, &answers)
                .map_err(failure)?
                .map(Arc::new))
        };
        if mutant.degree() > LARGEST_PART {
            return look();
        }
        let mut known = (self.witnesses.known.lock()).unwrap_or_else(PoisonError::into_inner);
        let cell = Arc::clone(known.entry(mutant.clone()).or_default());
        drop(known);
        let answer = cell.get_or_init(|| look().map_err(|cause| format!("{cause:#}")));
        answer.clone().map_err(anyhow::Error::msg)
    }

    /// The pairs within a mutant that survive the tests and, among the other FOMs, the triples.
    fn parts(&self, mutant: &Hom) -> Result<Vec<Hom>> {
        let mut parts: Vec<Hom> = Vec::new();
        for degree in 2..mutant.degree().min(LARGEST_PART + 1) {
            let is_free = |fom: &_| parts.iter().all(|part| !part.contains(fom));
            let free: Vec<_> = mutant.iter().copied().filter(is_free).collect();
            for foms in free.into_iter().combinations(degree) {
                let part = Hom::of(&foms);
                parts.extend(self.survives(&part)?.then_some(part));
            }
        }
        Ok(parts)
    }

    /// Whether a mutant compiles and no test of the project kills it.
    fn survives(&self, mutant: &Hom) -> Result<bool> {
        let start = || JavaTarget::new(Arc::clone(&self.mutants)).map_err(|it| it.to_string());
        let target = match &self.target {
            Some(target) => target,
            None => {
                (self.witnesses.target.get_or_init(start).as_ref()).map_err(|it| anyhow!("{it}"))?
            }
        };
        let request = Request::new(std::slice::from_ref(mutant), Want::FirstKill);
        let survives = run_all(target.inference(), request, |(): &mut (), _, outcome| {
            !outcome.uncompilable && outcome.kills.is_empty()
        });
        Ok(survives.map_err(|fault| search_error(fault.into()))?[0])
    }

    /// What is wrong with a witness under plain `javac` and JUnit, if anything.
    pub(super) fn check_witness(&self, mutant: &Hom, lines: &[String]) -> Result<Option<String>> {
        let class = witness_class(Version::of(self.mutants.project()), lines);
        let patch = self.mutants.patch(mutant);
        Ok(self
            .slow_route()?
            .check_witness(&patch, &class.path, &class.text)?)
    }
}
