//! Reading users' text files, and writing files that are whole or absent.

use crate::failure::bad_input;
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

/// Reads a user's text file, without its byte-order mark.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = std::fs::read(path)
        .map_err(|cause| bad_input(format!("cannot read {}: {cause}", path.display())))?;
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(bad_input(format!("{} is not UTF-8 text", path.display()))),
    }
}

/// Writes a file under a temporary name and renames it, so that a kill or a full disk leaves no
/// half of it. It replaces a file that is there.
pub fn write_whole(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let write = || -> Result<()> {
        let folder = path.parent().unwrap_or(Path::new("."));
        // `File::create_new` gives the user's usual permissions, where a temporary file's are private.
        let file = tempfile::Builder::new()
            .prefix(".partial-")
            .make_in(folder, |path| File::create_new(path))?;
        let mut writer = BufWriter::with_capacity(1 << 16, file.as_file());
        fill(&mut writer)?;
        writer.flush()?;
        drop(writer);
        file.as_file().sync_data()?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Writes a value as one indented JSON document, whole or not at all.
pub fn write_json(path: &Path, value: &impl serde::Serialize) -> Result<()> {
    write_whole(path, |out| {
        serde_json::to_writer_pretty(&mut *out, value)?;
        Ok(writeln!(out)?)
    })
}

/// Refuses to go on where a file that a user named for output is already there.
pub fn ensure_absent(path: &Path) -> Result<()> {
    if path.exists() {
        return Err(bad_input(format!(
            "{} already exists; remove it or choose another name",
            path.display()
        )));
    }
    Ok(())
}
