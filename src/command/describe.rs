//! Sentences that several commands print.

use crate::run::FirstOrder;
use crate::subject::{Overview, Verdict};
use crate::text::{BOLD, count, counted, printable};

/// What was opened, and what a person should know about it.
pub fn subject(overview: &Overview, notes: &[String]) -> Vec<String> {
    let mut lines = vec![
        format!(
            "{BOLD}{}{BOLD:#}: {}",
            printable(&overview.name),
            overview.size
        ),
        format!("  Suite: {}", printable(&overview.suite)),
    ];
    if !overview.operators.is_empty() {
        lines.push(format!("  Operators: {}", overview.operators.join(", ")));
    }
    lines.extend(
        notes
            .iter()
            .map(|note| format!("  Note: {}", printable(note))),
    );
    lines
}

/// What the suite does to the FOMs, and so what HOMs are built from.
pub fn first_order(counts: &FirstOrder) -> String {
    let latent = match counts.latent {
        0 => String::new(),
        latent => format!(", {} harmless alone", counted(latent, "split")),
    };
    let proven = match counts.survived_equivalent {
        0 => String::new(),
        proven => format!(" ({} of them equivalent)", count(proven)),
    };
    format!(
        "  Single faults (FOMs): {}; {} killed{latent}, {} survived and left out{proven}",
        count(counts.foms),
        count(counts.killed),
        count(counts.survived)
    )
}

/// A verdict, on one or two lines.
pub fn verdict(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Killable {
            witness,
            expected,
            actual,
        } => {
            let steps: Vec<String> = witness.iter().map(|step| printable(step)).collect();
            // A program's steps are statements, and a machine's are inputs.
            let is_code = steps
                .first()
                .is_some_and(|it| it.ends_with(';') || it == "try {");
            format!(
                "killed by the test:{}\nwhich should end in {}, and ends in {}",
                if is_code {
                    format!("\n    {}", steps.join("\n    "))
                } else {
                    format!(" {}", steps.join("  "))
                },
                printable(expected),
                printable(actual)
            )
        }
        Verdict::Equivalent { proof } => {
            format!("equivalent: no test can kill it (proof: {proof})")
        }
        Verdict::Undecided => {
            "undecided: neither a killing test nor a proof of equivalence is known".into()
        }
    }
}
