//! Splits a mutant by function, and remembers what was proven of each region.

use super::code::{Code, Function, Methods};
use super::context::Context;
use super::cover::Cover;
use super::execute::{Job, Side, is_outermost};
use super::region::Region;
use super::{Argument, Proof, Shown, liveness, pitfalls, range};
use crate::edit::{Edit, Edited};
use crate::syntax::{NodeId, Program};
use homhunt_logic::Judge;
use rustc_hash::FxHashMap;
use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

/// How far up the calls of private methods are followed.
const CALLERS: usize = 2;
/// The solver's work for one region, at effort 1.
const REGION_WORK: u64 = 300_000;
/// The work that may go into regions which are not proven, for one function at effort 1.
const WASTE: u64 = 200_000;

/// Results that depend on their keys alone, so that forgetting some changes only the time.
struct Memo<K, V> {
    entries: RwLock<FxHashMap<K, Arc<OnceLock<V>>>>,
    capacity: usize,
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    fn new(capacity: usize) -> Self {
        Self {
            entries: RwLock::default(),
            capacity,
        }
    }

    fn get(&self, key: K, compute: impl FnOnce() -> V) -> V {
        let known = self
            .entries
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .get(&key)
            .cloned();
        let entry = known.unwrap_or_else(|| {
            let mut entries = self.entries.write().unwrap_or_else(PoisonError::into_inner);
            if entries.len() >= self.capacity {
                entries.clear();
            }
            Arc::clone(entries.entry(key).or_default())
        });
        entry.get_or_init(compute).clone()
    }
}

/// All that the proof of a region depends on.
#[derive(PartialEq, Eq, Hash)]
struct Question {
    file: usize,
    ends: [NodeId; 2],
    edits: Vec<Edit>,
    around: Vec<Edit>,
    through: Vec<NodeId>,
}

/// Proves mutants of one program.
pub struct Engine {
    methods: Methods,
    effort: u32,
    ranges: Memo<usize, Option<[i64; 2]>>,
    contexts: Memo<Function, Option<Arc<Context>>>,
    /// With the work that each took.
    regions: Memo<Question, (Option<Shown>, u64)>,
}

impl Engine {
    pub fn new(program: &Program, effort: u32) -> Self {
        Self {
            methods: Methods::of(program),
            effort,
            ranges: Memo::new(usize::MAX),
            contexts: Memo::new(1_000),
            regions: Memo::new(200_000),
        }
    }

    /// Each edit comes with the number of its file. Together they must compile.
    pub fn prove(
        &self,
        program: &Program,
        edits: impl IntoIterator<Item = (usize, Edit)>,
    ) -> Option<Proof> {
        let code = Code {
            program,
            methods: &self.methods,
        };
        let mut by_file = BTreeMap::<_, Vec<_>>::new();
        for (file, edit) in edits {
            by_file.entry(file).or_default().push(edit);
        }
        let (mut parts, mut changed) = (Vec::new(), BTreeSet::new());
        for (&file, edits) in &by_file {
            let (shown, through) = self.file(&code, file, edits)?;
            changed.extend(through.iter().map(|&node| Function { file, node }));
            for (function, shown) in shown {
                changed.extend(shown.in_context.then_some(function));
                parts.push((shown, (!through.is_empty()).then_some(file)));
            }
        }
        // A method is inlined as it was, but for those of a file that is run with all its edits. That
        // is right only if it is as it was in every state.
        let misled = |(shown, exact): &(Shown, _)| {
            shown
                .inlined
                .iter()
                .any(|it| Some(it.file) != *exact && changed.contains(it))
        };
        let sound = !parts.iter().any(misled);
        sound.then(|| Proof(parts.into_iter().flat_map(|it| it.0.arguments).collect()))
    }

