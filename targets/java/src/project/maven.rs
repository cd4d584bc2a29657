//! Asks Maven about a project, once, and remembers the answer.
//!
//! Maven runs on a copy, with `Describe.java` as an extension. That needs no plugin of its own, so
//! a project that generates nothing is described in the time that Maven takes to start.

use super::reactor::Reactor;
use crate::error::{At, Error, Result};
use crate::jdk::{self, Jdk};
use crate::{files, sealed};
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::process::Command;

const EXTENSION: [(&str, &str); 3] = [
    (
        "homhunt/maven/Describe.java",
        include_str!("../../java/homhunt/maven/Describe.java"),
    ),
    (
        "homhunt/maven/Plugins.java",
        include_str!("../../java/homhunt/maven/Plugins.java"),
    ),
    (
        "META-INF/plexus/components.xml",
        include_str!("../../java/homhunt/maven/components.xml"),
    ),
];

/// What Maven said about a module.
pub(super) struct Description {
    /// The document that `Describe.java` wrote. Its paths lead into the copy.
    pub xml: String,
    /// The copy of the file `/a/b` is `mirror/a/b`.
    pub mirror: PathBuf,
}

/// Describes the module in this folder.
pub(super) fn describe(module: &Path, jdk: &Jdk, cache: &Path) -> Result<Description> {
    let reactor = Reactor::around(module)?;
    let settings = std::env::home_dir()
        .unwrap_or_default()
        .join(".m2/settings.xml");
    let inputs = (
        module,
        jdk,
        EXTENSION,
        files::digest(reactor.build_files().chain([&settings]))?,
        ["MAVEN_ARGS", "MAVEN_OPTS"].map(std::env::var_os),
    );
    let key = blake3::hash(format!("{inputs:?}").as_bytes()).to_hex();
    let entry = cache.join("maven").join(&key[..32]);
    fs::create_dir_all(&entry).at(&entry)?;
    let entry = entry.canonicalize().at(&entry)?;
    let lock = fs::File::create(entry.join("lock")).at(&entry)?;
    lock.lock().at(&entry)?;

    // Where plugins ran, any file may have been their input, so each state has its own answer.
    let builds = entry.join("builds");
    let folder = match builds.exists() {
        true => entry.join(files::digest(&reactor.files)?),
        false => entry.join("model"),
    };
    if let Some(description) = read(&folder).filter(|it| is_usable(&folder, it)) {
        return Ok(description);
    }
    ask(module, &reactor, &folder, jdk, cache)?;
    sealed::seal(&folder)?;
    let description =
        read(&folder).ok_or_else(|| Error::Internal("Maven left no description".to_owned()))?;
    if !builds.exists() && description.xml.contains("<built>true</built>") {
        // The answer's paths lead into `model`, where the files stay.
        let state = entry.join(files::digest(&reactor.files)?);
        files::copy(
            &folder.join("description.xml"),
            &state.join("description.xml"),
        )?;
        sealed::seal(&state)?;
        files::write(&builds, "")?;
    }
    Ok(description)
}

fn read(folder: &Path) -> Option<Description> {
    let xml = fs::read_to_string(folder.join("description.xml")).ok()?;
    let mirror = texts(&xml, "mirror").pop()?;
    Some(Description { xml, mirror })
}

fn texts(xml: &str, tag: &str) -> Vec<PathBuf> {
    let Ok(document) = roxmltree::Document::parse(xml) else {
        return Vec::new();
    };
    let nodes = document.descendants().filter(|node| node.has_tag_name(tag));
    nodes
        .filter_map(|node| node.text())
        .map(PathBuf::from)
        .collect()
}

/// The user may have emptied Maven's local repository since.
fn is_usable(folder: &Path, description: &Description) -> bool {
    let around_mirror = description.mirror.parent().filter(|&it| it != folder);
    around_mirror
        .into_iter()
        .chain([folder])
        .all(sealed::is_whole)
        && texts(&description.xml, "library")
            .iter()
            .all(|library| library.exists())
}

