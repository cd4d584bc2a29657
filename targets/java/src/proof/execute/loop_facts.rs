//! What is guessed, learnt and left to prove about loops, from one run to the next.

use super::State;
use homhunt_logic::{Symbol, Term, Terms};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Original,
    Mutant,
}

/// How loops are run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Manner {
    /// Once, for any round.
    #[default]
    Induction,
    /// The same, but the two sides may be out of step after their last round.
    LookingAhead,
    /// Round after round, a few times.
    Unrolled,
}

/// A guess about a variable at the start of every round but the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bound {
    pub(super) of_loop: Symbol,
    pub(super) variable: usize,
    /// Which of the loop's limits it is.
    pub(super) limit: usize,
    pub(super) upper: bool,
}

/// Which bounds the original's variables are taken to keep.
#[derive(Clone, Debug, Default)]
pub enum Bounds {
    #[default]
    None,
    AllBut(FxHashSet<Bound>),
    Only(FxHashSet<Bound>),
}

impl Bounds {
    pub(super) fn hold(&self, bound: Bound) -> bool {
        match self {
            Self::None => false,
            Self::AllBut(refuted) => !refuted.contains(&bound),
            Self::Only(proven) => proven.contains(&bound),
        }
    }
}

/// What a loop changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Changes {
    pub(super) locals: BTreeSet<usize>,
    pub(super) world: bool,
}

/// One loop as one side ran it.
#[derive(Clone, Debug)]
pub struct Round {
    pub(super) entry: State,
    pub(super) start: State,
    /// On the paths that go round again.
    pub(super) end: State,
}

/// What the runs of one proof have learnt about its loops, and what they have left to prove.
#[derive(Clone, Debug, Default)]
pub struct Loops {
    pub(super) changes: FxHashMap<(Symbol, Side), Changes>,
    pub manner: Manner,
    pub bounds: Bounds,
    /// The variables that the mutant moves the other way.
    pub(super) mirrored: FxHashSet<(Symbol, usize)>,
    /// The variables that the mutant need not keep in step with the original.
    pub unrelated: FxHashSet<(Symbol, usize)>,
    pub found: Found,
}

/// What one run of each side leaves.
#[derive(Clone, Debug, Default)]
pub struct Found {
    /// A loop changed more than was assumed, so the runs must be repeated.
    pub stale: bool,
    /// There was a loop.
    pub any: bool,
    /// The original's loops that the mutant has not run.
    pub(super) rounds: BTreeMap<Symbol, Round>,
    /// Both sides ran a loop, and not alike.
    pub by_induction: bool,
    pub(super) duties: Vec<Term>,
    /// For each variable that was kept in step, the formula which says that it is.
    pub relations: Vec<((Symbol, usize), Term)>,
    /// For each bound that was used, the formula which says that a round keeps it.
    pub bounds: Vec<(Bound, Term)>,
}

impl Found {
    /// The formulas that must hold. A loop that only one side runs must not go round.
    pub fn duties(&self, terms: &mut Terms) -> Vec<Term> {
        let lone = self.rounds.values().map(|it| terms.not(it.end.guard));
        lone.chain(self.duties.iter().copied()).collect()
    }
}
