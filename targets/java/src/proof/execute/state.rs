//! The state on a set of paths, and how paths part and join.

use super::heap::Cell;
use super::{Run, Value, convert};
use crate::syntax::{NodeId, Program};
use homhunt_logic::{Symbol, Term, Terms};
use std::collections::{BTreeMap, BTreeSet};

/// The values of all variables, on the paths where `guard` holds.
#[derive(Clone, Debug)]
pub struct State {
    pub guard: Term,
    /// By their index in the program. One that is missing has the value that it began with.
    pub locals: BTreeMap<usize, Term>,
    pub world: Term,
    /// What was written to the heap since `world`, in order.
    pub(super) writes: Vec<(Cell, Term)>,
}

impl State {
    pub(super) fn new(world: Term) -> Self {
        Self {
            guard: Term::TRUE,
            locals: BTreeMap::new(),
            world,
            writes: Vec::new(),
        }
    }

    pub fn local(&self, program: &Program, terms: &mut Terms, variable: usize) -> Term {
        self.locals.get(&variable).copied().unwrap_or_else(|| {
            // Numbers past the program's variables are the counters of loops over arrays.
            let ty = program
                .variables
                .get(variable)
                .map_or(convert::INT, |it| it.ty);
            convert::unknown(terms, Symbol::of(("local", variable)), ty, &[])
        })
    }

    /// The locals that differ between two states in how they are written.
    pub fn differences(&self, other: &Self) -> BTreeSet<usize> {
        let all = self.locals.keys().chain(other.locals.keys()).copied();
        all.filter(|it| self.locals.get(it) != other.locals.get(it))
            .collect()
    }
}

/// How a path leaves a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Way {
    Onward,
    /// By `break` or `yield`, out of this node.
    Out(NodeId),
    /// By `continue`, to the next round of this loop.
    Again(NodeId),
    Return,
    Throw,
}

/// Paths that leave in one way.
#[derive(Clone, Debug)]
pub struct Exit {
    pub way: Way,
    pub state: State,
    /// What is returned, yielded or thrown.
    pub value: Value,
}

impl Run<'_> {
    pub(super) fn is_dead(&self) -> bool {
        self.state.guard == Term::FALSE
    }

    pub(super) fn local(&mut self, variable: usize) -> Term {
        let value = self
            .state
            .local(self.job.code.program, self.terms, variable);
        self.terms.given(self.state.guard, value)
    }

    /// A test as a constant, if the path has already decided it.
    pub(super) fn simplified(&self, test: Term) -> Term {
        let decided = self.terms.decided(self.state.guard, test);
        decided.map_or(test, Terms::truth)
    }

    /// Goes on where a test holds, and gives the state where it does not.
    pub(super) fn fork(&mut self, test: Term) -> State {
        let test = self.simplified(test);
        let (mut other, fails) = (self.state.clone(), self.terms.not(test));
        other.guard = self.terms.and(other.guard, fails);
        self.state.guard = self.terms.and(self.state.guard, test);
        other
    }

    /// Runs one of two things, and joins their states and values.
    pub(super) fn either(
        &mut self,
        test: Term,
        yes: impl FnOnce(&mut Self) -> Option<Term>,
        no: impl FnOnce(&mut Self) -> Option<Term>,
    ) -> Option<Term> {
        let test = match self.simplified(test) {
            Term::TRUE => return yes(self),
            Term::FALSE => return no(self),
            test => test,
        };
        let otherwise = self.fork(test);
        let first = yes(self)?;
        let taken = std::mem::replace(&mut self.state, otherwise);
        let second = no(self)?;
        self.join_by(test, taken);
        Some(self.terms.choice(test, first, second))
    }

    /// Adds the paths of another state.
    pub(super) fn join(&mut self, other: State) {
        self.join_by(other.guard, other);
    }

    /// `test` holds on the other state's paths, and not on those of this one.
    fn join_by(&mut self, test: Term, mut other: State) {
        if other.guard == Term::FALSE {
            return;
        }
        if self.is_dead() {
            self.state = other;
            return;
        }
        for variable in self.state.differences(&other) {
            let theirs = other.local(self.job.code.program, self.terms, variable);
            let theirs = self.terms.given(other.guard, theirs);
            let ours = self.local(variable);
            let joined = self.terms.choice(test, theirs, ours);
            self.state.locals.insert(variable, joined);
        }
        self.join_heaps(test, &mut other);
        self.state.guard = self.terms.or(self.state.guard, other.guard);
    }

    /// Sets the current paths aside, so that none is left.
    pub(super) fn take_paths(&mut self) -> State {
        let state = self.state.clone();
        self.state.guard = Term::FALSE;
        state
    }

    /// All current paths jump.
    pub(super) fn leave(&mut self, way: Way, value: Value) {
        if !self.is_dead() {
            let state = self.take_paths();
            self.exits.push(Exit { way, state, value });
        }
    }

    /// The paths on which a test holds throw an exception.
    pub(super) fn throw_if(&mut self, test: Term, exception: Term) {
        if self.simplified(test) != Term::FALSE {
            let onward = self.fork(test);
            self.leave(Way::Throw, convert::reference(exception));
            self.state = onward;
        }
    }

    /// The same for an exception that the JVM makes from these values.
    pub(super) fn fault_if(&mut self, test: Term, name: &str, details: &[Term]) {
        if test != Term::FALSE {
            let exception = self.terms.object(Symbol::of(name), details);
            self.throw_if(test, exception);
        }
    }

    pub(super) fn require_object(&mut self, reference: Term) {
        let null = self.terms.same(reference, Term::NULL);
        self.fault_if(null, "NullPointerException", &[]);
    }

    /// Joins the paths that have left in this way since there were `first` exits, and gives their value.
    pub(super) fn land(&mut self, first: usize, way: Way) -> Option<Term> {
        let landing: Vec<_> = self.exits.extract_if(first.., |it| it.way == way).collect();
        let mut value = None;
        for exit in landing.into_iter().rev() {
            let (guard, own) = (exit.state.guard, exit.value.term);
            value = Some(value.map_or(own, |rest| self.terms.choice(guard, own, rest)));
            self.join(exit.state);
        }
        value
    }
}
