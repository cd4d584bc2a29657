//! Suites for all-uses, and the study that compares them with those for mutation.

use super::{Fixture, score};
use crate::java::fixture::{exits, json};
use homhunt_java::jdk::Jdk;
use homhunt_java::project::{Project, ProjectOptions};
use homhunt_java::slow::SlowRoute;
use serde_json::{Value, json};
use std::fs;

/// It has a pair that no input covers, a fault that every test finds, and one that none does.
fn steps() -> Fixture {
    Fixture::maven("tests/fixtures/java/criteria", "")
}

#[test]
fn an_all_uses_suite_is_minimal_and_covers_under_junit_what_it_says() {
    let fixture = steps();
    let made = json(&mut fixture.on_subject("tests", &["--method", "all-uses", "--out", "suite"]));
    assert_eq!(
        made["left"],
        json!(["src/main/java/Steps.java:count:4.13:5.16:false"])
    );
    let scored = score(&fixture, &["--suite", "suite"]);
    for key in ["tests", "du_pairs", "covered"] {
        assert_eq!(scored.summary[key], made[key], "{key}");
    }
    let pairs = scored.read("pairs.jsonl");
    let pairs = pairs
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let alone = pairs.filter_map(|pair| match &pair["covered_by"].as_array().unwrap()[..] {
        [test] => Some(test.to_string()),
        _ => None,
    });
    assert_eq!(
        made["tests"],
        alone.collect::<std::collections::BTreeSet<_>>().len()
    );

    let flags = [
        "--method", "all-uses", "--suite", "suite", "--extend", "--out", "more",
    ];
    let more = json(&mut fixture.on_subject("tests", &flags));
    assert_eq!(
        (&more["tests"], &more["covered_before"]),
        (&json!(0), &made["covered"])
    );
}

#[test]
fn the_study_reports_what_its_suites_do_once_compiled_and_run_by_junit() {
    let fixture = steps();
    let study = json(&mut fixture.homhunt(&[
        "study", "criteria", "project", "--suites", "1", "--out", "study",
    ]));
    let suites = study["suites"].as_array().unwrap();
    let folder = |row: &Value| {
        format!(
            "study/suites/project/{}-1",
            row["criterion"].as_str().unwrap()
        )
    };
    let [all_uses, mutation, hardened] = &suites[..] else {
        panic!("{study}");
    };

    let scored = fixture.score(&["--suite", &folder(all_uses)]);
    for key in ["tests", "killed", "mutation_score"] {
        assert_eq!(scored.summary[key], all_uses[key], "{key}");
    }
    let flow = score(&fixture, &["--suite", &folder(mutation)]);
    assert_eq!(flow.summary["covered"], mutation["covered"]);

    let search = |row| json(&mut fixture.on_subject("search", &["--suite", &folder(row)]));
    let (before, after) = (search(mutation), search(hardened));
    assert_ne!(hardened["homs_killed"], 0);
    let subtle = |search: &Value| search["subtle"].as_u64().unwrap();
    assert_eq!(hardened["homs_killed"], subtle(&before) - subtle(&after));
    assert_eq!(after["killable"], 0);

    let (jdk, cache) = (Jdk::find().unwrap(), Fixture::cache());
    let options = ProjectOptions {
        suite: Some(fixture.path(&folder(all_uses))),
        ..Default::default()
    };
    let project = Project::open(&fixture.path("project"), &options, &jdk, cache).unwrap();
    let tests = scored.tests();
    let route = SlowRoute::new(&project, tests.iter().map(String::as_str), &jdk, cache).unwrap();
    let found = study["faults"].as_array().unwrap().iter().map(|fault| {
        let patch = fixture.path(&format!(
            "project/faults/{}.patch",
            fault["fault"].as_str().unwrap()
        ));
        let found = !route
            .check(&fs::read(patch).unwrap(), &[])
            .unwrap()
            .kills
            .is_empty();
        assert_eq!(fault["all-uses"], f64::from(found), "{fault}");
        found
    });
    assert_eq!(found.collect::<Vec<_>>(), [true, false]);
    assert_eq!(all_uses["faults_found"], 0.5);
}

#[test]
fn a_patch_that_does_not_apply_is_named_before_any_suite_is_made() {
    let fixture = steps();
    let patch = fs::read_to_string(fixture.path("project/faults/always.patch")).unwrap();
    fixture.write(
        "project/faults/always.patch",
        format!("\u{feff}{}", patch.replace('\n', " \r\n")),
    );
    fixture.write(
        "project/faults/stale.patch",
        patch.replace("-        return count", "-        return total"),
    );
    let printed = exits(
        2,
        &mut fixture.homhunt(&["study", "criteria", "project", "--out", "study"]),
    );
    assert!(
        printed.contains("stale.patch: the patch does not apply"),
        "{printed}"
    );
    assert!(!fixture.path("study").exists());
}
