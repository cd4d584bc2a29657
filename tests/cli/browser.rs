//! A report's page in headless Chromium: `cargo test --test cli browser -- --ignored`.

use crate::sandbox::Sandbox;
use serde_json::{Value, json};
use std::os::unix::fs::MetadataExt;
use std::process::Command;

const HELPERS: &str = r#"
    const one = (selector) => document.querySelector(selector);
    const texts = (selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent);
    const button = (text) => [...document.querySelectorAll("button")].find((each) => each.textContent === text);
    const filter = (text) => {
      one(".mutants input").value = text;
      one(".mutants input").dispatchEvent(new Event("input"));
      return one(".status").textContent;
    };"#;

/// Opens the run's page, runs the body of a function in it, and gives what that returns.
fn in_page(sandbox: &Sandbox, body: &str) -> Value {
    sandbox.text("report run");
    let driver = format!(
        "<script>{HELPERS} document.body.textContent = JSON.stringify((() => {{ {body} }})())</script>"
    );
    sandbox.write("driven.html", &(sandbox.read("run/report.html") + &driver));
    // Chromium does not start as root with its sandbox on.
    let is_root = sandbox.path("driven.html").metadata().unwrap().uid() == 0;
    let output = Command::new("chromium")
        .args([
            "--headless",
            "--disable-background-networking",
            "--dump-dom",
        ])
        .args(is_root.then_some("--no-sandbox"))
        .arg(format!(
            "--user-data-dir={}",
            sandbox.path("profile").display()
        ))
        .arg(sandbox.path("driven.html"))
        .output()
        .expect("`chromium` must be on the PATH");
    let page = String::from_utf8(output.stdout).unwrap();
    let body = page
        .split_once("<body>")
        .and_then(|(_, rest)| rest.split_once("</body>"))
        .expect("a page")
        .0;
    let text = body
        .replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&amp;", "&");
    serde_json::from_str(&text).expect("the page's script must run")
}

#[test]
#[ignore = "needs Chromium"]
fn over_100_000_finds_can_be_paged_filtered_and_sorted() {
    let sandbox = Sandbox::new();
    sandbox.text("model random --states 40 --inputs 12 --outputs 220 --out m.dot");
    sandbox.text("search m.dot --out run");
    let mut ids: Vec<String> = sandbox
        .lines("run/homs.jsonl")
        .iter()
        .map(|hom| hom["id"].as_str().unwrap().into())
        .collect();
    assert!((100_000..200_000).contains(&ids.len()), "{}", ids.len());
    let last = &ids[ids.len() - 1];
    let seen = in_page(
        &sandbox,
        &format!(
            r#"
        const first = () => one(".mutants td").textContent;
        button("Next").click();
        const turned = first();
        const filtered = [filter("{last}"), first(), texts(".diff .added").length, texts(".witness").length];
        filter("");
        button("Id").click();
        return [turned, filtered, first(), texts(".mutants tbody tr").length];"#
        ),
    );
    assert_eq!(
        (&seen[0], &seen[1]),
        (&json!(ids[25]), &json!(["1 to 1 of 1", last, 2, 1]))
    );
    ids.sort();
    assert_eq!((&seen[2], &seen[3]), (&json!(ids[0]), &json!(25)));
}

#[test]
#[ignore = "needs Chromium"]
fn names_stay_text_and_tables_sort_by_value() {
    let sandbox = Sandbox::new();
    let name = "</script><b>bold<!--";
    sandbox.write(
        "<b>m.dot",
        &sandbox
            .read("microwave.dot")
            .replace("door_open", &format!("\"{name}\"")),
    );
    sandbox.text("score '<b>m.dot' --method tour --out run");
    let seen = in_page(
        &sandbox,
        r#"
        filter("BOLD transfer");
        const table = document.querySelectorAll(".scroll table")[1];
        table.tHead.rows[0].cells[1].click();
        const sizes = [...table.tBodies[0].rows].map((row) => Number(row.cells[1].textContent.replace(",", "")));
        return [one("h1").textContent, one(".diff").textContent, texts("b").length, sizes];"#,
    );
    assert!(
        seen[0].as_str().unwrap().contains("<b>m") && seen[1].as_str().unwrap().contains(name),
        "{seen}"
    );
    assert_eq!(seen[2], 0);
    let sizes: Vec<u64> = serde_json::from_value(seen[3].clone()).unwrap();
    assert!(sizes.len() > 5 && sizes.is_sorted(), "{sizes:?}");
}
