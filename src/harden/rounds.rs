//! The loop of `harden`. All that it reports comes from running the final suite.

use super::{Cost, FomScore, Hardener, Left};
use crate::progress::{Progress, interrupted, search_error};
use crate::run::hom_id;
use crate::settings::SettingsFlags;
use crate::subject::{self, Purpose, Selection, Subject};
use crate::text::counted;
use anyhow::Result;
use homhunt_search::strategy::Exact;
use homhunt_search::{Hom, Limits, Rng};
use itertools::Itertools;
use rand::SeedableRng;
use serde::Serialize;
use std::io::{IsTerminal, Write};

/// What a suite is to kill.
#[derive(Clone, Debug)]
pub struct Goal {
    /// The FOMs that the hardener's subject has.
    pub selection: Selection,
    /// Every minimal subtle HOM of those up to this degree; at 1, the FOMs alone.
    pub degree: usize,
    /// These HOMs of them too, whatever their degree.
    pub finds: Vec<Hom>,
    /// The FOMs of these operators too.
    pub operators: Vec<String>,
}

impl Goal {
    /// Why a subject is opened, to be hardened up to a degree.
    pub fn purpose(degree: usize) -> Purpose {
        if degree > 1 {
            Purpose::Search
        } else {
            Purpose::Score
        }
    }
}

/// One round of adding tests.
#[derive(Clone, Debug, Serialize)]
pub struct Round {
    /// The surviving FOMs that it killed.
    pub foms: usize,
    /// The subtle HOMs that it killed.
    pub homs: usize,
    /// The new tests.
    pub added_tests: usize,
    /// What the suite gained in length.
    pub added_length: usize,
}

/// What came of hardening.
#[derive(Clone, Debug, Serialize)]
pub struct Hardened {
    /// What the suite gained.
    #[serde(flatten)]
    pub cost: Cost,
    /// The rounds that killed something.
    pub by_round: Vec<Round>,
    /// What the suite now does to the goal's FOMs.
    pub first_order: FomScore,
    /// Every minimal subtle HOM up to this degree is counted below; 1 where none was looked for.
    pub complete_to_degree: usize,
    /// The subtle HOMs that are proven equivalent.
    pub equivalent_homs: usize,
    /// Those with neither a proof nor a killing test.
    pub remaining_homs: usize,
    /// What it does to the FOMs of the goal's further operators.
    pub other_operators: Option<FomScore>,
    /// What a machine's suite does to faults that need one more state.
    pub extra_state: Option<FomScore>,
    /// Every mutant of the goal that survives, and is not proven equivalent.
    pub remaining_mutants: Vec<Remaining>,
}

/// A mutant that is still alive.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Remaining {
    /// Its id.
    pub id: String,
    /// The ids of its FOMs.
    pub foms: Vec<String>,
}

/// What a suite leaves alive of a goal.
struct Rest {
    foms: Left,
    homs: Left,
    complete_to_degree: usize,
}

/// Adds tests until every mutant of the goal is killed, proven equivalent, or has resisted.
pub fn harden(hardener: &mut dyn Hardener, goal: &Goal) -> Result<Hardened> {
    let mut by_round = Vec::new();
    let others = (!goal.operators.is_empty()).then(|| Selection {
        operators: goal.operators.clone(),
        ..Selection::default()
    });
    // These come first, since a test for one may bring another FOM into the pool of the search.
    if let Some(others) = &others {
        hardener.choose(others, Purpose::Score)?;
        close(hardener, 1, &[], &mut by_round)?;
        hardener.choose(&goal.selection, Goal::purpose(goal.degree))?;
    }
    let rest = close(hardener, goal.degree, &goal.finds, &mut by_round)?;
    let subject = hardener.subject();
    let first_order = FomScore::new(subject, &rest.foms, goal.selection.is_partial());
    let mut remaining = [name(subject, &rest.foms), name(subject, &rest.homs)].concat();

    let mut other_operators = None;
    if let Some(others) = &others {
        let (score, left) = measure(hardener, others)?;
        remaining.extend(name(hardener.subject(), &left));
        other_operators = Some(score);
    }
    let extra_state = hardener.extra_states().map(|selection| {
        let mut known = other_operators.iter().chain([&first_order]);
        match known.find(|score| score.operators == selection.operators && !score.sampled) {
            Some(score) => Ok(score.clone()),
            None => measure(hardener, &selection).map(|(score, _)| score),
        }
    });
    Ok(Hardened {
        extra_state: extra_state.transpose()?,
        cost: hardener.cost(),
        by_round,
        first_order,
        complete_to_degree: rest.complete_to_degree,
        equivalent_homs: rest.homs.equivalent,
        remaining_homs: rest.homs.open.len(),
        other_operators,
        remaining_mutants: remaining.into_iter().unique().collect(),
    })
}

