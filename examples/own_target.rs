//! A target of one's own: a pipeline of additions and doublings, with tests of its result.
//!
//! `cargo run --example own_target`

use homhunt::search::objective::Subtle;
use homhunt::search::strategy::Exact;
use homhunt::search::{
    FomId, Limits, MarkId, Outcome, Pool, Request, Rng, Search, SiteId, Target, TargetError, TestId,
};
use rand::SeedableRng;

/// Each stage doubles its input and adds its constant, but only while the value is below 100.
const CONSTANTS: [i32; 4] = [3, 1, 4, 1];
/// A FOM adds one of these to one constant.
const FAULTS: [i32; 4] = [-2, -1, 1, 2];
const TEST_INPUTS: [i32; 3] = [0, 2, 30];

struct Pipeline;

fn stage_and_fault(fom: FomId) -> (usize, i32) {
    (
        fom.index() / FAULTS.len(),
        FAULTS[fom.index() % FAULTS.len()],
    )
}

/// The result, and the number of stages that ran.
fn evaluate(mut value: i32, mutant: &[FomId]) -> (i32, usize) {
    let mut constants = CONSTANTS;
    mutant
        .iter()
        .map(|&fom| stage_and_fault(fom))
        .for_each(|(stage, fault)| constants[stage] += fault);
    let mut stages = 0;
    while stages < constants.len() && value < 100 {
        (value, stages) = (2 * value + constants[stages], stages + 1);
    }
    (value, stages)
}

impl Target for Pipeline {
    fn fom_count(&self) -> usize {
        CONSTANTS.len() * FAULTS.len()
    }

    fn test_count(&self) -> usize {
        TEST_INPUTS.len()
    }

    fn sites(&self, fom: FomId) -> Vec<SiteId> {
        vec![SiteId::at(stage_and_fault(fom).0)]
    }

    fn run(
        &self,
        request: Request<'_>,
        report: &mut dyn FnMut(&Outcome),
    ) -> Result<(), TargetError> {
        // Giving more than `request.want` asks for is always right, only slower.
        for mutant in request.mutants {
            let mut outcome = Outcome {
                executed: TEST_INPUTS.len() as u32,
                ..Outcome::default()
            };
            for (test, input) in TestId::all(TEST_INPUTS.len()).zip(TEST_INPUTS) {
                let (result, stages) = evaluate(input, mutant);
                if result != evaluate(input, &[]).0 {
                    outcome.kills.insert(test);
                    outcome.footprints.push(MarkId::all(stages));
                }
            }
            report(&outcome);
        }
        Ok(())
    }
}

fn main() -> Result<(), TargetError> {
    let pool = &Pool::build(&Pipeline, &())?;
    let search = Search {
        target: &Pipeline,
        pool,
        objective: &Subtle::default(),
        limits: Limits::to_degree(3),
        observer: &(),
    };
    let trial = search.run(&Exact, &mut Rng::seed_from_u64(0))?;
    println!(
        "{} minimal subtle HOMs up to degree {}:",
        trial.finds.len(),
        trial.complete_to_degree
    );
    for find in trial.finds {
        let faults = find
            .hom
            .iter()
            .map(|&fom| stage_and_fault(fom))
            .map(|(stage, fault)| format!("stage {stage} {fault:+}"));
        println!("  {}", faults.collect::<Vec<_>>().join(", "));
    }
    Ok(())
}