    /// Proves each edited function of a file. A private method that fails is proven with its callers
    /// instead, and is listed.
    fn file(
        &self,
        code: &Code<'_>,
        file: usize,
        edits: &[Edit],
    ) -> Option<(BTreeMap<Function, Shown>, Vec<NodeId>)> {
        let (program, tree) = (code.program, &code.program.files[file]);
        if pitfalls::any(program, Edited { file: tree, edits }) {
            return None;
        }
        let function_of = |node| Function::around(program, file, node);
        let mut points = BTreeMap::<_, Vec<_>>::new();
        edits.iter().for_each(|it| {
            points
                .entry(function_of(it.node))
                .or_default()
                .push(it.node)
        });
        let (mut through, mut wasted) = (Vec::new(), 0);
        for _ in 0..=CALLERS {
            let (mut shown, mut failed, already) = (BTreeMap::new(), Vec::new(), wasted);
            for (&function, points) in &points {
                let own = edits.iter().copied();
                let own: Vec<_> = own.filter(|it| function_of(it.node) == function).collect();
                let job = Job {
                    code,
                    function,
                    edits,
                    through: &through,
                    side: Side::Mutant,
                    range: &|_| None,
                };
                let cover = Cover {
                    engine: self,
                    job,
                    own: &own,
                    points,
                    wasted: Cell::new(already),
                };
                match cover.prove() {
                    Some(proof) => drop(shown.insert(function, proof)),
                    None => failed.push(function),
                }
                wasted = wasted.max(cover.wasted.get());
            }
            if failed.is_empty() {
                for proof in shown.values_mut().filter(|_| !through.is_empty()) {
                    proof.arguments = [Argument::AllCallers].into();
                }
                // Methods that only call each other are run by reflection or not at all.
                return (!shown.is_empty()).then_some((shown, through));
            }
            let known = through.len();
            for method in failed {
                for call in code
                    .calls_of(method)
                    .inspect(|_| through.push(method.node))
                    .into_iter()
                    .flatten()
                {
                    points.entry(function_of(call)).or_default().push(call);
                }
            }
            points.retain(|function, _| !through.contains(&function.node));
            if through.len() == known {
                break;
            }
        }
        None
    }

    /// Proves a region from any state, or else from those that reach it.
    pub fn region(
        &self,
        job: Job<'_>,
        own: &[Edit],
        nodes: &[NodeId],
        wasted: &Cell<u64>,
    ) -> Option<Shown> {
        if wasted.get() > WASTE * u64::from(self.effort) {
            return None;
        }
        let (file, ends) = (
            job.code.file(job.function),
            [nodes[0], nodes[nodes.len() - 1]],
        );
        let inside = |edit: &Edit| nodes.iter().any(|&it| file.range(it).contains(&edit.node));
        // Other methods behave as they did, and are inlined so, unless some must be gone through.
        let edits: Vec<_> = match job.through {
            [] => own.iter().copied().filter(inside).collect(),
            _ => job.edits.to_vec(),
        };
        let is_statement = file[ends[0]].kind.is_statement();
        let around = own.iter().copied();
        let around: Vec<_> = around
            .filter(|&it| is_statement && liveness::bears_on(it))
            .collect();
        let question = Question {
            file: job.function.file,
            ends,
            edits: edits.clone(),
            around: around.clone(),
            through: job.through.to_vec(),
        };
        let (shown, work) = self.regions.get(question, || {
            let job = Job {
                edits: &edits,
                ..job
            };
            let region = Region {
                job,
                nodes,
                around: &around,
            };
            let mut judge = Judge::new(self.effort, REGION_WORK);
            let shown = region.prove_freely(&mut judge).or_else(|| {
                let range = &|field| {
                    self.ranges
                        .get(field, || range::of(job.code, field, self.effort))
                };
                let region = Region {
                    job: Job { range, ..job },
                    ..region
                };
                let compute = || Context::of(region.job, self.effort).map(Arc::new);
                let context =
                    is_outermost(file, ends[0]).then(|| self.contexts.get(job.function, compute));
                region.prove_in(&*context??, &mut judge)
            });
            (shown, judge.work)
        });
        // Remembered work counts too, so that no answer depends on what was asked before.
        if shown.is_none() {
            wasted.set(wasted.get() + work);
        }
        shown
    }
}
