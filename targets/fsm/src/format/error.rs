//! What can be wrong with a file, and where.

use std::io;
use std::path::{Path, PathBuf};

/// A file that cannot be read, or cannot be used as asked. Always the user's to fix.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {message}", path.display(), line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct FormatError {
    /// The file.
    pub path: PathBuf,
    /// The line, counted from 1, where one is to blame.
    pub line: Option<usize>,
    /// What is wrong.
    pub message: String,
}

impl FormatError {
    pub(super) fn unreadable(path: &Path, error: io::Error) -> Self {
        let message = match error.kind() {
            io::ErrorKind::InvalidData => "the file is not UTF-8 text; save it as UTF-8".to_owned(),
            _ => format!("cannot read the file: {error}"),
        };
        Problem::new(message).in_file(path)
    }
}

/// A [`FormatError`] from a reader, which sees text and no file.
#[derive(Clone, Debug)]
pub(super) struct Problem {
    line: Option<usize>,
    message: String,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Problem {
            line: None,
            message: message.into(),
        }
    }

    pub fn at(line: usize, message: impl Into<String>) -> Self {
        Problem {
            line: Some(line),
            message: message.into(),
        }
    }

    pub fn in_file(self, path: &Path) -> FormatError {
        FormatError {
            path: path.to_owned(),
            line: self.line,
            message: self.message,
        }
    }
}
