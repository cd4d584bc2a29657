//! `show`, `export` and `verify`.

use crate::sandbox::Sandbox;
use homhunt::fsm::{Machine, format};
use std::io::Read;
use std::process::Stdio;

fn searched() -> (Sandbox, serde_json::Value) {
    let sandbox = Sandbox::new();
    sandbox.text("search turnstile.dot --out run");
    let first = sandbox.lines("run/homs.jsonl").remove(0);
    (sandbox, first)
}

#[test]
fn show_gives_a_find_or_a_fom_in_the_models_names() {
    let (sandbox, find) = searched();
    let text = sandbox.text(&format!("show run {}", find["id"]));
    assert!(
        text.contains("a minimal subtle HOM of degree 2")
            && text.contains("a copy of")
            && text.contains("killed by the test"),
        "{text}"
    );
    assert_eq!(
        sandbox.json(&format!("show run {}", find["id"]))["witness"],
        find["witness"]
    );
    let text = sandbox.text("show run transfer.open.push.open");
    assert!(
        text.contains("- open on push: turn -> locked\n+ open on push: turn -> open"),
        "{text}"
    );
    sandbox.fails("show run h0", 2, "no mutant `h0`");
    sandbox.fails("show . h0", 2, "not a finished run");
}

#[test]
fn each_exported_find_passes_the_suite_and_fails_its_witness() {
    let (sandbox, _) = searched();
    let finds = sandbox.lines("run/homs.jsonl");
    assert_eq!(sandbox.json("export run --to out")["exported"], finds.len());
    let read = |name: &str| -> Machine {
        format::read(&sandbox.path(name), &Default::default())
            .unwrap()
            .machine()
            .unwrap()
    };
    let outputs = |machine: &Machine, test: &serde_json::Value| -> Vec<String> {
        let input = |name: &serde_json::Value| {
            machine
                .input_ids()
                .find(|input| machine.inputs()[input.index()] == *name.as_str().unwrap())
        };
        let test: Vec<_> = test.as_array().unwrap().iter().map_while(input).collect();
        machine
            .walk(machine.initial(), &test)
            .map(|to| machine.outputs()[to.output.index()].clone())
            .collect()
    };
    let original = read("turnstile.dot");
    for find in finds {
        let mutant = read(&format!("out/{}.dot", find["id"].as_str().unwrap()));
        assert!(
            sandbox
                .lines("run/suite.jsonl")
                .iter()
                .all(|test| outputs(&mutant, test) == outputs(&original, test))
        );
        assert_ne!(
            outputs(&mutant, &find["witness"]),
            outputs(&original, &find["witness"])
        );
    }
}

#[test]
fn export_takes_ids_and_spares_a_file_that_the_user_changed() {
    let (sandbox, find) = searched();
    let line = format!("export run {} split.open.push --to out", find["id"]);
    assert_eq!(
        [(); 2].map(|()| sandbox.json(&line)["exported"].clone()),
        [2, 2]
    );
    sandbox.write("out/split.open.push.dot", "mine");
    sandbox.fails("export run --foms --to out", 2, "already exists");
    assert_eq!(sandbox.read("out/split.open.push.dot"), "mine");
    sandbox.fails("export run ../x --to out", 2, "no mutant");
}

#[test]
fn verify_agrees_with_a_run_and_catches_each_kind_of_falsehood() {
    let (sandbox, find) = searched();
    assert_eq!(sandbox.json("verify run")["mismatches"], 0);
    let split = find["foms"][1].to_string();
    for (file, old, new, says) in [
        (
            "mutants.jsonl",
            "\"killed_by\":[\"",
            "\"killed_by\":[\"x",
            "its killers differ",
        ),
        (
            "mutants.jsonl",
            "\"equivalent\"",
            "\"survived\"",
            "its status",
        ),
        (
            "homs.jsonl",
            &*split,
            "\"output.open.refund.beep\"",
            "it is no subtle HOM",
        ),
        (
            "homs.jsonl",
            "\"witness\":[",
            "\"witness\":[\"push\",",
            "its witness",
        ),
        (
            "homs.jsonl",
            "\"minimal\":true",
            "\"minimal\":false",
            "being minimal",
        ),
        (
            "run.json",
            "\"killable\": ",
            "\"killable\": 1",
            "`killable`",
        ),
    ] {
        let file = &format!("run/{file}");
        let whole = sandbox.read(file);
        sandbox.edit(file, old, new);
        sandbox.fails("verify run", 3, says);
        sandbox.write(file, &whole);
    }
    sandbox.edit("run/homs.jsonl", "}\n", "\n");
    sandbox.fails("verify run", 2, "homs.jsonl:1");
}

#[test]
fn a_changed_model_or_suite_stops_a_command_and_a_new_layout_does_not() {
    let sandbox = Sandbox::new();
    sandbox.write("suite.txt", "coin coin push\n");
    sandbox.text("search turnstile.dot --suite suite.txt --out run");
    sandbox.edit("turnstile.dot", "digraph", "// A remark.\r\ndigraph");
    assert_eq!(sandbox.json("verify run")["mismatches"], 0);
    sandbox.write("suite.txt", "coin push\n");
    sandbox.fails("verify run", 2, "other tests");
    assert!(sandbox.json("score turnstile.dot --homs run")["homs"].is_u64());
    sandbox.edit("turnstile.dot", "push / turn", "push / beep");
    for line in [
        "verify run",
        "show run split.open.push",
        "export run --to out",
        "score turnstile.dot --homs run",
        "compose run",
    ] {
        sandbox.fails(line, 2, "changed since the run");
    }
}

#[test]
fn a_closed_pipe_does_not_hide_a_failed_check() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Sandbox::new()
        .command("score turnstile.dot --fail-under 100")
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(3));
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let sandbox = Sandbox::new();
    for flags in ["", "--json"] {
        let mut command = sandbox.command(&format!(
            "mutants microwave.dot --operators extra-state {flags}"
        ));
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child
            .stdout
            .take()
            .unwrap()
            .read_exact(&mut [0; 10])
            .unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (
                output.status.code(),
                &*String::from_utf8_lossy(&output.stderr)
            ),
            (Some(0), "")
        );
    }
}

#[test]
fn a_find_is_shown_from_files_that_another_program_has_written_again() {
    let sandbox = Sandbox::new();
    sandbox.text("search turnstile.dot --out run");
    let id = sandbox.lines("run/homs.jsonl").pop().unwrap()["id"].to_string();
    let shown = sandbox.json(&format!("show run {}", id.to_uppercase()));
    assert_eq!(shown["mutants"].as_array().unwrap().len(), 2);
    for name in ["run/homs.jsonl", "run/mutants.jsonl"] {
        sandbox.write(name, &sandbox.read(name).replace(r#"{"id":"#, r#"{"id": "#));
    }
    assert_eq!(sandbox.json(&format!("show run {id}")), shown);
}
