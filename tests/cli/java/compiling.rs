//! The one build with every mutant in it must mean what each mutant's source means.

use super::fixture::{Fixture, exits, json};
use std::fs;
use std::process::Command;

#[test]
fn mutants_in_constant_contexts_are_run_rightly_or_counted_as_skipped() {
    let fixture = Fixture::named("constant-contexts");
    let scored = fixture.verified(&["--operators", "CRP,COI"]);
    assert_eq!(scored.summary["tests"], 6);
    assert_eq!(scored.killers("++n > floor"), ["endless"]);
    for (line, test) in [
        ("MOST = 7", "inlined"),
        ("@Weight(4)", "annotation"),
        ("case 2", "label"),
        ("small = 127", "narrowing"),
        ("+ 5", "interned"),
    ] {
        if scored.foms_on(line).is_empty() {
            assert!(
                scored.notes().contains("constant"),
                "{line}: {}",
                scored.notes()
            );
        } else {
            assert_eq!(scored.killers(line), [test]);
        }
    }
}

#[test]
fn only_the_mutants_that_would_not_compile_are_dropped() {
    let fixture = Fixture::named("compile-rules");
    let scored = fixture.verified(&["--operators", "SDL,AOIU,AOIS,COR,ROR"]);
    assert_eq!(scored.killers("result = flag"), ["assigned"]);
    assert!(scored.killers("result = 1").is_empty());
    assert_eq!(scored.killers("() -> base"), ["captured"]);
    assert_eq!(scored.killers("left == right"), ["same"]);
    assert!(
        scored
            .foms_on("() -> base")
            .iter()
            .all(|fom| fom["operator"] != "AOIS")
    );
    assert!(scored.notes().contains("compile"), "{}", scored.notes());
}

#[test]
fn two_edits_that_compile_only_apart_are_no_hom() {
    let fixture = Fixture::empty();
    let program = "class Total { static int of(StringBuilder log) {\nint n;\nn = log.append(1).length();\n\
                   n = log.append(2).length();\nreturn n; } }";
    fixture.write("project/src/Total.java", program);
    fixture.write(
        "project/test/TotalTest.java",
        test_class("2", "Total.of(new StringBuilder())"),
    );
    let summary = json(&mut fixture.on_subject(
        "search",
        &["--operators", "SDL", "--strategy", "enumeration"],
    ));
    assert_eq!(
        [&summary["killed"], &summary["explored"], &summary["subtle"]],
        [2, 0, 0]
    );
}

fn test_class(expected: &str, actual: &str) -> String {
    format!(
        "public class TotalTest {{ @org.junit.Test public void total() {{ org.junit.Assert.assertEquals({expected}, {actual}); }} }}"
    )
}

#[test]
fn a_method_that_outgrows_64_kilobytes_keeps_its_mutants() {
    let fixture = Fixture::empty();
    let statements = "n = n + k;\n".repeat(4000);
    fixture.write(
        "project/src/Total.java",
        format!("class Total {{ static int of(int n, int k) {{\n{statements}return n; }} }}"),
    );
    fixture.write(
        "project/test/TotalTest.java",
        test_class("12001", "Total.of(1, 3)"),
    );
    let scored = fixture.score(&["--operators", "AORB"]);
    assert_eq!(
        [&scored.summary["foms"], &scored.summary["killed"]],
        [16_000, 16_000]
    );
    scored.verify(&["--sample", "3"]);
}

#[test]
fn rewriting_keeps_line_numbers_members_and_the_order_of_evaluation() {
    let fixture = Fixture::named("rewriting");
    let scored = fixture.verified(&["--operators", "ASRS,ODL,AOIU", "--test-filter", "Mirror"]);
    assert_eq!(scored.summary["tests"], 3);
    assert_eq!(scored.killers("cells[note"), ["evaluationOrder"]);
}

#[test]
fn a_test_that_only_the_rewriting_breaks_stops_the_run() {
    let fixture = Fixture::named("rewriting");
    let complaint = exits(2, &mut fixture.on_subject("score", &[]));
    assert!(complaint.contains("BytecodeTest#message"), "{complaint}");
}

#[test]
fn records_lambdas_patterns_switch_expressions_and_text_blocks_are_mutated() {
    let fixture = Fixture::named("current-syntax");
    let scored = fixture.score(&[]);
    scored.verify(&["--sample", "10"]);
    assert_eq!(scored.killers("side = side + 1"), ["area"]);
    assert_eq!(scored.killers("side -> side"), ["area"]);
    assert_eq!(scored.killers("yield"), ["text"]);
}

#[test]
fn patches_keep_the_encoding_line_ends_and_tabs_of_the_source() {
    let before =
        "class Total {\r\n\tstatic int of(int n) {\r\n\t\treturn \"WORD\".length() * n; }\t}";
    let source = |word: &[u8], operator: &str| {
        let text = before.replace('*', operator);
        let (start, end) = text.split_once("WORD").unwrap();
        [start.as_bytes(), word, end.as_bytes()].concat()
    };
    for (encoding, word) in [
        ("ISO-8859-1", &b"\xe9\xa4\x80"[..]),
        ("UTF-8", "é𝄞".as_bytes()),
    ] {
        let fixture = Fixture::empty();
        fixture.write("project/src/Total.java", source(word, "*"));
        fixture.write(
            "project/test/TotalTest.java",
            test_class("15", "Total.of(5)"),
        );
        let scored = fixture.verified(&["--operators", "AORB", "--encoding", encoding]);
        assert_eq!(scored.summary["killed"], 4);
        let foms = scored.foms();
        let sum = foms
            .iter()
            .find(|fom| fom["replacement"].as_str().unwrap().contains('+'))
            .unwrap();
        let id = sum["id"].as_str().unwrap();
        exits(
            0,
            fixture
                .homhunt(&["export"])
                .arg(&scored.folder)
                .args([id, "--foms", "--to", "patches"]),
        );
        let patch = fixture.path(&format!("patches/{id}.patch"));
        exits(
            0,
            Command::new("git")
                .arg("apply")
                .arg(patch)
                .current_dir(fixture.path("project")),
        );
        assert_eq!(
            fs::read(fixture.path("project/src/Total.java")).unwrap(),
            source(word, "+")
        );
    }
}
