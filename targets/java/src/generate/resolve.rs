//! Turns a [`Sequence`] with named members into steps that a generated test may hold.

use super::api::{Api, MemberId, Parameter};
use super::literal;
use super::sequence::{Action, Literal, Operand, Sequence, Step};
use super::test::{self, Call};

/// The most steps that are taken from one sequence.
const LONGEST: usize = 120;

/// The steps that can be used, without those that need the result of one that cannot.
pub fn resolve(api: &Api, sequence: &Sequence) -> Vec<Call> {
    let (mut calls, mut numbers) = (Vec::new(), Vec::new());
    for step in sequence.steps.iter().take(LONGEST) {
        let call = resolve_step(api, step, &calls, &numbers);
        numbers.push(call.is_some().then_some(calls.len()));
        calls.extend(call);
    }
    calls
}

fn resolve_step(api: &Api, step: &Step, calls: &[Call], numbers: &[Option<usize>]) -> Option<Call> {
    let id = find(api, step)?;
    let (member, package) = (&api[id], test::package(api, calls));
    let is_whole = step.action == Action::Array || step.operands.len() == member.parameters.len();
    if !is_whole
        || (member.only_in.is_some() && package.is_some_and(|it| Some(it) != member.only_in))
    {
        return None;
    }
    let operand = |(position, operand): (usize, &Operand)| {
        let parameter = member.parameter(position);
        match operand {
            Operand::Literal(Literal::Null) if position == 0 && member.has_receiver => None,
            Operand::Literal(literal) => fit(api, literal, parameter).map(Operand::Literal),
            Operand::Result(earlier) => {
                let earlier = (*numbers.get(*earlier)?)?;
                let given = api[calls[earlier].member].result?;
                let are_objects = !api[given].is_primitive && !api[parameter.ty].is_primitive;
                (are_objects || given == parameter.ty).then_some(Operand::Result(earlier))
            }
        }
    };
    let operands = step.operands.iter().enumerate().map(operand);
    Some(Call::new(id, operands.collect::<Option<_>>()?))
}

/// The member that the step's class declares or inherits.
fn find(api: &Api, step: &Step) -> Option<MemberId> {
    let class = api.find(&step.member.class);
    let matches = |id: &MemberId| {
        let member = &api[*id];
        let types = member.arguments().iter().map(|it| &api[it.ty].name);
        let is_called = matches!(step.action, Action::New | Action::Call);
        member.action == step.action && (!is_called || types.eq(&step.member.parameters))
    };
    let mut found = api.named(&step.member.name).iter().copied().filter(matches);
    match class {
        Some(class) if matches!(step.action, Action::New | Action::Array) => {
            found.find(|&id| api[id].owner == class)
        }
        Some(class) => found
            .filter(|&id| api.is_subtype(class, api[id].owner))
            .reduce(|best, id| {
                if api.is_subtype(api[id].owner, api[best].owner) {
                    id
                } else {
                    best
                }
            }),
        // For a class that the table lacks, the run shows whether the receiver fits.
        None => found.find(|&id| api[id].has_receiver && !api[api[id].owner].is_own),
    }
}

fn fit(api: &Api, literal: &Literal, parameter: &Parameter) -> Option<Literal> {
    let ty = &api[parameter.ty];
    if ty.is_primitive {
        return literal::convert(literal, ty.scalar?);
    }
    let is_allowed = match literal {
        Literal::String(text) => text.len() < 10_000 && literal::is_harmless(text),
        Literal::Class(name) => api[api.find(name)?].is_public,
        _ => true,
    };
    let fits = test::scalar(literal).is_none_or(|it| api.is_subtype(api.boxed(it), parameter.ty));
    (is_allowed && fits).then(|| literal.clone())
}
