//! What the machine or its user does to a command is never a kill.

use super::fixture::{Fixture, exits, json};
use std::process::{Command, Stdio};
use std::time::Duration;

/// A project whose test runs a shell command on the mutant to `false`, and then needs another class.
fn running_on_a_mutant(script: &str) -> Fixture {
    let fixture = Fixture::empty();
    fixture.write(
        "project/src/Echo.java",
        "class Echo { static boolean of(boolean it) { return it; } } class Late {}",
    );
    let test = r#"public class EchoTest { @org.junit.Test public void echoes() throws Exception {
        if (!Echo.of(true)) {
            new ProcessBuilder("sh", "-c", "SCRIPT").start().waitFor();
            Thread.sleep(500);
            Class.forName("Late");
        } } }"#;
    fixture.write("project/test/EchoTest.java", test.replace("SCRIPT", script));
    fixture
}

#[test]
fn a_worker_that_is_always_ended_by_a_signal_is_an_error() {
    for signal in ["TERM", "KILL"] {
        let fixture = running_on_a_mutant(&format!("kill -{signal} $PPID"));
        let said = exits(1, &mut fixture.on_subject("score", &["--operators", "BVR"]));
        assert!(said.contains("killed from outside"), "{said}");
    }
}

#[test]
fn a_cache_that_is_deleted_while_in_use_is_an_error() {
    let fixture = running_on_a_mutant(r#"rm -r \"${FIXTURE_NOTES:?}/cache/builds\""#);
    let mut score = fixture.on_subject("score", &["--operators", "BVR"]);
    let said = exits(1, score.env("HOMHUNT_CACHE", fixture.path("notes/cache")));
    assert!(said.contains("cache was deleted"), "{said}");
}

#[test]
fn whatever_is_damaged_in_the_cache_is_rebuilt() {
    let fixture = Fixture::named("failing-tests");
    let (cache, runs) = (fixture.path("cache"), std::cell::Cell::new(0));
    let score = || {
        let out = format!("run-{}", runs.replace(runs.get() + 1));
        let mut command = fixture.on_subject("score", &["--operators", "AORB", "--out", &out]);
        json(command.env("HOMHUNT_CACHE", &cache));
        std::fs::read_to_string(fixture.path(&out).join("kill-matrix.csv")).unwrap()
    };
    let whole = score();
    assert!(whole.contains("assertion"));
    let flip = |bytes: &mut Vec<u8>| {
        let middle = bytes.len() / 2;
        bytes
            .get_mut(middle)
            .map(|byte| *byte ^= 1)
            .unwrap_or_default()
    };
    for damage in [flip, Vec::clear] {
        let files = homhunt_java::files::under(&cache).unwrap();
        for file in files.iter().filter(|file| !file.ends_with("homhunt.seal")) {
            let mut bytes = std::fs::read(file).unwrap();
            damage(&mut bytes);
            std::fs::write(file, bytes).unwrap();
        }
        assert_eq!(score(), whole);
    }
}

#[test]
fn a_path_with_accents_works_in_the_c_locale() {
    let fixture = running_on_a_mutant("true");
    let (project, temporary) = (fixture.path("prój é"), fixture.path("tmp/ü"));
    std::fs::rename(fixture.path("project"), &project).unwrap();
    std::fs::create_dir(&temporary).unwrap();
    let mut score = fixture.homhunt(&[
        "score",
        "prój é",
        "--sources",
        "prój é/src",
        "--test-sources",
        "prój é/test",
    ]);
    score
        .args(["--operators", "BVR"])
        .env("LC_ALL", "C")
        .env("TMPDIR", temporary);
    assert_eq!(json(&mut score)["foms"], 2);
}

#[test]
fn ctrl_c_while_witnesses_are_looked_for_keeps_the_finds_and_leaves_no_temporary_folder() {
    let fixture = Fixture::maven("subjects/roman", "");
    let flags = ["--operators", "ROR,COI", "--effort", "1000", "--out", "run"];
    let mut search = fixture.on_subject("search", &flags);
    let mut search = search
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    // The file of the finds is begun once the search proper has ended.
    let is_begun = || {
        fixture
            .path("run")
            .read_dir()
            .is_ok_and(|files| files.count() > 1)
    };
    while !is_begun() && search.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(20));
    }
    Command::new("sh")
        .args(["-c", &format!("kill -INT {}", search.id())])
        .status()
        .unwrap();
    assert_eq!(search.wait().unwrap().code(), Some(130));
    let read = |name| std::fs::read_to_string(fixture.path("run").join(name)).unwrap();
    assert!(
        read("homs.jsonl").contains("undecided")
            && read("run.json").contains(r#""complete": false"#)
    );
    assert_eq!(fixture.path("tmp").read_dir().unwrap().count(), 0);
}
