//! A JVM's private copy of the project, which can be put back as it was.

use crate::error::{At, Result};
use crate::files;
use crate::interrupt::Scratch;
use crate::project::Project;
use std::fs::{self, Metadata};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The working folder.
pub const PROJECT: &str = "project";
/// `java.io.tmpdir`.
pub const TEMPORARY: &str = "tmp";
/// The folders of resources, in the order of the class path.
pub const RESOURCES: [&str; 2] = ["test-classes", "classes"];

pub struct Sandbox {
    folder: Scratch,
}

impl Sandbox {
    pub fn new(project: &Project) -> Result<Self> {
        let folder = Scratch::new()?;
        let pristine = folder.path().join("pristine");
        for name in [PROJECT, TEMPORARY].into_iter().chain(RESOURCES) {
            fs::create_dir_all(pristine.join(name)).at(&pristine)?;
        }
        project.copy_to(&pristine.join(PROJECT))?;
        project.test.copy_resources(&pristine.join(RESOURCES[0]))?;
        project.main.copy_resources(&pristine.join(RESOURCES[1]))?;
        let sandbox = Self { folder };
        sandbox.restore()?;
        Ok(sandbox)
    }

    pub fn root(&self) -> &Path {
        self.folder.path()
    }

    /// One of the folders that tests see.
    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join("live").join(name)
    }

    /// Undoes whatever tests have done to the files.
    pub fn restore(&self) -> Result<()> {
        mirror(&self.root().join("pristine"), &self.path(""))
    }
}

/// Copies carry this date, so that any write shows, however soon it comes.
fn copy_date() -> SystemTime {
    SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(1_000_000_000)
}

fn mirror(from: &Path, to: &Path) -> Result<()> {
    match fs::symlink_metadata(to) {
        Ok(found) if found.is_dir() => make_writable(to, &found)?,
        _ => remove(to).and_then(|()| fs::create_dir(to).at(to))?,
    }
    let list = |folder: &Path| -> std::io::Result<std::collections::BTreeMap<_, _>> {
        fs::read_dir(folder)?
            .map(|entry| entry.and_then(|entry| Ok((entry.file_name(), entry.metadata()?))))
            .collect()
    };
    let mut present = list(to).at(to)?;
    for (name, wanted) in list(from).at(from)? {
        let (found, source, copy) = (present.remove(&name), from.join(&name), to.join(&name));
        let intact = |found: &Metadata| {
            (found.len(), found.permissions(), found.modified().ok())
                == (wanted.len(), wanted.permissions(), Some(copy_date()))
        };
        if wanted.is_dir() {
            mirror(&source, &copy)?;
        } else if !found.as_ref().is_some_and(intact) {
            remove(&copy)?;
            files::copy(&source, &copy)?;
            fs::File::open(&copy)
                .and_then(|file| file.set_modified(copy_date()))
                .at(&copy)?;
        }
    }
    present.keys().try_for_each(|name| remove(&to.join(name)))
}

fn make_writable(folder: &Path, found: &Metadata) -> Result<()> {
    if found.permissions().mode() & 0o700 == 0o700 {
        return Ok(());
    }
    fs::set_permissions(folder, fs::Permissions::from_mode(0o755)).at(folder)
}

/// Removes whatever is at a path, without following a link.
fn remove(path: &Path) -> Result<()> {
    match fs::symlink_metadata(path) {
        Ok(found) if found.is_dir() => {
            make_writable(path, &found)?;
            fs::read_dir(path)
                .at(path)?
                .try_for_each(|entry| remove(&entry.at(path)?.path()))?;
            fs::remove_dir(path).at(path)
        }
        Ok(_) => fs::remove_file(path).at(path),
        Err(_) => Ok(()),
    }
}
