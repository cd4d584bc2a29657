//! How a project's build chooses and runs its tests.

use super::Project;
use super::resources::ant_globs;
use crate::error::{Error, Result};
use regex::RegexSet;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The settings of Maven's Surefire that bear on a test's result.
#[derive(Clone, Debug, Default)]
pub struct Surefire {
    /// `argLine`, and the system properties as `-D` options.
    pub jvm_args: Vec<String>,
    /// Variables added to the environment.
    pub environment: Vec<(String, String)>,
    /// Whether `assert` statements are off.
    pub assertions_off: bool,
    /// Where tests run, below the project's root.
    pub working_folder: PathBuf,
    /// Patterns for the test classes. With none, every class is looked at.
    pub includes: Vec<String>,
    /// Patterns for classes to leave out.
    pub excludes: Vec<String>,
    /// The tags or categories to run, separated by commas. With none, all run.
    pub groups: String,
    /// The tags or categories to leave out.
    pub excluded_groups: String,
}

impl Surefire {
    /// Tells whether the class at a path such as `a/b/CTest` is to be run.
    pub(super) fn selector(&self) -> Result<impl Fn(&str) -> bool> {
        let everything = self.includes.is_empty();
        let (included, excluded) = (matcher(&self.includes)?, matcher(&self.excludes)?);
        Ok(move |class: &str| (everything || included(class)) && !excluded(class))
    }
}

/// Surefire takes `%regex[…]`, paths and class names, with or without folders and an ending.
fn matcher(patterns: &[String]) -> Result<impl Fn(&str) -> bool + use<>> {
    let (mut regexes, mut globs) = (Vec::new(), Vec::new());
    for pattern in patterns {
        if let Some(regex) = pattern
            .strip_prefix("%regex[")
            .and_then(|rest| rest.strip_suffix(']'))
        {
            regexes.push(format!("^(?:{regex})$"));
            continue;
        }
        for pattern in pattern.split(',').map(str::trim) {
            let endings = [".java", ".class", ".*"];
            let bare = endings
                .iter()
                .find_map(|ending| pattern.strip_suffix(ending));
            globs.push(format!(
                "**/{}",
                bare.unwrap_or(pattern)
                    .replace('.', "/")
                    .trim_start_matches('/')
            ));
        }
    }
    let globs = ant_globs(&globs)?;
    let regexes = RegexSet::new(regexes)
        .map_err(|cause| Error::Input(format!("a Surefire pattern in pom.xml: {cause}")))?;
    Ok(move |class: &str| globs.is_match(class) || regexes.is_match(&format!("{class}.class")))
}

impl Project {
    /// Sets up a `java` command to run tests as the build would, but in `copy`, a folder that
    /// [`Project::copy_to`] has filled. The class path and the main class are left to the caller.
    pub fn configure_test_jvm(&self, java: &mut Command, copy: &Path) {
        let surefire = &self.surefire;
        let root = self.root.to_string_lossy();
        let private = |text: &str| text.replace(root.as_ref(), &copy.to_string_lossy());
        java.current_dir(copy.join(&surefire.working_folder));
        if !surefire.assertions_off {
            java.arg("-ea");
        }
        java.args(surefire.jvm_args.iter().map(|argument| private(argument)));
        java.envs(
            surefire
                .environment
                .iter()
                .map(|(name, value)| (name, private(value))),
        );
        java.arg(format!("-Dhomhunt.groups={}", surefire.groups));
        java.arg(format!(
            "-Dhomhunt.excludedGroups={}",
            surefire.excluded_groups
        ));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_surefire_pattern_selects_its_class_alone() {
        for pattern in [
            "**/*Test.java",
            "ParserTest",
            "a.b.ParserTest",
            "a/b/Par*.class",
            "**/b/*Test.*",
            "Other, ParserTest.java",
            "%regex[.*b/Par.*Test.*]",
        ] {
            let matches = matcher(&[pattern.to_owned()]).unwrap();
            assert!(matches("a/b/ParserTest"), "{pattern}");
            assert!(!matches("a/b/Helper"), "{pattern}");
        }
    }
}
