//! The work of some commands through the library, from the input's file to a result in memory.

use crate::inputs::Input;
use anyhow::{Context, Result};
use homhunt::compose::{Composer, MAX_DEGREE};
use homhunt::fsm::format::{self, Format, Model, ReadOptions};
use homhunt::fsm::{method, random};
use homhunt::harden::{Destination, Goal};
use homhunt::run::{self, FomStatus};
use homhunt::search::objective::Subtle;
use homhunt::search::strategy::{Exact, Genetic};
use homhunt::search::{FomId, Hom, Limits, Pool, Rng, Search, Strategy};
use homhunt::subject::{self, Purpose, Subject};
use rand::SeedableRng;
use rayon::prelude::*;
use std::hint::black_box;
use std::time::Instant;

fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let started = Instant::now();
    black_box(work()?);
    Ok(started.elapsed().as_secs_f64())
}

fn rng() -> Rng {
    Rng::seed_from_u64(0)
}

fn read(input: &Input) -> Result<Model> {
    Ok(format::read(&input.model, &ReadOptions::default())?)
}

pub fn draw(input: &Input) -> Result<f64> {
    timed(|| Ok(random::machine(input.shape, &mut rng())?))
}

pub fn describe(input: &Input) -> Result<f64> {
    timed(|| Ok(method::minimal_states(&read(input)?.machine()?)))
}

pub fn convert(input: &Input) -> Result<f64> {
    timed(|| Ok(format::write(&read(input)?, Format::Kiss2)?))
}

pub fn generate(input: &Input, name: &str) -> Result<f64> {
    let method = method::by_name(name).context("no such method")?;
    timed(|| Ok(method.generate(&read(input)?.machine()?, &method::Options::default())?))
}

pub fn mutants(input: &Input) -> Result<f64> {
    timed(|| {
        let subject = subject::open(&input.spec(), Purpose::List, 0)?;
        FomId::all(subject.fom_count()).for_each(|fom| drop(black_box(subject.fom(fom))));
        Ok(())
    })
}

pub fn score(input: &Input) -> Result<f64> {
    timed(|| {
        let subject = &*subject::open(&input.spec(), Purpose::Score, 0)?;
        let pool = subject::first_order(subject)?;
        let foms = (0..pool.fom_count()).into_par_iter().map(FomId::at);
        let statuses = foms.map(|fom| FomStatus::of(subject, fom, pool.kills(fom)));
        statuses.collect::<Result<Vec<_>>>()
    })
}

fn subtle<'a>(subject: &'a dyn Subject, pool: &'a Pool, limits: Limits) -> Search<'a> {
    Search {
        target: subject.target(),
        pool,
        objective: &Subtle { alpha: 0.75 },
        limits,
        observer: &(),
    }
}

fn search_with(input: &Input, strategy: &dyn Strategy) -> Result<f64> {
    timed(|| {
        let subject = &*subject::open(&input.spec(), Purpose::Search, 0)?;
        let pool = subject::first_order(subject)?;
        let trial = subtle(subject, &pool, strategy.default_limits()).run(strategy, &mut rng());
        let finds = trial.map_err(anyhow::Error::from_boxed)?.finds;
        let verdicts = finds
            .par_iter()
            .map(|find| subject.verdict(&find.hom).map(drop));
        verdicts.collect::<Result<()>>()
    })
}

pub fn search(input: &Input) -> Result<f64> {
    search_with(input, &Exact)
}

pub fn genetic(input: &Input) -> Result<f64> {
    search_with(input, &Genetic::default())
}

/// The subject of the stored search, and its finds.
fn reopen(input: &Input, purpose: Purpose) -> Result<(Box<dyn Subject>, Vec<Hom>)> {
    let run = input.run()?;
    let subject = run.subject(purpose)?;
    let finds = run.homs()?.map(|find| run::resolve(&*subject, &find?.foms));
    let finds = finds.collect::<Result<_>>()?;
    Ok((subject, finds))
}

pub fn compose(input: &Input) -> Result<f64> {
    let composer = Composer {
        max_degree: MAX_DEGREE,
        budget: 50_000,
    };
    timed(|| {
        let (subject, finds) = reopen(input, Purpose::Search)?;
        let pool = subject::first_order(&*subject)?;
        let search = subtle(&*subject, &pool, Limits::to_degree(MAX_DEGREE));
        composer.compose(search, &finds, &mut rng())
    })
}

pub fn harden(input: &Input) -> Result<f64> {
    timed(|| {
        let ((subject, finds), spec) = (reopen(input, Purpose::Search)?, input.run()?.spec()?);
        let goal = Goal {
            selection: spec.selection.clone(),
            degree: 2,
            finds,
            operators: Vec::new(),
        };
        let to = Destination {
            path: &input.folder.join("unwritten.jsonl"),
            with_outputs: false,
        };
        homhunt::harden::harden(&mut *subject.into_hardener(spec, 0, to)?, &goal)
    })
}

/// Times some work on the search's last find, whose FOMs the caller knows.
fn on_a_find<T>(input: &Input, work: fn(&dyn Subject, &Hom) -> Result<T>) -> Result<f64> {
    let find = input.run()?.homs()?.last().context("no find")??;
    timed(|| {
        let subject = &*input.run()?.subject(Purpose::List)?;
        work(subject, &run::resolve(subject, &find.foms)?)
    })
}

pub fn show(input: &Input) -> Result<f64> {
    on_a_find(input, |subject, find| subject.diff(find))
}

pub fn export(input: &Input) -> Result<f64> {
    on_a_find(input, |subject, find| subject.export(find))
}

pub fn junit(input: &Input) -> Result<f64> {
    timed(|| {
        let subject = subject::java::open(&input.spec(), Purpose::List, 0)?;
        let foms = (0..subject.fom_count()).into_par_iter().map(FomId::at);
        let open = foms.filter(|&fom| !subject.is_equivalent(&Hom::from([fom])).unwrap_or(false));
        Ok(subject
            .explore(false)?
            .mutation_adequate(&open.collect::<Vec<_>>(), &())?)
    })
}
