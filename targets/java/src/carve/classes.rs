//! The compiled tests, and the names of the project's own classes.

use crate::bytecode::Classes;
use crate::bytecode::class_file::{ClassFile, Member};
use crate::error::Result;
use crate::files;
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::Path;

/// Classes by their names, with `/`.
pub struct World {
    tests: FxHashMap<String, ClassFile>,
    project: FxHashSet<String>,
}

/// A method of a test's class.
#[derive(Clone, Copy)]
pub struct Method<'a> {
    pub class: &'a ClassFile,
    pub member: &'a Member,
}

impl World {
    /// Reads the folders of the project's classes and of the tests'.
    pub fn read(project: &Path, tests: &Path) -> Result<Self> {
        let name = |file| {
            Some(
                files::relative(file, project)
                    .strip_suffix(".class")?
                    .into(),
            )
        };
        let tests = Classes::read(tests)?.0.into_iter();
        Ok(Self {
            tests: tests.map(|class| (class.name(), class)).collect(),
            project: (files::under(project)?.iter())
                .filter_map(|file| name(file))
                .collect(),
        })
    }

    pub fn is_project(&self, class: &str) -> bool {
        self.project.contains(class) && !self.is_test(class)
    }

    pub fn is_test(&self, class: &str) -> bool {
        self.tests.contains_key(class)
    }

    /// A class of the tests and its superclasses among them, the class itself first.
    pub fn lineage(&self, class: &str) -> impl Iterator<Item = &ClassFile> {
        std::iter::successors(self.tests.get(class), |class| {
            self.tests.get(&class.pool.class_name(class.superclass))
        })
    }

    /// The first class that is not of the tests, from this one up.
    pub fn outside(&self, class: &str) -> String {
        let top = self.lineage(class).last();
        top.map_or(class.into(), |top| top.pool.class_name(top.superclass))
    }

    /// The lineage of a class, and then the interfaces of that which are of the tests.
    pub fn supertypes(&self, class: &str) -> Vec<&ClassFile> {
        let mut all: Vec<&ClassFile> = self.lineage(class).collect();
        let mut next = 0;
        while let Some(&class) = all.get(next) {
            let names = class.interfaces.iter().map(|&it| class.pool.class_name(it));
            all.extend(names.filter_map(|name| self.tests.get(&name)));
            next += 1;
        }
        all
    }

    /// The methods of a class and of its supertypes. One that overrides another comes first.
    pub fn methods(&self, class: &str) -> impl Iterator<Item = Method<'_>> {
        self.supertypes(class).into_iter().flat_map(|class| {
            let members = class.methods.iter();
            members.map(move |member| Method { class, member })
        })
    }

    /// The method that a call on a class reaches, if the tests have its code.
    pub fn method(&self, class: &str, name: &str, descriptor: &str) -> Option<Method<'_>> {
        self.methods(class)
            .find(|it| it.is(name) && it.descriptor() == descriptor && it.code().is_some())
    }

    /// The class of the tests that declares a field.
    pub fn owner(&self, class: &str, field: &str) -> Option<&ClassFile> {
        self.supertypes(class).into_iter().find(|class| {
            let mut fields = class.fields.iter();
            fields.any(|it| class.pool.text(it.name) == field)
        })
    }
}

impl<'a> Method<'a> {
    pub fn name(&self) -> String {
        self.class.pool.text(self.member.name)
    }

    /// Whether it has this name.
    pub fn is(&self, name: &str) -> bool {
        self.class.pool.entry(self.member.name).get(3..) == Some(name.as_bytes())
    }

    pub fn descriptor(&self) -> String {
        self.class.pool.text(self.member.descriptor)
    }

    pub fn attribute(&self, name: &str) -> Option<&'a [u8]> {
        let attributes = &self.member.attributes;
        Some(&attributes[self.class.find(attributes, name)?].content)
    }

    pub fn code(&self) -> Option<&'a [u8]> {
        self.attribute("Code")
    }
}
