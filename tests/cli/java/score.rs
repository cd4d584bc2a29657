//! `score` on Java, and its files.

use super::fixture::{Fixture, exits, json, killed_by};
use serde_json::Value;
use std::process::Command;

/// The one test that kills each mutant of a method, in the order of the worksheet: each use of a
/// variable to `true`, then to `false`. It lists a second killer for m13 and m15, wrongly.
const KILLERS: [&str; 12] = [
    "t6", "t2", "t4", "t2", "t7", "t3", "t4", "t3", "t7", "t5", "t6", "t5",
];

#[test]
fn good_fast_cheap_gives_the_worksheets_table_and_scores() {
    let fixture = Fixture::maven("subjects/good-fast-cheap", "");
    let mut foms = fixture.score(&["--operators", "BVR"]).foms();
    foms.sort_by_key(|fom| {
        let place = fom["location"].as_str().unwrap().split(':').skip(1);
        (
            place
                .map(|number| number.parse::<u32>().unwrap())
                .collect::<Vec<_>>(),
            fom["replacement"] == "false",
        )
    });
    assert_eq!(foms.len(), 24);
    let racc = [
        ("SatisfactoryTest#t[2346]", 8),
        ("RefactoredTest#t[2-7]", 12),
    ];
    for (method, (tests, killed)) in foms.chunks(12).zip(racc) {
        assert_eq!(
            method.iter().map(killed_by).collect::<Vec<_>>(),
            KILLERS.map(|test| [test])
        );
        fixture.write(
            "only",
            method
                .iter()
                .map(|fom| format!("{}\n", fom["id"].as_str().unwrap()))
                .collect::<String>(),
        );
        let all = fixture
            .score(&["--operators", "BVR", "--only", "only"])
            .summary;
        // The worksheet's three redundant mutants are those to `false`. The six to `true` pair up too.
        assert_eq!(
            [
                &all["foms"],
                &all["killed"],
                &all["equivalent"],
                &all["redundant"]
            ],
            [12, 12, 0, 6]
        );
        let racc = fixture
            .score(&[
                "--operators",
                "BVR",
                "--only",
                "only",
                "--test-filter",
                tests,
            ])
            .summary;
        assert_eq!(racc["mutation_score"], f64::from(killed) / 12.0);
    }
}

