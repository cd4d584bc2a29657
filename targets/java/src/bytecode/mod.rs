//! Prepares compiled classes for the worker. What must hold for tests and for files that are not
//! mutated, such as the step budget and fresh static state, is added here and not to the sources.

pub mod class_file;
pub mod code;
mod effects;
mod fence;
mod instrument;
mod opcode;
mod statics;

pub use statics::Statics;

use crate::error::{At, Error, Result};
use crate::files;
use crate::weaving;
use class_file::ClassFile;
use std::fs;
use std::path::Path;

/// The folder of classes that can be initialised again.
pub const WARM: &str = "warm";
/// The folder of classes whose static state is left alone, for a new class loader in each run.
pub const FRESH: &str = "fresh";

/// Where a class outgrew the format's limits.
pub struct Oversized {
    /// The source file, below its source folder.
    pub source: String,
    /// A line in the method, unless the class as a whole is too large.
    pub line: Option<usize>,
}

/// A class, in brief.
pub struct Outline {
    /// Its binary name.
    pub name: String,
    /// The source file, below its source folder.
    pub source: String,
    /// The Java release that it was compiled for.
    pub release: u16,
    /// The fields whose values javac copies into the code that reads them.
    pub constants: Vec<String>,
}

/// The classes in a folder.
pub struct Classes(pub Vec<ClassFile>);

impl Classes {
    pub fn read(folder: &Path) -> Result<Self> {
        let paths = files::under(folder)?.into_iter();
        let read = |path: std::path::PathBuf| {
            ClassFile::read(&fs::read(&path).at(&path)?)
                .ok_or_else(|| Error::Internal(format!("{} is not a class file", path.display())))
        };
        let classes = paths.filter(|path| path.extension().is_some_and(|ending| ending == "class"));
        classes.map(read).collect::<Result<_>>().map(Self)
    }

    pub fn add_to(&self, statics: &mut Statics) {
        self.0.iter().for_each(|class| statics.add(class));
    }

    /// The same classes for generated tests. `statics` knows the project's classes.
    pub fn fenced(&self, statics: &Statics) -> Result<Self> {
        let fenced = |class| {
            fence::fence(class, &|name| statics.knows(name)).ok_or_else(|| {
                let name = class.name().replace('/', ".");
                Error::Input(format!(
                    "{name} is too close to the JVM's 64 KB limit for tests to be generated"
                ))
            })
        };
        self.0.iter().map(fenced).collect::<Result<_>>().map(Self)
    }

    /// What test generation needs to know of each class.
    pub fn outlines(&self) -> impl Iterator<Item = Outline> + '_ {
        let own = self
            .0
            .iter()
            .filter(|it| it.name() != weaving::GUARDS_CLASS);
        own.map(|class| Outline {
            name: class.name().replace('/', "."),
            source: class.source_path().unwrap_or_default(),
            release: class.release(),
            constants: (class.fields.iter())
                .filter(|field| class.find(&field.attributes, "ConstantValue").is_some())
                .map(|field| class.pool.text(field.name))
                .collect(),
        })
    }

    /// What would not fit once instrumented.
    pub fn oversized(&self, statics: &Statics) -> Vec<Oversized> {
        let check = |class: &ClassFile| {
            let fault = instrument::instrument(class, statics, true).err()?;
            Some(Oversized {
                source: class.source_path().unwrap_or_default(),
                line: fault.line.map(usize::from),
            })
        };
        self.0.iter().filter_map(check).collect()
    }

    /// Writes both forms of the classes below a folder.
    pub fn instrument(&self, statics: &Statics, out: &Path) -> Result<()> {
        for class in &self.0 {
            for (folder, renews) in [(WARM, true), (FRESH, false)] {
                let bytes = instrument::instrument(class, statics, renews).map_err(|_| {
                    let name = class.name().replace('/', ".");
                    Error::Input(format!(
                        "{name} is too close to the JVM's 64 KB limit to have its steps counted"
                    ))
                })?;
                files::write(&out.join(folder).join(class.name() + ".class"), bytes)?;
            }
        }
        files::write(&out.join(WARM).join("statics.txt"), statics.table())
    }
}
