//! Judging a suite by the HOMs that a run found.

use crate::failure::bad_input;
use crate::files::write_whole;
use crate::progress::search_error;
use crate::run::{self, Run};
use crate::subject::{self, Purpose, Subject, SubjectSpec, Verdict};
use anyhow::Result;
use homhunt_search::{Request, Want, run_all};
use serde::Serialize;
use std::path::Path;

/// The ids of the finds that the suite misses, and that are not proven equivalent.
const SURVIVORS: &str = "surviving-homs.txt";

/// What a suite does to a run's finds. Without `--homs` all are null.
#[derive(Debug, Default, Serialize)]
pub struct HomScore {
    pub homs: Option<usize>,
    pub homs_killed: Option<usize>,
    /// Those that no suite could kill.
    pub homs_equivalent: Option<usize>,
    /// Whether this is the suite that the run searched against.
    pub homs_same_suite: Option<bool>,
}

impl HomScore {
    /// The share killed of the finds that are not proven equivalent. With none of those, the suite misses nothing.
    pub fn share_killed(&self) -> Option<f64> {
        let killable = self.homs? - self.homs_equivalent?;
        Some(if killable == 0 {
            1.0
        } else {
            self.homs_killed? as f64 / killable as f64
        })
    }
}

/// Runs the suite of `spec`, which `scored` was opened from, on the run's finds.
pub fn score(
    run: &Run,
    spec: &SubjectSpec,
    scored: &dyn Subject,
    folder: &Path,
) -> Result<HomScore> {
    if run.manifest.settings.is_none() {
        return Err(bad_input(format!(
            "{} is a score and has no HOMs; --homs takes a search",
            run.folder.display()
        )));
    }
    run.check_code(scored.overview())?;
    // The run may have used other FOMs than the score does, so the same tests are put to those.
    let tests = tempfile::tempdir()?;
    scored.save(tests.path())?;
    let searched = run.spec()?;
    let mut spec = SubjectSpec {
        selection: searched.selection,
        stored_run: Some(tests.path().into()),
        ..spec.clone()
    };
    spec.java.include = searched.java.include;
    let subject = &*subject::open(&spec, Purpose::Score, run.manifest.seed)?;
    let (mut homs, mut ids) = (Vec::new(), Vec::new());
    for record in run.homs()? {
        let record = record?;
        homs.push(run::resolve(subject, &record.foms)?);
        ids.push((!matches!(record.verdict, Verdict::Equivalent { .. })).then_some(record.id));
    }
    let killed = run_all(
        subject.target(),
        Request::new(&homs, Want::FirstKill),
        |(): &mut (), _, outcome| !outcome.kills.is_empty(),
    );
    let killed = killed.map_err(|fault| search_error(fault.into()))?;
    write_whole(&folder.join(SURVIVORS), |out| {
        let mut living = ids
            .iter()
            .zip(&killed)
            .filter_map(|(id, killed)| id.as_ref().filter(|_| !killed));
        Ok(living.try_for_each(|id| writeln!(out, "{id}"))?)
    })?;
    let equivalent = ids.iter().filter(|id| id.is_none()).count();
    Ok(HomScore {
        homs: Some(homs.len()),
        homs_killed: Some(killed.into_iter().filter(|&killed| killed).count()),
        homs_equivalent: Some(equivalent),
        homs_same_suite: Some(
            scored.overview().tests_hash == run.manifest.subject.tests_hash
                && spec.java.test_filter == searched.java.test_filter,
        ),
    })
}
