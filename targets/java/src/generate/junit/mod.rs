//! Writes generated tests as JUnit classes.

mod body;
mod names;
mod text;

use super::api::Api;
use super::generator::Generator;
use super::test::{self, Seen, Test};
use crate::project::Project;
use body::Body;
use names::Names;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Raw types are used throughout, since a cast to an erased type compiles wherever the call can run.
const SUPPRESSED: &str = r#"{"rawtypes", "unchecked", "cast", "deprecation", "removal"}"#;

/// The assertions that a test may make.
const ASSERTIONS: [&str; 6] = [
    "assertEquals",
    "assertFalse",
    "assertNotNull",
    "assertNull",
    "assertTrue",
    "fail",
];

/// A version of JUnit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    /// Tests extend `TestCase`.
    Three = 3,
    /// `org.junit`.
    Four = 4,
    /// Jupiter, of JUnit 5 and 6.
    Five = 5,
}

impl Version {
    /// The newest that the project's tests use. With no tests, it is that of its libraries, or 4.
    pub fn of(project: &Project) -> Self {
        let used = |file| {
            let source = std::fs::read(file).unwrap_or_default();
            let source = String::from_utf8_lossy(&source);
            let imports = [
                ("import org.junit.jupiter.", Self::Five),
                ("import org.junit.", Self::Four),
                ("import junit.framework.", Self::Three),
            ];
            imports
                .iter()
                .find(|it| source.contains(it.0))
                .map(|it| it.1)
        };
        let is_three = |jar: &std::path::PathBuf| {
            let name = jar.file_name().unwrap_or_default();
            name.to_string_lossy().starts_with("junit-3")
        };
        let offered = match &project.junit {
            junit if junit.platform => Self::Five,
            junit if junit.jars.iter().any(is_three) => Self::Three,
            _ => Self::Four,
        };
        project
            .test
            .files
            .iter()
            .filter_map(used)
            .max()
            .unwrap_or(offered)
    }

    /// The type that makes a method a test, and the class that has the assertions unless that does.
    fn types(self) -> (&'static str, Option<&'static str>) {
        match self {
            Self::Three => ("junit.framework.TestCase", None),
            Self::Four => ("org.junit.Test", Some("org.junit.Assert")),
            Self::Five => (
                "org.junit.jupiter.api.Test",
                Some("org.junit.jupiter.api.Assertions"),
            ),
        }
    }
}

/// A Java source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    /// Its path below a source folder, with `/`.
    pub path: String,
    /// Its text, which is ASCII and so right in any encoding.
    pub text: String,
    /// For each test in it, its index among those given and its name, as `pkg.Class#method`.
    pub tests: Vec<(usize, String)>,
}

/// A test with the member that it is about, its comment and its index.
type Listed<'a> = (String, &'a Test, &'a str, usize);

/// One test method.
struct Method {
    name: String,
    comment: String,
    statements: Vec<String>,
}

impl Generator {
    /// Writes tests, each with a comment that may be empty. Every class under test gets a class in
    /// its package, with `suffix` after its name.
    pub fn junit(&self, suffix: &str, tests: &[(&Test, &str)]) -> Vec<SourceFile> {
        let (api, project) = (&self.api, self.mutants.project());
        let mut classes = BTreeMap::<_, Vec<_>>::new();
        for (index, &(test, comment)) in tests.iter().enumerate() {
            let (package, class, member) = topic(api, test);
            classes
                .entry((package, class))
                .or_default()
                .push((member, test, comment, index));
        }
        let version = Version::of(project);
        let write = |((package, class), mut tests): ((&str, &str), Vec<Listed<'_>>)| {
            let folder: String = package
                .split_terminator('.')
                .map(|it| it.to_owned() + "/")
                .collect();
            let is_taken = |name: &String| {
                let mut files = project.main.files.iter().chain(&project.test.files);
                files.any(|file| file.ends_with(format!("{folder}{name}.java")))
            };
            let numbered = (2..).map(|number| format!("{class}{number}{suffix}"));
            let mut candidates = [format!("{class}{suffix}")].into_iter().chain(numbered);
            let name = candidates.find(|name| !is_taken(name)).unwrap_or_default();
            let mut names = Names::new(api, package, &name);
            let marker = names.foreign(version.types().0);
            tests.sort_by(|a, b| (&a.0, a.1.len()).cmp(&(&b.0, b.1.len())));
            let mut used = BTreeSet::new();
            let method = |(member, test, comment, _): &Listed<'_>| {
                let mut numbered = (1..).map(|number| format!("test{member}{number}"));
                Method {
                    name: numbered
                        .find(|it| used.insert(it.clone()))
                        .unwrap_or_default(),
                    comment: comment.to_string(),
                    statements: Body::write(api, test.calls(), &mut names),
                }
            };
            let methods: Vec<_> = tests.iter().map(method).collect();
            // Many builds refuse a file without the project's licence.
            let tested = format!("{folder}{class}.java");
            let mut sources = self.mutants.files();
            let source = sources.find(|it| Path::new(it.0).ends_with(&tested));
            let licence = source
                .or(self.mutants.files().next())
                .and_then(|it| text::licence(it.1));
            let class = folder.replace('/', ".") + &name;
            let named = methods.iter().map(|it| format!("{class}#{}", it.name));
            SourceFile {
                tests: tests.iter().map(|it| it.3).zip(named).collect(),
                path: format!("{folder}{name}.java"),
                text: licence.unwrap_or_default()
                    + &class_text(version, &names.header(), &name, &marker, &methods),
            }
        };
        classes.into_iter().map(write).collect()
    }
}

