//! Loops, by induction over their rounds.
//!
//! The body is run once, from a state that stands for the start of any round: what the loop changes is
//! unknown there. The mutant starts its round from the original's state. That is justified if both go
//! round again together, and in the same state, which is left as duties for the caller to prove.

use super::convert::{self, INT};
use super::loop_facts::{Bound, Changes, Round};
use super::loops::Source;
use super::{Bounds, Manner, Run, Side, State};
use crate::syntax::{Kind, NodeId, Role};
use homhunt_logic::{Sort, Symbol, Term};
use std::collections::BTreeSet;

impl Run<'_> {
    pub(super) fn induce(&mut self, id: NodeId, source: Option<Source>) -> Option<()> {
        let (key, side) = (self.site(id, "loop"), self.job.side);
        let changes = self.loops.changes.entry((key, side)).or_default().clone();
        let partner = match side {
            Side::Original => None,
            Side::Mutant => self.loops.found.rounds.remove(&key),
        };
        if changes.world {
            self.world();
        }
        let entry = self.state.clone();
        let limits = self.limits(id, source)?;
        let bounds = self.forget(key, &changes, &limits);
        let links = partner
            .as_ref()
            .map(|it| self.follow(key, &changes, &entry, it));
        let start = self.state.clone();

        self.round(id, source)?;
        if self.loops.manner == Manner::LookingAhead {
            self.look_ahead(id)?;
        }
        let (mut end, inside) = (self.take_paths(), self.declared_in(id));
        end.locals.retain(|it, _| !inside.contains(it));
        self.note_changes(key, &start, &end);
        for (bound, limit) in bounds {
            let value = end.local(self.job.code.program, self.terms, bound.variable);
            let kept = self.keeps(bound, value, limit);
            let claim = self.terms.implies(end.guard, kept);
            self.loops.found.bounds.push((bound, claim));
        }
        let (found, round) = (&mut self.loops.found, Round { entry, start, end });
        match (side, partner.zip(links)) {
            (Side::Original, _) => drop(found.rounds.insert(key, round)),
            (_, Some((theirs, links))) => self.compare_rounds(key, round, theirs, &links),
            (_, None) => found.duties.push(self.terms.not(round.end.guard)),
        }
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
}
