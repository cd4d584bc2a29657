//! Integers that wrap around. Sums are kept as a constant plus multiples of other terms, in order.

use super::{Op, Sort, Term, Terms};
use smallvec::SmallVec;

/// How many tests an equation is split by, one inside another.
const CASES: u32 = 4;

#[derive(Clone, Default)]
struct Linear {
    constant: i64,
    summands: SmallVec<[(Term, i64); 4]>,
}

impl Terms {
    /// A constant, cut to the width of its sort.
    pub fn integer(&mut self, sort: Sort, value: i64) -> Term {
        self.constant(sort, sort.wrap(value))
    }

    /// An `int` constant.
    pub fn int(&mut self, value: i64) -> Term {
        self.integer(Sort::Int, value)
    }

    /// The value of an integer constant.
    pub fn number(&self, term: Term) -> Option<i64> {
        self.bits(term).map(|bits| self.sort(term).signed(bits))
    }

    /// The sum of some multiples of terms of one sort.
    fn linear(&self, multiples: &[(Term, i64)]) -> Linear {
        let (sort, mut sum) = (self.sort(multiples[0].0), Linear::default());
        for &(term, factor) in multiples {
            let scaled = |constant| self.number(constant).unwrap_or(0).wrapping_mul(factor);
            match (self[term].op, &self[term].arguments[..]) {
                (Op::Constant(_), _) => sum.constant = sum.constant.wrapping_add(scaled(term)),
                (Op::Sum, [constant, rest @ ..]) => {
                    sum.constant = sum.constant.wrapping_add(scaled(*constant));
                    let summands = rest.chunks(2).map(|pair| (pair[1], scaled(pair[0])));
                    sum.summands.extend(summands);
                }
                _ => sum.summands.push((term, factor)),
            }
        }
        sum.summands.sort_unstable();
        sum.summands.dedup_by(|next, kept| {
            if next.0 == kept.0 {
                kept.1 = kept.1.wrapping_add(next.1);
            }
            next.0 == kept.0
        });
        sum.summands.retain(|(_, factor)| {
            *factor = sort.signed(sort.wrap(*factor));
            *factor != 0
        });
        sum
    }

    fn build(&mut self, sort: Sort, sum: &Linear) -> Term {
        let constant = self.integer(sort, sum.constant);
        match sum.summands[..] {
            [] => constant,
            [(term, 1)] if sort.wrap(sum.constant) == 0 => term,
            _ => {
                let mut arguments = SmallVec::<[Term; 8]>::from_slice(&[constant]);
                for &(term, factor) in &sum.summands {
                    arguments.extend([self.integer(sort, factor), term]);
                }
                self.raw(Op::Sum, sort, &arguments)
            }
        }
    }

    fn combine(&mut self, multiples: &[(Term, i64)]) -> Term {
        self.build(self.sort(multiples[0].0), &self.linear(multiples))
    }

    /// `a + b`, of integers or reals.
    pub fn add(&mut self, a: Term, b: Term) -> Term {
        if self.sort(a).is_real() {
            return self.add_reals(a, b);
        }
        self.combine(&[(a, 1), (b, 1)])
    }

    /// An integer plus a constant.
    pub fn offset(&mut self, a: Term, by: i64) -> Term {
        let by = self.integer(self.sort(a), by);
        self.add(a, by)
    }

    /// `-a`, of an integer or a real.
    pub fn negate(&mut self, a: Term) -> Term {
        if self.sort(a).is_real() {
            return self.negate_real(a);
        }
        self.combine(&[(a, -1)])
    }

    /// `a - b`, of integers or reals.
    pub fn subtract(&mut self, a: Term, b: Term) -> Term {
        let negated = self.negate(b);
        self.add(a, negated)
    }

    /// `~a`
    pub fn complement(&mut self, a: Term) -> Term {
        let negated = self.negate(a);
        self.offset(negated, -1)
    }

    /// A term as a constant factor times a rest that does not start with a minus.
    fn factored(&mut self, a: Term) -> (i64, Term) {
        let sum = self.linear(&[(a, 1)]);
        match sum.summands[..] {
            [] => (sum.constant, self.integer(self.sort(a), 1)),
            [(term, factor)] if sum.constant == 0 => (factor, term),
            [(_, factor), ..] if factor < 0 => (-1, self.negate(a)),
            _ => (1, a),
        }
    }

