//! Comparing what is said of one mutant with what the plain route sees.

use crate::progress::search_error;
use crate::run::{self, FomRecord, FomStatus, HomRecord};
use crate::settings::{ObjectiveName, Settings};
use crate::subject::{Subject, Verdict};
use anyhow::Result;
use homhunt_search::{Decomposition, Hom, Request, Search, TestId, Want, run_all};

/// What one check showed.
#[derive(Default)]
pub(super) struct Check {
    pub problem: Option<String>,
    pub step_budget: bool,
}

/// The plain route's killers, with those by the step budget alone, or `None` if it does not compile.
fn plain_kills(
    subject: &dyn Subject,
    mutant: &Hom,
    check: &mut Check,
) -> Result<Option<Vec<TestId>>> {
    let plain = subject.run_plainly(mutant)?;
    check.step_budget |= !plain.over_step_budget.is_empty();
    let mut kills = [plain.kills, plain.over_step_budget].concat();
    kills.sort_unstable();
    Ok((!plain.uncompilable).then_some(kills))
}

fn difference(claimed: &[&str], plain: &[&str]) -> String {
    let only = |a: &[&str], b: &[&str]| {
        a.iter()
            .filter(|name| !b.contains(name))
            .take(3)
            .copied()
            .collect::<Vec<_>>()
            .join(", ")
    };
    format!(
        "its killers differ: only by the fast route [{}], only by the plain route [{}]",
        only(claimed, plain),
        only(plain, claimed)
    )
}

fn names<'a>(subject: &'a dyn Subject, tests: &[TestId]) -> Vec<&'a str> {
    tests.iter().map(|&test| subject.test_name(test)).collect()
}

pub(super) fn check_fom(subject: &dyn Subject, record: &FomRecord) -> Result<Check> {
    let (mutant, mut check) = (run::resolve(subject, &[&record.info.id])?, Check::default());
    let Some(kills) = plain_kills(subject, &mutant, &mut check)? else {
        return Ok(Check {
            problem: Some("it does not compile".into()),
            ..check
        });
    };
    let (plain, claimed) = (
        names(subject, &kills),
        record
            .killed_by
            .iter()
            .map(String::as_str)
            .collect::<Vec<_>>(),
    );
    let shortened = claimed.len() == 1 && plain.first() == claimed.first();
    check.problem = if record.kills != plain.len() || (claimed != plain && !shortened) {
        Some(difference(&claimed, &plain))
    } else if (record.status == FomStatus::Killed) == kills.is_empty() {
        Some("its status does not fit its killers".into())
    } else if record.status == FomStatus::Killed {
        None
    } else {
        // A run keeps no witness for a FOM, and a program's would take long to find and to check.
        let verdict = match subject.program() {
            // This release may prove what an earlier one could not.
            Some(_)
                if record.status == FomStatus::Survived || !subject.is_equivalent(&mutant)? =>
            {
                Verdict::Undecided
            }
            _ => subject.verdict(&mutant)?,
        };
        let differs = matches!(verdict, Verdict::Equivalent { .. })
            != (record.status == FomStatus::Equivalent);
        differs
            .then(|| "its status does not fit its verdict".into())
            .or(subject.check_verdict(&mutant, &verdict)?)
    };
    Ok(check)
}

pub(super) fn check_find(
    subject: &dyn Subject,
    search: Search<'_>,
    settings: &Settings,
    record: &HomRecord,
) -> Result<Check> {
    let mut check = Check::default();
    let hom = run::resolve(subject, &record.foms)
        .ok()
        .filter(|hom| search.pool.admits(hom) && hom.degree() == record.degree);
    let Some(hom) = hom else {
        return Ok(Check {
            problem: Some("its FOMs are not a HOM of the pool".into()),
            ..check
        });
    };
    let Some(kills) = plain_kills(subject, &hom, &mut check)? else {
        return Ok(Check {
            problem: Some("it does not compile".into()),
            ..check
        });
    };
    let kills_all = |test: &TestId| {
        hom.iter()
            .all(|&fom| search.pool.kills(fom).iter().any(|killer| killer == *test))
    };
    let found = match settings.objective {
        ObjectiveName::Subtle => kills.is_empty(),
        ObjectiveName::StronglySubsuming => !kills.is_empty() && kills.iter().all(kills_all),
    };
    let decomposition = search
        .decompose(std::slice::from_ref(&hom))
        .map_err(|fault| search_error(fault.into()))?[0];
    check.problem = if !found {
        let killers = names(subject, &kills[..kills.len().min(3)]).join(", ");
        Some(format!(
            "it is no {}: its killers are [{killers}]",
            settings.objective.noun()
        ))
    } else if decomposition != record.decomposition
        || record.minimal != (decomposition == Decomposition::Minimal)
    {
        Some("its subsets do not fit what it says of being minimal".into())
    } else {
        subject.check_verdict(&hom, &record.verdict)?
    };
    Ok(check)
}

pub(super) fn compare_routes(subject: &dyn Subject, hom: &Hom) -> Result<Check> {
    let request = Request::new(std::slice::from_ref(hom), Want::Kills);
    let fast = run_all(subject.target(), request, |(): &mut (), _, outcome| {
        (!outcome.uncompilable).then(|| outcome.kills.to_vec())
    });
    let (fast, mut check) = (
        fast.map_err(|fault| search_error(fault.into()))?.remove(0),
        Check::default(),
    );
    check.problem = match (fast, plain_kills(subject, hom, &mut check)?) {
        (fast, plain) if fast == plain => None,
        (Some(fast), Some(plain)) => {
            Some(difference(&names(subject, &fast), &names(subject, &plain)))
        }
        _ => Some("it compiles by one route and not by the other".into()),
    };
    Ok(check)
}
