//! Compiles the schemata: one main build, and small variants of it for what it cannot switch.

pub mod compiler;
mod settle;

use crate::bytecode::{Classes, Statics};
use crate::cache::{self, Entry};
use crate::edit::Edit;
use crate::encoding::Encoding;
use crate::error::{At, Error, Result};
use crate::files;
use crate::fom::{self, Skip};
use crate::jdk::Jdk;
use crate::operator::Operator;
use crate::project::Project;
use crate::schemata::{Rendering, Schemata};
use crate::syntax::Program;
use compiler::{Compiler, Task};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// Where a FOM ended up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    /// The main build switches it.
    Switched,
    /// Its method was too large, and a variant switches the group that starts with this FOM.
    Grouped(usize),
    /// Its edit is made in a variant.
    Apart,
    /// It does not compile.
    Dropped,
}

/// How a build differs from the main one. FOMs are indices of [`Schemata::foms`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Variant {
    /// The FOMs whose edits are made. Nothing else in their members is switched.
    pub made: Vec<usize>,
    /// The groups that are switched as well, each by its first FOM.
    pub groups: Vec<usize>,
}

/// A project with its FOMs, compiled.
pub struct Build {
    pub project: Project,
    pub jdk: Jdk,
    pub encoding: Encoding,
    pub schemata: Schemata,
    pub standings: Vec<Standing>,
    pub skipped: BTreeMap<Skip, usize>,
    pub compiler: Compiler,
    pub entry: Entry,
    /// The main build's classes, as javac wrote them.
    pub classes: PathBuf,
    /// The files of the schemata's program.
    paths: Vec<PathBuf>,
}

impl Build {
    /// Finds the FOMs, and compiles nothing yet.
    pub fn read(
        project: Project,
        jdk: Jdk,
        operators: &[&'static Operator],
        cache: &Path,
    ) -> Result<Self> {
        let (compiler, encoding) = (
            Compiler::new(&jdk, cache)?,
            Encoding::named(&project.encoding)?,
        );
        let paths: Vec<_> = project
            .main
            .files
            .iter()
            .filter(|file| project.mutates(file))
            .cloned()
            .collect();
        let entry = Entry::root(cache)
            .and(&(&jdk, &paths))
            .and_sources(&project.main)?;
        let facts = entry.folder(|folder| {
            let task = Task {
                set: &project.main,
                files: &project.main.files,
                against: &[],
                out: &folder.join("out"),
            };
            files::write(
                &folder.join("facts.json"),
                compiler.analyse(&task, &paths)?.get(),
            )
        })?;
        let facts = facts.join("facts.json");
        let facts = serde_json::from_slice(&std::fs::read(&facts).at(&facts)?).at(&facts)?;
        let source =
            |path: &PathBuf| Ok((files::relative(path, &project.root), encoding.read(path)?));
        let program = Program::new(facts, paths.iter().map(source).collect::<Result<Vec<_>>>()?);
        let (foms, skipped) = fom::find(&program, operators);

        let names: Vec<_> = operators.iter().map(|operator| operator.name).collect();
        Ok(Self {
            schemata: Schemata::new(program, foms),
            standings: Vec::new(),
            entry: entry.and(&names),
            classes: PathBuf::new(),
            project,
            jdk,
            encoding,
            skipped,
            compiler,
            paths,
        })
    }

    pub fn new(
        project: Project,
        jdk: Jdk,
        operators: &[&'static Operator],
        cache: &Path,
    ) -> Result<Self> {
        let mut build = Self::read(project, jdk, operators, cache)?;
        let folder = build.entry.clone().folder(|folder| {
            build.classes = folder.join("classes");
            build.settle(&folder.join("sources"))?;
            cache::write(&folder.join("standings"), &build.standings)
        })?;
        build.classes = folder.join("classes");
        build.standings = cache::read(&folder.join("standings")).ok_or_else(|| {
            Error::Internal(format!("{} is damaged: delete it", folder.display()))
        })?;
        let dropped = build
            .standings
            .iter()
            .filter(|&&standing| standing == Standing::Dropped)
            .count();
        if dropped > 0 {
            *build.skipped.entry(Skip::Uncompilable).or_default() += dropped;
        }
        Ok(build)
    }

    fn render(&self, file: usize, variant: &Variant) -> Rendering {
        let switched = |fom: usize| match self.standings[fom] {
            Standing::Grouped(group) => variant.groups.contains(&group),
            standing => standing == Standing::Switched,
        };
        let made = variant.made.iter().map(|&fom| &self.schemata.foms[fom]);
        let made: Vec<Edit> = made
            .filter(|fom| fom.file == file)
            .map(|fom| fom.edit)
            .collect();
        self.schemata.render(file, &switched, &made)
    }

    /// Writes a rewritten file below a folder, under its own name.
    pub fn write(&self, file: usize, text: &str, folder: &Path) -> Result<PathBuf> {
        let path = folder
            .join(file.to_string())
            .join(self.paths[file].file_name().unwrap_or_default());
        files::write(&path, self.encoding.encode(text))?;
        Ok(path)
    }

    /// The classes that a variant replaces, or `None` if it does not compile.
    pub fn variant(&self, variant: &Variant) -> Result<Option<Classes>> {
        let foms = variant.made.iter().chain(&variant.groups);
        let changed: BTreeSet<_> = foms.map(|&fom| self.schemata.foms[fom].file).collect();
        let renderings: Vec<_> = changed
            .iter()
            .map(|&file| (file, self.render(file, variant)))
            .collect();
        let texts: Vec<_> = renderings
            .iter()
            .map(|(file, rendering)| (file, &rendering.text))
            .collect();
        let folder = self.entry.and(&texts).folder(|folder| {
            let sources = tempfile::tempdir_in(folder).at(folder)?;
            let write = |(file, rendering): &(usize, Rendering)| {
                self.write(*file, &rendering.text, sources.path())
            };
            let files = &renderings.iter().map(write).collect::<Result<Vec<_>>>()?;
            let task = Task {
                set: &self.project.main,
                files,
                against: &[&self.classes],
                out: folder,
            };
            match self.compiler.compile(&task)?.first() {
                Some(error) => files::write(&folder.join("rejected"), &error.text),
                None => Ok(()),
            }
        })?;
        if folder.join("rejected").exists() {
            Ok(None)
        } else {
            Classes::read(&folder).map(Some)
        }
    }

    /// The static state of the main build's classes.
    pub fn statics(&self) -> Result<(Classes, Statics)> {
        let (classes, mut statics) = (Classes::read(&self.classes)?, Statics::default());
        classes.add_to(&mut statics);
        Ok((classes, statics))
    }

    /// The folder of the compiled tests.
    pub fn tests(&self) -> Result<PathBuf> {
        let set = &self.project.test;
        let entry = self.entry.and_sources(set)?;
        entry.folder(|out| {
            self.compiler.expect(&Task {
                set,
                files: &set.files,
                against: &[&self.classes],
                out,
            })
        })
    }

    /// The folder of the program's classes with no rewriting at all.
    pub fn original(&self) -> Result<PathBuf> {
        let set = &self.project.main;
        self.entry.and(&"original").folder(|out| {
            self.compiler.expect(&Task {
                set,
                files: &set.files,
                against: &[],
                out,
            })
        })
    }
}
