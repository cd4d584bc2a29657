//! Reading users' text files, and writing files that are whole or absent.

use crate::failure::bad_input;
use anyhow::{Context, Result};
use rayon::prelude::*;
use serde::de::DeserializeOwned;
use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

/// Reads a user's text file, without its byte-order mark and with plain line ends.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = std::fs::read(path)
        .map_err(|cause| bad_input(format!("cannot read {}: {cause}", path.display())))?;
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
        _ => Err(bad_input(format!("{} is not UTF-8 text", path.display()))),
    }
}

/// Reads a JSON document.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_str(&read_text(path)?)
        .map_err(|cause| bad_input(format!("{}:{}: {cause}", path.display(), cause.line())))
}

/// The records of a JSON Lines file, read as they are asked for.
pub fn read_lines<T: DeserializeOwned + Send>(
    path: PathBuf,
) -> Result<impl Iterator<Item = Result<T>>> {
    read_lines_where(path, |_| true)
}

/// The records on the lines that `keep` picks. Some thousands are parsed at a time, in parallel.
pub fn read_lines_where<T: DeserializeOwned + Send>(
    path: PathBuf,
    keep: impl Fn(&str) -> bool + Sync,
) -> Result<impl Iterator<Item = Result<T>>> {
    let file = File::open(&path)
        .map_err(|cause| bad_input(format!("cannot read {}: {cause}", path.display())))?;
    let mut lines = BufReader::with_capacity(1 << 16, file).lines().zip(1u64..);
    let parse = move |(line, number): (std::io::Result<String>, u64)| {
        let broken = |cause: &dyn std::fmt::Display| {
            bad_input(format!("{}:{number}: {cause}", path.display()))
        };
        match line
            .as_deref()
            .map(|line| line.trim_start_matches('\u{feff}').trim())
        {
            Ok(line) if line.is_empty() || !keep(line) => None,
            Ok(line) => Some(serde_json::from_str(line).map_err(|cause| broken(&cause))),
            Err(cause) => Some(Err(broken(cause))),
        }
    };
    let batch = move || {
        let batch: Vec<_> = lines.by_ref().take(4096).collect();
        (!batch.is_empty()).then(|| batch.into_par_iter().filter_map(&parse).collect::<Vec<_>>())
    };
    Ok(std::iter::from_fn(batch).flatten())
}

/// Creates a folder with its parents, unless it is there.
pub fn create_folder(path: &Path) -> Result<()> {
    std::fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}

/// What the name of a file starts with until it is whole.
pub const PARTIAL: &str = ".homhunt-partial-";

/// Writes a file under a temporary name and renames it, so that a kill, a full disk or a power cut
/// leaves no half of it. It replaces a file that is there.
pub fn write_whole<T>(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    write(path, true, fill)
}

/// As [`write_whole`], without waiting for the disk: for many small files that can be made again.
pub fn write_unsynced<T>(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    write(path, false, fill)
}

fn write<T>(path: &Path, sync: bool, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let cannot_write = || format!("cannot write {}", path.display());
    let folder = path.parent().unwrap_or(Path::new("."));
    // `File::create_new` gives the user's usual permissions, where a temporary file's are private.
    let file = tempfile::Builder::new()
        .prefix(PARTIAL)
        .make_in(folder, |path| File::create_new(path));
    let file = file.with_context(cannot_write)?;
    let mut writer = BufWriter::with_capacity(1 << 16, file.as_file());
    let filled = fill(&mut writer).map_err(|cause| {
        if cause.is::<std::io::Error>() || cause.is::<serde_json::Error>() {
            cause.context(cannot_write())
        } else {
            cause
        }
    })?;
    writer.flush().with_context(cannot_write)?;
    drop(writer);
    if sync {
        file.as_file().sync_data().with_context(cannot_write)?;
    }
    file.persist(path).with_context(cannot_write)?;
    Ok(filled)
}

/// Writes a line of JSON for each item. The lines are made in parallel.
pub fn write_lines<'a, T: Sync, R: serde::Serialize>(
    out: &mut dyn Write,
    items: &'a [T],
    record: impl Fn(&'a T) -> Result<R> + Sync,
) -> Result<()> {
    let render = |items: &'a [T]| -> Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(items.len() * 512);
        for item in items {
            serde_json::to_writer(&mut bytes, &record(item)?)?;
            bytes.push(b'\n');
        }
        Ok(bytes)
    };
    for items in items.chunks(1 << 13) {
        for bytes in items
            .par_chunks(128)
            .map(render)
            .collect::<Result<Vec<_>>>()?
        {
            out.write_all(&bytes)?;
        }
    }
    Ok(())
}

/// Writes records with the same fields as a CSV file.
pub fn write_rows(path: &Path, rows: &[impl serde::Serialize]) -> Result<()> {
    write_whole(path, |out| {
        let mut writer = csv::Writer::from_writer(out);
        for (at, row) in rows.iter().enumerate() {
            let serde_json::Value::Object(fields) = serde_json::to_value(row)? else {
                anyhow::bail!("a row must have named fields")
            };
            if at == 0 {
                writer
                    .write_record(fields.keys())
                    .map_err(std::io::Error::from)?;
            }
            writer
                .write_record(fields.values().map(csv_cell))
                .map_err(std::io::Error::from)?;
        }
        Ok(writer.flush()?)
    })
}

/// A value as a cell. An apostrophe keeps a spreadsheet from taking text for a formula.
pub fn csv_cell(value: &serde_json::Value) -> String {
    match value {
        serde_json::Value::Null => String::new(),
        serde_json::Value::String(text) if text.starts_with(['=', '+', '-', '@', '\t', '\r']) => {
            format!("'{text}")
        }
        serde_json::Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// A name that is safe as part of a file's name.
pub fn safe_name(name: &str) -> String {
    let safe = |letter: char| {
        if letter.is_ascii_alphanumeric() || letter == '-' {
            letter
        } else {
            '_'
        }
    };
    match name.trim_start_matches('-') {
        "" => "_".into(),
        name => name.chars().take(60).map(safe).collect(),
    }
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

/// Fails now, and not after long work, if nothing can be made at a path.
pub fn ensure_writable(path: &Path) -> Result<()> {
    let folder = path.ancestors().find(|folder| folder.is_dir());
    let tried = tempfile::tempfile_in(folder.unwrap_or(Path::new(".")));
    tried
        .map(drop)
        .with_context(|| format!("cannot write {}", path.display()))
}

/// As [`write_whole`], for a file that a user named: it makes the folder, and replaces nothing.
pub fn write_new<T>(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    ensure_absent(path)?;
    if let Some(folder) = path.parent() {
        create_folder(folder)?;
    }
    write_whole(path, fill)
}
