//! The types that operators tell apart.

use serde::Deserialize;

/// A primitive type. Those from `Int` on are in the order of numeric promotion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Primitive {
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
}

impl Primitive {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Boolean => "boolean",
            Self::Byte => "byte",
            Self::Short => "short",
            Self::Char => "char",
            Self::Int => "int",
            Self::Long => "long",
            Self::Float => "float",
            Self::Double => "double",
        }
    }

    /// Whether arithmetic widens it to `int`.
    pub fn is_narrow(self) -> bool {
        matches!(self, Self::Byte | Self::Short | Self::Char)
    }
}

/// The static type of an expression.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "String")]
pub enum Type {
    Primitive(Primitive),
    Boxed(Primitive),
    String,
    Void,
    #[default]
    Other,
}

impl Type {
    pub const BOOLEAN: Self = Self::Primitive(Primitive::Boolean);

    pub fn unboxed(self) -> Option<Primitive> {
        match self {
            Self::Primitive(primitive) | Self::Boxed(primitive) => Some(primitive),
            _ => None,
        }
    }

    /// The type that an operator computes in: unboxed, and at least `int` if it is a number.
    pub fn promoted(self) -> Self {
        match self.unboxed() {
            Some(primitive) if primitive.is_narrow() => Self::Primitive(Primitive::Int),
            Some(primitive) => Self::Primitive(primitive),
            None => self,
        }
    }

    pub fn is_primitive(self) -> bool {
        matches!(self, Self::Primitive(_))
    }

    pub fn is_boolean(self) -> bool {
        self.unboxed() == Some(Primitive::Boolean)
    }

    pub fn is_numeric(self) -> bool {
        self.unboxed().is_some() && !self.is_boolean()
    }

    pub fn is_integral(self) -> bool {
        self.is_numeric() && self.unboxed() <= Some(Primitive::Long)
    }

    pub fn is_narrow(self) -> bool {
        self.unboxed().is_some_and(Primitive::is_narrow)
    }
}

impl From<String> for Type {
    fn from(name: String) -> Self {
        let primitive = match name.to_ascii_lowercase().as_str() {
            "boolean" => Primitive::Boolean,
            "byte" => Primitive::Byte,
            "short" => Primitive::Short,
            "char" | "character" => Primitive::Char,
            "int" | "integer" => Primitive::Int,
            "long" => Primitive::Long,
            "float" => Primitive::Float,
            "double" => Primitive::Double,
            "string" => return Self::String,
            _ if name == "VOID" => return Self::Void,
            _ => return Self::Other,
        };
        // The helper gives a primitive type in capitals, and a class by its simple name.
        if name.bytes().all(|letter| letter.is_ascii_uppercase()) {
            Self::Primitive(primitive)
        } else {
            Self::Boxed(primitive)
        }
    }
}
