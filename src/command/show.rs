//! `homhunt show`.

use super::describe;
use crate::context::Context;
use crate::failure::bad_input;
use crate::run::{self, FomRecord, FomStatus, HomRecord, Run};
use crate::subject::{Purpose, Verdict};
use crate::text::{BOLD, coloured, counted, printable};
use anyhow::Result;
use homhunt_search::Decomposition;
use serde::Serialize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A run folder
    run: PathBuf,
    /// The id of a FOM in mutants.jsonl or of a HOM in homs.jsonl, or the ids of such a HOM's FOMs joined by +
    id: String,
}

#[derive(Serialize)]
struct Shown {
    #[serde(flatten)]
    find: Option<HomRecord>,
    #[serde(flatten)]
    fom: Option<FomRecord>,
    /// For a FOM that no test kills.
    #[serde(flatten)]
    verdict: Option<Verdict>,
    mutants: Vec<FomRecord>,
    diff: String,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let id = &run::spelt_id(&args.id);
    for run in Run::open_each(&args.run)? {
        if let Some(shown) = look_up(&run, id)? {
            return context.print(&shown, || text(&shown, &run));
        }
    }
    Err(bad_input(format!(
        "{} has no mutant `{}`; the ids are in its {} and {}",
        args.run.display(),
        args.id.trim(),
        run::HOMS,
        run::MUTANTS
    )))
}

/// The first item that is wanted, or the first error before it.
fn first<T>(
    mut items: impl Iterator<Item = Result<T>>,
    wanted: impl Fn(&T) -> bool,
) -> Result<Option<T>> {
    items
        .find(|item| item.as_ref().map_or(true, &wanted))
        .transpose()
}

fn look_up(run: &Run, id: &str) -> Result<Option<Shown>> {
    let same = |other: &str| other.eq_ignore_ascii_case(id);
    let listed = run.homs_named(&[id.into()])?.pop();
    let fom = match listed {
        Some(_) => None,
        None => run.foms_named(&[id.into()])?.pop(),
    };
    let of_a_trial = if fom.is_none() && listed.is_none() {
        first(run.trial_finds(), |row| same(&row.id))?
    } else {
        None
    };
    if fom.is_none() && listed.is_none() && of_a_trial.is_none() {
        return Ok(None);
    }
    let subject = &*run.subject(Purpose::List)?;
    let find = listed
        .map(Ok)
        .or(of_a_trial.map(|row| row.record(subject)))
        .transpose()?;
    let ids = find.as_ref().map_or_else(
        || fom.iter().map(|fom| fom.info.id.clone()).collect(),
        |find| find.foms.clone(),
    );
    let mutant = run::resolve(subject, &ids)?;
    let survivor = fom
        .as_ref()
        .is_some_and(|fom| fom.status != FomStatus::Killed);
    Ok(Some(Shown {
        find,
        fom,
        verdict: survivor.then(|| subject.verdict(&mutant)).transpose()?,
        mutants: run.foms_named(&ids)?,
        diff: subject.diff(&mutant)?,
    }))
}

fn text(shown: &Shown, run: &Run) -> String {
    let mut lines = Vec::new();
    if let (Some(find), Some(settings)) = (&shown.find, run.manifest.settings) {
        let class = match find.decomposition {
            Decomposition::Minimal => "minimal",
            Decomposition::Partial => "partially decomposable",
            Decomposition::Full => "fully decomposable",
        };
        lines.push(format!(
            "{BOLD}{}{BOLD:#}: a {class} {} of degree {}\n",
            find.id,
            settings.objective.noun(),
            find.degree
        ));
    }
    for record in &shown.mutants {
        let killers: Vec<String> = record
            .killed_by
            .iter()
            .take(3)
            .map(|name| printable(name))
            .collect();
        let more = if record.kills > killers.len() {
            ", ..."
        } else {
            ""
        };
        let fate = match record.status {
            FomStatus::Killed => format!(
                "killed by {} ({}{more})",
                counted(record.kills, "test"),
                killers.join(", ")
            ),
            FomStatus::Survived => "survived".into(),
            FomStatus::Equivalent => "equivalent".into(),
        };
        let info = &record.info;
        lines.push(format!(
            "{}\n  {} at {}; alone: {fate}",
            printable(&info.id),
            info.operator,
            printable(&info.location)
        ));
    }
    lines.push(format!("\n{}", coloured(&shown.diff)));
    lines.extend(
        shown
            .find
            .as_ref()
            .map(|find| &find.verdict)
            .or(shown.verdict.as_ref())
            .map(describe::verdict),
    );
    lines.join("\n")
}
