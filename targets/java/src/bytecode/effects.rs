//! The library calls whose effects outlast a run, or that reach static state by reflection.

use super::class_file::Reference;
use super::opcode::{DUP_X2, DUP2, DUP2_X1, DUP2_X2, POP, POP2};

/// Whether a call to a library may create, change or delete a file.
pub fn writes_files(call: &Reference) -> bool {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| call.name.starts_with(prefix));
    let parameters = call.descriptor.split(')').next().unwrap_or_default();
    let takes_file = ["Ljava/io/File;", "Ljava/nio/file/Path;"]
        .iter()
        .any(|name| parameters.contains(name));
    match call.class.as_str() {
        "java/io/File" => starts(&["create", "delete", "mkdir", "rename", "set"]),
        "java/nio/file/Files" => starts(&[
            "copy",
            "create",
            "delete",
            "move",
            "set",
            "write",
            "newOutput",
            "newBufferedWriter",
            "newByte",
        ]),
        "java/io/FileOutputStream" | "java/io/FileWriter" | "java/io/RandomAccessFile" => {
            call.name == "<init>"
        }
        "java/io/PrintWriter" | "java/io/PrintStream" | "java/util/Formatter" => {
            call.name == "<init>" && (takes_file || parameters.starts_with("(Ljava/lang/String;"))
        }
        "java/lang/ProcessBuilder" | "java/lang/Runtime" => starts(&["start", "exec"]),
        "java/util/logging/FileHandler" => true,
        "java/nio/file/Path"
        | "java/io/FileInputStream"
        | "java/io/FileReader"
        | "java/util/Scanner" => false,
        _ => takes_file,
    }
}

/// Whether a call reads or changes a setting of the JVM that tests can change.
pub fn uses_settings(call: &Reference) -> bool {
    match call.class.as_str() {
        "java/lang/System" => call.name.contains("Propert") || call.name.starts_with("set"),
        "java/util/Locale" | "java/util/TimeZone" | "java/time/ZoneId" => {
            call.name.ends_with("Default")
        }
        "java/lang/Boolean" | "java/lang/Integer" | "java/lang/Long" => {
            call.name.starts_with("get")
        }
        "java/lang/String" => matches!(
            call.name.as_str(),
            "format" | "formatted" | "toUpperCase" | "toLowerCase"
        ),
        _ => false,
    }
}

pub fn exits(call: &Reference) -> bool {
    matches!(
        call.class.as_str(),
        "java/lang/System" | "java/lang/Runtime"
    ) && matches!(call.name.as_str(), "exit" | "halt")
}

/// For a call that reads or writes a field by reflection, instructions that push a copy of the field.
pub fn copy_reflected_field(call: &Reference) -> Option<&'static [u8]> {
    let value = call
        .descriptor
        .strip_prefix("(Ljava/lang/Object;")
        .filter(|_| call.class == "java/lang/reflect/Field")?;
    match (call.name.get(..3)?, value.bytes().next()?) {
        ("get", b')') => Some(&[DUP2, POP]),
        ("set", b'J' | b'D') => Some(&[DUP2_X2, POP2, DUP2_X2, POP]),
        ("set", _) => Some(&[DUP2_X1, POP2, DUP_X2]),
        _ => None,
    }
}

pub fn initialises_by_name(call: &Reference) -> bool {
    call.class == "java/lang/Class"
        && call.name == "forName"
        && call.descriptor.starts_with("(Ljava/lang/String;)")
}
