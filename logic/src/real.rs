//! Floating-point numbers. Only laws that hold for every value are used: those of signs, and `x * 1`.

use super::{Op, Sort, Term, Terms};

impl Sort {
    /// The bits of the nearest real of this sort.
    pub fn encode(self, value: f64) -> u64 {
        let value = if value.is_nan() { f64::NAN } else { value };
        match self {
            Self::Float if value.is_nan() => f32::NAN.to_bits().into(),
            Self::Float => (value as f32).to_bits().into(),
            _ => value.to_bits(),
        }
    }

    /// The real that bits of this sort stand for.
    pub fn decode(self, bits: u64) -> f64 {
        match self {
            Self::Float => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        }
    }
}

impl Terms {
    /// A constant, rounded to its sort.
    pub fn real(&mut self, sort: Sort, value: f64) -> Term {
        self.constant(sort, sort.encode(value))
    }

    fn is_real(&self, a: Term, value: f64) -> bool {
        self.bits(a) == Some(self.sort(a).encode(value))
    }

    pub(super) fn negate_real(&mut self, a: Term) -> Term {
        match self.parts(a, Op::Negate) {
            Some([inner]) => inner,
            None => self.raw(Op::Negate, self.sort(a), &[a]),
        }
    }

    /// Whether a real is written with a minus, and what it is without.
    fn unsigned(&mut self, a: Term) -> (bool, Term) {
        let negative = match self[a].op {
            Op::Constant(bits) => bits & self.sort(a).sign_bit() != 0,
            op => op == Op::Negate,
        };
        (negative, self.negate_if(negative, a))
    }

    fn negate_if(&mut self, negative: bool, a: Term) -> Term {
        if negative { self.negate(a) } else { a }
    }

    /// `Math.abs`, of a real or an integer.
    pub fn magnitude(&mut self, a: Term) -> Term {
        let sort = self.sort(a);
        if sort.is_real() {
            let (_, a) = self.unsigned(a);
            return self.raw(Op::Magnitude, sort, &[a]);
        }
        // Either of `a` and `-a` will do, so both get the same term.
        let (zero, negated) = (self.integer(sort, 0), self.negate(a));
        let (a, negated) = (a.min(negated), a.max(negated));
        let negative = self.less(a, zero);
        self.choice(negative, negated, a)
    }

    /// Whether a real is NaN.
    pub fn is_nan(&mut self, a: Term) -> Term {
        let nan = self.real(self.sort(a), f64::NAN);
        self.same(a, nan)
    }

    fn is_zero(&mut self, a: Term) -> Term {
        let (magnitude, zero) = (self.magnitude(a), self.real(self.sort(a), 0.0));
        self.same(magnitude, zero)
    }

    /// Java's `==`.
    pub fn equal(&mut self, a: Term, b: Term) -> Term {
        let same = self.same(a, b);
        if !self.sort(a).is_real() {
            return same;
        }
        let zeros = [self.is_zero(a), self.is_zero(b)];
        let (zeros, nan) = (self.all(zeros), self.is_nan(a.min(b)));
        let (alike, number) = (self.or(same, zeros), self.not(nan));
        self.and(alike, number)
    }

    pub(super) fn add_reals(&mut self, a: Term, b: Term) -> Term {
        if let Some(sum) = self.distributed(a, b, &Self::add_reals) {
            return sum;
        }
        let sort = self.sort(a);
        for (a, b) in [(a, b), (b, a)] {
            if self.is_real(b, -0.0) {
                return a;
            }
            if self.is_real(b, 0.0) {
                let zero = self.is_zero(a);
                return self.choice(zero, b, a);
            }
        }
        let key = |terms: &mut Self, term| {
            let (negative, rest) = terms.unsigned(term);
            (terms.bits(rest).is_some(), rest, negative)
        };
        let (.., negative) = key(self, a).min(key(self, b));
        let (x, y) = (self.negate_if(negative, a), self.negate_if(negative, b));
        let sum = self.raw(Op::Add, sort, &[x.min(y), x.max(y)]);
        if !negative {
            return sum;
        }
        // Negating both terms negates their sum, but that terms which cancel always give +0.
        let (cancel, negated) = (self.same(x, b), self.negate(sum));
        self.choice(cancel, sum, negated)
    }

    /// A product, quotient or remainder, with the signs taken out.
    pub(super) fn scale_reals(&mut self, op: Op, a: Term, b: Term) -> Term {
        let ((p, a), (q, b)) = (self.unsigned(a), self.unsigned(b));
        let each = self.distributed(a, b, &|terms, a, b| terms.scale_reals(op, a, b));
        let result = each.unwrap_or_else(|| match op {
            Op::Multiply | Op::Divide if self.is_real(b, 1.0) => a,
            Op::Multiply if self.is_real(a, 1.0) => b,
            Op::Multiply => self.raw(op, self.sort(a), &[a.min(b), a.max(b)]),
            _ => self.raw(op, self.sort(a), &[a, b]),
        });
        self.negate_if(p != (q && op != Op::Remainder), result)
    }
}
