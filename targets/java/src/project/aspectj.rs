//! What an AspectJ project needs beside a Java one: ajc, its options and its runtime.

use super::{Project, maven};
use crate::error::{Error, Result};
use crate::jdk::Jdk;
use std::path::Path;

/// The helper reads the trees inside this release of ajc, so every project gets it.
const VERSION: &str = "1.9.27";
/// The last Java that it knows.
const NEWEST_JAVA: u32 = 27;

/// The options with no value that change what ajc writes, by the Maven plugin's names.
pub(super) const FLAGS: [&str; 4] = [
    "parameters",
    "XaddSerialVersionUID",
    "XhasMember",
    "XserializableAspects",
];

/// The options for a language level. Linters reject mutants that the language allows, so they are off.
pub(super) fn options(level: &str) -> Vec<String> {
    let fixed = ["-g", "-nowarn", "-Xlint:ignore", "-proc:none"];
    let levels = ["-source", level, "-target", level];
    fixed.into_iter().chain(levels).map(String::from).collect()
}

/// Has ajc compile whatever it does not compile already.
pub(super) fn weave_all(project: &mut Project, jdk: &Jdk) {
    let level = jdk.feature.min(NEWEST_JAVA).to_string();
    project.test.reweaves |= !project.test.is_woven();
    for set in [&mut project.main, &mut project.test] {
        set.ajc_args.get_or_insert_with(|| options(&level));
    }
}

/// Fetches ajc, and puts the runtime that its output needs before any other.
pub(super) fn complete(project: &mut Project, jdk: &Jdk, cache: &Path) -> Result<()> {
    if !project.main.is_woven() && !project.test.is_woven() {
        return Ok(());
    }
    let names = ["tools", "rt"].map(|name| format!("org.aspectj:aspectj{name}:{VERSION}"));
    let [tools, runtime] = <[_; 2]>::try_from(maven::fetch(&names, jdk, cache)?)
        .map_err(|jars| Error::Internal(format!("Maven gives {jars:?} for AspectJ")))?;
    for set in [&mut project.main, &mut project.test] {
        set.class_path.retain(|entry| *entry != runtime);
        set.class_path.insert(0, runtime.clone());
    }
    project.ajc = Some(tools);
    Ok(())
}