/// Adds tests until a round kills nothing. A mutant that resisted is tried again in each round,
/// since a new test may be the one from which its witness can be varied.
fn close(
    hardener: &mut dyn Hardener,
    degree: usize,
    finds: &[Hom],
    rounds: &mut Vec<Round>,
) -> Result<Rest> {
    loop {
        let rest = Rest::of(hardener.subject(), degree, finds)?;
        let (open, before) = (
            [&rest.foms.open[..], &rest.homs.open].concat(),
            hardener.cost(),
        );
        if !open.is_empty() && !interrupted() {
            hardener.kill(&open)?;
        }
        let killed = |left: &Left| -> Result<usize> {
            let mut still = Left::default();
            still.add(hardener.subject(), &left.open)?;
            Ok(left.open.len() - still.open.len())
        };
        let round = Round {
            foms: killed(&rest.foms)?,
            homs: killed(&rest.homs)?,
            added_tests: hardener.cost().added_tests - before.added_tests,
            added_length: hardener.cost().added_length - before.added_length,
        };
        if round.foms + round.homs == 0 || interrupted() {
            return Ok(rest);
        }
        // Like a progress bar, this is for a terminal alone.
        if std::io::stderr().is_terminal() {
            let killed = counted(round.foms + round.homs, "mutant");
            writeln!(
                std::io::stderr(),
                "Round {}: {killed} killed",
                rounds.len() + 1
            )
            .ok();
        }
        rounds.push(round);
    }
}

impl Rest {
    fn of(subject: &dyn Subject, degree: usize, finds: &[Hom]) -> Result<Self> {
        let (mut candidates, mut complete_to_degree) = (finds.to_vec(), 1);
        if degree > 1 {
            complete_to_degree = search(subject, degree, &mut candidates)?;
        }
        candidates.sort_unstable();
        candidates.dedup();
        let mut homs = Left::default();
        homs.add(subject, &candidates)?;
        Ok(Self {
            foms: Left::of_foms(subject)?,
            homs,
            complete_to_degree,
        })
    }
}

/// Lists the minimal subtle HOMs, and gives the degree up to which the list is complete.
fn search(subject: &dyn Subject, degree: usize, finds: &mut Vec<Hom>) -> Result<usize> {
    let settings = SettingsFlags::default().resolve(Limits::to_degree(degree))?;
    let (pool, progress) = (
        subject::first_order(subject)?,
        Progress::new("Searching", None),
    );
    let trial = (settings.search(subject, &pool, &progress))
        .run(&Exact, &mut Rng::seed_from_u64(0))
        .map_err(|fault| search_error(fault.into()))?;
    finds.extend(trial.finds.into_iter().map(|find| find.hom));
    Ok(trial.complete_to_degree)
}

fn measure(hardener: &mut dyn Hardener, selection: &Selection) -> Result<(FomScore, Left)> {
    hardener.choose(selection, Purpose::Score)?;
    let left = Left::of_foms(hardener.subject())?;
    let score = FomScore::new(hardener.subject(), &left, selection.is_partial());
    Ok((score, left))
}

fn name(subject: &dyn Subject, left: &Left) -> Vec<Remaining> {
    let name = |mutant: &Hom| {
        let foms: Vec<String> = mutant.iter().map(|&fom| subject.fom_id(fom)).collect();
        let id = match &foms[..] {
            [fom] => fom.clone(),
            _ => hom_id(&foms),
        };
        Remaining { id, foms }
    };
    left.open.iter().map(name).collect()
}
