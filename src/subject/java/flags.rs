//! The flags that only a Java project takes.

use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// The flags that only a Java project takes.
#[derive(Clone, Debug, Default, PartialEq, clap::Args, Serialize, Deserialize)]
#[command(next_help_heading = "Java projects")]
#[serde(default)]
pub struct JavaFlags {
    /// A folder of sources, for a project without Maven; may be repeated
    #[arg(long, value_name = "DIR")]
    pub sources: Vec<PathBuf>,
    /// A folder of JUnit tests, for a project without Maven; may be repeated
    #[arg(long, value_name = "DIR")]
    pub test_sources: Vec<PathBuf>,
    /// Jars and folders of classes, as for `java -cp`
    #[arg(long, value_name = "PATHS")]
    pub classpath: Vec<PathBuf>,
    /// The sources' encoding [default: the project's, or UTF-8]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<String>,
    /// Mutate only the files that match; may be repeated
    #[arg(long, value_name = "GLOB")]
    pub include: Vec<String>,
    /// Use only the tests whose names, as `pkg.Class#method`, hold a match
    #[arg(long, value_name = "REGEX")]
    pub test_filter: Option<String>,
    /// Compile with ajc; needed only with neither Maven's AspectJ plugin nor a .aj file
    #[arg(long)]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub aspectj: bool,
    /// How hard to look for proofs, witnesses and generated tests; 0 leaves every find undecided [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(MOST_EFFORT)))]
    #[serde(default = "no_effort")]
    pub effort: Option<u32>,
}

/// The highest `--effort`.
pub const MOST_EFFORT: u32 = 1_000;

/// A stored run without the key was made when no verdict was looked for.
fn no_effort() -> Option<u32> {
    Some(0)
}

impl JavaFlags {
    /// The effort in force.
    pub fn effort(&self) -> u32 {
        self.effort.unwrap_or(1).min(MOST_EFFORT)
    }

    /// Whether none is given, as for a model file.
    pub fn is_empty(&self) -> bool {
        let others = Self {
            effort: self.effort.filter(|&effort| effort > 0),
            ..self.clone()
        };
        others == Self::default()
    }

    /// Makes absolute the paths that start at the current folder. The others start at the project's.
    pub fn anchor(&mut self) -> std::io::Result<()> {
        for list in self
            .sources
            .iter_mut()
            .chain(&mut self.test_sources)
            .chain(&mut self.classpath)
        {
            let anchored = std::env::split_paths(list).map(|path| {
                let found = if path.ends_with("*") {
                    path.with_file_name(".")
                } else {
                    path.clone()
                };
                if found.exists() {
                    std::path::absolute(path)
                } else {
                    Ok(path)
                }
            });
            let anchored = anchored.collect::<std::io::Result<Vec<_>>>()?;
            *list = std::env::join_paths(anchored)
                .map_err(std::io::Error::other)?
                .into();
        }
        Ok(())
    }
}
