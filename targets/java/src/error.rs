//! What can go wrong with a Java subject.

use std::io;
use std::path::{Path, PathBuf};

/// A result with this crate's error.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a Java subject could not be opened or run. None of these is ever a kill.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The project or an option is wrong, and the user can correct it.
    #[error("{0}")]
    Input(String),
    /// A program that homhunt needs is absent or too old. The text says what to install.
    #[error("{0}")]
    MissingTool(String),
    /// A program that homhunt started has failed.
    #[error("{what}{}{output}", if output.is_empty() { "" } else { ":\n" })]
    Tool {
        /// What could not be done.
        what: String,
        /// What the program printed.
        output: String,
    },
    /// The project does not compile as it stands. The text is the compiler's.
    #[error("the project does not compile:\n{0}")]
    Compile(String),
    /// No test passes on the original. The text is the first failure.
    #[error("no test passes on the original program: {0}")]
    TestsFail(String),
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// The work was asked to stop.
    #[error("interrupted")]
    Interrupted,
    /// A fault of homhunt itself.
    #[error("internal fault: {0}")]
    Internal(String),
}

/// Names the file behind an I/O error: `fs::read(&path).at(&path)?`.
pub trait At<T> {
    /// Turns the error into [`Error::Io`].
    fn at(self, path: impl AsRef<Path>) -> Result<T>;
}

impl<T, E: Into<io::Error>> At<T> for std::result::Result<T, E> {
    fn at(self, path: impl AsRef<Path>) -> Result<T> {
        self.map_err(|cause| Error::Io {
            path: path.as_ref().to_owned(),
            cause: cause.into(),
        })
    }
}
