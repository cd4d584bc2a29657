//! Killing a herd by appending to tests.
//!
//! It takes a living mutant, finds the tests after which few inputs kill it, and among the words
//! that do so chooses by a beam search the one that kills most others for its length.

use super::distance::Distances;
use super::herd::{Herd, Member, Position};
use crate::InputId;
use homhunt_search::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

/// The tests that a search starts from, and the words that it keeps of each length. More gain little.
const OPENINGS: usize = 8;
const BEAM_WIDTH: usize = 3;

/// How many inputs longer than a shortest one a word may be.
const SLACK: u32 = 1;

/// Tests that are being extended, and the mutants that they have yet to kill.
pub(super) struct Extender<'a> {
    herd: &'a Herd<'a>,
    tests: &'a mut Vec<Vec<InputId>>,
    /// By member, what killing it is worth: 0 once it is dead.
    worth: Vec<f32>,
    start: Position,
    /// By test, where it ends.
    ends: Vec<Position>,
    /// By state, the tests that end in it.
    ending_in: Vec<Vec<usize>>,
    /// By member, the tests that have at some time ended with it apart from the original.
    apart_after: Vec<Vec<u32>>,
}

/// A word to append to a test, or to make a new test of.
#[derive(Clone)]
struct Plan {
    test: Option<usize>,
    word: Vec<InputId>,
    end: Position,
    /// Its cost once it is carried on to the death of the mutant that it is for.
    cost: u32,
    merit: f32,
}

impl<'a> Extender<'a> {
    /// `worth` is 0 for the members that need no killing. No test may kill any other.
    pub fn new(herd: &'a Herd<'a>, tests: &'a mut Vec<Vec<InputId>>, worth: Vec<f32>) -> Self {
        let mut this = Self {
            start: herd.start(),
            ends: Vec::new(),
            ending_in: vec![Vec::new(); herd.machine.states().len()],
            apart_after: vec![Vec::new(); herd.len()],
            herd,
            tests,
            worth,
        };
        for test in 0..this.tests.len() {
            let step = |from, &input| this.step(&from, input);
            let end = this.tests[test].iter().fold(this.start.clone(), step);
            this.ends.push(end);
            this.index(test);
        }
        this
    }

    fn step(&self, from: &Position, input: InputId) -> Position {
        (self.herd).step(from, input, |member| self.worth[member.index()] > 0.0)
    }

    fn index(&mut self, test: usize) {
        let end = &mut self.ends[test];
        end.bury(|member| self.worth[member.index()] = 0.0);
        end.apart.shrink_to_fit();
        self.ending_in[end.state.index()].push(test);
        for (member, _) in &end.apart {
            self.apart_after[member.index()].push(test as u32);
        }
    }

    /// Kills a member, and says whether that took any input: it may be dead, or equivalent.
    pub fn kill(&mut self, member: Member, rng: &mut Rng) -> bool {
        if self.worth[member.index()] == 0.0 {
            return false;
        }
        let Some(plan) = self.best_plan(member, rng) else {
            return false;
        };
        let test = plan.test.unwrap_or(self.tests.len());
        if plan.test.is_some() {
            self.ending_in[self.ends[test].state.index()].retain(|&other| other != test);
            self.tests[test].extend(plan.word);
            self.ends[test] = plan.end;
        } else {
            self.tests.push(plan.word);
            self.ends.push(plan.end);
        }
        self.index(test);
        true
    }

    fn best_plan(&self, member: Member, rng: &mut Rng) -> Option<Plan> {
        let machine = self.herd.machine;
        let distances = Distances::new(self.herd, member);
        let mut beam = self.openings(member, &distances, rng);
        let limit = beam.first()?.cost + SLACK;
        let mut best: Option<Plan> = None;
        while !beam.is_empty() {
            let mut next = Vec::new();
            for plan in &beam {
                let (state, place) = (plan.end.state, plan.end.place(member)?);
                let spent = plan.word.len() as u32 + 1 + u32::from(plan.test.is_none());
                for (input, to) in machine.input_ids().zip(machine.row(state)) {
                    let Some(to) = to else { continue };
                    let left = match self.herd.follow(member, place, input, to.output) {
                        Some(place) => distances.get(to.target, place),
                        None => Some(0),
                    };
                    let Some(cost) = left.map(|left| spent + left).filter(|&it| it <= limit) else {
                        continue;
                    };
                    let end = self.step(&plan.end, input);
                    let longer = Plan {
                        test: plan.test,
                        word: [&plan.word[..], &[input]].concat(),
                        merit: self.gain(&end, member) / cost as f32,
                        end,
                        cost,
                    };
                    if left != Some(0) {
                        next.push(longer);
                    } else if best.as_ref().is_none_or(|best| longer.merit > best.merit) {
                        best = Some(longer);
                    }
                }
            }
            next.sort_by(|a, b| b.merit.total_cmp(&a.merit));
            next.truncate(BEAM_WIDTH);
            beam = next;
        }
        best
    }

    /// What a word that ends here is worth, if it goes on to kill `target`.
    fn gain(&self, end: &Position, target: Member) -> f32 {
        let killed = end
            .apart
            .iter()
            .filter(|it| it.1.is_none() && it.0 != target);
        let members = killed.map(|it| it.0).chain([target]);
        members.map(|member| self.worth[member.index()]).sum()
    }

    /// Empty plans for some of the tests after which a member is killed soonest, cheapest first.
    fn openings(&self, member: Member, distances: &Distances<'_>, rng: &mut Rng) -> Vec<Plan> {
        let end = |test: Option<usize>| test.map_or(&self.start, |test| &self.ends[test]);
        let priced = |test: Option<usize>| {
            let length = distances.get(end(test).state, end(test).place(member)?)?;
            // A new test also costs a reset.
            Some((length + u32::from(test.is_none()), test))
        };
        let apart = self.apart_after[member.index()].iter();
        let mut options: Vec<_> = (apart.map(|&test| Some(test as usize)).chain([None]))
            .filter_map(priced)
            .collect();
        let mut states: Vec<_> = (self.herd.machine.state_ids())
            .filter_map(|state| Some((distances.get(state, state.into())?, state)))
            .collect();
        states.sort_unstable();
        let mut least = options.iter().map(|it| it.0).min().unwrap_or(0);
        for (length, state) in states {
            if length > least + SLACK {
                break;
            }
            for &test in self.ending_in[state.index()].sample(rng, OPENINGS) {
                if let Some(option) = priced(Some(test)) {
                    least = least.min(option.0);
                    options.push(option);
                }
            }
        }
        options.sort_unstable();
        options.dedup();
        options.retain(|option| option.0 <= least + SLACK);
        options.shuffle(rng);
        options.sort_by_key(|option| option.0);
        let plan = |(cost, test)| Plan {
            test,
            word: Vec::new(),
            end: end(test).clone(),
            cost,
            merit: 0.0,
        };
        options.into_iter().take(OPENINGS).map(plan).collect()
    }
}
