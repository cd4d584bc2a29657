//! Adds calls to a sequence, with whatever they need as receivers and arguments.

use super::Random;
use super::api::{Api, MemberId, PackageId, Parameter, Scalar, TypeId};
use super::literal;
use super::sequence::{Action, Literal, Operand};
use super::test::{self, Call, Seen, Test};
use super::values::Values;
use super::vocabulary::Vocabulary;
use rand::RngExt;
use rand::seq::IndexedRandom;

/// How deep the making of one argument may nest.
const DEEPEST: usize = 4;

/// The longest run of steps that is copied from another test to make an object.
const LONGEST_LOAN: usize = 14;

/// What drafts draw on.
#[derive(Clone, Copy)]
pub struct Stock<'a> {
    pub api: &'a Api,
    /// The constants of ever wider stretches of the source.
    pub sources: &'a [&'a Vocabulary],
    /// The strings that the program has given.
    pub outputs: &'a Vocabulary,
    /// For each type, steps of tests that gave one.
    pub donors: &'a [Vec<(Test, usize)>],
}

/// A sequence under construction. Steps are added at its end.
pub struct Draft<'a> {
    pub stock: Stock<'a>,
    pub rng: &'a mut Random,
    pub calls: Vec<Call>,
    /// The package that its steps, and those that are to follow them, need.
    package: Option<PackageId>,
    present: Vocabulary,
}

impl<'a> Draft<'a> {
    pub fn new(stock: Stock<'a>, rng: &'a mut Random, calls: Vec<Call>) -> Self {
        let mut present = Vocabulary::default();
        for call in &calls {
            for operand in &call.operands {
                if let Operand::Literal(literal) = operand {
                    present.add(literal);
                }
            }
            if let Seen::Value(literal) = &call.seen {
                present.add(literal);
            }
        }
        Self {
            package: test::package(stock.api, &calls),
            stock,
            rng,
            calls,
            present,
        }
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.rng.random_range(0..100) < percent
    }

