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
}

impl JavaFlags {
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
