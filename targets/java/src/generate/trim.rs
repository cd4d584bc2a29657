//! Shortens a test while it still does its duties.

use super::generator::{Generator, Quarry};
use super::hunt::Terms;
use super::sequence::Action;
use super::test::{self, Call, Test};
use crate::error::Result;
use homhunt_search::MarkId;

/// What a test is kept for.
pub(super) struct Duties<'a> {
    pub quarries: Vec<&'a Quarry>,
    pub marks: Vec<MarkId>,
    pub terms: Terms<'a>,
}

impl Generator {
    /// If a test does its duties, the steps at which its mutants fail.
    fn fulfils(&self, test: &Test, duties: &Duties<'_>) -> Result<Option<Vec<usize>>> {
        let reaches_all = duties.marks.iter().all(|&mark| test.reaches(&[mark]))
            && duties
                .quarries
                .iter()
                .all(|quarry| test.reaches(&quarry.marks));
        if !reaches_all {
            return Ok(None);
        }
        let mut steps = Vec::new();
        // Most attempts fail, and a few mutants are enough to show it.
        let (first, rest) = duties.quarries.split_at(duties.quarries.len().min(6));
        for quarries in [first, rest] {
            let trials = quarries.iter().map(|quarry| (&quarry.setting, vec![test]));
            for ran in self.check(trials, 0)?.iter().flatten() {
                if !duties.terms.is_kill(ran) {
                    return Ok(None);
                }
                steps.extend(ran.at);
            }
        }
        Ok((!self.disturbs(test, duties.terms.victims)?).then_some(steps))
    }

    /// Replaces a test with these steps, if they do its duties.
    fn try_instead(&self, test: &mut Test, calls: Vec<Call>, duties: &Duties<'_>) -> Result<bool> {
        match self.observe_one(calls)? {
            Some(shorter) if self.fulfils(&shorter, duties)?.is_some() => *test = shorter,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// A test from which no step and no element of an array can go. It asserts only where a mutant fails.
    pub(super) fn trim(&self, test: &Test, duties: &Duties<'_>) -> Result<Test> {
        let Some(failing) = self.fulfils(test, duties)? else {
            return Ok(test.clone());
        };
        let mut test = test.checking(|step, call| call.checked && failing.contains(&step));
        let calls = test.calls();
        let mut needed: Vec<_> = (0..calls.len())
            .map(|step| failing.contains(&step))
            .collect();
        let last = failing.iter().max().copied().unwrap_or(calls.len());
        for (step, call) in calls.iter().enumerate().rev() {
            let member = &self.api[call.member];
            let only_shows = member.observes
                || (call.inputs().count() > 0
                    && !self.api[member.owner].is_own
                    && member.result.is_some()
                    && !member.fills);
            needed[step] |= step < last && !only_shows;
            call.inputs()
                .for_each(|input| needed[input] |= needed[step]);
        }
        let without_observers = test::retain(calls, |step| needed[step]);
        self.try_instead(&mut test, without_observers, duties)?;
        while self.remove_steps(&mut test, duties)? {}
        self.remove_elements(&mut test, duties)?;
        Ok(test)
    }

    /// Tries without each step in turn, and tells whether one could go that may let a later one go.
    fn remove_steps(&self, test: &mut Test, duties: &Duties<'_>) -> Result<bool> {
        let (mut step, mut kept_any, mut again) = (test.len(), false, false);
        while step > 0 {
            step -= 1;
            let calls = without(test.calls(), step, self);
            if !calls.is_empty() && self.try_instead(test, calls, duties)? {
                (step, again) = (step.min(test.len()), again || kept_any);
            } else {
                kept_any = true;
            }
        }
        Ok(again)
    }

    fn remove_elements(&self, test: &mut Test, duties: &Duties<'_>) -> Result<()> {
        let mut has_shrunk = false;
        for step in 0..test.len() {
            let is_array = |call: &&Call| self.api[call.member].action == Action::Array;
            let length = test
                .calls()
                .get(step)
                .filter(is_array)
                .map_or(0, |it| it.operands.len());
            for element in (0..length).rev() {
                let (mut calls, before) = (test.calls().to_vec(), test.len());
                calls[step].operands.remove(element);
                has_shrunk |= self.try_instead(test, calls, duties)?;
                if test.len() != before {
                    break;
                }
            }
        }
        while has_shrunk && self.remove_steps(test, duties)? {}
        Ok(())
    }
}

/// The steps without one. If that gives a value of its receiver's type, as a builder does, the
/// receiver takes its place.
fn without(calls: &[Call], gone: usize, generator: &Generator) -> Vec<Call> {
    let (api, mut calls) = (&generator.api, calls.to_vec());
    let receiver = calls[gone].inputs().next().filter(|&receiver| {
        let declared = |step: usize| api[calls[step].member].result;
        api[calls[gone].member].has_receiver && declared(receiver) == declared(gone)
    });
    if let Some(receiver) = receiver {
        let renumber = |call: &mut Call| call.renumber(|it| if it == gone { receiver } else { it });
        calls.iter_mut().for_each(renumber);
    }
    test::retain(&calls, |step| step != gone)
}
