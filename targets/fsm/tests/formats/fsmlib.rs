use crate::{read, refuses};
use homhunt_fsm::format::Format::Fsmlib;

#[test]
fn a_mealy_table_may_have_gaps_and_text_after_it() {
    let text = "2 0\r\n2 2 3\r\n5\r\n4 2 -1\r\n0\t0\t1\r\n0 4 0\r\n4 0 -1\r\n\r\nPDS: NO\r\n";
    assert_eq!(read(text, Fsmlib), ["0", "0 0/0 4", "0 1/1 0", "4 0/2 0"]);
}

#[test]
fn a_moore_transition_gives_its_targets_output() {
    assert_eq!(
        read("3 1\n2 1 2\n2\n0 1\n1 0\n0 1\n1 0\n", Fsmlib),
        ["0", "0 0/0 1", "1 0/1 0"]
    );
}

#[test]
fn a_broken_file_is_refused_with_its_line() {
    for (text, start) in [
        ("4 1\n1 1 1\n1\n", "m:1: type 4 is neither"),
        (
            "2 1\n1 1 1\n1\n0 0\n",
            "m:4: the file ends where a state's number should be",
        ),
        (
            "2 1\n1 1 1\n1\n0 1\n0 0\n",
            "m:4: expected an output, a number below 1, found `1`",
        ),
        (
            "2 1\n1 2 1\n1\n0 0\n0 0 0\n",
            "m:4: expected the state's number and 2 more",
        ),
        ("2 1\n2 1 1\n2\n0 0\n0 0\n", "m:5: state 0 has a second row"),
        ("2 1\n1 1 1\n2\n0 0\n0 1\n", "m:5: state 1 has no row"),
        (
            "2 1\n9999999 9999999 1\n",
            "m:2: expected the number of inputs",
        ),
    ] {
        refuses(text, Fsmlib, start);
    }
}
