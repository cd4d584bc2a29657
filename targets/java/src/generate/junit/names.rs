//! How one source file names types: simply where that is safe, and otherwise in full.

use crate::generate::api::{Api, TypeId};
use std::collections::BTreeMap;

pub struct Names<'a> {
    api: &'a Api,
    package: &'a str,
    /// The top-level class that each simple name stands for.
    simple: BTreeMap<String, String>,
}

impl<'a> Names<'a> {
    /// For the class with this simple name in this package.
    pub fn new(api: &'a Api, package: &'a str, class: &str) -> Self {
        let mut names = Self {
            api,
            package,
            simple: BTreeMap::new(),
        };
        names.top_level(package, class);
        names
    }

    /// The name of a type of the table.
    pub fn of(&mut self, ty: TypeId) -> String {
        let ty = &self.api[ty];
        if let Some(element) = ty.element {
            return self.of(element) + "[]";
        }
        if ty.is_primitive || ty.name == "void" {
            return ty.name.clone();
        }
        let package = &self.api.packages[ty.package.index()];
        let inside = ty.canonical[package.len()..].trim_start_matches('.');
        let (top, nested) = inside.split_at(inside.find('.').unwrap_or(inside.len()));
        self.top_level(package, top) + nested
    }

    /// The name of a top-level class that need not be in the table.
    pub fn foreign(&mut self, name: &str) -> String {
        let (package, class) = name.rsplit_once('.').unwrap_or(("", name));
        self.top_level(package, class)
    }

    /// The name of a class by its binary name, if this file can name it.
    pub fn by_name(&mut self, name: &str) -> Option<String> {
        let Some(ty) = self.api.find(name) else {
            // It is an exception. Only in these packages are they all public.
            let package = name.rsplit_once('.').map(|(package, _)| package);
            let is_public = matches!(package, Some("java.lang" | "java.io")) && !name.contains('$');
            return is_public.then(|| self.foreign(name));
        };
        let is_here = self.api.packages[self.api[ty].package.index()] == self.package;
        (self.api[ty].is_public || is_here).then(|| self.of(ty))
    }

    fn top_level(&mut self, package: &str, class: &str) -> String {
        let full = qualified(package, class);
        // The classes of the file's own package keep their names: in the unnamed one they have no other.
        let is_shadowed =
            package != self.package && self.api.find(&qualified(self.package, class)).is_some();
        let is_reserved =
            package != "java.lang" && matches!(class, "Throwable" | "SuppressWarnings");
        if is_shadowed
            || is_reserved
            || *self.simple.entry(class.to_owned()).or_insert(full.clone()) != full
        {
            return full;
        }
        class.to_owned()
    }

    /// The file's `package` and `import` lines.
    pub fn header(&self) -> Vec<String> {
        let is_imported = |(class, full): &(&String, &String)| {
            [self.package, "java.lang"]
                .iter()
                .all(|package| qualified(package, class) != **full)
        };
        let imports = self.simple.iter().filter(is_imported);
        let mut imports: Vec<_> = imports.map(|(_, full)| format!("import {full};")).collect();
        imports.sort();
        let package = (!self.package.is_empty()).then(|| format!("package {};", self.package));
        package.into_iter().chain(imports).collect()
    }
}

fn qualified(package: &str, class: &str) -> String {
    match package {
        "" => class.to_owned(),
        _ => format!("{package}.{class}"),
    }
}
