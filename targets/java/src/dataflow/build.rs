//! Compiles a project with its probes.

use super::graph::Graph;
use super::probes::{self, Probes};
use super::text::Insertions;
use super::walk;
use crate::build::Build;
use crate::build::compiler::{Task, rejection};
use crate::bytecode::{Classes, Statics};
use crate::error::{Error, Result};
use crate::interrupt::Scratch;
use crate::syntax::{NodeId, Program};
use crate::weaving;
use std::collections::BTreeMap;
use std::path::Path;

/// A function that has pairs.
pub struct Function {
    /// An index of the program's files.
    pub file: usize,
    pub graph: Graph,
    /// The first mark of each use.
    pub marks: BTreeMap<NodeId, u32>,
    /// Whether the build has its probes.
    pub probed: bool,
}

impl Function {
    /// Those of a program, file by file, with marks from `next` on.
    pub fn all(program: &Program, next: &mut u32) -> Vec<Self> {
        let mut functions = Vec::new();
        for (index, file) in program.files.iter().enumerate().filter(|it| !it.1.spared) {
            for graph in walk::graphs(program, file) {
                let marks = probes::number(&graph, next);
                let probed = Probes::new(program, file, &graph, &marks).fit();
                functions.push(Self {
                    file: index,
                    graph,
                    marks,
                    probed,
                });
            }
        }
        functions
    }
}

/// The text of each file, with the probes of the functions that are probed.
fn rewrite(program: &Program, functions: &[Function]) -> Vec<String> {
    let mut texts: Vec<_> = program.files.iter().map(Insertions::new).collect();
    for function in functions.iter().filter(|function| function.probed) {
        let file = &program.files[function.file];
        Probes::new(program, file, &function.graph, &function.marks)
            .insert(&mut texts[function.file]);
    }
    let whole = |text: Insertions<'_>| {
        weaving::unadvised(program, text.text(), probes::DOT).replace(probes::DOT, ".")
    };
    let mut texts: Vec<_> = texts.into_iter().map(whole).collect();
    weaving::keep_ranks(program, &mut texts);
    texts
}

/// Fills a folder with the classes. A function whose probes do not compile, as when they make it too
/// large, loses them.
pub fn compile(build: &Build, functions: &mut [Function], out: &Path) -> Result<()> {
    let (program, set) = (&build.schemata.program, &build.project.main);
    let sources = Scratch::new()?;
    loop {
        let write = |(file, text): (usize, &String)| build.write(file, text, sources.path());
        let texts = rewrite(program, functions);
        let mut paths = texts
            .iter()
            .enumerate()
            .map(write)
            .collect::<Result<Vec<_>>>()?;
        paths.extend(build.unread());
        // A failed round leaves classes, and sources from annotation processors.
        std::fs::remove_dir_all(out).ok();
        let errors = build.compiler.compile(&Task {
            set,
            files: &paths,
            against: &[],
            out,
        })?;
        let file_of = |path| paths[..texts.len()].iter().position(|other| other == path);
        let mut faults: Vec<_> = errors
            .iter()
            .filter_map(|error| Some((file_of(&error.file)?, error.line)))
            .collect();
        if errors.is_empty() {
            faults = oversized(build, out)?;
        }
        let mut dropped = false;
        for (file, line) in faults {
            dropped |= drop_probes(program, functions, file, line);
        }
        match (dropped, errors.is_empty()) {
            (true, _) => {}
            (false, true) => return Ok(()),
            (false, false) => {
                return Err(Error::Internal(format!(
                    "after rewriting, {}",
                    rejection(&errors)
                )));
            }
        }
    }
}

/// The files and lines that leave no room for the worker's instrumentation.
fn oversized(build: &Build, folder: &Path) -> Result<Vec<(usize, usize)>> {
    let (classes, mut statics) = (Classes::read(folder)?, Statics::default());
    classes.add_to(&mut statics);
    let faults = classes.oversized(&statics).into_iter().filter_map(|fault| {
        let file = build.file_of(&fault.source)?;
        Some((file, fault.line.unwrap_or(0)))
    });
    Ok(faults.collect())
}

/// Takes the probes from the functions around a line, or if there are none from all of its file, and
/// tells whether any had them.
fn drop_probes(program: &Program, functions: &mut [Function], index: usize, line: usize) -> bool {
    let file = &program.files[index];
    let holds = |function: &Function| {
        let node = &file[function.graph.function];
        (file.position(node.start).0..=file.position(node.end).0).contains(&line)
    };
    let mut of_file: Vec<_> = functions.iter_mut().filter(|it| it.file == index).collect();
    if of_file.iter().any(|function| holds(function)) {
        of_file.retain(|function| holds(function));
    }
    of_file
        .into_iter()
        .filter_map(|it| std::mem::take(&mut it.probed).then_some(()))
        .count()
        > 0
}
