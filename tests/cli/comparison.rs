//! The metrics of `score`, its comparison of methods, and `study methods`.

use crate::sandbox::Sandbox;
use serde_json::Value;

fn number(value: &Value, key: &str) -> f64 {
    value[key]
        .as_f64()
        .unwrap_or_else(|| panic!("no {key} in {value}"))
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!(
        (found - expected).abs() <= 1e-9 * expected.abs(),
        "{found} is not {expected}"
    );
}

#[test]
fn each_ratio_divides_the_fdr_by_what_it_names() {
    let score = Sandbox::new().json("score microwave.dot --reset-cost 2.5");
    let [fdr, tests, symbols, seconds] =
        ["fdr", "tests", "symbols", "generation_seconds"].map(|key| number(&score, key));
    assert_close(number(&score, "cost"), symbols + 2.5 * tests);
    for (key, price) in [
        ("test", tests),
        ("symbol", symbols),
        ("cost", symbols + 2.5 * tests),
        ("second", seconds),
    ] {
        assert_close(number(&score, &format!("fdr_per_{key}")), fdr / price);
    }
}

#[test]
fn a_comparison_has_each_methods_own_score_and_ranks_them_together() {
    let sandbox = Sandbox::new();
    let compared = sandbox.json("score microwave.dot --method tour,W,adequate");
    let rows = compared["methods"].as_array().unwrap();
    assert_eq!(rows.len(), 3);
    for row in rows {
        let alone = sandbox.json(&format!("score microwave.dot --method {}", row["method"]));
        for key in [
            "tests",
            "symbols",
            "foms",
            "killed",
            "equivalent",
            "redundant",
            "fdr",
            "mutation_score",
        ] {
            assert_eq!(row[key], alone[key], "{key}");
        }
        let part =
            |key| number(row, key) / rows.iter().map(|row| number(row, key)).fold(0.0, f64::max);
        assert_close(
            number(row, "performance"),
            number(row, "fdr") / (part("tests") + part("symbols") + part("generation_seconds")),
        );
    }
}

#[test]
fn trials_vary_the_suite_and_keep_it_complete() {
    let compared = Sandbox::new()
        .json("score microwave.dot --method w --trials 8 --operators output,transfer");
    let of = |metric: &str| {
        compared["intervals"]
            .as_array()
            .unwrap()
            .iter()
            .find(|row| row["metric"] == metric)
            .unwrap()
    };
    assert!(number(of("symbols"), "low") < number(of("symbols"), "high"));
    assert_eq!(number(of("mutation_score"), "low"), 1.0);
}

#[test]
fn a_method_that_refuses_the_machine_is_left_out_aloud() {
    let sandbox = Sandbox::new();
    let compared = sandbox.json("score turnstile.dot --method p,wp --extra-states 1");
    assert_eq!(compared["methods"].as_array().unwrap().len(), 1);
    assert!(compared["notes"].to_string().contains("left out `p`"));
    sandbox.fails(
        "score turnstile.dot --method wp,nope",
        2,
        "no method `nope`",
    );
}

#[test]
fn the_sweeps_give_the_same_counts_at_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let line = "study methods --sizes 2,3 --machines 2 --methods tour,hsi --sample 500 --homs 50";
    let [one, two] =
        [1, 2].map(|jobs| sandbox.json(&format!("{line} --jobs {jobs} --out s{jobs}")));
    assert_eq!(one["machines"], 12);
    assert_eq!(one["by_operator"], two["by_operator"]);
    for (a, b) in one["averages"]
        .as_array()
        .unwrap()
        .iter()
        .zip(two["averages"].as_array().unwrap())
    {
        assert_eq!(
            (&a["symbols"], &a["hom_share_killed"]),
            (&b["symbols"], &b["hom_share_killed"])
        );
    }
    assert_eq!(
        sandbox.read("s1/tables/sweeps.csv").lines().count(),
        1 + 3 * 2 * 2
    );
    assert!(
        sandbox
            .read("s1/figures/inputs-fdr.svg")
            .contains("Number of inputs")
    );
    sandbox.fails("study methods --sizes 1,2", 2, "--sizes 1, as outputs");
}

#[test]
fn on_a_users_model_the_study_agrees_with_score() {
    let sandbox = Sandbox::new();
    let study = sandbox.json(
        "study methods microwave.dot --methods tour --operators transfer,extra-state --circuits .",
    );
    let score = sandbox.json("score microwave.dot --method tour --operators transfer,extra-state");
    assert_eq!(study["models"][0]["fdr"], score["fdr"]);
    assert!(number(&study["models"][0], "hom_share_killed") < 0.9);
    assert_eq!(
        (
            &study["timing"][1]["model"],
            &study["timing"][1]["transitions"]
        ),
        (&"turnstile".into(), &9.into())
    );
}

#[test]
fn the_sample_of_homs_is_killable() {
    // Some pairs of these FOMs are equivalent. No pair adds more than two states.
    let sandbox = Sandbox::new();
    let study = sandbox.json("study methods turnstile.dot --methods wp --extra-states 2 --operators split,transfer --homs 9999");
    assert_eq!(number(&study["models"][0], "hom_share_killed"), 1.0);
}

#[test]
fn the_study_passes_on_what_the_methods_say_and_what_they_refuse() {
    let sandbox = Sandbox::new();
    // `c` cannot be reached, and no test tells `a` from `b`.
    sandbox.write(
        "m.dot",
        r#"digraph { a -> b [label="x/0"]; b -> a [label="y/1"]; c -> a [label="x/1"] }"#,
    );
    let study = sandbox.json("study methods m.dot --methods w,hsi");
    assert!(
        study["gaps"][0]["reason"]
            .as_str()
            .unwrap()
            .starts_with("`w`")
    );
    assert_eq!(
        (&study["notes"][0]["model"], &study["notes"][0]["methods"]),
        (&"m".into(), &"hsi".into())
    );
}
