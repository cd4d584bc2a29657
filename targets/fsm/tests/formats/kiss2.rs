use crate::{parse, read, refuses};
use homhunt_fsm::StateId;
use homhunt_fsm::format::{self, Format::Dot, Format::Kiss2};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;

#[test]
fn stars_stand_for_every_state_and_for_no_transition() {
    let text =
        "# a comment\r\n.I 2\r\n.o 1\r\n\r\n1- * 01 0\r\n00\t10 01 1 # more\r\n01 * * -\r\n.e\r\n";
    assert_eq!(
        read(text, Kiss2),
        ["10", "01 10/0 01", "10 00/1 01", "10 10/0 01"]
    );
    assert_eq!(read(&format!(".r 01\n{text}"), Kiss2)[0], "01");
}

#[test]
fn overlapping_rows_fill_each_others_dont_cares() {
    let text = "1- a a 1-\n-1 a a -0\n";
    assert_eq!(
        read(text, Kiss2),
        ["a", "a 01/-0 a", "a 10/1- a", "a 11/10 a"]
    );
    assert!(
        parse(text, Kiss2)
            .unwrap()
            .machine()
            .unwrap()
            .has_dont_cares()
    );
}

#[test]
fn classes_behave_as_the_vectors_do_one_by_one() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for _ in 0..300 {
        let bits = rng.random_range(1..=6);
        let rows: Vec<(String, usize, usize)> = (0..rng.random_range(1..8))
            .map(|_| {
                let cube = (0..bits)
                    .map(|_| *['0', '1', '-'].choose(rng).unwrap())
                    .collect();
                (cube, rng.random_range(0..3), rng.random_range(0..3))
            })
            .collect();
        let text: String = rows
            .iter()
            .map(|(cube, from, to)| format!("{cube} {from} {to} 1\n"))
            .collect();
        let model = parse(&text, Kiss2).unwrap();
        let machine = model.nondeterministic().unwrap();
        let (mut sizes, mut signatures) = (Vec::new(), BTreeSet::new());
        for vector in (0..1 << bits).map(|vector| format!("{vector:0bits$b}")) {
            let holds = |cube: &str| {
                cube.chars()
                    .zip(vector.chars())
                    .all(|(c, v)| c == '-' || c == v)
            };
            signatures.insert(rows.iter().map(|row| holds(&row.0)).collect::<Vec<_>>());
            for (state, name) in model.states().iter().enumerate() {
                let matching = rows
                    .iter()
                    .filter(|row| holds(&row.0) && row.1.to_string() == *name);
                let expected: BTreeSet<String> = matching.map(|row| row.2.to_string()).collect();
                let cell = machine.get(StateId::at(state), model.find_input(&vector).unwrap());
                assert_eq!(
                    expected,
                    cell.iter()
                        .map(|to| model.states()[to.target.index()].clone())
                        .collect(),
                    "{text}"
                );
                sizes.push(expected.len() as u64);
            }
        }
        let counts = model.counts();
        assert_eq!(model.inputs().len(), signatures.len());
        assert_eq!(counts.transitions, sizes.iter().sum::<u64>());
        assert_eq!(counts.complete, !sizes.contains(&0));
        assert_eq!(counts.deterministic, sizes.iter().all(|&size| size <= 1));
    }
}

#[test]
fn a_circuit_with_too_many_classes_is_counted_and_converted_but_gives_no_machine() {
    // Each state reads a bit of its own, so every vector is a class.
    let row = |bit: usize, value| {
        format!(
            "{}{value}{} s{bit} s{} {value}\n",
            "-".repeat(bit),
            "-".repeat(29 - bit),
            (bit + 1) % 30
        )
    };
    let text: String = (0..30).flat_map(|bit| [row(bit, 0), row(bit, 1)]).collect();
    refuses(
        &text,
        Kiss2,
        "m: the rows split the 2^30 input vectors into more than 65536 classes",
    );
    let model = parse(&text, Kiss2).unwrap();
    assert_eq!(
        (model.counts().transitions, model.counts().complete),
        (30 << 30, true)
    );
    let drawn = parse(&format::write(&model, Dot).unwrap(), Dot).unwrap();
    assert!(format::write(&drawn, Kiss2).unwrap().contains(&text));
}

#[test]
fn a_broken_file_is_refused_with_its_line() {
    for (text, start) in [
        (".i 2\n", "m: the file has no row"),
        (".i two\n0 a a 0", "m:1: `.i` needs a number"),
        (".i 2\n0 a a 0", "m:2: expected 2 input bits"),
        ("0 a a 0\n1 a a x", "m:2: expected 1 output bits"),
        (
            "0 a a",
            "m:1: expected `INPUT PRESENT NEXT OUTPUT`, found 3",
        ),
        (
            ".p 2\n0 a a 0",
            "m:1: `.p` announces 2 rows, but the table has 1",
        ),
        (".r b\n0 a a 0", "m:1: `.r` names `b`"),
        ("0 a a 0\n.e\n1 a a 0", "m:3: text follows"),
        ("0 a a 0\n- a a 1", "m:2: the machine is nondeterministic"),
    ] {
        refuses(text, Kiss2, start);
    }
}
