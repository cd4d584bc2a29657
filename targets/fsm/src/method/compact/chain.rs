//! Tests for one extra state: each goes from check to check for as long as the rule allows.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::ledger::{Doubt, Ledger, Step};
use super::pair_checks::{DIRECT, basis_words};
use crate::method::MethodError;
use crate::method::parts::routes::Roads;
use crate::method::parts::{Identifiers, Job, Spec, Word, keep_maximal};
use crate::{InputId, StateId};

/// How many inputs back a check may have begun, to share them with the one before.
const OVERLAP: usize = 5;

/// A test as it grows, and the doubts that it has raised.
struct Test {
    inputs: Word,
    steps: Vec<Step>,
    state: StateId,
    doubts: Vec<Doubt>,
    /// The current stay, which `doubts` does not include yet.
    stay: Doubt,
}

impl Test {
    fn reset(&mut self, initial: StateId) {
        for state in self
            .steps
            .drain(..)
            .map(|step| step.target)
            .chain([initial])
        {
            self.doubts[state.index()] = Doubt::default();
        }
        self.inputs.clear();
        (self.state, self.stay) = (initial, Doubt::default());
    }

    /// The doubt about a state so far. A stay that is not over is cleared by no stage.
    fn doubt(&self, state: StateId) -> Doubt {
        let doubt = self.doubts[state.index()];
        if state != self.state || self.stay.rank == 0 {
            return doubt;
        }
        Doubt {
            rank: doubt.rank.max(self.stay.rank),
            stage: u32::MAX,
        }
    }

    fn push(&mut self, ledger: &Ledger, input: InputId) {
        let step = ledger.step(self.state, input, |state| self.doubt(state));
        if self.stay.rank > 0 {
            let stage = ledger.checks(self.state).stages[input.index()];
            self.stay.stage = self.stay.stage.max(stage);
        }
        if step.target != self.state {
            let (stay, doubt) = (
                std::mem::take(&mut self.stay),
                &mut self.doubts[self.state.index()],
            );
            (doubt.rank, doubt.stage) = (doubt.rank.max(stay.rank), doubt.stage.max(stay.stage));
        }
        self.stay.rank = self.stay.rank.max(step.rank);
        self.state = step.target;
        self.steps.push(step);
        self.inputs.push(input);
    }
}

pub(super) struct Chains<'a> {
    spec: &'a Spec,
    ledger: Ledger<'a>,
    /// For each state, the words that follow its access word.
    basis: Identifiers,
    roads: Roads,
    /// How far a test goes for another check while direct ones, which need a reset, are left.
    detour: usize,
    test: Test,
}

impl<'a> Chains<'a> {
    pub fn new(
        job: &'a Job,
        harmonised: &Identifiers,
        own: &Identifiers,
        rng: &mut ChaCha8Rng,
    ) -> Self {
        let spec = job.spec;
        let mut roads = Roads::new(spec.len());
        // The state cover raises no doubt, so it is the first choice between two states.
        for covered in [true, false] {
            for (state, input, transition) in spec.transitions() {
                if spec.in_cover(state, input) == covered {
                    roads.add(state, input, transition.target);
                }
            }
        }
        Self {
            spec,
            ledger: Ledger::new(job, harmonised, own, rng),
            basis: basis_words(job, harmonised, own),
            roads,
            detour: rng.random_range(0..3),
            test: Test {
                inputs: Word::new(),
                steps: Vec::new(),
                state: spec.initial(),
                doubts: vec![Doubt::default(); spec.len()],
                stay: Doubt::default(),
            },
        }
    }

    /// Gives each test of the suite.
    pub fn finish(
        mut self,
        mut emit: impl FnMut(&[InputId]) -> Result<(), MethodError>,
    ) -> Result<(), MethodError> {
        for start in self.direct_words() {
            self.start(&start);
            self.go_on(self.detour);
            emit(&self.test.inputs)?;
        }
        for state in self.spec.state_ids() {
            let access = self.spec.access(state);
            while self
                .ledger
                .allowed_at(state, |_| Doubt::default())
                .is_some()
            {
                self.start(&access);
                self.go_on(usize::MAX);
                emit(&self.test.inputs)?;
            }
        }
        Ok(())
    }

    /// The words of parts 1 and 2, which must begin a test.
    fn direct_words(&mut self) -> Vec<Word> {
        let mut words = Vec::new();
        for (state, suffixes) in self.spec.state_ids().zip(&self.basis) {
            let access = self.spec.access(state);
            words.extend(suffixes.iter().map(|suffix| [&access[..], suffix].concat()));
        }
        for (state, input, target) in self.spec.uncovered() {
            let way = [self.spec.access(state), vec![input]].concat();
            let step = self.ledger.step(state, input, |_| Doubt::default());
            for index in 0..self.ledger.checks(target).list.len() {
                let check = &self.ledger.checks(target).list[index];
                if check.stage == DIRECT {
                    words.push([&way[..], &check.word].concat());
                    self.ledger.settle(step, index);
                }
            }
            words.push(way);
        }
        keep_maximal(&mut words);
        words
    }

    fn start(&mut self, word: &[InputId]) {
        self.test.reset(self.spec.initial());
        word.iter()
            .for_each(|&input| self.test.push(&self.ledger, input));
    }

    /// Runs checks for as long as one is within `detour` inputs, and nearer than by a reset.
    fn go_on(&mut self, detour: usize) {
        let mut useful = self.test.inputs.len();
        loop {
            while self.continue_begun() || self.begin_here() {
                useful = self.test.inputs.len();
            }
            // The way to a check may itself have ruled that check out.
            if useful < self.test.inputs.len() {
                return self.test.inputs.truncate(useful);
            }
            let worthwhile = |state, distance| {
                (1..=self.spec.depth(state)).contains(&distance)
                    && self
                        .ledger
                        .allowed_at(state, |state| self.test.doubt(state))
                        .is_some()
            };
            let Some((_, way)) = self.roads.nearest(self.test.state, detour, worthwhile) else {
                return;
            };
            way.iter()
                .rev()
                .for_each(|&input| self.test.push(&self.ledger, input));
        }
    }

    fn begin_here(&mut self) -> bool {
        let test = &mut self.test;
        let Some((input, check)) = self
            .ledger
            .allowed_at(test.state, |state| test.doubt(state))
        else {
            return false;
        };
        test.push(&self.ledger, input);
        self.complete(self.test.steps.len() - 1, check);
        true
    }

    /// Completes a check that the last few inputs have begun, if there is one.
    fn continue_begun(&mut self) -> bool {
        let length = self.test.steps.len();
        let begun = (length.saturating_sub(OVERLAP)..length).find_map(|position| {
            let (step, since) = (self.test.steps[position], &self.test.inputs[position + 1..]);
            let checks = self.ledger.checks(step.target);
            let fits = |&check: &usize| {
                self.ledger.allows(step, check)
                    && since
                        .iter()
                        .zip(&checks.list[check].word)
                        .all(|(a, b)| a == b)
            };
            let check = match since.first() {
                Some(&input) => checks.starting(input).find(fits),
                None => self.ledger.first_allowed(step),
            };
            Some((position, check?))
        });
        begun
            .map(|(position, check)| self.complete(position, check))
            .is_some()
    }

    /// Applies what is missing of a check after the step at a position.
    fn complete(&mut self, position: usize, check: usize) {
        let step = self.test.steps[position];
        self.ledger.settle(step, check);
        let word = &self.ledger.checks(step.target).list[check].word;
        for &input in word.iter().skip(self.test.inputs.len() - position - 1) {
            self.test.push(&self.ledger, input);
        }
    }
}
