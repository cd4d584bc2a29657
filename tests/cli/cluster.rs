//! Shards and `merge`. `tests/slurm.sh` runs them on real Slurm.

use crate::campaign::SMALL;
use crate::sandbox::Sandbox;
use std::process::Stdio;

fn line(flags: &str) -> String {
    format!("campaign turnstile.dot microwave.dot {SMALL} --strategies exact,genetic,local {flags}")
}

#[test]
fn shards_in_their_own_folders_merge_to_the_whole_campaign_without_the_subjects() {
    let sandbox = Sandbox::new();
    sandbox.text(&line("--out whole"));
    let rows = |shard: u32| {
        sandbox.json(&line(&format!("--shard {shard}/3 --out s{shard}")))["trials"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!((1..=3).map(rows).sum::<usize>(), 12);
    sandbox.text(&line("--shard 3/3 --seed 9 --out reseeded"));
    sandbox.text(&line("--shard 1/2 --out half"));
    sandbox.fails(
        "merge s1 s3 s3 --out merged",
        2,
        "missing or unfinished: 2/3",
    );
    sandbox.fails("merge s1 s2 reseeded --out merged", 2, "the seed changed");
    sandbox.fails("merge s1 s2 s3 half --out merged", 2, "parts of 2 and of 3");
    sandbox.fails("verify s1", 2, "unfinished campaign");
    assert!(!sandbox.path("merged").exists());
    std::fs::rename(sandbox.path("turnstile.dot"), sandbox.path("away")).unwrap();
    sandbox.text("merge s3 s1 s2 --out merged");
    assert_eq!(
        sandbox.read("merged/trials.csv"),
        sandbox.read("whole/trials.csv")
    );
    std::fs::rename(sandbox.path("away"), sandbox.path("turnstile.dot")).unwrap();
    assert_eq!(sandbox.json("verify merged --sample 30")["mismatches"], 0);
}

#[test]
fn shards_can_share_one_folder_at_the_same_time() {
    let sandbox = Sandbox::new();
    let shards = [1, 2, 3, 4].map(|shard| {
        sandbox
            .command(&line(&format!("--shard {shard}/4 --out shared")))
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    });
    assert!(
        shards
            .map(|mut shard| shard.wait().unwrap())
            .iter()
            .all(|status| status.success())
    );
    sandbox.text("merge shared");
    sandbox.text(&line("--out whole"));
    assert_eq!(
        sandbox.read("shared/trials.csv"),
        sandbox.read("whole/trials.csv")
    );
}

#[test]
fn without_slurm_the_error_says_what_works_instead() {
    let output = Sandbox::new()
        .command(&line("--slurm"))
        .env("PATH", "")
        .output()
        .unwrap();
    assert!(
        output.status.code() == Some(1)
            && String::from_utf8_lossy(&output.stderr).contains("--shard works anywhere")
    );
}
