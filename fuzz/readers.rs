//! Feeds the readers of machines and suites. docs/architecture.md has the command.

#![no_main]

#[path = "../targets/fsm/tests/formats/any_text.rs"]
mod any_text;

use std::sync::LazyLock;
use tempfile::NamedTempFile;

static SCRATCH: LazyLock<NamedTempFile> = LazyLock::new(|| NamedTempFile::new().unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    any_text::check(text, SCRATCH.path());
});
