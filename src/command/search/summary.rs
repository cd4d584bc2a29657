//! A search's result for someone who has never seen the tool.

use super::examples::{Examples, Group};
use crate::command::describe;
use crate::run::SearchSummary;
use crate::settings::{ObjectiveName, Settings};
use crate::subject::Subject;
use crate::text::{BOLD, brief, count, counted, quoted};
use homhunt_search::Ending;
use std::collections::BTreeMap;

/// The number of groups of finds to show.
const SHOWN: usize = 3;

pub fn text(
    summary: &SearchSummary,
    settings: &Settings,
    subject: &dyn Subject,
    examples: Examples<'_>,
) -> String {
    let mut lines = describe::subject(subject.overview(), &summary.notes);
    lines.push(describe::first_order(&summary.first_order));
    let (counts, noun) = (&summary.counts, summary.objective.noun());
    let meaning = match summary.objective {
        ObjectiveName::Subtle => "combinations of those FOMs that no test kills",
        ObjectiveName::StronglySubsuming => {
            "combinations of those FOMs whose killers kill each of them"
        }
    };
    lines.push(format!(
        "\n{BOLD}{}{BOLD:#} ({meaning}), {} minimal.",
        counted(counts.found, noun),
        count(counts.minimal)
    ));
    lines.push(format!(
        "  `{}` tried {} in {:.2} s. {}",
        summary.strategy,
        counted(summary.explored, "HOM"),
        summary.seconds,
        completeness(summary, settings)
    ));
    if counts.found > 0 {
        let [killable, equivalent, undecided] =
            [counts.killable, counts.equivalent, counts.undecided].map(count);
        let by = if summary.subtle.is_some() {
            " by a test that the suite lacks"
        } else {
            ""
        };
        lines.push(if counts.undecided == counts.found {
            "  Verdicts: all undecided. Another test may kill them, or they may be equivalent.".into()
        } else {
            format!("  Verdicts: {killable} killable{by}, {equivalent} equivalent, {undecided} undecided.")
        });
        if settings.max_degree > 2 {
            lines.push(breakdown(
                "degree",
                &counts.found_by_degree,
                &counts.minimal_by_degree,
            ));
        }
        if summary.first_order.latent > 0 {
            lines.push(breakdown(
                "number of splits",
                &counts.found_by_splits,
                &counts.minimal_by_splits,
            ));
        }
    }
    let groups = examples.into_groups();
    if !groups.is_empty() {
        lines.push(format!(
            "\nThey lie on {} of sites. The first {}:",
            counted(groups.len(), "set"),
            groups.len().min(SHOWN)
        ));
        groups
            .iter()
            .take(SHOWN)
            .for_each(|group| show(group, subject, &mut lines));
    }
    let run = quoted(&summary.run);
    lines.push(format!("\n{BOLD}Next{BOLD:#}"));
    lines.push(match groups.first() {
        Some(first) => format!("  homhunt show {run} {}", first.id),
        None => format!(
            "  search again with --max-degree {}, or with other tests",
            settings.max_degree + 1
        ),
    });
    lines.push(format!("  homhunt verify {run}"));
    lines.join("\n")
}

fn completeness(summary: &SearchSummary, settings: &Settings) -> String {
    let ending = match summary.ending {
        Ending::Exhausted => "",
        Ending::Budget => "It spent its budget. ",
        Ending::Stalled => "It stalled: it proposed nothing new for a long time. ",
        Ending::FindLimit => "It stopped at the limit on finds (--max-finds). ",
        Ending::Interrupted => "It was interrupted, so this run is INCOMPLETE. ",
    };
    let which = if settings.objective == ObjectiveName::Subtle {
        "minimal one"
    } else {
        "one"
    };
    match summary.complete_to_degree {
        0 | 1 => format!("{ending}There may be more."),
        degree => format!("{ending}The list has every {which} up to degree {degree}."),
    }
}

fn breakdown(by: &str, found: &BTreeMap<String, u64>, minimal: &BTreeMap<String, u64>) -> String {
    let mut keys: Vec<&String> = found.keys().collect();
    keys.sort_by_key(|key| key.len());
    let part = |key: &String| {
        format!(
            "{key}: {} ({} minimal)",
            count(found[key]),
            count(minimal.get(key).copied().unwrap_or(0))
        )
    };
    format!(
        "  By {by}: {}.",
        keys.into_iter().map(part).collect::<Vec<_>>().join("; ")
    )
}

fn show(group: &Group, subject: &dyn Subject, lines: &mut Vec<String>) {
    let more = if group.finds > 1 {
        format!(" (and {} more on these sites)", count(group.finds - 1))
    } else {
        String::new()
    };
    lines.push(format!("\n  {BOLD}{}{BOLD:#}{more}", group.id));
    for info in group.hom.iter().map(|&fom| subject.fom(fom)) {
        let [original, replacement] =
            [&info.original, &info.replacement].map(|text| brief(text, 70));
        lines.push(format!(
            "    {} at {}: [{original}] becomes [{replacement}]",
            info.operator,
            brief(&info.location, 100)
        ));
    }
    if let Ok(verdict) = subject.verdict(&group.hom) {
        lines.extend(
            describe::verdict(&verdict)
                .lines()
                .map(|line| format!("    {line}")),
        );
    }
}
