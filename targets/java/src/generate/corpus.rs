//! Explores a program with random call sequences, and keeps those that reach something new.

use super::api::{MemberId, TypeId};
use super::draft::{Draft, Stock};
use super::generator::Generator;
use super::paths::Paths;
use super::sequence::{Operand, Sequence};
use super::test::{Call, Seen, Test};
use super::vocabulary::Vocabulary;
use super::{Random, observers, random, resolve, states};
use crate::error::Result;
use crate::syntax::File;
use homhunt_search::MarkId;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::prelude::*;
use std::sync::{Arc, OnceLock};

/// A round has this many batches of this many sequences.
const BATCHES: usize = 8;
const BATCH: usize = 32;

/// For each unit of effort, exploring ends after this many rounds in a row with no new mark.
const PATIENCE: usize = 32;

/// A sequence is kept while one of its marks has fewer tests than this.
const VARIETY: usize = 3;

/// The most ways to make an object of one type that are remembered.
const DONORS: usize = 48;

/// The most steps that observe the objects of a kept sequence.
const OBSERVERS: usize = 48;

/// The most tests that are kept for showing whether another leaves static state behind.
const VICTIMS: usize = 8;

/// The sequences that exploring has kept. All that is made from it depends on its seed and effort alone.
pub struct Corpus {
    pub(super) generator: Arc<Generator>,
    pub(super) seed: u64,
    pub(super) effort: usize,
    pub(super) tests: Vec<Test>,
    /// Each test with its observers.
    pub(super) dressed: Vec<Test>,
    /// For each mark of the code, and then of [`states`], the indices of the tests that reach it.
    holders: Vec<Vec<u32>>,
    /// For each mark that is reached, the index of its shortest test.
    shortest: Vec<u32>,
    reached: Vec<MarkId>,
    paths: Paths,
    /// For each mark of [`Paths`], the index of the first test that has it.
    path_holders: Vec<Option<u32>>,
    /// The marks of states that are reached.
    states: Vec<MarkId>,
    /// The strings that the program has given, which it may be able to read.
    outputs: Vocabulary,
    donors: Vec<Vec<(Test, usize)>>,
    /// The constants of each file that is mutated.
    pub(super) files: Vec<Vocabulary>,
    /// Those of all the files and the seeds.
    pub(super) everything: Vocabulary,
    victims: OnceLock<Vec<Test>>,
    /// Whether a test that kills ends with observers too.
    pub(super) observes: bool,
}

impl Generator {
    /// Explores the program, starting from `seeds`. The work is in proportion to `effort`.
    pub fn corpus(self: &Arc<Self>, seed: u64, effort: u32, seeds: &[Sequence]) -> Result<Corpus> {
        let mut corpus = Corpus::new(Arc::clone(self), seed, effort as usize);
        corpus.plant(seeds)?;
        corpus.explore()?;
        let dress = |(batch, tests): (usize, &[Test])| {
            let mut rng = random(seed, ("dress", batch));
            let dress = |test| observers::dress(&self.api, test, OBSERVERS, &mut rng);
            let dressed = self.observe(tests.iter().map(dress).collect())?.into_iter();
            Ok(Vec::from_iter(
                dressed
                    .zip(tests)
                    .map(|(it, bare)| it.unwrap_or(bare.clone())),
            ))
        };
        let dressed = corpus.tests.par_chunks(BATCH).enumerate().map(dress);
        corpus.dressed = dressed.collect::<Result<Vec<_>>>()?.concat();
        corpus
            .dressed
            .iter()
            .for_each(|test| corpus.outputs.add_outputs(test));
        corpus.outputs.settle();
        Ok(corpus)
    }
}

impl Corpus {
    fn new(generator: Arc<Generator>, seed: u64, effort: usize) -> Self {
        let schemata = &generator.mutants.build.schemata;
        let (mut files, mut everything) = (Vec::new(), Vocabulary::default());
        for file in &schemata.program.files {
            let mut own = Vocabulary::default();
            own.read(file, File::ROOT);
            everything.read(file, File::ROOT);
            files.push(own);
        }
        let marks = schemata.slot_count as usize + states::count(&generator.api);
        let paths = Paths::new(schemata);
        Self {
            path_holders: vec![None; paths.count()],
            paths,
            holders: vec![Vec::new(); marks],
            shortest: vec![0; marks],
            states: Vec::new(),
            outputs: Vocabulary::default(),
            donors: vec![Vec::new(); generator.api.types.len()],
            tests: Vec::new(),
            dressed: Vec::new(),
            reached: Vec::new(),
            victims: OnceLock::new(),
            observes: false,
            generator,
            seed,
            effort,
            files,
            everything,
        }
    }

