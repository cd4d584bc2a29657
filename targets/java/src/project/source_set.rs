//! Sources that are compiled together, and the options for that.

use super::{Patterns, Resource};
use crate::error::{At, Result};
use crate::{files, jdk};
use std::path::{Path, PathBuf};

/// The program, or its tests, with what compiles them. Every path is absolute.
#[derive(Clone, Debug, Default)]
pub struct SourceSet {
    /// The source folders that the user keeps.
    pub roots: Vec<PathBuf>,
    /// Source folders that the build generated. They are compiled, and never mutated.
    pub generated_roots: Vec<PathBuf>,
    /// Every file to compile, sorted by root and name. `module-info.java` is left out, since
    /// everything is compiled and run on the class path.
    pub files: Vec<PathBuf>,
    /// Which of the files below the roots the build compiles.
    pub patterns: Patterns,
    /// The files that go beside the classes.
    pub resources: Vec<Resource>,
    /// The libraries. The tests' list holds the program's libraries and JUnit, and is the one to run with.
    pub class_path: Vec<PathBuf>,
    /// Every `javac` option but `-d` and `-cp`: encoding, release, processors and the build's own.
    pub javac_args: Vec<String>,
    /// The same for ajc, if that compiles these sources.
    pub ajc_args: Option<Vec<String>>,
    /// The libraries whose aspects are woven in.
    pub aspect_path: Vec<PathBuf>,
    /// The program is woven again with these tests, as if they were compiled together. Otherwise it is
    /// an aspect library to them, and ajc cannot compile their uses of inter-type fields.
    pub reweaves: bool,
}

impl SourceSet {
    /// Whether ajc compiles it.
    pub fn is_woven(&self) -> bool {
        self.ajc_args.is_some()
    }

    /// All the options of its compiler. The classes in `against` come before the libraries, and their
    /// aspects apply. Those in `last` come after them.
    pub(crate) fn options(
        &self,
        against: &[&Path],
        last: &[&Path],
        out: &Path,
    ) -> Result<Vec<String>> {
        let joined = |paths: &[&[&Path]]| -> Result<_> {
            Ok(jdk::join_paths(paths.concat())?
                .to_string_lossy()
                .into_owned())
        };
        let [libraries, aspects] = [&self.class_path, &self.aspect_path]
            .map(|paths| Vec::from_iter(paths.iter().map(PathBuf::as_path)));
        let mut options = self.ajc_args.as_ref().unwrap_or(&self.javac_args).clone();
        options.extend(["-cp".into(), joined(&[against, &libraries, last])?]);
        options.extend(["-d".into(), out.to_string_lossy().into_owned()]);
        let (rewoven, library) = against.split_at(if self.reweaves { against.len() } else { 0 });
        for (option, paths) in [
            ("-inpath", &[rewoven][..]),
            ("-aspectpath", &[library, &aspects]),
        ] {
            let paths = joined(paths)?;
            if self.is_woven() && !paths.is_empty() {
                options.extend([option.into(), paths]);
            }
        }
        Ok(options)
    }

    /// Removes from its compiler's output what that only copied from the program's classes.
    pub(crate) fn tidy(&self, program: &Path, out: &Path) -> Result<()> {
        if !self.reweaves {
            return Ok(());
        }
        for file in files::under(out)? {
            if program.join(files::relative(&file, out)).exists() {
                std::fs::remove_file(&file).at(&file)?;
            }
        }
        Ok(())
    }

    /// Its sources below a folder.
    pub(super) fn sources_in(&self, root: &Path) -> Result<Vec<PathBuf>> {
        let mut found = files::under(root)?;
        found.retain(|file| {
            let ending = file.extension().unwrap_or_default();
            (ending == "java" || (ending == "aj" && self.is_woven()))
                && !file.ends_with("module-info.java")
        });
        Ok(found)
    }
}
