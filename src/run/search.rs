//! Writing a search's run folder.

use super::homs::is_hurried;
use super::{HomRecord, MANIFEST, Manifest, SearchSummary, matrix_hash, write_pool};
use crate::settings::{ObjectiveName, Settings};
use crate::subject::Subject;
use anyhow::{Result, ensure};
use homhunt_search::{Ending, Hom, Pool, Trial};
use std::path::Path;
use std::time::{Duration, Instant};

/// A trial that has ended, with what it ran on.
pub struct FinishedSearch<'a> {
    /// What was searched.
    pub subject: &'a dyn Subject,
    /// Its first-order matrix.
    pub pool: &'a Pool,
    /// The strategy's name.
    pub strategy: &'a str,
    /// Its parameters.
    pub parameters: serde_json::Map<String, serde_json::Value>,
    /// The trial's settings.
    pub settings: Settings,
    /// What came of it.
    pub trial: Trial,
    /// The time that the subject and its matrix took.
    pub building: Duration,
    /// When the whole work began.
    pub started: Instant,
    /// Whether it is stored even if Ctrl-C has cut it short.
    pub may_be_incomplete: bool,
}

impl FinishedSearch<'_> {
    /// Decides the verdicts and writes every file. `each` sees every find, in order.
    pub fn write(
        self,
        folder: &Path,
        manifest: Manifest,
        all_killers: bool,
        each: impl FnMut(&Hom, &HomRecord) + Send,
    ) -> Result<SearchSummary> {
        let Self {
            subject,
            pool,
            settings,
            trial,
            ..
        } = self;
        let overview = subject.overview();
        let finds: Vec<_> = trial
            .finds
            .into_iter()
            .map(|find| (find.hom, find.decomposition))
            .collect();
        let mut notes = overview.notes.clone();
        let ((counts, matrix_hash), first_order) = rayon::join(
            || {
                (
                    HomRecord::write_all(folder, subject, pool, &finds, each),
                    matrix_hash(pool),
                )
            },
            || {
                subject
                    .save(folder)
                    .and_then(|()| write_pool(folder, subject, pool, all_killers, &mut notes))
            },
        );
        let counts = counts?;
        let ending = if is_hurried(subject) {
            Ending::Interrupted
        } else {
            trial.ending
        };
        ensure!(
            self.may_be_incomplete || ending != Ending::Interrupted,
            "interrupted"
        );
        let summary = SearchSummary {
            run: folder.into(),
            subject: overview.name.clone(),
            operators: overview.operators.clone(),
            strategy: self.strategy.into(),
            parameters: self.parameters,
            objective: settings.objective,
            first_order: first_order?,
            matrix_hash,
            explored: trial.explored,
            subtle: (settings.objective == ObjectiveName::Subtle).then_some(counts.found),
            counts,
            complete_to_degree: trial.complete_to_degree,
            ending,
            complete: ending != Ending::Interrupted,
            steps: trial.steps,
            used_footprints: trial.used_footprints,
            tests_executed: trial.tests_executed,
            building_seconds: self.building.as_secs_f64(),
            running_seconds: trial.running.as_secs_f64(),
            searching_seconds: (trial.elapsed - trial.running).as_secs_f64(),
            seconds: self.started.elapsed().as_secs_f64(),
            notes,
            details: overview.details.clone(),
        };
        let manifest = Manifest {
            complete: summary.complete,
            settings: Some(settings),
            summary: serde_json::to_value(&summary)?,
            ..manifest
        };
        crate::files::write_json(&folder.join(MANIFEST), &manifest)?;
        Ok(summary)
    }
}
