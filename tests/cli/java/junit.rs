//! Every kind of JUnit test gets a stable name and its own result.

use super::fixture::{Fixture, exits};

#[test]
fn junit_5_containers_parameters_and_assumptions_give_each_test_its_result() {
    let fixture = Fixture::named("jupiter-containers");
    let scored = fixture.verified(&["--operators", "BVR"]);
    let expected = [
        "KindsTest#assumes",
        "KindsTest#dynamic[1]",
        "KindsTest#dynamic[2]",
        "KindsTest#inherited",
        "KindsTest#weighs()",
        "KindsTest#weighs(int)[1]",
        "KindsTest#weighs(int)[2]",
        "SetUpTest#outer",
        "SetUpTest$Inner#inner",
    ];
    assert_eq!(scored.tests(), expected);
    assert_eq!(scored.killers("return powered"), ["inner", "outer"]);
    assert_eq!(
        scored.killers("&& strict"),
        ["dynamic[1]", "inherited", "weighs(int)[2]"]
    );
    assert!(scored.killers("return known").is_empty());
    assert!(scored.killers("return all").is_empty());
}

#[test]
fn junit_3_and_4_containers_parameters_and_assumptions_give_each_test_its_result() {
    let fixture = Fixture::named("classic-containers");
    let scored = fixture.verified(&["--operators", "BVR"]);
    let expected = [
        "DerivedTest#inherited",
        "OldTest#testHeavy",
        "RowsTest#weighs[0]",
        "RowsTest#weighs[1]",
        "SetUpTest#assumes",
        "SetUpTest#ruled",
    ];
    assert_eq!(scored.tests(), expected);
    assert_eq!(scored.killers("return powered"), ["assumes", "ruled"]);
    assert_eq!(
        scored.killers("&& strict"),
        ["inherited", "testHeavy", "weighs[1]"]
    );
    assert!(scored.killers("return known").is_empty());
}

#[test]
fn tests_that_fail_or_flake_on_the_original_are_set_aside_and_listed() {
    let fixture = Fixture::named("failing-tests");
    let scored = fixture.verified(&["--operators", "AORB"]);
    assert_eq!(scored.tests(), ["TwiceTest#sound"]);
    let summary = scored.summary.to_string();
    assert!(
        summary.contains("TwiceTest#broken") && summary.contains("TwiceTest#flaky"),
        "{summary}"
    );
}

#[test]
fn with_no_passing_test_the_exit_code_is_4_and_the_first_failure_is_shown() {
    let fixture = Fixture::named("failing-tests");
    let complaint = exits(
        4,
        &mut fixture.on_subject("score", &["--test-filter", "#broken"]),
    );
    assert!(complaint.contains("the sum is seven"), "{complaint}");
}

#[test]
fn parameterised_tests_that_are_called_directly_end_as_under_junit() {
    let fixture = Fixture::named("parameter-sources");
    let scored = fixture.verified(&["--operators", "AORB,CRP,COI"]);
    assert_eq!(scored.tests().len(), 9);
    assert!(fixture.path("notes/direct").exists());
}
