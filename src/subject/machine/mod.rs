//! A state machine as a subject.

mod harden;
mod open;
mod suite;

pub use open::{MachineFlags, Undefined, open, open_mutants};
pub use suite::{ADEQUATE, default_method, generate_suite, read_suite};

use super::{FomInfo, Overview, PlainRun, Subject, SubjectSpec, Verdict};
use crate::failure::bad_input;
use crate::harden::{Destination, Hardener};
use anyhow::Result;
use homhunt_fsm::format::suite::SuiteFormat;
use homhunt_fsm::{
    Equivalence, InputId, Machine, MachineTarget, Mutants, OutputId, Suite, format, plain,
};
use homhunt_search::{FomId, Hom, Target, TestId};
use std::borrow::Cow;
use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;

/// The whole suite of a run, in its folder. The test named `t7` is on line 7.
const SUITE_FILE: &str = "suite.jsonl";

/// A machine's mutants and a suite.
pub struct MachineSubject {
    overview: Overview,
    mutants: Arc<Mutants>,
    suite: Suite,
    target: MachineTarget,
    equivalence: Equivalence,
    test_names: Vec<String>,
    /// By position in the suite.
    test_ids: Vec<TestId>,
}

impl MachineSubject {
    /// Puts a suite to mutants that [`open_mutants`] gave. `origin` says where it came from.
    pub fn new(
        mut overview: Overview,
        mutants: Arc<Mutants>,
        suite: Suite,
        origin: &str,
    ) -> Result<Self> {
        let target = MachineTarget::new(Arc::clone(&mutants), &suite).map_err(bad_input)?;
        let mut test_ids: Vec<TestId> = TestId::all(suite.len()).collect();
        let test_names = test_ids
            .iter()
            .map(|&test| format!("t{}", target.position(test) + 1))
            .collect();
        test_ids.sort_by_key(|&test| target.position(test));
        suite::describe(&mut overview, &suite, origin);
        Ok(Self {
            overview,
            equivalence: Equivalence::new(Arc::clone(&mutants)),
            mutants,
            suite,
            target,
            test_names,
            test_ids,
        })
    }

    fn machine(&self) -> &Machine {
        self.mutants.original().machine()
    }

    fn output_name(&self, output: Option<OutputId>) -> String {
        output.map_or("(undefined)".into(), |output| {
            self.machine().outputs()[output.index()].clone()
        })
    }
}

impl Subject for MachineSubject {
    fn overview(&self) -> &Overview {
        &self.overview
    }

    fn fom_count(&self) -> usize {
        self.mutants.len()
    }

    fn fom(&self, fom: FomId) -> FomInfo {
        let homhunt_fsm::Description {
            location,
            original,
            replacement,
        } = self.mutants.describe(fom);
        FomInfo {
            in_aspect: None,
            id: self.mutants.id(fom),
            operator: self.mutants.operator(fom).into(),
            location,
            original,
            replacement,
        }
    }

    fn fom_id(&self, fom: FomId) -> String {
        self.mutants.id(fom)
    }

    fn operator(&self, fom: FomId) -> Cow<'_, str> {
        self.mutants.operator(fom).into()
    }

    fn find_fom(&self, id: &str) -> Option<FomId> {
        self.mutants.find(id)
    }

    fn compatible(&self, a: FomId, b: FomId) -> bool {
        let taken = self.target.sites(a);
        !self.target.sites(b).iter().any(|site| taken.contains(site))
    }

    fn target(&self) -> &dyn Target {
        &self.target
    }

    fn test_name(&self, test: TestId) -> &str {
        &self.test_names[test.index()]
    }

    fn verdict(&self, mutant: &Hom) -> Result<Verdict> {
        Ok(match self.equivalence.witness(mutant) {
            Some(witness) => Verdict::Killable {
                witness: witness
                    .inputs
                    .iter()
                    .map(|input| self.machine().inputs()[input.index()].clone())
                    .collect(),
                expected: self.output_name(Some(witness.expected)),
                actual: self.output_name(witness.actual),
            },
            None => Verdict::Equivalent {
                proof: "product-machine".into(),
            },
        })
    }

    fn is_equivalent(&self, mutant: &Hom) -> Result<bool> {
        Ok(self.equivalence.is_equivalent(mutant))
    }

    fn diff(&self, mutant: &Hom) -> Result<String> {
        let mut diff = String::new();
        for change in self.mutants.changes(mutant) {
            let change = change.describe(self.mutants.original());
            let [location, original, replacement] =
                [change.location, change.original, change.replacement]
                    .map(|text| crate::text::printable(&text));
            writeln!(
                diff,
                "- {location}: {original}\n+ {location}: {replacement}"
            )?;
        }
        Ok(diff)
    }

    fn export(&self, mutant: &Hom) -> Result<Vec<u8>> {
        Ok(format::to_dot(&self.mutants.apply(mutant)).into_bytes())
    }

    fn run_plainly(&self, mutant: &Hom) -> Result<PlainRun> {
        let killers = plain::killers(self.machine(), &self.mutants.apply(mutant), &self.suite);
        let mut kills: Vec<TestId> = killers
            .into_iter()
            .map(|position| self.test_ids[position])
            .collect();
        kills.sort_unstable();
        Ok(PlainRun {
            kills,
            ..PlainRun::default()
        })
    }

    fn plain_runs_to_try(&self) -> usize {
        let steps = self.suite.symbols()
            + 20 * self.machine().states().len() * self.machine().inputs().len();
        (5_000_000_000 / steps.max(1)).clamp(200, 200_000)
    }

    fn check_verdict(&self, mutant: &Hom, verdict: &Verdict) -> Result<Option<String>> {
        let (original, mutant) = (self.machine(), self.mutants.apply(mutant));
        let problem = match (verdict, plain::shortest_kill(original, &mutant)) {
            (Verdict::Equivalent { .. }, None) => return Ok(None),
            (
                Verdict::Killable {
                    witness,
                    expected,
                    actual,
                },
                Some(shortest),
            ) => {
                let input = |name| {
                    original
                        .inputs()
                        .iter()
                        .position(|known| known == name)
                        .map(InputId::at)
                };
                let test: Vec<InputId> = witness.iter().map_while(input).collect();
                let last = |machine: &Machine| {
                    self.output_name(
                        machine
                            .walk(machine.initial(), &test)
                            .nth(shortest - 1)
                            .map(|to| to.output),
                    )
                };
                if witness.len() != shortest
                    || plain::first_difference(original, &mutant, &test) != Some(shortest - 1)
                {
                    "its witness is not a shortest test that kills it"
                } else if (&last(original), &last(&mutant)) != (expected, actual) {
                    "its witness ends in other outputs than the recorded ones"
                } else {
                    return Ok(None);
                }
            }
            (_, Some(_)) => "it is killable, against its verdict",
            (_, None) => "it is equivalent, against its verdict",
        };
        Ok(Some(problem.into()))
    }

    fn into_hardener(
        self: Box<Self>,
        spec: SubjectSpec,
        seed: u64,
        to: Destination<'_>,
    ) -> Result<Box<dyn Hardener>> {
        Ok(Box::new(harden::MachineHardener::new(
            *self, spec, seed, to,
        )?))
    }

    fn save(&self, folder: &Path) -> Result<()> {
        crate::files::write_whole(&folder.join(SUITE_FILE), |mut out| {
            Ok(format::suite::write(
                &mut out,
                &self.suite,
                self.machine().inputs(),
                SuiteFormat::JsonLines,
            )?)
        })
    }
}
