//! Inference against a synthetic program whose every run is executed.

use super::*;
use crate::Rng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

const FOMS: usize = 24;
const TESTS: usize = 70;

/// A test walks among the FOMs' places. A FOM that is on changes the value, which steers the walk.
#[derive(Default)]
struct Program {
    seed: u64,
    executed: AtomicU32,
    drops_runs: bool,
}

impl Program {
    fn walk(&self, test: TestId, mutant: &[FomId]) -> (u64, Footprint) {
        let mut value = 0;
        let mut marks = Vec::new();
        for step in 0..2 + u64::from(test.0) % 9 {
            let mixed = (self.seed + u64::from(test.0) * 131 + step * 17 + value)
                .wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let fom = FomId((mixed >> 40) as u32 % FOMS as u32);
            marks.push(self.marks(fom)[(mixed >> 20) as usize % 2]);
            if mutant.contains(&fom) {
                value = (value + (mixed >> 30)) % 3;
            }
        }
        (value, marks.into_iter().collect())
    }

    fn run(&self, test: TestId, mutant: &[FomId]) -> Run {
        let (value, footprint) = self.walk(test, mutant);
        let kill = [None, Some(Kill::Assertion), Some(Kill::Steps)][value as usize];
        Run { kill, footprint }
    }

    fn inference(self) -> Inference<Self> {
        let original = TestId::all(TESTS)
            .map(|test| self.walk(test, &[]).1)
            .collect();
        Inference::new(self, original)
    }
}

impl Runner for Program {
    fn fom_count(&self) -> usize {
        FOMS
    }

    fn sites(&self, fom: FomId) -> Vec<SiteId> {
        vec![SiteId(fom.0)]
    }

    fn marks(&self, fom: FomId) -> Vec<MarkId> {
        vec![MarkId(fom.0 * 7), MarkId(200 + fom.0 * 411)]
    }

    fn compiles(&self, mutant: &Hom) -> Result<bool, TargetError> {
        Ok(!Hom::from([FomId(0), FomId(1)]).is_subset(mutant) || mutant.contains(&FomId(2)))
    }

