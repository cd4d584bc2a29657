//! What `score --criterion all-uses` reports, and the list of infeasible pairs.

use super::{Fixture, add_class, pairs_of, score};
use crate::java::fixture::exits;
use crate::sandbox::Sandbox;
use serde_json::json;

const SIGN: &str = "int f(int x) {
if (x < 0) return 0;
if (x < -1) return 1;
return x; }";

#[test]
fn an_uncovered_pair_counts_until_the_user_lists_it_as_infeasible() {
    let fixture = Fixture::empty();
    add_class(&fixture, "Sign", SIGN, &["f(1)"]);
    let command = |flags: &[&str]| {
        fixture.on_subject("score", &[&["--criterion", "all-uses"], flags].concat())
    };
    let printed = exits(3, &mut command(&["--fail-under", "61"]));
    let line = "src/Sign.java:3:5: x as defined on entry, on the edge true (src/Sign.java:x:entry:3.5:true)";
    assert!(
        printed.contains("Data-flow score 60.00%") && printed.contains(line),
        "{printed}"
    );

    let list = "\u{feff}# Why:\r\n src/Sign.java:x:entry:3.5:true # x is not negative\r\n\r\nsrc/Sign.java:x:entry:4.8\r\n";
    fixture.write("project/infeasible-pairs.txt", list);
    let scored = score(&fixture, &["--fail-under", "75"]);
    let figures =
        ["du_pairs", "covered", "infeasible", "data_flow_score"].map(|key| &scored.summary[key]);
    assert_eq!(json!(figures), json!([5, 3, 1, 0.75]));
    assert_eq!(
        scored.summary["uncovered"][0]["id"],
        "src/Sign.java:x:entry:2.5:true"
    );
    assert_eq!(scored.read("uncovered.txt").lines().count(), 1);
    assert!(
        scored
            .notes()
            .contains("4.8 is listed as infeasible, but a test covers it")
    );

    fixture.write("stale.txt", "\nsrc/Sign.java:x:entry:9.5:true\n");
    let printed = exits(2, &mut command(&["--infeasible", "stale.txt"]));
    assert!(
        printed.contains("stale.txt:2: the project has no pair"),
        "{printed}"
    );
}

#[test]
fn a_method_that_can_take_no_probes_is_named_and_the_others_are_measured() {
    let fixture = Fixture::empty();
    let large = "x += x;".repeat(4000);
    let members = format!(
        "int f(int x) {{ return large(x); }}
        int large(int x) {{ {large} return x; }}
        Odd() {{}} Odd(long x) {{}}
        Odd(int x) {{ this((long) x++ + x); }}"
    );
    add_class(&fixture, "Odd", &members, &["f(1)"]);
    let scored = score(&fixture, &[]);
    assert_eq!(
        scored.summary["details"]["unmeasured"],
        json!(["src/Odd.java:2", "src/Odd.java:4"])
    );
    assert!(scored.notes().contains("2 methods could take no probes"));
    assert_eq!(
        pairs_of(&scored, "Odd"),
        [("x 0>1".to_owned(), "a".to_owned())]
    );
}

#[test]
fn flags_that_do_not_fit_the_criterion_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.fails(
        "score turnstile.dot --criterion all-uses",
        2,
        "needs a Java project",
    );
    sandbox.fails(
        "score turnstile.dot --infeasible list",
        2,
        "needs --criterion all-uses",
    );
    sandbox.fails(
        "score . --criterion all-uses --sample 3",
        2,
        "runs no mutants",
    );
}
