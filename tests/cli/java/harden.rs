//! `harden` on a Java project, judged by plain javac and JUnit.

use super::fixture::{Fixture, exits, json};
use homhunt::run::hom_id;
use homhunt_java::files;
use homhunt_java::jdk::Jdk;
use homhunt_java::project::{Project, ProjectOptions};
use homhunt_java::slow::SlowRoute;
use homhunt_search::TestId;
use std::collections::BTreeMap;
use std::fs;

const MUTANTS: [&str; 4] = ["--include", "**/Rental.java", "--operators", "ROR,COI"];

/// By the name of each test below a folder, the ids of the mutants that its comment names.
fn claims(folder: &std::path::Path) -> BTreeMap<String, Vec<String>> {
    let mut claims = BTreeMap::new();
    for file in files::under(folder).unwrap() {
        let class = files::relative(&file.with_extension(""), folder).replace('/', ".");
        let mut named = Vec::new();
        for line in fs::read_to_string(file).unwrap().lines().map(str::trim) {
            if let Some(ids) = line.strip_prefix("// - ") {
                let ids: Vec<String> = ids.split(" + ").map(String::from).collect();
                named.push(if ids.len() > 1 {
                    hom_id(&ids)
                } else {
                    ids.concat()
                });
            } else if let Some(method) = line.strip_prefix("public void ") {
                let method = method.split('(').next().unwrap();
                claims.insert(format!("{class}#{method}"), std::mem::take(&mut named));
            }
        }
    }
    claims
}

#[test]
fn hardened_tests_pass_on_the_original_and_fail_on_the_mutants_that_their_comments_name() {
    let fixture = Fixture::maven("subjects/movie-rental", "");
    // With no verdicts in the run, and a filter that the new tests do not match.
    let flags = [
        "--effort",
        "0",
        "--test-filter",
        "CustomerTest",
        "--out",
        "run",
    ];
    let run = json(fixture.on_subject("search", &MUTANTS).args(flags));
    let refusal = exits(
        2,
        &mut fixture.homhunt(&["harden", "run", "--out", "One.java"]),
    );
    assert!(refusal.contains("must be a folder"));

    let mine = "out/rental/RentalHardenedTest.java";
    fixture.write(mine, "// Written by the user.");
    let hardened = json(&mut fixture.homhunt(&["harden", "run", "--out", "out"]));
    assert_eq!(
        fs::read(fixture.path(mine)).unwrap(),
        b"// Written by the user."
    );
    let claims = claims(&fixture.path("out"));
    assert_eq!(hardened["added_tests"], claims.len());
    assert!(claims.values().all(|ids| !ids.is_empty()));

    let options = ProjectOptions {
        suite: Some(fixture.path("out")),
        ..ProjectOptions::default()
    };
    let (jdk, cache) = (Jdk::find().unwrap(), Fixture::cache());
    let project = Project::open(&fixture.path("project"), &options, &jdk, cache).unwrap();
    // This fails unless every one of the tests passes on the original.
    let route = SlowRoute::new(&project, claims.keys().map(String::as_str), &jdk, cache).unwrap();
    for flags in [&[][..], &["--foms"]] {
        json(
            fixture
                .homhunt(&["export", "run", "--to", "patches"])
                .args(flags),
        );
    }
    let mut checked = Vec::new();
    for (test, (name, ids)) in TestId::all(claims.len()).zip(&claims) {
        for id in ids {
            // The HOMs of later rounds are not in the run.
            if let Ok(patch) = fs::read(fixture.path(&format!("patches/{id}.patch"))) {
                let kills = route.check(&patch, &[]).unwrap().kills;
                assert!(kills.contains(&test), "{name} passes on {id}");
                checked.push(id);
            }
        }
    }
    checked.sort();
    checked.dedup();
    let first = &hardened["by_round"][0];
    let [foms, homs] = ["foms", "homs"].map(|kind| first[kind].as_u64().unwrap() as usize);
    assert!(foms > 0 && homs > 0 && checked.len() >= foms + homs);

    let flags = ["--add-suite", "out", "--homs", "run"];
    let score = json(fixture.on_subject("score", &MUTANTS).args(flags));
    assert_eq!(score["killed"], hardened["first_order"]["killed"]);
    assert_eq!(score["homs"], run["subtle"]);
    assert_eq!(
        score["homs_killed"],
        checked.iter().filter(|id| id.starts_with('h')).count()
    );
    assert_eq!(score["homs_same_suite"], false);
}

#[test]
fn a_score_by_a_runs_homs_knows_the_runs_own_suite_whatever_it_mutates_itself() {
    let fixture = Fixture::maven("subjects/movie-rental", "");
    let run = json(
        fixture
            .on_subject("search", &MUTANTS)
            .args(["--effort", "0", "--out", "run"]),
    );
    let flags = [
        "--homs",
        "run",
        "--include",
        "**/Movie.java",
        "--operators",
        "COI",
    ];
    let same = json(&mut fixture.on_subject("score", &flags));
    assert_eq!(same["homs"], run["subtle"]);
    assert_eq!(
        (&same["homs_killed"], &same["homs_same_suite"]),
        (&0.into(), &true.into())
    );
    let fewer = json(
        fixture
            .on_subject("score", &flags)
            .args(["--test-filter", "#[a-m]"]),
    );
    assert_eq!(fewer["homs_same_suite"], false);
}
