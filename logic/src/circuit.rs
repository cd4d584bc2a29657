//! Gates and arithmetic on words of bits, as clauses for the SAT solver.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use rustc_hash::FxHashMap;

/// The conflicts before the solver's work is first looked at.
const FIRST_SPELL: u64 = 30;

/// Bits, lowest first.
pub type Word = Vec<Lit>;

/// Stops the solver after a number of conflicts, which unlike a time is the same in every run.
struct Patience(u64);

impl Callbacks for Patience {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.0 = self.0.saturating_sub(1);
        }
    }

    fn stop(&self) -> bool {
        self.0 == 0
    }
}

pub struct Circuit {
    solver: Solver<Patience>,
    one: Lit,
    /// Each gate as a choice, so that none is made twice.
    gates: FxHashMap<[Lit; 3], Lit>,
    clause: Vec<Lit>,
}

impl Circuit {
    pub fn new() -> Self {
        let mut solver = Solver::new(SolverOpts::default(), Patience(0));
        let one = Lit::new(solver.new_var_default(), true);
        let mut circuit = Self {
            solver,
            one,
            gates: FxHashMap::default(),
            clause: Vec::new(),
        };
        circuit.require(&[one]);
        circuit
    }

    /// Whether the clauses can all hold, or `None` once [`Self::work`] has reached `work`.
    pub fn solve(&mut self, work: u64) -> Option<bool> {
        // Only conflicts can stop the solver, so it runs in spells, which keep what was learnt.
        let mut spell = FIRST_SPELL;
        while self.work() < work {
            self.solver.cb_mut().0 = spell;
            let answer = self.solver.solve_limited(&[]);
            if answer != lbool::UNDEF {
                return Some(answer == lbool::TRUE);
            }
            spell += spell / 4;
        }
        None
    }

    pub fn gates(&self) -> u64 {
        self.gates.len() as u64
    }

    /// How many values the solver has deduced so far, which is a measure of its time.
    pub fn work(&self) -> u64 {
        self.solver.num_propagations()
    }

    /// A word's value in the last solution.
    pub fn value(&self, word: &[Lit]) -> u64 {
        let bit = |&lit| u64::from(self.solver.value_lit(lit) == lbool::TRUE);
        word.iter().rev().fold(0, |bits, lit| bits << 1 | bit(lit))
    }

