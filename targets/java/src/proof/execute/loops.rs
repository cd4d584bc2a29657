//! Loops, by induction over their rounds.
//!
//! The body is run once, from a state that stands for the start of any round: what the loop changes is
//! unknown there. The mutant starts its round from the original's state. That is justified if both go
//! round again together, and in the same state, which is left as duties for the caller to prove.

use super::convert::{self, INT};
use super::{Run, State, Value, Way};
use crate::syntax::{Kind, NodeId, Role, Type};
use homhunt_logic::{Sort, Symbol, Term, Terms};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Original,
    Mutant,
}

/// A guess about a variable at the start of every round but the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bound {
    of_loop: Symbol,
    variable: usize,
    /// Which of the loop's limits it is.
    limit: usize,
    upper: bool,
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
    fn hold(&self, bound: Bound) -> bool {
        match self {
            Self::None => false,
            Self::AllBut(refuted) => !refuted.contains(&bound),
            Self::Only(proven) => proven.contains(&bound),
        }
    }
}

/// What a loop changes.
#[derive(Clone, Debug, Default, PartialEq)]
struct Changes {
    locals: BTreeSet<usize>,
    world: bool,
}

/// One loop as one side ran it.
#[derive(Clone, Debug)]
struct Round {
    entry: State,
    start: State,
    /// On the paths that go round again.
    end: State,
}

/// What the runs of one proof have learnt about its loops, and what they have left to prove.
#[derive(Clone, Debug, Default)]
pub struct Loops {
    changes: FxHashMap<(Symbol, Side), Changes>,
    pub bounds: Bounds,
    /// The variables that the mutant need not keep in step with the original.
    pub unrelated: FxHashSet<(Symbol, usize)>,
    pub found: Found,
}

/// What one run of each side leaves.
#[derive(Clone, Debug, Default)]
pub struct Found {
    /// A loop changed more than was assumed, so the runs must be repeated.
    pub stale: bool,
    /// The original's loops that the mutant has not run.
    rounds: BTreeMap<Symbol, Round>,
    /// Both sides ran a loop, and not alike.
    pub by_induction: bool,
    duties: Vec<Term>,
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

/// What an enhanced `for` goes through.
#[derive(Clone, Copy)]
enum Source {
    /// With the number of a variable for the index.
    Array(Term, Type, usize),
    Iterator(Term),
}

impl Run<'_> {
    pub(super) fn repeat(&mut self, id: NodeId) -> Option<()> {
        let source = match self.file()[id].kind {
            Kind::EnhancedForLoop => Some(self.source(id)?),
            _ => self.parts(id, Role::Setup).map(|()| None)?,
        };
        let (key, first) = (self.site(id, "loop"), self.exits.len());
        let changes = self
            .loops
            .changes
            .entry((key, self.job.side))
            .or_default()
            .clone();
        let partner = match self.job.side {
            Side::Original => None,
            Side::Mutant => self.loops.found.rounds.remove(&key),
        };
        if changes.world {
            self.world();
        }
        let entry = self.state.clone();
        let limits = self.limits(id, source)?;
        let bounds = self.forget(key, &changes, &limits);
        let offsets = partner
            .as_ref()
            .map(|it| self.follow(key, &changes, &entry, it));
        let start = self.state.clone();

        self.round(id, source)?;
        let mut end = self.take_paths();
        let inside = self.declared_in(id);
        end.locals.retain(|it, _| !inside.contains(it));
        self.note_changes(key, &start, &end);
        for (bound, limit) in bounds {
            let value = end.local(self.job.code.program, self.terms, bound.variable);
            let kept = self.keeps(bound, value, limit);
            self.loops
                .found
                .bounds
                .push((bound, self.terms.implies(end.guard, kept)));
        }
        let round = Round { entry, start, end };
        match (self.job.side, partner.zip(offsets)) {
            (Side::Original, _) => drop(self.loops.found.rounds.insert(key, round)),
            (_, Some((theirs, offsets))) => self.compare_rounds(key, round, theirs, &offsets),
            (_, None) => self
                .loops
                .found
                .duties
                .push(self.terms.not(round.end.guard)),
        }
        self.land(first, Way::Out(id));
        Some(())
    }

    fn parts(&mut self, id: NodeId, role: Role) -> Option<()> {
        let file = self.file();
        self.statements(
            file[id]
                .children
                .iter()
                .copied()
                .filter(|&it| file[it].role == role),
        )
    }

    fn source(&mut self, id: NodeId) -> Option<Source> {
        let node = &self.file()[id];
        let [_, collection, _] = node.children[..].try_into().ok()?;
        let collection = self.value(collection)?.term;
        self.require_object(collection);
        Some(match node.meaning().element {
            Some(element) => {
                let index = usize::MAX - id.0 as usize;
                self.state.locals.insert(index, self.terms.int(0));
                Source::Array(collection, element, index)
            }
            None => {
                Source::Iterator(self.invoke(Symbol::of("iterator"), &[collection], Type::Other))
            }
        })
    }

