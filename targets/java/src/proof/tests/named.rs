//! Mutants that must have a proof of a given kind, and near misses that must have none.

use super::Subjects;
use crate::edit::Edit;
use crate::proof::engine::Engine;

/// The members of a class, in which `[a→b]` marks an edit, and the proof. `-` is none.
const CASES: &[(&str, &str)] = &[
    (
        "boolean m(int a) { return a [>=→>] [2→1]; }",
        "same-expression",
    ),
    (
        "boolean m(int a, int b) { return [a < b→a <= b] || a == b; }",
        "same-expression",
    ),
    ("boolean m(int a) { return [a > 0→a != 0]; }", "-"),
    (
        "boolean m(String s) { return [s.length() > 0→s.length() != 0]; }",
        "same-expression",
    ),
    (
        "boolean m(java.util.List<?> s) { return [s.size() > 0→s.size() != 0]; }",
        "-",
    ),
    ("boolean m(int a) { return [a→-a] [< 0→> 0]; }", "-"),
    (
        "double m(double a, double b) { return [a→-a] * [b→-b]; }",
        "same-expression",
    ),
    ("double m(double a) { return [a + 0→a]; }", "-"),
    ("int m(int a) { return [a→a++]; }", "dead-store"),
    (
        "int m(int a) { try { return [a→a++]; } finally { f = a; } }",
        "-",
    ),
    ("int m() { return [f→f++]; }", "-"),
    (
        "int m() { g = [f→f++]; return [f→--f]; }",
        "same-statements",
    ),
    ("int m() { noisy([f→f++]); return [f→--f]; }", "-"),
    (
        "int m(int a) { if (a < 0) { return 1; } return [a > 0→a != 0] ? 2 : 3; }",
        "path-condition",
    ),
    (
        "void m(int[] u) { for (int i = 0; [i < u.length→i != u.length]; i++) { noisy(i); } }",
        "path-condition",
    ),
    (
        "void m(int n) { for (int i = 0; [i < n→i != n]; i++) { noisy(i); } }",
        "-",
    ),
    (
        "void m(int n) { for (int i = n; i > 0; [i--→--i]) { noisy(i); } }",
        "same-expression",
    ),
    (
        "int m(int n) { int k = [2→3]; while (n-- > 0) { k += n; } return [k→--k]; }",
        "loop-induction",
    ),
    (
        "int m(int n) { int k = 0; for (; n > 0; n--) { [k++→k--]; } return [k→-k]; }",
        "loop-induction",
    ),
    (
        "void m() { for (int i = 0; [i < 6→i != 6]; i += 2) { noisy(i); } }",
        "loop-unrolling",
    ),
    (
        "private int n; void m() { if ([n < 5→n != 5]) { n++; } }",
        "path-condition",
    ),
    ("int n; void m() { if ([n < 5→n != 5]) { n++; } }", "-"),
    (
        "private int n; void m() { if ([n < 5→n != 5]) { n += 2; } }",
        "-",
    ),
    (
        "record R(int n) { boolean m() { return [n > 0→n != 0]; } }",
        "-",
    ),
    (
        "record R(int n) { R { if ([n→n++] > 0) { throw null; } } }",
        "-",
    ),
    (
        "boolean m(String s) { return s.startsWith(\"-\") && [s.indexOf('=') > 0→s.indexOf('=') >= 0]; }",
        "same-expression",
    ),
    ("void m(int n) { [while (n != 0) { n -= 2; }→;] }", "-"),
    (
        "private int h(int a) { return [a > 0→a != 0] ? 1 : 2; } int m(int a) { return h(a & 7); }",
        "all-callers",
    ),
    (
        "int h(int a) { return [a > 0→a != 0] ? 1 : 2; } int m(int a) { return h(a & 7); }",
        "-",
    ),
];

/// The text with one side of each mark.
fn version(marked: &str, side: usize) -> String {
    let mark = regex::Regex::new(r"\[([^\[\]→]*)→([^\]]*)\]").unwrap();
    mark.replace_all(marked, format!("${{{side}}}"))
        .into_owned()
}

#[test]
fn each_kind_of_proof_is_found_and_none_for_a_near_miss() {
    let class =
        |number, members| format!("abstract class Named{number} extends State {{ {members} }}");
    let classes = CASES.iter().enumerate();
    let subjects = Subjects::new(&String::from_iter(
        classes.map(|(number, it)| class(number, version(it.0, 1))),
    ));
    let engine = Engine::new(&subjects.program, 1);
    assert_eq!(subjects.foms.len(), CASES.len());
    for (number, ((&id, foms), (marked, expected))) in subjects.foms.iter().zip(CASES).enumerate() {
        let wanted = class(number, version(marked, 2));
        let singles = foms.iter().map(|a| vec![a.edit]);
        let pairs = foms
            .iter()
            .flat_map(|a| foms.iter().map(|b| vec![a.edit, b.edit]));
        let spells =
            |edits: &Vec<Edit>| subjects.edited(edits).spell(&subjects.program, id).text == wanted;
        let edits = singles
            .chain(pairs)
            .find(spells)
            .unwrap_or_else(|| panic!("no mutant is {wanted}"));
        let proof = engine.prove(&subjects.program, edits.into_iter().map(|edit| (0, edit)));
        assert_eq!(
            proof.map_or("-".into(), |it| it.to_string()),
            *expected,
            "{marked}"
        );
    }
}
