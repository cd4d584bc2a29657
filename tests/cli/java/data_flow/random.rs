//! Random methods against a plain trace of their definitions and uses.
//!
//! Each method is written twice: as it is, and as a twin that prints every definition, use and edge.
//! Each definition and use has a line to itself, which so names it.

use super::{Fixture, add_class, pairs_of, score};
use homhunt_java::jdk::{self, Jdk};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::{BTreeMap, BTreeSet, HashMap};

const METHODS: u64 = 40;
const CALLS: usize = 5;

/// What the twins call.
const TRACE: &str = r#"
    static StringBuilder out = new StringBuilder();
    static int def(String name, int line, int value) { out.append("def " + name + " " + line + "\n"); return value; }
    static int use(String name, int line, int in, int value) { out.append("use " + name + " " + line + " " + in + "\n"); return value; }
    static int begin(int decision) { out.append("begin " + decision + "\n"); return decision; }
    static boolean edge(int decision, boolean value) { out.append("edge " + decision + " " + value + "\n"); return value; }
    static int edge(int decision, int value, String... edges) { out.append("edge " + decision + " " + edges[value] + "\n"); return value; }
"#;

/// Writes a method and its twin.
struct Writer {
    rng: ChaCha8Rng,
    plain: String,
    twin: String,
    line: usize,
    variables: Vec<String>,
    /// The labels of the loops around.
    loops: Vec<usize>,
    /// The decision being written, or 0.
    decision: usize,
    numbers: usize,
}

impl Writer {
    fn put(&mut self, plain: &str, twin: &str) {
        self.plain += plain;
        self.twin += twin;
    }

    fn both(&mut self, text: &str) {
        self.put(text, text);
    }

    fn number(&mut self) -> usize {
        self.numbers += 1;
        self.numbers
    }

    /// Starts a line.
    fn line(&mut self) -> usize {
        self.plain.push('\n');
        self.line += 1;
        self.line
    }

    /// Starts a line for a variable, and gives its name, and the twin's text to define and to use it.
    fn occurrence(&mut self) -> (String, String, String) {
        let (line, name) = (
            self.line(),
            self.variables.choose(&mut self.rng).unwrap().clone(),
        );
        let define = format!("{name} = def(\"{name}\", {line}, ");
        let used = format!("use(\"{name}\", {line}, {}, {name})", self.decision);
        (name, define, used)
    }

    fn read(&mut self) {
        let (name, _, used) = self.occurrence();
        self.put(&name, &used);
    }

    fn assignment(&mut self, depth: u32) {
        let (name, define, used) = self.occurrence();
        match self.rng.random_range(0..4) {
            0 => return self.put(&format!("--{name}"), &format!("{define}{used} - 1)")),
            1 => self.put(&format!("{name} += "), &format!("{define}{used} + ")),
            _ => self.put(&format!("{name} = "), &define),
        }
        self.value(depth);
        self.put("", ")");
    }

    fn value(&mut self, depth: u32) {
        self.both("(");
        match self.rng.random_range(0..if depth == 0 { 1 } else { 8 }) {
            0..3 => self.read(),
            3 => self.assignment(depth - 1),
            4 => {
                self.condition(depth - 1);
                for mark in ["?", ":"] {
                    self.both(mark);
                    self.value(depth - 1);
                }
            }
            operator => {
                self.value(depth - 1);
                self.both(["-", "+", "/"][operator - 5]);
                self.value(depth - 1);
            }
        }
        self.both(")");
    }

    /// Writes an expression that ends in `tail`, and whose value picks one of `edges`.
    fn decide(&mut self, depth: u32, tail: &str, edges: &str) {
        let decision = self.number();
        let outer = std::mem::replace(&mut self.decision, decision);
        self.put("", &format!("edge(begin({decision}), "));
        self.value(depth);
        self.put(tail, &format!("{tail}{edges})"));
        self.decision = outer;
    }

