//! The Java package `homhunt.junit`, which names tests and runs them through JUnit itself.

use crate::project::JunitJars;

macro_rules! source {
    ($class:literal) => {
        (
            concat!("homhunt/junit/", $class, ".java"),
            include_str!(concat!("../java/homhunt/junit/", $class, ".java")),
        )
    };
}

/// Its sources for a project with these kinds of JUnit, as [`Jdk::compile_helper`] takes them.
/// They compile against [`JunitJars::jars`].
///
/// [`Jdk::compile_helper`]: crate::jdk::Jdk::compile_helper
pub fn sources(junit: &JunitJars) -> Vec<(&'static str, &'static str)> {
    let mut sources = vec![
        source!("Junit"),
        source!("Framework"),
        source!("TestCase"),
        source!("Result"),
    ];
    sources.extend(junit.classic.then_some(source!("Classic")));
    sources.extend(junit.platform.then_some(source!("Platform")));
    sources
}
