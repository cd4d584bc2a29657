//! Looks for tests that kill some mutants, by varying the sequences that come nearest.

use super::api::MemberId;
use super::corpus::Corpus;
use super::draft::Draft;
use super::generator::Quarry;
use super::test::{Call, Test, Trace};
use super::vocabulary::Vocabulary;
use super::wire::{self, Ending, Ran};
use super::{Random, observers, random, vary};
use crate::error::Result;
use homhunt_search::MarkId;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rustc_hash::FxHashSet;

/// How many of the corpus's tests are tried on a mutant, in each of the first requests.
const REPLAYS: [usize; 4] = [4, 16, 48, 96];

/// The new sequences of one round, and how many of them are tried on any one mutant.
const ROUND: usize = 32;
const TRIED: usize = 16;

/// One in so many rounds moves the literals of a sequence to their boundaries.
const SWEEP_EVERY: usize = 5;

/// The most steps that observe the objects of a new sequence.
const OBSERVERS: usize = 24;

/// How many sequences of each kind are remembered for a mutant.
const REMEMBERED: usize = 12;

/// What counts as a kill, and how long to look for one.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    /// Whether a run that overruns its steps does. A witness must fail in any JVM.
    pub overruns: bool,
    /// Tests that must still pass after the killer.
    pub victims: &'a [Test],
    /// The rounds in a row with no kill and no new mark after which the hunt ends.
    pub patience: usize,
}

impl Terms<'_> {
    pub fn is_kill(&self, ran: &Ran) -> bool {
        ran.ending == Ending::Failed || (self.overruns && ran.ending == Ending::Overran)
    }
}

/// What is known of one mutant that lives.
struct Trail<'a> {
    /// Its place among the hunted.
    index: usize,
    quarry: &'a Quarry,
    /// The marks of its sites and of the rest of their members.
    nearby: Vec<MarkId>,
    /// Sequences that reach it.
    reaching: Vec<Test>,
    /// Sequences that take another path on it, and so have only to show that.
    diverging: Vec<Test>,
    paths: FxHashSet<Trace>,
}

struct Hunt<'a> {
    corpus: &'a Corpus,
    terms: Terms<'a>,
    rng: Random,
    trails: Vec<Trail<'a>>,
    killers: Vec<Option<Test>>,
    /// The constants of the members that the mutants are in, and the file of the first.
    constants: Vocabulary,
    file: usize,
    aims: Vec<MemberId>,
    /// The marks that the corpus lacks, and the sequences that first reached them.
    new_marks: FxHashSet<MarkId>,
    pioneers: Vec<Test>,
}

impl Corpus {
    /// For each mutant, a steady test that kills it, if one is found. Those in one member share much work.
    pub(super) fn hunt(&self, quarries: &[Quarry], terms: Terms<'_>) -> Result<Vec<Option<Test>>> {
        let mut hunt = Hunt::new(self, quarries, terms);
        hunt.replay()?;
        let (mut idle, mut rounds) = (0, 0);
        // The more mutants are left, the more there is to gain, and the less each has had.
        let patience = |left: usize| terms.patience + terms.patience * left.min(48) / 16;
        while !hunt.trails.is_empty()
            && idle < patience(hunt.trails.len())
            && rounds < 12 * terms.patience
        {
            let before = (hunt.trails.len(), hunt.new_marks.len());
            hunt.round(rounds % SWEEP_EVERY == 1)?;
            let is_idle = before == (hunt.trails.len(), hunt.new_marks.len());
            (idle, rounds) = (if is_idle { idle + 1 } else { 0 }, rounds + 1);
        }
        Ok(hunt.killers)
    }
}

impl<'a> Hunt<'a> {
    fn new(corpus: &'a Corpus, quarries: &'a [Quarry], terms: Terms<'a>) -> Self {
        let mutants = &corpus.generator.mutants;
        let foms = || {
            quarries
                .iter()
                .flat_map(|quarry| quarry.mutant.iter().copied())
        };
        let mut members: Vec<_> = foms()
            .map(|it| (mutants.fom(it).file, mutants.fom(it).member))
            .collect();
        members.dedup();
        let mut constants = Vocabulary::default();
        for &(file, member) in &members {
            constants.read(&mutants.build.schemata.program.files[file], member);
        }
        let file = members.first().map_or(0, |member| member.0);
        let trail = |(index, quarry): (usize, &'a Quarry)| {
            let slots = |&fom| mutants.build.schemata.member_slots(mutants.index(fom));
            let nearby = quarry.mutant.iter().flat_map(slots).map(MarkId);
            Trail {
                index,
                quarry,
                nearby: nearby
                    .filter(|&mark| !corpus.holders(mark).is_empty())
                    .collect(),
                reaching: Vec::new(),
                diverging: Vec::new(),
                paths: FxHashSet::default(),
            }
        };
        Self {
            rng: random(
                corpus.seed,
                Vec::from_iter(foms().map(|fom| mutants.id(fom))),
            ),
            trails: quarries.iter().enumerate().map(trail).collect(),
            killers: vec![None; quarries.len()],
            aims: corpus.members_in(file),
            new_marks: FxHashSet::default(),
            pioneers: Vec::new(),
            corpus,
            terms,
            constants,
            file,
        }
    }

