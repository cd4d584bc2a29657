//! `score` on machines.

use crate::sandbox::Sandbox;
use serde_json::json;
use std::collections::HashSet;

#[test]
fn the_counts_are_those_of_the_kill_matrix() {
    let sandbox = Sandbox::new();
    // `b` and `c` are equivalent, so some transfers are too.
    sandbox.write("m.dot", r#"digraph { a -> b [label="x/0"]; a -> c [label="y/1"]; b -> a [label="x/1"]; b -> b [label="y/1"]; c -> a [label="x/1"]; c -> c [label="y/1"] }"#);
    sandbox.write("suite.txt", "x x y\ny y x\nx y\n");
    let summary = sandbox.json("score m.dot --suite suite.txt --out run");
    let foms = sandbox.lines("run/mutants.jsonl");
    let with = |status: &str| foms.iter().filter(|fom| fom["status"] == status).count();
    let (killed, equivalent) = (with("killed"), with("equivalent"));
    let kill_sets: HashSet<String> = foms
        .iter()
        .filter(|fom| fom["status"] == "killed")
        .map(|fom| fom["killed_by"].to_string())
        .collect();
    assert!(equivalent > 0 && with("survived") > 0);
    let expected = json!({
        "foms": foms.len(),
        "killed": killed,
        "equivalent": equivalent,
        "redundant": killed - kill_sets.len(),
        "fdr": killed as f64 / foms.len() as f64,
        "mutation_score": killed as f64 / (foms.len() - equivalent) as f64,
        "tests": 3,
        "homs": null,
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&summary[key], value, "{key}");
    }
    assert_eq!(sandbox.json("verify run")["mismatches"], 0);
}

#[test]
fn score_counts_extra_states_where_search_counts_splits() {
    let sandbox = Sandbox::new();
    let has = |command: &str, operator: &str| {
        sandbox.json(&format!("{command} turnstile.dot"))["operators"]
            .as_array()
            .unwrap()
            .contains(&json!(operator))
    };
    assert!(
        has("score", "extra-state")
            && !has("score", "split")
            && has("search", "split")
            && !has("search", "extra-state")
    );
}

#[test]
fn fail_under_exits_with_3_below_the_score_however_it_is_written() {
    let sandbox = Sandbox::new();
    for least in ["100", "100%", "1"] {
        sandbox.fails(
            &format!("score turnstile.dot --fail-under {least}"),
            3,
            "--fail-under",
        );
        assert_eq!(
            sandbox.json(&format!(
                "score turnstile.dot --extra-states 1 --fail-under {least}"
            ))["mutation_score"],
            1.0
        );
    }
    sandbox.fails(
        "score turnstile.dot --operators split --fail-under 1%",
        3,
        "n/a",
    );
}

#[test]
fn a_partial_machine_gets_an_adequate_suite_and_can_be_completed() {
    let sandbox = Sandbox::new();
    sandbox.edit(
        "turnstile.dot",
        "open -> open [label=\"refund / nothing\"];",
        "",
    );
    let summary = sandbox.json("score turnstile.dot");
    assert_eq!(
        (&summary["details"]["method"], &summary["mutation_score"]),
        (&json!("adequate"), &json!(1.0))
    );
    for how in ["error", "loop"] {
        let summary = sandbox.json(&format!(
            "score turnstile.dot --undefined {how} --operators extra-transition --out {how}"
        ));
        assert_eq!(
            (&summary["foms"], &summary["killed"]),
            (&json!(3 * 6), &json!(3 * 6))
        );
        assert_eq!(sandbox.json(&format!("verify {how}"))["mismatches"], 0);
    }
}
