//! Makes a new sequence from one that has proved useful.

use super::api::{Api, MemberId};
use super::draft::Draft;
use super::sequence::{Action, Literal, Operand};
use super::test::{self, Call, Test};
use super::{Random, literal, states};
use rand::RngExt;
use rand::seq::IndexedRandom;

/// Steps are added only to a sequence that is shorter than this.
const LONG: usize = 40;

impl Draft<'_> {
    /// Makes a few changes. `aims` are the members to call more often, and `other` a test to borrow from.
    pub fn vary(&mut self, aims: &[MemberId], other: Option<&Test>) {
        if self.chance(50) {
            self.tidy(true);
        }
        let changes = [1, 1, 1, 2, 2, 3, 4, 6][self.rng.random_range(0..8)];
        for _ in 0..changes {
            if self.calls.is_empty() {
                self.aim(aims);
                continue;
            }
            let at = self.rng.random_range(0..self.calls.len());
            let first = if self.calls.len() < LONG { 0 } else { 45 };
            match self.rng.random_range(first..100) {
                0..10 => self.aim(aims),
                10..15 => self.insert(at + 1, |draft| draft.aim(aims)),
                15..27 => self.insert(at + 1, Self::use_any),
                27..33 => self.use_any(),
                33..38 => self.repeat(at),
                38..42 => self.redo(),
                42..45 => self.borrow(at, other),
                45..78 => self.change_literal(),
                78..85 => self.change_operand(at),
                85..91 => self.resize_array(),
                91..98 => self.calls = test::retain(&self.calls, |step| step != at),
                _ => self.calls.truncate(at + 1),
            }
        }
    }

    /// Drops the steps that most likely change nothing: getters, and what threw. The last may stay.
    pub fn tidy(&mut self, keep_last: bool) {
        let (api, calls) = (self.stock.api, &self.calls);
        let mut needed = vec![false; calls.len()];
        for (step, call) in calls.iter().enumerate().rev() {
            let acts = !call.threw() && !api[call.member].observes;
            needed[step] |= acts || (keep_last && step + 1 == calls.len());
            call.inputs()
                .for_each(|input| needed[input] |= needed[step]);
        }
        self.calls = test::retain(calls, |step| needed[step]);
    }

    /// An object that methods other than getters have been called on, the much used more often.
    pub fn worked_on(&mut self) -> Option<usize> {
        let api = self.stock.api;
        let acts = |call: &&Call| api[call.member].has_receiver && !api[call.member].observes;
        let receivers = self
            .calls
            .iter()
            .filter(acts)
            .filter_map(|call| call.inputs().next());
        Vec::from_iter(receivers).choose(self.rng).copied()
    }

    /// Ends with getters that show the state of an object, and of one of its parts.
    pub fn show_state(&mut self, object: usize) {
        self.call_some(object, states::is_shown_by, 4);
        for part in self.call_some(object, states::gives_part, 1) {
            self.call_some(part, states::is_shown_by, 4);
        }
    }

    fn call_some(
        &mut self,
        object: usize,
        wanted: fn(&Api, MemberId) -> bool,
        most: usize,
    ) -> Vec<usize> {
        let api = self.stock.api;
        let methods = self.calls[object]
            .gives(api)
            .into_iter()
            .flat_map(|ty| &api[ty].methods);
        let methods: Vec<_> = methods.copied().filter(|&id| wanted(api, id)).collect();
        let chosen: Vec<_> = methods.sample(self.rng, most).copied().collect();
        chosen
            .into_iter()
            .filter_map(|id| self.call(id, Some(object), 0))
            .collect()
    }

    fn aim(&mut self, aims: &[MemberId]) {
        if let Some(&member) = aims.choose(self.rng) {
            self.call(member, None, 0);
        }
    }

    /// Adds steps before the one at `at`.
    fn insert<T>(&mut self, at: usize, add: impl FnOnce(&mut Self) -> T) -> T {
        let later = self.calls.split_off(at);
        let outcome = add(self);
        let added = self.calls.len() - at;
        for mut call in later {
            call.renumber(|step| if step < at { step } else { step + added });
            self.calls.push(call);
        }
        outcome
    }

    /// Adds a call on one of the objects, the project's and the much used more often.
    fn use_any(&mut self) {
        let api = self.stock.api;
        let used = self.calls.iter().flat_map(Call::inputs);
        let objects = (0..self.calls.len()).chain(used).filter_map(|step| {
            let ty = &api[self.calls[step].gives(api)?];
            (ty.scalar.is_none() && !ty.is_enum).then_some((ty.is_own, step))
        });
        let objects: Vec<_> = objects.collect();
        let drawn = (0..2).filter_map(|_| objects.choose(self.rng));
        if let Some(&(_, step)) = drawn.max_by_key(|(is_own, _)| *is_own) {
            self.use_object(step, 0);
        }
    }

    /// Does one step, or a few in a row, again and perhaps again.
    fn repeat(&mut self, at: usize) {
        let length = [1, 1, 2, 3][self.rng.random_range(0..4)].min(at + 1);
        let (start, times) = (
            at + 1 - length,
            [1, 1, 2, 3, 5][self.rng.random_range(0..5)],
        );
        let place = if self.chance(70) {
            at + 1
        } else {
            self.calls.len()
        };
        self.insert(place, |draft| {
            for _ in 0..times {
                let shift = draft.calls.len() - start;
                for step in start..=at {
                    let mut call = draft.calls[step].clone();
                    call.renumber(|input| if input < start { input } else { input + shift });
                    draft.calls.push(call);
                }
            }
        });
    }

    /// Calls a method of one of the steps again on the same object, with other arguments.
    fn redo(&mut self) {
        let api = self.stock.api;
        let acts = |&step: &usize| {
            let member = &api[self.calls[step].member];
            member.has_receiver && !member.observes
        };
        let steps: Vec<_> = (0..self.calls.len()).filter(acts).collect();
        if let Some(&step) = steps.choose(self.rng) {
            let (member, receiver) = (self.calls[step].member, self.calls[step].inputs().next());
            let place = self.rng.random_range(step..=self.calls.len());
            self.insert(place, |draft| draft.call(member, receiver, 0));
        }
    }

    /// Inserts some steps of another test. They act on this one's objects where it has the like.
    fn borrow(&mut self, at: usize, other: Option<&Test>) {
        let (api, Some(other)) = (self.stock.api, other) else {
            return;
        };
        let place = if self.chance(50) {
            at + 1
        } else {
            self.calls.len()
        };
        let last = self
            .rng
            .random_range(0..other.len())
            .max(self.rng.random_range(0..other.len()));
        let calls = test::slice(api, other.calls(), last);
        if !calls.iter().all(|call| self.admits(call.member)) {
            return;
        }
        self.insert(place, |draft| {
            let mut numbers = Vec::new();
            for mut call in calls.into_iter().take(LONG / 2) {
                let is_made = api[call.member].action == Action::New && draft.chance(70);
                let like = call.gives(api).filter(|_| is_made);
                let like = like
                    .and_then(|ty| draft.existing(ty))
                    .filter(|&step| step < place);
                call.renumber(|input| numbers[input]);
                numbers.push(like.unwrap_or_else(|| draft.push(call)));
            }
        });
    }

    fn change_literal(&mut self) {
        let literals = self.calls.iter().enumerate().flat_map(|(step, call)| {
            let is_literal = |&at: &usize| matches!(call.operands[at], Operand::Literal(_));
            (0..call.operands.len())
                .filter(is_literal)
                .map(move |at| (step, at))
        });
        let literals: Vec<_> = literals.collect();
        let Some(&(step, at)) = literals.choose(self.rng) else {
            return self.use_any();
        };
        let Operand::Literal(old) = self.calls[step].operands[at].clone() else {
            return;
        };
        let new = match test::scalar(&old).filter(|_| !matches!(old, Literal::Class(_))) {
            Some(scalar) if self.chance(50) => self.values().near(&old, scalar),
            Some(scalar) if self.chance(85) => self.values().fresh(scalar),
            _ => return self.replace_operand(step, at),
        };
        // Equal literals are often meant to be, as a key that is put and then got.
        let everywhere = self.chance(15);
        for (other, position) in literals {
            let operand = &mut self.calls[other].operands[position];
            let is_same = everywhere && matches!(operand, Operand::Literal(it) if *it == old);
            if is_same || (other, position) == (step, at) {
                *operand = Operand::Literal(new.clone());
            }
        }
    }

    fn change_operand(&mut self, step: usize) {
        let call = &self.calls[step];
        let first = usize::from(self.stock.api[call.member].has_receiver);
        if first < call.operands.len() {
            let at = self.rng.random_range(first..call.operands.len());
            self.replace_operand(step, at);
        }
    }

    fn replace_operand(&mut self, step: usize, at: usize) {
        let member = self.calls[step].member;
        let parameter = self.stock.api[member].parameter(at);
        let (operand, step) = self.insert(step, |draft| {
            (draft.operand(parameter, member, 1), draft.calls.len())
        });
        self.calls[step].operands[at] = operand;
    }

    fn resize_array(&mut self) {
        let is_array =
            |&step: &usize| self.stock.api[self.calls[step].member].action == Action::Array;
        let arrays: Vec<_> = (0..self.calls.len()).filter(is_array).collect();
        let Some(&step) = arrays.choose(self.rng) else {
            return self.change_literal();
        };
        let length = self.calls[step].operands.len();
        let at = self.rng.random_range(0..=length);
        if at < length && (length > 12 || self.chance(35)) {
            self.calls[step].operands.remove(at);
        } else {
            self.calls[step]
                .operands
                .insert(at, Operand::Literal(Literal::Null));
            self.replace_operand(step, at);
        }
    }
}

/// Up to `most` sequences that each differ from a test in one literal, which is at a boundary.
pub fn sweep(test: &Test, most: usize, rng: &mut Random) -> Vec<Vec<Call>> {
    let mut changes = Vec::new();
    for (step, call) in test.calls().iter().enumerate() {
        for (at, operand) in call.operands.iter().enumerate() {
            if let Operand::Literal(literal) = operand {
                changes.extend(
                    literal::boundaries(literal)
                        .into_iter()
                        .map(|new| (step, at, new)),
                );
            }
        }
    }
    // So are two arguments that are equal.
    for (step, call) in test.calls().iter().enumerate() {
        for (at, pair) in call.operands.windows(2).enumerate() {
            if let [Operand::Literal(a), Operand::Literal(b)] = pair
                && test::scalar(a) == test::scalar(b)
                && !matches!(a, Literal::Null | Literal::Class(_))
            {
                changes.extend([(step, at, b.clone()), (step, at + 1, a.clone())]);
            }
        }
    }
    let change = |(step, at, new): &(usize, usize, Literal)| {
        let mut calls = test.calls().to_vec();
        calls[*step].operands[*at] = Operand::Literal(new.clone());
        calls
    };
    changes.sample(rng, most).map(change).collect()
}
