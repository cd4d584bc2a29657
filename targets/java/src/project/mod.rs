//! Where a project's sources, tests and libraries are, and how its own build compiles and runs them.

mod aspectj;
mod junit_jars;
mod maven;
mod plain;
mod pom;
mod reactor;
mod resources;
mod source_set;
mod surefire;

pub use junit_jars::JunitJars;
pub use resources::{Patterns, Resource};
pub use source_set::SourceSet;
pub use surefire::Surefire;

use crate::error::{At, Error, Result};
use crate::files;
use crate::jdk::Jdk;
use globset::{Glob, GlobSet, GlobSetBuilder};
use regex::Regex;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// What the user said about a project. Relative paths start at the current folder or, where
/// nothing is there, at the project's.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct ProjectOptions {
    /// `--sources`: the folders to mutate. With any, Maven is not asked about the project.
    pub sources: Vec<PathBuf>,
    /// `--test-sources`: the folders of the tests.
    pub test_sources: Vec<PathBuf>,
    /// `--classpath`: jars and folders, each value a list as for `java -cp`.
    pub classpath: Vec<PathBuf>,
    /// `--encoding`: the sources' encoding, in place of the declared one or UTF-8.
    pub encoding: Option<String>,
    /// `--suite`: a folder of tests to use in place of the project's.
    pub suite: Option<PathBuf>,
    /// `--add-suite`: folders of tests to use as well.
    pub add_suite: Vec<PathBuf>,
    /// `--include`: globs for the files to mutate. With none, all are.
    pub include: Vec<String>,
    /// `--test-filter`: a regular expression, found in the names of the tests to use.
    pub test_filter: Option<String>,
    /// `--aspectj`: compile with ajc, though neither Maven nor a `.aj` file says so.
    pub aspectj: bool,
}

/// A Java project, ready to compile.
#[derive(Clone, Debug)]
pub struct Project {
    /// The folder that the user named. Tests run in a copy of it.
    pub root: PathBuf,
    /// The program.
    pub main: SourceSet,
    /// Its tests.
    pub test: SourceSet,
    /// The sources' encoding, by Java's name for it.
    pub encoding: String,
    /// How the build runs tests.
    pub surefire: Surefire,
    /// Which kinds of JUnit are on the tests' class path.
    pub junit: JunitJars,
    /// Only tests whose names match are used.
    pub test_filter: Option<Regex>,
    /// The jar of AspectJ's compiler, if the project needs it.
    pub ajc: Option<PathBuf>,
    include: Option<GlobSet>,
    /// The top-level classes of suites that the user named, to which Surefire's patterns do not apply.
    suite_classes: BTreeSet<String>,
}

impl Project {
    /// Finds out about the project in `root`, writing only under `cache`.
    pub fn open(root: &Path, options: &ProjectOptions, jdk: &Jdk, cache: &Path) -> Result<Self> {
        let root = locate(root, Path::new("."))?;
        let root = match root.parent() {
            Some(folder) if root.ends_with("pom.xml") => folder.to_owned(),
            _ => root,
        };
        let mut project = Self {
            main: SourceSet::default(),
            test: SourceSet::default(),
            encoding: "UTF-8".to_owned(),
            surefire: Surefire::default(),
            junit: JunitJars::default(),
            test_filter: options
                .test_filter
                .as_deref()
                .map(test_filter)
                .transpose()?,
            ajc: None,
            include: include_globs(&options.include)?,
            suite_classes: BTreeSet::new(),
            root,
        };
        if options.sources.is_empty() && project.root.join("pom.xml").is_file() {
            pom::configure(&mut project, jdk, cache)?;
        } else {
            plain::configure(&mut project, options, jdk)?;
        }
        if options.aspectj {
            aspectj::weave_all(&mut project, jdk);
        }
        project.apply(options)?;
        project.list_files()?;
        aspectj::complete(&mut project, jdk, cache)?;
        junit_jars::complete(&mut project, jdk, cache)?;
        Ok(project)
    }

    fn apply(&mut self, options: &ProjectOptions) -> Result<()> {
        let replacing = options
            .suite
            .as_ref()
            .map_or(&options.test_sources[..], std::slice::from_ref);
        if !replacing.is_empty() {
            self.test.roots.clear();
            self.test.generated_roots.clear();
            self.test.patterns = Patterns::default();
        }
        for suite in replacing.iter().chain(&options.add_suite) {
            let suite = locate(suite, &self.root)?;
            let sources = self.test.sources_in(&suite)?;
            if sources.is_empty() {
                return Err(Error::Input(format!(
                    "{} holds no Java file",
                    suite.display()
                )));
            }
            let stems = sources.iter().filter_map(|file| file.file_stem());
            self.suite_classes
                .extend(stems.map(|stem| stem.to_string_lossy().into_owned()));
            self.test.roots.push(suite);
        }
        let libraries = plain::class_path(&options.classpath, &self.root)?;
        if let Some(encoding) = &options.encoding {
            self.encoding.clone_from(encoding);
        }
        for set in [&mut self.main, &mut self.test] {
            set.class_path.extend(libraries.iter().cloned());
            for options in set.ajc_args.iter_mut().chain([&mut set.javac_args]) {
                options.extend(["-encoding".to_owned(), self.encoding.clone()]);
            }
        }
        Ok(())
    }

