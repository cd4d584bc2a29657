//! Walking, copying and hashing files.

use crate::error::{At, Result};
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The files under a folder, sorted, with links followed. A folder that is absent has none.
pub fn under(folder: &Path) -> Result<Vec<PathBuf>> {
    walk(folder, |_| true)
}

/// The files of a project, without version control, Maven's output and homhunt's own.
pub fn of_project(root: &Path) -> Result<Vec<PathBuf>> {
    walk(root, |folder| {
        let name = folder.file_name().unwrap_or_default();
        let ignored = [".git", ".hg", ".svn", "homhunt.out"]
            .iter()
            .any(|n| name == *n)
            || (name == "target" && folder.with_file_name("pom.xml").is_file())
            || folder.join("CACHEDIR.TAG").is_file();
        !ignored
    })
}

fn walk(folder: &Path, enter: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| {
            entry.depth() == 0 || !entry.file_type().is_dir() || enter(entry.path())
        });
    let mut files = Vec::new();
    for entry in entries {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Ok(_) => {}
            // A link to nowhere, or to a folder above, leads to no further file.
            Err(fault) if fault.loop_ancestor().is_some() => {}
            Err(fault) if fault.path().is_some_and(|path| !path.exists()) => {}
            Err(fault) => {
                let path = fault.path().unwrap_or(folder).to_owned();
                return Err(fault).at(path);
            }
        }
    }
    Ok(files)
}

/// A path below `root` as it is written in globs, patches and reports: with `/`.
pub fn relative(path: &Path, root: &Path) -> String {
    let below = path.strip_prefix(root).unwrap_or(path).to_string_lossy();
    below.replace(std::path::MAIN_SEPARATOR, "/")
}

/// Writes a file, and the folders above it.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    make_parent(path)?;
    fs::write(path, content).at(path)
}

/// Copies a file, making the folders above the copy.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    make_parent(to)?;
    let is_readable = || fs::File::open(from).is_ok();
    fs::copy(from, to)
        .map(drop)
        .or_else(|cause| Err(cause).at(if is_readable() { to } else { from }))
}

fn make_parent(path: &Path) -> Result<()> {
    path.parent()
        .map_or(Ok(()), |parent| fs::create_dir_all(parent).at(parent))
}

/// A hash of these files' names and contents. One that is absent counts by its name alone.
pub fn digest<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<String> {
    let mut hasher = blake3::Hasher::new();
    for path in paths {
        hasher.update(path.as_os_str().as_encoded_bytes());
        if path.is_file() {
            hasher.update(hash(path)?.as_bytes());
        }
    }
    Ok(hasher.finalize().to_hex()[..32].to_owned())
}

pub(crate) fn hash(file: &Path) -> Result<blake3::Hash> {
    let mut hasher = blake3::Hasher::new();
    hasher
        .update_reader(fs::File::open(file).at(file)?)
        .at(file)?;
    Ok(hasher.finalize())
}
