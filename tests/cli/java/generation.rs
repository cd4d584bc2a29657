//! `tests` on a project, and witnesses.

use super::fixture::{Fixture, exits, json};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::process::Command;

/// A command on the fixture's program alone.
fn untested(fixture: &Fixture, command: &str, flags: &[&str]) -> Command {
    let mut command = fixture.homhunt(&[command, "project", "--sources", "project/src"]);
    command.args(flags);
    command
}

/// The text of each file in a folder, by its path there.
fn sources(fixture: &Fixture, folder: &str) -> BTreeMap<String, String> {
    let folder = fixture.path(folder);
    let files = homhunt_java::files::under(&folder).unwrap().into_iter();
    let read = |file: std::path::PathBuf| {
        let name = homhunt_java::files::relative(&file, &folder);
        (name, fs::read_to_string(file).unwrap())
    };
    files.map(read).collect()
}

fn lines(fixture: &Fixture, file: &str) -> Vec<Value> {
    let text = fs::read_to_string(fixture.path(file)).unwrap();
    let parse = |line| serde_json::from_str(line).unwrap();
    text.lines().map(parse).collect()
}

fn ids<'a>(foms: impl IntoIterator<Item = &'a Value>) -> BTreeSet<&'a str> {
    let foms = foms.into_iter();
    foms.map(|fom| fom["id"].as_str().unwrap()).collect()
}

#[test]
fn a_suite_for_an_awkward_api_compiles_and_kills_under_junit_just_what_it_claims() {
    let fixture = Fixture::named("awkward-api");
    let made = json(&mut untested(&fixture, "tests", &["--out", "suite"]));
    let flags = ["--suite", "suite", "--out", "run"];
    let scored = json(&mut untested(&fixture, "score", &flags));
    assert_eq!(scored["tests"], made["tests"], "every test passes");
    let foms = lines(&fixture, "run/mutants.jsonl");
    let survived = ids(foms.iter().filter(|fom| fom["status"] == "survived"));
    assert_eq!(survived, ids(made["left"].as_array().unwrap()));
    assert_eq!(made["sites_unreached"], 0);
    // What is left needs no other input: a step after a variable's last use, and the like.
    let is_plain = |id: &&str| {
        ["CRP", "AORB", "COI", "SDL"]
            .iter()
            .any(|it| id.contains(it))
    };
    assert_eq!(
        Vec::from_iter(survived.into_iter().filter(is_plain)),
        [""; 0]
    );
    exits(0, &mut fixture.homhunt(&["verify", "run", "--sample", "3"]));

    let written = sources(&fixture, "suite");
    assert!(written.values().all(|text| text.is_ascii()));
    let mut again = Command::new(env!("CARGO_BIN_EXE_homhunt"));
    let once = untested(&fixture, "tests", &[]);
    again.envs(
        once.get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    again.args(["tests", "project", "--sources", "project/src"]);
    json(
        again
            .args(["--out", "again", "--jobs", "3"])
            .current_dir(fixture.path("")),
    );
    assert_eq!(sources(&fixture, "again"), written);

    let refusal = exits(2, &mut untested(&fixture, "tests", &["--out", "suite"]));
    assert!(refusal.contains("already exists"), "{refusal}");
}

#[test]
fn nothing_that_varies_is_asserted_and_the_tests_pass_in_any_order() {
    let fixture = Fixture::named("unsteady-api");
    json(&mut untested(&fixture, "tests", &["--out", "suite"]));
    let text = &sources(&fixture, "suite")["UnsteadyGeneratedTest.java"];
    let asserts = |call: &str| {
        let mut lines = text.lines();
        lines.any(|line| line.contains("assert") && line.contains(call))
    };
    assert!(asserts("Unsteady.steady("), "{text}");
    for call in ["identity(", "salted(", "suits(", "complaint(null"] {
        assert!(!asserts(call), "{call}\n{text}");
    }
    for call in ["year(", "rare(", "endless(", "leave(", "ticket("] {
        assert!(!text.contains(call), "{call}\n{text}");
    }
    let scored = fixture.score(&["--add-suite", "suite", "--operators", "AORB"]);
    assert_eq!(scored.summary["tests"], text.matches("@Test").count() + 1);
}

#[test]
fn generated_calls_write_no_file_open_no_socket_and_start_nothing() {
    let fixture = Fixture::empty();
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let (port, notes) = (listener.local_addr().unwrap().port(), fixture.path("notes"));
    let source = format!(
        r#"import java.io.File;
        public class Rash {{
            private static final String NOTES = {notes:?};
            public static int calm(int value) {{ return value + 1; }}
            public static boolean file() throws Exception {{ return new File(NOTES, "a").createNewFile(); }}
            public static void stream() throws Exception {{ new java.io.FileOutputStream(NOTES + "/b").close(); }}
            public static void reference() {{ java.util.List.of(new File(NOTES, "c")).forEach(File::mkdir); }}
            public static void process() throws Exception {{ new ProcessBuilder("touch", NOTES + "/d").start().waitFor(); }}
            public static void socket() throws Exception {{ new java.net.Socket("127.0.0.1", {port}).close(); }}
            public static void thread() {{ new Thread(() -> calm(1)).start(); }}
        }}"#
    );
    fixture.write("project/src/Rash.java", source);
    let flags = ["--method", "random", "--out", "suite"];
    let made = json(&mut untested(&fixture, "tests", &flags));
    let text = &sources(&fixture, "suite")["RashGeneratedTest.java"];
    assert_eq!(
        (&made["tests"], &made["steps"]),
        (&1.into(), &1.into()),
        "{text}"
    );
    assert!(text.contains("Rash.calm("), "{text}");
    assert_eq!(fs::read_dir(notes).unwrap().count(), 0);
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err());
}