    /// Tries the corpus's tests: above all those that differ in the mutant's members, the short first.
    fn replay(&mut self) -> Result<()> {
        let corpus = self.corpus;
        let mut queues = vec![Vec::new(); self.killers.len()];
        for trail in &self.trails {
            let holders = trail
                .quarry
                .marks
                .iter()
                .flat_map(|&mark| corpus.holders(mark));
            let mut holders: Vec<_> = holders.map(|&at| at as usize).collect();
            holders.sort_unstable();
            holders.dedup();
            holders.shuffle(&mut self.rng);
            let (mutants, foms) = (&corpus.generator.mutants, trail.quarry.mutant.iter());
            let members = foms.map(|&fom| mutants.build.schemata.member_slots(mutants.index(fom)));
            let varied: FxHashSet<_> = members
                .flat_map(|slots| corpus.through(slots.start))
                .collect();
            holders.sort_by_key(|at| !varied.contains(at));
            holders.truncate(REPLAYS.iter().sum());
            holders.sort_by_key(|&at| corpus.tests[at].cost());
            queues[trail.index] = holders;
        }
        let mut start = 0;
        for count in REPLAYS {
            self.attempt(&corpus.tests, &corpus.dressed, |trail| {
                let queue = queues[trail.index].iter().copied();
                queue.skip(start).take(count).collect()
            })?;
            start += count;
        }
        Ok(())
    }

    fn round(&mut self, sweeps: bool) -> Result<()> {
        let (corpus, generator) = (self.corpus, &self.corpus.generator);
        let trail = self.trails.choose(&mut self.rng).filter(|_| sweeps);
        let parent = trail.and_then(|trail| {
            let reaching = [&trail.reaching, &trail.diverging]
                .into_iter()
                .filter_map(|it| it.choose(&mut self.rng));
            reaching.min_by_key(|test| test.cost())
        });
        let mut drafts =
            parent.map_or_else(Vec::new, |test| vary::sweep(test, ROUND, &mut self.rng));
        drafts.extend((drafts.len()..ROUND).map(|_| self.propose()));
        let mut bare: Vec<_> = generator.observe(drafts)?.into_iter().flatten().collect();
        for test in &bare {
            let (before, marks) = (self.new_marks.len(), test.footprint().marks());
            self.new_marks
                .extend(marks.filter(|&mark| corpus.holders(mark).is_empty()));
            self.pioneers
                .extend((self.new_marks.len() > before).then(|| test.clone()));
        }
        bare.retain(|test| {
            self.trails
                .iter()
                .any(|trail| test.reaches(&trail.quarry.marks))
        });
        // One that loops for long costs as much as many others, and seldom shows more.
        bare.retain(|test| self.rng.random_range(0..test.cost()) < test.len() + 10);
        let dress = |test| observers::dress(&generator.api, test, OBSERVERS, &mut self.rng);
        let dressed = generator
            .observe(bare.iter().map(dress).collect())?
            .into_iter();
        let dressed: Vec<_> = dressed
            .zip(&bare)
            .map(|(it, bare)| it.unwrap_or(bare.clone()))
            .collect();
        let most = if self.trails.len() > 2 { TRIED } else { ROUND };
        self.attempt(&bare, &dressed, |trail| {
            let reaching = (0..bare.len()).filter(|&at| bare[at].reaches(&trail.quarry.marks));
            reaching.take(most).collect()
        })
    }

