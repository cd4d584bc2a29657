//! A version of a project with a fault that a user has given as a patch.

use crate::build::compiler::{Task, rejection};
use crate::bytecode::Classes;
use crate::error::{Error, Result};
use crate::files;
use crate::interrupt::Scratch;
use crate::mutants::Mutants;
use crate::patch;
use std::path::Path;

/// The compiled classes of a faulty version.
pub struct Faulty(pub(crate) Classes);

impl Faulty {
    /// Applies a patch to the program of `mutants`, and compiles all of that with no rewriting.
    pub fn compile(mutants: &Mutants, path: &Path) -> Result<Self> {
        let bad = |why: String| Error::Input(format!("{}: {why}", path.display()));
        let text = plain(std::fs::read(path).map_err(|cause| bad(cause.to_string()))?);
        let (build, project) = (&mutants.build, mutants.project());
        let folder = build.entry.and(&("faulty", &text)).folder(|out| {
            let copies = Scratch::new()?;
            let patched = patch::apply(&project.root, &text, plain, copies.path())
                .map_err(|cause| bad(format!("the patch does not apply: {cause}")))?;
            let files: Vec<_> = patch::sources(&project.main, &patched).cloned().collect();
            if let Some((file, _)) = patched.iter().find(|(_, copy)| !files.contains(copy)) {
                let file = files::relative(file, &project.root);
                return Err(bad(format!(
                    "it edits {file}, which is no source of the program"
                )));
            }
            if patched.is_empty() {
                return Err(bad("it holds no unified diff".to_owned()));
            }
            let task = Task {
                set: &project.main,
                files: &files,
                against: &[],
                out,
            };
            let mut errors = build.compiler.compile(&task)?;
            for error in &mut errors {
                let source = patched.iter().find(|(_, copy)| **copy == error.file);
                error.file = source.map_or(&error.file, |(source, _)| source).clone();
            }
            match &errors[..] {
                [] => Ok(()),
                errors => Err(bad(format!("once patched, {}", rejection(errors)))),
            }
        })?;
        Classes::read(&folder).map(Self)
    }
}

/// A text with no byte-order mark, and each line ended by a line feed, so that a patch and a source
/// agree however either was saved.
fn plain(text: Vec<u8>) -> Vec<u8> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text);
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    let lines = lines.filter(|line| !line.starts_with(b"\\ No newline"));
    lines
        .flat_map(|line| [line.trim_ascii_end(), b"\n"])
        .flatten()
        .copied()
        .collect()
}