    fn execute(
        &self,
        jobs: &[Job<'_>],
        report: &mut dyn FnMut(usize, TestId, Run),
    ) -> Result<(), TargetError> {
        for (index, job) in jobs.iter().enumerate().rev() {
            assert!(self.compiles(job.mutant)?);
            for &test in &job.tests[usize::from(self.drops_runs)..] {
                let run = self.run(test, job.mutant);
                let stop = job.stop_at_first_kill && run.kill.is_some();
                self.executed.fetch_add(1, Relaxed);
                report(index, test, run);
                if stop {
                    break;
                }
            }
        }
        Ok(())
    }
}

fn program(seed: u64) -> Inference<Program> {
    Program {
        seed,
        ..Program::default()
    }
    .inference()
}

fn draw(rng: &mut Rng, most: usize) -> Hom {
    (0..rng.random_range(1..=most))
        .map(|_| FomId(rng.random_range(0..FOMS as u32)))
        .collect()
}

/// Checks a request against running every test, and returns the runs that it says it executed.
fn check(target: &Inference<Program>, request: Request<'_>) -> u32 {
    let (mut mutants, mut executed) = (request.mutants.iter(), 0);
    let mut compare = |outcome: &Outcome| {
        let mutant = mutants.next().unwrap();
        executed += outcome.executed;
        assert_eq!(
            outcome.uncompilable,
            !target.runner().compiles(mutant).unwrap()
        );
        let runs = TestId::all(TESTS).map(|test| (test, target.runner().run(test, mutant)));
        let killing: Vec<_> = runs
            .filter(|(_, run)| run.kill.is_some() && !outcome.uncompilable)
            .collect();
        let killers: Vec<_> = killing.iter().map(|(test, _)| *test).collect();
        if request.want == Want::FirstKill {
            assert_eq!(outcome.kills.is_empty(), killers.is_empty());
            assert!(
                outcome
                    .kills
                    .to_vec()
                    .iter()
                    .all(|test| killers.contains(test))
            );
        } else {
            assert_eq!(outcome.kills.to_vec(), killers);
        }
        if request.want == Want::Footprints {
            let mut seen = BTreeSet::new();
            let expected = killing
                .iter()
                .map(|(_, run)| run.footprint.marks().collect::<Vec<_>>());
            let expected: Vec<_> = expected
                .filter(|marks| seen.insert(marks.clone()))
                .collect();
            assert_eq!(outcome.footprints.iter().collect::<Vec<_>>(), expected);
        }
    };
    target.run(request, &mut compare).unwrap();
    assert!(mutants.next().is_none());
    executed
}

fn singles() -> Vec<Hom> {
    FomId::all(FOMS).map(|fom| Hom::from([fom])).collect()
}

#[test]
fn inferred_outcomes_equal_executed_ones_on_any_threads_and_in_any_memory() {
    for (seed, memory) in [(1, MEMORY), (2, MEMORY), (3, 20_000), (4, 0)] {
        let target = program(seed).with_memory(memory);
        let executed: u32 = (0..60u64)
            .into_par_iter()
            .map(|batch| {
                let mut rng = Rng::seed_from_u64(seed * 100 + batch);
                let most = [3, 6, 14][rng.random_range(0..3)];
                let mutants: Vec<_> = (0..40).map(|_| draw(&mut rng, most)).collect();
                let near = draw(&mut rng, 5);
                let request = Request {
                    mutants: &mutants,
                    want: [Want::FirstKill, Want::Kills, Want::Footprints][batch as usize % 3],
                    near: rng.random_bool(0.5).then_some(&near),
                };
                check(&target, request)
            })
            .sum();
        assert_eq!(executed, target.runner().executed.load(Relaxed));
        assert!(target.memory() <= memory);
    }
}

#[test]
fn a_neighbour_executes_only_tests_that_reach_its_new_fom() {
    let near: Hom = [4, 9, 13, 20].map(FomId).into();
    for added in FomId::all(FOMS).filter(|fom| !near.contains(fom)) {
        let (target, base) = (program(5), near.without(FomId(9)));
        check(&target, Request::new(&singles(), Want::Kills));
        check(
            &target,
            Request {
                mutants: &[],
                want: Want::Kills,
                near: Some(&near),
            },
        );
        let reaching = TestId::all(TESTS).filter(|&test| {
            let footprint = target.runner().walk(test, &base).1;
            target
                .marks(added)
                .iter()
                .any(|&mark| footprint.contains(mark))
        });
        let executed = check(&target, Request::new(&[base.with(added)], Want::Kills));
        assert!(executed as usize <= reaching.count());
    }
}

#[test]
fn a_hom_is_executed_once_until_it_is_forgotten() {
    let target = program(6);
    let hom = [Hom::from([3, 5, 8, 11].map(FomId))];
    check(&target, Request::new(&singles(), Want::Kills));
    let first = check(&target, Request::new(&hom, Want::Kills));
    assert!(first > 0);
    assert_eq!(check(&target, Request::new(&hom, Want::Footprints)), 0);
    let runs = TestId::all(TESTS)
        .filter_map(|test| Some((test, target.runner().run(test, &hom[0]).kill?)));
    assert_eq!(target.kills(&hom[0]).unwrap(), runs.collect::<Vec<_>>());
    target.forget();
    assert_eq!(check(&target, Request::new(&hom, Want::Kills)), first);
}

#[test]
fn imported_first_order_runs_are_not_executed_again() {
    let (first, second) = (program(7), program(7));
    check(&first, Request::new(&singles()[..20], Want::FirstKill));
    assert_eq!(first.export().fom_count(), 20);
    assert!(!second.import(FirstOrderRuns::default()));
    assert!(second.import(first.export()));
    assert_eq!(
        check(&second, Request::new(&singles()[..20], Want::Footprints)),
        0
    );
    assert_eq!(second.runs_of(FomId(3)), first.runs_of(FomId(3)));
    assert!(check(&second, Request::new(&singles(), Want::Kills)) > 0);
}

#[test]
fn a_run_that_the_runner_leaves_out_is_an_error_and_no_survival() {
    let target = Program {
        drops_runs: true,
        ..Program::default()
    }
    .inference();
    assert!(
        target
            .run(Request::new(&singles(), Want::Kills), &mut |_| {})
            .is_err()
    );
}

#[test]
fn a_footprint_holds_exactly_its_marks() {
    let mut rng = Rng::seed_from_u64(8);
    for _ in 0..200 {
        let range = [1, 70, 2100, 9000][rng.random_range(0..4)];
        let marks: BTreeSet<_> = (0..rng.random_range(0..40))
            .map(|_| MarkId(rng.random_range(0..range)))
            .collect();
        let footprint: Footprint = marks.iter().copied().collect();
        assert!(footprint.marks().eq(marks.iter().copied()));
        assert!(MarkId::all(9100).all(|mark| footprint.contains(mark) == marks.contains(&mark)));
        let mut words = vec![0; 150];
        marks
            .iter()
            .for_each(|mark| words[mark.index() / 64] |= 1 << (mark.0 % 64));
        assert_eq!(Footprint::from_words(&words), footprint);
    }
}