    /// `a * b`, of integers or reals.
    pub fn multiply(&mut self, a: Term, b: Term) -> Term {
        if self.sort(a).is_real() {
            return self.scale_reals(Op::Multiply, a, b);
        }
        let ((p, a), (q, b)) = (self.factored(a), self.factored(b));
        let product = match (self.number(a), self.number(b)) {
            (Some(1), _) => b,
            (_, Some(1)) => a,
            _ => self
                .distributed(a, b, &Self::multiply)
                .unwrap_or_else(|| self.raw(Op::Multiply, self.sort(a), &[a.min(b), a.max(b)])),
        };
        self.combine(&[(product, p.wrapping_mul(q))])
    }

    /// `a / b`, of integers or reals.
    pub fn divide(&mut self, a: Term, b: Term) -> Term {
        let sort = self.sort(a);
        match self.number(b) {
            _ if sort.is_real() => self.scale_reals(Op::Divide, a, b),
            Some(1) => a,
            Some(divisor) if divisor < 0 && sort.wrap(divisor) != sort.sign_bit() => {
                let positive = self.negate(b);
                let quotient = self.divide(a, positive);
                self.negate(quotient)
            }
            _ => self.raw(Op::Divide, sort, &[a, b]),
        }
    }

    /// `a % b`, of integers or reals.
    pub fn remainder(&mut self, a: Term, b: Term) -> Term {
        let sort = self.sort(a);
        if sort.is_real() {
            return self.scale_reals(Op::Remainder, a, b);
        }
        // The divisor's sign does not matter.
        let negative = self.factored(b).0 < 0;
        let b = if negative { self.negate(b) } else { b };
        match self.number(b) {
            Some(1) => self.integer(sort, 0),
            _ => self.raw(Op::Remainder, sort, &[a, b]),
        }
    }

    /// `&`, `|` or `^` of integers.
    pub fn bitwise(&mut self, op: Op, a: Term, b: Term) -> Term {
        let (a, b) = if self.bits(a).is_some() {
            (b, a)
        } else {
            (a, b)
        };
        match (op, self.number(b)) {
            (Op::BitAnd, Some(0)) | (Op::BitOr, Some(-1)) => b,
            (Op::BitAnd, Some(-1)) | (Op::BitOr | Op::BitXor, Some(0)) => a,
            (Op::BitXor, Some(-1)) => self.complement(a),
            _ => self.raw(op, self.sort(a), &[a.min(b), a.max(b)]),
        }
    }

    /// A shift by the low bits of `distance`, which may be of either integer sort.
    pub fn shift(&mut self, op: Op, a: Term, distance: Term) -> Term {
        let sort = self.sort(a);
        match self.bits(distance).map(|by| by % u64::from(sort.bits())) {
            Some(0) => a,
            Some(by) if op == Op::ShiftLeft => self.combine(&[(a, 1 << by)]),
            Some(by) => {
                let by = self.int(by as i64);
                self.raw(op, sort, &[a, by])
            }
            None => self.raw(op, sort, &[a, distance]),
        }
    }

    /// A cast between numeric sorts.
    pub fn convert(&mut self, a: Term, to: Sort) -> Term {
        let from = self.sort(a);
        let widened = matches!(from, Sort::Long | Sort::Double) && from.is_real() == to.is_real();
        match (self.parts(a, Op::Convert), self.parts(a, Op::Negate)) {
            _ if from == to => a,
            (Some([inner]), _) if widened && self.sort(inner) == to => inner,
            (_, Some([inner])) if to.is_real() => {
                let converted = self.convert(inner, to);
                self.negate(converted)
            }
            _ => {
                let each = self.distributed(a, Term::NULL, &|terms, a, _| terms.convert(a, to));
                each.unwrap_or_else(|| self.raw(Op::Convert, to, &[a]))
            }
        }
    }

    pub(super) fn same_integer(&mut self, a: Term, b: Term) -> Term {
        self.same_by_cases(a, b, CASES)
    }

