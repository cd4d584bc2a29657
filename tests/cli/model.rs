//! `model` and `tests`.

use crate::sandbox::Sandbox;
use serde_json::json;

const NONDETERMINISTIC: &str =
    "digraph {\na -> b [label=\"x/0\"]\na -> a [label=\"x/1\"]\nb -> a [label=\"x/2\"] }";

#[test]
fn info_gives_the_counts_of_the_file_and_of_its_minimal_machine() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "m.GV",
        r#"digraph { a -> b [label="x/0"]; b -> a [label="x/0"]; c -> a [label="y/1"] }"#,
    );
    let info = sandbox.json("model info m.GV --initial b");
    let expected = json!({
        "states": 3, "inputs": 2, "outputs": 2, "transitions": 3, "initial": "b", "complete": false,
        "deterministic": true, "reachable_states": 2, "minimal_states": 1,
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&info[key], value, "{key}");
    }
    sandbox.write("m.txt", "");
    sandbox.fails("model info m.txt", 2, "must end in .dot");
    sandbox.fails("model info absent.dot", 2, "absent.dot: cannot read");
}

#[test]
fn a_random_machine_has_the_asked_shape_and_follows_the_seed() {
    let sandbox = Sandbox::new();
    let line = "model random --states 7 --inputs 3 --outputs 4 --transitions 15";
    sandbox.text(&format!("{line} --seed 5 --out new/m.dot"));
    let info = sandbox.json("model info new/m.dot");
    let counts = ["minimal_states", "inputs", "outputs", "transitions"]
        .map(|key| info[key].as_u64().unwrap());
    assert_eq!(counts, [7, 3, 4, 15]);
    assert_eq!(
        sandbox.text(&format!("{line} --seed 5")),
        sandbox.read("new/m.dot")
    );
    assert_ne!(
        sandbox.text(&format!("{line} --seed 6")),
        sandbox.read("new/m.dot")
    );
    sandbox.fails("model random --outputs 1", 2, "with one output");
}

#[test]
fn a_machine_comes_back_the_same_through_every_format() {
    let sandbox = Sandbox::new();
    sandbox.text("model convert microwave.dot m.kiss2");
    sandbox.text("model convert m.kiss2 --out m.fsm");
    assert_eq!(
        sandbox.text("model convert m.fsm"),
        sandbox.text("model convert microwave.dot --format dot")
    );
    sandbox.fails(
        "model convert m.fsm --format dot --out n.fsm",
        2,
        "different formats",
    );
}

#[test]
fn no_file_is_overwritten() {
    let sandbox = Sandbox::new();
    let before = sandbox.read("turnstile.dot");
    for line in [
        "model random",
        "model convert microwave.dot",
        "tests microwave.dot",
    ] {
        sandbox.fails(&format!("{line} --out turnstile.dot"), 2, "already exists");
    }
    assert_eq!(sandbox.read("turnstile.dot"), before);
}

#[test]
fn every_form_of_a_written_suite_scores_as_the_method_does() {
    let sandbox = Sandbox::new();
    let direct = sandbox.json("score microwave.dot --method hsi");
    for (file, flags) in [
        ("a.jsonl", ""),
        ("b.jsonl", "--with-outputs"),
        ("c.txt", ""),
        ("d.txt", "--with-outputs"),
    ] {
        let made = sandbox.json(&format!(
            "tests microwave.dot --method HSI --out {file} {flags}"
        ));
        let scored = sandbox.json(&format!("score microwave.dot --suite {file}"));
        assert_eq!(
            (&made["tests"], &made["complete_for"]),
            (&json!(sandbox.read(file).lines().count()), &json!(8))
        );
        assert_eq!(
            (&made["symbols"], &scored["killed"]),
            (&direct["symbols"], &direct["killed"])
        );
    }
    assert_eq!(
        sandbox.text("tests microwave.dot --method hsi"),
        sandbox.read("a.jsonl")
    );
    sandbox.edit("d.txt", "/lamp_on", "/chime");
    sandbox.fails("score microwave.dot --suite d.txt", 4, "expects `chime`");
}

#[test]
fn p_extends_a_given_suite() {
    let sandbox = Sandbox::new();
    let own = "push push push coin refund coin coin push";
    sandbox.write("own.txt", own);
    let extended = sandbox.text("tests turnstile.dot --method p --suite own.txt --format text");
    assert!(
        extended.lines().any(|test| test.starts_with(own)),
        "{extended}"
    );
    sandbox.fails(
        "tests turnstile.dot --method w --suite own.txt",
        2,
        "only --method p",
    );
}

#[test]
fn only_model_and_hsi_take_a_nondeterministic_machine() {
    let sandbox = Sandbox::new();
    sandbox.write("n.kiss2", "0 a a 1-\n0 a b 10\n");
    sandbox.fails("tests n.kiss2 --method hsi", 2, "don't-care output bit");
    sandbox.write("n.dot", NONDETERMINISTIC);
    let info = sandbox.json("model info n.dot");
    assert_eq!(
        (&info["deterministic"], &info["observable"]),
        (&json!(false), &json!(true))
    );
    assert!(
        sandbox
            .text("tests n.dot --method hsi")
            .starts_with("[\"x\",\"x\"")
    );
    sandbox.fails(
        "tests n.dot --method hsi --with-outputs",
        2,
        "needs a deterministic machine",
    );
    for line in [
        "tests n.dot --method wp",
        "score n.dot",
        "search n.dot",
        "model convert n.dot n.fsm",
    ] {
        sandbox.fails(line, 2, "n.dot:3: the machine is nondeterministic");
    }
}

#[test]
fn an_impossible_shape_names_the_flags_that_were_left_at_their_defaults() {
    Sandbox::new().fails("model random --states 3 --inputs 2", 2, "--outputs 10");
}

#[test]
fn an_expected_output_may_be_spaced_as_in_a_label() {
    let sandbox = Sandbox::new();
    sandbox.write("right.txt", "coin / beep coin/unlock\n");
    sandbox.write("wrong.txt", "coin / unlock\n");
    assert_eq!(
        sandbox.json("score turnstile.dot --suite right.txt")["symbols"],
        2
    );
    sandbox.fails("score turnstile.dot --suite wrong.txt", 4, "wrong.txt:1");
}
