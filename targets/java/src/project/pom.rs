//! Reads Maven's description of a module as the compiler, resources and Surefire plugins would.

use super::{Patterns, Project, Resource, SourceSet, Surefire, aspectj, maven};
use crate::error::{Error, Result};
use crate::jdk::{self, Jdk};
use regex::{Captures, Regex};
use roxmltree::{Document, Node};
use std::path::{Path, PathBuf};

type Element<'a> = Node<'a, 'a>;

pub(super) fn configure(project: &mut Project, jdk: &Jdk, cache: &Path) -> Result<()> {
    let description = maven::describe(&project.root, jdk, cache)?;
    let document = Document::parse(&description.xml)
        .map_err(|cause| Error::Internal(format!("Maven's description is malformed: {cause}")))?;
    let pom = Pom {
        top: document.root_element(),
        mirror: &description.mirror,
        root: project.root.clone(),
    };
    let modules = texts(pom.top, "modules");
    if !modules.is_empty() {
        return Err(Error::Input(format!(
            "{} is a multi-module build: name the folder of one module ({})",
            project.root.display(),
            modules.join(", ")
        )));
    }
    let (main, test) = (pom.section("main"), pom.section("test"));
    project.main = pom.source_set(main, jdk)?;
    project.test = pom.source_set(test, jdk)?;
    for (section, set) in [(main, &mut project.main), (test, &mut project.test)] {
        if let Some(ajc) = child(section, "ajc") {
            pom.weave(ajc, section, set, jdk)?;
        }
    }
    let compiler = child(main, "ajc").unwrap_or(main);
    let encoding = pom.setting(compiler, "encoding", "encoding");
    if let Some(encoding) = encoding.or_else(|| pom.property("project.build.sourceEncoding")) {
        project.encoding = encoding;
    }
    let surefire = pom.section("surefire");
    project.surefire = pom.surefire(surefire)?;
    let added = texts(surefire, "additionalClasspathElements");
    project
        .test
        .class_path
        .extend(added.iter().map(|entry| pom.path(entry)));
    Ok(())
}

struct Pom<'a> {
    top: Element<'a>,
    mirror: &'a Path,
    root: PathBuf,
}

