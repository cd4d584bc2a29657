//! Rechecking a stored run by the slow, plain route.

mod check;

use crate::campaign::{FindRow, VerdictName};
use crate::run::{self, Counts, FomStatus, HomRecord, Run};
use crate::subject::{self, Purpose};
use anyhow::Result;
use check::{Check, check_find, check_fom, compare_routes};
use homhunt_search::strategy::random_fom;
use homhunt_search::{Decomposition, Hom, Observer, Permutation, Pool, Rng};
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use serde::Serialize;

/// The most problems that are kept word for word.
const MAX_LISTED: usize = 1000;

/// How much to check.
#[derive(Clone, Copy)]
pub struct Sizes {
    /// The most of each kind; by default what the subject suggests.
    pub sample: Option<usize>,
    /// Every FOM and find.
    pub all: bool,
}

/// What the checks showed.
#[derive(Debug, Default, Serialize)]
pub struct Findings {
    /// The mutants run by the plain route.
    pub checked: usize,
    /// The disagreements.
    pub mismatches: usize,
    /// The FOMs that the run lists.
    pub foms: usize,
    /// Those that were checked.
    pub foms_checked: usize,
    /// The finds that the run lists.
    pub finds: usize,
    /// Those that were checked.
    pub finds_checked: usize,
    /// The random HOMs run by both routes.
    pub random_homs_checked: usize,
    /// The first disagreements.
    pub problems: Vec<String>,
    /// The mutants that some test kills only by the step budget. These are no mismatches.
    pub step_budget_kills: Vec<String>,
}

impl Findings {
    fn disagree(&mut self, problem: String) {
        self.mismatches += 1;
        if self.problems.len() < MAX_LISTED {
            self.problems.push(problem);
        }
    }

    /// Checks items in parallel, and returns their number.
    fn check<T: Sync>(
        &mut self,
        items: &[T],
        observer: &dyn Observer,
        name: impl Fn(&T) -> String,
        check: impl Fn(&T) -> Result<Check> + Sync,
    ) -> Result<usize> {
        let checks = items
            .par_iter()
            .with_max_len(1)
            .map(|item| check(item).inspect(|_| observer.advance(1, 0)));
        for (item, check) in items.iter().zip(checks.collect::<Result<Vec<Check>>>()?) {
            self.step_budget_kills
                .extend(check.step_budget.then(|| name(item)));
            check
                .problem
                .into_iter()
                .for_each(|problem| self.disagree(format!("{}: {problem}", name(item))));
        }
        self.checked += items.len();
        Ok(items.len())
    }
}

