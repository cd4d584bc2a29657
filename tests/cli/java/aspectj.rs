//! AspectJ programs, judged by patching, weaving with ajc and running JUnit.

use super::fixture::{Fixture, exits, json};
use serde_json::Value;
use std::collections::BTreeSet;
use std::fs;

const POINTCUTS: &str = "PCCE,PCGS,PCTT,PCCC,PCLO,PWIW,PSWR,POPL,ABAR";

/// What these FOMs write.
fn replacements(foms: &[Value]) -> BTreeSet<&str> {
    (foms.iter().map(|fom| fom["replacement"].as_str().unwrap())).collect()
}

/// Its tests assert the join points of the plain build, and a test that fails only once rewritten is an error.
#[test]
fn switches_and_probes_add_no_join_point_and_keep_the_order_of_advice() {
    let (plain, for_java_8) = (
        Fixture::named("join-points"),
        Fixture::maven("tests/fixtures/java/join-points", ""),
    );
    for fixture in [&plain, &for_java_8] {
        assert_eq!(fixture.score(&["--effort", "0"]).tests().len(), 3);
    }
    let flow = json(&mut plain.on_subject("score", &["--criterion", "all-uses"]));
    assert_eq!(flow["details"]["set_aside"], serde_json::json!([]));
    assert_ne!(flow["covered"], 0);
}

#[test]
fn a_mutant_has_the_join_points_of_its_own_source() {
    let fixture = Fixture::maven("tests/fixtures/java/join-points", "");
    let scored = fixture.verified(&["--include", "Stock.java", "--operators", "BVR,SDL,ODL,ROR"]);
    // ajc drops the reading of `open` from `open && false`, and that of `count` from an empty `if`.
    assert_eq!(scored.killers("wanted++"), ["reads"]);
    assert_eq!(scored.killers("return name"), ["calls", "reads"]);
}

#[test]
fn pointcuts_have_their_mutants_in_both_styles() {
    let fixture = Fixture::maven("subjects/banking", "");
    let scored = fixture.score(&["--operators", POINTCUTS]);
    let expected: [(&str, &[&str]); 3] = [
        (
            "call(void Account.*it(int))",
            &[
                "before(Account account)",
                "call(* Account.*it(int))",
                "call(void *.*it(int))",
                "call(void Account+.*it(int))",
                "call(void Account.*(int))",
                "call(void Account.*it())",
                "call(void Account.*it(*))",
                "call(void Account.*it(..))",
                "call(void Account.it(int))",
                "execution(void Account.*it(int))",
                "internal()",
                "this(account)",
            ],
        ),
        (
            "debiting() && this(account)",
            &["org.aspectj.lang.annotation.After", "target(account)"],
        ),
        (
            "pointcut internal",
            &[
                "!within(Account)",
                "!within(Overdraft)",
                "within(*)",
                "within(Account) && within(Overdraft)",
                "within(Account+)",
                "within(Overdraft+)",
            ],
        ),
    ];
    for (line, texts) in expected {
        assert_eq!(
            replacements(&scored.foms_on(line)),
            texts.iter().copied().collect(),
            "{line}"
        );
    }
    let apart = scored.summary["details"]["compiled_apart"]
        .as_u64()
        .unwrap();
    assert!(
        apart * 3 < scored.summary["foms"].as_u64().unwrap(),
        "{apart}"
    );
    scored.verify(&["--sample", "25"]);
}

#[test]
fn a_pointcut_that_matches_nothing_has_the_join_points_that_it_would_add_in_its_footprint() {
    let fixture = Fixture::empty();
    fixture.write(
        "project/src/Lamp.java",
        "class Lamp { int uses; void switchOn() {} }",
    );
    fixture.write(
        "project/src/Wear.aj",
        "aspect Wear {\nbefore(Lamp lamp): execution(void Lamp.switchOff()) && this(lamp) { lamp.uses++; }\n}",
    );
    let tests = "public class LampTest { @org.junit.Test public void idle() { new Lamp(); }\n\
                 @org.junit.Test public void switchOn() { Lamp lamp = new Lamp(); lamp.switchOn(); assert lamp.uses == 0; } }";
    fixture.write("project/test/LampTest.java", tests);
    let scored = fixture.verified(&["--operators", "PWIW"]);
    assert_eq!(scored.summary["details"]["compiled_apart"], 0);
    assert_eq!(scored.killers("switchOff"), ["switchOn"]);
    let matrix = scored.read("kill-matrix.csv");
    assert!(
        matrix
            .lines()
            .any(|row| row.contains("PWIW-prefix") && row.ends_with(",,assertion")),
        "{matrix}"
    );
}

