//! The states in which the original can reach each statement of a function.

use super::execute::{Bounds, Job, Loops, Run, Side, Start};
use crate::syntax::NodeId;
use homhunt_logic::{Judge, Terms};
use rustc_hash::{FxHashMap, FxHashSet};

/// How often a function is run before the search for its loops' bounds is given up.
const ROUNDS: usize = 40;
/// The solver's work for one function, at effort 1.
const WORK: u64 = 600_000;

/// The original function, run from any arguments and any heap.
pub struct Context {
    pub terms: Terms,
    /// What its loops change, and the bounds that are proven for their variables.
    pub loops: Loops,
    pub starts: FxHashMap<NodeId, Vec<Start>>,
}

impl Context {
    /// Guesses bounds for all loops, and drops those that a round can break until none can.
    pub fn of(job: Job<'_>, effort: u32) -> Option<Self> {
        let job = Job {
            edits: &[],
            through: &[],
            side: Side::Original,
            ..job
        };
        let body = job.function.body(job.code.file(job.function))?;
        let (mut loops, mut refuted) = (Loops::default(), FxHashSet::default());
        let (mut terms, mut judge) = (Terms::default(), Judge::new(effort, WORK));
        for _ in 0..ROUNDS {
            loops.bounds = Bounds::AllBut(refuted.clone());
            let start = Start::arbitrary(&mut terms);
            let mut run = Run::new(job, &mut terms, &mut loops, &start);
            run.starts = Some(FxHashMap::default());
            run.through(&[body])?;
            let starts = run.starts?;
            let found = std::mem::take(&mut loops.found);
            if found.stale {
                continue;
            }
            let broken = judge.doubts(&mut terms, &found.bounds);
            if broken.is_empty() {
                loops.bounds = Bounds::Only(found.bounds.iter().map(|it| it.0).collect());
                return Some(Self {
                    terms,
                    loops,
                    starts,
                });
            }
            refuted.extend(broken);
        }
        None
    }
}
