//! `search` and its run folder.

use crate::sandbox::Sandbox;
use serde_json::{Value, json};

const STRATEGIES: [&str; 7] = [
    "exact",
    "genetic",
    "local",
    "data-guided",
    "test-guided",
    "enumeration",
    "random",
];

#[test]
fn the_default_search_finds_what_trying_every_pair_finds() {
    let sandbox = Sandbox::new();
    let exact = sandbox.json("search turnstile.dot --out exact");
    let every =
        sandbox.json("search turnstile.dot --strategy enumeration --max-degree 2 --out every");
    let sorted = |run: &str| {
        let mut lines: Vec<String> = sandbox
            .read(&format!("{run}/homs.jsonl"))
            .lines()
            .map(String::from)
            .collect();
        lines.sort();
        lines
    };
    assert_eq!(sorted("exact"), sorted("every"));
    let found = json!(sorted("exact").len());
    assert!(found.as_u64() > Some(0) && exact["explored"].as_u64() < every["explored"].as_u64());
    for key in ["subtle", "minimal", "killable"] {
        assert_eq!(exact[key], found, "{key}");
    }
    assert_eq!(
        (&exact["minimal_by_degree"], &exact["complete_to_degree"]),
        (&json!({ "2": found }), &json!(2))
    );
    let foms = sandbox.lines("exact/mutants.jsonl");
    let killed = foms
        .iter()
        .filter(|fom| fom["status"] == "killed" && fom["killed_by"][0].is_string())
        .count();
    assert_eq!(
        (&exact["foms"], &exact["killed"], &exact["pool"]),
        (&json!(foms.len()), &json!(killed), &json!(killed + 9))
    );
}

#[test]
fn the_summary_shows_a_find_with_its_test_and_commands_that_work() {
    let sandbox = Sandbox::new();
    let text = sandbox.text("search microwave.dot --out 'my run'");
    assert!(
        text.contains("killed by the test: ") && text.contains("every minimal one up to degree 2"),
        "{text}"
    );
    let next: Vec<&str> = text
        .lines()
        .filter_map(|line| line.strip_prefix("  homhunt "))
        .collect();
    assert!(next.len() >= 2);
    next.into_iter()
        .for_each(|line| assert!(!sandbox.text(line).is_empty()));
}

#[test]
fn a_seed_gives_the_same_finds_at_any_number_of_jobs_and_another_seed_others() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "short.txt",
        "push refund coin push refund coin coin coin refund push push\n",
    );
    for strategy in STRATEGIES {
        let finds = |seed: u32, jobs: u32| {
            let run = format!("{strategy}-{seed}-{jobs}");
            let flags = format!(
                "--suite short.txt --strategy {strategy} --budget 9000 --max-degree 3 --seed {seed} --jobs {jobs}"
            );
            assert_eq!(
                sandbox.json(&format!("search turnstile.dot {flags} --out {run}"))["strategy"],
                strategy
            );
            sandbox.read(&format!("{run}/homs.jsonl"))
        };
        let one = finds(1, 1);
        assert!(!one.is_empty() && one == finds(1, 3), "{strategy}");
        assert_eq!(one == finds(2, 1), strategy == "exact", "{strategy}");
    }
}

#[test]
fn the_other_objective_reports_found_and_verifies() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("search turnstile.dot --objective strongly-subsuming --out run");
    assert!(summary["found"].as_u64() > Some(0) && summary.get("subtle").is_none());
    assert_eq!(sandbox.json("verify run --sample 300")["mismatches"], 0);
}

#[test]
fn surviving_foms_are_counted_and_left_out() {
    let sandbox = Sandbox::new();
    sandbox.write("weak.txt", "coin coin push\npush\n");
    let summary = sandbox.json("search turnstile.dot --suite weak.txt --out run");
    let survivors: Vec<Value> = sandbox
        .lines("run/mutants.jsonl")
        .into_iter()
        .filter(|fom| fom["status"] == "survived")
        .map(|fom| fom["id"].clone())
        .collect();
    assert!(!survivors.is_empty() && summary["survived"] == survivors.len());
    assert!(
        sandbox
            .lines("run/homs.jsonl")
            .iter()
            .flat_map(|find| find["foms"].as_array().unwrap())
            .all(|fom| !survivors.contains(fom))
    );
}

