//! The normal forms and the circuits, each against plain evaluation.

use crate::evaluate::Sampler;
use crate::solve::Answer;
use crate::{Judge, Op, Sort, Symbol, Term, Terms};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

const NUMERIC: [Sort; 4] = [Sort::Int, Sort::Long, Sort::Float, Sort::Double];

/// Builds random terms twice: in normal form, and exactly as written.
struct Twins {
    terms: Terms,
    random: ChaCha8Rng,
}

impl Twins {
    fn new(seed: u64) -> Self {
        Self {
            terms: Terms::default(),
            random: ChaCha8Rng::seed_from_u64(seed),
        }
    }

    fn constant(&mut self, sort: Sort) -> Term {
        let (least, random) = (sort.sign_bit() as i64, &mut self.random);
        let integers = [
            0,
            1,
            -1,
            2,
            -2,
            7,
            33,
            least,
            least.wrapping_sub(1),
            least.wrapping_add(1),
        ];
        let reals = [
            0.0,
            -0.0,
            1.0,
            -1.0,
            0.1,
            -3.0,
            f64::NAN,
            f64::INFINITY,
            -1e30,
            5e-324,
        ];
        match sort {
            Sort::Bool => Terms::truth(random.random()),
            Sort::Int | Sort::Long => self.terms.integer(sort, *integers.choose(random).unwrap()),
            _ => self.terms.real(sort, *reals.choose(random).unwrap()),
        }
    }

    fn term(&mut self, sort: Sort, depth: u32) -> [Term; 2] {
        if depth == 0 || self.random.random_ratio(1, 5) {
            return [match self.random.random_range(0..3) {
                0 => self.constant(sort),
                name => self.terms.apply(Symbol::of((name, sort)), sort, &[]),
            }; 2];
        }
        let (kind, other) = (
            self.random.random_range(0..14),
            *NUMERIC.choose(&mut self.random).unwrap(),
        );
        let of = if (sort == Sort::Bool && kind > 4) || (sort != Sort::Bool && kind == 1) {
            other
        } else {
            sort
        };
        let ([a, x], [b, y]) = (self.term(of, depth - 1), self.term(of, depth - 1));
        if kind == 0 {
            let [test, plain] = self.term(Sort::Bool, depth - 1);
            return [
                self.terms.choice(test, a, b),
                self.terms.raw(Op::Choice, sort, &[plain, x, y]),
            ];
        }
        let terms = &mut self.terms;
        let sum = |terms: &mut Terms, factors: [i64; 3]| {
            let [constant, p, q] = factors.map(|it| terms.integer(sort, it));
            terms.raw(Op::Sum, sort, &[constant, p, x, q, y])
        };
        let (normal, op, arguments) = match (sort, kind) {
            (Sort::Bool, 1) => (terms.not(a), Op::Not, vec![x]),
            (Sort::Bool, 2) => (terms.and(a, b), Op::And, vec![x, y]),
            (Sort::Bool, 3) => (terms.or(a, b), Op::Choice, vec![x, Term::TRUE, y]),
            (Sort::Bool, 4..8) => (terms.same(a, b), Op::Same, vec![x, y]),
            (Sort::Bool, _) => (terms.less(a, b), Op::Less, vec![x, y]),
            (_, 1) if of == sort => (a, Op::Choice, vec![Term::TRUE, x, x]),
            (_, 1) => (terms.convert(a, sort), Op::Convert, vec![x]),
            (_, 2) => (terms.multiply(a, b), Op::Multiply, vec![x, y]),
            (_, 3) => (terms.divide(a, b), Op::Divide, vec![x, y]),
            (_, 4) => (terms.remainder(a, b), Op::Remainder, vec![x, y]),
            (Sort::Float | Sort::Double, 5..9) => (terms.negate(a), Op::Negate, vec![x]),
            (Sort::Float | Sort::Double, 9) => (terms.magnitude(a), Op::Magnitude, vec![x]),
            (Sort::Float | Sort::Double, _) => (terms.add(a, b), Op::Add, vec![x, y]),
            (_, 5) => {
                let op = *[Op::BitAnd, Op::BitOr, Op::BitXor]
                    .choose(&mut self.random)
                    .unwrap();
                (terms.bitwise(op, a, b), op, vec![x, y])
            }
            (_, 6) => {
                let shifts = [Op::ShiftLeft, Op::ShiftRight, Op::ShiftRightUnsigned];
                let op = *shifts.choose(&mut self.random).unwrap();
                (terms.shift(op, a, b), op, vec![x, y])
            }
            (_, 7) => return [terms.complement(a), sum(terms, [-1, -1, 0])],
            (_, 8) => return [terms.offset(a, 1), sum(terms, [1, 1, 0])],
            (_, 9) => return [terms.offset(a, -1), sum(terms, [-1, 1, 0])],
            (_, 10 | 11) => return [terms.subtract(a, b), sum(terms, [0, 1, -1])],
            _ => return [terms.add(a, b), sum(terms, [0, 1, 1])],
        };
        [normal, terms.raw(op, sort, &arguments)]
    }
}