fn ask(module: &Path, reactor: &Reactor, folder: &Path, jdk: &Jdk, cache: &Path) -> Result<()> {
    let mirror = folder.join("tree");
    let mirrored = |path: &Path| {
        let names = path
            .components()
            .filter(|part| matches!(part, Component::Normal(_)));
        mirror.join(names.collect::<PathBuf>())
    };
    let mut mvn = Maven::find(jdk)?.with_extension(cache)?;
    if folder.exists() {
        fs::remove_dir_all(folder).at(folder)?;
    }
    for file in &reactor.files {
        files::copy(file, &mirrored(file))?;
    }
    mvn.current_dir(mirrored(&reactor.root));
    for (name, path) in [
        ("module", &mirrored(module)),
        ("mirror", &mirror),
        ("description", &folder.join("description.xml")),
    ] {
        mvn.arg(format!("-Dhomhunt.{name}={}", path.display()));
    }
    if module != reactor.root {
        mvn.args([
            "--also-make",
            "--projects",
            &files::relative(module, &reactor.root),
        ]);
    }
    match jdk::run(mvn.arg("test-compile"), "") {
        Err(Error::Tool { output, .. }) => Err(Error::Input(format!(
            "Maven cannot prepare {}:\n{}",
            module.display(),
            output.replace(mirror.to_string_lossy().as_ref(), "")
        ))),
        other => other.map(drop),
    }
}

/// Gets libraries, each `group:artifact:version`, and all that they need.
pub(super) fn fetch(libraries: &[String], jdk: &Jdk, cache: &Path) -> Result<Vec<PathBuf>> {
    let mut pom = String::from(
        "<project><modelVersion>4.0.0</modelVersion><groupId>homhunt</groupId>\
         <artifactId>libraries</artifactId><version>1</version><dependencies>",
    );
    for library in libraries {
        pom += "<dependency>";
        for (tag, value) in ["groupId", "artifactId", "version"]
            .iter()
            .zip(library.split(':'))
        {
            pom += &format!("<{tag}>{value}</{tag}>");
        }
        pom += "</dependency>";
    }
    pom += "</dependencies></project>";
    let key = blake3::hash(pom.as_bytes()).to_hex();
    let folder = cache.join("libraries").join(&key[..32]);
    sealed::make_once(&folder, |draft| files::write(&draft.join("pom.xml"), &pom))?;
    let description =
        describe(&folder.canonicalize().at(&folder)?, jdk, cache).map_err(|cause| Error::Tool {
            what: format!(
                "the project needs {}, which Maven could not fetch",
                libraries.join(" and ")
            ),
            output: cause.to_string(),
        })?;
    Ok(texts(&description.xml, "library"))
}

struct Maven<'a> {
    program: PathBuf,
    jdk: &'a Jdk,
}

impl<'a> Maven<'a> {
    fn find(jdk: &'a Jdk) -> Result<Self> {
        let program = which::which("mvn").map_err(|_| {
            Error::MissingTool(
                "`mvn` was not found. Install Maven (`apt install maven`, `brew install maven`), \
                 or describe the project with --sources, --test-sources and --classpath"
                    .to_owned(),
            )
        })?;
        let program = program.canonicalize().at(&program)?;
        Ok(Self { program, jdk })
    }

    fn command(&self) -> Command {
        let theirs = std::env::var("MAVEN_OPTS").unwrap_or_default();
        let ours = jdk::SHORT_LIVED
            .iter()
            .filter(|flag| !(flag.ends_with("GC") && theirs.contains("GC")));
        let options = ours.fold(String::new(), |all, flag| all + flag + " ") + &theirs;
        let mut mvn = jdk::command(&self.program);
        mvn.env("JAVA_HOME", &self.jdk.home)
            .env("MAVEN_OPTS", options);
        mvn.args(["--batch-mode", "--quiet", "-Dstyle.color=never"]);
        mvn
    }

    /// The folder of Maven's own jars.
    fn lib(&self) -> Result<PathBuf> {
        if let Some(home) = self.program.ancestors().nth(2)
            && home.join("bin/m2.conf").exists()
        {
            return Ok(home.join("lib"));
        }
        // What is on PATH is a wrapper script.
        let mut mvn = jdk::command(&self.program);
        let printed = jdk::run(
            mvn.args(["--batch-mode", "--version"]),
            "Maven does not run",
        )?;
        let home = printed
            .lines()
            .find_map(|line| line.strip_prefix("Maven home: "));
        home.map(|home| Path::new(home).join("lib"))
            .ok_or_else(|| Error::Tool {
                what: "Maven does not say where it is installed".to_owned(),
                output: printed.clone(),
            })
    }

    fn with_extension(&self, cache: &Path) -> Result<Command> {
        let classes = self
            .jdk
            .compile_helper(cache, &EXTENSION, &[self.lib()?.join("*")])?;
        let mut mvn = self.command();
        mvn.arg(format!(
            "-Dmaven.ext.class.path={}",
            classes.canonicalize().at(&classes)?.display()
        ));
        Ok(mvn)
    }
}
