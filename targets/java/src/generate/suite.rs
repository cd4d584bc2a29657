//! Few short tests that kill given mutants and reach given marks.

use super::corpus::Corpus;
use super::generator::{Quarry, is_kill};
use super::hunt::Terms;
use super::test::{Call, Seen, Test};
use super::trim::Duties;
use super::{Random, observers, random};
use crate::error::Result;
use homhunt_search::{FomId, Hom, MarkId, Observer, TestId, minimal_cover};
use rayon::prelude::*;
use std::sync::Arc;

/// The most mutants that one hunt is after.
const PACK: usize = 96;

/// For each unit of effort, the rounds in a row that a hunt may take in vain.
const PATIENCE: usize = 28;

/// How many tests are given their duties at a time. Each may take over those of the later ones.
const WAVE: usize = 16;

/// The most steps that observe the objects of a test that has no mutant to kill.
const OBSERVERS: usize = 6;

/// Tests that pass in any order, of which none can be left out.
#[derive(Clone, Debug, Default)]
pub struct Suite {
    /// The tests.
    pub tests: Vec<Test>,
    /// For each test, the indices of the mutants that it kills.
    pub kills: Vec<Vec<usize>>,
    /// The indices of the mutants that no test kills.
    pub left: Vec<usize>,
}

impl Corpus {
    /// A suite that reaches as many of these marks as it can.
    pub fn covering(&self, marks: &[MarkId]) -> Result<Vec<Test>> {
        Ok(self.killing(&[], marks, &())?.tests)
    }

    /// A suite that reaches the site of every FOM of the project, and kills those of `foms` that it can.
    pub fn mutation_adequate(&self, foms: &[FomId], observer: &dyn Observer) -> Result<Suite> {
        let mutants: Vec<_> = foms.iter().map(|&fom| Hom::from([fom])).collect();
        let all = FomId::all(self.generator.mutants.len());
        self.killing(&mutants, &self.sites(all), observer)
    }

    /// The marks of the runs that execute the code of these FOMs.
    pub fn sites(&self, foms: impl IntoIterator<Item = FomId>) -> Vec<MarkId> {
        let mark = |fom| self.generator.mutants.coverage_mark(fom);
        let mut marks: Vec<_> = foms.into_iter().map(mark).collect();
        marks.sort_unstable();
        marks.dedup();
        marks
    }

    /// A suite that kills as many of these mutants, and reaches as many of these marks, as it can.
    pub fn killing(
        &self,
        mutants: &[Hom],
        marks: &[MarkId],
        observer: &dyn Observer,
    ) -> Result<Suite> {
        let generator = &self.generator;
        let terms = Terms {
            overruns: true,
            victims: self.victims()?,
            patience: PATIENCE * self.effort,
        };
        let quarries = mutants.par_iter().map(|mutant| generator.quarry(mutant));
        let quarries = quarries.collect::<Result<Vec<_>>>()?;
        let killers = self.killers(&quarries, terms, observer)?;
        let mut tests = self.assign(&quarries, killers, terms)?;
        self.reach(marks, &mut tests, terms)?;
        generator.separate(&mut tests, usize::MAX)?;

        let mut killed_by = match &generator.woven {
            Some(woven) => woven.sift(generator, &mut tests, mutants)?,
            None => generator.kills(&tests, mutants)?,
        };
        let chosen = self.cover(&tests, &quarries, &mut killed_by, marks)?;
        let mut suite = Suite {
            tests: chosen.iter().map(|id| tests[id.index()].clone()).collect(),
            kills: vec![Vec::new(); chosen.len()],
            left: (0..mutants.len())
                .filter(|&at| killed_by[at].is_empty())
                .collect(),
        };
        for (mutant, row) in killed_by.iter().enumerate() {
            let places = row
                .iter()
                .filter_map(|&at| chosen.binary_search(&TestId::at(at)).ok());
            places.for_each(|place| suite.kills[place].push(mutant));
        }
        Ok(suite)
    }

