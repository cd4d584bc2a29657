//! A project's FOMs, for people and for files.

use crate::build::{Build, Standing};
use crate::edit::{Edit, Edited};
use crate::error::Result;
use crate::fom::{Fom, Skip};
use crate::jdk::Jdk;
use crate::operator::Operator;
use crate::project::{Project, ProjectOptions};
use crate::syntax::{File, Kind};
use crate::worker::Setup;
use crate::{cache, embedded, junit};
use homhunt_search::{FomId, Hom, SiteId, VariableId};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

/// One FOM in the project's own terms.
#[derive(Clone, Debug)]
pub struct Description<'a> {
    /// The file, from the project's folder, with `/`.
    pub path: &'a str,
    /// The line of the edit, from 1. For a binary operator it is that of the operator.
    pub line: usize,
    /// Its column, from 1, in characters.
    pub column: usize,
    /// The file's whole text.
    pub source: &'a str,
    /// The bytes of `source` that are replaced.
    pub span: Range<usize>,
    /// What replaces them.
    pub replacement: String,
}

/// The FOMs of a Java project that compile, in the order of their files and lines.
pub struct Mutants {
    pub(crate) build: Build,
    pub(crate) cache: PathBuf,
    /// Each FOM's index in the schemata.
    chosen: Vec<usize>,
    by_id: FxHashMap<String, FomId>,
}

impl Mutants {
    /// Reads and compiles the project in `root`. It runs no test.
    pub fn open(
        root: &Path,
        options: &ProjectOptions,
        operators: &[&'static Operator],
    ) -> Result<Self> {
        Self::built_by(root, options, |project, jdk, cache| {
            Build::new(project, jdk, operators, cache)
        })
    }

    /// As [`Self::open`], with a build that `make` compiles, given the cache's folder.
    pub(crate) fn built_by(
        root: &Path,
        options: &ProjectOptions,
        make: impl FnOnce(Project, Jdk, &Path) -> Result<Build>,
    ) -> Result<Self> {
        let (jdk, cache) = (Jdk::find()?, cache::folder()?);
        let project = Project::open(root, options, &jdk, &cache)?;
        let build = std::thread::scope(|scope| {
            // On first use this keeps a second core busy. Any fault shows again when it is needed.
            scope.spawn(|| worker_classes(&project, &jdk, &cache));
            make(project.clone(), jdk.clone(), &cache)
        })?;
        let chosen = (0..build.standings.len())
            .filter(|&fom| build.standings[fom] != Standing::Dropped)
            .collect();
        Ok(Self {
            build,
            cache,
            chosen,
            by_id: FxHashMap::default(),
        }
        .indexed())
    }

    fn indexed(mut self) -> Self {
        self.by_id = FomId::all(self.len())
            .map(|fom| (self.id(fom).to_owned(), fom))
            .collect();
        self
    }

    /// Keeps only these FOMs, which are numbered again in the order given.
    pub fn keep(mut self, foms: impl IntoIterator<Item = FomId>) -> Self {
        self.chosen = foms.into_iter().map(|fom| self.index(fom)).collect();
        self.indexed()
    }

    /// The number of FOMs.
    pub fn len(&self) -> usize {
        self.chosen.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.chosen.is_empty()
    }

    /// The project.
    pub fn project(&self) -> &Project {
        &self.build.project
    }

    /// The JDK that compiles and runs it.
    pub fn jdk(&self) -> &Jdk {
        &self.build.jdk
    }

    /// The path and the text of each file that is mutated.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.build
            .schemata
            .program
            .files
            .iter()
            .filter(|file| !file.spared)
            .map(|file| (file.path.as_str(), file.text.as_str()))
    }

    /// How many edits were proposed and are no FOMs, by reason.
    pub fn skipped(&self) -> &BTreeMap<Skip, usize> {
        &self.build.skipped
    }

    /// How many of the FOMs need a build other than the main one.
    pub fn compiled_apart(&self) -> usize {
        self.chosen
            .iter()
            .filter(|&&fom| self.build.standings[fom] != Standing::Switched)
            .count()
    }

    /// A FOM's id: its file, line, column, operator and variant.
    pub fn id(&self, fom: FomId) -> &str {
        &self.fom(fom).id
    }

    /// The FOM with this id.
    pub fn find(&self, id: &str) -> Option<FomId> {
        self.by_id.get(id).copied()
    }

