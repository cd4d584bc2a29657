//! The files that a score of a program has, beside those of every run.

mod matrix;
mod report;
mod survivors;

use crate::files::write_whole;
use crate::subject::{Place, Program, Subject};
use anyhow::Result;
use homhunt_search::{FomId, Hom};
use std::collections::BTreeMap;
use std::path::Path;

const SURVIVORS: &str = "survivors.txt";
const MATRIX: &str = "kill-matrix.csv";
const REPORT: &str = "mutation-report.json";

/// A source file with its FOMs, in the order of the text.
struct File<'a> {
    path: &'a str,
    source: &'a str,
    /// Where each line starts.
    lines: Vec<usize>,
    foms: Vec<(FomId, Fate)>,
}

impl<'a> File<'a> {
    fn new(place: &Place<'a>) -> Self {
        let source = place.source;
        let ends = source
            .match_indices(['\n', '\r'])
            .filter(|&(at, _)| !source[at..].starts_with("\r\n"));
        Self {
            path: place.path,
            source,
            lines: std::iter::once(0)
                .chain(ends.map(|(at, _)| at + 1))
                .collect(),
            foms: Vec::new(),
        }
    }

    /// The number, from 1, of the line that holds a byte.
    fn line_of(&self, offset: usize) -> usize {
        self.lines.partition_point(|&start| start <= offset)
    }
}

/// Writes the three files, and returns the lines that tell a person about them.
pub fn write(folder: &Path, subject: &dyn Subject, program: &dyn Program) -> Result<Vec<String>> {
    let fates: Vec<_> = FomId::all(subject.fom_count())
        .map(|fom| Fate::of(subject, program, fom))
        .collect::<Result<_>>()?;
    let mut by_path = BTreeMap::new();
    for (fom, &fate) in FomId::all(fates.len()).zip(&fates) {
        let place = program.place(fom);
        by_path
            .entry(place.path)
            .or_insert_with(|| File::new(&place))
            .foms
            .push((fom, fate));
    }
    let mut files: Vec<File<'_>> = by_path.into_values().collect();
    for file in &mut files {
        file.foms
            .sort_by_key(|&(fom, _)| program.place(fom).span.start);
    }
    write_whole(&folder.join(SURVIVORS), |out| {
        survivors::write(out, subject, &files)
    })?;
    write_whole(&folder.join(MATRIX), |out| {
        matrix::write(out, subject, program, &fates)
    })?;
    write_whole(&folder.join(REPORT), |out| {
        report::write(out, subject, program, &files)
    })?;
    let mut lines = survivors::by_file(&files);
    lines.push(format!(
        "The run folder has {SURVIVORS} (by file and line), {MATRIX} and {REPORT}."
    ));
    Ok(lines)
}

/// What became of a FOM.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Killed,
    Survived,
    NotReached,
    Equivalent,
}

impl Fate {
    fn of(subject: &dyn Subject, program: &dyn Program, fom: FomId) -> Result<Self> {
        Ok(match program.runs(fom) {
            runs if runs.iter().any(|(_, run)| run.kill.is_some()) => Self::Killed,
            _ if subject.is_equivalent(&Hom::from([fom]))? => Self::Equivalent,
            [] if program.covering(fom).is_empty() => Self::NotReached,
            _ => Self::Survived,
        })
    }

    fn name(self) -> &'static str {
        match self {
            Self::Killed => "killed",
            Self::Survived => "survived",
            Self::NotReached => "not reached",
            Self::Equivalent => "equivalent",
        }
    }
}
