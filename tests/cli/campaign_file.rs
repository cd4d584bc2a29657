//! A campaign's TOML file.

use crate::sandbox::Sandbox;

const FILE: &str = r#"
trials = 2
budget = 500
max-degree = 3

[[subjects]]
path = "../turnstile.dot"

[[subjects]]
name = "=HYPERLINK(\"x\"), W"
path = "../turnstile.dot"
method = "w"
operators = "transfer,output,split"

[[strategies]]
strategy = "local"

[[strategies]]
name = "short sight"
strategy = "local"
neighbours = 20
"#;

#[test]
fn a_file_repeats_a_strategy_and_a_machine_and_the_folder_keeps_one_that_reproduces_it() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("study")).unwrap();
    sandbox.write(
        "study/plan.TOML",
        &format!("\u{feff}{}", FILE.replace('\n', "\r\n")),
    );
    let summary = sandbox.json("campaign study/plan.TOML --out first");
    let rows = summary["trials"].as_array().unwrap();
    assert_eq!(
        (rows.len(), &rows[2]["strategy"]),
        (8, &"short sight".into())
    );
    assert!(rows[2]["restarts"].as_u64() > rows[0]["restarts"].as_u64());
    assert_ne!(
        summary["subjects"][0]["foms"],
        summary["subjects"][1]["foms"]
    );
    assert!(
        sandbox
            .read("first/trials.csv")
            .contains("\n\"'=HYPERLINK(\"\"x\"\"), W\",local,1,")
    );
    sandbox.text("campaign first/campaign.toml --out second");
    assert_eq!(
        sandbox.read("second/trials.csv"),
        sandbox.read("first/trials.csv")
    );
    let fewer = sandbox.json("campaign study/plan.TOML --trials 1 --strategies 'short sight'");
    assert_eq!(fewer["trials"], serde_json::json!([rows[2], rows[6]]));
}

#[test]
fn a_mistake_in_the_file_is_named_with_its_line() {
    let sandbox = Sandbox::new();
    for (old, new, says) in [
        (
            "trials = 2",
            "trails = 2",
            "c.toml:2: there is no key `trails`",
        ),
        ("500", "\"many\"", "c.toml:3: `budget`"),
        ("= 3", "3", "c.toml:4"),
        (
            "method",
            "methods",
            "c.toml:9: a subject has no key `methods`",
        ),
        ("\"w\"", "\"v\"", "c.toml:9"),
        ("neighbours", "neighbors", "c.toml:18: bad parameters"),
        ("short sight", "local", "c.toml:18: the name `local`"),
    ] {
        sandbox.write("c.toml", &FILE.replace("../", "").replacen(old, new, 1));
        sandbox.fails("campaign c.toml --out run", 2, says);
        assert!(!sandbox.path("run").exists());
    }
    sandbox.fails("campaign c.toml --method w", 2, "give none beside it");
}