#[test]
fn survivors_the_matrix_and_the_report_agree_and_the_report_fits_its_schema() {
    let fixture = Fixture::maven("subjects/roman", "");
    let flags = ["--test-filter", "#writes"];
    let scored = fixture.score(&flags);
    let foms = scored.foms();
    let survivors: Vec<_> = foms
        .iter()
        .filter(|fom| fom["status"] == "survived")
        .collect();
    let equivalent = foms.iter().filter(|fom| fom["status"] == "equivalent");
    let [all, killed, proven] =
        ["foms", "killed", "equivalent"].map(|it| scored.summary[it].as_f64().unwrap());
    assert!(proven > 0.0 && proven == equivalent.count() as f64);
    assert_eq!(scored.summary["mutation_score"], killed / (all - proven));
    let listed = scored.read("survivors.txt");
    assert_eq!(listed.lines().count(), survivors.len());
    assert!(
        survivors
            .iter()
            .all(|fom| listed.contains(&format!("{}: ", fom["location"].as_str().unwrap())))
    );
    assert!(listed.contains(": not reached: ") && listed.contains(": survived: "));

    // These tests give the constructor only valid numbers, so some of its mutants change no value.
    let guard = scored.foms_on("value < 1 ||");
    let mut lines = listed.lines().filter(|line| {
        guard
            .iter()
            .any(|fom| line.contains(fom["id"].as_str().unwrap()))
    });
    assert!(lines.clone().count() > 0 && lines.all(|line| line.contains(": survived: ")));

    let (matrix, tests) = (scored.read("kill-matrix.csv"), scored.tests());
    let rows: Vec<_> = csv::Reader::from_reader(matrix.as_bytes())
        .records()
        .map(Result::unwrap)
        .collect();
    assert_eq!(rows.len(), foms.len());
    for (row, fom) in rows.iter().zip(&foms) {
        let kills = row
            .iter()
            .skip(4)
            .zip(&tests)
            .filter(|(cell, _)| !["", "passed"].contains(cell));
        assert_eq!(
            fom["killed_by"],
            Value::from_iter(kills.map(|(_, test)| test.clone()))
        );
    }

    let report: Value = serde_json::from_str(&scored.read("mutation-report.json")).unwrap();
    let file = &report["files"]["src/main/java/roman/Roman.java"];
    let mutants = file["mutants"].as_array().unwrap();
    assert_eq!(mutants.len(), foms.len());
    for mutant in mutants {
        let fom = foms.iter().find(|fom| fom["id"] == mutant["id"]).unwrap();
        assert_eq!(fom["status"] == "equivalent", mutant["status"] == "Ignored");
        let [start, end] = ["start", "end"]
            .map(|end| offset(file["source"].as_str().unwrap(), &mutant["location"][end]));
        assert_eq!(
            fom["original"],
            file["source"].as_str().unwrap()[start..end]
        );
        assert_eq!(
            mutant["killedBy"].as_array().unwrap().len(),
            killed_by(fom).len()
        );
        assert!(
            mutant["killedBy"]
                .as_array()
                .unwrap()
                .iter()
                .all(|test| mutant["coveredBy"].as_array().unwrap().contains(test))
        );
        assert_eq!(
            fom["status"] == "killed",
            mutant["status"] == "Killed" || mutant["status"] == "Timeout"
        );
    }
    check_schema(&fixture, &scored.folder.join("mutation-report.json"));
    exits(
        3,
        fixture
            .on_subject("score", &flags)
            .args(["--fail-under", "90"]),
    );
}

fn offset(source: &str, position: &Value) -> usize {
    let [line, column] =
        ["line", "column"].map(|part| position[part].as_u64().unwrap() as usize - 1);
    source
        .split_inclusive('\n')
        .take(line)
        .map(str::len)
        .sum::<usize>()
        + column
}

fn check_schema(fixture: &Fixture, report: &std::path::Path) {
    let packages = ["mutation-testing-report-schema@3.9.0", "ajv@8"];
    let folder = fixture.path("notes");
    exits(
        0,
        Command::new("npm")
            .args(["install", "--no-audit", "--ignore-scripts", "--prefix", "."])
            .args(packages)
            .current_dir(&folder),
    );
    let script = "const read = path => JSON.parse(require('fs').readFileSync(path));
        const schema = read('node_modules/mutation-testing-report-schema/dist/src/mutation-testing-report-schema.json');
        const validate = new (require('ajv'))({strict: false, validateFormats: false}).compile(schema);
        if (!validate(read(process.argv[1]))) { console.log(validate.errors); process.exit(1); }";
    exits(
        0,
        Command::new("node")
            .args(["-e", script])
            .arg(report)
            .current_dir(&folder),
    );
}

#[test]
fn exact_finds_the_pairs_that_enumeration_finds_and_the_slow_route_agrees() {
    let fixture = Fixture::maven("subjects/roman", "");
    let finds = |strategy: &str| {
        let flags = [
            "--operators",
            "AORB,CRP,ROR",
            "--strategy",
            strategy,
            "--max-degree",
            "2",
            "--budget",
            "1000000",
        ];
        json(
            fixture
                .on_subject("search", &flags)
                .args(["--out", strategy]),
        );
        let homs = std::fs::read_to_string(fixture.path(strategy).join("homs.jsonl")).unwrap();
        let mut foms: Vec<_> = homs
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap()["foms"].to_string())
            .collect();
        foms.sort();
        foms
    };
    let exact = finds("exact");
    assert!(!exact.is_empty());
    assert_eq!(exact, finds("enumeration"));
    let findings = json(&mut fixture.homhunt(&["verify", "exact", "--sample", "4"]));
    assert_eq!([&findings["checked"], &findings["mismatches"]], [12, 0]);
}
