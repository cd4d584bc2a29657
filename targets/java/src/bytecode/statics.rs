//! Numbers the classes that have static state, for `Statics.java`.

use super::class_file::{ANNOTATION, ClassFile, FINAL, INTERFACE};
use std::collections::{BTreeMap, BTreeSet};

/// What rewriting one class needs to know about another.
#[derive(Clone)]
struct Outline {
    superclass: String,
    interfaces: Vec<String>,

    fields: Vec<String>,
    is_interface: bool,
    all_final: bool,
    number: Option<u16>,
}

/// The classes of the project and of its tests.
#[derive(Clone, Default)]
pub struct Statics {
    classes: BTreeMap<String, Outline>,
    numbered: Vec<String>,
    /// The types named by annotations and by switches with patterns.
    remembered: BTreeSet<String>,
}

impl Statics {
    /// Adds a class, or replaces it while keeping its number.
    pub fn add(&mut self, class: &ClassFile) {
        let (name, pool) = (class.name(), &class.pool);
        let state = || class.fields.iter().filter(|field| class.is_state(field));
        let initialises = class
            .methods
            .iter()
            .any(|method| pool.text(method.name) == "<clinit>");
        let known = self.classes.get(&name).and_then(|outline| outline.number);
        let number = known.or_else(|| {
            (initialises || state().next().is_some()).then(|| {
                self.numbered.push(name.clone());
                (self.numbered.len() - 1) as u16
            })
        });
        let outline = Outline {
            superclass: pool.class_name(class.superclass),
            interfaces: class
                .interfaces
                .iter()
                .map(|&index| pool.class_name(index))
                .collect(),
            fields: class
                .fields
                .iter()
                .map(|field| pool.text(field.name))
                .collect(),
            is_interface: class.access & INTERFACE != 0,
            all_final: state().all(|field| field.access & FINAL != 0),
            number,
        };
        self.classes.insert(name, outline);
        let switches = |text: String| text == "enumSwitch" || text == "java/lang/Enum$EnumDesc";
        if class.access & ANNOTATION != 0 || pool.texts().any(switches) {
            for text in pool.texts() {
                let described = text
                    .split(';')
                    .filter_map(|part| Some(part.split_once('L')?.1));
                self.remembered
                    .extend(described.map(String::from).chain([text.replace('.', "/")]));
            }
        }
    }

    /// Whether a class can be initialised only once. An interface's fields must stay final, and the
    /// JDK keeps for good the constants of an enum that an annotation or a pattern switch names.
    pub fn is_pinned(&self, class: &str) -> bool {
        self.classes.get(class).is_some_and(|outline| {
            outline.is_interface
                || (outline.superclass == "java/lang/Enum" && self.remembered.contains(class))
        })
    }

    pub fn knows(&self, class: &str) -> bool {
        self.classes.contains_key(class)
    }

    /// The class's own number.
    pub fn number(&self, class: &str) -> Option<u16> {
        self.classes.get(class)?.number
    }

    /// What must be initialised before a class is used: itself, or its nearest superclass with state.
    pub fn guard(&self, class: &str) -> Option<u16> {
        let outline = self.classes.get(class).filter(|_| !self.is_pinned(class))?;
        outline.number.or_else(|| self.guard(&outline.superclass))
    }

    /// The class that declares a field, which may be named through a subtype (JVMS 5.4.3.2).
    pub fn owner<'a>(&'a self, class: &'a str, field: &str) -> Option<&'a str> {
        let outline = self.classes.get(class)?;
        if outline.fields.iter().any(|name| name == field) {
            return Some(class);
        }
        let mut supertypes = outline.interfaces.iter().chain([&outline.superclass]);
        supertypes.find_map(|supertype| self.owner(supertype, field))
    }

    /// The table that the runtime reads.
    pub fn table(&self) -> String {
        let line = |name: &String| {
            let outline = &self.classes[name];
            let parent = self.guard(&outline.superclass).map_or(-1, i32::from);
            format!(
                "{} {parent} {} {}\n",
                name.replace('/', "."),
                outline.all_final,
                self.is_pinned(name)
            )
        };
        self.numbered.iter().map(line).collect()
    }
}
