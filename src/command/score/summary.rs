//! A score, as JSON and for a person.

use super::homs::HomScore;
use crate::command::describe;
use crate::comparison::Efficiency;
use crate::document::Cell;
use crate::subject::Subject;
use crate::tally::Tally;
use crate::text::{BOLD, brief, count, counted, percent, quoted};
use homhunt_search::FomId;
use serde::Serialize;
use std::path::PathBuf;

/// The number of survivors to show.
const SHOWN: usize = 10;

#[derive(Serialize)]
pub struct ScoreSummary {
    pub run: PathBuf,
    pub subject: String,
    pub operators: Vec<String>,
    pub tests: usize,
    pub symbols: Option<u64>,
    #[serde(flatten)]
    pub total: Tally,
    #[serde(flatten)]
    pub efficiency: Efficiency,
    pub reset_cost: Option<f64>,
    #[serde(flatten)]
    pub homs: HomScore,
    pub by_operator: Vec<OperatorRow>,
    pub lists_every_fom: bool,
    pub notes: Vec<String>,
    pub details: serde_json::Map<String, serde_json::Value>,
}

#[derive(Serialize)]
pub struct OperatorRow {
    pub operator: String,
    #[serde(flatten)]
    pub tally: Tally,
}

pub fn text(
    summary: &ScoreSummary,
    subject: &dyn Subject,
    survivors: &[FomId],
    by_file: &[String],
) -> String {
    let mut lines = describe::subject(subject.overview(), &summary.notes);
    let line = |name: &str, cells: [String; 7]| {
        format!(
            "  {name:<19}{}",
            cells.map(|cell| format!("{cell:>12}")).concat()
        )
    };
    let row = |name: &str, tally: &Tally| {
        let [foms, killed, survived, equivalent, redundant] = [
            tally.foms,
            tally.killed,
            tally.survived,
            tally.equivalent,
            tally.redundant,
        ]
        .map(count);
        line(
            name,
            [
                foms,
                killed,
                survived,
                equivalent,
                redundant,
                percent(tally.fdr),
                percent(tally.mutation_score),
            ],
        )
    };
    lines.push(format!(
        "\n{}",
        line(
            "operator",
            [
                "FOMs",
                "killed",
                "survived",
                "equivalent",
                "redundant",
                "FDR",
                "score"
            ]
            .map(String::from)
        )
    ));
    lines.extend(
        summary
            .by_operator
            .iter()
            .filter(|each| each.tally.foms > 0)
            .map(|each| row(&each.operator, &each.tally)),
    );
    lines.push(row("all", &summary.total));
    let total = &summary.total;
    lines.push(format!(
        "\n{BOLD}Mutation score {}{BOLD:#}: the suite kills {} of the {} not proven equivalent.",
        percent(total.mutation_score),
        count(total.killed),
        counted(total.foms - total.equivalent, "FOM")
    ));
    lines.extend(
        summary
            .reset_cost
            .map(|reset_cost| efficiency(&summary.efficiency, reset_cost)),
    );
    if let HomScore {
        homs: Some(homs),
        homs_killed: Some(killed),
        homs_equivalent: Some(equivalent),
        homs_same_suite,
    } = summary.homs
    {
        lines.push(format!(
            "It kills {} of the run's {}. Of those left, {} are equivalent.",
            count(killed),
            counted(homs, "HOM"),
            count(equivalent)
        ));
        if homs_same_suite == Some(true) {
            lines.push(
                "This is the suite that the run searched against, so that says nothing new.".into(),
            );
        }
    }
    lines.extend_from_slice(by_file);
    if let Some(&first) = survivors.first() {
        lines.push(format!(
            "\nThe first of {}:",
            counted(total.survived, "survivor")
        ));
        for info in survivors.iter().take(SHOWN).map(|&fom| subject.fom(fom)) {
            let [location, original, replacement] =
                [&info.location, &info.original, &info.replacement].map(|text| brief(text, 100));
            lines.push(format!(
                "  {} at {location}: [{original}] becomes [{replacement}]",
                info.operator
            ));
        }
        lines.push(format!(
            "\n{BOLD}Next{BOLD:#}\n  homhunt show {} {}",
            quoted(&summary.run),
            subject.fom_id(first)
        ));
    } else {
        lines.push(format!("The results are in {}.", quoted(&summary.run)));
    }
    lines.join("\n")
}

/// A machine's FDR for each thing that its suite costs.
fn efficiency(efficiency: &Efficiency, reset_cost: f64) -> String {
    let shown = |number| Cell::Number(number).shown();
    let cost = Cell::amount(efficiency.cost.unwrap_or(0.0)).shown();
    let seconds = efficiency.generation_seconds.map(shown).unwrap_or_default();
    let ratios = [
        (efficiency.fdr_per_test, "FDR/|TC|", String::new()),
        (efficiency.fdr_per_symbol, "FDR/|TS|", String::new()),
        (
            efficiency.fdr_per_cost,
            "FDR/cost",
            format!(" (|TS| + {reset_cost}·|TC| = {cost})"),
        ),
        (
            efficiency.fdr_per_second,
            "FDR/TIME",
            format!(" (generated in {seconds} s)"),
        ),
    ];
    let known = ratios
        .into_iter()
        .filter_map(|(ratio, name, detail)| Some(format!("{name} {}{detail}", shown(ratio?))));
    known.collect::<Vec<_>>().join(", ")
}
