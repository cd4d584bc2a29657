//! `homhunt compose`.

use crate::compose::{self, ComposedDegree, Composer, Parts, Tried};
use crate::context::Context;
use crate::failure::bad_input;
use crate::files::write_json;
use crate::progress::Progress;
use crate::run::{self, Counts, FirstOrder, HomRecord, Manifest, Run, RunFolder};
use crate::settings::{Settings, trial_rng};
use crate::subject::{self, Purpose};
use crate::text::{BOLD, count, counted, printable, quoted};
use anyhow::Result;
use homhunt_search::{Decomposition, Hom};
use serde::Serialize;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// A search or a campaign
    run: PathBuf,
    /// The most FOMs in a composition
    #[arg(long, value_name = "N", default_value_t = compose::MAX_DEGREE as u8, value_parser = clap::value_parser!(u8).range(3..=homhunt_search::MAX_DEGREE as i64))]
    max_degree: u8,
    /// The most compositions to try, spread evenly over the degrees
    #[arg(long, value_name = "N", default_value_t = 50_000, value_parser = clap::value_parser!(u64).range(1..=2_000_000))]
    budget: u64,
    /// The folder of the new run [default: a new one under homhunt.out]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Serialize)]
struct Summary {
    run: PathBuf,
    subject: String,
    #[serde(flatten)]
    first_order: FirstOrder,
    /// The minimal finds that were joined.
    parts: usize,
    /// The compositions that were tried.
    explored: u64,
    /// Those that are finds.
    #[serde(flatten)]
    counts: Counts,
    degrees: Vec<ComposedDegree>,
    /// The searches' own finds of degree 3 or more, and those that are no union of the parts.
    higher_finds: u64,
    unreached: u64,
    notes: Vec<String>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let runs = Run::open_each(&args.run)?;
    let folder = RunFolder::create(
        args.out.as_deref(),
        &format!("{}-compose", runs[0].manifest.subject.name),
    )?;
    let mut summaries = Vec::new();
    for run in &runs {
        let out = run.own_folder_in(folder.path(), runs.len());
        crate::files::create_folder(&out)?;
        summaries.push(compose(run, &out, &args, context.seed)?);
    }
    let text = || summaries.iter().map(text).collect::<Vec<_>>().join("\n\n");
    match &summaries[..] {
        [one] => context.print(one, text),
        all => context.print(&serde_json::json!({ "subjects": all }), text),
    }
}

fn compose(run: &Run, out: &Path, args: &Args, seed: u64) -> Result<Summary> {
    let searched = run.manifest.settings.ok_or_else(|| {
        bad_input(format!(
            "{} is a score and has no HOMs to compose",
            run.folder.display()
        ))
    })?;
    let settings = Settings {
        budget: Some(args.budget),
        max_degree: args.max_degree.into(),
        ..searched
    };
    let subject = &*run.subject(Purpose::Search)?;
    let pool = &subject::first_order(subject)?;
    let (mut parts, mut higher) = (Vec::<Hom>::new(), Vec::<Hom>::new());
    for record in run.homs()? {
        let record = record?;
        let hom = run::resolve(subject, &record.foms)?;
        higher.extend((hom.degree() > 2 && run.campaign.is_none()).then(|| hom.clone()));
        parts.extend(record.minimal.then_some(hom));
    }
    let (known, mut higher_finds, mut unreached) = (Parts::new(parts.iter().cloned()), 0, 0);
    for hom in higher
        .into_iter()
        .map(Ok)
        .chain(run.trial_finds().map(|row| row.map(|row| row.foms)))
    {
        let hom = hom?;
        higher_finds += u64::from(hom.degree() > 2);
        unreached += u64::from(hom.degree() > 2 && !known.reach(&hom));
    }
    let composed = {
        let observer = &Progress::new("Composing", Some(args.budget));
        let search = settings.search(subject, pool, observer);
        let rng = &mut trial_rng(seed, &subject.overview().code_hash, "compose", 1);
        Composer {
            max_degree: settings.max_degree,
            budget: args.budget,
        }
        .compose(search, &parts, rng)?
    };
    // Its parts are finds, and they cover it.
    let finds: Vec<_> = composed
        .finds
        .into_iter()
        .map(|hom| (hom, Decomposition::Full))
        .collect();
    let mut notes = subject.overview().notes.clone();
    let summary = Summary {
        run: out.into(),
        subject: run
            .campaign
            .as_ref()
            .map_or(&subject.overview().name, |(campaign, at)| {
                &campaign.plan.subjects[*at].name
            })
            .clone(),
        first_order: run::write_pool(out, subject, pool, false, &mut notes)?,
        parts: parts.len(),
        explored: composed
            .degrees
            .iter()
            .map(|each| each.sharing.tried + each.independent.tried)
            .sum(),
        counts: HomRecord::write_all(out, subject, pool, &finds, |_, _| {})?,
        degrees: composed.degrees,
        higher_finds,
        unreached,
        notes,
    };
    subject.save(out)?;
    write_json(&out.join(compose::FILE), &summary.degrees)?;
    let manifest = Manifest {
        command: "compose".into(),
        complete: true,
        settings: Some(settings),
        summary: serde_json::to_value(&summary)?,
        ..run.manifest.clone()
    };
    write_json(&out.join(run::MANIFEST), &manifest)?;
    Ok(summary)
}

fn text(summary: &Summary) -> String {
    let cell = |tried: Tried| {
        format!(
            "{:>28}",
            format!("{} of {}", count(tried.found), count(tried.tried))
        )
    };
    let mut lines = vec![
        format!(
            "{BOLD}{}{BOLD:#}: joined {}",
            printable(&summary.subject),
            counted(summary.parts, "minimal find")
        ),
        super::describe::first_order(&summary.first_order),
        format!(
            "\n{} of {} are still finds. None of them is minimal.",
            count(summary.counts.found),
            counted(summary.explored, "composition")
        ),
        format!(
            "  degree{:>28}{:>28}",
            "parts share a variable", "parts share none"
        ),
    ];
    for each in &summary.degrees {
        let sampled = if each.exhaustive { "" } else { "  (a sample)" };
        lines.push(format!(
            "  {:>6}{}{}{sampled}",
            each.degree,
            cell(each.sharing),
            cell(each.independent)
        ));
    }
    lines.push(format!(
        "\nThe searches themselves had {} above degree 2; {} of those cannot be composed from these parts.", counted(summary.higher_finds, "find"), count(summary.unreached)
    ));
    lines.push(format!(
        "The compositions are in {}.",
        quoted(&summary.run.join(run::HOMS))
    ));
    lines.join("\n")
}
