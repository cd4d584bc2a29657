//! The commands that the manual shows.

use crate::sandbox::{Sandbox, project};

/// Runs the `homhunt` lines of a page's `sh` blocks in order, and returns what they print.
fn run_page(page: &str) -> String {
    let (sandbox, text) = (
        Sandbox::new(),
        std::fs::read_to_string(project(page)).unwrap(),
    );
    std::os::unix::fs::symlink(project("subjects"), sandbox.path("subjects")).unwrap();
    let lines = text
        .split("```sh\n")
        .skip(1)
        .flat_map(|block| block.split("```").next().unwrap().lines());
    let commands = lines.filter_map(|line| {
        line.strip_prefix("homhunt ")
            .or(line.strip_prefix("cargo run --release -- "))
    });
    commands.map(|command| sandbox.text(command)).collect()
}

#[test]
fn the_commands_of_the_manual_run() {
    for page in ["docs/commands.md", "docs/hardening.md", "docs/campaigns.md"] {
        assert!(!run_page(page).is_empty(), "{page}");
    }
}

#[test]
fn the_readme_shows_what_its_first_command_prints() {
    let (printed, readme) = (
        run_page("README.md"),
        std::fs::read_to_string(project("README.md")).unwrap(),
    );
    let sample = readme
        .split("```text\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    // One line holds a time.
    for line in sample
        .lines()
        .filter(|line| line.trim() != "...")
        .flat_map(|line| line.split(" in 0.01 s"))
    {
        assert!(printed.contains(line), "{line}");
    }
}
