//! The programs in `examples/`.

use crate::sandbox::{Sandbox, project};
use std::process::Command;

fn run(example: &str, arguments: &[&str]) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    let output = cargo
        .args(["run", "-q", "--example", example, "--"])
        .args(arguments)
        .current_dir(project(""))
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_target_of_ones_own_is_searched() {
    // One more before a doubling, and two less after it.
    assert!(run("own_target", &[]).contains("stage 0 +1, stage 1 -2"));
}

#[test]
fn a_strategy_of_ones_own_gets_campaigns_with_parameters_and_resume() {
    let sandbox = Sandbox::new();
    let out = sandbox.path("run");
    let arguments = [
        "campaign",
        "examples/own_strategy.toml",
        "--trials",
        "2",
        "--out",
        out.to_str().unwrap(),
        "--json",
    ];
    let [first, resumed] = [(); 2].map(|()| {
        serde_json::from_str::<serde_json::Value>(&run("own_strategy", &arguments)).unwrap()
    });
    assert_eq!(first["trials"], resumed["trials"]);
    let (cold, hot) = (&first["trials"][2], &first["trials"][4]);
    assert!(
        hot["strategy"] == "hot annealing"
            && hot["explored"] == 2000
            && hot["moves"] != cold["moves"]
    );
}
