//! A strategy of one's own, with the whole command line around it.
//!
//! ```text
//! cargo run --release --example own_strategy -- search MODEL.dot --strategy annealing --set cooling=0.99
//! cargo run --release --example own_strategy -- campaign examples/own_strategy.toml
//! ```

use homhunt::Registry;
use homhunt::search::strategy::{random_fom, random_pair};
use homhunt::search::{Evaluator, Rng, Stop, Strategy};
use rand::RngExt;
use serde::{Deserialize, Serialize};

/// Simulated annealing over pairs. Its fields are its parameters, for `--set` and campaign files.
#[derive(Serialize, Deserialize)]
struct Annealing {
    temperature: f64,
    cooling: f64,
}

impl Default for Annealing {
    fn default() -> Self {
        Self {
            temperature: 0.2,
            cooling: 0.995,
        }
    }
}

impl Strategy for Annealing {
    // The evaluator counts the budget, removes duplicates and records finds; `?` ends the trial.
    fn search(&self, evaluator: &mut Evaluator<'_>, rng: &mut Rng) -> Result<(), Stop> {
        loop {
            let (mut current, mut fitness) = (random_pair(evaluator, rng, |_| true)?, 0.0);
            let mut temperature = self.temperature;
            while temperature > self.temperature / 100.0 {
                let leaving = current[usize::from(rng.random_bool(0.5))];
                let next = [current
                    .without(leaving)
                    .with(random_fom(evaluator.pool(), rng))];
                if let Some(answer) = evaluator.evaluate(&next)?[0]
                    && rng.random::<f64>() < ((answer.value - fitness) / temperature).exp()
                {
                    ([current], fitness) = (next, answer.value);
                    evaluator.steps().moves += 1;
                }
                temperature *= self.cooling;
            }
            evaluator.steps().restarts += 1;
        }
    }

    fn check(&self) -> Result<(), String> {
        let valid = self.temperature > 0.0 && self.cooling > 0.0 && self.cooling < 1.0;
        if valid {
            Ok(())
        } else {
            Err("`temperature` must be above 0, and `cooling` between 0 and 1".into())
        }
    }
}

fn main() -> std::process::ExitCode {
    homhunt::main_with(Registry::default().with::<Annealing>("annealing"))
}
