//! The manual. Its `sh` blocks are run. Its `console` blocks need the user's own files, so only their flags are tried.

use crate::java::fixture::Fixture;
use crate::sandbox::{Sandbox, project};

fn read(page: &str) -> String {
    std::fs::read_to_string(project(page)).unwrap()
}

fn pages() -> Vec<String> {
    let entries = std::fs::read_dir(project("docs")).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let pages = names.filter(|name| name.ends_with(".md"));
    pages.map(|name| format!("docs/{name}")).collect()
}

fn blocks<'a>(text: &'a str, kind: &str) -> Vec<&'a str> {
    let blocks = text.split("```").skip(1).step_by(2);
    blocks
        .filter_map(|block| block.strip_prefix(kind)?.strip_prefix('\n'))
        .collect()
}

/// The arguments of each line that runs homhunt.
fn commands<'a>(text: &'a str, kind: &str) -> Vec<&'a str> {
    let lines = blocks(text, kind).into_iter().flat_map(str::lines);
    let arguments = |line: &'a str| {
        let line = line.trim_start_matches("$ ").split(['#', '>']).next()?;
        line.strip_prefix("homhunt ")
            .or(line.strip_prefix("cargo run --release -- "))
    };
    lines.filter_map(arguments).collect()
}

/// Runs a page's commands in order, and returns what they print.
fn run_page(page: &str) -> String {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink(project("subjects"), sandbox.path("subjects")).unwrap();
    let run = |line| {
        let output = sandbox
            .command(line)
            .env("HOMHUNT_CACHE", Fixture::cache())
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{page}: {line}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    };
    commands(&read(page), "sh").into_iter().map(run).collect()
}

#[test]
fn the_commands_of_the_manual_run() {
    let printed = pages().into_iter().map(|page| run_page(&page));
    assert!(printed.filter(|text| !text.is_empty()).count() > 10);
}

#[test]
fn the_other_commands_of_the_manual_have_real_flags() {
    let (sandbox, text) = (
        Sandbox::new(),
        String::from_iter(pages().iter().map(|it| read(it))),
    );
    let lines = commands(&text, "console");
    assert!(lines.len() > 3);
    for line in lines {
        assert!(sandbox.text(&format!("{line} --help")).contains("Usage"));
    }
    sandbox.fails("search x --no-such-flag --help", 2, "--no-such-flag");
}

#[test]
fn every_link_of_the_manual_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let kept = |letter: char| letter.is_alphanumeric() || "-_ ".contains(letter);
        let title = heading.trim_start_matches('#').trim().to_lowercase();
        title.replace(|letter| !kept(letter), "").replace(' ', "-")
    };
    for page in pages()
        .into_iter()
        .chain(["README.md".into(), "CHANGELOG.md".into()])
    {
        let text = read(&page);
        let links = text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, part) = link.split_once('#').unwrap_or((link, ""));
            let path = match file {
                "" => project(&page),
                _ => project(&page).with_file_name(file),
            };
            assert!(path.exists(), "{page}: {link}");
            let has_heading = |text: String| {
                text.lines()
                    .any(|it| it.starts_with('#') && anchor(it) == part)
            };
            assert!(
                part.is_empty() || has_heading(std::fs::read_to_string(path).unwrap()),
                "{page}: {link}"
            );
        }
    }
}

#[test]
fn the_readme_shows_what_its_first_command_prints() {
    let (printed, readme) = (run_page("README.md"), read("README.md"));
    let sample = blocks(&readme, "text")[0]
        .lines()
        .filter(|line| line.trim() != "...");
    // One line holds a time.
    for line in sample.flat_map(|line| line.split(" in 0.01 s")) {
        assert!(printed.contains(line), "{line}");
    }
}

#[test]
fn completions_name_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish"] {
        let script = Sandbox::new().text(&format!("completions {shell}"));
        assert!(
            script.contains("harden")
                && script.contains("max-degree")
                && script.contains("data-guided"),
            "{shell}"
        );
    }
}

#[test]
fn the_citation_names_this_release() {
    assert!(read("CITATION.cff").contains(concat!("\nversion: ", env!("CARGO_PKG_VERSION"), "\n")));
}
