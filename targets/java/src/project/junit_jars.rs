//! Finds JUnit on the tests' class path, and adds the parts that a build tool would supply.

use super::{Project, maven};
use crate::error::{At, Result};
use crate::jdk::Jdk;
use std::fs;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

/// The versions for tests that come with no JUnit at all.
const JUNIT_4: &str = "junit:junit:4.13.2";
const JUPITER: &str = "org.junit.jupiter:junit-jupiter:5.13.4";

/// The kinds of JUnit that a project's tests can use.
#[derive(Clone, Debug, Default)]
pub struct JunitJars {
    /// JUnit 4, which also runs JUnit 3's tests.
    pub classic: bool,
    /// The JUnit Platform with its launcher, for JUnit 5 and 6.
    pub platform: bool,
    /// The entries of the class path that hold them.
    pub jars: Vec<PathBuf>,
}

/// A part of JUnit, known by one of its classes.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Junit3,
    Junit4,
    Hamcrest,
    JupiterApi,
    JupiterEngine,
    PlatformCommons,
    PlatformEngine,
    Launcher,
}

const CLASSES: [(Part, &str); 8] = [
    (Part::Junit3, "junit/framework/TestCase.class"),
    // Releases before 4.9 lack what the driver uses, and run under a later one.
    (Part::Junit4, "org/junit/rules/TestRule.class"),
    (Part::Hamcrest, "org/hamcrest/SelfDescribing.class"),
    (Part::JupiterApi, "org/junit/jupiter/api/Test.class"),
    (
        Part::JupiterEngine,
        "org/junit/jupiter/engine/JupiterTestEngine.class",
    ),
    (
        Part::PlatformCommons,
        "org/junit/platform/commons/JUnitException.class",
    ),
    (
        Part::PlatformEngine,
        "org/junit/platform/engine/TestEngine.class",
    ),
    (Part::Launcher, "org/junit/platform/launcher/Launcher.class"),
];

/// The parts on a class path, each with its jar and that jar's version.
struct Found(Vec<(Part, PathBuf, String)>);

impl Found {
    fn on(class_path: &[PathBuf]) -> Self {
        let mut found = Vec::new();
        for entry in class_path {
            let jar = fs::File::open(entry).map(BufReader::new).ok();
            let Some(mut jar) = jar.and_then(|file| zip::ZipArchive::new(file).ok()) else {
                continue;
            };
            for (part, class) in CLASSES {
                if jar.index_for_name(class).is_some() {
                    let mut manifest = String::new();
                    if let Ok(mut file) = jar.by_name("META-INF/MANIFEST.MF") {
                        file.read_to_string(&mut manifest).unwrap_or_default();
                    }
                    let version = manifest
                        .lines()
                        .find_map(|line| line.strip_prefix("Implementation-Version: "));
                    found.push((part, entry.clone(), version.unwrap_or_default().to_owned()));
                }
            }
        }
        Self(found)
    }

    fn get(&self, part: Part) -> Option<(&Path, &str)> {
        let (_, jar, version) = self.0.iter().find(|found| found.0 == part)?;
        Some((jar, version))
    }

    fn has(&self, part: Part) -> bool {
        self.get(part).is_some()
    }
}

pub(super) fn complete(project: &mut Project, jdk: &Jdk, cache: &Path) -> Result<()> {
    let (mut uses_classic, mut uses_jupiter) = (false, false);
    let classic = regex::bytes::Regex::new(r"junit\.framework\.|org\.junit\.[A-Z*]")
        .expect("the pattern is valid");
    let jupiter = regex::bytes::Regex::new(r"import\s[^;]*org\.junit\.jupiter")
        .expect("the pattern is valid");
    for file in &project.test.files {
        let source = fs::read(file).at(file)?;
        uses_classic |= classic.is_match(&source);
        uses_jupiter |= jupiter.is_match(&source);
    }

    // Generated tests are compiled, where they are woven.
    let untested = project.test.is_woven() && project.test.files.is_empty();
    let class_path = &mut project.test.class_path;
    let found = Found::on(class_path);
    uses_classic |= untested && !found.has(Part::JupiterApi);
    if (uses_classic || found.has(Part::Junit3)) && !found.has(Part::Junit4) {
        // JUnit 4 must hide an older JUnit, and the project's Hamcrest must hide JUnit's.
        let mut jars = maven::fetch(&[JUNIT_4.to_owned()], jdk, cache)?;
        class_path.insert(0, jars.remove(0));
        class_path.extend(jars);
    } else if found.has(Part::Junit4) && !found.has(Part::Hamcrest) {
        class_path.extend(maven::fetch(&[JUNIT_4.to_owned()], jdk, cache)?);
    }
    match found.get(Part::JupiterApi) {
        None if uses_jupiter => class_path.extend(maven::fetch(&[JUPITER.to_owned()], jdk, cache)?),
        Some((_, version)) if !found.has(Part::JupiterEngine) => {
            let engine = format!("org.junit.jupiter:junit-jupiter-engine:{version}");
            class_path.extend(maven::fetch(&[engine], jdk, cache)?);
        }
        _ => {}
    }

    let found = Found::on(class_path);
    if let Some((engine, version)) = found
        .get(Part::PlatformEngine)
        .filter(|_| !found.has(Part::Launcher))
    {
        // In Maven's local repository it lies beside the engine, which saves starting Maven.
        let name =
            format!("junit-platform-launcher/{version}/junit-platform-launcher-{version}.jar");
        match engine
            .ancestors()
            .nth(3)
            .map(|group| group.join(name))
            .filter(|jar| jar.is_file())
        {
            Some(jar) => class_path.push(jar),
            None => {
                let launcher = format!("org.junit.platform:junit-platform-launcher:{version}");
                class_path.extend(maven::fetch(&[launcher], jdk, cache)?);
            }
        }
    }
    let mut seen = std::collections::BTreeSet::new();
    class_path.retain(|entry| seen.insert(entry.clone()));

    let found = Found::on(class_path);
    project.junit = JunitJars {
        classic: found.has(Part::Junit4),
        platform: found.has(Part::Launcher),
        jars: found.0.into_iter().map(|(_, jar, _)| jar).collect(),
    };
    project.junit.jars.dedup();
    Ok(())
}
