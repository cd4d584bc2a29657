//! Doing the work of a campaign that is not done yet.

use super::trial::Opened;
use super::{Campaign, PlannedSubject, Shard, Unit};
use crate::compose::{self, Composer};
use crate::failure::{Failure, bad_input};
use crate::files::{write_json, write_whole};
use crate::progress::{self, Keeper, Progress, search_error};
use crate::run::{self, FinishedSearch, Manifest};
use crate::settings::{Settings, trial_rng};
use crate::subject::{self, Purpose};
use anyhow::Result;
use homhunt_search::strategy::{Configured, Exact, Registry};
use homhunt_search::{Ending, Hom, Observer, Trial};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Does what is left of the campaign, or of one shard of it.
pub fn execute(campaign: &Campaign, shard: Option<Shard>, registry: &Registry) -> Result<()> {
    let plan = &campaign.plan;
    if let Some(shard) = shard {
        let folder = campaign.folder.join(Shard::FOLDER);
        crate::files::create_folder(&folder)?;
        write_whole(&folder.join(shard.file_name()), |_| Ok(()))?;
    }
    let mine = plan.units().enumerate().filter(|&(position, _)| {
        shard.is_none_or(|shard| Shard::of(position, shard.count) == shard)
    });
    let left: Vec<(&PlannedSubject, Unit)> = mine
        .map(|(_, unit)| unit)
        .filter(|&(subject, unit)| !campaign.is_done(subject, unit))
        .collect();
    let configure = |each: &super::PlannedStrategy| {
        registry
            .configure(&each.strategy, each.parameters.clone())
            .map_err(bad_input)
    };
    let trials = left
        .iter()
        .filter(|(_, unit)| *unit != Unit::Reference)
        .count() as u64;
    let worker = Worker {
        campaign,
        strategies: plan
            .strategies
            .iter()
            .map(configure)
            .collect::<Result<_>>()?,
        progress: Progress::new(
            "Trials: HOMs",
            Some(trials * plan.settings.budget.unwrap_or(0)),
        ),
        failed: AtomicBool::new(false),
    };
    let _keeper = Keeper::hold();
    for units in left.chunk_by(|a, b| a.0.folder == b.0.folder) {
        let result = worker.work_on(
            units[0].0,
            &units.iter().map(|&(_, unit)| unit).collect::<Vec<_>>(),
        );
        if progress::interrupted() {
            let folder = crate::text::quoted(&campaign.folder);
            return Err(Failure::Interrupted(format!("interrupted; the finished trials are kept, and the same command with --out {folder} goes on")).into());
        }
        result?;
    }
    Ok(())
}

struct Worker<'a> {
    campaign: &'a Campaign,
    strategies: Vec<Configured>,
    progress: Progress,
    /// One trial's error stops the others.
    failed: AtomicBool,
}

impl Observer for Worker<'_> {
    fn advance(&self, mutants: u64, _: u64) {
        self.progress.advance(mutants, 0);
    }

    fn is_cancelled(&self) -> bool {
        self.progress.is_cancelled() || self.failed.load(Relaxed)
    }
}

