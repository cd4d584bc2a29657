//! What the operations mean, and a quick search for values that make a formula false.

use super::term::Node;
use super::{Op, Sort, Term, Terms};

impl Terms {
    /// The bits of a node, given those of its arguments. `None` for an unknown function.
    pub(super) fn compute(&self, node: &Node, bits: impl Fn(Term) -> u64) -> Option<u64> {
        let (sort, arguments) = (node.sort, &node.arguments);
        let raw = |at: usize| bits(arguments[at]);
        let integer = |at: usize| self.sort(arguments[at]).signed(raw(at));
        let real = |at: usize| self.sort(arguments[at]).decode(raw(at));
        let of_reals = || self.sort(arguments[0]).is_real();
        let distance = || raw(1) % u64::from(sort.bits());
        Some(match node.op {
            Op::Apply(_) | Op::Seldom(_) | Op::Store(_) => return None,
            Op::Constant(bits) => bits,
            Op::Not => raw(0) ^ 1,
            Op::And | Op::BitAnd => raw(0) & raw(1),
            Op::BitOr => raw(0) | raw(1),
            Op::BitXor => raw(0) ^ raw(1),
            Op::Choice => raw(if raw(0) == 1 { 1 } else { 2 }),
            Op::Same => (raw(0) == raw(1)).into(),
            Op::Less if of_reals() => (real(0) < real(1)).into(),
            Op::Less => (integer(0) < integer(1)).into(),
            Op::Sum => sort.wrap((1..arguments.len()).step_by(2).fold(integer(0), |sum, at| {
                sum.wrapping_add(integer(at).wrapping_mul(integer(at + 1)))
            })),
            // Rounding twice does no harm: a double has more than twice a float's digits.
            Op::Add => sort.encode(real(0) + real(1)),
            Op::Multiply if of_reals() => sort.encode(real(0) * real(1)),
            Op::Divide if of_reals() => sort.encode(real(0) / real(1)),
            Op::Remainder if of_reals() => sort.encode(real(0) % real(1)),
            Op::Negate => sort.encode(-real(0)),
            Op::Magnitude => sort.encode(real(0).abs()),
            Op::Multiply => sort.wrap(integer(0).wrapping_mul(integer(1))),
            Op::Divide | Op::Remainder if raw(1) == 0 => 0,
            Op::Divide => sort.wrap(integer(0).wrapping_div(integer(1))),
            Op::Remainder => sort.wrap(integer(0).wrapping_rem(integer(1))),
            Op::ShiftLeft => sort.wrap(integer(0) << distance()),
            Op::ShiftRight => sort.wrap(integer(0) >> distance()),
            Op::ShiftRightUnsigned => raw(0) >> distance(),
            Op::Convert => match (of_reals(), sort) {
                (true, Sort::Int) => sort.wrap((real(0) as i32).into()),
                (true, Sort::Long) => sort.wrap(real(0) as i64),
                (true, _) => sort.encode(real(0)),
                (false, Sort::Float) => sort.encode((integer(0) as f32).into()),
                (false, Sort::Double) => sort.encode(integer(0) as f64),
                (false, _) => sort.wrap(integer(0)),
            },
        })
    }
}

/// Scrambles two numbers into one (the last step of SplitMix64).
pub fn mix(a: u64, b: u64) -> u64 {
    let mut bits = (a.rotate_left(23) ^ b).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// Gives the unknowns of a formula arbitrary values: small ones, extremes, and those near its constants.
pub struct Sampler<'a> {
    terms: &'a Terms,
    cone: &'a [Term],
    constants: Vec<Term>,
    pub values: Vec<u64>,
}

impl<'a> Sampler<'a> {
    pub fn new(terms: &'a Terms, cone: &'a [Term]) -> Self {
        let numeric = |sort: Sort| sort.is_integer() || sort.is_real();
        let constants = cone.iter().copied();
        Self {
            constants: constants
                .filter(|&it| terms.bits(it).is_some() && numeric(terms.sort(it)))
                .collect(),
            values: vec![0; cone.last().map_or(0, |last| last.index() + 1)],
            terms,
            cone,
        }
    }

    /// The value of each term of the cone, by its index, under the interpretation of this number.
    pub fn sample(&mut self, seed: u64) -> &[u64] {
        for &term in self.cone {
            self.values[term.index()] = self.value(term, seed);
        }
        &self.values
    }

    /// A term's value, given those of its arguments.
    pub fn value(&self, term: Term, seed: u64) -> u64 {
        let known = self
            .terms
            .compute(&self.terms[term], |it| self.values[it.index()]);
        known.unwrap_or_else(|| self.invent(term, seed))
    }

    fn invent(&self, term: Term, seed: u64) -> u64 {
        const REALS: [f64; 6] = [0.0, -0.0, f64::NAN, f64::INFINITY, 0.5, -1e300];
        let node = &self.terms[term];
        let (Op::Apply(symbol) | Op::Seldom(symbol) | Op::Store(symbol)) = node.op else {
            unreachable!("all other operations are computed");
        };
        let arguments = node.arguments.iter().map(|it| self.values[it.index()]);
        let noise = arguments.fold(mix(seed, symbol.0), mix);
        let (kind, pick) = (noise % 16, (noise >> 8) as usize);
        let near = (noise >> 48) as i64 % 3 - 1;
        let constant = self.constants.get(pick % self.constants.len().max(1));
        let (integer, real) = match constant.filter(|_| kind < 5) {
            Some(&it) if self.terms.sort(it).is_real() => {
                let real = self.terms.sort(it).decode(self.values[it.index()]);
                (real as i64, real)
            }
            Some(&it) => {
                let integer = self.terms.number(it).unwrap_or(0).wrapping_add(near);
                (integer, integer as f64)
            }
            None if kind == 15 => (
                (node.sort.sign_bit() - (noise >> 4 & 1)) as i64,
                REALS[pick % REALS.len()],
            ),
            None => ((pick % 9) as i64 - 2, (pick % 9) as f64 - 2.0),
        };
        // A null or an exception cuts a path short, so most interpretations have few or none.
        let mishap = (noise >> 40) % 64 < [0, 0, 2, 16][seed as usize % 4];
        match node.sort {
            Sort::Bool if matches!(node.op, Op::Seldom(_)) => (mishap && seed % 8 > 3).into(),
            Sort::Bool => (kind < [8, 14, 2][seed as usize % 3]).into(),
            Sort::Int | Sort::Long => node.sort.wrap(integer),
            Sort::Float | Sort::Double => node.sort.encode(real),
            Sort::Reference if mishap && !self.terms.objects.contains(&term) => 0,
            Sort::Reference | Sort::World => noise | 1,
        }
    }
}
