//! Finding out about a project: from Maven, from flags, and when a tool is missing.

use super::fixture::{Fixture, exits};

const BUILD: &str = "tests/fixtures/java/maven-build";

#[test]
fn a_module_gets_its_arg_line_resources_services_processors_and_exclusions() {
    let fixture = Fixture::maven(BUILD, "app");
    let scored = fixture.verified(&["--operators", "AORB"]);
    assert_eq!(scored.summary["tests"], 4, "{}", scored.notes());
    assert_eq!(
        scored.killers("base() + extra"),
        ["isAService", "usesGeneratedCodeAndResources"]
    );
}

#[test]
fn the_top_of_a_multi_module_build_is_refused_with_its_modules() {
    let complaint = exits(2, &mut Fixture::maven(BUILD, "").on_subject("mutants", &[]));
    assert!(complaint.contains("processor, app"), "{complaint}");
}

#[test]
fn a_source_folder_points_to_its_maven_project() {
    let fixture = Fixture::maven("subjects/roman", "src/main/java");
    let complaint = exits(2, &mut fixture.on_subject("mutants", &[]));
    assert!(complaint.contains("inside a Maven project"), "{complaint}");
}

#[test]
fn a_missing_jdk_or_maven_gets_advice_on_what_to_install() {
    let fixture = Fixture::maven("subjects/roman", "");
    let mut command = fixture.on_subject("mutants", &[]);
    command.env("PATH", "").env_remove("JAVA_HOME");
    assert!(exits(1, &mut command).contains("Install a JDK"));
    command.env("JAVA_HOME", homhunt_java::jdk::Jdk::find().unwrap().home);
    assert!(exits(1, &mut command).contains("Install Maven"));
}

#[test]
fn a_project_that_does_not_compile_is_refused_with_file_and_line() {
    let fixture = Fixture::named("failing-tests");
    fixture.write(
        "project/src/Broken.java",
        "class Broken {\n  int n = \"text\";\n}\n",
    );
    assert!(exits(2, &mut fixture.on_subject("score", &[])).contains("Broken.java:2"));
}

#[test]
fn a_second_command_on_an_unchanged_project_runs_no_test() {
    let fixture = Fixture::named("failing-tests");
    let runs = || std::fs::read(fixture.path("notes/runs")).unwrap().len();
    let first = fixture.score(&["--operators", "AORB"]).foms();
    let before = runs();
    assert_eq!(fixture.score(&["--operators", "AORB"]).foms(), first);
    assert_eq!(runs(), before);
    fixture.write(
        "project/src/Twice.java",
        "class Twice { static int of(int n) { return n * 2; } }",
    );
    assert_ne!(fixture.score(&["--operators", "AORB"]).foms(), first);
    assert!(runs() > before);
}

#[test]
fn the_operators_that_a_run_stores_find_its_kill_matrix_again() {
    let fixture = Fixture::named("failing-tests");
    let runs = || std::fs::read(fixture.path("notes/runs")).unwrap().len();
    let operators = fixture.score(&[]).summary["operators"].clone();
    let (before, operators): (_, Vec<String>) =
        (runs(), serde_json::from_value(operators).unwrap());
    fixture.score(&["--operators", &operators.join(",")]);
    assert_eq!(runs(), before);
}

#[test]
fn another_suite_replaces_or_joins_the_projects_whatever_its_junit_and_its_names() {
    let fixture = Fixture::maven("subjects/good-fast-cheap", "");
    let extra = "package gfc; import org.junit.jupiter.api.*;\n\
                 class Extra { @Test void none() { Assertions.assertFalse(new GoodFastCheap().isSatisfactory()); } }";
    fixture.write("extra/Extra.java", extra);
    assert_eq!(
        fixture.score(&["--suite", "extra"]).tests(),
        ["gfc.Extra#none"]
    );
    assert_eq!(
        fixture.score(&["--add-suite", "extra"]).summary["tests"],
        17
    );
}
