//! The search on public models, through the command line.

use serde_json::Value;
use std::process::Command;

pub fn homhunt(arguments: &[&str]) -> Value {
    let output = Command::new(env!("CARGO_BIN_EXE_homhunt"))
        .args(arguments)
        .arg("--json")
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{arguments:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Searches a model with the defaults, and has a sample of the run verified.
fn search(model: &str) -> Value {
    let (folder, model) = (tempfile::tempdir().unwrap(), crate::folder().join(model));
    let run = folder.path().to_str().unwrap();
    let summary = homhunt(&["search", model.to_str().unwrap(), "--out", run]);
    assert_eq!(
        homhunt(&["verify", run, "--sample", "500"])["mismatches"],
        0
    );
    summary
}

#[test]
fn every_killable_subtle_pair_of_the_linux_tcp_server_has_a_split() {
    let summary = search("dot/tcp_linux_server.dot");
    assert_eq!(
        (&summary["foms"], &summary["survived"]),
        (&66_678.into(), &0.into())
    );
    assert!(summary["killable"].as_u64() > Some(10_000));
    assert_eq!(summary["killable_by_splits"]["1"], summary["killable"]);
}

#[test]
fn partial_moore_unminimised_and_dont_care_models_are_searched_and_verify() {
    for model in [
        "dot/xray_pcs1.dot",
        "dot/radio_graphviz_quoted.dot",
        "dot/moore_coffee.dot",
        "fsm/Mealy_U7.fsm",
        "kiss2/lion.kiss2",
        "kiss2/ex5.kiss2",
    ] {
        let summary = search(model);
        assert_eq!(
            summary["survived"], summary["survived_equivalent"],
            "{model}"
        );
    }
}
