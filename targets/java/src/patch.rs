//! Applies a unified diff to copies of a project's files.

use crate::error::{At, Error, Result};
use crate::files;
use crate::project::SourceSet;
use diffy::patch_set::{FileOperation, ParseOptions, PatchSet};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Each patched file of the project, by its canonical path, with its patched copy.
pub type Patched = BTreeMap<PathBuf, PathBuf>;

/// Writes the patched copies below a folder. A file goes through `prepare` before it is patched.
pub fn apply(
    root: &Path,
    patch: &[u8],
    prepare: impl Fn(Vec<u8>) -> Vec<u8>,
    folder: &Path,
) -> Result<Patched> {
    let mut patched = Patched::new();
    for (number, part) in PatchSet::parse_bytes(patch, ParseOptions::unidiff()).enumerate() {
        let part = part.map_err(|cause| Error::Input(cause.to_string()))?;
        let (FileOperation::Modify { original, modified }, Some(hunks)) =
            (part.operation(), part.patch().as_text())
        else {
            return Err(Error::Input("it adds or removes a file".to_owned()));
        };
        // git puts `a/` and `b/` before the paths, and diff may name a backup on either side.
        let names = [original, modified].map(|name| String::from_utf8_lossy(name).into_owned());
        let stripped = names
            .iter()
            .filter_map(|name| Some(name.split_once('/')?.1));
        let mut paths = stripped
            .chain(names.iter().map(String::as_str))
            .map(|name| root.join(name));
        let source = paths.find(|path| path.is_file());
        let source =
            source.ok_or_else(|| Error::Input(format!("the project has no {}", names[0])))?;
        let source = source.canonicalize().at(&source)?;
        let before = patched.get(&source).unwrap_or(&source);
        let text =
            diffy::apply_bytes(&prepare(fs::read(before).at(before)?), hunks).map_err(|cause| {
                Error::Input(format!("{}: {cause}", files::relative(&source, root)))
            })?;
        let copy = folder
            .join(number.to_string())
            .join(source.file_name().unwrap_or_default());
        files::write(&copy, text)?;
        patched.insert(source, copy);
    }
    Ok(patched)
}

/// The files of a set, each patched one replaced by its copy.
pub fn sources<'a>(set: &'a SourceSet, patched: &'a Patched) -> impl Iterator<Item = &'a PathBuf> {
    set.files.iter().map(|file| {
        let copy = file.canonicalize().ok().and_then(|file| patched.get(&file));
        copy.unwrap_or(file)
    })
}