    /// Few tests that reach the marks and kill the mutants. A kill that needs some identity hash is struck out.
    fn cover(
        &self,
        tests: &[Test],
        quarries: &[Quarry],
        killed_by: &mut [Vec<usize>],
        marks: &[MarkId],
    ) -> Result<Vec<TestId>> {
        let ids = |row: &Vec<usize>| row.iter().map(|&at| TestId::at(at)).collect();
        let reaching = |&mark: &MarkId| {
            let all = TestId::all(tests.len());
            all.filter(|id| tests[id.index()].reaches(&[mark]))
                .collect()
        };
        // For each mutant, a test that is known to kill it every time.
        let mut sure = vec![None; quarries.len()];
        loop {
            let rows = killed_by.iter().map(ids).chain(marks.iter().map(reaching));
            let chosen = minimal_cover(rows.collect(), |id| 4 + tests[id.index()].cost() as u64);
            let is_chosen = |at: &usize| chosen.binary_search(&TestId::at(*at)).is_ok();
            let holds =
                |((row, sure), quarry): ((&mut Vec<usize>, &mut Option<usize>), &Quarry)| {
                    let unsure = sure.filter(is_chosen).is_none();
                    let Some(killer) = row.iter().copied().find(is_chosen).filter(|_| unsure)
                    else {
                        return Ok(true);
                    };
                    let always = self
                        .generator
                        .always(&tests[killer], &quarry.setting, is_kill)?;
                    *sure = always.then_some(killer);
                    row.retain(|&at| always || at != killer);
                    Ok(always)
                };
            // Where tests are woven, the kills are those of the compiled tests, which no script repeats.
            let rows = killed_by.par_iter_mut().zip(&mut sure).zip(quarries);
            if self.generator.woven.is_some()
                || !rows
                    .map(holds)
                    .collect::<Result<Vec<_>>>()?
                    .contains(&false)
            {
                return Ok(chosen);
            }
        }
    }

    /// A killer for each mutant, where one is found.
    fn killers(
        &self,
        quarries: &[Quarry],
        terms: Terms<'_>,
        observer: &dyn Observer,
    ) -> Result<Vec<Option<Test>>> {
        let member = |quarry: &Quarry| {
            let fom = self.generator.mutants.fom(*quarry.mutant.iter().next()?);
            Some((fom.file, fom.member))
        };
        let packs = quarries.chunk_by(|a, b| member(a) == member(b));
        let packs: Vec<_> = packs.flat_map(|pack| pack.chunks(PACK)).collect();
        let hunt = |pack: &[Quarry]| {
            let mut killers = self.hunt(pack, terms)?;
            for (quarry, killer) in pack.iter().zip(&mut killers) {
                // Whatever triage calls killable is to be killed.
                if killer.is_none() && quarry.mutant.degree() > 1 {
                    *killer = self.witness_test(quarry, self.effort)?;
                }
            }
            observer.advance(pack.len() as u64, 0);
            Ok(killers)
        };
        let killers = packs.into_par_iter().with_max_len(1).map(hunt);
        Ok(killers.collect::<Result<Vec<_>>>()?.concat())
    }

