//! The search on state machines beside a plain replay, in one run.
//!
//! `cargo bench --bench machine_search -- MODEL...` takes model files, each with its Wp suite.
//! With none it draws a small, a middling and a large random machine.

use homhunt_fsm::format::{self, ReadOptions};
use homhunt_fsm::method::{self, Options};
use homhunt_fsm::random::{self, Shape};
use homhunt_fsm::{
    Change, Equivalence, Machine, MachineTarget, Mutants, Original, StateId, Suite, Transition,
    operator,
};
use homhunt_search::objective::Subtle;
use homhunt_search::strategy::{Exact, Random, random_fom};
use homhunt_search::{Hom, Limits, Pool, Request, Rng, Search, Strategy, Target, Want, run_all};
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

const BUDGET: u64 = 50_000;

fn main() -> anyhow::Result<()> {
    let mut machines = Vec::new();
    for path in std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with("--"))
    {
        let name = std::path::Path::new(&path)
            .file_stem()
            .unwrap_or_default()
            .display()
            .to_string();
        machines.push((
            name,
            format::read(path.as_ref(), &ReadOptions::default())?.machine()?,
        ));
    }
    if machines.is_empty() {
        for states in [10, 60, 300] {
            let machine =
                random::machine(Shape::complete(states, 10, 10), &mut Rng::seed_from_u64(0))?;
            machines.push((format!("random {states}x10x10"), machine));
        }
    }
    println!(
        "| Machine | FOMs | Suite inputs | Plain, µs a HOM | `random`, µs a HOM | Ratio | Plain, 100,000 HOMs | `exact` | On 2 threads | Ratio | Subtle pairs |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    machines
        .iter()
        .try_for_each(|(name, machine)| measure(name, machine))
}

fn measure(name: &str, machine: &Machine) -> anyhow::Result<()> {
    let suite = method::by_name("wp")
        .expect("wp is a method")
        .generate(machine, &Options::default())?
        .suite;
    let [one, two] = [1, 2].map(|threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .expect("threads start")
    });
    let (mutants, target, pool) = prepare(machine, &suite);
    let plain = plain_seconds_per_hom(&mutants, &suite, &target, &pool);
    let limits = Limits::to_degree(6).with_budget(BUDGET);
    let (random, explored) =
        median(|| one.install(|| search(&target, &pool, &Random, limits).explored));
    let random = random / explored as f64;
    // From the machine and its suite to every subtle pair with its witness.
    let all_pairs = || {
        let (mutants, target, pool) = prepare(machine, &suite);
        let (trial, equivalence) = (
            search(&target, &pool, &Exact, Limits::to_degree(2)),
            Equivalence::new(mutants),
        );
        assert_eq!(trial.complete_to_degree, 2);
        black_box(
            trial
                .finds
                .par_iter()
                .map(|find| equivalence.witness(&find.hom))
                .collect::<Vec<_>>(),
        )
        .len()
    };
    let ((alone, pairs), (together, _)) = (
        median(|| one.install(all_pairs)),
        median(|| two.install(all_pairs)),
    );
    println!(
        "| {name} | {} | {} | {:.2} | {:.2} | {:.1} | {:.3} s | {alone:.4} s | {together:.4} s | {:.2} | {pairs} |",
        mutants.len(),
        suite.symbols(),
        plain * 1e6,
        random * 1e6,
        plain / random,
        plain * 1e5,
        alone / together,
    );
    Ok(())
}

fn prepare(machine: &Machine, suite: &Suite) -> (Arc<Mutants>, MachineTarget, Pool) {
    let mutants = Arc::new(Mutants::new(
        Original::new(machine.clone(), None),
        &operator::for_search(),
    ));
    let target = MachineTarget::new(Arc::clone(&mutants), suite).expect("Wp uses defined inputs");
    let pool = Pool::build(&target, &()).expect("a machine's runs cannot fail");
    (mutants, target, pool)
}

fn search(
    target: &dyn Target,
    pool: &Pool,
    strategy: &dyn Strategy,
    limits: Limits,
) -> homhunt_search::Trial {
    let search = Search {
        target,
        pool,
        objective: &Subtle::default(),
        limits,
        observer: &(),
    };
    search
        .run(strategy, &mut Rng::seed_from_u64(1))
        .expect("a machine's runs cannot fail")
}

/// The median seconds of up to seven runs, or as many as start within four seconds; and the result.
fn median<T>(mut work: impl FnMut() -> T) -> (f64, T) {
    let (began, mut times) = (Instant::now(), Vec::new());
    loop {
        let started = Instant::now();
        let result = work();
        times.push(started.elapsed().as_secs_f64());
        if times.len() == 7 || began.elapsed().as_secs() >= 4 {
            times.sort_by(f64::total_cmp);
            return (times[times.len() / 2], result);
        }
    }
}

/// The baseline: copy the table, edit it, and run each test up to its first wrong output.
///
/// It is given its HOMs, drawn as `random` draws them, and the expected outputs. It works out no fitness.
fn plain_seconds_per_hom(
    mutants: &Mutants,
    suite: &Suite,
    target: &MachineTarget,
    pool: &Pool,
) -> f64 {
    let (machine, rng) = (mutants.original().machine(), &mut Rng::seed_from_u64(2));
    let draw = || {
        (0..rng.random_range(2..=6))
            .map(|_| random_fom(pool, rng))
            .collect::<Hom>()
    };
    let homs: Vec<Hom> = std::iter::repeat_with(draw)
        .filter(|hom| pool.admits(hom))
        .take((50_000_000 / suite.symbols()).clamp(50, 50_000))
        .collect();
    let edits: Vec<Vec<Change>> = homs.iter().map(|hom| mutants.changes(hom)).collect();
    let expected: Vec<Vec<_>> = suite
        .iter()
        .map(|test| {
            machine
                .walk(machine.initial(), test)
                .map(|to| to.output)
                .collect()
        })
        .collect();
    let (original, width) = (
        machine
            .state_ids()
            .flat_map(|state| machine.row(state))
            .copied()
            .collect::<Vec<_>>(),
        machine.inputs().len(),
    );
    let mut table = Vec::new();
    let (seconds, kills) = median(|| {
        let count_kills = |changes: &Vec<Change>| {
            table.clone_from(&original);
            let mut start = machine.initial();
            for &change in changes {
                match change {
                    Change::Start(state) => start = state,
                    Change::Set(cell, to) => {
                        table[cell.state.index() * width + cell.input.index()] = to
                    }
                    Change::Split(cell, _) => {
                        let was = machine
                            .get(cell.state, cell.input)
                            .expect("a split has a transition");
                        table[cell.state.index() * width + cell.input.index()] = Some(Transition {
                            target: StateId::at(table.len() / width),
                            ..was
                        });
                        table.extend(machine.row(was.target));
                    }
                }
            }
            let fails = |(test, outputs): &(&[homhunt_fsm::InputId], &Vec<_>)| {
                let mut state = start;
                test.iter().zip(*outputs).any(|(input, output)| {
                    match table[state.index() * width + input.index()] {
                        Some(to) if to.output == *output => {
                            state = to.target;
                            false
                        }
                        _ => true,
                    }
                })
            };
            suite.iter().zip(&expected).filter(fails).count()
        };
        edits.iter().map(count_kills).collect::<Vec<_>>()
    });
    let tuned = run_all(
        target,
        Request::new(&homs, Want::Kills),
        |(): &mut (), _, outcome| outcome.kills.len(),
    );
    assert_eq!(
        kills,
        tuned.expect("a machine's runs cannot fail"),
        "both must do the same work"
    );
    seconds / homs.len() as f64
}
