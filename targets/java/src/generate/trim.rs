//! Shortens a test while it still does its duties.

use super::api::Api;
use super::generator::{Generator, Quarry};
use super::hunt::Terms;
use super::literal;
use super::sequence::{Action, Literal, Operand};
use super::test::{self, Call, Seen, Test};
use super::wire::Ran;
use crate::error::Result;
use homhunt_search::MarkId;

/// Most attempts fail, and this many mutants are mostly enough to show it.
const FIRST_MUTANTS: usize = 6;

/// What a test is kept for.
pub(super) struct Duties<'a> {
    pub quarries: Vec<&'a Quarry>,
    pub marks: Vec<MarkId>,
    pub terms: Terms<'a>,
}

struct Trimming<'a> {
    generator: &'a Generator,
    duties: &'a Duties<'a>,
    test: Test,
    /// Its run on each mutant.
    runs: Vec<Ran>,
}

impl Generator {
    /// A test from which no step can go, with simple literals. It asserts only what a mutant fails.
    pub(super) fn trim(&self, test: &Test, duties: &Duties<'_>) -> Result<Test> {
        let mut trimming = Trimming {
            generator: self,
            duties,
            test: test.clone(),
            runs: Vec::new(),
        };
        if trimming.adopt(test.clone())? {
            trimming.drop_assertions();
            trimming.drop_observers()?;
            trimming.drop_steps()?;
            if trimming.drop_elements()? | trimming.simplify_literals()? {
                trimming.drop_steps()?;
            }
            trimming.drop_assertions();
        }
        Ok(trimming.test)
    }
}

impl Trimming<'_> {
    /// Takes another test instead, if it does the duties.
    fn adopt(&mut self, test: Test) -> Result<bool> {
        let Duties {
            quarries,
            marks,
            terms,
        } = self.duties;
        let reaches_all = marks.iter().all(|&mark| test.reaches(&[mark]))
            && quarries.iter().all(|quarry| test.reaches(&quarry.marks));
        if !reaches_all {
            return Ok(false);
        }
        let (first, rest) = quarries.split_at(quarries.len().min(FIRST_MUTANTS));
        let mut runs = Vec::new();
        for quarries in [first, rest] {
            let trials = quarries.iter().map(|quarry| (&quarry.setting, vec![&test]));
            runs.extend(self.generator.check(trials, 0)?.into_iter().flatten());
            if !runs.iter().all(|ran| terms.is_kill(ran)) {
                return Ok(false);
            }
        }
        if self.generator.disturbs(&test, terms.victims)? {
            return Ok(false);
        }
        (self.test, self.runs) = (test, runs);
        Ok(true)
    }

    fn attempt(&mut self, calls: Vec<Call>) -> Result<bool> {
        let observed = self.generator.observe_one(calls)?;
        observed.map_or(Ok(false), |test| self.adopt(test))
    }

    /// Keeps an assertion only where a mutant gives another value, or another message.
    fn drop_assertions(&mut self) {
        let needs = |ran: &Ran, call: &Call| match (ran.seen.first(), &call.seen) {
            (Some(Seen::Threw(actual, _)), Seen::Threw(expected, _)) => actual == expected,
            (None | Some(Seen::Threw(..)), _) | (_, Seen::Threw(..)) => false,
            _ => true,
        };
        self.test = self.test.checking(|step, call| {
            let mut runs = self.runs.iter();
            runs.any(|ran| ran.at == Some(step) && needs(ran, call))
        });
    }

    /// Tries at once without the many steps that only show a value at which no mutant fails.
    fn drop_observers(&mut self) -> Result<bool> {
        let (api, calls) = (&self.generator.api, self.test.calls());
        let mut needed = vec![false; calls.len()];
        let failing = || self.runs.iter().filter_map(|ran| ran.at);
        failing().for_each(|step| needed[step] = true);
        let last = failing().max().unwrap_or(calls.len());
        for (step, call) in calls.iter().enumerate().rev() {
            let member = &api[call.member];
            let reads = !api[member.owner].is_own && member.result.is_some() && !member.fills;
            needed[step] |= step < last && !member.observes && !reads;
            call.inputs()
                .for_each(|input| needed[input] |= needed[step]);
        }
        self.attempt(test::retain(calls, |step| needed[step]))
    }

    /// Tries without each step in turn, from the last, until none can go.
    fn drop_steps(&mut self) -> Result<()> {
        let (mut step, mut kept_any, mut again) = (self.test.len(), false, false);
        while step > 0 {
            step -= 1;
            let calls = without(&self.generator.api, self.test.calls(), step);
            if !calls.is_empty() && self.attempt(calls)? {
                (step, again) = (step.min(self.test.len()), again || kept_any);
            } else {
                kept_any = true;
            }
        }
        if again { self.drop_steps() } else { Ok(()) }
    }

    fn drop_elements(&mut self) -> Result<bool> {
        let (length, mut has_shrunk) = (self.test.len(), false);
        for (step, call) in self.test.clone().calls().iter().enumerate() {
            let is_array = self.generator.api[call.member].action == Action::Array;
            for element in (0..call.operands.len()).rev().filter(|_| is_array) {
                let mut calls = self.test.calls().to_vec();
                if calls.len() == length {
                    calls[step].operands.remove(element);
                    has_shrunk |= self.attempt(calls)?;
                }
            }
        }
        Ok(has_shrunk)
    }

    /// Replaces each long string and large number, wherever it stands, with the simplest that will do.
    fn simplify_literals(&mut self) -> Result<bool> {
        let operands = self.test.calls().iter().flat_map(|call| &call.operands);
        let (mut literals, mut has_changed) = (Vec::new(), false);
        for operand in operands {
            if !literals.contains(operand) {
                literals.push(operand.clone());
            }
        }
        while let Some(old) = literals.pop() {
            let Operand::Literal(literal) = &old else {
                continue;
            };
            for new in simpler(literal).into_iter().map(Operand::Literal) {
                let mut calls = self.test.calls().to_vec();
                let operands = calls.iter_mut().flat_map(|call| &mut call.operands);
                operands
                    .filter(|it| **it == old)
                    .for_each(|it| *it = new.clone());
                if self.attempt(calls)? {
                    has_changed = true;
                    literals.push(new);
                    break;
                }
            }
        }
        Ok(has_changed)
    }
}

