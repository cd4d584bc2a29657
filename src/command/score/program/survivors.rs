//! The survivors by file and line.

use super::{Fate, File};
use crate::subject::Subject;
use crate::text::{brief, count, printable};
use anyhow::Result;
use homhunt_search::FomId;
use std::cmp::Reverse;
use std::io::Write;

/// The number of files in the summary.
const SHOWN: usize = 10;

fn survivors<'a>(file: &'a File<'_>) -> impl Iterator<Item = (FomId, Fate)> + 'a {
    let fates = file.foms.iter().copied();
    fates.filter(|&(_, fate)| matches!(fate, Fate::Survived | Fate::NotReached))
}

/// One line each, in the form of a compiler's messages, which editors follow.
pub fn write(out: &mut dyn Write, subject: &dyn Subject, files: &[File<'_>]) -> Result<()> {
    for (fom, fate) in files.iter().flat_map(survivors) {
        let info = subject.fom(fom);
        let [original, replacement] = [&info.original, &info.replacement]
            .map(|text| brief(&text.split_whitespace().collect::<Vec<_>>().join(" "), 100));
        let (location, fate) = (printable(&info.location), fate.name());
        writeln!(
            out,
            "{location}: {fate}: [{original}] becomes [{replacement}] ({})",
            info.id
        )?;
    }
    Ok(())
}

/// A table of the files with the most survivors.
pub fn by_file(files: &[File<'_>]) -> Vec<String> {
    let mut rows: Vec<_> = files
        .iter()
        .map(|file| (survivors(file).count(), file))
        .collect();
    rows.retain(|&(survived, _)| survived > 0);
    rows.sort_by_key(|&(survived, _)| Reverse(survived));
    let mut lines = Vec::new();
    lines.extend(rows.first().map(|_| {
        format!(
            "\n{:>10}{:>13}{:>8}  file",
            "survived", "not reached", "FOMs"
        )
    }));
    for &(survived, file) in rows.iter().take(SHOWN) {
        let unreached = survivors(file).filter(|&(_, fate)| fate == Fate::NotReached);
        let [survived, unreached, foms] = [survived, unreached.count(), file.foms.len()].map(count);
        lines.push(format!(
            "{survived:>10}{unreached:>13}{foms:>8}  {}",
            printable(file.path)
        ));
    }
    lines.extend((rows.len() > SHOWN).then(|| format!("  and {} more", count(rows.len() - SHOWN))));
    lines
}
