use crate::parse;
use homhunt_fsm::format::Format;
use homhunt_fsm::format::suite::{self, SuiteError};

const MACHINE: &str =
    r#"digraph { a -> b [label="x/0"]; b -> a [label="7/1"]; b -> b [label="x/1"] }"#;

fn read(model: &str, format: Format, text: &str) -> Result<Vec<Vec<usize>>, SuiteError> {
    let (model, file) = (
        parse(model, format).unwrap(),
        tempfile::NamedTempFile::new().unwrap(),
    );
    std::fs::write(file.path(), text).unwrap();
    let tests = suite::read_for_model(file.path(), &model.machine().unwrap(), &model)?;
    Ok(tests
        .iter()
        .map(|test| test.iter().map(|input| input.index()).collect())
        .collect())
}

#[test]
fn every_way_to_write_one_suite_reads_the_same() {
    for text in [
        "[\"x\",\"7\"]\n[\"x\"]\n",
        "\u{feff}[\"x\", 7]\r\n\r\n{\"inputs\": [\"x\"], \"outputs\": [\"0\"]}",
        "# two tests\nx 7 \n\n  x\n",
        "x/0\t7/1\r\n\"x\"/\"0\"\r\n",
        "x 7\rx\r",
    ] {
        assert_eq!(
            read(MACHINE, Format::Dot, text).unwrap(),
            [vec![0, 1], vec![0]],
            "{text}"
        );
    }
}

#[test]
fn any_vector_of_a_class_stands_for_it() {
    let read = |text| read("0- a a 0\n1- a a 1", Format::Kiss2, text);
    assert_eq!(read("00 01 11/1 10").unwrap(), [[0, 0, 1, 1]]);
    assert!(read("0-").is_err());
}

#[test]
fn a_test_that_cannot_run_is_refused_with_its_line() {
    for (text, start) in [
        (
            "x\nx z",
            "`z` is not an input of the machine, which has `x`, `7`",
        ),
        (
            "x\n7",
            "step 1 gives `7` to state `a`, which does not define it",
        ),
        ("x\n[\"x\",", "the JSON breaks off"),
        ("x\n[[\"x\"]]", "expected one test on each line"),
        (
            "x\n{\"inputs\":[\"x\"],\"outputs\":[]}",
            "the test has 1 inputs and 0 outputs",
        ),
    ] {
        let Err(SuiteError::Invalid(error)) = read(MACHINE, Format::Dot, text) else {
            panic!("{text}")
        };
        assert!(
            error.line == Some(2) && error.message.starts_with(start),
            "{error}"
        );
    }
    assert!(matches!(
        read(MACHINE, Format::Dot, "\n"),
        Err(SuiteError::Invalid(_))
    ));
}

#[test]
fn a_wrong_expected_output_fails_on_the_original() {
    let Err(SuiteError::Fails(error)) = read(MACHINE, Format::Dot, "x/0 x/0") else {
        panic!()
    };
    assert!(
        error
            .message
            .contains("step 2 expects `0`, but on `x` state `b` gives `1`")
    );
}