    /// The name of a FOM's operator.
    pub fn operator(&self, fom: FomId) -> &'static str {
        self.fom(fom).operator.name
    }

    /// Whether a FOM lies in an aspect: in its advice, its pointcuts or any other member.
    pub fn is_in_aspect(&self, fom: FomId) -> bool {
        let file = self.file(fom);
        let mut around = file.ancestors(self.fom(fom).edit.node);
        around.any(|id| file[id].is_aspect)
    }

    /// Whether two FOMs share no site.
    pub fn compatible(&self, a: FomId, b: FomId) -> bool {
        self.fom(a)
            .is_compatible(self.fom(b), &self.build.schemata.program)
    }

    /// Where a FOM is, and what it writes there.
    pub fn describe(&self, fom: FomId) -> Description<'_> {
        let (file, edit) = (self.file(fom), self.fom(fom).edit);
        let (line, column) = file.position(edit.offset(file));
        let replacement = Edited {
            file,
            edits: &[edit],
        }
        .spell(&self.build.schemata.program, edit.node)
        .text;
        let span = file[edit.node].start..file[edit.node].end;
        Description {
            path: &file.path,
            line,
            column,
            source: &file.text,
            span,
            replacement: replacement.trim().to_owned(),
        }
    }

    /// A mutant as a patch for `git apply`, in the encoding of its files.
    pub fn patch(&self, mutant: &Hom) -> Vec<u8> {
        self.patch_with(mutant, |text| self.build.encoding.encode(text))
    }

    /// A mutant as a unified diff for a person.
    pub fn diff(&self, mutant: &Hom) -> String {
        String::from_utf8_lossy(&self.patch_with(mutant, |text| text.as_bytes().to_vec()))
            .into_owned()
    }

    /// The text of each file that a mutant edits, by the file's index.
    pub(crate) fn texts(&self, mutant: &Hom) -> BTreeMap<usize, String> {
        let program = &self.build.schemata.program;
        let mut by_file = BTreeMap::<_, Vec<Edit>>::new();
        for fom in mutant.iter().map(|&fom| self.fom(fom)) {
            by_file.entry(fom.file).or_default().push(fom.edit);
        }
        let spell = |(index, edits): (usize, Vec<Edit>)| {
            let (file, edits) = (&program.files[index], &edits);
            (
                index,
                Edited { file, edits }.spell(program, File::ROOT).text,
            )
        };
        by_file.into_iter().map(spell).collect()
    }

    fn patch_with(&self, mutant: &Hom, encode: impl Fn(&str) -> Vec<u8>) -> Vec<u8> {
        let patches = self.texts(mutant).into_iter().flat_map(|(file, mutated)| {
            let file = &self.build.schemata.program.files[file];
            let mut options = diffy::DiffOptions::new();
            options
                .set_original_filename(format!("a/{}", file.path))
                .set_modified_filename(format!("b/{}", file.path));
            options
                .create_patch_bytes(&encode(&file.text), &encode(&mutated))
                .to_bytes()
        });
        patches.collect()
    }

    /// How to start the workers for a build of so many classes.
    pub(crate) fn setup(&self, classes: usize) -> Result<Setup> {
        /// Room for the classes with static state that a variant may add.
        const SPARE_CLASSES: usize = 64;
        let build = &self.build;
        Ok(Setup {
            project: build.project.clone(),
            jdk: build.jdk.clone(),
            helper: worker_classes(&build.project, &build.jdk, &self.cache)?,
            slots: build.schemata.slot_count,
            classes: classes + SPARE_CLASSES,
        })
    }

    pub(crate) fn index(&self, fom: FomId) -> usize {
        self.chosen[fom.index()]
    }

    pub(crate) fn fom(&self, fom: FomId) -> &Fom {
        &self.build.schemata.foms[self.index(fom)]
    }

    fn file(&self, fom: FomId) -> &File {
        &self.build.schemata.program.files[self.fom(fom).file]
    }

    /// Each FOM's sites: its own, and those of the other FOMs in what it discards.
    pub(crate) fn sites(&self) -> Vec<Vec<SiteId>> {
        let site = |fom| {
            (
                self.fom(fom).file,
                self.fom(fom).edit.node,
                self.fom(fom).edit.wraps(self.file(fom)),
            )
        };
        let all = Vec::from_iter(FomId::all(self.len()).map(site).collect::<BTreeSet<_>>());
        let rank = |key| all.partition_point(|&other| other < key);
        let occupied = |fom| {
            let (file, discarded) = (
                self.fom(fom).file,
                self.fom(fom).edit.discards(self.file(fom)),
            );
            let inside = rank((file, discarded.start, false))..rank((file, discarded.end, false));
            [rank(site(fom))]
                .into_iter()
                .chain(inside)
                .map(SiteId::at)
                .collect()
        };
        FomId::all(self.len()).map(occupied).collect()
    }

    /// The variables of the statement that a FOM is in, without those of statements nested in that.
    pub(crate) fn variables(&self, fom: FomId) -> Vec<VariableId> {
        let (file, node) = (self.file(fom), self.fom(fom).edit.node);
        let statement = |id| {
            file.ancestors(id)
                .find(|&outer| file[outer].kind.is_statement())
        };
        let own = statement(node).unwrap_or(node);
        let belongs = |&id: &_| own == node || statement(id) == Some(own);
        let named = file
            .subtree(own)
            .filter(|&id| matches!(file[id].kind, Kind::Name | Kind::Variable));
        let variables: BTreeSet<_> = named
            .filter(belongs)
            .filter_map(|id| file[id].variable)
            .collect();
        variables.into_iter().map(VariableId::at).collect()
    }
}

/// The folder of the worker's own classes.
fn worker_classes(project: &Project, jdk: &Jdk, cache: &Path) -> Result<PathBuf> {
    let sources = [
        embedded::WORKER,
        embedded::CALLS,
        embedded::RUNTIME,
        &junit::sources(&project.junit),
    ]
    .concat();
    jdk.compile_helper(cache, &sources, &project.junit.jars)
}