#[test]
fn a_pointcut_with_a_test_of_its_own_is_woven_apart_and_one_in_a_constant_is_counted() {
    let fixture = Fixture::empty();
    fixture.write(
        "project/src/Lamp.java",
        "class Lamp { static int tests; void on() {} void off() {} }",
    );
    let test = "public class LampTest { @org.junit.Test public void off() { new Lamp().off(); assert Lamp.tests == 0; } }";
    fixture.write("project/test/LampTest.java", test);
    let aspect = "aspect Wear { pointcut used(): execution(void Lamp.on());\nbefore(): used() && if(Lamp.tests++ > 0) {} }";
    fixture.write("project/src/Wear.aj", aspect);
    let scored = fixture.verified(&["--operators", "PWIW"]);
    assert_eq!(
        scored.summary["details"]["compiled_apart"],
        scored.summary["foms"]
    );
    assert_eq!(scored.killers("Lamp.on"), ["off"]);

    fs::remove_file(fixture.path("project/src/Wear.aj")).unwrap();
    let aspect = "@org.aspectj.lang.annotation.Aspect public class Wear { static final String ON = \"execution(void Lamp.on())\";\n\
                  @org.aspectj.lang.annotation.Before(ON) public void count() { Lamp.tests++; } }";
    fixture.write("project/src/Wear.java", aspect);
    assert!(
        fixture
            .score(&["--aspectj"])
            .notes()
            .contains("1 edit skipped: in a pointcut that is not written out")
    );
}

#[test]
fn finds_across_classes_and_aspects_have_true_witnesses_where_tests_are_woven() {
    let fixture = Fixture::maven("subjects/banking", "");
    let run =
        json(&mut fixture.on_subject("search", &["--operators", "ROR,COI,PCCE", "--out", "run"]));
    assert_ne!(run["killable"], 0);
    assert_eq!(
        json(&mut fixture.homhunt(&["verify", "run", "--sample", "8"]))["mismatches"],
        0
    );

    json(&mut fixture.homhunt(&["report", "run"]));
    let lines = |name: &str| -> Vec<Value> {
        let text = fs::read_to_string(fixture.path("run").join(name)).unwrap();
        text.lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    };
    let foms = lines("mutants.jsonl");
    let in_class = |id: &Value| id.as_str().unwrap().starts_with("Account-");
    assert!(
        foms.iter()
            .all(|fom| fom["in_aspect"] == !in_class(&fom["id"]))
    );
    let finds = lines("homs.jsonl");
    let table = fs::read_to_string(fixture.path("run/tables/aspects.csv")).unwrap();
    for (part, in_classes) in [("classes", 2), ("both", 1), ("aspects", 0)] {
        let lies_there = |find: &&Value| {
            find["foms"]
                .as_array()
                .unwrap()
                .iter()
                .filter(|id| in_class(id))
                .count()
                == in_classes
        };
        let row = format!("\n{part},{},", finds.iter().filter(lies_there).count());
        assert!(table.contains(&row), "{row} in {table}");
    }
}

#[test]
fn generated_tests_pass_and_kill_as_claimed_where_they_are_woven() {
    let fixture = Fixture::maven("subjects/banking", "");
    let flags = ["--operators", "SDL,PCCE"];
    let generated = json(fixture.on_subject("tests", &flags).args(["--out", "suite"]));
    let scored = fixture.score(&[&flags[..], &["--suite", "suite"]].concat());
    assert_eq!(scored.summary["tests"], generated["tests"]);
    assert_eq!(scored.summary["killed"], generated["killed"]);
    assert_ne!(generated["killed"], 0);
}

#[test]
fn ajc_and_javac_give_the_same_mutants_of_plain_java() {
    for name in ["current-syntax", "compile-rules"] {
        let fixture = Fixture::named(name);
        let chained = "class Chained extends Exception { Chained(int n) { super(\"\" + (n + 1)); n++; } Chained() { this(2); } }";
        fixture.write("project/src/Chained.java", chained);
        let statements = include_str!("../../../targets/java/src/flow/Cases.java");
        fixture.write(
            "project/src/Cases.java",
            if name == "compile-rules" {
                statements
            } else {
                ""
            },
        );
        let ids = |flags: &[&str]| -> Vec<_> {
            let listed = json(&mut fixture.on_subject("mutants", flags));
            let foms = listed["mutants"].as_array().unwrap().iter();
            foms.map(|fom| [fom["id"].clone(), fom["replacement"].clone()])
                .collect()
        };
        let by_javac = ids(&[]);
        assert!(!by_javac.is_empty());
        assert_eq!(ids(&["--aspectj"]), by_javac, "{name}");
    }
}

