//! What switching must mind in a program that ajc weaves: it may neither add a join point nor remove
//! one, and may not change the order of advice.

mod hiding;
mod limits;
mod ranks;

pub use hiding::{GUARDS_CLASS, guard, guards, real_name, runtime_stubs, unadvised};
pub use limits::{advises_reading, form, hides_reading, restrict};
pub use ranks::keep_ranks;

/// Stops ajc from leaving a file in the current folder when it gives up.
pub const NO_DUMPS: &str = "-Dorg.aspectj.weaver.Dump.exception=false";