const SCALE: &str = "public class Scale {
    private int total;
    public void add(int grams) { if (grams > 0) { total = total + grams * 2; } }
    public int total() { return total; }
}";

#[test]
fn extending_adds_only_what_the_projects_tests_lack_in_their_version_of_junit() {
    let body = "void testAdds() { Scale scale = new Scale(); scale.add(2); assertEquals(4, scale.total()); } }";
    let three = "import junit.framework.TestCase; public class ScaleTest extends TestCase { public";
    let five = "import static org.junit.jupiter.api.Assertions.*; import org.junit.jupiter.api.Test; class ScaleTest { @Test";
    for (version, head) in [(3, three), (5, five)] {
        let fixture = Fixture::empty();
        fixture.write("project/src/Scale.java", SCALE);
        fixture.write("project/test/ScaleTest.java", format!("{head} {body}"));
        let made = json(&mut fixture.on_subject("tests", &["--extend", "--out", "more"]));
        assert_eq!(made["junit"], version);
        assert!(made["killed"].as_u64() > made["killed_before"].as_u64());
        let scored = fixture.score(&["--add-suite", "more"]);
        assert_eq!(scored.summary["killed"], made["killed"]);
        assert_eq!(scored.summary["tests"], made["tests"].as_u64().unwrap() + 1);
    }
}

#[test]
fn a_killable_find_has_a_witness_that_verify_checks_with_plain_junit() {
    let fixture = Fixture::empty();
    fixture.write("project/src/Scale.java", SCALE);
    fixture.write(
        "project/test/ScaleTest.java",
        "public class ScaleTest { @org.junit.Test public void adds() {
            Scale scale = new Scale(); scale.add(1); org.junit.Assert.assertEquals(2, scale.total()); } }",
    );
    let search = |flags: &[&str]| {
        let flags = [&["--operators", "AORB,CRP", "--max-degree", "3"], flags].concat();
        json(&mut fixture.on_subject("search", &flags))
    };
    let idle = search(&["--effort", "0"]);
    assert_eq!(idle["undecided"], idle["subtle"]);
    let found = search(&["--out", "run"]);
    assert_eq!(
        (&found["subtle"], &found["undecided"]),
        (&idle["subtle"], &0.into())
    );

    // `grams + 1` for `grams * 2` is right for one gram only.
    let finds = lines(&fixture, "run/homs.jsonl");
    let find = finds
        .iter()
        .find(|find| find["verdict"] == "killable")
        .unwrap();
    let witness: Vec<_> = find["witness"].as_array().unwrap().iter().collect();
    assert_eq!(witness.len(), 3, "{witness:?}");
    assert_ne!(find["expected"], find["actual"]);
    let shown = exits(
        0,
        &mut fixture.homhunt(&["show", "run", find["id"].as_str().unwrap()]),
    );
    assert!(shown.contains("Scale scale1 = new Scale();\n"), "{shown}");
    exits(0, &mut fixture.homhunt(&["verify", "run", "--sample", "2"]));

    let mut forged = find.clone();
    forged["witness"] = serde_json::json!(["assertEquals(0, new Scale().total());"]);
    let others = finds.iter().map(|it| if it == find { &forged } else { it });
    fixture.write(
        "run/homs.jsonl",
        String::from_iter(others.map(|it| format!("{it}\n"))),
    );
    let complaint = exits(3, &mut fixture.homhunt(&["verify", "run", "--sample", "2"]));
    assert!(
        complaint.contains("its witness does not fail on it"),
        "{complaint}"
    );
}

#[test]
fn a_kill_that_needs_one_identity_hash_is_not_claimed() {
    let fixture = Fixture::empty();
    let source = "class Die { static boolean isOff() { return (new Object().hashCode() & 63) == 64; } static int six() { return 6; } }";
    fixture.write("project/src/Die.java", source);
    let made = json(&mut untested(
        &fixture,
        "tests",
        &["--operators", "CRP", "--out", "suite"],
    ));
    assert_eq!(made["killed"], 4, "only the mutants of 6 die every time");
}
