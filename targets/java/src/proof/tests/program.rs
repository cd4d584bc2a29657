//! Random methods over the fields and parameters of `State.java`. Their loops always end.

use rand::{RngExt, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

/// In a template, `I` is an `int` expression, `B` a test, `D` a `double` and `L` a `long`. `V` is an
/// `int` that can be assigned, `S` a statement, `J` a jump and `N` a new variable.
const INTS: &[&str] = &[
    "(I + I)",
    "(I - I)",
    "(I + 1)",
    "(I - 1)",
    "(I * I)",
    "(I / I)",
    "(I % I)",
    "(I / 2)",
    "(I % 3)",
    "(-V)",
    "(I << I)",
    "(I >> 1)",
    "(I >>> I)",
    "(I & I)",
    "(I | I)",
    "(B ? I : I)",
    "V++",
    "--V",
    "(V += I)",
    "noisy(I)",
    "twice(I)",
    "((byte) I)",
    "((int) D)",
    "((int) L)",
    "Math.abs(I)",
    "Math.min(I, I)",
    "t.indexOf('=')",
    "t.length()",
    "u.length",
    "t.charAt(I)",
];
const TESTS: &[&str] = &[
    "I < I",
    "I <= I",
    "I == I",
    "I != I",
    "I > 0",
    "I >= 1",
    "I == -1",
    "D < D",
    "D >= D",
    "D == D",
    "L > L",
    "(B && B)",
    "(B || B)",
    "!(B)",
    "(p ^ B)",
    "p",
    "o != null",
    "u == v",
    "t.isEmpty()",
    "t.startsWith(\"-\")",
];
const REALS: &[&str] = &[
    "(D + D)",
    "(D - D)",
    "(D * D)",
    "(D / D)",
    "(D + 0)",
    "(D * I)",
    "Math.abs(D)",
    "(-d)",
];
const LONGS: &[&str] = &["(L + I)", "(L * 2)", "(L >> I)", "(L / L)", "(L - L)"];
const SIMPLE: &[&str] = &[
    "V = (int) I;",
    "V = (int) I;",
    "V += I;",
    "V -= I;",
    "V++;",
    "V--;",
    "noisy(I);",
    "r = D;",
    "d -= D;",
    "l += L;",
    "c += I;",
    "y++;",
    "p = B;",
    "kept = \"\" + I;",
    "kept = pick(c + 0);",
    "b = (int) I;",
];
const COMPOUND: &[&str] = &[
    "if (B) { S }",
    "if (B) { S S } else { S }",
    "if (B) { S J }",
    "if (B) { J } S",
    "for (int N = 0; N < (I & 3); N++) { S V += N; }",
    "for (int N = 0; N < u.length; N++) { if (u[N] > I) { S J } }",
    "for (int N = u.length - 1; N >= 0; N--) { v[N] = u[N] + I; S }",
    "for (int N : v) { V -= N; if (B) { J } }",
    "int N = 3; while (N-- > 0 && B) { S S }",
    "int N = 0; do { S } while (++N < 3 && B);",
    "try { S S } catch (RuntimeException N) { S }",
    "try { S if (B) { J } S } finally { S }",
    "switch ((int) I) { case 0: S case 1: S break; default: S }",
    "int N = I; if (N > I) { V = N - 1; }",
];

pub struct Writer {
    random: ChaCha8Rng,
    names: usize,
    loops: usize,
    /// The few variables that this method prefers, so that its edits often meet.
    favourites: Vec<&'static str>,
}

impl Writer {
    pub fn class(name: &str, mut random: ChaCha8Rng) -> String {
        let all = ["b", "f", "g", "o.f", "shared", "w", "u[b]", "v[0]", "u[0]"];
        let favourites = all
            .sample(&mut random, 2)
            .copied()
            .chain(["a", "a"])
            .collect();
        let mut writer = Self {
            random,
            names: 0,
            loops: 0,
            favourites,
        };
        let body = writer.fill("S S", 2);
        let result = writer.fill("I", 1);
        format!(
            "class {name} extends State {{
                Object run(int a, int b, long l, double d, boolean p, Integer w, int[] u, int[] v, State o, String t) {{
                    {body}
                    return {result};
                }}
            }}\n"
        )
    }

    fn pick(&mut self, templates: &[&str], depth: u32) -> String {
        let template = *templates.choose(&mut self.random).unwrap();
        self.fill(template, depth)
    }

    fn fill(&mut self, template: &str, depth: u32) -> String {
        self.names += 1;
        let name = format!("n{}", self.names);
        let is_loop = usize::from(template.contains("for (") || template.contains("while ("));
        self.loops += is_loop;
        let words = template.split_inclusive(|letter: char| !letter.is_alphanumeric());
        let filled = words.map(|word| {
            let (word, end) = word.split_at(
                word.trim_end_matches(|it: char| !it.is_alphanumeric())
                    .len(),
            );
            let leaf = depth == 0 || self.random.random_ratio(1, 3);
            let less = depth.saturating_sub(1);
            let text = match word {
                "I" if leaf => self.pick(&["V", "V", "V", "V", "V", "0", "1", "2", "c", "y"], 0),
                "I" => self.pick(INTS, less),
                "B" if depth == 0 => self.pick(&TESTS[..11], 0),
                "B" => self.pick(TESTS, less),
                "D" if leaf => self.pick(&["d", "d", "r", "0.0", "1.0"], 0),
                "D" => self.pick(REALS, less),
                "L" if leaf => "l".into(),
                "L" => self.pick(LONGS, less),
                "V" => self
                    .favourites
                    .choose(&mut self.random)
                    .unwrap()
                    .to_string(),
                "S" if leaf => self.pick(SIMPLE, 1),
                "S" => self.pick(COMPOUND, less),
                "J" if self.loops > 0 && leaf => self.pick(&["break;", "continue;"], 0),
                "J" => self.pick(
                    &[
                        "return I;",
                        "return D;",
                        "throw new IllegalStateException(\"\" + I);",
                    ],
                    1,
                ),
                "N" => name.clone(),
                _ => word.into(),
            };
            text + end
        });
        let text = filled.collect();
        self.loops -= is_loop;
        text
    }
}
