//! `homhunt mutants`.

use crate::context::Context;
use crate::subject::{self, Purpose, Subject, SubjectSpec};
use crate::text::{brief, counted, printable};
use anyhow::Result;
use homhunt_search::FomId;
use serde::{Serialize, Serializer};
use std::io::{BufWriter, Write};

#[derive(clap::Args)]
pub struct Args {
    /// Print only the ids, one a line, as --only takes them
    #[arg(long, conflicts_with = "json")]
    ids: bool,
    #[command(flatten)]
    subject: SubjectSpec,
}

#[derive(Serialize)]
struct Listing<'a> {
    foms: usize,
    operators: &'a [String],
    notes: &'a [String],
    #[serde(serialize_with = "each_fom")]
    mutants: &'a dyn Subject,
}

fn each_fom<S: Serializer>(subject: &&dyn Subject, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(FomId::all(subject.fom_count()).map(|fom| subject.fom(fom)))
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let subject = &*subject::open(&args.subject, Purpose::List, context.seed)?;
    let (foms, overview) = (subject.fom_count(), subject.overview());
    if context.json {
        let listing = Listing {
            foms,
            operators: &overview.operators,
            notes: &overview.notes,
            mutants: subject,
        };
        return context.print(&listing, String::new);
    }
    let mut out = BufWriter::new(std::io::stdout().lock());
    for fom in FomId::all(foms) {
        if args.ids {
            writeln!(out, "{}", subject.fom_id(fom))?;
        } else {
            let info = subject.fom(fom);
            let [location, original, replacement] =
                [&info.location, &info.original, &info.replacement].map(|text| brief(text, 200));
            writeln!(
                out,
                "{}\t{location}\t[{original}] becomes [{replacement}]",
                info.id
            )?;
        }
    }
    out.flush()?;
    for note in &overview.notes {
        writeln!(std::io::stderr(), "Note: {}", printable(note))?;
    }
    Ok(writeln!(
        std::io::stderr(),
        "{} by {}",
        counted(foms, "FOM"),
        overview.operators.join(", ")
    )?)
}
