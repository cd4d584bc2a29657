//! The faults of the small programs, against the published rules for seeding them.

use super::Fixture;
use crate::sandbox::project;
use homhunt_java::files;
use homhunt_java::operator::OPERATORS;
use itertools::Itertools;
use std::fs;
use std::process::Command;

/// Each program, and its call on random inputs.
const CALLS: [(&str, &str); 10] = [
    ("Bub", "sort(array(r, 0))"),
    (
        "Cal",
        "daysBetween(n = 1 + r.nextInt(6), 1 + r.nextInt(9), n + r.nextInt(7), 9 + r.nextInt(9), 50 * r.nextInt(9) + r.nextInt(3))",
    ),
    ("Euclid", "gcd(number(r), number(r))"),
    ("Find", "find(a = array(r, 1), r.nextInt(a.length))"),
    ("Insert", "sort(array(r, 0))"),
    ("Mid", "mid(number(r), number(r), number(r))"),
    ("Pat", "index(word(r, 8), word(r, 4))"),
    ("Quad", "roots(number(r), number(r), number(r))"),
    ("Trityp", "kind(r.nextInt(7), r.nextInt(7), r.nextInt(7))"),
    (
        "Warshall",
        "closure(r.ints(1 + r.nextInt(4), 0, 16).toArray())",
    ),
];

/// A test passes if each fault fails on some inputs and on at most 30%, and the program, or its
/// mutant, differs from each fault on some input.
const RULES: &str = r#"import java.util.*; import java.util.function.Function;
public class RulesTest {
    static final int INPUTS = 1000;
    static int n; static int[] a;
    static int number(Random r) { return r.nextInt(25) - 12; }
    static int[] array(Random r, int least) { int[] a = new int[least + r.nextInt(7 - least)]; Arrays.setAll(a, i -> number(r)); return a; }
    static String word(Random r, int most) { return Integer.toBinaryString(256 + r.nextInt(256)).substring(9 - r.nextInt(most + 1)); }
    static Object run(Function<Random, Object> version, int input) {
        try { return version.apply(new Random(input * 0x9E3779B97F4A7C15L)); } catch (RuntimeException e) { return e.getClass(); }
    }
    static boolean differ(Function<Random, Object> one, Function<Random, Object> other, int input) {
        return !Objects.deepEquals(run(one, input), run(other, input));
    }
    static void unlike(Function<Random, Object> program, Function<Random, Object> fault) {
        for (int input = 0; input < INPUTS; input++) if (differ(program, fault, input)) return;
        throw new AssertionError("alike");
    }
    static void rare(Function<Random, Object> original, Function<Random, Object> fault) {
        long failures = java.util.stream.IntStream.range(0, INPUTS).filter(input -> differ(original, fault, input)).count();
        org.junit.Assert.assertTrue(failures + " failures", failures > 0 && failures <= INPUTS * 3 / 10);
    }
"#;

#[test]
fn each_seeded_fault_fails_rarely_and_behaves_like_no_fom() {
    let (fixture, mut tests, mut faults) = (Fixture::empty(), String::from(RULES), 0);
    for (class, call) in CALLS {
        let folder = project("subjects/small").join(class.to_lowercase());
        let path = format!("src/main/java/{class}.java");
        let source = fs::read_to_string(folder.join(&path)).unwrap();
        let add_copy = |name: &str, source: &str| {
            fixture.write(
                &format!("project/test/{name}.java"),
                source.replace(class, name),
            );
            format!("r -> {name}.{call}")
        };
        fixture.write(&format!("project/src/{class}.java"), &source);
        let original = add_copy(&format!("{class}Original"), &source);
        let mut unlike = String::new();
        for patch in files::under(&folder.join("faults")).unwrap() {
            fixture.write(&path, &source);
            let mut git = Command::new("git");
            assert!(
                git.arg("apply")
                    .arg(&patch)
                    .current_dir(fixture.path(""))
                    .status()
                    .unwrap()
                    .success()
            );
            let name =
                format!("{class}_{}", patch.file_stem().unwrap().display()).replace('-', "_");
            let fault = add_copy(&name, &fs::read_to_string(fixture.path(&path)).unwrap());
            tests += &format!(
                "@org.junit.Test public void rare{name}() {{ rare({original}, {fault}); }}\n"
            );
            unlike += &format!("unlike(r -> {class}.{call}, {fault});");
            faults += 1;
        }
        // The idle loop gives a FOM that is like a fault the steps to go through all the inputs.
        tests += &format!(
            "@org.junit.Test public void unlike{class}() {{ {unlike} for (int i = 0; i < 30_000; i++) {{}} }}\n"
        );
    }
    fixture.write("project/test/RulesTest.java", tests + "}");
    let operators = OPERATORS.iter().map(|it| it.name).join(",");
    let scored = fixture.score(&["--operators", &operators, "--effort", "0"]);
    let matrix = scored.read("kill-matrix.csv");
    let (names, rows) = (
        scored.tests(),
        csv::Reader::from_reader(matrix.as_bytes()).into_records(),
    );
    let mut alike = Vec::new();
    for row in rows.map(Result::unwrap) {
        let failed = row
            .iter()
            .skip(4)
            .zip(&names)
            .filter(|(cell, _)| *cell == "assertion");
        alike.extend(failed.map(|(_, test)| format!("{test}: {}", &row[0])));
    }
    assert_eq!(
        (&scored.summary["details"]["set_aside"], alike),
        (&serde_json::json!([]), vec![])
    );
    assert_eq!(names.len(), faults + CALLS.len());
}
