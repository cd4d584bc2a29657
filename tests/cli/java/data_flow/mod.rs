//! All-uses coverage.

mod faults;
mod random;
mod score;
mod study;
mod worked;

use super::fixture::{Fixture, Scored};
use serde_json::Value;

/// Writes the class `name`, whose members start on line 1, and a test for each call: `a`, `b` and so on.
fn add_class(fixture: &Fixture, name: &str, members: &str, calls: &[impl AsRef<str>]) {
    let class = format!("class {name} {{ {members}\n}}\n");
    fixture.write(&format!("project/src/{name}.java"), class);
    let test = |(call, letter): (&str, char)| {
        format!(
            "@org.junit.Test public void {letter}() throws Exception {{ try {{ new {name}().{call}; }} catch (RuntimeException | AssertionError e) {{}} }}\n"
        )
    };
    let tests: String = calls
        .iter()
        .map(AsRef::as_ref)
        .zip('a'..)
        .map(test)
        .collect();
    let class = format!("public class {name}Test {{\n{tests}}}\n");
    fixture.write(&format!("project/test/{name}Test.java"), class);
}

fn score<'a>(fixture: &'a Fixture, flags: &[&str]) -> Scored<'a> {
    fixture.score(&[&["--criterion", "all-uses"], flags].concat())
}

/// The pairs of a class, each as `variable definition>use edge` by lines, with 0 for the entry, and
/// the letters of the tests that cover it.
fn pairs_of(scored: &Scored<'_>, class: &str) -> Vec<(String, String)> {
    let (pairs, path) = (scored.read("pairs.jsonl"), format!("src/{class}.java"));
    let lines = pairs.lines().filter(|line| line.contains(&path));
    let brief = |line| {
        let pair: Value = serde_json::from_str(line).unwrap();
        let (variable, edge) = (pair["variable"].as_str().unwrap(), pair["edge"].as_str());
        let definition = pair["definition"]["line"].as_u64().unwrap_or(0);
        let name = format!(
            "{variable} {definition}>{} {}",
            pair["use"]["line"],
            edge.unwrap_or("")
        );
        let tests = pair["covered_by"].as_array().unwrap().iter();
        let letters = tests.map(|test| test.as_str().unwrap().split_once('#').unwrap().1);
        (name.trim().to_owned(), letters.collect())
    };
    lines.map(brief).collect()
}