#[test]
fn adding_the_witnesses_to_the_suite_kills_the_finds() {
    let sandbox = Sandbox::new();
    sandbox.text("search turnstile.dot --out before");
    let finds = sandbox.lines("before/homs.jsonl");
    sandbox.write(
        "more.jsonl",
        &finds
            .iter()
            .map(|find| format!("{}\n", find["witness"]))
            .collect::<String>(),
    );
    let same = sandbox.json("score turnstile.dot --homs before");
    let stronger = sandbox.json("score turnstile.dot --add-suite more.jsonl --homs before");
    assert_eq!(
        (&same["homs_killed"], &same["homs_same_suite"]),
        (&json!(0), &json!(true))
    );
    assert_eq!(
        (&stronger["homs_killed"], &stronger["homs_same_suite"]),
        (&json!(finds.len()), &json!(false))
    );
}

#[test]
fn foms_are_chosen_by_operator_by_list_and_by_sample() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.json("mutants turnstile.dot --operators Transfer,split")["mutants"]
            .as_array()
            .unwrap()
            .len(),
        9 * 2 + 9
    );
    let ids = sandbox.text("mutants turnstile.dot --sample 30 --seed 4 --ids");
    sandbox.write(
        "ids.txt",
        &format!("\u{feff}{}\r\n\r\n", ids.replace('\n', " \r\n")),
    );
    sandbox.text("search turnstile.dot --only ids.txt --out run");
    let used: String = sandbox
        .lines("run/mutants.jsonl")
        .iter()
        .map(|fom| format!("{}\n", fom["id"].as_str().unwrap()))
        .collect();
    assert_eq!((used, ids.lines().count()), (ids.clone(), 30));
    sandbox.write("ids.txt", "split.open.push\nsplit.open.pull\n");
    assert_eq!(sandbox.json("verify run")["foms_checked"], 30);
    sandbox.fails("search turnstile.dot --only ids.txt", 2, "ids.txt:2");
}

#[test]
fn a_run_overwrites_nothing() {
    let sandbox = Sandbox::new();
    let [first, second] = [(); 2].map(|()| {
        sandbox.json("search turnstile.dot")["run"]
            .as_str()
            .unwrap()
            .to_owned()
    });
    assert_eq!(
        [&*first, &*second],
        ["homhunt.out/turnstile-1", "homhunt.out/turnstile-2"]
    );
    let before = sandbox.read(&format!("{first}/run.json"));
    sandbox.fails(
        &format!("search microwave.dot --out {first}"),
        2,
        "not empty",
    );
    assert_eq!(sandbox.read(&format!("{first}/run.json")), before);
}

#[test]
fn bad_usage_is_named_and_leaves_no_folder() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "broken.dot",
        "digraph {\n a -> b [label=\"x/0\"]\n a -> a [label=\"x/1\"]\n}",
    );
    sandbox.text("model random --states 400 --inputs 20 --outputs 5 --out large.dot");
    for (flags, says) in [
        ("missing.dot", "missing.dot"),
        ("broken.dot", "broken.dot:3"),
        ("large.dot", "--sample N or --operators"),
        ("turnstile.dot --strategy tabu", "choose from exact"),
        (
            "turnstile.dot --strategy local --set depth=3",
            "no parameter `depth`",
        ),
        ("turnstile.dot --operators outputs", "choose from output"),
        ("turnstile.dot --method v", "choose from"),
        ("turnstile.dot --max-degree 1", "from 2 to 16"),
        ("turnstile.dot --alpha NaN", "from 0 to 1"),
        ("turnstile.dot --initial nowhere", "nowhere"),
    ] {
        sandbox.fails(&format!("search {flags} --out run"), 2, says);
        assert!(!sandbox.path("run").exists());
    }
    sandbox.fails("search broken.dot", 2, "broken.dot:3");
    assert!(!sandbox.path("homhunt.out").exists());
}