    /// Runs a loop once around. The paths that end it leave by [`Way::Out`].
    fn round(&mut self, id: NodeId, source: Option<Source>) -> Option<()> {
        let (file, first) = (self.file(), self.exits.len());
        let test = |run: &mut Self| {
            if let Some(test) = file.child(id, Role::Condition) {
                let test = run.test(test)?;
                run.end_unless(id, test);
            }
            Some(())
        };
        let tests_last = file[id].kind == Kind::DoWhileLoop;
        match source {
            Some(source) => self.advance(id, source)?,
            None if tests_last => {}
            None => test(self)?,
        }
        self.parts(id, Role::Body)?;
        self.land(first, Way::Again(id));
        if tests_last {
            test(self)
        } else {
            self.parts(id, Role::Update)
        }
    }

    fn end_unless(&mut self, id: NodeId, test: Term) {
        let ended = self.fork(test);
        let onward = std::mem::replace(&mut self.state, ended);
        self.leave(Way::Out(id), Value::NOTHING);
        self.state = onward;
    }

    /// Gives the variable of an enhanced `for` its next value.
    fn advance(&mut self, id: NodeId, source: Source) -> Option<()> {
        let declaration = self.file()[id].children[0];
        let variable = &self.file()[declaration];
        let term = match source {
            Source::Array(array, element, counter) => {
                let (index, length) = (self.local(counter), self.length(array));
                let more = self.terms.less(index, length);
                self.end_unless(id, more);
                self.state
                    .locals
                    .insert(counter, self.terms.offset(index, 1));
                let value = self.load(Self::element(array, index, element), element)?;
                self.convert(value, variable.ty, declaration)?.term
            }
            Source::Iterator(iterator) => {
                let more = self.invoke(Symbol::of("hasNext"), &[iterator], Type::BOOLEAN);
                self.end_unless(id, more);
                self.invoke(Symbol::of(("next", variable.ty)), &[iterator], variable.ty)
            }
        };
        self.state.locals.insert(variable.variable?, term);
        Some(())
    }

    /// The variables that each round declares anew.
    fn declared_in(&self, id: NodeId) -> BTreeSet<usize> {
        let file = self.file();
        let parts = file[id]
            .children
            .iter()
            .filter(|&&it| file[it].role != Role::Setup);
        let nodes = parts.flat_map(|&it| file.subtree(it));
        let declared = nodes.filter_map(|it| match file[it].kind {
            Kind::Variable => file[it].variable,
            Kind::EnhancedForLoop => Some(usize::MAX - it.0 as usize),
            _ => None,
        });
        declared.collect()
    }

    fn note_changes(&mut self, key: Symbol, start: &State, end: &State) {
        let changes = self.loops.changes.entry((key, self.job.side)).or_default();
        if end.guard != Term::FALSE {
            let before = changes.clone();
            let assigned = start.differences(end).into_iter();
            changes
                .locals
                .extend(assigned.filter(|it| end.locals.contains_key(it)));
            changes.world |= (start.world, &start.writes) != (end.world, &end.writes);
            self.loops.found.stale |= *changes != before;
        }
    }

    /// The values, as they are before the loop, of what its condition compares. Each stays at one place
    /// in the list.
    fn limits(&mut self, id: NodeId, source: Option<Source>) -> Option<Vec<Term>> {
        let file = self.file();
        let own = self.frame.function == self.job.function;
        if !own || self.job.side == Side::Mutant || matches!(self.loops.bounds, Bounds::None) {
            return Some(Vec::new());
        }
        let mut limits = Vec::from([-1, 0, 1].map(|it| self.terms.int(it)));
        let condition = file.child(id, Role::Condition).filter(|_| source.is_none());
        let simple = |it: NodeId| match file[it].kind {
            Kind::MethodInvocation => self.job.code.callee(&file[it]).is_none(),
            kind => matches!(
                kind,
                Kind::Name | Kind::Literal | Kind::Binary | Kind::Parenthesized
            ),
        };
        let operands: Vec<_> = (condition.into_iter().flat_map(|it| file.subtree(it)))
            .filter(|&it| file.compares_numbers(file[it].parent) && file[it].ty.is_integral())
            .filter(|&it| file.subtree(it).all(simple))
            .collect();
        let (state, exits, starts) = (self.state.clone(), self.exits.len(), self.starts.take());
        for operand in operands {
            let limit = self.value_as(operand, file[operand].ty.promoted())?;
            limits.extend([-1, 0, 1].map(|by| self.terms.offset(limit, by)));
            self.state = state.clone();
        }
        self.exits.truncate(exits);
        self.starts = starts;
        Some(limits)
    }

