//! A temporary folder to run homhunt in.

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub const HOMHUNT: &str = env!("CARGO_BIN_EXE_homhunt");

/// Holds copies of the example machines, so that commands can name them plainly.
pub struct Sandbox(tempfile::TempDir);

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        for name in ["turnstile.dot", "microwave.dot"] {
            std::fs::copy(project("subjects/machines").join(name), sandbox.path(name)).unwrap();
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    /// Replaces the first occurrence of some text in a file.
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no {old}");
        self.write(name, &text.replacen(old, new, 1));
    }

    pub fn lines(&self, name: &str) -> Vec<Value> {
        self.read(name)
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// homhunt with arguments as a shell would split them.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(HOMHUNT);
        command
            .args(shell_words::split(line).unwrap())
            .current_dir(self.0.path());
        command
    }

    pub fn output(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    /// The standard output of a command that must succeed.
    pub fn text(&self, line: &str) -> String {
        let output = self.output(line);
        assert!(
            output.status.success(),
            "{line}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    /// Asserts that a command exits with a code, and says something.
    #[track_caller]
    pub fn fails(&self, line: &str, code: i32, says: &str) {
        let output = self.output(line);
        let said = String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into_owned();
        assert!(
            output.status.code() == Some(code) && said.contains(says),
            "{line}: {}, {said}",
            output.status
        );
    }
}