impl<'a> Pom<'a> {
    fn section(&self, name: &str) -> Element<'a> {
        child(self.top, name).unwrap_or(self.top)
    }

    fn property(&self, name: &str) -> Option<String> {
        let mut properties = elements(self.top, "properties");
        let property = properties.find(|property| property.attribute("name") == Some(name))?;
        Some(text(property)).filter(|value| !value.is_empty())
    }

    /// A plugin's parameter, or else the property that stands for it.
    fn setting(&self, plugin: Element<'_>, name: &str, property: &str) -> Option<String> {
        let configured = child(plugin, name)
            .map(text)
            .filter(|value| !value.is_empty());
        let value = self.expand(&configured.or_else(|| self.property(property))?);
        Some(value).filter(|value| !value.is_empty())
    }

    /// Fills in late properties, and points paths at the user's tree. A property that is still
    /// unset belongs to a plugin that did not run, such as a coverage agent.
    fn expand(&self, value: &str) -> String {
        let reference = Regex::new(r"[$@]\{([^}]*)\}").expect("the pattern is valid");
        let filled = reference.replace_all(value, |found: &Captures<'_>| {
            self.property(&found[1]).unwrap_or_default()
        });
        filled
            .replace(self.mirror.to_string_lossy().as_ref(), "")
            .trim()
            .to_owned()
    }

    /// The user's own file where the copy came from one, and otherwise what the build made.
    fn path(&self, path: &str) -> PathBuf {
        let path = self.root.join(path);
        match path
            .strip_prefix(self.mirror)
            .map(|below| Path::new("/").join(below))
        {
            Ok(own) if !path.starts_with(text(self.section("output"))) && own.exists() => own,
            _ => path,
        }
    }

    fn source_set(&self, section: Element<'_>, jdk: &Jdk) -> Result<SourceSet> {
        let roots = texts(section, "roots")
            .into_iter()
            .map(|root| self.path(&root));
        let (generated_roots, roots) = roots.partition(|root| root.starts_with(self.mirror));
        let resources = elements(section, "resources").map(|resource| Resource {
            folder: self.path(&child(resource, "directory").map(text).unwrap_or_default()),
            target: child(resource, "targetPath")
                .map(text)
                .unwrap_or_default()
                .into(),
            patterns: patterns(resource, ["includes", "excludes"]),
        });
        // A target outside the classes is of no use to tests, and must not be written.
        let inside = |resource: &Resource| {
            resource.target.is_relative() && !resource.target.starts_with("..")
        };
        Ok(SourceSet {
            roots,
            generated_roots,
            files: Vec::new(),
            patterns: match section.has_tag_name("test") {
                true => patterns(section, ["testIncludes", "testExcludes"]),
                false => patterns(section, ["includes", "excludes"]),
            },
            resources: resources.filter(inside).collect(),
            class_path: texts(section, "libraries")
                .into_iter()
                .map(PathBuf::from)
                .collect(),
            javac_args: self.javac_args(section, jdk)?,
            ..SourceSet::default()
        })
    }

    /// Applies the settings of the AspectJ plugin's goal for one section.
    fn weave(
        &self,
        ajc: Element<'_>,
        section: Element<'_>,
        set: &mut SourceSet,
        jdk: &Jdk,
    ) -> Result<()> {
        let setting = |name: &str| self.setting(ajc, name, "");
        if elements(ajc, "weaveDependencies").next().is_some() {
            return Err(Error::Input(
                "pom.xml weaves aspects into libraries (weaveDependencies), which homhunt cannot do".to_owned(),
            ));
        }
        let (name, usual) = match section.has_tag_name("test") {
            true => ("testAspectDirectory", "src/test/aspect"),
            false => ("aspectDirectory", "src/main/aspect"),
        };
        let folder = self.path(&setting(name).unwrap_or_else(|| usual.to_owned()));
        if folder.is_dir() && !set.roots.contains(&folder) {
            set.roots.push(folder);
        }
        set.patterns = patterns(ajc, ["includes", "excludes"]);

        let declared = ["release", "complianceLevel", "source"]
            .into_iter()
            .find_map(setting);
        let declared = declared.or_else(|| self.property("maven.compiler.source"));
        let mut args = aspectj::options(&level(declared.as_deref().unwrap_or("8"), jdk)?);
        let flags = aspectj::FLAGS
            .iter()
            .filter(|flag| setting(flag).as_deref() == Some("true"));
        args.extend(flags.map(|flag| format!("-{flag}")));
        args.extend(setting("Xjoinpoints").map(|kinds| format!("-Xjoinpoints:{kinds}")));
        set.ajc_args = Some(args);

        for library in elements(ajc, "aspectLibraries") {
            let name = ["groupId", "artifactId"]
                .map(|it| child(library, it).map(text).unwrap_or_default());
            let name = name.join(":");
            let mut jars = elements(self.section("test"), "libraries");
            let jar = jars.find(|jar| jar.attribute("name") == Some(&name));
            let missing = || {
                Error::Input(format!(
                    "pom.xml has the aspect library {name}, which is no dependency"
                ))
            };
            set.aspect_path.push(text(jar.ok_or_else(missing)?).into());
        }
        Ok(())
    }

    fn javac_args(&self, compiler: Element<'_>, jdk: &Jdk) -> Result<Vec<String>> {
        let setting = |name: &str| self.setting(compiler, name, &format!("maven.compiler.{name}"));
        let for_tests = |name: &str| setting(name).filter(|_| compiler.has_tag_name("test"));
        let release = for_tests("testRelease").or_else(|| setting("release"));
        let source = for_tests("testSource").or_else(|| setting("source"));
        let mut args = vec!["-g".to_owned(), "-nowarn".to_owned()];
        match (release, source) {
            (Some(release), _) => args.extend(["--release".to_owned(), level(&release, jdk)?]),
            (None, Some(source)) => {
                let level = level(&source, jdk)?;
                args.extend([
                    "-source".to_owned(),
                    level.clone(),
                    "-target".to_owned(),
                    level,
                ]);
            }
            (None, None) => {}
        }
        for (name, flag) in [
            ("parameters", "-parameters"),
            ("enablePreview", "--enable-preview"),
        ] {
            if setting(name).as_deref() == Some("true") {
                args.push(flag.to_owned());
            }
        }
        args.extend(
            setting("proc")
                .map(|mode| format!("-proc:{mode}"))
                .filter(|flag| flag != "-proc:full" || jdk.feature >= 21),
        );
        let processor_path = texts(compiler, "processorPath");
        if !processor_path.is_empty() {
            let joined = jdk::join_paths(processor_path)?
                .to_string_lossy()
                .into_owned();
            args.extend(["-processorpath".to_owned(), joined]);
        }
        let processors = texts(compiler, "annotationProcessors");
        if !processors.is_empty() {
            args.extend(["-processor".to_owned(), processors.join(",")]);
        }
        let own = texts(compiler, "compilerArgs")
            .into_iter()
            .chain(setting("compilerArgument"));
        args.extend(
            own.map(|argument| self.expand(&argument))
                .filter(|argument| affects_classes(argument)),
        );
        Ok(args)
    }

    fn surefire(&self, plugin: Element<'_>) -> Result<Surefire> {
        let setting = |name: &str| self.setting(plugin, name, name);
        let pairs = |name: &str| -> Vec<(String, String)> {
            let pair = |entry: Element<'_>| match (child(entry, "name"), child(entry, "value")) {
                (Some(name), Some(value)) => (text(name), self.expand(&text(value))),
                _ => (
                    entry.tag_name().name().to_owned(),
                    self.expand(&text(entry)),
                ),
            };
            elements(plugin, name).map(pair).collect()
        };
        let patterns = |name: &str, default: &[&str]| {
            let given = texts(plugin, name);
            match given.is_empty() {
                true => default.iter().map(|&pattern| pattern.to_owned()).collect(),
                false => given,
            }
        };
        let line = setting("argLine").unwrap_or_default();
        let mut jvm_args = shlex::split(&line.replace('\\', "\\\\")).ok_or_else(|| {
            Error::Input(format!("Surefire's argLine has an unclosed quote: {line}"))
        })?;
        jvm_args.push(format!("-Dbasedir={}", self.root.display()));
        let properties = pairs("systemProperties")
            .into_iter()
            .chain(pairs("systemPropertyVariables"));
        jvm_args.extend(properties.map(|(name, value)| format!("-D{name}={value}")));
        let working = self
            .root
            .join(setting("workingDirectory").unwrap_or_default());
        Ok(Surefire {
            jvm_args,
            environment: pairs("environmentVariables"),
            assertions_off: setting("enableAssertions").as_deref() == Some("false"),
            working_folder: working
                .strip_prefix(&self.root)
                .unwrap_or(Path::new(""))
                .to_owned(),
            includes: patterns("includes", &["Test*", "*Test", "*Tests", "*TestCase"]),
            excludes: patterns("excludes", &["*$*"]),
            groups: setting("groups").unwrap_or_default(),
            excluded_groups: setting("excludedGroups").unwrap_or_default(),
        })
    }
}

