//! The values that a private integer field can ever hold in the original.

use super::code::{Code, Function};
use super::execute::{Job, Loops, Run, Side, Start};
use crate::constant::Constant;
use crate::syntax::{File, Kind, NodeId, Role};
use homhunt_logic::{Judge, Sort, Term, Terms};
use std::collections::BTreeSet;

/// The solver's work for one field, at effort 1.
const WORK: u64 = 300_000;
/// A field with more writers is not looked into.
const WRITERS: usize = 8;
/// The most constants that are tried as limits.
const CONSTANTS: usize = 8;

/// The least and the greatest value. They include 0, which a field starts with.
///
/// The constants near its writes are guessed as limits, and those that a write can pass are dropped,
/// until every write keeps the field within the rest.
pub fn of(code: &Code<'_>, field: usize, effort: u32) -> Option<[i64; 2]> {
    let writers = writers(code, field).filter(|it| (1..=WRITERS).contains(&it.len()))?;
    let sort = super::execute::sort(code.program.variables[field].ty);
    let widest =
        [0, -1].map(|by| sort.signed(sort.wrap((sort.sign_bit() as i64).wrapping_add(by))));
    let mut limits = guesses(code, &writers);
    let mut judge = Judge::new(effort, WORK);
    loop {
        let tightest = |upper: bool| {
            let side = limits.iter().filter(|it| it.0 == upper).map(|it| it.1);
            side.min_by_key(|it| it.abs())
                .unwrap_or(widest[usize::from(upper)])
        };
        let range = Some([tightest(false), tightest(true)]).filter(|&it| it != widest)?;
        let (mut terms, mut claims) = (Terms::default(), Vec::new());
        for &writer in &writers {
            for (guard, value) in writes(code, writer, field, range, &mut terms)? {
                claims.extend(
                    limits
                        .iter()
                        .map(|&it| (it, keeps(&mut terms, sort, guard, value, it))),
                );
            }
        }
        let broken = judge.doubts(&mut terms, &claims);
        if broken.is_empty() {
            return Some(range);
        }
        limits.retain(|it| !broken.contains(it));
    }
}

/// Whether it is an upper one, and its value.
type Limit = (bool, i64);

fn keeps(terms: &mut Terms, sort: Sort, guard: Term, value: Term, (upper, limit): Limit) -> Term {
    let limit = terms.integer(sort, limit);
    let kept = if upper {
        terms.at_most(value, limit)
    } else {
        terms.at_most(limit, value)
    };
    terms.implies(guard, kept)
}

/// All code that writes a field, unless something may write it unseen.
fn writers(code: &Code<'_>, field: usize) -> Option<BTreeSet<Function>> {
    let (declared, declaration) = (&code.program.variables[field], code.declaration(field)?);
    let file = code.file(declaration);
    // An annotation or the name in a string points to reflection, or to code that a processor adds.
    let annotated = |id: NodeId| {
        file[id]
            .children
            .iter()
            .any(|&it| file[it].kind == Kind::Annotation)
    };
    if !(declared.is_private && declared.ty.is_primitive() && declared.ty.is_integral())
        || declared.is_volatile
        || declared.is_component
        || annotated(declaration.node)
        || annotated(file[declaration.node].parent)
        || file.text.contains(&format!("\"{}\"", declared.name))
    {
        return None;
    }
    let written = file.subtree(File::ROOT).filter(|&it| {
        file[it].kind == Kind::Name && file[it].variable == Some(field) && file.is_written(it)
    });
    let value = file.child(declaration.node, Role::Value);
    Some(
        written
            .chain(value)
            .map(|it| Function::around(code.program, declaration.file, it))
            .collect(),
    )
}

fn guesses(code: &Code<'_>, writers: &BTreeSet<Function>) -> BTreeSet<Limit> {
    let nodes = writers.iter().flat_map(|&it| {
        code.file(it)
            .subtree(it.node)
            .map(move |id| &code.file(it)[id])
    });
    let sizes = nodes.filter_map(|node| match Constant::of(node)? {
        Constant::Int(value) if value != i32::MIN => Some(i64::from(value.abs())),
        _ => None,
    });
    let sizes: BTreeSet<_> = sizes.chain([0]).collect();
    let sizes = sizes.into_iter().take(CONSTANTS);
    sizes
        .flat_map(|size| [(false, -size), (true, size)])
        .collect()
}

/// The paths and the value of each write in a function, given that the field was within a range.
fn writes(
    code: &Code<'_>,
    function: Function,
    field: usize,
    range: [i64; 2],
    terms: &mut Terms,
) -> Option<Vec<(Term, Term)>> {
    let job = Job {
        code,
        function,
        edits: &[],
        through: &[],
        side: Side::Original,
        range: &|other| (other == field).then_some(range),
    };
    let (mut loops, start) = (Loops::default(), Start::arbitrary(terms));
    loop {
        let mut run = Run::new(job, terms, &mut loops, &start);
        run.through(&[function.body(code.file(function))?])?;
        let stores = run.stores.into_iter().filter(|store| store.0 == field);
        if !std::mem::take(&mut loops.found).stale {
            return Some(stores.map(|(_, guard, value)| (guard, value)).collect());
        }
    }
}