/// The package of a test, and the top-level class and the member that it is about.
fn topic<'a>(api: &'a Api, test: &Test) -> (&'a str, &'a str, String) {
    let package = test::package(api, test.calls());
    let rank = |&(step, call): &(usize, &test::Call)| {
        let (member, owner) = (&api[call.member], &api[api[call.member].owner]);
        let is_here = package.is_none_or(|package| package == owner.package);
        let acts = !member.observes && !owner.is_enum;
        (
            owner.is_own,
            is_here,
            owner.file.is_some(),
            acts && !member.name.is_empty(),
            step,
        )
    };
    let about = test.calls().iter().enumerate().max_by_key(rank);
    let member = &api[about.expect("a test has steps").1.member];
    let owner = member.owner;
    let own_package = &api.packages[api[owner].package.index()];
    let top = api[owner].canonical[own_package.len()..].trim_start_matches('.');
    let top = top.split(['.', '[']).next().unwrap_or(top);
    let name = match member.name.as_str() {
        "" => "New".to_owned(),
        name => text::capitalised(name),
    };
    let package = package.or(api[owner].is_own.then_some(api[owner].package));
    (
        package.map_or("", |it| &api.packages[it.index()]),
        top,
        name,
    )
}

fn class_text(
    version: Version,
    header: &[String],
    name: &str,
    marker: &str,
    methods: &[Method],
) -> String {
    let (package, imports): (Vec<_>, Vec<_>) = header
        .iter()
        .cloned()
        .partition(|it| it.starts_with("package "));
    let statements = || methods.iter().flat_map(|method| &method.statements);
    let is_made =
        |name: &&&str| statements().any(|it| it.trim_start().starts_with(&format!("{name}(")));
    let assertions = version.types().1.into_iter().flat_map(|class| {
        let made = ASSERTIONS.iter().filter(is_made);
        made.map(move |name| format!("import static {class}.{name};"))
    });
    let mut lines = Vec::new();
    for group in [package, assertions.collect(), imports] {
        let gap = (!group.is_empty()).then(String::new);
        lines.extend(group.into_iter().chain(gap));
    }
    lines.push(
        "/** Generated by homhunt. The expected values are those that the program gave. */"
            .to_owned(),
    );
    lines.push(format!("@SuppressWarnings({SUPPRESSED})"));
    lines.push(match version {
        Version::Three => format!("public class {name} extends {marker} {{"),
        _ => format!("public class {name} {{"),
    });
    for (index, method) in methods.iter().enumerate() {
        lines.extend((index > 0).then(String::new));
        lines.extend(text::comment(&method.comment).map(|line| format!("    {line}")));
        lines.extend((version != Version::Three).then(|| format!("    @{marker}")));
        lines.push(format!(
            "    public void {}() throws Throwable {{",
            method.name
        ));
        lines.extend(
            method
                .statements
                .iter()
                .map(|line| format!("        {line}")),
        );
        lines.push("    }".to_owned());
    }
    lines.push("}\n".to_owned());
    text::ascii(&lines.join("\n"))
}

const WITNESS: &str = "HomhuntWitnessTest";

/// A test's package and imports, and then its statements.
pub(super) fn witness_lines(generator: &Generator, test: &Test) -> Vec<String> {
    let mut names = Names::new(&generator.api, topic(&generator.api, test).0, WITNESS);
    let statements = Body::write(&generator.api, test.calls(), &mut names);
    [names.header(), statements].concat()
}

/// The class that holds a witness as its only test.
pub fn witness_class(version: Version, lines: &[String]) -> SourceFile {
    let is_header = |line: &&String| line.starts_with("package ") || line.starts_with("import ");
    let (header, statements) = lines.split_at(lines.iter().take_while(is_header).count());
    let package = header
        .first()
        .and_then(|line| line.strip_prefix("package "));
    let folder = package.unwrap_or_default().replace(['.', ';'], "/");
    let method = Method {
        name: "testWitness".to_owned(),
        comment: String::new(),
        statements: statements.to_vec(),
    };
    SourceFile {
        tests: Vec::new(),
        path: format!("{folder}{WITNESS}.java"),
        text: class_text(version, header, WITNESS, version.types().0, &[method]),
    }
}

/// What a step gave, in a few words. Of one that is not checked, only what a test relies on.
pub(super) fn describe(seen: &Seen, checked: bool) -> String {
    match (seen, checked) {
        (Seen::Threw(class, Some(message)), true) => format!("{class}: {message}"),
        (Seen::Threw(class, _), _) => class.to_string(),
        (Seen::Value(literal), true) => text::literal(literal, &mut str::to_owned),
        (Seen::Constant(name), true) => name.to_string(),
        (Seen::Instance(_), true) => "an object".to_owned(),
        _ => "no exception".to_owned(),
    }
}