    fn condition(&mut self, depth: u32) {
        match self.rng.random_range(0..if depth == 0 { 1 } else { 5 }) {
            0..3 => {
                let tail = [" > 0", " < 2", " % 2 == 0"].choose(&mut self.rng).unwrap();
                self.decide(depth, tail, "");
            }
            operator => {
                let start = ["(", "!("].choose(&mut self.rng).unwrap();
                self.both(start);
                self.condition(depth - 1);
                self.both(["&&", "||"][operator - 3]);
                self.condition(depth - 1);
                self.both(")");
            }
        }
    }

    /// Writes text in which `C` stands for a condition, `A` for an assignment and `B` for a block.
    fn form(&mut self, form: &str, depth: u32) {
        for word in form.split_inclusive(' ') {
            match word.trim() {
                "C" => self.condition(2),
                "A" => self.assignment(2),
                "B" => self.block(depth),
                _ => self.both(word),
            }
        }
    }

    fn block(&mut self, depth: u32) {
        let outer = self.variables.len();
        self.both("{");
        (0..self.rng.random_range(1..3)).for_each(|_| self.statement(depth));
        self.both("}");
        self.variables.truncate(outer);
    }

    fn declaration(&mut self) {
        let (name, line) = (format!("v{}", self.number()), self.line());
        self.put(
            &format!("int {name} = "),
            &format!("int {name} = def(\"{name}\", {line}, "),
        );
        self.value(1);
        self.put(";", ");");
        self.variables.push(name);
    }

    fn jump(&mut self) {
        let mut jumps = vec![
            "return;".to_owned(),
            "throw new ArithmeticException();".to_owned(),
        ];
        for label in &self.loops {
            jumps.extend(["break", "continue"].map(|jump| format!("{jump} l{label};")));
            jumps.extend(["break;", "continue;"].map(String::from));
        }
        let jump = jumps.choose(&mut self.rng).unwrap().clone();
        self.form(&format!("if ( C ) {jump}"), 0);
    }

    /// The fuel is static, and so is in no pair.
    fn repeat(&mut self, depth: u32) {
        let (label, outer) = (self.number(), self.variables.len());
        self.both(&format!("l{label}: "));
        self.loops.push(label);
        match self.rng.random_range(0..4) {
            0 => self.form("while (fuel-- > 0 && C ) B", depth),
            1 => self.form("do B while (fuel-- > 0 && C );", depth),
            2 => {
                self.both("for (");
                self.declaration();
                self.form("fuel-- > 0 && C ; A ) B", depth);
            }
            _ => {
                let (name, line) = (format!("v{label}"), self.line());
                self.both(&format!("for (int {name} : new int[] {{0, 3}}) {{"));
                self.put("", &format!("def(\"{name}\", {line}, 0);"));
                self.variables.push(name);
                self.form("B }", depth);
            }
        }
        self.loops.pop();
        self.variables.truncate(outer);
    }

    fn switch(&mut self, depth: u32) {
        let forms = [
            ("case 0: B case 2: B break; case 3: B", "1 no 2 3"),
            ("case 0: case 1: B break; default: B case 3: B", "1 1 2 3"),
            ("case 1, 2 -> B case 3 -> A ;", "no 1 1 2"),
        ];
        let (cases, edges) = forms.choose(&mut self.rng).unwrap();
        let edge = |edge| {
            format!(
                ", \"{}\"",
                format!("case-{edge}").replace("case-no", "no-case")
            )
        };
        self.both("switch (");
        self.decide(1, " & 3", &edges.split(' ').map(edge).collect::<String>());
        self.form(&format!(") {{ {cases} }}"), depth);
    }

