//! Runs Java on terms in place of values, along all paths at once.
//!
//! Whatever is not understood gives `None`, and so no proof.

mod call;
mod convert;
mod expression;
mod heap;
mod induction;
mod jdk;
mod lockstep;
mod loop_facts;
mod loops;
mod operator;
mod place;
mod state;
mod statement;
mod string;
mod switch;

pub use convert::sort;
pub use loop_facts::{Bounds, Found, Loops, Manner, Side};
pub use state::{Exit, State, Way};

use super::code::{Code, Function};
use crate::edit::{Edit, Edited};
use crate::syntax::{File, Kind, NodeId, Type};
use homhunt_logic::{Sort, Symbol, Term, Terms};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::hash::Hash;

/// How deeply nodes may nest, so that the stack suffices.
const DEPTH: usize = 120;
/// How many nodes one run may visit, and cells compare, in all.
const STEPS: usize = 20_000;

/// A term and the static type that it has once the edits are made.
#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub term: Term,
    pub ty: Type,
}

impl Value {
    /// What a call of a `void` method gives.
    const NOTHING: Self = Self {
        term: Term::NULL,
        ty: Type::Void,
    };

    fn truth(term: Term) -> Self {
        Self {
            term,
            ty: Type::BOOLEAN,
        }
    }
}

/// Where and in which state a run begins.
#[derive(Clone, Debug)]
pub struct Start {
    pub state: State,
    /// Tells apart the copies of a node, of which inlining and `finally` make several.
    pub copy: Symbol,
}

impl Start {
    /// A state of which nothing is known.
    pub fn arbitrary(terms: &mut Terms) -> Self {
        Self {
            state: State::new(terms.apply(Symbol::of("world"), Sort::World, &[])),
            copy: Symbol(0),
        }
    }
}

/// What one run is of.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub code: &'a Code<'a>,
    pub function: Function,
    /// The edits that are made, all in the function's file.
    pub edits: &'a [Edit],
    /// The methods of that file that must be inlined, as they do not behave as they did.
    pub through: &'a [NodeId],
    pub side: Side,
    /// The least and the greatest value that a field ever holds, where that is known.
    pub range: &'a dyn Fn(usize) -> Option<[i64; 2]>,
}

/// The method that is running.
#[derive(Clone, Copy)]
struct Frame<'a> {
    function: Function,
    edited: Edited<'a>,
    this: Term,
    copy: Symbol,
}

/// One run of the original or of the mutant.
pub struct Run<'a> {
    job: Job<'a>,
    terms: &'a mut Terms,
    loops: &'a mut Loops,
    frame: Frame<'a>,
    state: State,
    /// The paths that have jumped or thrown, and not yet landed.
    exits: Vec<Exit>,
    /// Where wanted, each state in which each statement and outermost expression of the function begins.
    pub starts: Option<FxHashMap<NodeId, Vec<Start>>>,
    /// Each write of the function itself to a field: the field, the paths and the value.
    pub stores: Vec<(usize, Term, Term)>,
    /// The methods whose bodies were used.
    pub inlined: BTreeSet<Function>,
    reads: FxHashMap<(Term, heap::Cell), Term>,
    depth: usize,
    /// How many nodes were visited.
    pub steps: usize,
}

impl<'a> Run<'a> {
    pub fn new(job: Job<'a>, terms: &'a mut Terms, loops: &'a mut Loops, start: &Start) -> Self {
        let frame = Frame {
            function: job.function,
            edited: job.edited(job.function),
            this: terms.object(Symbol::of("this"), &[]),
            copy: start.copy,
        };
        Self {
            job,
            terms,
            loops,
            frame,
            state: start.state.clone(),
            exits: Vec::new(),
            starts: None,
            stores: Vec::new(),
            inlined: BTreeSet::new(),
            reads: FxHashMap::default(),
            depth: 0,
            steps: 0,
        }
    }

    /// Runs an expression, or some statements in a row, and gives every way out of them.
    pub fn through(&mut self, nodes: &[NodeId]) -> Option<Vec<Exit>> {
        let mut value = Value::NOTHING;
        for &id in nodes {
            if self.file()[id].kind.is_expression() {
                value = self.value(id)?;
            } else {
                self.statement(id)?;
            }
        }
        self.leave(Way::Onward, value);
        let mut exits = std::mem::take(&mut self.exits);
        for exit in &mut exits {
            self.settle(&mut exit.state);
        }
        Some(exits)
    }

    fn file(&self) -> &'a File {
        self.frame.edited.file
    }

    /// A name for something that happens at this node, and at no other node or copy of it.
    fn site(&self, id: NodeId, what: impl Hash) -> Symbol {
        Symbol::of((self.frame.copy, id, what))
    }

    /// Visits a node, within the limits.
    fn visit<T>(&mut self, id: NodeId, act: fn(&mut Self, NodeId) -> Option<T>) -> Option<T> {
        self.steps += 1;
        if self.depth == DEPTH || self.steps > STEPS {
            return None;
        }
        if let Some(starts) = &mut self.starts
            && self.frame.function == self.job.function
            && is_outermost(self.frame.edited.file, id)
        {
            starts.entry(id).or_default().push(Start {
                state: self.state.clone(),
                copy: self.frame.copy,
            });
        }
        self.depth += 1;
        let result = act(self, id);
        self.depth -= 1;
        result
    }

    /// Whether final fields may still be assigned while this run goes on.
    fn initialises(&self) -> bool {
        let function = self.job.function;
        self.job.code.file(function)[function.node].kind != Kind::Method
    }
}

/// Whether a node is no operand of an expression.
pub fn is_outermost(file: &File, id: NodeId) -> bool {
    let parent = file.parent(id).kind;
    !parent.is_expression() || parent == Kind::LambdaExpression
}

impl<'a> Job<'a> {
    fn edited(&self, function: Function) -> Edited<'a> {
        let own = function.file == self.function.file;
        Edited {
            file: self.code.file(function),
            edits: if own { self.edits } else { &[] },
        }
    }
}
