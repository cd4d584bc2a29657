//! Carves the tests in `Cases.java`, each of which has the steps that it must give in a comment.

use super::{World, carve};
use crate::files;
use crate::generate::sequence::{Action, Literal, Operand, Sequence};
use crate::jdk::{self, Jdk};

const CASES: &str = include_str!("Cases.java");

const PROJECT: &str = "package p;
    public class Box implements Iterable<String> {
        public static final Box EMPTY = new Box();
        public int size;
        public Box(Object... values) {}
        public static Box of(long a, double b, char c, boolean d) { return EMPTY; }
        public static int twice(int a) { return a; }
        public Box put(Object value) { return this; }
        public int[] fill(int[] values) { return values; }
        public java.util.Iterator<String> iterator() { return null; }
    }";

/// As much of JUnit as the cases name.
const ANNOTATIONS: [(&str, &str); 8] = [
    ("Test", ""),
    ("Before", ""),
    ("BeforeAll", ""),
    ("Parameters", ""),
    ("ParameterizedTest", ""),
    ("ValueSource", "char[] chars();"),
    ("CsvSource", "String[] value();"),
    ("MethodSource", "String value();"),
];
const ASSERT: &str = "package org.junit;
    public class Assert {
        public static void assertEquals(String message, Object expected, Object actual) {}
        public static void assertThrows(Class<?> type, Runnable body) {}
        public static void fail() {}
    }";

fn compile() -> World {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    for (name, body) in ANNOTATIONS {
        let text = format!(
            "package org.junit; import java.lang.annotation.*;
            @Retention(RetentionPolicy.RUNTIME) public @interface {name} {{ {body} }}"
        );
        files::write(&path(&format!("src/{name}.java")), text).unwrap();
    }
    let test_case = "package junit.framework; public class TestCase {}";
    for (name, text) in [
        ("Assert", ASSERT),
        ("Box", PROJECT),
        ("Cases", CASES),
        ("TestCase", test_case),
    ] {
        files::write(&path(&format!("src/{name}.java")), text).unwrap();
    }
    let mut javac = Jdk::find().unwrap().javac();
    javac.arg("-d").arg(path("classes"));
    jdk::run(javac.args(files::under(&path("src")).unwrap()), "javac").unwrap();
    for (package, to) in [("p", "project"), ("t", "tests")] {
        std::fs::create_dir(path(to)).unwrap();
        std::fs::rename(path("classes").join(package), path(to).join(package)).unwrap();
    }
    World::read(&path("project"), &path("tests")).unwrap()
}

fn spell(sequence: &Sequence) -> String {
    let operand = |operand: &Operand| match operand {
        Operand::Result(step) => format!("#{step}"),
        Operand::Literal(Literal::String(text)) => format!("{text:?}"),
        Operand::Literal(Literal::Int(value)) => value.to_string(),
        Operand::Literal(Literal::Double(bits)) => format!("{:?}", f64::from_bits(*bits)),
        Operand::Literal(other) => format!("{other:?}"),
    };
    let steps = sequence.steps.iter().map(|step| {
        let class = step.member.class.rsplit('.').next().unwrap();
        let name = match step.action {
            Action::Call => step.member.name.clone(),
            Action::New | Action::Array => class.into(),
            action => format!("{action:?}:{}", step.member.name),
        };
        let operands: Vec<String> = step.operands.iter().map(operand).collect();
        format!("{name}({})", operands.join(","))
    });
    steps.collect::<Vec<_>>().join(" ")
}

#[test]
fn each_kind_of_test_gives_the_calls_that_it_makes_on_the_project() {
    let world = compile();
    let classes = [
        "Base",
        "Derived",
        "Plain",
        "Tables",
        "Rows",
        "Old",
        "Outer$Inner",
    ];
    let carved = carve(&world, &classes.map(|name| format!("t.{name}")));
    let spelled: Vec<String> = carved.iter().map(|(_, it)| spell(it)).collect();
    let lines = CASES.lines();
    let expected: Vec<&str> = lines
        .filter_map(|it| it.trim().strip_prefix("// > "))
        .collect();
    assert_eq!(spelled, expected);
    assert_eq!(carved[0].0, "t.Derived#inherited");
    assert_eq!(carved[0].1.steps[1].member.class, "p.Box");
    assert_eq!(
        carved[0].1.steps[1].member.parameters,
        ["java.lang.Object[]"]
    );

    // A loop that never ends is cut short, and what it gives is cut into parts that can run alone.
    let parts = carve(&world, &["t.Endless".into()]);
    assert!(parts.len() > 1);
    for (_, part) in parts {
        assert!(part.steps.len() <= 120);
        assert!(spell(&part).starts_with("Get:EMPTY() put(#0,"));
    }
}
