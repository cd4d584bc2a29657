//! `harden` on state machines.

use crate::sandbox::Sandbox;
use homhunt::fsm::{Mutants, Original, format, operator, plain};
use homhunt::search::FomId;
use itertools::Itertools;
use serde_json::Value;

/// The killable FOMs and pairs that a suite misses, by building and running every one of them.
fn missed_by_brute_force(sandbox: &Sandbox, model: &str, suite: &str) -> usize {
    let model = format::read(&sandbox.path(model), &Default::default()).unwrap();
    let machine = &model.machine().unwrap();
    let suite = &format::suite::read(&sandbox.path(suite), machine).unwrap();
    let mutants = Mutants::new(
        Original::new(machine.clone(), None),
        &operator::for_search(),
    );
    let killable = |foms: &[FomId]| plain::shortest_kill(machine, &mutants.apply(foms)).is_some();
    let missed = |foms: &[FomId]| {
        plain::killers(machine, &mutants.apply(foms), suite).is_empty() && killable(foms)
    };
    let pool: Vec<FomId> = FomId::all(mutants.len())
        .filter(|&fom| mutants.operator(fom) == "split" || killable(&[fom]))
        .collect();
    let compatible = |foms: &[FomId]| {
        let cells = mutants
            .changes(foms)
            .into_iter()
            .map(|change| change.cell());
        cells
            .map(|cell| cell.map(|it| (it.state, it.input)))
            .all_unique()
    };
    let sets = (1..=2).flat_map(|degree| pool.iter().copied().combinations(degree));
    sets.filter(|foms| compatible(foms) && missed(foms)).count()
}

#[test]
fn brute_force_finds_nothing_that_a_hardened_suite_misses_on_random_machines() {
    let sandbox = Sandbox::new();
    for (seed, method) in (0..8).zip(["tour", "wp"].iter().cycle()) {
        let (model, suite) = (format!("{seed}.dot"), format!("{seed}.txt"));
        sandbox.text(&format!(
            "model random --states 4 --inputs 2 --outputs 2 --seed {seed} --out {model}"
        ));
        sandbox.text(&format!("search {model} --method {method} --out {seed}"));
        assert!(missed_by_brute_force(&sandbox, &model, &format!("{seed}/suite.jsonl")) > 0);
        let hardened = sandbox.json(&format!("harden {seed} --out {suite}"));
        assert_eq!(hardened["remaining"], 0);
        assert_eq!(missed_by_brute_force(&sandbox, &model, &suite), 0, "{seed}");
    }
}

#[test]
fn the_cost_and_the_scores_are_those_of_the_suite_that_is_written() {
    let sandbox = Sandbox::new();
    let run = sandbox.json("search microwave.dot --out run");
    let hardened = sandbox.json("harden run --out hard.jsonl");
    let length = |test: &Value| test.as_array().unwrap().len();
    let (before, after) = (
        sandbox.lines("run/suite.jsonl"),
        sandbox.lines("hard.jsonl"),
    );
    let symbols = |suite: &[Value]| suite.iter().map(length).sum::<usize>();
    assert_eq!(hardened["added_tests"], after.len() - before.len());
    assert_eq!(hardened["added_length"], symbols(&after) - symbols(&before));
    let extended = before.iter().zip(&after).filter(|(a, b)| a != b);
    assert_eq!(hardened["extended_tests"], extended.count());
    assert_eq!(hardened["rounds"], 1);
    assert_eq!(hardened["by_round"][0]["homs"], run["killable"]);

    let score =
        sandbox.json("score microwave.dot --suite hard.jsonl --operators extra-state --homs run");
    assert_eq!(score["homs_killed"], run["killable"]);
    assert_eq!(score["homs_same_suite"], false);
    for field in ["foms", "killed", "equivalent", "mutation_score"] {
        assert_eq!(hardened["extra_state"][field], score[field], "{field}");
    }
    assert!(score["mutation_score"].as_f64() < Some(1.0));

    sandbox.text("harden run --out again.jsonl --jobs 1");
    assert_eq!(sandbox.read("again.jsonl"), sandbox.read("hard.jsonl"));
    sandbox.text("search microwave.dot --suite hard.jsonl --out second");
    assert_eq!(sandbox.json("harden second --out same.jsonl")["rounds"], 0);
    assert_eq!(sandbox.read("same.jsonl"), sandbox.read("hard.jsonl"));
}

