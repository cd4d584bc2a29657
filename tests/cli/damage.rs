//! Run folders whose files were changed at random. `DAMAGE_ROUNDS` and `DAMAGE_SEED` make it a long hunt.

use crate::sandbox::Sandbox;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use std::ops::Range;

const MAKERS: [(&str, &str); 4] = [
    ("search", "search turnstile.dot --out search"),
    ("score", "score turnstile.dot --out score"),
    (
        "composed",
        "compose search --max-degree 4 --budget 20 --out composed",
    ),
    (
        "campaign",
        "campaign turnstile.dot --trials 2 --budget 40 --strategies exact,random --out campaign",
    ),
];

const READERS: [&str; 8] = [
    "report RUN --out OUT",
    "verify RUN",
    "show RUN FIND",
    "export RUN --to OUT",
    "compose RUN --budget 20 --out OUT",
    "harden RUN --out OUT",
    "merge RUN --out OUT",
    "score turnstile.dot --homs RUN --out OUT",
];

/// The JSON pointer of each part of a value.
fn pointers(value: &Value, at: &str, all: &mut Vec<String>) {
    all.push(at.into());
    match value {
        Value::Array(items) => (items.iter().enumerate())
            .for_each(|(key, it)| pointers(it, &format!("{at}/{key}"), all)),
        Value::Object(fields) => {
            (fields.iter()).for_each(|(key, it)| pointers(it, &format!("{at}/{key}"), all))
        }
        _ => {}
    }
}

/// Mostly a value of the same type, which gets past the parser.
fn other(value: &Value, rng: &mut ChaCha8Rng) -> Value {
    let choices = match value {
        _ if rng.random_ratio(1, 10) => json!([null, [], {}, "", 0]),
        Value::Number(_) => json!([0, 1, 2, 7, 65, 99_999, u32::MAX, u64::MAX, -1, 1e308]),
        Value::String(_) => json!([
            "",
            "x",
            "0 99999",
            "3 3",
            "7",
            "é",
            "..",
            "killed",
            "equivalent",
            "full",
            "exact",
            "java",
            "score",
            "split.locked.coin"
        ]),
        Value::Bool(it) => json!([!it]),
        Value::Array(it) => json!([[], it[..it.len().min(1)], ([&it[..], it].concat())]),
        Value::Object(_) => json!([{}, {"0": 1}, {"99999": 1}]),
        Value::Null => json!([0, 1, "x", ["x"]]),
    };
    choices.as_array().unwrap().choose(rng).unwrap().clone()
}

fn change_json(text: &str, rng: &mut ChaCha8Rng) -> Option<String> {
    let (mut document, mut all) = (serde_json::from_str(text).ok()?, Vec::new());
    pointers(&document, "", &mut all);
    let part = document.pointer_mut(all.choose(rng)?)?;
    *part = other(part, rng);
    Some(document.to_string())
}

fn change_cell(line: &str, rng: &mut ChaCha8Rng) -> String {
    let mut cells: Vec<String> = line.split(',').map(Into::into).collect();
    let at = rng.random_range(0..cells.len());
    let value = serde_json::from_str(&cells[at]).unwrap_or(json!(""));
    cells[at] = other(&value, rng).to_string();
    cells.join(",")
}

fn damage(text: &str, rng: &mut ChaCha8Rng) -> String {
    let mut lines: Vec<String> = text.lines().map(Into::into).collect();
    lines.push(String::new());
    let at = rng.random_range(0..lines.len());
    match rng.random_range(0..12) {
        0 => lines.truncate(at),
        1 => lines.insert(at, lines[at].clone()),
        2 => drop(lines.remove(at)),
        _ => match change_json(text, rng) {
            Some(document) => return document,
            None => {
                lines[at] =
                    change_json(&lines[at], rng).unwrap_or_else(|| change_cell(&lines[at], rng))
            }
        },
    }
    lines.join("\n")
}

/// Damages one file in each round, and gives how many commands refused it or found a mismatch.
fn hunt(rounds: Range<u64>) -> usize {
    let (sandbox, mut refusals, mut crashes) = (Sandbox::new(), 0, Vec::new());
    MAKERS
        .iter()
        .for_each(|(_, maker)| drop(sandbox.text(maker)));
    let find = sandbox.lines("search/homs.jsonl")[0]["id"].clone();
    for round in rounds {
        let rng = &mut ChaCha8Rng::seed_from_u64(round);
        let run = MAKERS.choose(rng).unwrap().0;
        let files = walkdir::WalkDir::new(sandbox.path(run)).sort_by_file_name();
        let files = files.into_iter().map(|entry| entry.unwrap().into_path());
        let is_read = |path: &std::path::PathBuf| {
            let ending = path.extension().unwrap_or_default();
            ending == "json"
                || ending == "jsonl"
                || (ending == "csv" && path.to_string_lossy().contains("trials"))
        };
        let files: Vec<_> = files.filter(is_read).collect();
        let file = files.choose(rng).unwrap();
        let whole = std::fs::read_to_string(file).unwrap();
        let damaged = damage(&whole, rng);
        std::fs::write(file, &damaged).unwrap();
        for reader in READERS {
            let out = tempfile::tempdir_in(sandbox.path("")).unwrap();
            let line = reader
                .replace("RUN", run)
                .replace("FIND", find.as_str().unwrap());
            let output =
                sandbox.output(&line.replace("OUT", out.path().join("out").to_str().unwrap()));
            let said = String::from_utf8_lossy(&output.stderr);
            if !matches!(output.status.code(), Some(0 | 2 | 3 | 4)) {
                crashes.push(format!(
                    "round {round}, {file:?}, {line}: {:.300}\n{damaged:.700}",
                    said.trim()
                ));
            }
            refusals += usize::from(!output.status.success());
        }
        std::fs::write(file, whole).unwrap();
    }
    assert!(crashes.is_empty(), "{}", crashes.join("\n\n"));
    refusals
}

#[test]
fn a_run_that_is_damaged_at_random_is_read_or_refused() {
    let setting = |name, usual| std::env::var(name).map_or(usual, |it| it.parse().unwrap());
    let (first, rounds) = (setting("DAMAGE_SEED", 0), setting("DAMAGE_ROUNDS", 12));
    assert!(hunt(first..first + rounds) > 0);
}

#[test]
fn a_count_too_large_to_add_up_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.text(MAKERS[3].1);
    let huge = format!(r#""found": {}, "was":"#, u64::MAX);
    sandbox.edit(
        "campaign/subjects/turnstile/trials/exact-1.json",
        r#""found":"#,
        &huge,
    );
    sandbox.fails("report campaign", 2, "exact-1.json: a count is larger");
}
