//! Files of machines and of suites.
//!
//! A machine format is a module with a `read` and a `write`, and a line in the list that makes [`Format`].

mod circuit;
mod dot;
mod draft;
mod error;
mod fsmlib;
mod kiss2;
mod model;
mod names;
pub mod suite;

use std::borrow::Cow;
use std::path::Path;

pub use circuit::MAX_INPUT_CLASSES;
use draft::Draft;
pub use error::FormatError;
use error::Problem;
pub use model::{Counts, Kind, Model};

use crate::Machine;

/// The most states × inputs that a machine may have.
pub const MAX_CELLS: usize = 20_000_000;

/// Makes [`Format`] from each format's variant, module and file extensions.
macro_rules! formats {
    ($($(#[$doc:meta])* $name:ident: $module:ident $extensions:tt,)+) => {
        /// A file format for machines.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Format {
            $($(#[$doc])* $name,)+
        }

        impl Format {
            /// Every format.
            pub const ALL: [Format; [$(Format::$name),+].len()] = [$(Format::$name),+];

            /// The format's file extensions. The first is also its name.
            pub fn extensions(self) -> &'static [&'static str] {
                match self { $(Format::$name => &$extensions,)+ }
            }

            fn read(self, text: &str) -> Result<Draft, Problem> {
                match self { $(Format::$name => $module::read(text),)+ }
            }
        }

        /// A model as the text of a file that reads back with the same names and behaviour.
        pub fn write(model: &Model, format: Format) -> Result<String, FormatError> {
            match format { $(Format::$name => $module::write(model),)+ }
        }
    };
}

formats! {
    /// Graphviz's DOT, as LearnLib, AALpy and the Automata Wiki write it.
    Dot: dot ["dot", "gv"],
    /// KISS2, the format of the LGSynth91 circuits.
    Kiss2: kiss2 ["kiss2", "kiss"],
    /// FSMlib's tables.
    Fsmlib: fsmlib ["fsm"],
}

impl Format {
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
            let endings: Vec<_> = Self::ALL
                .iter()
                .flat_map(|it| it.extensions())
                .copied()
                .collect();
            let (last, others) = endings.split_last().expect("there are formats");
            Problem::new(format!(
                "a machine's file name must end in .{} or .{last}",
                others.join(", .")
            ))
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
    format
        .read(&tidy(text))
        .and_then(|draft| Model::new(draft, path, options))
        .map_err(|problem| problem.in_file(path))
}

/// A machine as the text of a DOT file that reads back with the same names and behaviour.
pub fn to_dot(machine: &Machine) -> String {
    dot::text(&Model::from(machine))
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
