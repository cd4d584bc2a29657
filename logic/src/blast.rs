//! Turns terms into circuits. What is costly or unknown starts as free bits, and is refined on demand.

use super::circuit::{Circuit, Word};
use super::evaluate::mix;
use super::{Op, Sort, Term, Terms};
use batsat::Lit;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

pub struct Blaster<'a> {
    pub circuit: Circuit,
    terms: &'a Terms,
    words: FxHashMap<Term, Word>,
    /// The most gates to build.
    gates: u64,
    /// Enough bits to give every reference and world of the formula a value of its own.
    name_width: usize,
}

impl<'a> Blaster<'a> {
    pub fn new(terms: &'a Terms, size: usize, gates: u64) -> Self {
        Self {
            circuit: Circuit::new(),
            terms,
            words: FxHashMap::default(),
            gates,
            name_width: size.ilog2() as usize + 2,
        }
    }

    /// Whether a term starts as free bits, whatever its arguments are.
    pub fn is_free(terms: &Terms, term: Term) -> bool {
        let node = &terms[term];
        match node.op {
            Op::Apply(_) | Op::Seldom(_) | Op::Store(_) => true,
            Op::Add | Op::Multiply | Op::Divide | Op::Remainder => true,
            Op::Convert => node.sort.is_real() || terms.sort(node.arguments[0]).is_real(),
            _ => false,
        }
    }

    /// A term's value in the last solution, if it has bits.
    pub fn value(&self, term: Term) -> Option<u64> {
        self.words.get(&term).map(|word| self.circuit.value(word))
    }

    /// A term's bits, which are made on first use.
    pub fn word(&mut self, root: Term) -> Word {
        let (mut open, mut missing) = (vec![root], BTreeSet::new());
        while let Some(term) = open.pop() {
            let new = !self.words.contains_key(&term) && missing.insert(term);
            if new && (!Self::is_free(self.terms, term) || self.rounds(term)) {
                open.extend(&self.terms[term].arguments);
            }
        }
        for term in missing {
            // Free bits in place of a circuit can lose a proof, but never make one.
            let free = Self::is_free(self.terms, term) || self.circuit.gates() > self.gates;
            let exact = if free { None } else { self.exact(term) };
            let word = exact.unwrap_or_else(|| self.unknown(term));
            self.words.insert(term, word);
        }
        self.words[&root].clone()
    }

    fn width(&self, sort: Sort) -> usize {
        match sort {
            Sort::Reference | Sort::World => self.name_width,
            _ => sort.bits() as usize,
        }
    }

    fn unknown(&mut self, term: Term) -> Word {
        let sort = self.terms.sort(term);
        // Names that differ unless they must not spare most refinements.
        let named = matches!(sort, Sort::Reference | Sort::World);
        let liking = named.then(|| mix(term.0.into(), 0));
        let word = self.circuit.unknown(self.width(sort), liking);
        if self.terms.objects.contains(&term) {
            self.circuit.require(&word);
        }
        if sort.is_real() {
            let (nan, the_nan) = (self.is_nan(sort, &word), self.real(sort, f64::NAN));
            let canonical = self.circuit.same(&word, &the_nan);
            self.circuit.require(&[!nan, canonical]);
            if self.rounds(term) {
                self.require_sign(term, &word, nan);
            }
        }
        word
    }

    /// Whether a term is arithmetic on reals, or a cast to one.
    fn rounds(&self, term: Term) -> bool {
        let node = &self.terms[term];
        node.sort.is_real() && matches!(node.op, Op::Add | Op::Multiply | Op::Divide | Op::Convert)
    }

    /// What is certain of a rounded result: NaN spreads, and the signs follow from the operands'.
    fn require_sign(&mut self, term: Term, word: &[Lit], nan: Lit) {
        let (node, sign, mut signs) = (&self.terms[term], word[word.len() - 1], Vec::new());
        for argument in &node.arguments {
            let (sort, bits) = (self.terms.sort(*argument), self.words[argument].clone());
            signs.push(bits[bits.len() - 1]);
            if sort.is_real() {
                let spreads = self.is_nan(sort, &bits);
                self.circuit.require(&[!spreads, nan]);
            } else {
                let zeros = [&bits[..], word]
                    .map(|it| self.circuit.same(it, &self.circuit.constant(0, it.len())));
                let together = self.circuit.same(&zeros[..1], &zeros[1..]);
                self.circuit.require(&[together]);
                self.circuit.require(&[!nan]);
            }
        }
        let expected = match (node.op, &signs[..]) {
            (Op::Add, &[a, b]) => {
                let mixed = self.circuit.xor(a, b);
                self.circuit.choose(mixed, sign, a)
            }
            (_, &[a, b]) => self.circuit.xor(a, b),
            _ => signs[0],
        };
        let wrong = self.circuit.xor(expected, sign);
        self.circuit.require(&[nan, !wrong]);
    }

    fn real(&self, sort: Sort, value: f64) -> Word {
        self.circuit.constant(sort.encode(value), self.width(sort))
    }

    fn is_nan(&mut self, sort: Sort, word: &[Lit]) -> Lit {
        let (infinity, sign) = (self.real(sort, f64::INFINITY), word.len() - 1);
        self.circuit.below(&infinity[..sign], &word[..sign])
    }