    /// Requires that one of these holds.
    pub fn require(&mut self, any: &[Lit]) {
        self.clause.clear();
        self.clause.extend(any);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    pub fn bit(&self, value: bool) -> Lit {
        if value { self.one } else { !self.one }
    }

    pub fn constant(&self, bits: u64, width: usize) -> Word {
        (0..width).map(|at| self.bit(bits >> at & 1 == 1)).collect()
    }

    /// Free bits, which the solver tries first with the values in `liking`.
    pub fn unknown(&mut self, width: usize, liking: Option<u64>) -> Word {
        let liked = |at| liking.map_or(lbool::UNDEF, |bits| lbool::new(bits >> at & 1 == 1));
        (0..width)
            .map(|at| Lit::new(self.solver.new_var(liked(at), true), true))
            .collect()
    }

    fn gate(&mut self, key: [Lit; 3], define: impl FnOnce(&mut Self, Lit)) -> Lit {
        if let Some(&out) = self.gates.get(&key) {
            return out;
        }
        let out = Lit::new(self.solver.new_var_default(), true);
        self.gates.insert(key, out);
        define(self, out);
        out
    }

    pub fn and(&mut self, a: Lit, b: Lit) -> Lit {
        let (a, b) = (a.min(b), a.max(b));
        if a == !self.one || a == !b {
            return !self.one;
        }
        if a == self.one || a == b {
            return b;
        }
        self.gate([a, b, !self.one], |circuit, out| {
            circuit.require(&[!out, a]);
            circuit.require(&[!out, b]);
            circuit.require(&[out, !a, !b]);
        })
    }

    pub fn or(&mut self, a: Lit, b: Lit) -> Lit {
        !self.and(!a, !b)
    }

    pub fn xor(&mut self, a: Lit, b: Lit) -> Lit {
        let (a, b) = (a.min(b), a.max(b));
        self.choose(a, !b, b)
    }

    pub fn choose(&mut self, test: Lit, yes: Lit, no: Lit) -> Lit {
        if test == self.one || yes == no {
            yes
        } else if !test.sign() {
            self.choose(!test, no, yes)
        } else if yes == self.one || yes == test {
            self.or(test, no)
        } else if no == !self.one || no == test {
            self.and(test, yes)
        } else if !yes.sign() || no == self.one || no == !test {
            !self.choose(test, !yes, !no)
        } else {
            self.gate([test, yes, no], |circuit, out| {
                circuit.require(&[!test, !yes, out]);
                circuit.require(&[!test, yes, !out]);
                circuit.require(&[test, !no, out]);
                circuit.require(&[test, no, !out]);
            })
        }
    }

    /// A gate on each pair of bits.
    pub fn each(&mut self, a: &[Lit], b: &[Lit], gate: fn(&mut Self, Lit, Lit) -> Lit) -> Word {
        a.iter().zip(b).map(|(&a, &b)| gate(self, a, b)).collect()
    }

    pub fn select(&mut self, test: Lit, yes: &[Lit], no: &[Lit]) -> Word {
        let pairs = yes.iter().zip(no);
        pairs.map(|(&a, &b)| self.choose(test, a, b)).collect()
    }

    pub fn same(&mut self, a: &[Lit], b: &[Lit]) -> Lit {
        let differences = self.each(a, b, Self::xor).into_iter();
        differences.fold(self.one, |same, differs| self.and(same, !differs))
    }

    /// `a < b` for unsigned words.
    pub fn below(&mut self, a: &[Lit], b: &[Lit]) -> Lit {
        a.iter().zip(b).fold(!self.one, |below, (&a, &b)| {
            let differs = self.xor(a, b);
            self.choose(differs, b, below)
        })
    }

    /// `a - b` where `subtracts` holds, or else `a + b`.
    pub fn add(&mut self, a: &[Lit], b: &[Lit], subtracts: Lit) -> Word {
        let mut carry = subtracts;
        let full_adder = |(&a, &b): (&Lit, &Lit)| {
            let b = self.xor(b, subtracts);
            let odd = self.xor(a, b);
            let sum = self.xor(odd, carry);
            carry = self.choose(odd, carry, a);
            sum
        };
        a.iter().zip(b).map(full_adder).collect()
    }

    pub fn negate_if(&mut self, test: Lit, a: &[Lit]) -> Word {
        self.add(&self.constant(0, a.len()), a, test)
    }

    pub fn multiply(&mut self, a: &[Lit], factor: &[Lit]) -> Word {
        let mut product = self.constant(0, a.len());
        for (at, &bit) in factor.iter().enumerate() {
            if bit != !self.one {
                let row = self.each(a, &vec![bit; a.len() - at], Self::and);
                let high = self.add(&product[at..], &row, !self.one);
                product[at..].copy_from_slice(&high);
            }
        }
        product
    }

    /// The quotient and remainder of unsigned words, by long division. The divisor is not 0.
    pub fn divide(&mut self, a: &[Lit], divisor: &[Lit]) -> (Word, Word) {
        let zero = !self.one;
        // What is left is below the divisor, so a small divisor makes a small circuit.
        let width = divisor.iter().rposition(|&bit| bit != zero).unwrap_or(0) + 1;
        let divisor = [&divisor[..width], &[zero]].concat();
        let (mut quotient, mut left) = (self.constant(0, a.len()), self.constant(0, width));
        for at in (0..a.len()).rev() {
            left.insert(0, a[at]);
            quotient[at] = !self.below(&left, &divisor);
            let less = self.add(&left, &divisor, self.one);
            left = self.select(quotient[at], &less[..width], &left[..width]);
        }
        left.resize(a.len(), zero);
        (quotient, left)
    }

    /// Shifts towards the low end by the low bits of `distance`.
    pub fn shift_down(&mut self, a: &[Lit], distance: &[Lit], fill: Lit) -> Word {
        let mut word = a.to_vec();
        for (stage, &bit) in distance[..a.len().ilog2() as usize].iter().enumerate() {
            let mut moved = word[1 << stage..].to_vec();
            moved.resize(a.len(), fill);
            word = self.select(bit, &moved, &word);
        }
        word
    }
}
