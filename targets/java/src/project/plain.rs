//! A project with no `pom.xml`, described by flags.

use super::{Project, ProjectOptions, Resource, aspectj, locate};
use crate::error::{At, Error, Result};
use crate::files;
use crate::jdk::Jdk;
use std::path::{Path, PathBuf};

/// Takes the folders from the flags, or else from the layout that Gradle shares with Maven.
pub(super) fn configure(project: &mut Project, options: &ProjectOptions, jdk: &Jdk) -> Result<()> {
    let root = project.root.clone();
    for sources in &options.sources {
        project.main.roots.push(locate(sources, &root)?);
    }
    for (set, name) in [(&mut project.main, "main"), (&mut project.test, "test")] {
        let usual = root.join("src").join(name);
        if set.roots.is_empty() {
            let folders = ["java", "aspect", "aspectj"].map(|name| usual.join(name));
            set.roots
                .extend(folders.into_iter().filter(|it| it.is_dir()));
        }
        set.resources
            .push(Resource::all_of(usual.join("resources")));
    }
    if project.main.roots.is_empty() {
        if let Some(above) = root
            .ancestors()
            .find(|folder| folder.join("pom.xml").is_file())
        {
            return Err(Error::Input(format!(
                "{} is inside a Maven project: name {}, and choose files with --include",
                root.display(),
                above.display()
            )));
        }
        return Err(Error::Input(format!(
            "{} has no pom.xml: name its folders with --sources and --test-sources, and its libraries with --classpath",
            root.display()
        )));
    }
    for root in project.main.roots.clone() {
        let is_aspect = |file: &PathBuf| file.extension().is_some_and(|ending| ending == "aj");
        if files::under(&root)?.iter().any(is_aspect) {
            aspectj::weave_all(project, jdk);
        }
    }
    // Ant and the IDEs copy whatever lies among the sources.
    project.main.resources.extend(
        project
            .main
            .roots
            .iter()
            .cloned()
            .map(Resource::beside_sources),
    );
    for tests in options.test_sources.iter().chain(&options.suite) {
        project
            .test
            .resources
            .push(Resource::beside_sources(locate(tests, &root)?));
    }
    Ok(())
}

/// The entries of `--classpath` values, with `folder/*` expanded as `java` does.
pub(super) fn class_path(values: &[PathBuf], root: &Path) -> Result<Vec<PathBuf>> {
    let mut entries = Vec::new();
    for entry in values.iter().flat_map(std::env::split_paths) {
        if entry.ends_with("*") {
            let folder = locate(&entry.with_file_name("."), root)?;
            let start = entries.len();
            for file in folder.read_dir().at(&folder)? {
                let file = file.at(&folder)?.path();
                if file
                    .extension()
                    .is_some_and(|ending| ending.eq_ignore_ascii_case("jar"))
                {
                    entries.push(file);
                }
            }
            entries[start..].sort();
        } else if !entry.as_os_str().is_empty() {
            entries.push(locate(&entry, root)?);
        }
    }
    Ok(entries)
}
