//! What each operator makes of a statement, parentheses and blanks included.

use super::OPERATORS;
use crate::edit::Edited;
use crate::fom;
use crate::syntax::File;
use crate::testing::Javac;

/// Operators, a statement, and its mutants in their order, separated by two blanks.
const CASES: &[(&str, &str, &str)] = &[
    (
        "AORB",
        "i = i - j * 2;",
        "i = i + j * 2;  i = i * (j * 2);  i = i / (j * 2);  i = i % (j * 2);  \
      i = i - (j + 2);  i = i - (j - 2);  i = i - j / 2;  i = i - j % 2;",
    ),
    ("AORB", "s = s + i;", ""),
    ("AORS", "j = i++;", "j = ++i;  j = --i;  j = i--;"),
    ("AOIU", "i = 1-j;", "i = 1- -j;"),
    (
        "AOIS",
        "i = 1+j;",
        "i = 1+ ++j;  i = 1+--j;  i = 1+j++;  i = 1+j--;",
    ),
    ("AODU", "i = -j * -5;", "i = j * -5;  i = -j * 5;"),
    ("AODS", "j = i++; i++;", "j = i; i++;"),
    (
        "ROR",
        "a = i < j;",
        "a = i <= j;  a = i > j;  a = i >= j;  a = i == j;  a = i != j;  a = true;  a = false;",
    ),
    ("ROR", "a = s == null;", "a = s != null;"),
    (
        "COR",
        "a = a || a && b;",
        "a = a && (a && b);  a = a ^ (a && b);  a = a || (a || b);  a = a || a ^ b;",
    ),
    (
        "COD",
        "if (a) return; a = !(i < j);",
        "if (a) return; a = (i < j);",
    ),
    (
        "COI",
        "a = !b && i < j;",
        "a = !(!b && i < j);  a = !b && !(i < j);",
    ),
    ("SOR", "i = i << 1;", "i = i >> 1;  i = i >>> 1;"),
    (
        "LOR",
        "i = i /* & */ & j;",
        "i = i /* & */ | j;  i = i /* & */ ^ j;",
    ),
    ("LOI", "i = j;", "i = ~j;"),
    ("LOD", "i = ~j;", "i = j;"),
    (
        "ASRS",
        "i <<= 1; s += 1;",
        "i >>= 1; s += 1;  i >>>= 1; s += 1;",
    ),
    (
        "SDL",
        "int k; k = 1; if (a) i = k;",
        "int k; k = 1; ;  int k; k = 1; if (a) {}",
    ),
    ("VDL", "i = j + 1;", "i = 1;"),
    ("CDL", "i = j + 1;", "i = j;"),
    (
        "ODL",
        "s = s + i; i += j;",
        "s = s; i += j;  s = s + i; i = j;",
    ),
    ("VDL ODL", "i = j + j;", "i = j;"),
    ("BVR", "a = b;", "a = true;  a = false;"),
    (
        "CRP",
        "double d = 1L + 0.5f;",
        "double d = 0L + 0.5f;  double d = 2L + 0.5f;  double d = 1L + 0.0f;  \
      double d = 1L + 1.0f;  double d = 1L + 1.5f;  double d = 1L + -0.5f;",
    ),
    ("CRP", "i = 2147483647;", "i = 0;  i = 1;  i = 2147483646;"),
    (
        "SVR",
        "int k; i = j; int later = 0;",
        "int k; i = i; int later = 0;",
    ),
];

const HEAD: &str = "(int i, int j, boolean a, boolean b, String s) { ";

#[test]
fn each_operator_gives_exactly_its_mutants() {
    let methods = CASES
        .iter()
        .enumerate()
        .map(|(number, (_, statement, _))| format!("void m{number}{HEAD}{statement} }}\n"));
    let program = Javac::new().read(&format!(
        "class Cases {{ {} }}",
        methods.collect::<String>()
    ));
    let file = &program.files[0];
    let class = file[File::ROOT].children[0];
    assert_eq!(file[class].children.len(), CASES.len());
    for (&method, (names, statement, expected)) in file[class].children.iter().zip(CASES) {
        let operators: Vec<_> = OPERATORS
            .iter()
            .filter(|operator| names.contains(operator.name))
            .collect();
        let foms = fom::find(&program, &operators)
            .0
            .into_iter()
            .filter(|fom| fom.member == method);
        let mutants = foms.map(|fom| {
            let text = Edited {
                file,
                edits: &[fom.edit],
            }
            .spell(&program, method)
            .text;
            text.split_once(HEAD)
                .unwrap()
                .1
                .strip_suffix(" }")
                .unwrap()
                .to_owned()
        });
        assert_eq!(
            mutants.collect::<Vec<_>>().join("  "),
            *expected,
            "{names} on {statement}"
        );
    }
    // Those on pointcuts need ajc, and are tested through the command line.
    assert!(
        OPERATORS
            .iter()
            .filter(|operator| !operator.crosscuts)
            .all(|operator| CASES.iter().any(|(names, ..)| *names == operator.name))
    );
}