#[test]
fn the_extra_state_gap_is_closed_when_the_command_or_the_run_names_that_operator() {
    let sandbox = Sandbox::new();
    sandbox.text("search microwave.dot --out plain");
    sandbox.text("search microwave.dot --operators output,extra-state --out named");
    sandbox.text("score microwave.dot --out scored");
    for (run, flags) in [
        ("plain", "--operators Extra-State"),
        ("named", ""),
        ("scored", ""),
    ] {
        let hardened = sandbox.json(&format!(
            "harden {run} {flags} --with-outputs --out {run}.txt"
        ));
        assert_eq!(hardened["extra_state"]["mutation_score"], 1.0, "{run}");
        assert!(sandbox.read(&format!("{run}.txt")).contains('/'));
        sandbox.text(&format!(
            "score microwave.dot --suite {run}.txt --operators extra-state --fail-under 100"
        ));
    }
    assert_eq!(
        sandbox.json("search microwave.dot --suite plain.txt")["killable"],
        0
    );
}

#[test]
fn the_degree_is_that_to_which_the_run_is_complete_unless_one_is_given() {
    let sandbox = Sandbox::new();
    let subject = "microwave.dot --operators transfer,split";
    sandbox.text(&format!("search {subject} --max-degree 3 --out triples"));
    sandbox.text(&format!("score {subject} --method tour --out scored"));
    for (run, flags, degree) in [
        ("triples", "", 3),
        ("scored", "", 1),
        ("scored", "--max-degree 3", 3),
    ] {
        let suite = format!("{run}{degree}.jsonl");
        let hardened = sandbox.json(&format!("harden {run} {flags} --out {suite}"));
        assert_eq!(hardened["complete_to_degree"], degree);
        let again = sandbox.json(&format!("search {subject} --suite {suite} --max-degree 3"));
        assert_eq!(again["survived"], again["survived_equivalent"]);
        assert_eq!(again["killable"] == 0, degree == 3);
    }
}

#[test]
fn the_finds_of_a_heuristic_and_of_a_campaigns_trials_are_killed_whatever_their_degree() {
    let sandbox = Sandbox::new();
    let run = sandbox.json("search microwave.dot --strategy genetic --budget 20000 --out bred");
    assert!(run["found_by_degree"]["3"].as_u64() > Some(0));
    assert_eq!(
        sandbox.json("harden bred --out bred.jsonl")["complete_to_degree"],
        2
    );
    let score = sandbox.json("score microwave.dot --suite bred.jsonl --homs bred");
    assert_eq!(score["homs_killed"], run["killable"]);

    sandbox.text(
        "campaign microwave.dot --strategies genetic --trials 2 --budget 20000 --out campaign",
    );
    let hardened = sandbox.json("harden campaign --out campaign.jsonl");
    let listed = sandbox
        .lines("campaign/subjects/microwave/homs.jsonl")
        .len();
    assert!(hardened["finds"].as_u64() > Some(listed as u64));
    assert_eq!(hardened["remaining"], 0);
}

#[test]
fn it_refuses_what_it_cannot_harden_and_replaces_no_file() {
    let sandbox = Sandbox::new();
    sandbox.text("search turnstile.dot --out run");
    sandbox.write("mine.jsonl", "precious");
    sandbox.fails("harden run --out mine.jsonl", 2, "already exists");
    assert_eq!(sandbox.read("mine.jsonl"), "precious");
    sandbox.fails(
        "harden run --operators swap --out new",
        2,
        "no operator `swap`",
    );
    sandbox.text("search turnstile.dot --objective strongly-subsuming --out subsuming");
    sandbox.fails(
        "harden subsuming --out new",
        2,
        "which the suite kills already",
    );
    sandbox.text(
        "campaign turnstile.dot microwave.dot --strategies random --trials 1 --budget 10 --out two",
    );
    sandbox.fails("harden two --out new", 2, "several subjects");
    sandbox.write("turnstile.dot", &sandbox.read("microwave.dot"));
    sandbox.fails("harden run --out new", 2, "has changed");
    assert!(!sandbox.path("new").exists());
}

#[test]
fn a_suite_is_held_to_a_runs_homs_and_those_that_it_misses_are_listed() {
    let sandbox = Sandbox::new();
    let killable = sandbox.json("search microwave.dot --out run")["killable"].clone();
    let score = "score microwave.dot --homs run --fail-under-homs 100";
    sandbox.fails(&format!("{score} --out weak"), 3, "HOM score is 0.00%");
    let missed = sandbox.read("weak/surviving-homs.txt");
    assert_eq!(missed.lines().count(), killable);
    let shown = sandbox.json(&format!("show run {}", missed.lines().next().unwrap()));
    let foms = [0, 1].map(|at| shown["foms"][at].as_str().unwrap());
    assert_eq!(
        sandbox.json(&format!("show run {}+{}", foms[1], foms[0])),
        shown
    );

    sandbox.text("harden run --out strong.jsonl");
    sandbox.text(&format!("{score} --suite strong.jsonl --out strong"));
    assert_eq!(sandbox.read("strong/surviving-homs.txt"), "");
}