    fn statement(&mut self, depth: u32) {
        let catch = format!("catch (ArithmeticException e{depth})");
        match self.rng.random_range(0..if depth == 0 { 5 } else { 14 }) {
            0..3 => self.form("A ;", 0),
            3 => self.declaration(),
            4 => self.jump(),
            5 => self.form("if ( C ) B", depth - 1),
            6 => self.form("if ( C ) B else B", depth - 1),
            7..10 => self.repeat(depth - 1),
            10 => self.switch(depth - 1),
            11 => self.form(&format!("try B {catch} B"), depth - 1),
            12 => self.form("try B finally B", depth - 1),
            _ => self.form(&format!("try B {catch} B finally B"), depth - 1),
        }
    }
}

/// The members of a random class and of its twin, and calls of their method.
fn random_class(seed: u64) -> (String, String, Vec<String>) {
    let mut writer = Writer {
        rng: ChaCha8Rng::seed_from_u64(seed),
        plain: String::new(),
        twin: String::new(),
        line: 1,
        variables: ["x", "y", "this.n"].map(String::from).into(),
        loops: Vec::new(),
        decision: 0,
        numbers: 0,
    };
    writer.form(
        "static int fuel; int n = 1; void f(int x, int y) { fuel = 12; B B B }",
        3,
    );
    let mut argument = || writer.rng.random_range(-1..4);
    let calls = (0..CALLS)
        .map(|_| format!("f({}, {})", argument(), argument()))
        .collect();
    (writer.plain, writer.twin, calls)
}

/// The pairs that a trace covers: each use with the last definition before it.
fn covered_by(trace: &str) -> BTreeSet<String> {
    let (mut last, mut undecided, mut pairs) = (HashMap::new(), HashMap::new(), BTreeSet::new());
    for line in trace.lines() {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["def", name, line] => drop(last.insert(name, line)),
            ["begin", decision] => drop(undecided.insert(decision, Vec::new())),
            ["use", name, line, decision] => {
                let pair = format!("{name} {}>{line}", last.get(name).unwrap_or(&"0"));
                match decision {
                    "0" => drop(pairs.insert(pair)),
                    _ => undecided.get_mut(decision).unwrap().push(pair),
                }
            }
            ["edge", decision, edge] => {
                pairs.extend(
                    undecided[decision]
                        .iter()
                        .map(|pair| format!("{pair} {edge}")),
                );
            }
            _ => panic!("the trace has the line `{line}`"),
        }
    }
    pairs
}

#[test]
fn random_methods_cover_what_a_plain_trace_shows() {
    let (fixture, mut twins, mut runs) = (Fixture::empty(), String::new(), String::new());
    for seed in 0..METHODS {
        let (plain, twin, calls) = random_class(seed);
        add_class(&fixture, &format!("M{seed}"), &plain, &calls);
        twins += &format!("static class M{seed} {{ {twin} }}\n");
        for call in calls {
            runs += &format!(
                "try {{ new M{seed}().{call}; }} catch (ArithmeticException e) {{}} out.append('|');\n"
            );
        }
    }
    let main = format!("public static void main(String[] a) {{ {runs} System.out.print(out); }}");
    fixture.write(
        "Twins.java",
        format!("class Twins {{ {TRACE} {main} {twins} }}"),
    );
    let mut java = Jdk::find().unwrap().java();
    java.args(jdk::SHORT_LIVED).arg(fixture.path("Twins.java"));
    let printed = jdk::run(&mut java, "the twins failed").unwrap();

    let (scored, mut traces) = (score(&fixture, &[]), printed.split('|'));
    assert_eq!(scored.notes(), "[]");
    for seed in 0..METHODS {
        let mut expected = BTreeMap::<_, String>::new();
        for (trace, test) in traces.by_ref().take(CALLS).zip('a'..) {
            covered_by(trace)
                .into_iter()
                .for_each(|pair| expected.entry(pair).or_default().push(test));
        }
        let mut measured = BTreeMap::from_iter(pairs_of(&scored, &format!("M{seed}")));
        measured.retain(|_, tests| !tests.is_empty());
        assert_eq!(measured, expected, "{}", random_class(seed).0);
    }
    assert!(
        scored.summary["covered"].as_u64().unwrap() > 2000,
        "{}",
        scored.summary["covered"]
    );
}
