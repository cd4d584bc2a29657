//! Claiming a folder for a new run.

use crate::failure::bad_input;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

const DEFAULT_PARENT: &str = "homhunt.out";
const LOCK: &str = ".lock";

/// A folder that no other command writes to while this lives. Left empty, it is removed again.
#[derive(Debug)]
pub struct RunFolder {
    path: PathBuf,
    created: bool,
    _lock: File,
}

impl RunFolder {
    /// Takes `out`, which must be new or empty, or else the next free `homhunt.out/NAME-N`.
    pub fn create(out: Option<&Path>, name: &str) -> Result<Self> {
        let folder = Self::claim(out, name, false)?;
        if !folder.is_empty()? {
            return Err(bad_input(format!(
                "{} is not empty, and a run overwrites nothing; choose another --out",
                folder.path.display()
            )));
        }
        Ok(folder)
    }

    /// As [`Self::create`], but `out` may hold an earlier part of the same work. With `shared`,
    /// other commands that also share may write there at the same time.
    pub fn claim(out: Option<&Path>, name: &str, shared: bool) -> Result<Self> {
        let (path, created) = match out {
            Some(out) if out.is_dir() => (out.to_owned(), false),
            Some(out) if out.exists() => {
                return Err(bad_input(format!(
                    "{} is a file, and --out takes a folder",
                    out.display()
                )));
            }
            Some(out) => {
                crate::files::create_folder(out)?;
                (out.to_owned(), true)
            }
            None => (
                next_free(name).with_context(|| {
                    format!("cannot create a folder in {DEFAULT_PARENT}; name one with --out")
                })?,
                true,
            ),
        };
        let lock = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path.join(LOCK))
            .with_context(|| format!("cannot write in {}", path.display()))?;
        // Some cluster file systems have no locks, and a run must work there too.
        if let Err(fs::TryLockError::WouldBlock) = if shared {
            lock.try_lock_shared()
        } else {
            lock.try_lock()
        } {
            return Err(bad_input(format!(
                "another homhunt is writing to {}",
                path.display()
            )));
        }
        if !shared {
            remove_partial_files(&path);
        }
        Ok(Self {
            path,
            created,
            _lock: lock,
        })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it holds nothing but what a killed command may have left half-written.
    pub fn is_empty(&self) -> Result<bool> {
        for entry in fs::read_dir(&self.path)? {
            let name = entry?.file_name();
            if name != LOCK && !name.to_string_lossy().starts_with(crate::files::PARTIAL) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Drop for RunFolder {
    fn drop(&mut self) {
        // Tidying up may fail without harm, and `remove_dir` takes only an empty folder.
        let _ = fs::remove_file(self.path.join(LOCK));
        if self.created {
            let _ = fs::remove_dir(&self.path);
            if self.path.starts_with(DEFAULT_PARENT) {
                let _ = fs::remove_dir(DEFAULT_PARENT);
            }
        }
    }
}

/// Removes what a killed command left half-written. It never reads as a result, so failing is harmless.
fn remove_partial_files(folder: &Path) {
    let files = walkdir::WalkDir::new(folder)
        .max_depth(4)
        .into_iter()
        .flatten();
    for file in files.filter(|file| {
        file.file_name()
            .to_string_lossy()
            .starts_with(crate::files::PARTIAL)
    }) {
        let _ = fs::remove_file(file.path());
    }
}

fn next_free(name: &str) -> std::io::Result<PathBuf> {
    let name = crate::files::safe_name(name);
    for number in 1u32.. {
        let path = Path::new(DEFAULT_PARENT).join(format!("{name}-{number}"));
        fs::create_dir_all(DEFAULT_PARENT)?;
        match fs::create_dir(&path) {
            Err(taken) if taken.kind() == ErrorKind::AlreadyExists => {}
            created => return created.map(|()| path),
        }
    }
    Err(ErrorKind::AlreadyExists.into())
}
