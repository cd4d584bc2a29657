//! Truth values, choices and identity.

use super::{Op, Sort, Term, Terms};

/// How many conjuncts of a path condition are searched for a test that it already holds.
const LOOK_BACK: usize = 96;
/// How deeply the tests may nest that choose among constants.
const LISTED: u32 = 4;

impl Terms {
    /// A truth value.
    pub fn truth(value: bool) -> Term {
        if value { Term::TRUE } else { Term::FALSE }
    }

    /// `!a`
    pub fn not(&mut self, a: Term) -> Term {
        match self.parts(a, Op::Not) {
            Some([inner]) => inner,
            None => self.raw(Op::Not, Sort::Bool, &[a]),
        }
    }

    fn opposed(&self, a: Term, b: Term) -> bool {
        self.parts(a, Op::Not) == Some([b]) || self.parts(b, Op::Not) == Some([a])
    }

    /// The value that `test` has wherever `guard` holds, if that is plain to see.
    pub fn decided(&self, guard: Term, test: Term) -> Option<bool> {
        if let Some(bits) = self.bits(test) {
            return Some(bits == 1);
        }
        let mut open = smallvec::SmallVec::<[Term; 16]>::from_slice(&[guard]);
        for _ in 0..LOOK_BACK {
            let conjunct = open.pop()?;
            if conjunct == test || self.opposed(conjunct, test) {
                return Some(conjunct == test);
            }
            open.extend(self.parts::<2>(conjunct, Op::And).into_iter().flatten());
        }
        None
    }

    /// A term without the outer choices that `guard` plainly decides.
    pub fn given(&self, guard: Term, mut term: Term) -> Term {
        while let Some([test, yes, no]) = self.parts(term, Op::Choice)
            && let Some(holds) = self.decided(guard, test)
        {
            term = if holds { yes } else { no };
        }
        term
    }

    /// `a & b`
    pub fn and(&mut self, a: Term, b: Term) -> Term {
        match (a.min(b), a.max(b)) {
            (Term::FALSE, _) => Term::FALSE,
            (Term::TRUE, other) => other,
            (a, b) if a == b => a,
            (a, b) if self.opposed(a, b) => Term::FALSE,
            (a, b) => self.raw(Op::And, Sort::Bool, &[a, b]),
        }
    }

    /// `a | b`
    pub fn or(&mut self, a: Term, b: Term) -> Term {
        // The two sides of a branch join again.
        if let (Some([p, q]), Some([r, s])) = (self.parts(a, Op::And), self.parts(b, Op::And)) {
            for (common, x, other, y) in [(p, q, r, s), (p, q, s, r), (q, p, r, s), (q, p, s, r)] {
                if common == other && self.opposed(x, y) {
                    return common;
                }
            }
        }
        let (a, b) = (self.not(a), self.not(b));
        let neither = self.and(a, b);
        self.not(neither)
    }

    /// `!premise | conclusion`
    pub fn implies(&mut self, premise: Term, conclusion: Term) -> Term {
        let unmet = self.not(premise);
        self.or(unmet, conclusion)
    }

    /// Whether all hold.
    pub fn all(&mut self, terms: impl IntoIterator<Item = Term>) -> Term {
        terms.into_iter().fold(Term::TRUE, |a, b| self.and(a, b))
    }

    /// `test ? yes : no`
    pub fn choice(&mut self, test: Term, yes: Term, no: Term) -> Term {
        if test == Term::TRUE || yes == no {
            return yes;
        }
        if test == Term::FALSE {
            return no;
        }
        if let Some([test]) = self.parts(test, Op::Not) {
            return self.choice(test, no, yes);
        }
        if self.parts(test, Op::Same) == Some([yes.min(no), yes.max(no)]) {
            return no;
        }
        match (self.parts(yes, Op::Choice), self.parts(no, Op::Choice)) {
            (Some([inner, yes, _]), _) if inner == test => return self.choice(test, yes, no),
            (_, Some([inner, _, no])) if inner == test => return self.choice(test, yes, no),
            _ => {}
        }
        match (yes, no) {
            (Term::TRUE, _) => self.or(test, no),
            (_, Term::FALSE) => self.and(test, yes),
            (_, Term::TRUE) => self.implies(test, yes),
            (Term::FALSE, _) => {
                let fails = self.not(test);
                self.and(fails, no)
            }
            _ => self.raw(Op::Choice, self.sort(yes), &[test, yes, no]),
        }
    }

    /// Whether a term is a constant, or one of a few constants that tests choose from.
    fn is_listed(&self, term: Term, depth: u32) -> bool {
        match self.parts(term, Op::Choice) {
            Some([_, yes, no]) => {
                depth > 0 && [yes, no].iter().all(|&it| self.is_listed(it, depth - 1))
            }
            None => self.bits(term).is_some(),
        }
    }

    /// An operation done in each branch of an operand that is one of a few constants, such as a sign.
    pub(super) fn distributed(
        &mut self,
        a: Term,
        b: Term,
        act: &dyn Fn(&mut Self, Term, Term) -> Term,
    ) -> Option<Term> {
        let listed = |term| {
            self.parts::<3>(term, Op::Choice)
                .filter(|_| self.is_listed(term, LISTED))
        };
        let (test, branches) = match (listed(a), listed(b)) {
            (Some([test, yes, no]), _) => (test, [(yes, b), (no, b)]),
            (_, Some([test, yes, no])) => (test, [(a, yes), (a, no)]),
            _ => return None,
        };
        let [yes, no] = branches.map(|(a, b)| act(self, a, b));
        Some(self.choice(test, yes, no))
    }

    /// Whether two terms of one sort are the very same value.
    pub fn same(&mut self, a: Term, b: Term) -> Term {
        let (a, b) = (a.min(b), a.max(b));
        match self.sort(a) {
            _ if a == b => Term::TRUE,
            Sort::Int | Sort::Long => self.same_integer(a, b),
            Sort::Bool => self.same_truth(a, b),
            _ if a == Term::NULL && self.objects.contains(&b) => Term::FALSE,
            _ => self.raw(Op::Same, Sort::Bool, &[a, b]),
        }
    }

    fn same_truth(&mut self, a: Term, b: Term) -> Term {
        let differ = match (a, self.parts(a, Op::Not), self.parts(b, Op::Not)) {
            (Term::TRUE, ..) => return b,
            (Term::FALSE, ..) => b,
            (_, Some([a]), _) => self.same(a, b),
            (_, _, Some([b])) => self.same(a, b),
            _ => return self.raw(Op::Same, Sort::Bool, &[a, b]),
        };
        self.not(differ)
    }

    /// The opposite of [`Self::same`].
    pub fn differ(&mut self, a: Term, b: Term) -> Term {
        let same = self.same(a, b);
        self.not(same)
    }
}
