//! What hardening cost, and what now holds.

use crate::command::describe;
use crate::harden::{FomScore, Hardened, Round};
use crate::run::Run;
use crate::subject::Overview;
use crate::text::{BOLD, count, counted, percent, quoted};
use serde::Serialize;
use std::path::{Path, PathBuf};

/// The number of undecided mutants to name. `--json` lists them all.
const NAMED: usize = 5;

/// What `harden` prints under `--json`.
#[derive(Serialize)]
pub struct Summary<'a> {
    pub run: &'a Path,
    pub subject: &'a str,
    pub out: &'a Path,
    pub files: Vec<PathBuf>,
    pub max_degree: usize,
    /// The run's own finds.
    pub finds: usize,
    pub rounds: usize,
    /// The mutants that are neither killed nor proven equivalent.
    pub remaining: usize,
    /// The size of the whole suite.
    pub tests: usize,
    pub symbols: Option<usize>,
    #[serde(flatten)]
    pub hardened: Hardened,
    pub seconds: f64,
}

impl Summary<'_> {
    pub fn text(&self, run: &Run, overview: &Overview) -> String {
        let mut lines = describe::subject(&run.manifest.subject, &overview.notes);
        lines.extend(self.cost());
        lines.push(format!("\n{BOLD}What now holds{BOLD:#}"));
        lines.extend(self.guarantees().iter().map(|line| format!("  {line}")));
        lines.push(String::new());
        let written = self.files.iter();
        lines.extend(written.map(|file| format!("Wrote {}.", quoted(file))));
        lines.push(match (&self.files[..], self.symbols) {
            ([], _) => "There is no test to write.".into(),
            (_, Some(_)) => format!(
                "It is the whole suite: use it with --suite {}",
                quoted(self.out)
            ),
            (_, None) => format!(
                "Copy the classes among the project's tests, or use them with --add-suite {}",
                quoted(self.out)
            ),
        });
        lines.join("\n")
    }

    fn cost(&self) -> Vec<String> {
        let cost = &self.hardened.cost;
        let unit = if self.symbols.is_some() {
            "input"
        } else {
            "call"
        };
        let mut lines = vec![format!(
            "\n{BOLD}Added {} and {}{BOLD:#} in {}, in {:.2} s.",
            counted(cost.added_tests, "test"),
            counted(cost.added_length, unit),
            counted(self.rounds, "round"),
            self.seconds
        )];
        let round = |(round, number): (&Round, usize)| {
            format!(
                "  Round {number}: {} and {} killed, for {} and {}.",
                counted(round.foms, "surviving FOM"),
                counted(round.homs, "subtle HOM"),
                counted(round.added_tests, "new test"),
                counted(round.added_length, unit)
            )
        };
        lines.extend(self.hardened.by_round.iter().zip(1..).map(round));
        if let Some((before, now)) = cost.length_before.zip(self.symbols) {
            lines.push(format!(
                "  The suite has {}, {} of them extended, and {}: {:.2} times as many as before.",
                counted(self.tests, "test"),
                count(cost.extended_tests),
                counted(now, "input"),
                now as f64 / before.max(1) as f64
            ));
        }
        lines
    }

    fn guarantees(&self) -> Vec<String> {
        let hardened = &self.hardened;
        let mut lines = vec![format!("The run's FOMs: {}", score(&hardened.first_order))];
        if let Some(others) = &hardened.other_operators {
            let operators = others.operators.join(", ");
            lines.push(format!("The FOMs of {operators}: {}", score(others)));
        }
        let scope = match hardened.complete_to_degree {
            ..2 => "Of the run's finds".into(),
            degree => {
                format!("Of the run's finds and all minimal subtle HOMs up to degree {degree}")
            }
        };
        lines.push(match (hardened.equivalent_homs, hardened.remaining_homs) {
            (0, 0) if self.max_degree == 1 && self.finds == 0 => {
                "No HOM was looked for; --max-degree 2 does that.".into()
            }
            (0, 0) => format!("{scope}, none survives."),
            (equivalent, 0) => format!(
                "{scope}, only equivalent ones survive: {}.",
                count(equivalent)
            ),
            (equivalent, open) => format!(
                "{scope}, these survive: {} equivalent, {} undecided.",
                count(equivalent),
                count(open)
            ),
        });
        if hardened.complete_to_degree < self.max_degree {
            lines.push(format!(
                "The last search reached its limit on finds, so there may be more of degree {}.",
                hardened.complete_to_degree + 1
            ));
        } else if self.max_degree > 1 {
            lines.push("Nothing is promised of higher degrees, or of HOMs that hold a surviving FOM or HOM.".into());
        }
        if self.remaining > 0 {
            let named = hardened.remaining_mutants.iter().take(NAMED);
            lines.push(format!(
                "Undecided, with neither a killing test nor a proof of equivalence: {}. --json lists them; the first:",
                counted(self.remaining, "mutant")
            ));
            lines.extend(named.map(|mutant| format!("  {}", mutant.foms.join("+"))));
        }
        lines.extend(hardened.extra_state.as_ref().map(extra_state));
        lines
    }
}

fn score(score: &FomScore) -> String {
    format!(
        "{} killed, {} equivalent, {} undecided.",
        count(score.killed),
        count(score.equivalent),
        count(score.survived)
    )
}

fn extra_state(score: &FomScore) -> String {
    let advice = if score.survived > 0 {
        "The suite is not complete for one more state; --operators extra-state kills the rest."
    } else {
        "That does not prove it complete for one more state, as `tests --extra-states 1` is."
    };
    format!(
        "The extra-state score is {}: {} of {} killable FOMs{}.\n  {advice}",
        percent(score.mutation_score),
        count(score.killed),
        count(score.foms - score.equivalent),
        if score.sampled { " in a sample" } else { "" }
    )
}
