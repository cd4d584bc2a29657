//! Fields and array elements. Any two references may be one object.

use super::{Run, State, convert};
use crate::syntax::Type;
use homhunt_logic::{Op, Sort, Symbol, Term};
use std::collections::BTreeSet;

/// How far back a read looks for a write.
const HISTORY: usize = 64;

/// A field of an object, or an element of an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The field, or the kind of array.
    pub family: Symbol,
    pub ty: Type,
    /// The values that it is known to stay within.
    pub range: Option<[i64; 2]>,
    /// `null` for a static field.
    pub object: Term,
    /// `null` for any field.
    pub index: Term,
}

impl Run<'_> {
    /// Whether a cell is that of its family with this object and index.
    fn aliases(&mut self, cell: Cell, object: Term, index: Term) -> Term {
        // Unrolled loops over arrays compare each read with every earlier write.
        self.steps += 1;
        let parts = [(cell.object, object), (cell.index, index)];
        let parts = parts.map(|(a, b)| self.terms.same(a, b));
        self.terms.all(parts)
    }

    pub(super) fn read(&mut self, cell: Cell) -> Term {
        let writes = std::mem::take(&mut self.state.writes);
        let value = self.read_after(self.state.world, &writes, cell);
        self.state.writes = writes;
        self.terms.given(self.state.guard, value)
    }

    fn read_after(&mut self, world: Term, writes: &[(Cell, Term)], cell: Cell) -> Term {
        let mut value = self.read_world(world, cell, HISTORY);
        for &(other, written) in writes.iter().filter(|it| it.0.family == cell.family) {
            let aliased = self.aliases(cell, other.object, other.index);
            value = self.terms.choice(aliased, written, value);
        }
        value
    }

    fn read_world(&mut self, world: Term, cell: Cell, reach: usize) -> Term {
        if let Some(&value) = self.reads.get(&(world, cell)) {
            return value;
        }
        let node = self.terms[world].clone();
        let value = match (node.op, &node.arguments[..]) {
            (Op::Choice, &[test, yes, no]) if reach > 0 => {
                let [yes, no] = [yes, no].map(|world| self.read_world(world, cell, reach - 1));
                self.terms.choice(test, yes, no)
            }
            (Op::Store(family), &[before, object, index, written]) if reach > 0 => {
                let earlier = self.read_world(before, cell, reach - 1);
                if family == cell.family {
                    let aliased = self.aliases(cell, object, index);
                    self.terms.choice(aliased, written, earlier)
                } else {
                    earlier
                }
            }
            _ => {
                let arguments = [world, cell.object, cell.index];
                // Within a region, the mutant may write what the original never does.
                let range = cell.range.filter(|_| matches!(node.op, Op::Apply(_)));
                self.any_value(Cell { range, ..cell }, &arguments)
            }
        };
        self.reads.insert((world, cell), value);
        value
    }

    /// What a cell holds when nothing is known of how it came to.
    pub(super) fn any_value(&mut self, cell: Cell, arguments: &[Term]) -> Term {
        let any = convert::unknown(self.terms, cell.family, cell.ty, arguments);
        let Some(range) = cell.range else {
            return any;
        };
        let sort = self.terms.sort(any);
        let [low, high, zero] = [range[0], range[1], 0].map(|it| self.terms.integer(sort, it));
        let within = self.terms.between(low, any, high);
        self.terms.choice(within, any, zero)
    }

    pub(super) fn write(&mut self, cell: Cell, value: Term) {
        self.state.writes.retain(|&(other, _)| other != cell);
        self.state.writes.push((cell, value));
    }

    /// The cells that were written, each once, in an order that does not depend on that of the writes.
    fn cells<'w>(writes: impl IntoIterator<Item = &'w (Cell, Term)>) -> Vec<Cell> {
        let mut seen = BTreeSet::new();
        let key = |cell: &Cell| (cell.family, cell.object, cell.index);
        let mut cells: Vec<_> = writes.into_iter().map(|&(cell, _)| cell).collect();
        cells.retain(|cell| seen.insert(key(cell)));
        cells.sort_by_key(key);
        cells
    }

    /// Folds a state's writes into its world. A cell that holds its old value again leaves no trace.
    pub(super) fn settle(&mut self, state: &mut State) {
        let (base, writes) = (state.world, std::mem::take(&mut state.writes));
        for cell in Self::cells(&writes) {
            let old = self.read_world(base, cell, HISTORY);
            let new = self.read_after(base, &writes, cell);
            let arguments = [state.world, cell.object, cell.index, new];
            let stored = self
                .terms
                .raw(Op::Store(cell.family), Sort::World, &arguments);
            let unchanged = self.terms.same(old, new);
            state.world = self.terms.choice(unchanged, state.world, stored);
        }
    }

    /// The world as other code would see it now.
    pub(super) fn world(&mut self) -> Term {
        let mut state = std::mem::replace(&mut self.state, State::new(Term::NULL));
        self.settle(&mut state);
        self.state = state;
        self.state.world
    }

    /// Makes the heap that of the other state where `test` holds.
    pub(super) fn join_heaps(&mut self, test: Term, other: &mut State) {
        if self.state.world != other.world {
            self.settle(other);
            let ours = self.world();
            self.state.world = self.terms.choice(test, other.world, ours);
        } else if self.state.writes != other.writes {
            let cells = Self::cells(self.state.writes.iter().chain(&other.writes));
            let joined = cells.into_iter().map(|cell| {
                let theirs = self.read_after(other.world, &other.writes, cell);
                let ours = self.read(cell);
                (cell, self.terms.choice(test, theirs, ours))
            });
            self.state.writes = joined.collect();
        }
    }

    /// Runs unknown code, which may read and write anything, and throw. Gives the world after it.
    pub(super) fn effect(&mut self, name: Symbol, arguments: &[Term]) -> Term {
        let arguments = [&[self.world()], arguments].concat();
        let after = self.terms.apply(name, Sort::World, &arguments);
        self.state.world = after;
        let throws = self.terms.raw(Op::Seldom(name), Sort::Bool, &[after]);
        let exception = self.terms.object(Symbol::of("thrown"), &[after]);
        self.throw_if(throws, exception);
        after
    }

    /// The same, but gives what the code returns.
    pub(super) fn invoke(&mut self, name: Symbol, arguments: &[Term], ty: Type) -> Term {
        let after = self.effect(name, arguments);
        convert::unknown(self.terms, Symbol::of((name, "result")), ty, &[after])
    }
}