/// What to try in place of a literal, the simplest first. Each is much shorter.
fn simpler(literal: &Literal) -> Vec<Literal> {
    match literal {
        Literal::String(text) if text.chars().count() > 6 => {
            let letters: Vec<_> = text.chars().collect();
            let (first, second) = letters.split_at(letters.len() / 2);
            let texts = [&['a'], first, second].map(String::from_iter).into_iter();
            let harmless = texts.filter(|text| literal::is_harmless(text));
            harmless.map(|text| Literal::String(text.into())).collect()
        }
        &Literal::Int(value) if value.unsigned_abs() > 200 => {
            [value.signum(), value / 1_000, value / 10]
                .map(Literal::Int)
                .into()
        }
        &Literal::Long(value) if value.unsigned_abs() > 200 => {
            [value.signum(), value / 1_000, value / 10]
                .map(Literal::Long)
                .into()
        }
        _ => Vec::new(),
    }
}

/// The steps without one. Its value takes its place if that is a literal, and its receiver if that
/// has the same type, as a builder's has.
fn without(api: &Api, calls: &[Call], gone: usize) -> Vec<Call> {
    let declared = |step: usize| api[calls[step].member].result;
    let receiver = calls[gone].inputs().next();
    let substitute = match &calls[gone].seen {
        Seen::Value(Literal::String(text)) if !literal::is_harmless(text) => None,
        Seen::Value(literal) => Some(Operand::Literal(literal.clone())),
        _ => receiver
            .filter(|&it| declared(it) == declared(gone))
            .map(Operand::Result),
    };
    let mut calls = calls.to_vec();
    for call in &mut calls {
        let used = call
            .operands
            .iter_mut()
            .filter(|it| **it == Operand::Result(gone));
        used.zip(substitute.iter().cycle())
            .for_each(|(used, new)| *used = new.clone());
    }
    test::retain(&calls, |step| step != gone)
}
