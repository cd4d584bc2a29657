//! Proves that a piece of a function does the same with its edits as without.

use super::context::Context;
use super::execute::{Exit, Found, Job, Loops, Manner, Run, Side, Start, Way};
use super::{Argument, Shown, liveness};
use crate::edit::{Edit, Edited};
use crate::syntax::{File, Kind, NodeId, Type};
use homhunt_logic::{Judge, Term, Terms};
use std::collections::BTreeSet;

/// How often both sides are run before the search for a relation between their loops is given up.
const ROUNDS: usize = 24;
/// Visiting a node on both sides takes about as long as this many of the solver's deductions.
const STEP_WORK: u64 = 40;

/// An expression, or statements in a row.
pub struct Region<'a> {
    /// The mutant's run.
    pub job: Job<'a>,
    pub nodes: &'a [NodeId],
    /// The edits of the function that decide which variables are live.
    pub around: &'a [Edit],
}

impl Region<'_> {
    fn file(&self) -> &File {
        self.job.code.file(self.job.function)
    }

    fn last(&self) -> NodeId {
        self.nodes[self.nodes.len() - 1]
    }

    fn is_expression(&self) -> bool {
        self.file()[self.last()].kind.is_expression()
    }

    /// From any state at all.
    pub fn prove_freely(&self, judge: &mut Judge) -> Option<Shown> {
        let mut terms = Terms::default();
        let start = Start::arbitrary(&mut terms);
        let argument = if self.is_expression() {
            Argument::Expression
        } else {
            Argument::Statements
        };
        self.prove_from(&start, terms, Loops::default(), judge, argument)
    }

    /// From each state in which the original can come to it.
    pub fn prove_in(&self, context: &Context, judge: &mut Judge) -> Option<Shown> {
        let prove = |start| {
            let (terms, loops) = (context.terms.clone(), context.loops.clone());
            self.prove_from(start, terms, loops, judge, Argument::PathCondition)
        };
        context.starts.get(&self.nodes[0])?.iter().map(prove).sum()
    }

    /// Tries each manner of running loops that may help.
    fn prove_from(
        &self,
        start: &Start,
        mut terms: Terms,
        loops: Loops,
        judge: &mut Judge,
        argument: Argument,
    ) -> Option<Shown> {
        let mut attempt = |manner| {
            let mut loops = loops.clone();
            loops.manner = manner;
            (
                self.prove_with(start, &mut terms, &mut loops, judge, argument),
                loops,
            )
        };
        let (shown, tried) = attempt(Manner::Induction);
        let out_of_step = !tried.unrelated.is_empty();
        shown
            .or_else(|| out_of_step.then(|| attempt(Manner::LookingAhead).0)?)
            .or_else(|| tried.found.any.then(|| attempt(Manner::Unrolled).0)?)
    }

    fn prove_with(
        &self,
        start: &Start,
        terms: &mut Terms,
        loops: &mut Loops,
        judge: &mut Judge,
        argument: Argument,
    ) -> Option<Shown> {
        let in_context = argument == Argument::PathCondition;
        let original = Job {
            edits: &[],
            side: Side::Original,
            ..self.job
        };
        for _ in 0..ROUNDS {
            if judge.is_spent() {
                break;
            }
            loops.found = Found::default();
            let before = Run::new(original, terms, loops, start).through(self.nodes)?;
            let mut run = Run::new(self.job, terms, loops, start);
            let (after, inlined) = (run.through(self.nodes), run.inlined);
            judge.work += STEP_WORK * run.steps as u64;
            let after = after?;
            let found = &loops.found;
            if found.stale {
                continue;
            }
            let (mut duties, mut ignored) = (found.duties(terms), false);
            let sides = [before, after].map(|exits| self.tidied(exits));
            for way in sides
                .iter()
                .flatten()
                .map(|it| it.way)
                .collect::<BTreeSet<_>>()
            {
                let exits = sides
                    .each_ref()
                    .map(|it| it.iter().filter(|it| it.way == way).collect());
                duties.push(self.same_exits(terms, way, exits, &mut ignored)?);
            }
            let all = terms.all(duties);
            if !judge.proves(terms, all) {
                return None;
            }
            let broken = judge.doubts(terms, &found.relations);
            if broken.is_empty() {
                let argument = match argument {
                    _ if loops.manner == Manner::Unrolled => Argument::LoopUnrolling,
                    _ if found.by_induction => Argument::LoopInduction,
                    Argument::Statements if ignored => Argument::DeadStore,
                    _ => argument,
                };
                return Some(Shown {
                    arguments: [argument].into(),
                    inlined,
                    in_context,
                });
            }
            loops.unrelated.extend(broken);
        }
        None
    }

    /// Forgets the differences that nothing can see: an unused value, and how a `void` method ends.
    fn tidied(&self, mut exits: Vec<Exit>) -> Vec<Exit> {
        let (file, last) = (self.file(), self.last());
        let function = &file[self.job.function.node];
        let ends_body = |body| last == body || file[body].children.last() == Some(&last);
        let returns = (function.kind == Kind::Constructor || function.expects == Type::Void)
            && !self.is_expression()
            && self.job.function.body(file).is_some_and(ends_body);
        for exit in exits.iter_mut().filter(|it| it.way == Way::Onward) {
            if returns {
                exit.way = Way::Return;
            } else if self.is_expression() && file.is_unused(last) {
                (exit.value.term, exit.value.ty) = (Term::NULL, Type::Void);
            }
        }
        exits
    }

    fn is_live(&self, way: Way, variable: usize) -> bool {
        let edited = Edited {
            file: self.file(),
            edits: self.around,
        };
        let body = self
            .job
            .function
            .body(edited.file)
            .filter(|_| !self.is_expression());
        body.is_none_or(|body| liveness::is_live(edited, body, self.last(), way, variable))
    }

    /// The formula which says that both sides leave in this way together, with the same value, world
    /// and live variables.
    fn same_exits(
        &self,
        terms: &mut Terms,
        way: Way,
        exits: [Vec<&Exit>; 2],
        ignored: &mut bool,
    ) -> Option<Term> {
        let [before, after] = &exits;
        let alike = |a: &Exit, b: &Exit| {
            (
                a.state.guard,
                a.state.world,
                a.value.term,
                a.value.ty,
                &a.state.locals,
            ) == (
                b.state.guard,
                b.state.world,
                b.value.term,
                b.value.ty,
                &b.state.locals,
            )
        };
        let exits = [(before, after), (after, before)].map(|(own, other)| {
            let unmatched = own.iter().filter(|a| !other.iter().any(|b| alike(a, b)));
            unmatched.copied().collect::<Vec<_>>()
        });
        let [taken, also] = exits
            .each_ref()
            .map(|exits| (exits.iter()).fold(Term::FALSE, |any, it| terms.or(any, it.state.guard)));
        let together = terms.same(taken, also);
        let ([first, ..], [second, ..]) = (&exits[0][..], &exits[1][..]) else {
            return Some(together);
        };
        if exits
            .iter()
            .flatten()
            .any(|it| it.value.ty != second.value.ty)
        {
            return None;
        }
        let same = |terms: &mut Terms, part: &dyn Fn(&mut Terms, &Exit) -> Term| {
            let [a, b] = exits.each_ref().map(|exits| {
                let last = part(terms, exits[exits.len() - 1]);
                exits.iter().rev().fold(last, |rest, exit| {
                    let own = part(terms, exit);
                    terms.choice(exit.state.guard, own, rest)
                })
            });
            terms.same(a, b)
        };
        let mut parts = vec![
            same(terms, &|_, it| it.state.world),
            same(terms, &|_, it| it.value.term),
        ];
        let varying = exits
            .iter()
            .flatten()
            .flat_map(|it| it.state.differences(&first.state));
        for variable in varying.collect::<BTreeSet<_>>() {
            let kept = same(terms, &|terms, it| {
                it.state.local(self.job.code.program, terms, variable)
            });
            if kept == Term::TRUE || self.is_live(way, variable) {
                parts.push(kept);
            } else {
                *ignored = true;
            }
        }
        let equal = terms.all(parts);
        let equal = terms.implies(taken, equal);
        Some(terms.and(together, equal))
    }
}