    /// Makes every test of its suites end by observing its objects, as one that only reaches marks
    /// does. Otherwise a test that kills has no more steps than its kills need.
    pub fn observing(mut self) -> Self {
        self.observes = true;
        self
    }

    /// What runs and writes its tests.
    pub fn generator(&self) -> &Arc<Generator> {
        &self.generator
    }

    /// Keeps every seed that runs, since each shows a way in which the program is meant to be used.
    fn plant(&mut self, seeds: &[Sequence]) -> Result<()> {
        let generator = Arc::clone(&self.generator);
        let observe = |seeds: &[Sequence]| {
            let drafts = seeds.iter().map(|it| resolve::resolve(&generator.api, it));
            generator.observe(drafts.collect())
        };
        let tests = seeds.par_chunks(BATCH).map(observe);
        let mut rng = random(self.seed, "seeds");
        for test in tests
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
            .flatten()
        {
            for operand in test.calls().iter().flat_map(|call| &call.operands) {
                if let Operand::Literal(literal) = operand {
                    self.everything.add(literal);
                }
            }
            self.keep(test, &mut rng);
        }
        self.everything.settle();
        Ok(())
    }

    fn explore(&mut self) -> Result<()> {
        let rounds = self.effort * (112 + self.generator.api.focus.len() / 6);
        let (mut rng, mut idle) = (random(self.seed, "keep"), 0);
        for round in 0..rounds {
            let batch = |batch| {
                let mut rng = random(self.seed, ("explore", round, batch));
                let drafts = (0..BATCH).map(|_| self.propose(&mut rng)).collect();
                let tests = self.generator.observe(drafts)?.into_iter().flatten();
                Ok(tests.filter(|test| self.is_news(test)).collect())
            };
            let batches = (0..BATCHES).into_par_iter().map(batch);
            let (batches, before) = (
                batches.collect::<Result<Vec<Vec<_>>>>()?,
                self.reached.len() + self.states.len(),
            );
            for test in batches.into_iter().flatten() {
                if self.is_news(&test) {
                    self.keep(test, &mut rng);
                }
            }
            idle = if self.reached.len() + self.states.len() > before {
                0
            } else {
                idle + 1
            };
            if idle >= PATIENCE * self.effort {
                break;
            }
        }
        Ok(())
    }

    fn propose(&self, rng: &mut Random) -> Vec<Call> {
        let api = &self.generator.api;
        let members = if rng.random_range(0..8) == 0 {
            &api.own
        } else {
            &api.focus
        };
        // Of a few marks, the one that fewest tests reach is nearest to what none does.
        let by_state = rng.random_range(0..5) < 2;
        let kind = if by_state {
            &self.states
        } else {
            &self.reached
        };
        let marks = (0..3).filter_map(|_| kind.choose(rng).copied());
        let mark = marks.min_by_key(|&mark| self.holders(mark).len());
        let parent = mark
            .filter(|_| rng.random_range(0..5) > 0)
            .and_then(|mark| self.holder(mark, rng));
        let calls = parent.map_or_else(Vec::new, |test| test.calls().to_vec());
        let aim = members.choose(rng).copied();
        let about = calls.choose(rng).map(|call| call.member).or(aim);
        let file = about.and_then(|member| api[api[member].owner].file);
        let sources: Vec<_> = (file.iter().map(|&file| &self.files[file]))
            .chain([&self.everything])
            .collect();
        let other = self.tests.choose(rng);
        let mut draft = Draft::new(self.stock(&sources), rng, calls);
        if by_state {
            draft.tidy(false);
        }
        // A state is worth having for what the object's methods do in it, or another test's calls.
        let next = match draft.worked_on() {
            Some(object) if by_state && draft.chance(45) => draft.use_object(object, 0),
            _ => {
                let graft = other
                    .filter(|_| draft.chance(15))
                    .and_then(|other| other.calls().choose(draft.rng));
                graft.and_then(|call| draft.call(call.member, None, 0))
            }
        };
        if next.is_none() {
            draft.vary(members, other);
        }
        if let Some(object) = draft.worked_on().filter(|_| by_state || draft.chance(10)) {
            draft.show_state(object);
        }
        draft.calls
    }

