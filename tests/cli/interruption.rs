//! Ctrl-C, `kill -9` and a full disk.

use crate::campaign::SMALL;
use crate::sandbox::{HOMHUNT, Sandbox};
use rand::{RngExt, SeedableRng};
use std::process::{Command, Stdio};
use std::time::Duration;

#[test]
fn ctrl_c_keeps_what_was_found_and_marks_the_run_incomplete() {
    let sandbox = Sandbox::new();
    // No signal says when the search has its first find, so the wait grows until it has.
    for wait in (0..8).map(|doublings| 250 << doublings) {
        let line = format!(
            "search microwave.dot --strategy random --budget 100000000 --max-degree 3 --out {wait} --json"
        );
        let child = sandbox
            .command(&line)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        std::thread::sleep(Duration::from_millis(wait));
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -INT {}", child.id())])
                .status()
                .unwrap()
                .success()
        );
        let output = child.wait_with_output().unwrap();
        let Ok(summary) = serde_json::from_slice::<serde_json::Value>(&output.stdout) else {
            continue;
        };
        if summary["subtle"] == 0 {
            continue;
        }
        assert_eq!(
            (output.status.code(), &summary["ending"]),
            (Some(130), &"interrupted".into())
        );
        assert_eq!(
            summary["subtle"],
            sandbox.lines(&format!("{wait}/homs.jsonl")).len()
        );
        assert!(
            sandbox
                .read(&format!("{wait}/run.json"))
                .contains("\"complete\": false")
        );
        assert_eq!(
            sandbox.json(&format!("verify {wait} --sample 50"))["mismatches"],
            0
        );
        return;
    }
    panic!("no interrupted search had a find");
}

#[test]
fn a_campaign_killed_at_twenty_random_moments_ends_with_the_same_trials() {
    let sandbox = Sandbox::new();
    let line = "campaign turnstile.dot microwave.dot --trials 6 --budget 1500 --out";
    sandbox.text(&format!("{line} whole"));
    let done = || {
        walkdir::WalkDir::new(sandbox.path("killed"))
            .into_iter()
            .flatten()
            .count()
    };
    let (rng, mut kills) = (&mut homhunt::search::Rng::seed_from_u64(0), 0);
    while kills < 20 {
        // Each is killed a random moment after it has begun to write.
        let before = done();
        let mut child = sandbox
            .command(&format!("{line} killed"))
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        while done() <= before && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(1));
        }
        std::thread::sleep(Duration::from_micros(rng.random_range(0..8000)));
        child.kill().unwrap();
        match child.wait().unwrap().code() {
            None => kills += 1,
            Some(code) => {
                assert_eq!(
                    (code, sandbox.read("killed/trials.csv")),
                    (0, sandbox.read("whole/trials.csv"))
                );
                std::fs::remove_dir_all(sandbox.path("killed")).unwrap();
            }
        }
    }
    sandbox.text(&format!("{line} killed"));
    assert_eq!(
        sandbox.read("killed/trials.csv"),
        sandbox.read("whole/trials.csv")
    );
    assert_eq!(sandbox.json("verify killed --sample 20")["mismatches"], 0);
}

/// Runs homhunt where no file may grow past about 16 to 32 KB, by the shell's block size.
fn with_little_room(sandbox: &Sandbox, line: &str) -> String {
    let script = format!("trap '' XFSZ; ulimit -f 32; exec \"$0\" {line}");
    let output = Command::new("sh")
        .args(["-c", &script, HOMHUNT])
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_full_disk_is_an_error_that_leaves_no_half_file_and_loses_no_trial() {
    let sandbox = Sandbox::new();
    assert!(with_little_room(&sandbox, "search microwave.dot --out run").contains("cannot write"));
    assert!(!sandbox.path("run/run.json").exists() && !sandbox.path("run/mutants.jsonl").exists());

    let line = format!("campaign microwave.dot {SMALL} --out");
    sandbox.text(&format!("{line} full --shard 2/2"));
    let finished = sandbox.read("full/subjects/microwave/trials/exact-1.json");
    assert!(with_little_room(&sandbox, &format!("{line} full")).contains("cannot write"));
    sandbox.text(&format!("{line} full"));
    sandbox.text(&format!("{line} whole"));
    assert_eq!(
        sandbox.read("full/subjects/microwave/trials/exact-1.json"),
        finished
    );
    assert_eq!(
        sandbox.read("full/trials.csv"),
        sandbox.read("whole/trials.csv")
    );
}
