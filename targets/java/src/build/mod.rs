//! Compiles the schemata: one main build, and small variants of it for what it cannot switch.

pub mod compiler;
mod settle;
mod woven;

use crate::bytecode::{Classes, Statics};
use crate::cache::Entry;
use crate::edit::Edit;
use crate::encoding::Encoding;
use crate::error::{At, Error, Result};
use crate::files;
use crate::fom::{self, Skip};
use crate::jdk::Jdk;
use crate::operator::Operator;
use crate::project::{Project, SourceSet};
use crate::schemata::{Rendering, Schemata};
use crate::sealed;
use crate::syntax::Program;
use compiler::{Compiler, Task, describe};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// The file that holds the errors in a folder that should have classes.
const REJECTED: &str = "rejected";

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
    /// No pointcut is switched.
    pub bare: bool,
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
    /// The cache's entry for the sources and the operators.
    sources: Entry,
    /// That for the main build.
    pub entry: Entry,
    /// The main build's classes, as javac wrote them.
    pub classes: PathBuf,
    /// The files of the schemata's program.
    paths: Vec<PathBuf>,
    /// The folders of the variants compiled so far, with `None` for one that does not compile.
    variants: Mutex<FxHashMap<Variant, Option<PathBuf>>>,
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
            Compiler::new(&jdk, project.ajc.as_deref(), cache)?,
            Encoding::named(&project.encoding)?,
        );
        let paths: Vec<_> = project
            .main
            .files
            .iter()
            .filter(|file| project.mutates(file) || project.main.is_woven())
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
        let mut program =
            Program::new(facts, paths.iter().map(source).collect::<Result<Vec<_>>>()?);
        for (file, path) in program.files.iter_mut().zip(&paths) {
            file.spared = !project.mutates(path);
        }
        if let Some(weaving) = &mut program.weaving {
            weaving.has_libraries = !project.main.aspect_path.is_empty();
        }
        let spared: Vec<_> = program.files.iter().map(|file| file.spared).collect();
        let (foms, skipped) = fom::find(&program, operators);

        // A stored run lists only the operators that apply, and must find this entry again.
        let applying = operators
            .iter()
            .filter(|it| !it.crosscuts || project.main.is_woven());
        let names: Vec<_> = applying.map(|operator| operator.name).collect();
        let entry = entry.and(&(names, spared));
        Ok(Self {
            schemata: Schemata::new(program, foms),
            standings: Vec::new(),
            sources: entry.clone(),
            entry,
            variants: Mutex::default(),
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
        // What can be switched in a pointcut also depends on the tests that it is woven into.
        let settled = match &build.project.test {
            tests if tests.is_woven() => build.entry.and_sources(tests)?,
            _ => build.entry.clone(),
        };
        let folder = settled.folder(|folder| {
            build.classes = folder.join("classes");
            build.settle(&folder.join("sources"))?;
            sealed::write(&folder.join("standings"), &build.standings)
        })?;
        build.variants = Mutex::default();
        build.classes = folder.join("classes");
        build.standings = sealed::read(&folder.join("standings")).ok_or_else(|| {
            Error::Internal(format!("{} is damaged: delete it", folder.display()))
        })?;
        build.entry = settled;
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
            _ if variant.bare && self.schemata.foms[fom].crosscuts() => false,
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

    /// The program's files that have no tree, and are compiled as they are.
    pub fn unread(&self) -> impl Iterator<Item = PathBuf> {
        let read: BTreeSet<_> = self.paths.iter().collect();
        let files = self.project.main.files.iter();
        files.filter(move |file| !read.contains(file)).cloned()
    }

    /// The index of the file that has this path below its source folder.
    pub fn file_of(&self, source: &str) -> Option<usize> {
        self.paths.iter().position(|path| path.ends_with(source))
    }

    /// The classes that a variant replaces, or `None` if it does not compile.
    pub fn variant(&self, variant: &Variant) -> Result<Option<Classes>> {
        let folder = self.variant_folder(variant)?;
        folder.map(|folder| Classes::read(&folder)).transpose()
    }

    /// Where those classes are.
    pub fn variant_folder(&self, variant: &Variant) -> Result<Option<PathBuf>> {
        let variants = || self.variants.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = variants().get(variant) {
            return Ok(known.clone());
        }
        let folder = if self.is_woven() {
            self.weave(variant)?
        } else {
            let foms = variant.made.iter().chain(&variant.groups);
            let changed: BTreeSet<_> = foms.map(|&fom| self.schemata.foms[fom].file).collect();
            let text = |file| (file, self.render(file, variant).text);
            self.compile(
                &Vec::from_iter(changed.into_iter().map(text)),
                &self.classes,
            )?
        };
        variants().insert(variant.clone(), folder.clone());
        Ok(folder)
    }

    /// Compiles other texts for some files, and gives the folder of their classes if that works.
    fn compile(&self, texts: &[(usize, String)], against: &Path) -> Result<Option<PathBuf>> {
        let folder = self.sources.and(&texts).folder(|out| {
            let sources = tempfile::tempdir_in(out).at(out)?;
            let write = |(file, text): &(usize, String)| self.write(*file, text, sources.path());
            let files = &texts.iter().map(write).collect::<Result<Vec<_>>>()?;
            self.attempt(&Task {
                set: &self.project.main,
                files,
                against: &[against],
                out,
            })
        })?;
        Ok(complaint(&folder).is_none().then_some(folder))
    }

    /// Compiles, and leaves any errors in the folder of the classes.
    fn attempt(&self, task: &Task<'_>) -> Result<()> {
        match &self.compiler.compile(task)?[..] {
            [] => Ok(()),
            errors => files::write(&task.out.join(REJECTED), describe(errors)),
        }
    }

    /// The static state of the main build's classes.
    pub fn statics(&self) -> Result<(Classes, Statics)> {
        let (mut classes, mut statics) = (Classes::read(&self.classes)?, Statics::default());
        if self.is_woven() {
            classes.0.extend(Classes::read(&self.guards()?)?.0);
        }
        classes.add_to(&mut statics);
        Ok((classes, statics))
    }

    /// The folder of some tests, compiled against the program's classes in a folder.
    pub fn tests(&self, set: &SourceSet, main: &Path) -> Result<PathBuf> {
        // Only weaving makes the tests' classes depend on more than the program's signatures.
        let entry = self.sources.and(&set.is_woven().then_some(main));
        let folder = entry.and_sources(set)?.folder(|out| {
            let mut set = set.clone();
            set.class_path
                .extend(self.is_woven().then(|| self.guards()).transpose()?);
            self.attempt(&Task {
                set: &set,
                files: &set.files,
                against: &[main],
                out,
            })?;
            set.tidy(main, out)
        })?;
        complaint(&folder).map_or(Ok(folder), |errors| Err(Error::Compile(errors)))
    }

    /// The folder of the program's classes with no rewriting at all.
    pub fn original(&self) -> Result<PathBuf> {
        let set = &self.project.main;
        self.sources.and(&"original").folder(|out| {
            self.compiler.expect(&Task {
                set,
                files: &set.files,
                against: &[],
                out,
            })
        })
    }
}

fn complaint(folder: &Path) -> Option<String> {
    std::fs::read_to_string(folder.join(REJECTED)).ok()
}