    fn keeps(&mut self, bound: Bound, value: Term, limit: Term) -> Term {
        let (low, high) = if bound.upper {
            (value, limit)
        } else {
            (limit, value)
        };
        self.terms.at_most(low, high)
    }

    /// Makes unknown what the loop changes, and gives the bounds that this assumes.
    fn forget(&mut self, key: Symbol, changes: &Changes, limits: &[Term]) -> Vec<(Bound, Term)> {
        let (mut assumed, side) = (Vec::new(), self.job.side);
        if changes.world {
            self.state.world = self.terms.apply(Symbol::of((key, side)), Sort::World, &[]);
        }
        for &variable in &changes.locals {
            let ty = self
                .job
                .code
                .program
                .variables
                .get(variable)
                .map_or(INT, |it| it.ty);
            let any = convert::unknown(self.terms, Symbol::of((key, side, variable)), ty, &[]);
            let (entry, sort, mut within) = (self.local(variable), convert::sort(ty), Term::TRUE);
            let bounded = sort.is_integer() && !limits.is_empty();
            for (number, &limit) in limits
                .iter()
                .chain([&entry])
                .enumerate()
                .filter(|_| bounded)
            {
                for upper in [false, true] {
                    let bound = Bound {
                        of_loop: key,
                        variable,
                        limit: number,
                        upper,
                    };
                    if self.loops.bounds.hold(bound) {
                        let limit = self.terms.convert(limit, sort);
                        let kept = self.keeps(bound, any, limit);
                        within = self.terms.and(within, kept);
                        assumed.push((bound, limit));
                    }
                }
            }
            // A choice, not an assumption: bounds that cannot be met must not hide the first round.
            self.state
                .locals
                .insert(variable, self.terms.choice(within, any, entry));
        }
        assumed
    }

    /// Starts the mutant's round from the original's. Gives the variables that are kept in step, each
    /// with the constant that it is ahead by.
    fn follow(
        &mut self,
        key: Symbol,
        ours: &Changes,
        entry: &State,
        theirs: &Round,
    ) -> Vec<(usize, i64)> {
        let changes = self
            .loops
            .changes
            .get(&(key, Side::Original))
            .cloned()
            .unwrap_or_default();
        if ours.world || changes.world {
            self.same_worlds(entry.clone(), theirs.entry.clone());
            self.state.world = theirs.start.world;
            self.state.writes.clone_from(&theirs.start.writes);
        }
        let (program, mut offsets) = (self.job.code.program, Vec::new());
        for &variable in ours.locals.union(&changes.locals) {
            if self.loops.unrelated.contains(&(key, variable)) {
                continue;
            }
            let [own, other, start] = [entry, &theirs.entry, &theirs.start]
                .map(|it| it.local(program, self.terms, variable));
            let gap = self
                .terms
                .sort(own)
                .is_integer()
                .then(|| self.terms.subtract(own, other));
            let offset = gap.and_then(|gap| self.terms.number(gap)).unwrap_or(0);
            self.relate((key, variable), entry.guard, own, other, offset);
            let start = self.ahead(start, offset);
            self.state.locals.insert(variable, start);
            offsets.push((variable, offset));
        }
        offsets
    }

    fn ahead(&mut self, term: Term, offset: i64) -> Term {
        if offset == 0 {
            term
        } else {
            self.terms.offset(term, offset)
        }
    }

    fn relate(
        &mut self,
        variable: (Symbol, usize),
        guard: Term,
        own: Term,
        other: Term,
        offset: i64,
    ) {
        let expected = self.ahead(other, offset);
        let related = self.terms.same(own, expected);
        self.loops
            .found
            .relations
            .push((variable, self.terms.implies(guard, related)));
    }

    fn same_worlds(&mut self, mut ours: State, mut theirs: State) {
        self.settle(&mut ours);
        self.settle(&mut theirs);
        let same = self.terms.same(ours.world, theirs.world);
        self.loops
            .found
            .duties
            .push(self.terms.implies(ours.guard, same));
    }

    fn compare_rounds(
        &mut self,
        key: Symbol,
        ours: Round,
        theirs: Round,
        offsets: &[(usize, i64)],
    ) {
        let (ours, theirs, program) = (ours.end, theirs.end, self.job.code.program);
        self.loops.found.by_induction |= ours.guard != theirs.guard || ours.locals != theirs.locals;
        self.loops
            .found
            .duties
            .push(self.terms.same(ours.guard, theirs.guard));
        for &(variable, offset) in offsets {
            let [own, other] = [&ours, &theirs].map(|it| it.local(program, self.terms, variable));
            self.relate((key, variable), ours.guard, own, other, offset);
        }
        self.same_worlds(ours, theirs);
    }
}
