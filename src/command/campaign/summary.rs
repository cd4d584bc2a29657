//! A campaign's table of means, for a terminal.

use crate::campaign::{CampaignSummary, Plan, TrialRow};
use crate::command::describe;
use crate::text::{BOLD, counted, printable, quoted};

pub fn text(plan: &Plan, summary: &CampaignSummary) -> String {
    let (noun, mut lines) = (plan.settings.objective.noun(), Vec::new());
    let budget = counted(plan.settings.budget.unwrap_or(0), "HOM");
    lines.push(format!(
        "Mean {noun}s in {} of {budget} each, to degree {}.",
        counted(plan.trials, "trial"),
        plan.settings.max_degree
    ));
    let width = plan
        .strategies
        .iter()
        .map(|each| each.name.chars().count())
        .max()
        .unwrap_or(0)
        .max(8);
    let by_subject = summary
        .trials
        .chunks(plan.trials as usize * plan.strategies.len());
    for ((planned, reference), trials) in
        plan.subjects.iter().zip(&summary.subjects).zip(by_subject)
    {
        lines.push(format!(
            "\n{BOLD}{}{BOLD:#}: {}",
            printable(&planned.name),
            planned.overview.size
        ));
        lines.push(describe::first_order(&reference.first_order));
        if reference.complete_to_degree >= 2 {
            lines.push(format!(
                "  Up to degree {} there are {}.{}",
                reference.complete_to_degree,
                counted(reference.counts.minimal, &format!("minimal {noun}")),
                if plan.settings.max_degree > reference.complete_to_degree {
                    " The trials count higher degrees too."
                } else {
                    ""
                }
            ));
        }
        lines.push(format!(
            "  {:width$}{:>12}{:>12}{:>12}{:>12}{:>12}",
            "strategy", "explored", "found", "minimal", "killable", "undecided"
        ));
        for (strategy, trials) in plan
            .strategies
            .iter()
            .zip(trials.chunks(plan.trials as usize))
        {
            let mean = |value: fn(&TrialRow) -> u64| {
                format!(
                    "{:>12.1}",
                    trials.iter().map(value).sum::<u64>() as f64 / trials.len() as f64
                )
            };
            let means = [
                mean(|row| row.explored),
                mean(|row| row.found),
                mean(|row| row.minimal),
                mean(|row| row.killable),
                mean(|row| row.undecided),
            ];
            let line = format!(
                "  {:width$}{}  {}",
                printable(&strategy.name),
                means.concat(),
                strategy.remarks(trials.iter())
            );
            lines.push(line.trim_end().into());
        }
    }
    lines.push(format!(
        "\nEach trial is a row of {}.",
        quoted(&summary.run.join("trials.csv"))
    ));
    lines.join("\n")
}