/// The language level to compile at. Levels that current JDKs have dropped are raised to 8.
fn level(declared: &str, jdk: &Jdk) -> Result<String> {
    match declared.trim_start_matches("1.").parse::<u32>() {
        Ok(level) if level > jdk.feature => Err(Error::MissingTool(format!(
            "the project is written for Java {level}, and the JDK is {}. Install a newer one and set JAVA_HOME",
            jdk.version
        ))),
        Ok(level) => Ok(level.max(8).to_string()),
        Err(_) => Err(Error::Input(format!(
            "pom.xml declares the Java version `{declared}`, which is no number"
        ))),
    }
}

/// Linters reject mutants that the language allows, so they are left out.
fn affects_classes(argument: &str) -> bool {
    let linting = [
        "-Werror",
        "-Xlint",
        "-Xdoclint",
        "-Xplugin:ErrorProne",
        "-Xep",
        "-XD",
        "-J",
        "--should-stop",
    ];
    !argument.is_empty() && !linting.iter().any(|prefix| argument.starts_with(prefix))
}

fn patterns(parent: Element<'_>, lists: [&str; 2]) -> Patterns {
    let [includes, excludes] = lists.map(|list| texts(parent, list));
    Patterns { includes, excludes }
}

fn child<'a>(parent: Element<'a>, name: &str) -> Option<Element<'a>> {
    parent.children().find(|child| child.has_tag_name(name))
}

/// The items of the list called `name`.
fn elements<'a>(parent: Element<'a>, name: &str) -> impl Iterator<Item = Element<'a>> + use<'a> {
    child(parent, name)
        .into_iter()
        .flat_map(|list| list.children())
        .filter(Node::is_element)
}

fn text(element: Element<'_>) -> String {
    element.text().unwrap_or_default().trim().to_owned()
}

fn texts(parent: Element<'_>, name: &str) -> Vec<String> {
    elements(parent, name)
        .map(text)
        .filter(|item| !item.is_empty())
        .collect()
}
