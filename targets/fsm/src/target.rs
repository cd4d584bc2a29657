//! A machine with a suite, as the search sees it.

use crate::overlay::Overlay;
use crate::replay::{Replayer, SuiteTree, UndefinedInput};
use crate::spare::Spares;
use crate::{Change, Mutants, Suite, marks};
use homhunt_search::{
    FomId, MarkId, Outcome, Request, SiteId, Target, TargetError, TestId, VariableId,
};
use std::sync::Arc;

/// Runs one suite on the mutants of one machine.
pub struct MachineTarget {
    mutants: Arc<Mutants>,
    tree: SuiteTree,
    replayers: Spares<(Overlay, Replayer, Outcome)>,
}

impl MachineTarget {
    /// Indexes the suite. Its tests must use defined inputs only.
    pub fn new(mutants: Arc<Mutants>, suite: &Suite) -> Result<Self, UndefinedInput> {
        let (tree, ()) = rayon::join(
            || SuiteTree::new(mutants.original().machine(), suite),
            || mutants.keep_edits(),
        );
        Ok(Self {
            tree: tree?,
            mutants,
            replayers: Spares::default(),
        })
    }

    /// The position in the suite of a test. Ids follow the order of the suite's prefix tree.
    pub fn position(&self, test: TestId) -> usize {
        self.tree.positions[test.index()] as usize
    }
}

impl Target for MachineTarget {
    fn fom_count(&self) -> usize {
        self.mutants.len()
    }

    fn test_count(&self) -> usize {
        self.tree.positions.len()
    }

    /// Site 0 is the initial-state marker. Removing a state that nothing enters changes no cell,
    /// and is put there too.
    fn sites(&self, fom: FomId) -> Vec<SiteId> {
        let width = self.mutants.original().machine().inputs().len() as u32;
        let site = |change: &Change| {
            SiteId(
                change
                    .cell()
                    .map_or(0, |cell| 1 + cell.state.0 * width + cell.input.0),
            )
        };
        self.mutants.with_edit(fom, |edit| {
            if edit.is_empty() {
                vec![SiteId(0)]
            } else {
                edit.iter().map(site).collect()
            }
        })
    }

    fn run(
        &self,
        request: Request<'_>,
        report: &mut dyn FnMut(&Outcome),
    ) -> Result<(), TargetError> {
        let machine = self.mutants.original().machine();
        self.replayers.with(
            || {
                (
                    Overlay::new(machine),
                    Replayer::default(),
                    Outcome::default(),
                )
            },
            |(overlay, replayer, outcome)| {
                for (at, mutant) in request.mutants.iter().enumerate() {
                    if at % 16 == 0 {
                        self.mutants
                            .fetch_edits(request.mutants[at..].iter().take(16));
                    }
                    outcome.clear();
                    overlay.load(&self.mutants, mutant);
                    replayer.run(&self.tree, overlay, machine, request.want, outcome);
                    report(outcome);
                }
            },
        );
        Ok(())
    }

    fn marks(&self, fom: FomId) -> Vec<MarkId> {
        let (machine, mut all) = (self.mutants.original().machine(), Vec::new());
        self.mutants.with_edit(fom, |edit| {
            edit.iter()
                .for_each(|&change| marks::of(change, machine, &mut all))
        });
        all
    }

    fn variables(&self, fom: FomId) -> Vec<VariableId> {
        let states = |change: &Change| change.states(self.mutants.original());
        self.mutants.with_edit(fom, |edit| {
            edit.iter()
                .flat_map(states)
                .map(|state| VariableId(state.0))
                .collect()
        })
    }

    fn is_latent(&self, fom: FomId) -> bool {
        self.mutants
            .with_edit(fom, |edit| matches!(edit, [Change::Split(_, None)]))
    }
}
