use crate::{parse, read, refuses};
use homhunt_fsm::format::{self, Format::Dot, Kind, ReadOptions};
use std::path::Path;

#[test]
fn every_way_to_write_one_machine_reads_the_same() {
    for text in [
        r#"digraph { __start0 -> b; a -> b [label="x/0"]; b -> a [label="y/1"] }"#,
        "\u{feff}DiGraph G {\r\na -> b [Label=\"x / 0\"]\r\nb -> a [label=\"y/ 1\"]\r\n__start0 -> b [label=\"\"]\r\n}",
        r#"digraph { a; b [color="red"]; a -> b [label="x/0"] b -> a [label="y/1"] }"#,
        r#"digraph { a [color=red]; init [shape=point]; init -> b; a -> b [label="x/0"] b -> a [label="y/1"] }"#,
        "digraph { __start0 -> b [label=<z<br/>z>]; a -> b [label=<x<br />0>]; b -> a [label=<y<BR/>1>] }",
        "digraph { __start0 -> b; a -> b [label=<<table><tr><td>x</td><td>/</td><td>0</td></tr></table>>]
           b -> a [label=<<TABLE>\n<TR>\n<TD>y</TD> <TD>/</TD> <TD><b>1</b></TD> </TR> </TABLE>>] }",
        "/* a -> c */ strict digraph \"g\" { // b -> c\n# 1 \"cpp\"\n graph [rankdir=LR]; label=\"\"
           subgraph cluster { edge [label=\"x/0\"]; \"a\":n -> b:p:sw } __start0 -> {b}
           b -> a [color=blue; label=\"y\" + \"/\\\n1\"] [weight=-.5]; a -> b2 [style=invis] };",
    ] {
        assert_eq!(read(text, Dot), ["b", "a x/0 b", "b y/1 a"], "{text}");
    }
}

#[test]
fn one_statement_may_hold_several_transitions() {
    let expected = ["a", "a x/0 b", "a y/0 b"];
    assert_eq!(
        read(r#"digraph { a -> b [label="x/0\ny/0\l"] }"#, Dot),
        expected
    );
    assert_eq!(
        read("digraph { a -> b [label=<x | y<br/>0>] }", Dot),
        expected
    );
    assert_eq!(
        read("digraph { a -> b [label=<x/0<br/>y/0>] }", Dot),
        expected
    );
    let expected = ["a", "a x/0 b", "b x/0 c"];
    assert_eq!(
        read(r#"digraph { a -> b -> c [label="x/0"] }"#, Dot),
        expected
    );
    assert_eq!(
        read(r#"digraph { {a b} -> c [label="x/0"] }"#, Dot),
        ["a", "a x/0 c", "b x/0 c"]
    );
}

#[test]
fn bars_and_further_slashes_are_text() {
    assert_eq!(
        read(r#"digraph { a -> a [label="|x| / p|q"] }"#, Dot),
        ["a", "a |x|/p|q a"]
    );
    let output_of = |text| parse(text, Dot).unwrap().outputs()[0].clone();
    assert_eq!(
        output_of("digraph { a -> a [label=<x<br/>p / q &amp; r>] }"),
        "p / q & r"
    );
    assert_eq!(
        output_of(r#"digraph { a -> a [label="GET /x / ok"] }"#),
        "ok"
    );
    assert_eq!(
        output_of(r#"digraph { a -> a [label="x/p / q"]; a -> a [label="y/r"] }"#),
        "p / q"
    );
}

#[test]
fn a_moore_transition_gives_its_targets_output() {
    for (a, b) in [
        ("a|0", "b|1"),
        ("{ a | 0 }", "{ b | 1 }"),
        ("a / 0", "b / 1"),
        (r"a\n0", r"b\n1"),
    ] {
        let text = format!(
            r#"digraph {{ a [label="{a}"] b [label="{b}"] a -> b [label=x] b -> b [label=x] }}"#
        );
        assert_eq!(read(&text, Dot), ["a", "a x/1 b", "b x/1 b"]);
        let model = parse(&text, Dot).unwrap();
        assert_eq!((model.kind(), model.counts().outputs), (Kind::Moore, 2));
        assert_eq!(
            model.minimal_states(),
            Some(2),
            "the states differ in their own outputs"
        );
        for format in [Dot, format::Format::Fsmlib] {
            let back = parse(&format::write(&model, format).unwrap(), format).unwrap();
            assert_eq!(back.state_outputs(), model.state_outputs());
        }
    }
}

#[test]
fn an_unmarked_initial_state_is_assumed_aloud_or_given() {
    let text = r#"digraph { 3 -> 0 [label="x/0"] }"#;
    assert!(parse(text, Dot).unwrap().notes()[0].contains("first one named, `3`"));
    let starting = |name: &str| {
        format::parse(
            text,
            Dot,
            Path::new("m"),
            &ReadOptions {
                initial: Some(name.into()),
            },
        )
    };
    let model = starting("0").unwrap();
    assert_eq!((model.initial().index(), model.notes().len()), (1, 0));
    assert!(
        starting("s0")
            .unwrap_err()
            .message
            .ends_with("the states are `3`, `0`")
    );
}

#[test]
fn a_repeated_edge_is_one_transition_and_a_differing_one_is_a_choice() {
    let twice = "digraph {\na -> a [label=\"x/0\"]\na -> a [label=\"x / 0\"]\n";
    assert_eq!(read(&format!("{twice}}}"), Dot), ["a", "a x/0 a"]);
    let choice = format!("{twice}a -> b [label=\"x/1\"] }}");
    refuses(
        &choice,
        Dot,
        "m:4: the machine is nondeterministic: on input `x`, state `a` gives `0` and enters `a` (line 2)",
    );
    let model = parse(&choice, Dot).unwrap();
    assert!(!model.counts().deterministic && model.nondeterministic().unwrap().is_observable());
    let hidden = parse(&format!("{twice}a -> b [label=\"x/0\"] }}"), Dot).unwrap();
    assert!(!hidden.nondeterministic().unwrap().is_observable());
}

#[test]
fn a_broken_file_is_refused_with_its_line() {
    for (text, start) in [
        ("", "m:1: expected `digraph`, found the end"),
        ("graph { a -- b }", "m:1: expected `digraph`"),
        ("digraph {}", "m: the file describes no state"),
        (
            "digraph {\na -> b [label=\"x/0\"]",
            "m:2: expected a state, an edge or `}`",
        ),
        (
            "digraph {\na -> b [label=\"x/0]\n}",
            "m:2: the quoted text that starts here",
        ),
        ("digraph {\n/* a", "m:2: the comment"),
        (
            "digraph {\na -> b [label=x/0] }",
            "m:2: `/` needs double quotes",
        ),
        ("digraph {\n1a -> b }", "m:2: `1a` needs double quotes"),
        (
            "digraph {\na -> b [label=\"x/0\"]\nb -> a }",
            "m:3: the edge from `b` to `a` needs a label",
        ),
        (
            "digraph {\na -> b [label=\"x/0\"]\nb -> a [label=y] }",
            "m:3: the label `y` has no output",
        ),
        (
            "digraph {\na -> b [label=\"/0\"] }",
            "m:2: the label has no input",
        ),
        (
            "digraph { a [label=\"a|0\"]\na -> b [label=x] }",
            "m:2: state `b` of this Moore machine",
        ),
        (
            "digraph { __start0 -> a\n__start1 -> b }",
            "m:2: both `a` and `b` are marked",
        ),
        (
            "strict digraph { a -> a [label=\"x/0\"]\na -> a [label=\"y/0\"] }",
            "m:2: the edge from `a` to `a` replaces",
        ),
        (
            "digraph { a }\ndigraph { b }",
            "m:2: expected nothing after",
        ),
    ] {
        refuses(text, Dot, start);
    }
    refuses(
        &format!("digraph {}", "{".repeat(100_000)),
        Dot,
        "m:1: subgraphs nest",
    );
}

#[test]
fn a_marker_with_an_unusual_name_is_assumed_aloud() {
    let model = parse(r#"digraph { idle -> a; a -> a [label="x/0"] }"#, Dot).unwrap();
    assert_eq!(model.states(), ["a"]);
    assert!(model.notes()[0].starts_with("`idle` has no labelled edge"));
}
