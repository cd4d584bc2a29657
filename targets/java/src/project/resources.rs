//! The files that a build puts beside the classes.

use super::SourceSet;
use crate::error::{At, Error, Result};
use crate::files;
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use regex::Regex;
use std::path::{Path, PathBuf};

/// A folder of resources, as Maven's `<resource>` describes it.
#[derive(Clone, Debug, Default)]
pub struct Resource {
    /// Where the files are.
    pub folder: PathBuf,
    /// Where they go, below the classes.
    pub target: PathBuf,
    /// Which of its files to take.
    pub patterns: Patterns,
}

/// A choice of files by Ant's patterns.
#[derive(Clone, Debug, Default)]
pub struct Patterns {
    /// The files to take. With none, all are.
    pub includes: Vec<String>,
    /// The files to leave.
    pub excludes: Vec<String>,
}

impl Patterns {
    /// Tells whether a relative path is chosen.
    pub(super) fn matcher(&self) -> Result<impl Fn(&str) -> bool + use<>> {
        let (includes, excludes) = (ant_globs(&self.includes)?, ant_globs(&self.excludes)?);
        Ok(move |path: &str| {
            (includes.is_empty() || includes.is_match(path)) && !excludes.is_match(path)
        })
    }
}

impl Resource {
    pub(super) fn all_of(folder: PathBuf) -> Self {
        Self {
            folder,
            ..Self::default()
        }
    }

    pub(super) fn beside_sources(folder: PathBuf) -> Self {
        Self {
            patterns: Patterns {
                includes: Vec::new(),
                excludes: ["**/*.java", "**/*.aj", "**/*.class"]
                    .map(String::from)
                    .into(),
            },
            ..Self::all_of(folder)
        }
    }
}

impl SourceSet {
    /// Each resource file, with its path below the classes.
    pub fn resource_files(&self) -> Result<Vec<(PathBuf, PathBuf)>> {
        let mut pairs = Vec::new();
        for resource in &self.resources {
            let takes = resource.patterns.matcher()?;
            for file in files::of_project(&resource.folder)? {
                let name = files::relative(&file, &resource.folder);
                if takes(&name) {
                    pairs.push((file, resource.target.join(name)));
                }
            }
        }
        Ok(pairs)
    }

    /// Puts the resources in a folder of classes.
    pub fn copy_resources(&self, classes: &Path) -> Result<()> {
        // On the class path, `ServiceLoader` finds a module's services only through these files.
        for descriptor in self.roots.iter().map(|root| root.join("module-info.java")) {
            if descriptor.is_file() {
                let text = std::fs::read(&descriptor).at(&descriptor)?;
                for (service, providers) in provided_services(&String::from_utf8_lossy(&text)) {
                    files::write(&classes.join("META-INF/services").join(service), providers)?;
                }
            }
        }
        self.resource_files()?
            .iter()
            .try_for_each(|(file, name)| files::copy(file, &classes.join(name)))
    }
}

/// Each service that a `module-info.java` provides, with its providers one to a line.
fn provided_services(descriptor: &str) -> Vec<(String, String)> {
    let pattern = |text| Regex::new(text).expect("the pattern is valid");
    let code = pattern(r"//.*|(?s:/\*.*?\*/)").replace_all(descriptor, " ");
    let imports: Vec<_> = pattern(r"\bimport\s+([\w.$]+)")
        .captures_iter(&code)
        .map(|import| import[1].to_owned())
        .collect();
    let binary_name = |name: &str| {
        let imported = imports
            .iter()
            .find(|import| import.ends_with(&format!(".{name}")));
        // By convention, what follows a capitalised name is a nested class.
        let mut binary = String::new();
        let mut separator = "";
        for part in imported.map_or(name, String::as_str).split('.') {
            binary.extend([separator, part]);
            separator = if part.starts_with(char::is_uppercase) {
                "$"
            } else {
                "."
            };
        }
        binary
    };
    pattern(r"\bprovides\s+([\w.$]+)\s+with\s+([^;]+);")
        .captures_iter(&code)
        .map(|clause| {
            let providers = clause[2]
                .split(',')
                .map(|name| binary_name(name.trim()) + "\n");
            (binary_name(&clause[1]), providers.collect())
        })
        .collect()
}

/// Ant's patterns: `*` stays within a folder, and a final `/` means all below.
pub(super) fn ant_globs(patterns: &[String]) -> Result<GlobSet> {
    let bad = |cause| Error::Input(format!("a file pattern in pom.xml: {cause}"));
    let mut globs = GlobSetBuilder::new();
    for pattern in patterns {
        let below = if pattern.ends_with('/') { "**" } else { "" };
        let pattern = format!("{}{below}", pattern.trim_start_matches('/'));
        globs.add(
            GlobBuilder::new(&pattern)
                .literal_separator(true)
                .build()
                .map_err(bad)?,
        );
    }
    globs.build().map_err(bad)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_modules_services_are_read_through_imports_comments_and_nesting() {
        let descriptor = "import a.b.Codec;\nmodule m { // provides x.No with x.Never;\n\
                          provides Codec with a.b.Fast,\n a.b.Outer.Slow; }";
        assert_eq!(
            provided_services(descriptor),
            [(
                "a.b.Codec".to_owned(),
                "a.b.Fast\na.b.Outer$Slow\n".to_owned()
            )]
        );
    }
}
