//! The multi-module build that a Maven project belongs to.

use crate::error::Result;
use crate::files;
use std::path::{Path, PathBuf};

/// The files that Maven needs in order to describe one module.
pub(super) struct Reactor {
    /// The outermost folder whose `pom.xml` leads to the module, or the module's own.
    pub root: PathBuf,
    /// Everything below the root, and the parent POMs outside it.
    pub files: Vec<PathBuf>,
}

impl Reactor {
    pub fn around(module: &Path) -> Result<Self> {
        let mut root = module;
        for folder in module.ancestors().skip(1) {
            let modules = linked_poms(&folder.join("pom.xml"), |node| {
                node.has_tag_name("module")
                    .then(|| node.text().unwrap_or_default().to_owned())
            });
            if modules.contains(&root.join("pom.xml")) || modules.contains(&module.join("pom.xml"))
            {
                root = folder;
            }
        }
        let mut files = files::of_project(root)?;
        for start in [module, root] {
            let mut pom = start.join("pom.xml");
            while let Some(parent) = linked_poms(&pom, parent_path)
                .pop()
                .filter(|parent| !files.contains(parent))
            {
                files.push(parent.clone());
                pom = parent;
            }
        }
        Ok(Self {
            root: root.to_owned(),
            files,
        })
    }

    /// The files that decide Maven's answer when no plugin runs.
    pub fn build_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().filter(|file| {
            file.to_string_lossy().ends_with("pom.xml")
                || !file.starts_with(&self.root)
                || file.starts_with(self.root.join(".mvn"))
        })
    }
}

fn parent_path(node: roxmltree::Node<'_, '_>) -> Option<String> {
    node.has_tag_name("parent").then(|| {
        let path = node
            .children()
            .find(|child| child.has_tag_name("relativePath"));
        path.map_or("..", |path| path.text().unwrap_or_default())
            .to_owned()
    })
}

/// The existing POMs at the paths that `link` picks out of one. Maven reports a malformed POM.
fn linked_poms(
    pom: &Path,
    link: impl Fn(roxmltree::Node<'_, '_>) -> Option<String>,
) -> Vec<PathBuf> {
    let bytes = std::fs::read(pom).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let Ok(document) = roxmltree::Document::parse(&text) else {
        return Vec::new();
    };
    let paths = document.descendants().filter_map(link);
    paths
        .map(|path| pom.with_file_name(path.trim()))
        .map(|path| {
            if path.is_dir() {
                path.join("pom.xml")
            } else {
                path
            }
        })
        .filter_map(|path| path.canonicalize().ok())
        .collect()
}