    fn propose(&mut self) -> Vec<Call> {
        let (corpus, rng) = (self.corpus, &mut self.rng);
        let trail = &self.trails[rng.random_range(0..self.trails.len())];
        let holder = |marks: &[MarkId], rng: &mut Random| corpus.holder(*marks.choose(rng)?, rng);
        let is_graft = rng.random_range(0..100) < if trail.reaching.is_empty() { 35 } else { 12 };
        let parent = match rng.random_range(0..100) {
            0..50 if is_graft => corpus.in_rare_state(rng),
            _ if is_graft => corpus.tests.choose(rng),
            0..35 => trail.diverging.choose(rng),
            35..65 => trail.reaching.choose(rng),
            65..80 => holder(&trail.quarry.marks, rng),
            80..88 => self.pioneers.choose(rng),
            _ => holder(&trail.nearby, rng),
        };
        let parent = parent
            .or_else(|| trail.reaching.choose(rng))
            .or_else(|| holder(&trail.nearby, rng))
            .or_else(|| corpus.tests.choose(rng).filter(|_| rng.random()));
        let calls = parent.map_or_else(Vec::new, |test| test.calls().to_vec());
        let sources = [
            &self.constants,
            &corpus.files[self.file],
            &corpus.everything,
        ];
        let is_aimed = !self.aims.is_empty() && rng.random_range(0..3) > 0;
        let aims = if is_aimed {
            &self.aims
        } else {
            &corpus.generator.api.focus
        };
        let other = corpus.tests.choose(rng);
        // A graft does, in another state, the last call of a short test that comes to the mutant.
        let way_in = trail
            .nearby
            .choose(rng)
            .and_then(|&mark| corpus.shortest(mark));
        let way_in = way_in
            .and_then(|at| corpus.tests[at].calls().last())
            .filter(|_| is_graft);
        let mut draft = Draft::new(corpus.stock(&sources), rng, calls);
        let is_grafted = way_in
            .and_then(|call| draft.call(call.member, None, 0))
            .is_some();
        if !is_grafted || draft.chance(50) {
            draft.vary(aims, other);
        }
        draft.calls
    }

    /// Runs on each mutant the dressed tests that `pick` names, and learns from the runs.
    fn attempt(
        &mut self,
        bare: &[Test],
        dressed: &[Test],
        pick: impl Fn(&Trail<'_>) -> Vec<usize>,
    ) -> Result<()> {
        let generator = &self.corpus.generator;
        let picks: Vec<_> = self.trails.iter().map(pick).collect();
        let trials = self.trails.iter().zip(&picks).map(|(trail, picks)| {
            (
                &trail.quarry.setting,
                picks.iter().map(|&at| &dressed[at]).collect(),
            )
        });
        // A mutant that overruns once mostly does so again, and each time costs the whole budget.
        let runs = generator.check(trials, wire::UNTIL_FAILURE | wire::UNTIL_OVERRUN)?;
        let mut claims = Vec::new();
        for (place, (trail, runs)) in self.trails.iter_mut().zip(runs).enumerate() {
            for (&at, ran) in picks[place].iter().zip(runs) {
                if self.terms.is_kill(&ran) {
                    claims.push((at, place));
                    continue;
                }
                let diverges = ran.trace != dressed[at].0.trace && trail.paths.insert(ran.trace);
                let kept = if diverges {
                    &mut trail.diverging
                } else {
                    &mut trail.reaching
                };
                remember(kept, &bare[at], &mut self.rng);
            }
        }
        claims.sort_unstable();
        for claims in claims.chunk_by(|a, b| a.0 == b.0) {
            self.confirm(
                &dressed[claims[0].0],
                claims.iter().map(|claim| claim.1).collect(),
            )?;
        }
        self.trails
            .retain(|trail| self.killers[trail.index].is_none());
        Ok(())
    }

    /// Records a test as the killer of the mutants in these places, if it is fit to be written.
    fn confirm(&mut self, test: &Test, places: Vec<usize>) -> Result<()> {
        let generator = &self.corpus.generator;
        if generator.disturbs(test, self.terms.victims)? {
            return Ok(());
        }
        let Some(steady) = generator.steady(test)? else {
            return Ok(());
        };
        let trails = || places.iter().map(|&place| &self.trails[place]);
        let trials = trails().map(|trail| (&trail.quarry.setting, vec![&steady]));
        let is_same = steady.0.encoded == test.0.encoded;
        let runs = generator.check(trials.filter(|_| !is_same), 0)?;
        for (at, trail) in trails().enumerate() {
            if is_same || self.terms.is_kill(&runs[at][0]) {
                self.killers[trail.index] = Some(steady.clone());
            }
        }
        Ok(())
    }
}

/// Keeps a sequence in place of the longer of two others, so that they change and do not grow.
fn remember(kept: &mut Vec<Test>, test: &Test, rng: &mut Random) {
    if kept.len() < REMEMBERED {
        return kept.push(test.clone());
    }
    let [a, b] = [(); 2].map(|()| rng.random_range(0..REMEMBERED));
    let longer = if kept[a].cost() > kept[b].cost() {
        a
    } else {
        b
    };
    if test.cost() <= kept[longer].cost() + 2 {
        kept[longer] = test.clone();
    }
}
