//! Files of machines and of suites.
//!
//! A machine format is a module with a `read` and a `write`, and a variant of [`Format`].

mod circuit;
mod dot;
mod error;
mod fsmlib;
mod kiss2;
mod model;
mod names;
pub mod suite;

use std::borrow::Cow;
use std::path::Path;

pub use circuit::MAX_INPUT_CLASSES;
pub use error::FormatError;
use error::Problem;
pub use model::{Counts, Kind, Model};

use crate::Machine;

/// The most states × inputs that a machine may have.
pub const MAX_CELLS: usize = 20_000_000;

/// A file format for machines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Graphviz's DOT, as LearnLib, AALpy and the Automata Wiki write it.
    Dot,
    /// KISS2, the format of the LGSynth91 circuits.
    Kiss2,
    /// FSMlib's tables.
    Fsmlib,
}

impl Format {
    /// Every format.
    pub const ALL: [Format; 3] = [Format::Dot, Format::Kiss2, Format::Fsmlib];

    /// The format's file extensions. The first is also its name.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Format::Dot => &["dot", "gv"],
            Format::Kiss2 => &["kiss2", "kiss"],
            Format::Fsmlib => &["fsm"],
        }
    }

    /// The format with this name or extension, in any letter case.
    pub fn named(name: &str) -> Option<Format> {
        let has_it = |format: &Format| {
            format
                .extensions()
                .iter()
                .any(|e| e.eq_ignore_ascii_case(name))
        };
        Self::ALL.into_iter().find(has_it)
    }

    /// The format that a file's extension stands for.
    pub fn of(path: &Path) -> Result<Format, FormatError> {
        let format = path
            .extension()
            .and_then(|extension| Self::named(extension.to_str()?));
        format.ok_or_else(|| {
            Problem::new("a machine's file name must end in .dot, .gv, .kiss2, .kiss or .fsm")
                .in_file(path)
        })
    }
}

/// What the user adds to a file when reading it.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The initial state's name. It overrides the file's.
    pub initial: Option<String>,
}

/// Reads a machine in the format of its file's extension.
pub fn read(path: &Path, options: &ReadOptions) -> Result<Model, FormatError> {
    parse(&read_text(path)?, Format::of(path)?, path, options)
}

/// Reads a machine from text. The path is only used in messages.
pub fn parse(
    text: &str,
    format: Format,
    path: &Path,
    options: &ReadOptions,
) -> Result<Model, FormatError> {
    let text = tidy(text);
    let draft = match format {
        Format::Dot => dot::read(&text),
        Format::Kiss2 => kiss2::read(&text),
        Format::Fsmlib => fsmlib::read(&text),
    };
    draft
        .and_then(|draft| Model::new(draft, path, options))
        .map_err(|problem| problem.in_file(path))
}

/// A model as the text of a file that reads back with the same names and behaviour.
pub fn write(model: &Model, format: Format) -> Result<String, FormatError> {
    match format {
        Format::Dot => Ok(dot::write(model)),
        Format::Kiss2 => Ok(kiss2::write(model)),
        Format::Fsmlib => fsmlib::write(model),
    }
}

/// A machine as the text of a DOT file that reads back with the same names and behaviour.
pub fn to_dot(machine: &Machine) -> String {
    dot::write(&Model::from(machine))
}

fn read_text(path: &Path) -> Result<String, FormatError> {
    std::fs::read_to_string(path).map_err(|error| FormatError::unreadable(path, error))
}

/// The text without a byte-order mark, and with one kind of line end.
fn tidy(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}