/// Checks a run's FOMs, its finds and its summary, and the fast route on random HOMs.
pub fn verify(
    run: &Run,
    sizes: Sizes,
    seed: u64,
    observer: &dyn Observer,
    findings: &mut Findings,
) -> Result<()> {
    let settings = run.manifest.settings;
    let subject = &*run.subject(if settings.is_some() {
        Purpose::Search
    } else {
        Purpose::Score
    })?;
    let usual = sizes.sample.unwrap_or(subject.plain_runs_to_try());
    let (size, rng) = (
        if sizes.all { usize::MAX } else { usual },
        &mut Rng::seed_from_u64(seed),
    );
    let (mut listed, mut killed) = (0, 0u64);
    for record in run.foms()? {
        listed += 1;
        killed += u64::from(record?.status == FomStatus::Killed);
    }
    let foms = sample(run.foms()?, listed, size, rng)?;
    findings.foms += listed;
    findings.foms_checked += findings.check(
        &foms,
        observer,
        |record| record.info.id.clone(),
        |record| check_fom(subject, record),
    )?;
    let mut counted = serde_json::Map::new();
    if run.manifest.summary["lists_every_fom"] != false {
        counted.extend([
            ("foms".into(), listed.into()),
            ("killed".into(), killed.into()),
        ]);
    }
    if let Some(settings) = settings {
        let mut counts = Counts::default();
        run.homs()?
            .try_for_each(|record| record.map(|record| counts.add(&record)))?;
        let finds = sample(run.homs()?, counts.found as usize, size, rng)?;
        findings.finds += counts.found as usize;
        counted.extend(
            serde_json::to_value(counts)?
                .as_object()
                .cloned()
                .unwrap_or_default(),
        );
        let pool = &subject::first_order(subject)?;
        let search = settings.search(subject, pool, &());
        let check = |record: &HomRecord| check_find(subject, search, &settings, record);
        findings.finds_checked +=
            findings.check(&finds, observer, |record| record.id.clone(), check)?;
        let of_trials = count_trial_finds(run, findings)?;
        let rows = sample(run.trial_finds(), of_trials, size, rng)?;
        let check_row = |row: &FindRow| {
            let record = row.record(subject)?;
            let differs = VerdictName::from(&record.verdict) != row.verdict;
            Ok(if differs {
                Check {
                    problem: Some("its verdict has changed".into()),
                    step_budget: false,
                }
            } else {
                check(&record)?
            })
        };
        findings.finds += of_trials;
        findings.finds_checked +=
            findings.check(&rows, observer, |row| row.id.clone(), check_row)?;
        let homs = random_homs(pool, usual.min(10_000), rng);
        let name = |hom: &Hom| {
            hom.iter()
                .map(|&fom| subject.fom_id(fom))
                .collect::<Vec<_>>()
                .join("+")
        };
        findings.random_homs_checked +=
            findings.check(&homs, observer, name, |hom| compare_routes(subject, hom))?;
    }
    for (key, value) in counted
        .into_iter()
        .filter(|(key, value)| run.manifest.summary[key] != *value)
    {
        findings.disagree(format!(
            "{}: `{key}` is {}, but the files give {value}",
            run::MANIFEST,
            run.manifest.summary[&key]
        ));
    }
    Ok(())
}

/// Counts the finds of a campaign's trials, and checks each trial's row against its file.
fn count_trial_finds(run: &Run, findings: &mut Findings) -> Result<usize> {
    let Some((campaign, at)) = &run.campaign else {
        return Ok(0);
    };
    let (subject, mut total) = (&campaign.plan.subjects[*at], 0);
    for (strategy, number) in campaign.plan.trials_of_a_subject() {
        let (row, mut counts) = (campaign.record(subject, strategy, number)?.row, (0, 0, 0));
        for find in campaign.finds(subject, strategy, number)? {
            let find = find?;
            counts.0 += 1;
            counts.1 += u64::from(find.decomposition == Decomposition::Minimal);
            counts.2 += u64::from(find.verdict == VerdictName::Killable);
        }
        if counts != (row.found, row.minimal, row.killable) {
            findings.disagree(format!(
                "trial {number} of `{}` on `{}`: its counts are not those of its finds",
                row.strategy, row.subject
            ));
        }
        total += counts.0 as usize;
    }
    Ok(total)
}

/// A seeded sample of `size` of the `count` records.
fn sample<T>(
    records: impl Iterator<Item = Result<T>>,
    count: usize,
    size: usize,
    rng: &mut Rng,
) -> Result<Vec<T>> {
    let mut chosen = vec![false; count];
    Permutation::new(count as u64, rng)
        .take(size)
        .for_each(|at| chosen[at as usize] = true);
    records
        .zip(chosen)
        .filter_map(|(record, chosen)| chosen.then_some(record))
        .collect()
}

/// HOMs of degree 2 to 4. Half of their FOMs lie near another, where mutants interact.
fn random_homs(pool: &Pool, count: usize, rng: &mut Rng) -> Vec<Hom> {
    let members = pool.members();
    let draw = |_| {
        let first = rng.random_range(0..members.len() as u32) as usize;
        let mut hom = Hom::from([members[first]]);
        for _ in 0..rng.random_range(1..4u32) {
            let near = members[(first + rng.random_range(1..100u32) as usize) % members.len()];
            hom.insert(if rng.random_bool(0.5) {
                near
            } else {
                random_fom(pool, rng)
            });
        }
        hom
    };
    let tries = if members.is_empty() {
        0
    } else {
        count.saturating_mul(50)
    };
    (0..tries)
        .map(draw)
        .filter(|hom| pool.admits(hom))
        .take(count)
        .collect()
}
