//! All-uses data-flow coverage: the definition-use pairs of each function, and a build that marks
//! each pair in the footprint of a run that covers it.
//!
//! The build has no FOMs, and is otherwise an ordinary one. So whatever runs or generates tests for a
//! project does the same for it.

mod build;
mod expression;
mod graph;
mod pair;
mod probes;
mod statement;
mod text;
mod walk;

pub use pair::{Pair, Position};

use crate::build::Build;
use crate::error::{Error, Result};
use crate::mutants::Mutants;
use crate::project::ProjectOptions;
use crate::sealed;
use build::Function;
use homhunt_search::MarkId;
use homhunt_search::inference::Footprint;
use rustc_hash::FxHashMap;
use std::path::Path;
use std::sync::Arc;

/// A pair's place in [`DataFlow::pairs`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PairId(pub usize);

/// The pairs of a project, and the build that measures their coverage.
pub struct DataFlow {
    build: Arc<Mutants>,
    pairs: Vec<Pair>,
    by_mark: FxHashMap<MarkId, PairId>,
    unmeasured: Vec<String>,
}

impl DataFlow {
    /// Reads the project in `root` and compiles it with probes. It runs no test.
    pub fn open(root: &Path, options: &ProjectOptions) -> Result<Self> {
        let mut functions = Vec::new();
        let build = Mutants::built_by(root, options, |project, jdk, cache| {
            let mut build = Build::read(project, jdk, &[], cache)?;
            functions = Function::all(&build.schemata.program, &mut build.schemata.slot_count);
            build.entry = build.entry.and(&"all-uses");
            let folder = build.entry.folder(|folder| {
                build::compile(&build, &mut functions, &folder.join("classes"))?;
                let probed: Vec<_> = functions.iter().map(|function| function.probed).collect();
                sealed::write(&folder.join("probed"), &probed)
            })?;
            let probed: Vec<bool> = sealed::read(&folder.join("probed")).ok_or_else(|| {
                Error::Internal(format!("{} is damaged: delete it", folder.display()))
            })?;
            functions
                .iter_mut()
                .zip(probed)
                .for_each(|(it, probed)| it.probed = probed);
            build.classes = folder.join("classes");
            Ok(build)
        })?;

        let (program, mut pairs, mut unmeasured) = (&build.build.schemata.program, vec![], vec![]);
        for function in &functions {
            let (file, graph) = (&program.files[function.file], &function.graph);
            if function.probed {
                pairs.extend(pair::list(program, file, graph, &function.marks));
            } else {
                let (line, _) = file.position(file[graph.body].start);
                unmeasured.push(format!("{}:{line}", file.path));
            }
        }
        pairs.sort_by(|a, b| (&a.path, a.used, a.definition).cmp(&(&b.path, b.used, b.definition)));
        let by_mark = pairs
            .iter()
            .zip(0..)
            .map(|(pair, at)| (pair.mark, PairId(at)))
            .collect();
        Ok(Self {
            build: Arc::new(build),
            pairs,
            by_mark,
            unmeasured,
        })
    }

    /// The build with probes, on which to run tests.
    pub fn build(&self) -> &Arc<Mutants> {
        &self.build
    }

    /// The pairs, in the order of their files and uses.
    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    /// The mark that a run on [`Self::build`] has in its footprint if it covers a pair.
    pub fn mark(&self, pair: PairId) -> MarkId {
        self.pairs[pair.0].mark
    }

    /// The pairs that a run on [`Self::build`] covered, in ascending order.
    pub fn covered(&self, footprint: &Footprint) -> Vec<PairId> {
        let pairs = footprint.marks().filter_map(|mark| self.by_mark.get(&mark));
        let mut pairs: Vec<_> = pairs.copied().collect();
        pairs.sort();
        pairs
    }

    /// The file and line of each function that could take no probes. Its pairs are not listed.
    pub fn unmeasured(&self) -> &[String] {
        &self.unmeasured
    }
}
