//! What a proof must know of a node beyond its shape and type.

use super::{Node, Type};
use serde::Deserialize;

/// What a name or a call refers to.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Meaning {
    /// A method as `pkg.Class#name(INT,pkg.Class)`, or the erased type of a cast, test or new array.
    pub symbol: Option<Box<str>>,
    /// The type that each argument of a call is converted to.
    pub takes: Vec<Type>,
    /// The arguments or elements are gathered into a new array.
    pub spread: bool,
    pub is_static: bool,
    pub is_private: bool,
    /// Nothing overrides the method that is called.
    pub exact: bool,
    /// A call that starts with `super.`.
    pub by_super: bool,
    /// The receiver, where it has no node: empty for `this`, or else a name for an enclosing instance.
    pub instance: Option<Box<str>>,
    /// The field that a record's implicit accessor returns.
    pub getter: Option<usize>,
    /// The UTF-16 units of a constant string.
    pub letters: Option<Vec<u16>>,
    /// The `length` of an array.
    pub array_length: bool,
    /// The element type of the array that a `for` loop goes through.
    pub element: Option<Type>,
    /// A method or constructor of a record.
    pub in_record: bool,
    /// A method that takes no lock and can capture no local variable.
    pub standalone: bool,
}

impl Node {
    /// Its meaning, which for most nodes is empty.
    pub fn meaning(&self) -> &Meaning {
        static EMPTY: std::sync::LazyLock<Meaning> = std::sync::LazyLock::new(Meaning::default);
        self.meaning.as_deref().unwrap_or_else(|| &EMPTY)
    }
}