    fn list_files(&mut self) -> Result<()> {
        // Where one root lies inside another, the inner one owns its files.
        let (main_roots, test_roots) = (self.main.roots.clone(), self.test.roots.clone());
        for (set, others) in [(&mut self.main, test_roots), (&mut self.test, main_roots)] {
            let mut seen = BTreeSet::new();
            let compiles = set.patterns.matcher()?;
            for root in set.roots.iter().chain(&set.generated_roots) {
                if others.contains(root) {
                    return Err(Error::Input(format!(
                        "{} is named as both the program and its tests: keep the tests in a folder of their own",
                        root.display()
                    )));
                }
                let inner: Vec<_> = others
                    .iter()
                    .filter(|other| other.starts_with(root))
                    .collect();
                let mut found = set.sources_in(root)?;
                found.retain(|file| !inner.iter().any(|other| file.starts_with(other)));
                found.retain(|file| compiles(&files::relative(file, root)));
                found.retain(|file| seen.insert(file.clone()));
                set.files.extend(found);
            }
        }
        if self.main.files.is_empty() {
            return Err(Error::Input(format!(
                "{} has no Java source to mutate: name its folder with --sources",
                self.root.display()
            )));
        }
        if !self.main.files.iter().any(|file| self.mutates(file)) {
            return Err(Error::Input(format!(
                "--include matches no source file; one of them is {}",
                files::relative(&self.main.files[0], &self.root)
            )));
        }
        Ok(())
    }

    /// The same project with these files as its only tests.
    pub(crate) fn with_tests(&self, files: Vec<PathBuf>) -> Self {
        let mut project = self.clone();
        let stems = files.iter().filter_map(|file| file.file_stem());
        project.suite_classes = stems.map(|it| it.to_string_lossy().into_owned()).collect();
        (project.test.files, project.test_filter) = (files, None);
        project
    }

    /// Whether a file of the program is to be mutated. A glob may match its path from the project,
    /// its path from its source folder, or its name.
    pub fn mutates(&self, file: &Path) -> bool {
        let Some(source_root) = self.main.roots.iter().find(|root| file.starts_with(root)) else {
            return false;
        };
        self.include.as_ref().is_none_or(|globs| {
            [&self.root, source_root, file.parent().unwrap_or(file)]
                .iter()
                .any(|base| globs.is_match(files::relative(file, base)))
        })
    }

    /// The binary names, sorted, of the classes in a folder of compiled tests that may hold tests.
    pub fn test_classes(&self, compiled: &Path) -> Result<Vec<String>> {
        let selects = self.surefire.selector()?;
        let mut classes = Vec::new();
        for file in files::under(compiled)? {
            let path = files::relative(&file, compiled);
            let Some(class) = path.strip_suffix(".class") else {
                continue;
            };
            let simple = class.rsplit('/').next().unwrap_or(class);
            let top_level = simple.split('$').next().unwrap_or(simple);
            if !simple.contains('-') && (self.suite_classes.contains(top_level) || selects(class)) {
                classes.push(class.replace('/', "."));
            }
        }
        classes.sort();
        Ok(classes)
    }

    /// Makes the private copy that tests run in, so that they can read and write the project's files.
    pub fn copy_to(&self, copy: &Path) -> Result<()> {
        for file in files::of_project(&self.root)? {
            files::copy(&file, &copy.join(files::relative(&file, &self.root)))?;
        }
        if self.root.join("pom.xml").is_file() {
            // Under Maven these exist by the time that tests run, and some tests name them.
            for (set, name) in [(&self.main, "classes"), (&self.test, "test-classes")] {
                let classes = copy.join("target").join(name);
                std::fs::create_dir_all(&classes).at(&classes)?;
                set.copy_resources(&classes)?;
            }
        }
        std::fs::create_dir_all(copy).at(copy)
    }
}

/// The absolute form of a path that the user gave.
fn locate(path: &Path, root: &Path) -> Result<PathBuf> {
    path.canonicalize()
        .or_else(|_| root.join(path).canonicalize())
        .map_err(|cause| Error::Input(format!("{}: {cause}", path.display())))
}

fn test_filter(pattern: &str) -> Result<Regex> {
    Regex::new(pattern).map_err(|cause| Error::Input(format!("--test-filter: {cause}")))
}

fn include_globs(patterns: &[String]) -> Result<Option<GlobSet>> {
    let bad = |cause| Error::Input(format!("--include: {cause}"));
    let mut globs = GlobSetBuilder::new();
    for pattern in patterns {
        globs.add(Glob::new(pattern.trim_start_matches("./")).map_err(bad)?);
    }
    let globs = globs.build().map_err(bad)?;
    Ok((!globs.is_empty()).then_some(globs))
}
