//! Keeps homhunt's own code out of every pointcut's reach.
//!
//! The weaver sees no join point in a call of a method whose name starts as its own do. So woven
//! sources call the runtime by such names, and instrumentation puts the real ones back.

use crate::bytecode::class_file::{ClassFile, Reference};
use crate::error::{At, Error, Result};
use crate::syntax::Program;
use crate::{files, sealed};
use std::path::{Path, PathBuf};

const PREFIX: &str = "ajc$";
const RUNTIME: &str = "homhunt/runtime/";

/// The aspect that holds the guards of pointcuts. It is compiled apart, and so is never advised.
pub const GUARDS_CLASS: &str = "homhunt/runtime/Guards";

/// Text in which the calls that start with `receiver` are no join points.
pub fn unadvised(program: &Program, text: String, receiver: &str) -> String {
    match program.weaving {
        Some(_) => text.replace(receiver, &format!("{receiver}{PREFIX}")),
        None => text,
    }
}

/// The method of the runtime that a call stands for.
pub fn real_name(call: &Reference) -> Option<&str> {
    let name = call.name.strip_prefix(PREFIX);
    name.filter(|_| call.class.starts_with(RUNTIME))
}

/// A folder of the runtime's classes under those names, to compile against.
pub fn runtime_stubs(helper: &Path) -> Result<PathBuf> {
    sealed::make_once(&helper.with_extension("woven"), |out| {
        for name in ["Sites", "Flow"].map(|name| format!("{RUNTIME}{name}.class")) {
            let damaged = || Error::Internal(format!("{} is damaged: delete it", helper.display()));
            let bytes = std::fs::read(helper.join(&name)).at(helper)?;
            let mut class = ClassFile::read(&bytes).ok_or_else(damaged)?;
            for method in &mut class.methods {
                let name = class.pool.text(method.name);
                if !name.starts_with('<') {
                    method.name = class.pool.add_text(&format!("{PREFIX}{name}"));
                }
            }
            files::write(&out.join(name), class.write().ok_or_else(damaged)?)?;
        }
        Ok(())
    })
}

/// The pointcut that matches while a slot is in a mode.
pub fn guard(slot: u32, mode: u8) -> String {
    format!("{}.s{slot}m{mode}()", GUARDS_CLASS.replace('/', "."))
}

/// The source of the aspect with these guards.
pub fn guards(switches: impl IntoIterator<Item = (u32, u8)>) -> String {
    let declare = |(slot, mode)| {
        format!("public pointcut s{slot}m{mode}(): if(Sites.{PREFIX}is({slot}, {mode}));\n")
    };
    let pointcuts: String = switches.into_iter().map(declare).collect();
    format!("package homhunt.runtime;\npublic aspect Guards {{\n{pointcuts}}}\n")
}
