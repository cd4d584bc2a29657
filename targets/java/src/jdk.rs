//! The user's JDK.

use crate::error::{At, Error, Result};
use crate::{files, sealed};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The oldest JDK that the helpers run on.
const OLDEST: u32 = 17;

const INSTALL: &str = "Install a JDK, 17 or newer (`apt install default-jdk-headless`, `brew install openjdk`), \
                       and put its `bin` on PATH or set JAVA_HOME";

/// Flags for a JVM that lives a few seconds, where start-up outweighs peak speed.
pub const SHORT_LIVED: [&str; 4] = [
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Xshare:auto",
];

/// An installed JDK.
#[derive(Clone, Debug)]
pub struct Jdk {
    /// The folder that holds `bin`.
    pub home: PathBuf,
    /// The full version, such as `17.0.15`.
    pub version: String,
    /// The version's first number.
    pub feature: u32,
}

impl Jdk {
    /// The JDK of `JAVA_HOME`, or else of the `java` on `PATH`.
    pub fn find() -> Result<Self> {
        if let Some(home) = std::env::var_os("JAVA_HOME").filter(|home| !home.is_empty()) {
            return Self::at(Path::new(&home));
        }
        let java = which::which("java")
            .map_err(|_| Error::MissingTool(format!("`java` was not found. {INSTALL}")))?;
        let java = java.canonicalize().at(&java)?;
        match java.ancestors().nth(2) {
            Some(home) if home.join("release").is_file() => Self::at(home),
            // Version managers and macOS put a launcher on PATH, which only the JVM sees through.
            _ => Self::at(&home_by_asking(&java)?),
        }
    }

    /// The JDK in this folder.
    pub fn at(home: &Path) -> Result<Self> {
        let missing =
            |why: &str| Error::MissingTool(format!("{} {why}. {INSTALL}", home.display()));
        let release = fs::read_to_string(home.join("release")).unwrap_or_default();
        let version = release
            .lines()
            .find_map(|line| line.strip_prefix("JAVA_VERSION="))
            .map(|version| version.trim_matches('"').to_owned())
            .ok_or_else(|| missing("is not a JDK"))?;
        let digits = version.split(|c: char| !c.is_ascii_digit()).next();
        let jdk = Self {
            home: home.canonicalize().at(home)?,
            feature: digits.and_then(|digits| digits.parse().ok()).unwrap_or(0),
            version,
        };
        if jdk.feature < OLDEST {
            return Err(missing(&format!(
                "is Java {}, which is too old",
                jdk.version
            )));
        }
        if !jdk.tool("javac").is_file() {
            return Err(missing("is a Java runtime with no compiler"));
        }
        Ok(jdk)
    }

    /// The path of one of its programs.
    pub fn tool(&self, name: &str) -> PathBuf {
        let file = format!("{name}{}", std::env::consts::EXE_SUFFIX);
        self.home.join("bin").join(file)
    }

    /// A `java` command with no arguments.
    pub fn java(&self) -> Command {
        Command::new(self.tool("java"))
    }

    /// A `javac` command, tuned to start quickly.
    pub fn javac(&self) -> Command {
        let mut command = Command::new(self.tool("javac"));
        command.args(SHORT_LIVED.map(|flag| format!("-J{flag}")));
        command
    }

    /// Compiles embedded sources, given as `(path, text)`, into a folder under `cache`, unless an
    /// earlier call has. A file that is not Java is copied beside the classes.
    pub fn compile_helper(
        &self,
        cache: &Path,
        sources: &[(&str, &str)],
        class_path: &[PathBuf],
    ) -> Result<PathBuf> {
        let key = blake3::hash(format!("{:?}", (self, sources, class_path)).as_bytes());
        sealed::make_once(&cache.join("helpers").join(&key.to_hex()[..32]), |out| {
            let mut javac = self.javac();
            javac.args(["-proc:none", "-nowarn", "-encoding", "UTF-8", "-d"]);
            javac.arg(out).arg("-cp").arg(join_paths(class_path)?);
            for (name, text) in sources {
                let path = out.join(name);
                files::write(&path, text)?;
                if name.ends_with(".java") {
                    javac.arg(path);
                }
            }
            run(&mut javac, "homhunt's Java helper does not compile").map(drop)
        })
    }
}

fn home_by_asking(java: &Path) -> Result<PathBuf> {
    let mut command = Command::new(java);
    let printed = run(command.args(["-XshowSettings:properties", "-version"]), "");
    let printed = printed.unwrap_or_default();
    printed
        .lines()
        .find_map(|line| line.trim().strip_prefix("java.home = "))
        .map(PathBuf::from)
        .ok_or_else(|| Error::MissingTool(format!("{} does not run. {INSTALL}", java.display())))
}

/// A class path as one argument.
pub fn join_paths<P: AsRef<Path>>(entries: impl IntoIterator<Item = P>) -> Result<OsString> {
    std::env::join_paths(entries.into_iter().map(|entry| entry.as_ref().to_owned()))
        .map_err(|cause| Error::Input(format!("a folder cannot go on a Java class path: {cause}")))
}

/// Runs a program to its end and returns all that it printed. `what` words its failure.
pub fn run(command: &mut Command, what: &str) -> Result<String> {
    let output = command.output().at(command.get_program())?;
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if output.status.success() {
        return Ok(printed);
    }
    Err(Error::Tool {
        what: what.to_owned(),
        output: printed.trim_end().to_owned(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_that_is_no_usable_jdk_gets_advice_on_what_to_install() {
        for (release, complaint) in [
            ("", "is not a JDK"),
            ("JAVA_VERSION=\"1.8.0_402\"", "too old"),
            ("JAVA_VERSION=\"11.0.2\"", "too old"),
            ("JAVA_VERSION=\"21\"", "no compiler"),
        ] {
            let home = tempfile::tempdir().unwrap();
            fs::write(home.path().join("release"), release).unwrap();
            let message = Jdk::at(home.path()).unwrap_err().to_string();
            assert!(message.contains(complaint), "{message}");
            assert!(message.contains("Install a JDK"), "{message}");
        }
    }
}
