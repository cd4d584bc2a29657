//! Small methods whose pairs and coverage are worked out, one for each kind of control flow.

use super::{Fixture, add_class, pairs_of, score};

/// A class, its members, the calls of its tests `a`, `b`, …, and each pair in the order of the uses,
/// with the tests that cover it.
type Case = (
    &'static str,
    &'static str,
    &'static [&'static str],
    &'static str,
);

const CASES: &[Case] = &[
    (
        "Branch",
        "int f(int x) {
            int y = 0;
            if (x > 0)
                y = x;
            return y; }",
        &["f(1)", "f(0)"],
        "x 0>3 true: a; x 0>3 false: b; x 0>4: a; y 2>5: b; y 4>5: a",
    ),
    (
        "While",
        "int f(int n) {
            while (n > 0)
                n--;
            return n; }",
        &["f(0)", "f(1)", "f(2)"],
        "n 0>2 true: bc; n 0>2 false: a; n 3>2 true: c; n 3>2 false: bc; n 0>3: bc; n 3>3: c;
         n 0>4: a; n 3>4: bc",
    ),
    (
        "DoWhile",
        "int f(int n) {
            do n -= 2;
            while (n > 0);
            return n; }",
        &["f(1)", "f(3)"],
        "n 0>2: ab; n 2>2: b; n 2>3 true: b; n 2>3 false: ab; n 2>4: ab",
    ),
    (
        "Labels",
        "void f(boolean again) {
            outer: for (int i = 0;;
                    i = 1)
                for (int j = 0;;
                        j = 1) {
                    if (i == 1) break outer;
                    if (j == 1 || again) continue outer; } }",
        &["f(true)", "f(false)"],
        "i 2>6 true: ; i 2>6 false: ab; i 3>6 true: ab; i 3>6 false: ; j 4>7 true: ; j 4>7 false: ab;
         j 5>7 true: b; j 5>7 false: ; again 0>7 true: a; again 0>7 false: b",
    ),
    (
        "ForEach",
        "int f(int... all) {
            int last = 0;
            for (int one : all) {
                if (last < 0)
                    one = 0;
                last = one; }
            return last; }",
        &["f()", "f(-1, 1, 2)"],
        "all 0>3: ab; last 2>4 true: ; last 2>4 false: b; last 6>4 true: b; last 6>4 false: b;
         one 3>6: b; one 5>6: b; last 2>7: a; last 6>7: b",
    ),
    (
        "Endless",
        "int f(int x) {
            while (true) {
                x = 1;
                break; }
            if (false) x = 2;
            return x; }",
        &["f(0)"],
        "x 3>6: a",
    ),
    (
        "ShortCircuit",
        "int f(boolean p, int x) {
            if (!p &&
                    (x = 1) > 0)
                return x;
            return x; }",
        &["f(true, 0)", "f(false, 0)"],
        "p 0>2 true: a; p 0>2 false: b; x 3>4: b; x 0>5: a; x 3>5: ",
    ),
    (
        "Choice",
        "boolean f(boolean p, int x, int y) {
            return (p ? x : y) > 0
                || x++ == 0; }",
        &["f(true, 1, 0)", "f(false, 0, 0)"],
        "p 0>2 true: a; p 0>2 false: b; x 0>2 true: a; x 0>2 false: ; y 0>2 true: ; y 0>2 false: b;
         x 0>3 true: b; x 0>3 false: ",
    ),
    (
        "FallThrough",
        "int f(char c, int y) {
            switch (c) {
                case 'a': case 'b': y = 1;
                case 'c': return y;
                case 'd': y = 2; }
            return y; }",
        &["f('a', 0)", "f('c', 0)", "f('d', 0)", "f('z', 0)"],
        "c 0>2 case-1: a; c 0>2 case-2: b; c 0>2 case-3: c; c 0>2 no-case: d; y 0>4: b; y 3>4: a;
         y 0>6: d; y 5>6: c",
    ),
    (
        "Arrows",
        "int f(String s, int y) {
            int z = switch (s) {
                case \"a\" -> y = 1;
                case \"b\" -> throw new IllegalStateException();
                default -> { yield 0; } };
            return y + z; }",
        &["f(\"a\", 0)", "f(\"b\", 0)", "f(\"z\", 0)", "f(null, 0)"],
        "s 0>2 case-1: a; s 0>2 case-2: b; s 0>2 case-3: c; y 0>6: c; y 3>6: a; z 2>6: ac",
    ),
    (
        "Catch",
        "int f(int d) {
            int y = 0;
            try { y = 1;
                y = 10 / d;
                y = y + 1;
            } catch (ArithmeticException e) { return y; }
            return y; }",
        &["f(0)", "f(1)"],
        "d 0>4: ab; y 4>5: b; y 3>6: a; y 5>7: b",
    ),
    (
        "Checked",
        "int f(String s) throws Exception {
            int y = 0;
            try { s.trim();
                y = 1;
                read();
            } catch (java.io.IOException e) { return y;
            } catch (Exception e) { throw e; }
            return 0; }
        void read() throws java.io.IOException { throw new java.io.IOException(); }",
        &["f(\"\")", "f(null)"],
        "s 0>3: ab; y 4>6: a; e 7>7: b",
    ),
    (
        "Finally",
        "int f(boolean p) {
            int y = 0;
            try { if (p) {
                    y = 1; return 0; }
                y = 2;
            } finally { Math.abs(y); }
            return y; }",
        &["f(true)", "f(false)"],
        "p 0>3 true: a; p 0>3 false: b; y 4>6: a; y 5>6: b; y 5>7: b",
    ),
    (
        "Resources",
        "int f(AutoCloseable r) {
            int y = 0;
            try (r) {
                y = 1;
            } catch (Exception e) { return y; }
            return 0; }",
        &["f(null)", "f(() -> { throw new Exception(); })"],
        "r 0>3: ab; y 4>5: b",
    ),
    (
        "ThrownDecision",
        "void f(int x, int y) {
            for (boolean p : new boolean[] {true, false})
                try { if (1 / (p ? x : y) > 0) return; } catch (RuntimeException e) {} }",
        &["f(0, 1)"],
        "p 2>3 true: a; p 2>3 false: a; x 0>3 true: ; x 0>3 false: ; y 0>3 true: a; y 0>3 false: ",
    ),
    (
        "Fields",
        "int n; static int shared; final int fixed = 3; int[] cells = {0};
        int f(boolean p, Fields other) {
            if (p) this.n = shared + fixed;
            other.n = 5; cells[0] = 1;
            return n; }",
        &["f(true, new Fields())", "f(false, new Fields())"],
        "p 0>3 true: a; p 0>3 false: b; other 0>4: ab; this.cells 0>4: ab; this.n 0>5: b; this.n 3>5: a",
    ),
    (
        "Recursion",
        "int f(int n) {
            if (n == 0) return 0;
            n = 0;
            f(0);
            return n; }",
        &["f(1)"],
        "n 0>2 true: a; n 0>2 false: a; n 3>5: a",
    ),
    (
        "Patterns",
        "int f(Object o) {
            if (!(o instanceof String s)) return 0;
            if (s.isEmpty())
                s = \"x\";
            return s.length(); }",
        &["f(1)", "f(\"\")", "f(\"y\")"],
        "o 0>2 true: bc; o 0>2 false: a; s 2>3 true: b; s 2>3 false: c; s 2>5: c; s 4>5: b",
    ),
    (
        "Lambdas",
        "int n; void f(int x) {
            java.util.function.IntUnaryOperator g = y -> y > 0 ? x : 0;
            Runnable r = () -> n++;
            g.applyAsInt(1); r.run(); }",
        &["f(0)"],
        "y 0>2 true: a; y 0>2 false: ; x 0>2: a; this.n 0>3: a; g 2>4: a; r 3>4: a",
    ),
    (
        "Constructors",
        "Constructors() {} record Range(int low) { Range {
            if (low < 0)
                low = -low; }
            Range(String s) { this(s == null ? -1 : s.length()); } }
        void f(String s) { new Range(s); }",
        &["f(null)", "f(\"\")"],
        "low 0>2 true: a; low 0>2 false: b; low 0>3: a; s 0>4 true: a; s 0>4 false: b; s 0>4: b; s 0>5: ab",
    ),
    (
        "Initialisers",
        "static final int K; static {
            final var k = Math.abs(1); int a = 1, b[] = {a};
            a = k; K = a; }
        void f(int x) { assert x > 0
            : x; }",
        &["f(1)", "f(0)"],
        "a 2>2: ab; k 2>3: ab; a 3>3: ab; x 0>4 true: a; x 0>4 false: b; x 0>5: b",
    ),
    (
        "Types",
        "void g(char c) {} void g(int i) { throw new Error(); } void g(Integer i) {} void g(double d) {}
        void f(char c, Integer i) {
            g(c++); g(i); g(i = null);
            var n = true ? i = 1 : 2.0; g(n); }",
        &["f('a', null)"],
        "c 0>3: a; i 0>3: a; n 4>4: a",
    ),
];

#[test]
fn each_kind_of_control_flow_has_the_pairs_and_the_coverage_worked_out_for_it() {
    let fixture = Fixture::empty();
    for (class, members, calls, _) in CASES {
        add_class(&fixture, class, members, calls);
    }
    let scored = score(&fixture, &[]);
    assert_eq!(scored.notes(), "[]");
    for (class, _, _, expected) in CASES {
        let pairs = expected
            .split(';')
            .map(|pair| pair.split_once(':').unwrap());
        let pairs = pairs.map(|(pair, tests)| (pair.trim().to_owned(), tests.trim().to_owned()));
        assert_eq!(
            pairs_of(&scored, class),
            pairs.collect::<Vec<_>>(),
            "{class}"
        );
    }
}
