//! The Java sources of the compiler's helper, the runtime and the worker.

macro_rules! sources {
    ($package:literal: $($class:literal),+) => {
        &[$((
            concat!("homhunt/", $package, "/", $class, ".java"),
            include_str!(concat!("../java/homhunt/", $package, "/", $class, ".java")),
        )),+]
    };
}

type Sources = &'static [(&'static str, &'static str)];

pub const ASPECTJ: Sources = sources!("aspectj": "Declarations", "Designators", "Expressions", "Facts", "Names", "Node", "Pointcuts", "Source", "Statements", "Weaver");
pub const CALLS: Sources = sources!("calls": "Describer", "Linker", "Salt", "Script");
pub const COMPILER: Sources =
    sources!("compiler": "Facts", "Meaning", "Nodes", "Parameters", "Roles", "Server", "Throwers");
pub const PROTOCOL: Sources = sources!("compiler": "Json", "Requests");
pub const RUNTIME: Sources = sources!("runtime": "Control", "EnumCaches", "Fence", "Flow", "Guard", "Immutable", "Sites", "Slots", "Statics");
pub const WORKER: Sources = sources!("worker": "Calls", "Direct", "Globals", "Image", "Invocation", "Shape", "Watchdog", "Wire", "Worker");