    pub fn values(&mut self) -> Values<'_> {
        Values {
            rng: self.rng,
            sources: self.stock.sources,
            present: &self.present,
            outputs: self.stock.outputs,
        }
    }

    /// Whether one test can hold this member as well.
    pub fn admits(&self, member: MemberId) -> bool {
        let needed = self.stock.api[member].only_in;
        needed.is_none() || self.package.is_none() || needed == self.package
    }

    pub fn push(&mut self, call: Call) -> usize {
        self.package = self.package.or(self.stock.api[call.member].only_in);
        self.calls.push(call);
        self.calls.len() - 1
    }

    /// Adds the steps of another test, and gives the last, unless they need another package.
    pub fn append(&mut self, calls: Vec<Call>) -> Option<usize> {
        let start = self.calls.len();
        let is_admitted = calls.iter().all(|call| self.admits(call.member));
        let calls = calls.into_iter().filter(|_| is_admitted);
        calls.fold(None, |_, mut call| {
            call.renumber(|step| start + step);
            Some(self.push(call))
        })
    }

    /// Adds a step on a member, and gives it. Its receiver is chosen or made, unless it is given.
    pub fn call(&mut self, id: MemberId, receiver: Option<usize>, depth: usize) -> Option<usize> {
        self.call_with(id, receiver, &[], depth)
    }

    /// `contents` are the types to give to parameters that take any object, in turn.
    fn call_with(
        &mut self,
        id: MemberId,
        receiver: Option<usize>,
        contents: &[TypeId],
        depth: usize,
    ) -> Option<usize> {
        let member = &self.stock.api[id];
        if !self.admits(id) {
            return None;
        }
        self.package = self.package.or(member.only_in);
        let mut operands = Vec::new();
        if member.has_receiver {
            let receiver = receiver.or_else(|| self.object(&member.parameters[0], 85, depth))?;
            operands.push(Operand::Result(receiver));
        }
        let count = match member.action {
            Action::Array => [0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 7][self.rng.random_range(0..12)],
            _ => member.arguments().len(),
        };
        for argument in 0..count {
            let parameter = member.parameter(operands.len());
            let is_open = self.stock.api[parameter.ty].name == "java.lang.Object";
            operands.push(match contents.get(argument).or(contents.last()) {
                Some(&ty) if is_open => self.operand(&plain(ty), id, depth),
                _ => self.operand(parameter, id, depth),
            });
        }
        Some(self.push(Call::new(id, operands)))
    }

    /// An argument for a parameter of the member `of`.
    pub fn operand(&mut self, parameter: &Parameter, of: MemberId, depth: usize) -> Operand {
        let api = self.stock.api;
        let ty = &api[parameter.ty];
        if !ty.is_primitive && self.chance(4) {
            return Operand::Literal(Literal::Null);
        }
        let scalar = ty.scalar.or_else(|| {
            let kinds = [
                Scalar::String,
                Scalar::String,
                Scalar::Int,
                Scalar::Int,
                Scalar::Double,
            ];
            let kind = *kinds.choose(self.rng)?;
            let share = if api[of].name == "equals" { 15 } else { 70 };
            (api.is_subtype(api.boxed(kind), parameter.ty) && self.chance(share)).then_some(kind)
        });
        let step = match scalar {
            Some(Scalar::Class) => return Operand::Literal(self.class(parameter)),
            Some(scalar) => {
                let earlier = self.chance(6).then(|| self.existing(parameter.ty));
                let Some(step) = earlier.flatten() else {
                    let literal = self.values().fresh(scalar);
                    self.present.add(&literal);
                    return Operand::Literal(literal);
                };
                Some(step)
            }
            // What takes any object most often wants one like its receiver.
            None if ty.name == "java.lang.Object"
                && api[api[of].owner].is_own
                && self.chance(70) =>
            {
                self.object(&plain(api[of].owner), 45, depth)
            }
            None => self.object(parameter, if ty.element.is_some() { 20 } else { 55 }, depth),
        };
        step.map_or(Operand::Literal(Literal::Null), Operand::Result)
    }

    fn class(&mut self, parameter: &Parameter) -> Literal {
        let api = self.stock.api;
        let bound = parameter.arguments.first();
        let fits = |&ty: &TypeId| {
            let is_plain =
                api[ty].is_own || api[ty].scalar.is_some() || api[ty].name.starts_with("java.");
            is_plain && api[ty].is_public && bound.is_none_or(|&bound| api.is_subtype(ty, bound))
        };
        let types: Vec<_> = TypeId::all(api.types.len()).filter(fits).collect();
        let class = |&ty: &TypeId| Literal::Class(api[ty].name.as_str().into());
        types.choose(self.rng).map_or(Literal::Null, class)
    }

    /// An earlier step with a value of this type, the later ones more often.
    pub fn existing(&mut self, ty: TypeId) -> Option<usize> {
        let api = self.stock.api;
        let fits = |&step: &usize| {
            let call = &self.calls[step];
            // The program may have put together a string that no test could spell.
            let is_harmless = match &call.seen {
                Seen::Value(Literal::String(text)) => literal::is_harmless(text),
                _ => true,
            };
            is_harmless
                && call
                    .gives(api)
                    .is_some_and(|given| api.is_subtype(given, ty))
        };
        let steps: Vec<_> = (0..self.calls.len()).filter(fits).collect();
        steps.choose(self.rng).max(steps.choose(self.rng)).copied()
    }

    /// A step with an object for a parameter: an earlier one `reuse` times in 100, or else a new one.
    fn object(&mut self, parameter: &Parameter, reuse: u32, depth: usize) -> Option<usize> {
        let existing = self.existing(parameter.ty);
        if depth >= DEEPEST || (existing.is_some() && self.chance(reuse)) {
            return existing;
        }
        let donor = self.stock.donors[parameter.ty.index()].choose(self.rng);
        if let Some((test, step)) =
            donor.filter(|_| parameter.arguments.is_empty() && self.chance(45))
        {
            let loan = test::slice(self.stock.api, test.calls(), *step);
            if loan.len() <= LONGEST_LOAN {
                return self.append(loan).or(existing);
            }
        }
        (0..3)
            .find_map(|_| self.make(parameter, depth + 1))
            .or(existing)
    }

    fn make(&mut self, parameter: &Parameter, depth: usize) -> Option<usize> {
        let api = self.stock.api;
        let makers = &api[parameter.ty].makers;
        // Constructors and constants need the least, and the deeper the more that matters.
        let cost = |&id: &MemberId| {
            let needs_itself = |it: &Parameter| it.ty == parameter.ty && it.arguments.is_empty();
            let is_direct = matches!(api[id].action, Action::New | Action::Array);
            2 * usize::from(api[id].has_receiver || api[id].parameters.iter().any(needs_itself))
                + usize::from(!is_direct && !api[api[id].owner].is_enum)
        };
        let drawn = (0..=2 * depth).filter_map(|_| makers.choose(self.rng).copied());
        let maker = drawn.min_by_key(cost)?;
        let start = self.calls.len();
        let Some(made) = self.call_with(maker, None, &parameter.arguments, depth) else {
            self.calls.truncate(start);
            return None;
        };
        let ty = api[maker].result?;
        if api[ty].is_own && !api[ty].is_enum && self.chance(30) {
            for _ in 0..self.rng.random_range(1..3) {
                self.use_object(made, depth + 1);
            }
        }
        let fillers: Vec<_> = api[ty]
            .methods
            .iter()
            .filter(|&&id| api[id].fills)
            .collect();
        if api[maker].action == Action::New
            && let Some(&&filler) = fillers.first()
        {
            for _ in 0..self.rng.random_range(0..4) {
                self.call_with(filler, Some(made), &parameter.arguments, depth);
            }
        }
        Some(made)
    }

    /// Adds a call on the result of a step, most often one that may change it.
    pub fn use_object(&mut self, step: usize, depth: usize) -> Option<usize> {
        let api = self.stock.api;
        let ty = self.calls[step].gives(api)?;
        let rank = |&id: &MemberId| {
            let is_foreign = api[ty].is_own && !api[api[id].owner].is_own;
            (
                is_foreign,
                api[id].observes || api[id].action == Action::Set,
            )
        };
        let drawn = (0..3).filter_map(|_| api[ty].methods.choose(self.rng).copied());
        let method = drawn.min_by_key(rank)?;
        self.call(method, Some(step), depth)
    }
}

fn plain(ty: TypeId) -> Parameter {
    Parameter {
        ty,
        arguments: Vec::new(),
    }
}
