//! Keeps the mutant's round of a loop in step with the original's.

use super::loop_facts::{Changes, Round};
use super::{Run, Side, State};
use homhunt_logic::{Symbol, Term};

/// How a variable of the mutant follows that of the original.
#[derive(Clone, Copy)]
pub enum Link {
    Equal,
    /// It is larger by this.
    Ahead(Term),
    /// The two add up to this.
    Mirrored(Term),
}

impl Run<'_> {
    /// Starts the mutant's round from the original's, and gives the variables that are kept in step.
    pub(super) fn follow(
        &mut self,
        key: Symbol,
        ours: &Changes,
        entry: &State,
        theirs: &Round,
    ) -> Vec<(usize, Link)> {
        let changes = self.loops.changes.get(&(key, Side::Original));
        let changes = changes.cloned().unwrap_or_default();
        if ours.world || changes.world {
            self.same_worlds(entry.clone(), theirs.entry.clone());
            self.state.world = theirs.start.world;
            self.state.writes.clone_from(&theirs.start.writes);
        }
        let mut links = Vec::new();
        for &variable in ours.locals.union(&changes.locals) {
            if self.loops.unrelated.contains(&(key, variable)) {
                continue;
            }
            let [own, other, start] = self.values(variable, [entry, &theirs.entry, &theirs.start]);
            let gap = self
                .terms
                .sort(own)
                .is_integer()
                .then(|| self.terms.subtract(own, other));
            let link = match gap {
                _ if self.loops.mirrored.contains(&(key, variable)) => {
                    Link::Mirrored(self.terms.add(own, other))
                }
                Some(gap) if self.terms.number(gap).is_some() => Link::Ahead(gap),
                _ => Link::Equal,
            };
            self.relate((key, variable), entry.guard, [own, other], link);
            let start = self.linked(start, link);
            self.state.locals.insert(variable, start);
            links.push((variable, link));
        }
        links
    }

    fn values<const N: usize>(&mut self, variable: usize, states: [&State; N]) -> [Term; N] {
        states.map(|state| state.local(self.job.code.program, self.terms, variable))
    }

    /// The mutant's value, from the original's.
    fn linked(&mut self, other: Term, link: Link) -> Term {
        match link {
            Link::Equal => other,
            Link::Ahead(gap) => self.terms.add(other, gap),
            Link::Mirrored(sum) => self.terms.subtract(sum, other),
        }
    }

    fn relate(
        &mut self,
        variable: (Symbol, usize),
        guard: Term,
        [own, other]: [Term; 2],
        link: Link,
    ) {
        let expected = self.linked(other, link);
        let related = self.terms.same(own, expected);
        let claim = self.terms.implies(guard, related);
        self.loops.found.relations.push((variable, claim));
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

    pub(super) fn compare_rounds(
        &mut self,
        key: Symbol,
        ours: Round,
        theirs: Round,
        links: &[(usize, Link)],
    ) {
        let (end, other_end, found) = (&ours.end, &theirs.end, &mut self.loops.found);
        found.by_induction |= end.guard != other_end.guard || end.locals != other_end.locals;
        found
            .duties
            .push(self.terms.same(end.guard, other_end.guard));
        for &(variable, link) in links {
            let [own, other, a, b] =
                self.values(variable, [end, other_end, &ours.start, &theirs.start]);
            self.relate((key, variable), end.guard, [own, other], link);
            if matches!(link, Link::Ahead(_)) && self.linked(other, link) != own {
                let [after, before] = [self.terms.add(own, other), self.terms.add(a, b)];
                if self.terms.same(after, before) == Term::TRUE
                    || self.terms.number(after).is_some()
                {
                    self.loops.found.stale |= self.loops.mirrored.insert((key, variable));
                }
            }
        }
        self.same_worlds(ours.end, theirs.end);
    }
}
