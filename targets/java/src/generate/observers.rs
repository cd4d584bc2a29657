//! Ends a sequence with calls that show the state of its objects.

use super::Random;
use super::api::{Api, MemberId, PackageId, Scalar, TypeId};
use super::sequence::{Action, Literal, Operand};
use super::test::{self, Call, Seen, Test};
use rand::RngExt;
use rand::seq::SliceRandom;

/// How many getters may follow each other.
const DEEPEST: usize = 2;

/// The steps of a test, and then about `most` that observe, for the objects used last first.
pub fn dress(api: &Api, test: &Test, most: usize, rng: &mut Random) -> Vec<Call> {
    let mut dresser = Dresser {
        api,
        package: test::package(api, test.calls()),
        calls: test.calls().to_vec(),
        rng,
    };
    let mut objects = Vec::new();
    for (step, call) in test.calls().iter().enumerate().rev() {
        // A builder gives its receiver back.
        let is_alias = call.inputs().next().is_some_and(|first| {
            api[call.member].has_receiver
                && test.calls()[first].seen == call.seen
                && step + 1 < test.len()
        });
        for step in [step]
            .into_iter()
            .filter(|_| !is_alias)
            .chain(call.inputs())
        {
            if matches!(test.calls()[step].seen, Seen::Instance(_)) && !objects.contains(&step) {
                objects.push(step);
            }
        }
    }
    let end = test.len() + most;
    for (rank, &step) in objects.iter().enumerate() {
        let left = end.saturating_sub(dresser.calls.len());
        let share = if rank + 1 == objects.len() {
            left
        } else {
            left.div_ceil(2)
        };
        dresser.observe(step, 0, dresser.calls.len() + share);
    }
    dresser.calls
}

/// The first `own` steps, and those of the observers after them that lead to a plain value.
pub fn with_values(calls: &[Call], own: usize) -> Vec<Call> {
    let mut needed = vec![false; calls.len()];
    for (step, call) in calls.iter().enumerate().rev() {
        needed[step] |= step < own || matches!(call.seen, Seen::Value(_) | Seen::Constant(_));
        call.inputs()
            .for_each(|input| needed[input] |= needed[step]);
    }
    let mut calls = test::retain(calls, |step| needed[step]);
    calls.iter_mut().for_each(|call| call.checked = false);
    calls
}

struct Dresser<'a> {
    api: &'a Api,
    package: Option<PackageId>,
    calls: Vec<Call>,
    rng: &'a mut Random,
}

impl Dresser<'_> {
    fn add(&mut self, member: MemberId, operands: Vec<Operand>) -> Option<usize> {
        if let Some(needed) = self.api[member].only_in
            && *self.package.get_or_insert(needed) != needed
        {
            return None;
        }
        self.calls.push(Call::new(member, operands));
        Some(self.calls.len() - 1)
    }

    /// The member with this name that takes a value of this type first.
    fn taking(&self, name: &str, ty: TypeId) -> Option<MemberId> {
        let api = self.api;
        api.named(name).iter().copied().find(|&id| {
            let first = api[id].parameters.first();
            !api[api[id].owner].is_own && first.is_some_and(|first| api.is_subtype(ty, first.ty))
        })
    }

    /// Observes the result of a step, until the sequence has `end` steps.
    fn observe(&mut self, step: usize, depth: usize, end: usize) -> Option<()> {
        let api = self.api;
        let ty = self.calls[step].gives(api)?;
        if self.calls.len() >= end || api[ty].scalar.is_some() || (api[ty].is_enum && depth > 0) {
            return None;
        }
        let receiver = || vec![Operand::Result(step)];
        if let Some(element) = api[ty].element {
            let printers = api
                .named("toString")
                .iter()
                .chain(api.named("deepToString"));
            let printer = printers.copied().find(|&id| {
                api[api[id].owner].name == "java.util.Arrays"
                    && api.is_subtype(ty, api[id].parameters[0].ty)
            })?;
            self.add(printer, receiver());
            let reader = api[ty]
                .methods
                .iter()
                .find(|&&id| api[id].action == Action::Element);
            return self.look_inside(step, *reader.filter(|_| api[element].is_own)?, depth, end);
        }
        let is_exact = api[self.calls[step].member].result == Some(ty);
        if api[ty].is_own && !is_exact && !api[ty].is_enum {
            let class = self.add(self.taking("getClass", ty)?, receiver())?;
            let name = self.taking("getName", api.boxed(Scalar::Class))?;
            self.add(name, vec![Operand::Result(class)]);
        }
        let mut observers: Vec<_> = (api[ty].methods.iter().copied())
            .filter(|&id| api[id].observes)
            .collect();
        observers.shuffle(self.rng);
        let mut results = Vec::new();
        for observer in observers
            .into_iter()
            .take(end.saturating_sub(self.calls.len()))
        {
            results.extend(self.add(observer, receiver()));
        }
        for result in results.into_iter().filter(|_| depth < DEEPEST) {
            if self.calls[result].gives(api) != Some(ty) {
                self.observe(result, depth + 1, end + 2);
            }
        }
        let list = self
            .taking("get", ty)
            .filter(|&id| api[api[id].owner].name == "java.util.List");
        self.look_inside(step, list.filter(|_| depth == 0)?, depth, end)
    }

    /// Observes one of the first elements of an array or a list.
    fn look_inside(
        &mut self,
        step: usize,
        reader: MemberId,
        depth: usize,
        end: usize,
    ) -> Option<()> {
        let index = Operand::Literal(Literal::Int(self.rng.random_range(0..3) / 2));
        let element = self.add(reader, vec![Operand::Result(step), index])?;
        self.observe(element, depth + 1, end)
    }
}