    /// A term's circuit. There is none for unknown functions, or for rounding.
    fn exact(&mut self, term: Term) -> Option<Word> {
        let node = &self.terms[term];
        let (sort, width) = (node.sort, self.width(node.sort));
        let words: Vec<Word> = node
            .arguments
            .iter()
            .map(|it| self.words[it].clone())
            .collect();
        let of = node
            .arguments
            .first()
            .map_or(sort, |&it| self.terms.sort(it));
        let (zero, circuit) = (self.circuit.bit(false), &mut self.circuit);
        let sign = |word: &Word| word[word.len() - 1];
        let with_sign = |word: &Word, sign| [&word[..word.len() - 1], &[sign]].concat();
        Some(match (node.op, &words[..]) {
            (Op::Constant(bits), _) => circuit.constant(bits, width),
            (Op::Not, [a]) => vec![!a[0]],
            (Op::And | Op::BitAnd, [a, b]) => circuit.each(a, b, Circuit::and),
            (Op::BitOr, [a, b]) => circuit.each(a, b, Circuit::or),
            (Op::BitXor, [a, b]) => circuit.each(a, b, Circuit::xor),
            (Op::Choice, [test, yes, no]) => circuit.select(test[0], yes, no),
            (Op::Same, [a, b]) => vec![circuit.same(a, b)],
            (Op::Magnitude, [a]) => with_sign(a, zero),
            (Op::Negate, [a]) => {
                let nan = self.is_nan(sort, a);
                with_sign(a, self.circuit.and(!nan, !sign(a)))
            }
            (Op::Less, [a, b]) if of.is_real() => vec![self.less_real(of, a, b)],
            _ if sort.is_real() || of.is_real() => return None,
            (Op::Less, [a, b]) => {
                vec![circuit.below(&with_sign(a, !sign(a)), &with_sign(b, !sign(b)))]
            }
            (Op::Sum, [constant, rest @ ..]) => {
                let summands = rest.chunks(2).zip(node.arguments[1..].chunks(2));
                let mut sum = constant.clone();
                for (words, pair) in summands {
                    let factor = self.terms.number(pair[0])?;
                    let size = circuit.constant(factor.unsigned_abs(), width);
                    let multiple = circuit.multiply(&words[1], &size);
                    sum = circuit.add(&sum, &multiple, circuit.bit(factor < 0));
                }
                sum
            }
            (Op::Multiply, [a, b]) => circuit.multiply(a, b),
            (Op::Divide | Op::Remainder, [a, b]) => {
                let (x, y) = (circuit.negate_if(sign(a), a), circuit.negate_if(sign(b), b));
                let (quotient, remainder) = circuit.divide(&x, &y);
                let result = if node.op == Op::Divide {
                    let negative = circuit.xor(sign(a), sign(b));
                    circuit.negate_if(negative, &quotient)
                } else {
                    circuit.negate_if(sign(a), &remainder)
                };
                let nothing = circuit.constant(0, width);
                let by_zero = circuit.same(b, &nothing);
                circuit.select(by_zero, &nothing, &result)
            }
            (Op::ShiftLeft, [a, by]) => {
                let reversed = |word: &[Lit]| word.iter().rev().copied().collect::<Word>();
                reversed(&circuit.shift_down(&reversed(a), by, zero))
            }
            (Op::ShiftRight, [a, by]) => circuit.shift_down(a, by, sign(a)),
            (Op::ShiftRightUnsigned, [a, by]) => circuit.shift_down(a, by, zero),
            (Op::Convert, [a]) => (0..width).map(|at| a[at.min(a.len() - 1)]).collect(),
            _ => return None,
        })
    }

    fn less_real(&mut self, sort: Sort, a: &[Lit], b: &[Lit]) -> Lit {
        let (a_nan, b_nan) = (self.is_nan(sort, a), self.is_nan(sort, b));
        let (circuit, top) = (&mut self.circuit, a.len() - 1);
        let (x, y) = (&a[..top], &b[..top]);
        let (smaller, larger) = (circuit.below(x, y), circuit.below(y, x));
        let either = circuit.each(x, y, Circuit::or);
        let zeros = circuit.same(&either, &circuit.constant(0, top));
        let if_negative = circuit.choose(b[top], larger, !zeros);
        let if_positive = circuit.and(!b[top], smaller);
        let less = circuit.choose(a[top], if_negative, if_positive);
        let ordered = circuit.and(!a_nan, !b_nan);
        circuit.and(ordered, less)
    }

    /// Requires that two applications of one function agree if their arguments do.
    pub fn congruent(&mut self, a: Term, b: Term) {
        let mut clause = vec![self.same(a, b)];
        for (&x, &y) in self.terms[a].arguments.iter().zip(&self.terms[b].arguments) {
            if x != y {
                clause.push(!self.same(x, y));
            }
        }
        self.circuit.require(&clause);
    }

    fn same(&mut self, a: Term, b: Term) -> Lit {
        let (a, b) = (self.word(a), self.word(b));
        self.circuit.same(&a, &b)
    }

    /// Builds the circuit of an integer product, quotient or remainder after all.
    pub fn calculate(&mut self, term: Term) {
        let word = self.word(term);
        for &argument in &self.terms[term].arguments {
            self.word(argument);
        }
        if let Some(exact) = self.exact(term) {
            let right = self.circuit.same(&exact, &word);
            self.circuit.require(&[right]);
        }
    }
}
