//! No run may affect another, the worker, or the user's files.

use super::fixture::{Fixture, killed_by};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

#[test]
fn a_mutant_in_a_static_initialiser_or_cache_reaches_every_test_that_depends_on_it() {
    let fixture = Fixture::named("static-initialiser");
    let scored = fixture.verified(&["--operators", "AORB"]);
    assert_eq!(
        scored.killers("n * n"),
        ["firstRead", "firstTotal", "secondRead", "secondTotal"]
    );
    assert_eq!(
        scored.killers("cached = SQUARES"),
        ["firstTotal", "secondTotal"]
    );
    assert_eq!(scored.killers("half + half"), ["coin", "purse"]);
}

#[test]
fn static_state_properties_and_the_locale_do_not_outlast_a_run() {
    let fixture = Fixture::named("global-state");
    let scored = fixture.verified(&["--operators", "SDL"]);
    assert_eq!(scored.summary["tests"], 8);
    assert_eq!(scored.killers("issued++"), ["firstTicket", "secondTicket"]);
    assert!(scored.killers("clearProperty").is_empty());
    assert!(scored.killers("setDefault(before)").is_empty());
}

#[test]
fn endless_loops_and_recursion_are_stopped_by_steps_even_through_a_catch() {
    let fixture = Fixture::named("endless");
    let scored = fixture.score(&["--operators", "AORB"]);
    let findings = scored.verify(&["--all"]);
    assert!(scored.reasons("n + 1").contains("steps"));
    assert_eq!(scored.killers("depth(n - 1)"), ["recursion"]);
    assert!(scored.reasons("n = n / 2").contains("steps"));
    assert!(!scored.read("kill-matrix.csv").contains("timeout"));
    // These end after millions of rounds where the original takes two.
    let late = scored
        .foms_on("9_000_000")
        .into_iter()
        .filter(|fom| fom["status"] == "killed");
    let late: Vec<_> = late.map(|fom| fom["id"].clone()).collect();
    assert!(!late.is_empty());
    assert!(late.iter().all(|id| {
        findings["step_budget_kills"]
            .as_array()
            .unwrap()
            .contains(id)
    }));
}

#[test]
fn an_exit_a_halt_or_runaway_allocation_is_blamed_on_its_run_alone() {
    let fixture = Fixture::named("dying-jvm");
    let scored = fixture.verified(&["--operators", "COD"]);
    assert_eq!(scored.killers("!fine"), ["exitFirst", "exitSecond"]);
    assert_eq!(scored.killers("!sound"), ["halt"]);
    assert_eq!(scored.killers("!enough"), ["memory"]);
    assert!(scored.reasons("!fine").contains("exit"));
    assert!(scored.reasons("!enough").contains("memory"));
}

#[test]
fn tests_and_mutants_write_and_delete_only_in_a_private_copy() {
    let fixture = Fixture::named("files");
    let scored = fixture.verified(&["--operators", "BVR"]);
    assert_eq!(scored.summary["tests"], 3);
    // One mutant deletes the data, which no later run may miss.
    assert!(scored.killers("(consume)").is_empty());
    assert_eq!(
        scored
            .foms_on("&& sound")
            .iter()
            .map(killed_by)
            .filter(Vec::is_empty)
            .count(),
        1
    );
    assert_eq!(fixture.path("tmp").read_dir().unwrap().count(), 0);
}

#[test]
fn tests_that_print_read_or_close_the_standard_streams_do_no_harm() {
    let fixture = Fixture::named("standard-streams");
    let scored = fixture.verified(&["--operators", "BVR"]);
    assert_eq!(scored.summary["tests"], 3);
    assert_eq!(scored.killers("return answer"), ["prints"]);
    assert_eq!(scored.killers("&& really"), ["reads"]);
}

/// The JVMs in which the fixture's tests have run.
fn process_ids(notes: &Path) -> Vec<String> {
    let files = notes.read_dir().unwrap();
    files
        .map(|file| file.unwrap().file_name().into_string().unwrap())
        .collect()
}

fn is_running(id: &str) -> bool {
    let state = Command::new("ps")
        .args(["-o", "state=", "-p", id])
        .output()
        .unwrap()
        .stdout;
    state
        .trim_ascii()
        .first()
        .is_some_and(|&state| state != b'Z')
}

fn eventually(what: &str, holds: impl Fn() -> bool) {
    for _ in 0..3000 {
        if holds() {
            return;
        }
        std::thread::sleep(Duration::from_millis(100));
    }
    panic!("it never happened that {what}");
}

#[test]
fn threads_that_tests_leave_running_keep_no_jvm_alive() {
    let fixture = Fixture::named("threads");
    let scored = fixture.verified(&["--operators", "BVR", "--test-filter", "Background"]);
    assert_eq!(
        scored.killers("seen[0] = value"),
        ["reachesASiteOnAnotherThread"]
    );
    let jvms = process_ids(&fixture.path("notes"));
    assert!(!jvms.is_empty());
    eventually("every JVM ended", || !jvms.iter().any(|id| is_running(id)));
}

#[test]
fn no_jvm_outlives_a_killed_homhunt() {
    let fixture = Fixture::named("threads");
    let mut score = fixture.on_subject("score", &["--test-filter", "Stuck"]);
    let mut homhunt = score
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let jvms = || process_ids(&fixture.path("notes"));
    eventually("the test started", || !jvms().is_empty());
    assert!(jvms().iter().any(|id| is_running(id)));
    homhunt.kill().unwrap();
    homhunt.wait().unwrap();
    eventually("every JVM ended", || {
        !jvms().iter().any(|id| is_running(id))
    });
}

#[test]
fn the_private_folders_have_paths_of_the_same_length_by_both_routes() {
    let fixture = Fixture::named("private-path");
    let scored = fixture.verified(&["--operators", "BVR"]);
    assert_eq!(scored.summary["killed"], 1);
}