#[test]
fn what_cannot_be_woven_is_refused_with_its_cause() {
    let fixture = Fixture::named("join-points");
    fixture.write(
        "project/src/Broken.aj",
        "aspect Broken {\n\nbefore(): missing() {}\n}",
    );
    assert!(exits(2, &mut fixture.on_subject("mutants", &[])).contains("Broken.aj:3:"));
    let java = Fixture::named("compile-rules");
    assert!(
        exits(2, &mut java.on_subject("mutants", &["--operators", "PCCE"]))
            .contains("no AspectJ project")
    );
}

#[test]
fn tests_may_use_inter_type_fields_and_mixins_and_generated_ones_obey_declare_error() {
    let fixture = Fixture::empty();
    let class = "public class Lamp { public int next(int n) { return n + 1; } public int banned(int n) { return n - 2; } }";
    fixture.write("project/src/Lamp.java", class);
    let aspect = "public aspect Extra { interface Named {}\ndeclare parents: Lamp implements Named;\n\
                  private int Named.size = 4;\npublic int Named.size() { return size; }\npublic int Lamp.limit = 10;\n\
                  declare error: call(int Lamp.banned(int)): \"banned\"; }";
    fixture.write("project/src/Extra.aj", aspect);
    let test = "public class LampTest { @org.junit.Test public void limit() { assert new Lamp().limit == 10; }\n\
                @org.junit.Test public void size() { assert new Lamp().size() == 4; } }";
    fixture.write("project/test/LampTest.java", test);
    let scored = fixture.verified(&["--operators", "CRP"]);
    assert_eq!(scored.killers("limit = 10"), ["limit"]);
    assert_eq!(scored.killers("size = 4"), ["size"]);
    let flagged = fixture.score(&["--operators", "CRP", "--aspectj"]);
    assert_eq!(flagged.killers("limit = 10"), ["limit"]);

    json(&mut fixture.on_subject("tests", &["--operators", "CRP", "--out", "suite"]));
    let suite = fs::read_to_string(fixture.path("suite/LampGeneratedTest.java")).unwrap();
    assert!(
        suite.contains(".next(") && !suite.contains(".banned("),
        "{suite}"
    );
}

#[test]
fn fields_flows_and_wildcards_have_their_mutants() {
    let fixture = Fixture::empty();
    fixture.write(
        "project/src/a/b/Lamp.java",
        "package a.b; class Lamp { int uses; }",
    );
    let aspect = "package a.b; aspect Wear { before(): get(int use*) && !cflow(execution(* a..Lamp+.on())) {} }";
    fixture.write("project/src/a/b/Wear.aj", aspect);
    fixture.write("project/test/LampTest.java", "class LampTest {}");
    let listed = json(&mut fixture.on_subject("mutants", &["--operators", "PCGS,PCCC,PSWR"]));
    let expected = [
        "cflowbelow(execution(* a..Lamp+.on()))",
        "execution(* a..Lamp.on())",
        "execution(* a.Lamp+.on())",
        "execution(void a..Lamp+.on())",
        "get(int use)",
        "set(int use*)",
    ];
    assert_eq!(
        replacements(listed["mutants"].as_array().unwrap()),
        expected.into()
    );
}

#[test]
fn a_pointcut_that_is_woven_to_the_same_code_is_equivalent() {
    // This test reads no meter, so whatever is not proven survives.
    let fixture = Fixture::maven("subjects/kettle", "");
    let flags = [
        "--include",
        "Meter.aj",
        "--operators",
        "PWIW,PCTT",
        "--test-filter",
        "itGetsNoColder",
    ];
    let foms = fixture.score(&flags).foms();
    let status =
        |text: &str| &foms.iter().find(|fom| fom["replacement"] == text).unwrap()["status"];
    assert_eq!(status("execution(* Kettle.boil())"), "equivalent");
    assert_eq!(status("execution(void Kettle+.switchOn())"), "equivalent");
    assert_eq!(status("execution(int Kettle.*())"), "survived");
    // The whole suite kills some that survive here, and none that is proven.
    let whole = fixture.score(&flags[..4]).foms();
    let mut newly_killed = (foms.iter().zip(&whole))
        .filter(|(weak, whole)| weak["status"] != whole["status"])
        .peekable();
    assert!(newly_killed.peek().is_some());
    assert!(newly_killed.all(|(weak, _)| weak["status"] == "survived"));
}
