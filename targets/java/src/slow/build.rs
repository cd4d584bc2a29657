//! Applies a patch to a copy of the sources and compiles it with the ordinary compiler.

use super::tools::{Printed, Tools};
use crate::error::{At, Error, Result};
use crate::files;
use crate::patch::{self, Patched};
use crate::project::{Project, SourceSet};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

/// Compiled classes.
pub(super) struct Classes {
    /// Their folders, in the order of the class path.
    pub folders: Vec<PathBuf>,
    /// The names of those whose bytes differ from the original's.
    pub changed: BTreeSet<String>,
}

pub(super) struct Builder {
    pub project: Project,
    pub tools: Tools,
}

impl Builder {
    /// Compiles the project as it is. The first folder has the tests, and the second the program.
    pub fn original(&self, folder: &Path) -> Result<Classes> {
        let folders = self.compile_all(&Patched::new(), folder)?;
        self.project.test.copy_resources(&folders[0])?;
        self.project.main.copy_resources(&folders[1])?;
        Ok(Classes {
            folders,
            changed: BTreeSet::new(),
        })
    }

    /// Compiles a mutant, or gives [`Error::Compile`].
    ///
    /// An edit changes no signature, so other files need compiling again only if they are woven, or
    /// it changes a constant that they may have inlined. A failure is confirmed on the whole project too.
    pub fn mutant(&self, patch: &[u8], original: &Classes, folder: &Path) -> Result<Classes> {
        let patched = patch::apply(
            &self.project.root,
            patch,
            |text| text,
            &folder.join("sources"),
        )
        .map_err(|cause| Error::Internal(format!("a mutant's patch does not apply: {cause}")))?;
        let (main, out) = (&original.folders[1], folder.join("patched"));
        let mut folders = vec![out.clone()];
        let alone = || self.compile(&self.project.main, patched.values(), Some(main), &out);
        match (!self.project.main.is_woven()).then(alone) {
            Some(Ok(())) if self.constants(&out, &out)? == self.constants(&out, main)? => {}
            Some(Err(fault)) if !matches!(fault, Error::Compile(_)) => return Err(fault),
            _ => folders = self.compile_all(&patched, folder)?,
        }
        let mut changed = BTreeSet::new();
        for (new, old) in folders.iter().rev().zip(original.folders.iter().rev()) {
            for file in files::under(new)? {
                let name = files::relative(&file, new);
                if fs::read(old.join(&name)).ok() != Some(fs::read(&file).at(&file)?) {
                    changed.insert(name.trim_end_matches(".class").replace('/', "."));
                }
            }
        }
        folders.extend_from_slice(&original.folders);
        Ok(Classes { folders, changed })
    }

    fn compile_all(&self, patched: &Patched, folder: &Path) -> Result<Vec<PathBuf>> {
        let (main, test) = (folder.join("classes"), folder.join("test-classes"));
        let sources = patch::sources(&self.project.main, patched);
        self.compile(&self.project.main, sources, None, &main)?;
        self.compile(
            &self.project.test,
            &self.project.test.files,
            Some(&main),
            &test,
        )?;
        Ok(vec![test, main])
    }

    pub fn compile<'a>(
        &self,
        set: &SourceSet,
        sources: impl IntoIterator<Item = &'a PathBuf>,
        against: Option<&PathBuf>,
        out: &Path,
    ) -> Result<()> {
        fs::create_dir_all(out).at(out)?;
        let mut arguments: Vec<OsString> = sources.into_iter().map(OsString::from).collect();
        if arguments.is_empty() {
            return Ok(());
        }
        let against = against.map(PathBuf::as_path);
        let options = set.options(against.as_slice(), &[out], out)?;
        arguments.extend(options.into_iter().map(OsString::from));
        let compiler = if set.is_woven() { "ajc" } else { "javac" };
        match self.tools.run(compiler, &arguments)? {
            Printed { code: 0, .. } => against.map_or(Ok(()), |main| set.tidy(main, out)),
            Printed { code: 1, text } => Err(Error::Compile(text)),
            Printed { text, .. } => Err(Error::Tool {
                what: format!("{compiler} failed"),
                output: text,
            }),
        }
    }

    /// The constant fields that `folder` has in the classes that `names` holds.
    fn constants(&self, names: &Path, folder: &Path) -> Result<Vec<String>> {
        let classes = files::under(names)?
            .into_iter()
            .map(|file| folder.join(files::relative(&file, names)));
        let classes = classes.filter(|file| {
            file.is_file() && file.extension().is_some_and(|ending| ending == "class")
        });
        let mut arguments: Vec<OsString> = classes.map(OsString::from).collect();
        if arguments.is_empty() {
            return Ok(Vec::new());
        }
        arguments.splice(..0, ["-constants".into(), "-private".into()]);
        let listing = self.tools.expect("javap", &arguments)?;
        Ok(listing
            .lines()
            .filter(|line| line.contains(" = "))
            .map(str::to_owned)
            .collect())
    }
}
