//! The user's JDK.

use crate::error::{At, Error, Result};
use crate::{files, sealed};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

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
        command(self.tool("java"))
    }

    /// A `javac` command, tuned to start quickly.
    pub fn javac(&self) -> Command {
        let mut command = command(self.tool("javac"));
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

/// A command that starts a JVM. In the C locale that could open no file with an accent in its path.
pub(crate) fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    let setting = |name| Some((name, std::env::var(name).ok().filter(|it| !it.is_empty())?));
    match ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(setting) {
        Some((_, locale)) if locale != "C" && locale != "POSIX" => &mut command,
        Some((name, _)) => command.env(name, "C.UTF-8"),
        None => command.env("LC_CTYPE", "C.UTF-8"),
    };
    command
}

/// Whether a JVM ended by a signal that only something outside sends: HUP, INT, KILL or TERM.
/// One that it handles gives 128 more as its exit code.
pub(crate) fn was_killed(status: ExitStatus) -> bool {
    matches!(status.signal(), Some(1 | 2 | 9 | 15))
        || matches!(status.code(), Some(129 | 130 | 143))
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
    let entries: Vec<_> = entries.into_iter().collect();
    let paths = || entries.iter().map(AsRef::<Path>::as_ref);
    std::env::join_paths(paths()).map_err(|cause| {
        let path = paths().find(|path| std::env::join_paths([path]).is_err());
        let path = path.unwrap_or(Path::new("a folder")).display();
        Error::Input(format!("{path} cannot go on a Java class path: {cause}"))
    })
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
