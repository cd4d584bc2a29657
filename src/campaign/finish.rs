//! The files that sum up a campaign whose work is all done.

use super::{Campaign, TrialRow};
use crate::failure::bad_input;
use crate::files::{write_json, write_rows};
use crate::run::{FORMAT, MANIFEST, SearchSummary};
use anyhow::Result;
use serde::Serialize;
use serde_json::json;
use std::path::PathBuf;

/// What `campaign` and `merge` print under `--json`.
#[derive(Debug, Serialize)]
pub struct CampaignSummary {
    /// The campaign's folder.
    pub run: PathBuf,
    /// Whether all of its work is done.
    pub complete: bool,
    /// For each subject, the summary of its reference list.
    pub subjects: Vec<SearchSummary>,
    /// The rows of `trials.csv`.
    pub trials: Vec<TrialRow>,
}

/// A row of `costs.csv`.
#[derive(Serialize)]
struct CostRow<'a> {
    subject: &'a str,
    strategy: &'a str,
    trial: u32,
    tests_executed: u64,
    building_seconds: f64,
    running_seconds: f64,
    searching_seconds: f64,
    isolated: bool,
}

/// Writes `trials.csv`, `costs.csv` and `run.json`.
pub fn finish(campaign: &Campaign) -> Result<CampaignSummary> {
    let plan = &campaign.plan;
    let mut summary = CampaignSummary {
        run: campaign.folder.clone(),
        complete: true,
        subjects: Vec::new(),
        trials: Vec::new(),
    };
    let mut costs = Vec::new();
    for subject in &plan.subjects {
        let reference: SearchSummary = campaign.reference(subject)?.summary()?;
        for (strategy, number) in plan.trials_of_a_subject() {
            let record = campaign.record(subject, strategy, number)?;
            let (row, cost) = (record.row, record.cost);
            if record.matrix_hash != reference.matrix_hash {
                return Err(bad_input(format!(
                    "trial {number} of `{}` on `{}` saw other first-order kills than the rest; the subject's tests do not behave the same everywhere",
                    row.strategy, row.subject
                )));
            }
            costs.push(CostRow {
                subject: &subject.name,
                strategy: &plan.strategies[strategy].name,
                trial: row.trial,
                tests_executed: cost.tests_executed,
                building_seconds: reference.building_seconds,
                running_seconds: cost.running_seconds,
                searching_seconds: cost.searching_seconds,
                isolated: plan.isolated,
            });
            summary.trials.push(row);
        }
        summary.subjects.push(SearchSummary {
            subject: subject.name.clone(),
            run: campaign.subject_folder(subject),
            ..reference
        });
    }
    write_rows(&campaign.folder.join("trials.csv"), &summary.trials)?;
    write_rows(&campaign.folder.join("costs.csv"), &costs)?;
    let manifest = json!({
        "format": FORMAT,
        "homhunt": env!("CARGO_PKG_VERSION"),
        "command": "campaign",
        "complete": true,
        "seed": plan.seed,
        "plan": plan,
        "summary": { "trials": summary.trials.len(), "subjects": summary.subjects },
    });
    write_json(&campaign.folder.join(MANIFEST), &manifest)?;
    Ok(summary)
}