    fn same_by_cases(&mut self, a: Term, b: Term, depth: u32) -> Term {
        let (sort, mut difference) = (self.sort(a), self.linear(&[(a, 1), (b, -1)]));
        // Two choices by one test are compared branch by branch, where their common parts cancel.
        let choices = difference
            .summands
            .iter()
            .filter_map(|it| self.parts::<3>(it.0, Op::Choice));
        let tests: SmallVec<[Term; 4]> = choices.map(|[test, ..]| test).collect();
        let shared = (0..tests.len()).find(|&at| depth > 0 && tests[..at].contains(&tests[at]));
        if let Some(test) = shared.map(|at| tests[at]) {
            let [yes, no] = [1, 2].map(|branch| {
                let mut multiples = vec![(self.integer(sort, difference.constant), 1)];
                multiples.extend(difference.summands.iter().map(|&(term, factor)| {
                    let choice = self.parts::<3>(term, Op::Choice).filter(|it| it[0] == test);
                    (choice.map_or(term, |it| it[branch]), factor)
                }));
                let (rest, zero) = (self.combine(&multiples), self.integer(sort, 0));
                self.same_by_cases(rest, zero, depth - 1)
            });
            return self.choice(test, yes, no);
        }
        match difference.summands.first() {
            None => return Self::truth(sort.wrap(difference.constant) == 0),
            Some(&(_, factor)) if factor < 0 => difference = self.linear(&[(a, -1), (b, 1)]),
            Some(_) => {}
        }
        let (mut left, mut right) = (Linear::default(), Linear::default());
        right.constant = difference.constant.wrapping_neg();
        for (term, factor) in difference.summands {
            if factor > 0 {
                left.summands.push((term, factor));
            } else {
                right.summands.push((term, factor.wrapping_neg()));
            }
        }
        let (a, b) = (self.build(sort, &left), self.build(sort, &right));
        self.raw(Op::Same, Sort::Bool, &[a.min(b), a.max(b)])
    }

    /// Java's `<`.
    pub fn less(&mut self, a: Term, b: Term) -> Term {
        let sort = self.sort(a);
        if a == b || sort.is_real() {
            return if a == b {
                Term::FALSE
            } else {
                self.raw(Op::Less, Sort::Bool, &[a, b])
            };
        }
        // Small constants are taken out of the operands, and these are put in order. Related
        // comparisons then share their parts, and the solver need not reason about carries.
        let [least, greatest] =
            [0, -1].map(|by| self.integer(sort, (sort.sign_bit() as i64).wrapping_add(by)));
        let ((x, p), (y, q)) = (self.without_constant(a), self.without_constant(b));
        match (self.bits(a), self.bits(b)) {
            _ if a == greatest || b == least => Term::FALSE,
            (Some(_), None) => {
                let next = self.offset(a, 1);
                self.at_most(next, b)
            }
            (None, Some(_)) if p != 0 => {
                let [from, to] = [least, b].map(|it| self.offset(it, p.wrapping_neg()));
                let (above, below) = (self.at_most(from, x), self.less(x, to));
                let wraps = self.number(to) < self.number(from);
                if wraps {
                    self.or(above, below)
                } else {
                    self.and(above, below)
                }
            }
            (None, None) if p == -1 || q == 1 => {
                let both = if p == -1 {
                    [self.differ(x, least), self.at_most(x, b)]
                } else {
                    [self.differ(y, greatest), self.at_most(a, y)]
                };
                self.all(both)
            }
            (None, None) if p == 1 || q == -1 || (a > b && p == q) => {
                let both = [self.at_most(a, b), self.differ(a, b)];
                self.all(both)
            }
            _ => self.raw(Op::Less, Sort::Bool, &[a, b]),
        }
    }

    /// An integer as a rest plus a constant.
    fn without_constant(&mut self, a: Term) -> (Term, i64) {
        let constant = self.linear(&[(a, 1)]).constant;
        (self.offset(a, constant.wrapping_neg()), constant)
    }

    /// Java's `<=`.
    pub fn at_most(&mut self, a: Term, b: Term) -> Term {
        if self.sort(a).is_real() {
            let (less, equal) = (self.less(a, b), self.equal(a, b));
            return self.or(less, equal);
        }
        let greater = self.less(b, a);
        self.not(greater)
    }

    /// Whether `low <= a && a <= high`.
    pub fn between(&mut self, low: Term, a: Term, high: Term) -> Term {
        let (above, below) = (self.at_most(low, a), self.at_most(a, high));
        self.and(above, below)
    }
}
