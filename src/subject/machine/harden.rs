//! Hardening a machine's suite, mostly by making its tests longer.

use super::{MachineSubject, open};
use crate::files::{ensure_absent, write_new};
use crate::harden::{Cost, Destination, Hardener};
use crate::subject::{Purpose, Selection, Subject, SubjectSpec};
use anyhow::Result;
use homhunt_fsm::format::suite::{self, SuiteFormat};
use homhunt_fsm::{Mutants, Suite, strengthen};
use homhunt_search::Hom;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

/// Of more `extra-state` FOMs than this, a sample of this size is scored.
const MAX_EXTRA_STATES: usize = 10_000_000;

const EXTRA_STATE: &str = "extra-state";
const ORIGIN: &str = "hardened";

pub(super) struct MachineHardener {
    subject: MachineSubject,
    spec: SubjectSpec,
    seed: u64,
    before: Suite,
    out: PathBuf,
    with_outputs: bool,
}

impl MachineHardener {
    pub fn new(
        subject: MachineSubject,
        spec: SubjectSpec,
        seed: u64,
        to: Destination<'_>,
    ) -> Result<Self> {
        ensure_absent(to.path)?;
        Ok(Self {
            before: subject.suite.clone(),
            subject,
            spec,
            seed,
            out: to.path.into(),
            with_outputs: to.with_outputs,
        })
    }
}

impl Hardener for MachineHardener {
    fn subject(&self) -> &dyn Subject {
        &self.subject
    }

    fn kill(&mut self, mutants: &[Hom]) -> Result<()> {
        let old = &self.subject;
        let suite = strengthen(&old.mutants, &old.suite, mutants, self.seed)?;
        self.subject = MachineSubject::new(
            old.overview.clone(),
            Arc::clone(&old.mutants),
            suite,
            ORIGIN,
        )?;
        Ok(())
    }

    fn choose(&mut self, selection: &Selection, purpose: Purpose) -> Result<()> {
        self.spec.selection = selection.clone();
        let model = self.spec.machine.read(&self.spec.path)?;
        let (overview, mutants) = open::open_mutants(&self.spec, &model, purpose, self.seed)?;
        self.subject = MachineSubject::new(overview, mutants, self.subject.suite.clone(), ORIGIN)?;
        Ok(())
    }

    fn extra_states(&self) -> Option<Selection> {
        let count = Mutants::new(self.subject.mutants.original().clone(), &[EXTRA_STATE]).len();
        (count > 0).then(|| Selection {
            operators: vec![EXTRA_STATE.into()],
            sample: NonZeroUsize::new(MAX_EXTRA_STATES).filter(|most| count > most.get()),
            ..Selection::default()
        })
    }

    fn cost(&self) -> Cost {
        let (before, now) = (&self.before, &self.subject.suite);
        Cost {
            tests_before: before.len(),
            added_tests: now.len() - before.len(),
            extended_tests: (before.iter().zip(now.iter()))
                .filter(|(before, now)| before.len() < now.len())
                .count(),
            length_before: Some(before.symbols()),
            added_length: now.symbols() - before.symbols(),
        }
    }

    fn write(&self) -> Result<Vec<PathBuf>> {
        let (tests, machine) = (&self.subject.suite, self.subject.machine());
        let format = SuiteFormat::of(&self.out);
        write_new(&self.out, |mut out| {
            Ok(if self.with_outputs {
                suite::write_with_outputs(&mut out, tests, machine, format)
            } else {
                suite::write(&mut out, tests, machine.inputs(), format)
            }?)
        })?;
        Ok(vec![self.out.clone()])
    }
}