impl Worker<'_> {
    fn work_on(&self, planned: &PlannedSubject, units: &[Unit]) -> Result<()> {
        let (campaign, started) = (self.campaign, Instant::now());
        let subject = &*subject::open(&planned.spec, Purpose::Search, campaign.plan.seed)?;
        let (now, was) = (subject.overview(), &planned.overview);
        if (
            &now.code_hash,
            &now.tests_hash,
            &subject::foms_hash(subject),
        ) != (&was.code_hash, &was.tests_hash, &planned.foms_hash)
        {
            return Err(bad_input(format!(
                "subject `{}` changed while the campaign ran",
                planned.name
            )));
        }
        let mut pool = subject::first_order(subject)?;
        let (building, matrix_hash) = (started.elapsed(), &run::matrix_hash(&pool));
        let folder = campaign.subject_folder(planned).join("trials");
        crate::files::create_folder(&folder)?;
        let work = |pool: &_, unit| {
            let opened = Opened {
                campaign,
                planned,
                subject,
                pool,
                matrix_hash,
            };
            let result = match unit {
                Unit::Reference => self.reference(opened, building),
                Unit::Trial { strategy, number } => self.trial(opened, strategy, number),
            };
            result.inspect_err(|_| self.failed.store(true, Relaxed))
        };
        if campaign.plan.isolated {
            return units
                .iter()
                .take_while(|_| !self.is_cancelled())
                .try_for_each(|&unit| {
                    subject.target().forget();
                    pool.forget();
                    work(&pool, unit)
                });
        }
        // Each thread takes whole units, so that no more are in memory than there are threads.
        let next = AtomicUsize::new(0);
        let take_turns = |_: rayon::BroadcastContext<'_>| {
            let mine = std::iter::from_fn(|| units.get(next.fetch_add(1, Relaxed)));
            mine.take_while(|_| !self.is_cancelled())
                .try_for_each(|&unit| work(&pool, unit))
        };
        rayon::broadcast(take_turns).into_iter().collect()
    }

    /// One search, or `None` if it was cut short and so must be done again.
    fn search(
        &self,
        opened: Opened<'_>,
        settings: &Settings,
        observer: &dyn Observer,
        strategy: (&str, &dyn homhunt_search::Strategy),
        number: u32,
    ) -> Result<Option<Trial>> {
        let search = settings.search(opened.subject, opened.pool, observer);
        let mut rng = trial_rng(
            self.campaign.plan.seed,
            &opened.planned.overview.code_hash,
            strategy.0,
            number,
        );
        let trial = search
            .run(strategy.1, &mut rng)
            .map_err(|fault| search_error(fault.into()))?;
        Ok((trial.ending != Ending::Interrupted).then_some(trial))
    }

    fn trial(&self, opened: Opened<'_>, strategy: usize, number: u32) -> Result<()> {
        let plan = &self.campaign.plan;
        let named = (
            &*plan.strategies[strategy].name,
            &*self.strategies[strategy].strategy,
        );
        let Some(trial) = self.search(opened, &plan.settings, self, named, number)? else {
            return Ok(());
        };
        self.advance(plan.settings.budget.unwrap_or(0) - trial.explored, 0);
        opened.store(strategy, number, &trial)
    }

    fn reference(&self, opened: Opened<'_>, building: Duration) -> Result<()> {
        let Opened {
            campaign,
            planned,
            subject,
            pool,
            ..
        } = opened;
        let (plan, folder) = (&campaign.plan, &campaign.subject_folder(planned));
        let settings = Settings {
            budget: None,
            max_degree: plan.reference_degree,
            ..plan.settings
        };
        let started = Instant::now() - building;
        let Some(trial) =
            self.search(opened, &settings, &Progress::hidden(), ("exact", &Exact), 1)?
        else {
            return Ok(());
        };
        let parts: Vec<Hom> = trial
            .finds
            .iter()
            .filter(|find| find.is_minimal())
            .map(|find| find.hom.clone())
            .collect();
        let search = settings.search(subject, pool, &());
        // Every campaign pays for this, so it takes a tenth of one trial's budget.
        let composer = Composer {
            max_degree: compose::MAX_DEGREE,
            budget: plan.settings.budget.unwrap_or(0) / 10,
        };
        let composed = composer.compose(
            search,
            &parts,
            &mut trial_rng(plan.seed, &planned.overview.code_hash, "compose", 1),
        )?;
        write_json(&folder.join(compose::FILE), &composed.degrees)?;
        let manifest = Manifest::new("search", &planned.spec, subject, plan.seed)?;
        let finished = FinishedSearch {
            subject,
            pool,
            strategy: "exact",
            parameters: Default::default(),
            settings,
            trial,
            building,
            started,
            may_be_incomplete: false,
        };
        finished.write(folder, manifest, false, |_, _| {}).map(drop)
    }
}
