//! Where results are kept between commands. An entry's name is a hash of all that it depends on.

use crate::error::{At, Error, Result};
use crate::project::SourceSet;
use crate::{files, sealed};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// How long an entry outlives its last use.
const KEPT: Duration = Duration::from_secs(14 * 24 * 60 * 60);

/// The cache's folder: `HOMHUNT_CACHE`, or else `homhunt` among the user's caches.
pub fn folder() -> Result<PathBuf> {
    let variable = |name| {
        std::env::var_os(name)
            .filter(|value| !value.is_empty())
            .map(PathBuf::from)
    };
    let caches =
        || variable("XDG_CACHE_HOME").or_else(|| Some(std::env::home_dir()?.join(".cache")));
    let folder = variable("HOMHUNT_CACHE").or_else(|| Some(caches()?.join("homhunt")));
    let folder = folder
        .ok_or_else(|| Error::Input("there is no home folder: set HOMHUNT_CACHE".to_owned()))?;
    let folder = std::path::absolute(&folder).at(&folder)?;
    // The tag keeps backups out of the cache, and keeps the cache out of copies of a project around it.
    let tag = folder.join("builds/CACHEDIR.TAG");
    if !tag.is_file() {
        files::write(&tag, "Signature: 8a477f597d28d172789f06886806bc55\n")?;
    }
    Ok(folder)
}

/// One entry of the cache.
#[derive(Clone, Debug)]
pub struct Entry(PathBuf);

impl Entry {
    /// The entry that all others derive from. Another build of homhunt shares none of them.
    pub fn root(cache: &Path) -> Self {
        let program = std::env::current_exe().and_then(fs::metadata).ok();
        let program = program.map(|file| (file.len(), file.modified().ok()));
        let root = Self(cache.join("builds").join("root"));
        root.evict();
        root.and(&(env!("CARGO_PKG_VERSION"), program))
    }

    /// The entry that depends on what this one does, and on `more`.
    pub fn and(&self, more: &impl Debug) -> Self {
        let hash = blake3::hash(format!("{:?}", (self.0.file_name(), more)).as_bytes());
        Self(self.0.with_file_name(&hash.to_hex()[..32]))
    }

    /// The entry that also depends on all that compiles some sources.
    pub fn and_sources(&self, set: &SourceSet) -> Result<Self> {
        let mut inputs = set.files.clone();
        for library in &set.class_path {
            inputs.extend(files::under(library)?);
        }
        Ok(self.and(&(
            files::digest(&inputs)?,
            &set.javac_args,
            &set.ajc_args,
            (&set.aspect_path, set.reweaves),
        )))
    }

    /// The entry's folder, which `fill` fills unless an earlier command has.
    pub fn folder(&self, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        self.touch();
        sealed::make_once(&self.0, fill)
    }

    /// The value that [`Entry::store`] left, if it can be read.
    pub fn load<T: DeserializeOwned>(&self) -> Option<T> {
        self.touch();
        sealed::read(&self.0)
    }

    /// Replaces the entry's value, whole or not at all.
    pub fn store(&self, value: &impl Serialize) -> Result<()> {
        let draft = tempfile::NamedTempFile::new_in(self.0.with_file_name("")).at(&self.0)?;
        sealed::write(draft.path(), value)?;
        draft.persist(&self.0).map(drop).at(&self.0)
    }

    fn touch(&self) {
        // An entry that is absent needs no date.
        fs::File::open(&self.0)
            .and_then(|file| file.set_modified(SystemTime::now()))
            .ok();
    }

    /// Removes the entries that have long been unused. What cannot be removed only takes room.
    fn evict(&self) {
        for entry in fs::read_dir(self.0.with_file_name(""))
            .into_iter()
            .flatten()
            .flatten()
        {
            let age = entry
                .metadata()
                .and_then(|entry| entry.modified())
                .ok()
                .and_then(|time| time.elapsed().ok());
            if age > Some(KEPT) && entry.file_name() != "CACHEDIR.TAG" {
                sealed::remove(&entry.path());
            }
        }
    }
}
