//! Decides whether a formula always holds, within limits that never depend on the clock.

use super::blast::Blaster;
use super::evaluate::Sampler;
use super::{Op, Term, Terms};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

/// How many arbitrary interpretations are tried before the solver.
const SAMPLES: u64 = 64;
/// At effort 1, for one formula.
const DEDUCTIONS: u64 = 120_000;
const GATES: u64 = 7_000;
const TERMS: u64 = 1_000;
const REFINEMENTS: u64 = 30;
/// Building a gate takes about as long as this many of the solver's deductions.
const GATE_WORK: u64 = 8;

/// What became of a formula.
pub(super) enum Answer {
    Proven,
    /// With the values of its terms, by their indices.
    Refuted(Vec<u64>),
    Unknown,
}

/// Judges the formulas of one proof.
pub struct Judge {
    effort: u64,
    /// Once the work has passed this, the solver is not started again.
    allowance: u64,
    /// So far, in the solver's deductions or what takes as long.
    pub work: u64,
}

impl Judge {
    /// The limits for each formula, and the allowance for all, are multiplied by `effort`.
    pub fn new(effort: u32, allowance: u64) -> Self {
        Self {
            effort: effort.into(),
            allowance: allowance * u64::from(effort),
            work: 0,
        }
    }

    /// Whether the allowance is used up.
    pub fn is_spent(&self) -> bool {
        self.work >= self.allowance
    }

    fn affords(&self, cone: &[Term]) -> bool {
        !self.is_spent() && cone.len() as u64 <= TERMS * self.effort
    }

    /// True only if the formula holds whatever its unknowns are. False also when a limit is reached.
    pub fn proves(&mut self, terms: &Terms, formula: Term) -> bool {
        if let Some(bits) = terms.bits(formula) {
            return bits == 1;
        }
        let cone = terms.cone(formula);
        if !self.affords(&cone) {
            return false;
        }
        let mut sampler = Sampler::new(terms, &cone);
        let passed = (0..SAMPLES)
            .take_while(|&seed| sampler.sample(seed)[formula.index()] == 1)
            .count() as u64;
        self.work += passed * cone.len() as u64 / 4;
        passed == SAMPLES && matches!(self.solve(terms, &cone), Answer::Proven)
    }

    /// Some of the claims that are not proven, and none only if all are.
    pub fn doubts<T: Copy>(&mut self, terms: &mut Terms, claims: &[(T, Term)]) -> Vec<T> {
        let those = |fails: &mut dyn FnMut(Term) -> bool| -> Vec<T> {
            let failing = claims.iter().filter(|it| it.1 != Term::TRUE && fails(it.1));
            failing.map(|it| it.0).collect()
        };
        let all = terms.all(claims.iter().map(|it| it.1));
        if terms.bits(all).is_none() {
            // One counterexample refutes many wrong guesses.
            let cone = terms.cone(all);
            let (mut sampler, mut refuted) = (Sampler::new(terms, &cone), FxHashSet::default());
            for seed in 0..SAMPLES {
                let values = sampler.sample(seed);
                refuted.extend(
                    claims
                        .iter()
                        .map(|it| it.1)
                        .filter(|it| values[it.index()] == 0),
                );
            }
            refuted.remove(&Term::TRUE);
            if !refuted.is_empty() {
                return those(&mut |claim| refuted.contains(&claim));
            }
            match self.solve(terms, &cone) {
                Answer::Proven => return Vec::new(),
                Answer::Refuted(values) => return those(&mut |claim| values[claim.index()] == 0),
                Answer::Unknown => {}
            }
        }
        those(&mut |claim| !self.proves(terms, claim))
    }

    /// Asks the solver whether the last term of a cone can be false.
    pub(super) fn solve(&mut self, terms: &Terms, cone: &[Term]) -> Answer {
        if !self.affords(cone) {
            return Answer::Unknown;
        }
        let (formula, effort) = (cone[cone.len() - 1], self.effort);
        let mut blaster = Blaster::new(terms, cone.len(), GATES * effort);
        let holds = blaster.word(formula)[0];
        blaster.circuit.require(&[!holds]);
        let (mut lemmas, mut answer) = (FxHashSet::default(), Answer::Unknown);
        for _ in 0..REFINEMENTS * effort {
            if blaster.circuit.gates() > GATES * effort {
                break;
            }
            match blaster.circuit.solve(DEDUCTIONS * effort) {
                Some(false) => answer = Answer::Proven,
                Some(true) => {
                    let check = Check::of(terms, cone, &blaster);
                    if check.values[formula.index()] == 0 {
                        answer = Answer::Refuted(check.values);
                    } else if check.refine(&mut blaster, &mut lemmas) {
                        continue;
                    }
                }
                None => {}
            }
            break;
        }
        self.work += blaster.circuit.work() + GATE_WORK * blaster.circuit.gates();
        answer
    }
}

/// A solution of the circuit, carried through the whole formula.
struct Check {
    values: Vec<u64>,
    /// Pairs of terms that are one function of the same values.
    twins: Vec<(Term, Term)>,
    /// Products and quotients that the solution has wrong.
    miscalculated: Vec<Term>,
}

impl Check {
    fn of(terms: &Terms, cone: &[Term], blaster: &Blaster<'_>) -> Self {
        let (mut sampler, mut firsts) = (Sampler::new(terms, cone), FxHashMap::default());
        let (mut twins, mut miscalculated) = (Vec::new(), Vec::new());
        for &term in cone {
            let (node, mut value) = (&terms[term], sampler.value(term, 0));
            if Blaster::is_free(terms, term) {
                let arguments = node
                    .arguments
                    .iter()
                    .map(|it| (terms.sort(*it), sampler.values[it.index()]));
                let key = (node.op, node.sort, arguments.collect::<SmallVec<[_; 4]>>());
                let first = *firsts.entry(key).or_insert(term);
                let calculable =
                    node.sort.is_integer() && !matches!(node.op, Op::Apply(_) | Op::Convert);
                match blaster.value(term) {
                    Some(solved) if calculable && solved != value => miscalculated.push(term),
                    Some(solved) => value = solved,
                    None => {}
                }
                if first != term {
                    twins.push((first, term));
                    value = sampler.values[first.index()];
                }
            }
            sampler.values[term.index()] = value;
        }
        Self {
            values: sampler.values,
            twins,
            miscalculated,
        }
    }

    /// Teaches the circuit what the solution got wrong, and says whether any of it was new.
    fn refine(&self, blaster: &mut Blaster<'_>, lemmas: &mut FxHashSet<(Term, Term)>) -> bool {
        let known = lemmas.len();
        for &(a, b) in self.twins.iter().filter(|&&twins| lemmas.insert(twins)) {
            blaster.congruent(a, b);
        }
        // Multipliers are the last resort.
        if lemmas.len() == known
            && let Some(&term) = self
                .miscalculated
                .iter()
                .find(|&&it| lemmas.insert((it, it)))
        {
            blaster.calculate(term);
        }
        lemmas.len() > known
    }
}
