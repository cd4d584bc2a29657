//! `campaign` from the command line.

use crate::sandbox::Sandbox;

pub const SMALL: &str = "--trials 2 --budget 600 --max-degree 3";

#[test]
fn every_strategy_gets_its_trials_and_the_same_counts_at_any_jobs_isolated_or_not() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json(&format!(
        "campaign turnstile.dot microwave.dot {SMALL} --jobs 1 --out one"
    ));
    let trials = summary["trials"].as_array().unwrap();
    assert_eq!(trials.len(), 2 * 7 * 2);
    assert!(trials.iter().all(
        |row| (row["explored"] == 600 || row["ending"] == "exhausted")
            && row["used_footprints"] == (row["strategy"] == "exact")
    ));
    assert!(
        sandbox
            .read("one/trials.csv")
            .starts_with("subject,strategy,trial,explored,subtle,minimal,killable,")
    );
    for (out, flags) in [("three", "--jobs 3"), ("isolated", "--isolated")] {
        sandbox.text(&format!(
            "campaign turnstile.dot microwave.dot {SMALL} {flags} --out {out}"
        ));
        assert_eq!(
            sandbox.read(&format!("{out}/trials.csv")),
            sandbox.read("one/trials.csv")
        );
    }
    assert_eq!(sandbox.json("verify one --sample 100")["mismatches"], 0);
}

#[test]
fn a_search_is_the_first_trial_of_a_campaign_and_its_finds_can_be_shown() {
    let sandbox = Sandbox::new();
    let flags = "turnstile.dot --budget 4000 --max-degree 3 --seed 5";
    sandbox.text(&format!("search {flags} --strategy local --out search"));
    sandbox.text(&format!(
        "campaign {flags} --strategies local --trials 2 --out campaign"
    ));
    let ids = |trial: u32| -> Vec<String> {
        let rows = sandbox.read(&format!(
            "campaign/subjects/turnstile/trials/local-{trial}.csv"
        ));
        rows.lines()
            .skip(1)
            .map(|row| row.split(',').next().unwrap().into())
            .collect()
    };
    let finds = sandbox.lines("search/homs.jsonl");
    assert_eq!(
        ids(1),
        finds
            .iter()
            .map(|find| find["id"].as_str().unwrap())
            .collect::<Vec<_>>()
    );
    assert_ne!(ids(1), ids(2));
    let triple = finds.iter().find(|find| find["degree"] == 3).unwrap();
    assert_eq!(
        sandbox.json(&format!("show campaign {}", triple["id"]))["foms"],
        triple["foms"]
    );
    assert_eq!(
        sandbox.json(&format!(
            "export campaign/subjects/turnstile {} --to out",
            triple["id"]
        ))["exported"],
        1
    );
}

#[test]
fn a_resume_does_only_what_is_left_and_refuses_any_change() {
    let sandbox = Sandbox::new();
    let line = &format!("campaign turnstile.dot {SMALL} --out run");
    sandbox.text(line);
    let kept = "run/subjects/turnstile/trials/local-1.json";
    let (rows, record) = (sandbox.read("run/trials.csv"), sandbox.read(kept));
    std::fs::remove_file(sandbox.path("run/subjects/turnstile/trials/genetic-2.json")).unwrap();
    sandbox.text(line);
    assert_eq!(
        (sandbox.read("run/trials.csv"), sandbox.read(kept)),
        (rows.clone(), record)
    );
    for (flags, says) in [
        ("--seed 1", "the seed changed"),
        ("--alpha 0.5", "`alpha` changed"),
        ("--strategies local", "the strategies"),
        ("--extra-states 1", "its tests"),
        ("--sample 50", "its chosen FOMs"),
    ] {
        sandbox.fails(&format!("{line} {flags}"), 2, says);
    }
    sandbox.edit("turnstile.dot", "push / turn", "push / beep");
    sandbox.fails(line, 2, "its code changed");
    sandbox.fails(
        "campaign microwave.dot --out run/subjects",
        2,
        "something other than a campaign",
    );
    assert_eq!(sandbox.read("run/trials.csv"), rows);
}

#[test]
fn a_search_that_never_moved_is_flagged() {
    let sandbox = Sandbox::new();
    // Faults in outputs never mask each other, so every fitness is 0.
    let text = sandbox.text("campaign microwave.dot --operators output --strategies local,random --trials 1 --budget 5000");
    let flagged: Vec<&str> = text
        .lines()
        .filter(|line| line.contains("never moved"))
        .collect();
    assert!(
        matches!(flagged[..], [line] if line.contains("local")),
        "{text}"
    );
}

#[test]
fn a_genetic_search_that_never_bred_is_marked_and_shared_work_is_not_compared() {
    let sandbox = Sandbox::new();
    let line = "campaign microwave.dot --strategies genetic --trials 2 --budget 100";
    assert!(
        sandbox
            .text(&format!("{line} --out shared"))
            .contains("never bred")
    );
    sandbox.text(&format!("{line} --isolated --out isolated"));
    let compares = |run| {
        sandbox
            .read(&format!("{run}/tables/microwave.means.tex"))
            .contains("executed")
    };
    assert!(compares("isolated") && !compares("shared"));
}
