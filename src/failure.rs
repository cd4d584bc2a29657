//! Errors that have an exit code of their own. Any other error exits with 1.

/// Why a command failed, where a script can tell the reasons apart.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Bad usage or input: exit code 2.
    #[error("{0}")]
    BadInput(String),
    /// A check that was asked for failed: exit code 3.
    #[error("{0}")]
    CheckFailed(String),
    /// The tests fail on the original: exit code 4.
    #[error("{0}")]
    TestsFail(String),
    /// Ctrl-C: exit code 130, as shells expect.
    #[error("{0}")]
    Interrupted(String),
}

/// An error for bad usage or input.
pub fn bad_input(cause: impl ToString) -> anyhow::Error {
    Failure::BadInput(cause.to_string()).into()
}

/// The exit code for an error.
pub fn exit_code(error: &anyhow::Error) -> u8 {
    match error.downcast_ref() {
        Some(Failure::BadInput(_)) => 2,
        Some(Failure::CheckFailed(_)) => 3,
        Some(Failure::TestsFail(_)) => 4,
        Some(Failure::Interrupted(_)) => 130,
        None => 1,
    }
}
