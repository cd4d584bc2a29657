//! Tests with what their added inputs kill, so that needless ones can be cut off.

use super::extend::Extender;
use super::herd::{Herd, Member};
use crate::{InputId, Suite};

/// A suite that is being strengthened.
#[derive(Clone)]
pub(super) struct Draft<'a> {
    herd: &'a Herd<'a>,
    /// The suite that it started from, which kills no member.
    given: &'a Suite,
    tests: Vec<Vec<InputId>>,
    /// By test, the members that it kills, each with the length that this takes, shortest first.
    kills: Vec<Vec<(Member, usize)>>,
    /// By member, the number of tests that kill it.
    killers: Vec<u32>,
}

impl<'a> Draft<'a> {
    pub fn new(herd: &'a Herd<'a>, given: &'a Suite) -> Self {
        Self {
            herd,
            given,
            tests: given.iter().map(<[_]>::to_vec).collect(),
            kills: vec![Vec::new(); given.len()],
            killers: vec![0; herd.len()],
        }
    }

    /// The members that no test kills.
    pub fn alive(&self) -> Vec<Member> {
        let members = Member::all(self.herd.len());
        members.filter(|it| self.killers[it.index()] == 0).collect()
    }

    /// Its inputs, and a reset for each test.
    pub fn cost(&self) -> usize {
        let lengths = self.tests.iter().map(Vec::len);
        lengths.map(|length| length + length.min(1)).sum()
    }

    /// Lets `work` extend the tests. `worth` is what killing each living member is worth.
    pub fn extend(&mut self, worth: Vec<f32>, work: impl FnOnce(&mut Extender<'_>)) {
        let before: Vec<usize> = self.tests.iter().map(Vec::len).collect();
        work(&mut Extender::new(self.herd, &mut self.tests, worth));
        self.kills.resize(self.tests.len(), Vec::new());
        let (start, mut dead) = (self.herd.start(), vec![false; self.herd.len()]);
        for (at, test) in self.tests.iter().enumerate() {
            if before.get(at) == Some(&test.len()) {
                continue;
            }
            let (mut position, kills) = (start.clone(), &mut self.kills[at]);
            for (member, _) in kills.drain(..) {
                self.killers[member.index()] -= 1;
            }
            for (&input, length) in test.iter().zip(1..) {
                position = (self.herd).step(&position, input, |member| !dead[member.index()]);
                position.bury(|member| {
                    dead[member.index()] = true;
                    kills.push((member, length));
                });
            }
            for (member, _) in kills {
                dead[member.index()] = false;
                self.killers[member.index()] += 1;
            }
        }
    }

    /// Takes from some tests all that was added to them.
    pub fn undo(&mut self, mut chosen: impl FnMut() -> bool) {
        for test in (0..self.tests.len()).filter(|_| chosen()) {
            self.cut(test, 0);
        }
    }

    /// Cuts each test off after the last member that no other test kills.
    pub fn trim(&mut self) {
        for test in 0..self.tests.len() {
            let mut kills = self.kills[test].iter();
            let last = kills.rfind(|kill| self.killers[kill.0.index()] == 1);
            self.cut(test, last.map_or(0, |kill| kill.1));
        }
    }

    /// Shortens a test, but never the part of it that was given.
    fn cut(&mut self, test: usize, mut length: usize) {
        if test < self.given.len() {
            length = length.max(self.given.test(test).len());
        }
        self.tests[test].truncate(length);
        let kept = self.kills[test].partition_point(|kill| kill.1 <= length);
        for (member, _) in self.kills[test].drain(kept..) {
            self.killers[member.index()] -= 1;
        }
    }

    /// The given tests as they now are, and the new ones that were not cut to nothing.
    pub fn into_suite(self) -> Suite {
        let (given, new) = self.tests.split_at(self.given.len());
        let new = new.iter().filter(|test| !test.is_empty());
        given.iter().chain(new).collect()
    }
}
