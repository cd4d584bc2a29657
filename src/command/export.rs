//! `homhunt export`.

use crate::context::Context;
use crate::failure::bad_input;
use crate::progress::Progress;
use crate::run::{self, Run};
use crate::subject::{Purpose, Subject};
use crate::text::{count, counted};
use anyhow::Result;
use homhunt_search::{Hom, Observer};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The most that is written without `--all`.
const MAX_BYTES: usize = 100_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// A run folder
    run: PathBuf,
    /// The HOMs or FOMs to write [default: every HOM of the run]
    ids: Vec<String>,
    /// The folder to write ID.dot or ID.patch files in
    #[arg(long, value_name = "DIR", visible_alias = "out")]
    to: PathBuf,
    /// Write the first-order mutants instead of the HOMs
    #[arg(long)]
    foms: bool,
    /// Write them even where they take over 100 MB
    #[arg(long)]
    all: bool,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let runs = if args.ids.is_empty() {
        Run::open_each(&args.run)?
    } else {
        vec![Run::open_one(&args.run)?]
    };
    let mut exported = 0;
    for run in &runs {
        exported += export(run, &run.own_folder_in(&args.to, runs.len()), &args)?;
    }
    let summary = serde_json::json!({ "to": args.to, "exported": exported });
    context.print(&summary, || {
        format!(
            "Wrote {} in {}",
            counted(exported, "file"),
            args.to.display()
        )
    })
}

fn export(run: &Run, to: &Path, args: &Args) -> Result<usize> {
    let subject = &*run.subject(Purpose::List)?;
    let mutants = chosen(args, run, subject)?;
    if !args.all {
        check_size(&mutants, subject)?;
    }
    let path = |id: &str| to.join(format!("{id}.{}", subject.overview().export_extension));
    // Exporting twice is harmless, but a file with other content is the user's.
    mutants
        .par_iter()
        .filter(|(id, _)| path(id).exists())
        .try_for_each(|(id, mutant)| {
            let same = std::fs::read(path(id)).ok() == Some(subject.export(mutant)?);
            if same {
                Ok(())
            } else {
                crate::files::ensure_absent(&path(id))
            }
        })?;
    crate::files::create_folder(to)?;
    let progress = Progress::new("Writing", Some(mutants.len() as u64));
    mutants.par_iter().try_for_each(|(id, mutant)| {
        progress.advance(1, 0);
        crate::files::write_unsynced(
            &path(id),
            |out| Ok(out.write_all(&subject.export(mutant)?)?),
        )
    })?;
    Ok(mutants.len())
}

/// The mutants to write, by their ids as homhunt spells them, which are safe as file names.
fn chosen(args: &Args, run: &Run, subject: &dyn Subject) -> Result<BTreeMap<String, Hom>> {
    let mut wanted: BTreeMap<String, &String> = args
        .ids
        .iter()
        .map(|id| (run::spelt_id(id).to_ascii_lowercase(), id))
        .collect();
    let mut mutants = BTreeMap::new();
    let mut add = |ids: &[String]| -> Result<()> {
        let mutant = run::resolve(subject, ids)?;
        let ids: Vec<String> = mutant.iter().map(|&fom| subject.fom_id(fom)).collect();
        mutants.insert(
            if let [id] = &ids[..] {
                id.clone()
            } else {
                run::hom_id(&ids)
            },
            mutant,
        );
        Ok(())
    };
    if args.ids.is_empty() && (args.foms || run.manifest.settings.is_none()) {
        run.foms()?.try_for_each(|record| add(&[record?.info.id]))?;
    } else if args.ids.is_empty() {
        run.homs()?.try_for_each(|record| add(&record?.foms))?;
    } else {
        for record in run.homs_named(&Vec::from_iter(wanted.keys().cloned()))? {
            wanted.remove(&record.id);
            add(&record.foms)?;
        }
        for row in run
            .trial_finds()
            .take(if wanted.is_empty() { 0 } else { usize::MAX })
        {
            let row = row?;
            if wanted.remove(&row.id).is_some() {
                add(&row.record(subject)?.foms)?;
            }
        }
        wanted
            .into_values()
            .try_for_each(|id| add(std::slice::from_ref(id)))?;
    }
    Ok(mutants)
}

/// Estimates the size from mutants at even steps.
fn check_size(mutants: &BTreeMap<String, Hom>, subject: &dyn Subject) -> Result<()> {
    let sample = mutants.values().step_by(mutants.len() / 20 + 1);
    let sizes: Vec<usize> = sample
        .map(|mutant| Ok(subject.export(mutant)?.len()))
        .collect::<Result<_>>()?;
    let bytes = sizes.iter().sum::<usize>() * mutants.len() / sizes.len().max(1);
    if bytes > MAX_BYTES {
        let (files, size) = (counted(mutants.len(), "file"), count(bytes / 1_000_000));
        return Err(bad_input(format!(
            "these {files} would take about {size} MB; name the ids that you want, or pass --all"
        )));
    }
    Ok(())
}