#[test]
fn a_normal_form_has_the_value_of_the_term_as_written() {
    let mut rewritten = 0;
    for seed in 0..30_000 {
        let mut twins = Twins::new(seed);
        let sort = NUMERIC
            .get(seed as usize % 6)
            .copied()
            .unwrap_or(Sort::Bool);
        let pair = twins.term(sort, 3);
        rewritten += usize::from(pair[0] != pair[1]);
        let same = twins.terms.raw(Op::Same, Sort::Bool, &pair);
        let cone = twins.terms.cone(same);
        let mut sampler = Sampler::new(&twins.terms, &cone);
        assert!(
            (0..40).all(|at| sampler.sample(at)[same.index()] == 1),
            "seed {seed}"
        );
    }
    assert!(rewritten > 10_000, "only {rewritten} were rewritten");
}

#[test]
fn the_solver_admits_the_value_that_a_term_has_and_of_integers_no_other() {
    let mut exact = 0;
    for seed in 0..900 {
        let mut twins = Twins::new(seed);
        let sort = NUMERIC
            .get(seed as usize % 6)
            .copied()
            .unwrap_or(Sort::Bool);
        let ([_, term], mut terms) = (twins.term(sort, 2), twins.terms);
        let cone = terms.cone(term);
        let values = Sampler::new(&terms, &cone).sample(seed).to_vec();
        let has_value = |terms: &mut Terms, it: Term| {
            let value = terms.constant(terms.sort(it), values[it.index()]);
            terms.raw(Op::Same, Sort::Bool, &[it, value])
        };
        let mut given = Term::TRUE;
        for &unknown in &cone {
            if matches!(terms[unknown].op, Op::Apply(_)) {
                let fixed = has_value(&mut terms, unknown);
                given = terms.and(given, fixed);
            }
        }
        let right = has_value(&mut terms, term);
        let [always, never] = [right, terms.not(right)].map(|claim| {
            let formula = terms.implies(given, claim);
            let answer = Judge::new(500, 1_000_000).solve(&terms, &terms.cone(formula));
            matches!(answer, Answer::Proven)
        });
        let rounds = |&it: &Term| terms.sort(it).is_real() && !terms[it].arguments.is_empty();
        let casts = |&it: &Term| terms[it].op == Op::Convert;
        assert!(!never, "seed {seed}");
        assert!(
            always || cone.iter().any(|it| rounds(it) || casts(it)),
            "seed {seed}"
        );
        exact += usize::from(always);
    }
    assert!(exact > 500, "only {exact} were proven");
}

#[test]
fn a_function_of_equal_arguments_is_equal_and_a_rare_difference_is_found() {
    let mut terms = Terms::default();
    let x = terms.apply(Symbol::of("x"), Sort::Int, &[]);
    let [zero, large] = [0, 1_234_567].map(|it| terms.int(it));
    let tripled = terms.int(3);
    let tripled = terms.multiply(x, tripled);
    let (negative, rare) = (terms.less(x, zero), terms.same(tripled, large));
    let sign = terms.int(31);
    let sign = terms.shift(Op::ShiftRight, x, sign);
    let signed = terms.differ(sign, zero);
    let nearly = terms.differ(signed, rare);
    let [a, b, c] = [negative, signed, nearly].map(|argument| {
        let inner = terms.apply(Symbol::of("f"), Sort::World, &[argument]);
        terms.apply(Symbol::of("g"), Sort::Reference, &[inner])
    });
    let [equal, unequal] = [b, c].map(|other| terms.same(a, other));
    assert!(Judge::new(1, u64::MAX).proves(&terms, equal));
    assert!(!Judge::new(1, u64::MAX).proves(&terms, unequal));
    assert!(!Judge::new(1, 0).proves(&terms, equal));
}
