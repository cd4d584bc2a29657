//! What a program that catches Ctrl-C can ask of this crate.

use crate::error::{At, Error, Result};
use crate::sealed;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::TempDir;

static STOPPED: AtomicBool = AtomicBool::new(false);
static FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Makes all generation of tests and witnesses fail with [`Error::Interrupted`] from now on.
pub fn stop_generating() {
    STOPPED.store(true, Relaxed);
}

pub(crate) fn check() -> Result<()> {
    if STOPPED.load(Relaxed) {
        Err(Error::Interrupted)
    } else {
        Ok(())
    }
}

/// Ends the process at once, but for removing every [`Scratch`].
pub fn exit(code: i32) -> ! {
    // The lock is kept, so that no other thread makes a folder or goes on to report the loss of one.
    let folders = folders();
    folders.iter().for_each(|folder| sealed::remove(folder));
    std::process::exit(code)
}

fn folders() -> MutexGuard<'static, Vec<PathBuf>> {
    FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A temporary folder that is removed when it is dropped, and by [`exit`].
pub struct Scratch(TempDir);

impl Scratch {
    /// Makes one. The paths of all have the same length.
    pub fn new() -> Result<Self> {
        let mut folders = folders();
        let folder = TempDir::with_prefix("homhunt-").at(std::env::temp_dir())?;
        folders.push(folder.path().into());
        Ok(Self(folder))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        self.0.path()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        folders().retain(|folder| folder != self.path());
    }
}