    /// Trims each killer to the mutants that no earlier one kills. Those found for many come first.
    fn assign(
        &self,
        quarries: &[Quarry],
        killers: Vec<Option<Test>>,
        terms: Terms<'_>,
    ) -> Result<Vec<Test>> {
        let mut open: Vec<_> = (0..quarries.len())
            .filter(|&at| killers[at].is_some())
            .collect();
        let identity = |at: usize| {
            killers[at]
                .as_ref()
                .map(|test| Arc::as_ptr(&test.0) as usize)
        };
        let mut counts = rustc_hash::FxHashMap::<_, usize>::default();
        open.iter()
            .for_each(|&at| *counts.entry(identity(at)).or_default() += 1);
        open.sort_by_key(|&at| std::cmp::Reverse(counts[&identity(at)]));

        let mut assigned = Vec::new();
        while !open.is_empty() {
            let mut wave = Vec::new();
            for &at in &open {
                if wave.len() < WAVE && wave.iter().all(|&other| identity(other) != identity(at)) {
                    wave.push(at);
                }
            }
            let kills = |test: &Test| {
                let mut reached = open.clone();
                reached.retain(|&at| test.reaches(&quarries[at].marks));
                let trials = reached
                    .iter()
                    .map(|&at| (&quarries[at].setting, vec![test]));
                let runs = self.generator.check(trials, 0)?;
                let killed = reached
                    .into_iter()
                    .zip(runs)
                    .filter(|(_, runs)| is_kill(&runs[0]));
                Ok((test.clone(), killed.map(|(at, _)| at).collect()))
            };
            let tests = wave.par_iter().filter_map(|&at| killers[at].as_ref());
            let mut taken = vec![false; quarries.len()];
            for (test, mut killed) in tests.map(kills).collect::<Result<Vec<(_, Vec<_>)>>>()? {
                killed.retain(|&at| !std::mem::replace(&mut taken[at], true));
                assigned.extend((!killed.is_empty()).then_some((test, killed)));
            }
            open.retain(|at| !taken[*at] && !wave.contains(at));
        }
        let trim = |(test, killed): &(Test, Vec<usize>)| {
            let duties = Duties {
                quarries: killed.iter().map(|&at| &quarries[at]).collect(),
                marks: Vec::new(),
                terms,
            };
            let trimmed = self.generator.trim(test, &duties)?;
            let finished = match self.observes {
                true => {
                    self.observed(&trimmed, terms, &mut random(self.seed, ("observe", killed)))?
                }
                false => self.polish(&trimmed)?,
            };
            Ok(finished.unwrap_or_else(|| test.clone()))
        };
        assigned.par_iter().with_max_len(1).map(trim).collect()
    }

    /// Asserts every plain value that a test comes by, as far as it is steady.
    fn polish(&self, test: &Test) -> Result<Option<Test>> {
        let is_plain = |call: &Call| matches!(call.seen, Seen::Value(_) | Seen::Constant(_));
        let api = &self.generator.api;
        let is_given = |call: &Call| call.operands.is_empty() || api[call.member].fills;
        let checked = |_, call: &Call| call.checked || (is_plain(call) && !is_given(call));
        self.generator.steady(&test.checking(checked))
    }

    /// As [`Self::polish`], with some more steps that show the state of the test's objects.
    fn observed(&self, test: &Test, terms: Terms<'_>, rng: &mut Random) -> Result<Option<Test>> {
        let generator = &self.generator;
        let dressed =
            generator.observe_one(observers::dress(&generator.api, test, OBSERVERS, rng))?;
        let useful = dressed.map(|it| observers::with_values(it.calls(), test.len()));
        let mut useful = useful.unwrap_or_default();
        for (call, own) in useful.iter_mut().zip(test.calls()) {
            call.checked = own.checked;
        }
        match generator.observe_one(useful)? {
            Some(dressed) if !generator.disturbs(&dressed, terms.victims)? => self.polish(&dressed),
            _ => self.polish(test),
        }
    }

    /// Adds tests for the marks that none reaches yet.
    fn reach(&self, marks: &[MarkId], tests: &mut Vec<Test>, terms: Terms<'_>) -> Result<()> {
        let generator = &self.generator;
        let mut open = marks.to_vec();
        open.retain(|&mark| !tests.iter().any(|test| test.reaches(&[mark])));
        let mut assigned = Vec::new();
        while let Some(mark) = open.pop() {
            let others = self.holders(mark).iter().map(|&at| at as usize);
            for test in self
                .shortest(mark)
                .into_iter()
                .chain(others)
                .take(16)
                .map(|at| &self.tests[at])
            {
                if !generator.disturbs(test, terms.victims)? {
                    let reached = open.extract_if(.., |other| test.reaches(&[*other]));
                    assigned.push((test, Vec::from_iter(reached.chain([mark]))));
                    break;
                }
            }
        }
        let finish = |(test, marks): (&Test, Vec<MarkId>)| {
            let mut rng = random(self.seed, ("observe", &marks));
            let duties = Duties {
                quarries: Vec::new(),
                marks,
                terms,
            };
            self.observed(&generator.trim(test, &duties)?, terms, &mut rng)
        };
        let added = assigned.into_par_iter().map(finish);
        tests.extend(added.collect::<Result<Vec<_>>>()?.into_iter().flatten());
        Ok(())
    }
}
