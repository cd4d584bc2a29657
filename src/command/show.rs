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
    /// The id of a HOM in homs.jsonl, or of a FOM in mutants.jsonl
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
    let (run, id) = (Run::open(&args.run)?, args.id.trim());
    let find = run
        .homs()?
        .find(|record| {
            record
                .as_ref()
                .map_or(true, |record| record.id.eq_ignore_ascii_case(id))
        })
        .transpose()?;
    let ids = find
        .as_ref()
        .map_or_else(|| vec![id.to_owned()], |find| find.foms.clone());
    let wanted = |record: &Result<FomRecord>| {
        record.as_ref().map_or(true, |record| {
            ids.iter()
                .any(|id| id.eq_ignore_ascii_case(&record.info.id))
        })
    };
    let mutants: Vec<FomRecord> = run
        .foms()?
        .filter(wanted)
        .take(ids.len())
        .collect::<Result<_>>()?;
    if mutants.len() < ids.len() {
        let folder = run.folder.display();
        return Err(bad_input(format!(
            "{folder} has no mutant `{id}`; the ids are in its {} and {}",
            run::HOMS,
            run::MUTANTS
        )));
    }
    let subject = &*run.subject(Purpose::List)?;
    let mutant = run::resolve(
        subject,
        &mutants
            .iter()
            .map(|record| &record.info.id)
            .collect::<Vec<_>>(),
    )?;
    let fom = find.is_none().then(|| mutants[0].clone());
    let survivor = fom
        .as_ref()
        .is_some_and(|fom| fom.status != FomStatus::Killed);
    let verdict = survivor.then(|| subject.verdict(&mutant)).transpose()?;
    let shown = Shown {
        find,
        fom,
        verdict,
        mutants,
        diff: subject.diff(&mutant)?,
    };
    context.print(&shown, || text(&shown, &run))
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
