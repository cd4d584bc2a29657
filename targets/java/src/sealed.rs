//! What the cache holds carries a hash of itself, so that damage is rebuilt and never read as a result.

use crate::error::{At, Result};
use crate::files;
use rustc_hash::FxHashSet;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};

/// The file in a folder that has the hash of the others.
const SEAL: &str = "homhunt.seal";

/// The folders that this process has made or checked.
static WHOLE: LazyLock<Mutex<FxHashSet<PathBuf>>> = LazyLock::new(Mutex::default);

/// Fills a folder unless it is there and whole. It appears at once or not at all, even if processes race.
pub fn make_once(folder: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let whole = || WHOLE.lock().unwrap_or_else(PoisonError::into_inner);
    let is_known = whole().contains(folder) && folder.is_dir();
    if !is_known && !is_whole(folder) {
        let parent = folder.parent().unwrap_or(folder);
        fs::create_dir_all(parent).at(parent)?;
        let draft = tempfile::tempdir_in(parent).at(parent)?;
        fill(draft.path())?;
        seal(draft.path())?;
        // Another process may have made it meanwhile, and be using it.
        let lock = fs::File::create(parent.join("lock")).at(parent)?;
        // Some cluster file systems have no locks.
        lock.lock().ok();
        if !is_whole(folder) {
            remove(folder);
            fs::rename(draft.path(), folder).at(folder)?;
        }
    }
    whole().insert(folder.to_owned());
    Ok(folder.to_owned())
}

/// Removes a file or a folder, if it can.
pub fn remove(path: &Path) {
    fs::remove_dir_all(path)
        .or_else(|_| fs::remove_file(path))
        .ok();
}

/// Records what a folder holds now.
pub fn seal(folder: &Path) -> Result<()> {
    files::write(&folder.join(SEAL), hash(folder)?.as_bytes())
}

/// Whether a folder holds just what it held when it was sealed.
pub fn is_whole(folder: &Path) -> bool {
    fs::read(folder.join(SEAL)).is_ok_and(|seal| hash(folder).is_ok_and(|hash| hash == seal[..]))
}

fn hash(folder: &Path) -> Result<blake3::Hash> {
    let mut hasher = blake3::Hasher::new();
    for file in files::under(folder)? {
        let name = files::relative(&file, folder);
        if name != SEAL {
            hasher.update(name.as_bytes());
            hasher.update(files::hash(&file)?.as_bytes());
        }
    }
    Ok(hasher.finalize())
}

/// The value that [`write`] left, if the file is whole.
pub fn read<T: DeserializeOwned>(path: &Path) -> Option<T> {
    let bytes = fs::read(path).ok()?;
    let (value, hash) = bytes.split_last_chunk::<{ blake3::OUT_LEN }>()?;
    let value = Some(value).filter(|value| blake3::hash(value) == *hash)?;
    let decoded = bincode::serde::decode_from_slice(value, bincode::config::standard());
    decoded.ok().map(|(value, _)| value)
}

/// Writes a value, and its hash.
pub fn write(path: &Path, value: &impl Serialize) -> Result<()> {
    let encoded = bincode::serde::encode_to_vec(value, bincode::config::standard());
    let mut bytes = encoded.map_err(std::io::Error::other).at(path)?;
    bytes.extend(*blake3::hash(&bytes).as_bytes());
    fs::write(path, bytes).at(path)
}