    pub(super) fn stock<'a>(&'a self, sources: &'a [&'a Vocabulary]) -> Stock<'a> {
        Stock {
            api: &self.generator.api,
            donors: &self.donors,
            outputs: &self.outputs,
            sources,
        }
    }

    pub(super) fn holders(&self, mark: MarkId) -> &[u32] {
        &self.holders[mark.index()]
    }

    /// The index of the shortest test that reaches a mark.
    pub(super) fn shortest(&self, mark: MarkId) -> Option<usize> {
        (!self.holders(mark).is_empty()).then(|| self.shortest[mark.index()] as usize)
    }

    /// A test that reaches a mark: the shortest, or any.
    pub(super) fn holder(&self, mark: MarkId, rng: &mut Random) -> Option<&Test> {
        let any = *self.holders(mark).choose(rng)? as usize;
        Some(
            &self.tests[if rng.random_range(0..3) == 0 {
                self.shortest(mark)?
            } else {
                any
            }],
        )
    }

    /// The members of the classes in a file.
    pub(super) fn members_in(&self, file: usize) -> Vec<MemberId> {
        let api = &self.generator.api;
        let is_in = |&id: &MemberId| api[api[id].owner].file == Some(file);
        api.focus.iter().copied().filter(is_in).collect()
    }

    /// A test that leaves an object in a state that few others do.
    pub(super) fn in_rare_state(&self, rng: &mut Random) -> Option<&Test> {
        let marks = (0..3).filter_map(|_| self.states.choose(rng).copied());
        let mark = marks.min_by_key(|&mark| self.holders(mark).len())?;
        self.holder(mark, rng)
    }

    fn marks(&self, test: &Test) -> Vec<MarkId> {
        let first = self.generator.mutants.build.schemata.slot_count as usize;
        let states =
            states::shown(&self.generator.api, test).map(|state| MarkId::at(first + state));
        test.footprint().marks().chain(states).collect()
    }

    /// The indices of tests that each go through the member that starts with this slot in another way.
    pub(super) fn through(&self, first_slot: u32) -> impl Iterator<Item = usize> + '_ {
        let holders = &self.path_holders[self.paths.of_member(first_slot)];
        holders.iter().flatten().map(|&at| at as usize)
    }

    fn is_news(&self, test: &Test) -> bool {
        let is_new = |path: usize| self.path_holders[path].is_none();
        self.paths.taken(test).into_iter().any(is_new)
            || self.marks(test).into_iter().any(|mark| {
                let shortest = self.shortest[mark.index()] as usize;
                self.holders(mark).len() < VARIETY || test.cost() < self.tests[shortest].cost()
            })
    }

    fn keep(&mut self, test: Test, rng: &mut Random) {
        let (api, index) = (&self.generator.api, self.tests.len() as u32);
        for mark in self.marks(&test) {
            if self.holders(mark).last() == Some(&index) {
                continue;
            }
            let shortest = self.shortest(mark);
            let is_code = test.footprint().contains(mark);
            let kind = if is_code {
                &mut self.reached
            } else {
                &mut self.states
            };
            kind.extend(shortest.is_none().then_some(mark));
            if shortest.is_none_or(|shortest| test.cost() < self.tests[shortest].cost()) {
                self.shortest[mark.index()] = index;
            }
            self.holders[mark.index()].push(index);
        }
        for (step, call) in test.calls().iter().enumerate() {
            let given = call
                .gives(api)
                .filter(|_| matches!(call.seen, Seen::Instance(_)));
            let Some(given) = given.filter(|&given| api[given].is_own) else {
                continue;
            };
            let supertypes = TypeId::all(api.types.len()).filter(|&ty| api.is_subtype(given, ty));
            for ty in supertypes {
                let donors = &mut self.donors[ty.index()];
                if donors.len() == DONORS {
                    donors.swap_remove(rng.random_range(0..DONORS));
                }
                donors.push((test.clone(), step));
            }
        }
        for path in self.paths.taken(&test) {
            self.path_holders[path].get_or_insert(index);
        }
        self.outputs.add_outputs(&test);
        self.tests.push(test);
    }

    /// Tests that fail after another has left static state behind. Most programs have none.
    pub(super) fn victims(&self) -> Result<&[Test]> {
        if let Some(known) = self.victims.get() {
            return Ok(known);
        }
        let mut shortest: Vec<_> = self
            .reached
            .iter()
            .filter_map(|&it| self.shortest(it))
            .collect();
        shortest.sort_unstable();
        shortest.dedup();
        let mut tests = shortest
            .iter()
            .map(|&at| self.dressed[at].clone())
            .collect();
        let victims = self.generator.separate(&mut tests, VICTIMS)?;
        Ok(self.victims.get_or_init(|| victims))
    }
}
