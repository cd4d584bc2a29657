//! What each operator makes, and how FOMs are named.

use crate::any_mutants;
use homhunt_fsm::format::{self, Format, ReadOptions};
use homhunt_fsm::{Completion, Machine, Mutants, Original, operator};
use homhunt_search::FomId;
use std::collections::BTreeSet;

fn machine(edges: &str) -> Machine {
    let text = format!("digraph {{ {edges} }}");
    format::parse(
        &text,
        Format::Dot,
        "test.dot".as_ref(),
        &ReadOptions::default(),
    )
    .unwrap()
    .machine()
    .unwrap()
}

/// `b` leaves `y` undefined.
fn example(operator: &str, completion: Option<Completion>) -> Mutants {
    let edges = r#"a -> b [label="x/0"]; a -> a [label="y/1"]; b -> b [label="x/0"]"#;
    Mutants::new(Original::new(machine(edges), completion), &[operator])
}

fn listing(mutants: &Mutants) -> Vec<String> {
    FomId::all(mutants.len())
        .map(|fom| format!("{}: {}", mutants.id(fom), mutants.describe(fom).replacement))
        .collect()
}

#[test]
fn each_operator_makes_the_mutants_of_its_definition() {
    let made = |operator| listing(&example(operator, None));
    assert_eq!(
        made("output"),
        [
            "output.a.x.1: 1 -> b",
            "output.a.y.0: 0 -> a",
            "output.b.x.1: 1 -> b"
        ]
    );
    assert_eq!(
        made("transfer"),
        [
            "transfer.a.x.a: 0 -> a",
            "transfer.a.y.b: 1 -> b",
            "transfer.b.x.a: 0 -> a"
        ]
    );
    assert_eq!(made("initial-state"), ["initial-state.b: b"]);
    assert_eq!(
        made("missing-transition")[2..],
        ["missing-transition.b.x: undefined"]
    );
    assert_eq!(made("missing-state"), ["missing-state.b: undefined"]);
    assert_eq!(
        example("missing-state", None)
            .apply(&[FomId(0)])
            .transitions()
            .count(),
        1
    );
    assert_eq!(made("extra-transition").len(), 0);
    assert_eq!(
        made("input-exchanged"),
        [
            "input-exchanged.a.x.y: 1 -> a; 0 -> b",
            "input-exchanged.b.x.y: undefined; 0 -> b"
        ]
    );
    assert_eq!(
        made("origin-exchanged"),
        ["origin-exchanged.y.a.b: undefined; 1 -> a"]
    );
    assert_eq!(made("split")[0], "split.a.x: 0 -> a copy of b");
    assert_eq!(made("extra-state").len(), 2 + 4 + 2);
    assert_eq!(
        made("extra-state")[1],
        "extra-state.a.x.x.transfer.a: 0 -> a copy of b, where x gives 0 -> a"
    );
}

#[test]
fn a_completion_fills_undefined_cells_in_the_mutants_too_but_is_never_mutated() {
    let made = |operator, completion| listing(&example(operator, Some(completion)));
    assert_eq!(made("extra-transition", Completion::Error).len(), 4);
    assert_eq!(made("transfer", Completion::Error).len(), 3);
    assert_eq!(
        made("missing-transition", Completion::Error)[0],
        "missing-transition.a.x: error -> error"
    );
    assert_eq!(
        made("missing-transition", Completion::Loop)[0],
        "missing-transition.a.x: undefined -> a"
    );
}

#[test]
fn a_split_copies_the_original_row_whatever_happens_to_that_state() {
    let original = Original::new(
        machine(r#"a -> b [label="x/0"]; b -> b [label="x/1"]"#),
        None,
    );
    let mutants = Mutants::new(original, &operator::names());
    let mutant = mutants.apply(&["output.b.x.0", "split.a.x"].map(|id| mutants.find(id).unwrap()));
    let test = [homhunt_fsm::InputId(0); 3];
    let outputs: Vec<&str> = mutant
        .walk(mutant.initial(), &test)
        .map(|to| &*mutant.outputs()[to.output.index()])
        .collect();
    assert_eq!(outputs, ["0", "1", "0"]);
}

#[test]
fn every_id_finds_its_own_fom() {
    for seed in 0..100 {
        let (mutants, _) = any_mutants(seed, 5);
        for fom in FomId::all(mutants.len()) {
            assert_eq!(mutants.find(&mutants.id(fom).to_uppercase()), Some(fom));
        }
        for wrong in [
            "",
            "output",
            "output.s0",
            "split.s0.i0.s0",
            "split.s9.i0",
            "other.s0",
        ] {
            assert_eq!(mutants.find(wrong), None);
        }
    }
}

#[test]
fn ids_are_distinct_file_names_whatever_the_machine_calls_things() {
    let edges = r#""../x" -> "é" [label="A/<"]; "é" -> "ü" [label="a/>"]; "ü" -> "x" [label="a.b/$(y)"]; "x" -> "X" [label="a b/<"]"#;
    let mutants = Mutants::new(Original::new(machine(edges), None), &operator::names());
    let ids: BTreeSet<String> = FomId::all(mutants.len())
        .map(|fom| mutants.id(fom).to_lowercase())
        .collect();
    assert_eq!(ids.len(), mutants.len());
    assert!(ids.iter().all(|id| {
        !id.contains("..")
            && id
                .chars()
                .all(|letter| letter.is_ascii_alphanumeric() || "._-".contains(letter))
    }));
}
