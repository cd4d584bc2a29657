//! `report`: its tables against a plain count over the run's own files.

use crate::sandbox::Sandbox;
use homhunt::statistics::mann_whitney;
use std::collections::{BTreeMap, BTreeSet, HashMap};

type Row = HashMap<String, String>;

fn rows(sandbox: &Sandbox, name: &str) -> Vec<Row> {
    csv::Reader::from_reader(sandbox.read(name).as_bytes())
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

fn number(row: &Row, key: &str) -> f64 {
    row[key].parse().unwrap()
}

fn sum(rows: &[Row], key: &str) -> usize {
    rows.iter().map(|row| number(row, key)).sum::<f64>() as usize
}

#[test]
fn a_campaigns_tables_are_what_its_trials_add_up_to() {
    let sandbox = Sandbox::new();
    let strategies = ["exact", "genetic", "random"];
    sandbox.text(
        "campaign turnstile.dot --strategies exact,genetic,random --trials 4 --budget 2000 --out c",
    );
    let table = |name: &str| rows(&sandbox, &format!("c/tables/turnstile.{name}.csv"));
    let finds: BTreeMap<&str, Vec<Row>> = strategies
        .map(|name| {
            (
                name,
                (1..=4)
                    .flat_map(|trial| {
                        rows(
                            &sandbox,
                            &format!("c/subjects/turnstile/trials/{name}-{trial}.csv"),
                        )
                    })
                    .collect(),
            )
        })
        .into();
    let mean_of = |row: &Row, counts: &dyn Fn(&Row) -> bool| {
        finds[&*row["strategy"]]
            .iter()
            .filter(|find| counts(find))
            .count() as f64
            / 4.0
    };
    let minimal = |find: &Row| find["decomposition"] == "minimal";
    let degree = |find: &Row| find["foms"].split(' ').count();

    for row in table("means") {
        assert_eq!(
            (number(&row, "found"), number(&row, "minimal")),
            (mean_of(&row, &|_| true), mean_of(&row, &minimal))
        );
        assert_eq!(
            row["remarks"].contains("footprints"),
            row["strategy"] == "exact"
        );
    }
    for row in table("growth-explored") {
        let counts = |find: &Row| {
            number(find, "explored") <= number(&row, "explored")
                && (row["measure"] == "found" || minimal(find))
        };
        assert_eq!(number(&row, "mean"), mean_of(&row, &counts), "{row:?}");
    }
    let reference: BTreeSet<String> = sandbox
        .lines("c/subjects/turnstile/homs.jsonl")
        .iter()
        .map(|hom| hom["id"].as_str().unwrap().into())
        .collect();
    let recall = table("recall");
    assert!(recall.len() >= 3);
    for row in recall.iter().filter(|row| row["degree"] == "2") {
        assert_eq!(
            number(row, "recall"),
            mean_of(row, &|find| reference.contains(&find["id"])) / reference.len() as f64
        );
    }

    let mut finders = BTreeMap::<&str, BTreeSet<&str>>::new();
    for (name, find) in finds
        .iter()
        .flat_map(|(name, finds)| finds.iter().map(move |find| (name, find)))
    {
        finders.entry(&find["id"]).or_default().insert(name);
    }
    for row in table("overlap") {
        let expected = finders
            .values()
            .filter(|names| names.len().to_string() == row["strategies"])
            .count();
        assert_eq!(number(&row, "found"), expected as f64);
    }
    for row in table("unique") {
        let expected = finders
            .values()
            .filter(|names| **names == BTreeSet::from([&*row["strategy"]]))
            .count();
        assert_eq!(number(&row, "found_by_no_other"), expected as f64);
    }
    for row in table("decomposition") {
        let full = |find: &&Row| {
            find["decomposition"] == "full" && degree(find).to_string() == row["degree"]
        };
        let ids: BTreeSet<_> = finds[&*row["strategy"]]
            .iter()
            .filter(full)
            .map(|find| &find["id"])
            .collect();
        assert_eq!(number(&row, "fully_decomposable"), ids.len() as f64);
    }
    assert_eq!(
        [
            sum(&table("distance"), "found"),
            sum(&table("splits"), "found")
        ],
        [finders.len(); 2]
    );

    let trials = rows(&sandbox, "c/trials.csv");
    let comparisons = table("comparisons");
    assert_eq!(comparisons.len(), 2 * 3);
    for row in comparisons {
        let sample = |side: &str| -> Vec<f64> {
            trials
                .iter()
                .filter(|trial| trial["strategy"] == row[side])
                .map(|trial| number(trial, &row["measure"]))
                .collect()
        };
        let test = mann_whitney(&sample("a"), &sample("b")).unwrap();
        assert_eq!((number(&row, "p"), number(&row, "a12")), (test.p, test.a12));
        assert!((test.p..=3.0 * test.p).contains(&number(&row, "p_holm")));
    }
}

#[test]
fn strategies_compare_by_time_only_when_isolated() {
    let sandbox = Sandbox::new();
    for (out, flag) in [("shared", ""), ("alone", "--isolated")] {
        sandbox.text(&format!("campaign turnstile.dot --strategies random,local --trials 1 --budget 20 --out {out} {flag}"));
        let by_strategy =
            rows(&sandbox, &format!("{out}/tables/turnstile.cost.csv"))[0].contains_key("strategy");
        let drawn = sandbox
            .path(&format!("{out}/figures/turnstile.growth-seconds-found.svg"))
            .exists();
        assert_eq!([by_strategy, drawn], [out == "alone"; 2]);
        // The budget ends within the first neighbourhood.
        let means = rows(&sandbox, &format!("{out}/tables/turnstile.means.csv"));
        assert_eq!(
            [&means[0]["remarks"], &means[1]["remarks"]],
            ["", "never moved"]
        );
    }
}

#[test]
fn a_search_is_reported_even_when_its_model_is_gone() {
    let sandbox = Sandbox::new();
    let found = sandbox.json("search turnstile.dot --out run")["subtle"]
        .as_u64()
        .unwrap() as usize;
    sandbox.text("report run");
    assert_eq!(
        sum(&rows(&sandbox, "run/tables/operator-pairs.csv"), "pairs"),
        found
    );
    // Against a complete suite, a split hides a fault of the state that it copies.
    assert_eq!(
        number(&rows(&sandbox, "run/tables/distance.csv")[1], "found"),
        found as f64
    );
    let page = sandbox.read("run/report.html");
    assert!(
        sandbox
            .lines("run/homs.jsonl")
            .iter()
            .all(|hom| page.contains(hom["id"].as_str().unwrap()))
    );

    sandbox.text("compose run --budget 100 --out composed");
    sandbox.text("report composed");
    assert!(
        sum(
            &rows(&sandbox, "composed/tables/composition.csv"),
            "sharing_tried"
        ) > 0
    );

    std::fs::remove_file(sandbox.path("turnstile.dot")).unwrap();
    sandbox.text("report run --max-listed 3 --out elsewhere");
    let page = sandbox.read("elsewhere/report.html");
    assert!(
        page.contains("distances need the subject") && page.contains("only the first 3 are listed")
    );
    sandbox.fails("report run --out elsewhere", 2, "not empty");
    sandbox.fails("report nowhere", 2, "not a finished run");
}

#[test]
fn a_scores_report_lists_its_survivors() {
    let sandbox = Sandbox::new();
    let score = sandbox.json("score turnstile.dot --method tour --out run");
    sandbox.text("report run");
    assert_eq!(
        number(
            rows(&sandbox, "run/tables/operators.csv").last().unwrap(),
            "killed"
        ),
        score["killed"]
    );
    let page = sandbox.read("run/report.html");
    for fom in sandbox.lines("run/mutants.jsonl") {
        assert_eq!(
            page.contains(&fom["id"].to_string()),
            fom["status"] == "survived"
        );
    }
}
