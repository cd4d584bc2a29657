//! What the interpreter knows of a value, and the types that descriptors name.

use crate::bytecode::class_file::{Pool, Reader, Reference};
use crate::generate::sequence::{Literal, Operand};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;

/// One slot of a frame. As in the JVM, a `long` or a `double` is followed by a second, unknown one.
#[derive(Clone, Default)]
pub enum Value {
    #[default]
    Unknown,
    Literal(Literal),
    /// What the step with this index gives.
    Result(usize),
    Array(Rc<RefCell<Array>>),
    Object(Rc<RefCell<Object>>),
    Lambda(Rc<Lambda>),
}

/// An array that a test makes. It costs no step until it is handed to one.
pub struct Array {
    /// Its type's descriptor.
    pub descriptor: String,
    pub elements: Vec<Value>,
    /// The step that made it. From then on the project may change its elements.
    pub step: Option<usize>,
}

/// What `new` gives.
pub struct Object {
    pub class: String,
    /// The fields that the tests' own classes declare.
    pub fields: FxHashMap<String, Value>,
    /// The items of a list or an iterator that has not been handed to a step.
    pub items: Option<Vec<Value>>,
    /// The step that made it, or the part of it that is of the project's or the JDK's class.
    pub step: Option<usize>,
}

/// A lambda or a method reference.
pub struct Lambda {
    pub target: Reference,
    pub has_receiver: bool,
    pub captured: Vec<Value>,
}

impl Value {
    pub fn int(value: i32) -> Self {
        Self::Literal(Literal::Int(value))
    }

    pub fn object(class: String) -> Self {
        Self::Object(Rc::new(RefCell::new(Object {
            class,
            fields: FxHashMap::default(),
            items: None,
            step: None,
        })))
    }

    pub fn array(descriptor: String, elements: Vec<Value>) -> Self {
        Self::Array(Rc::new(RefCell::new(Array {
            descriptor,
            elements,
            step: None,
        })))
    }

    /// What a field or an element of this type holds at first.
    pub fn zero(descriptor: &str) -> Self {
        Self::Literal(match descriptor {
            "J" => Literal::Long(0),
            "F" => Literal::Float(0),
            "D" => Literal::Double(0),
            "Z" | "B" | "C" | "S" | "I" => Literal::Int(0),
            _ => Literal::Null,
        })
    }

    /// An entry of a constant pool (JVMS 4.4).
    pub fn constant(pool: &Pool, index: u16) -> Self {
        let read = || {
            let (&tag, bytes) = pool.entry(index).split_first()?;
            Some(match tag {
                1 => Literal::String(text(bytes.get(2..)?).into()),
                3 => Literal::Int(i32::from_be_bytes(bytes.try_into().ok()?)),
                4 => Literal::Float(u32::from_be_bytes(bytes.try_into().ok()?)),
                5 => Literal::Long(i64::from_be_bytes(bytes.try_into().ok()?)),
                6 => Literal::Double(u64::from_be_bytes(bytes.try_into().ok()?)),
                7 => Literal::Class(type_name(&descriptor_of(&pool.class_name(index))).into()),
                8 => Literal::String(text(pool.entry(Reader(bytes).u16()?).get(3..)?).into()),
                _ => return None,
            })
        };
        read().map_or(Self::Unknown, Self::Literal)
    }

    /// The value of whatever the JVM holds as an `int`.
    pub fn as_int(&self) -> Option<i32> {
        match *self {
            Self::Literal(Literal::Int(value)) => Some(value),
            Self::Literal(Literal::Boolean(value)) => Some(value.into()),
            Self::Literal(Literal::Byte(value)) => Some(value.into()),
            Self::Literal(Literal::Short(value)) => Some(value.into()),
            Self::Literal(Literal::Char(value)) => Some(value.into()),
            _ => None,
        }
    }

    /// The same value as one of a type, which tells `'a'` and `true` from numbers.
    pub fn typed(&self, descriptor: &str) -> Self {
        Self::Literal(match (self.as_int(), descriptor) {
            (Some(value), "Z") => Literal::Boolean(value != 0),
            (Some(value), "B") => Literal::Byte(value as i8),
            (Some(value), "S") => Literal::Short(value as i16),
            (Some(value), "C") => Literal::Char(value as u16),
            (Some(value), "I") => Literal::Int(value),
            _ => return self.clone(),
        })
    }

    /// The elements of an array or a list that a test made.
    pub fn elements(&self) -> Option<Vec<Value>> {
        match self {
            Self::Array(array) => Some(array.borrow().elements.clone()),
            Self::Object(object) => object.borrow().items.clone(),
            _ => None,
        }
    }
}

impl From<Operand> for Value {
    fn from(operand: Operand) -> Self {
        match operand {
            Operand::Literal(literal) => Self::Literal(literal),
            Operand::Result(step) => Self::Result(step),
        }
    }
}

/// Decodes the JVM's modified UTF-8, which encodes UTF-16 units one by one.
fn text(bytes: &[u8]) -> String {
    let mut units = Vec::<u16>::new();
    for &byte in bytes {
        match (byte, units.last_mut()) {
            (0x80..0xc0, Some(unit)) => *unit = *unit << 6 | u16::from(byte & 0x3f),
            (0xc0.., _) => units.push((byte & 0x1f).into()),
            _ => units.push(byte.into()),
        }
    }
    String::from_utf16_lossy(&units)
}

/// The descriptor of a class as the constant pool names it.
pub fn descriptor_of(class: &str) -> String {
    if class.starts_with('[') {
        class.into()
    } else {
        format!("L{class};")
    }
}

/// A type as sequences spell it.
pub fn type_name(descriptor: &str) -> String {
    match descriptor.split_at_checked(1).unwrap_or_default() {
        ("[", element) => return type_name(element) + "[]",
        ("L", class) => return class.trim_end_matches(';').replace('/', "."),
        ("Z", _) => "boolean",
        ("B", _) => "byte",
        ("C", _) => "char",
        ("S", _) => "short",
        ("I", _) => "int",
        ("J", _) => "long",
        ("F", _) => "float",
        ("D", _) => "double",
        _ => "void",
    }
    .into()
}

/// The number of slots that a value of a type takes.
pub fn width(descriptor: &str) -> usize {
    match descriptor {
        "V" => 0,
        "J" | "D" => 2,
        _ => 1,
    }
}

/// The descriptors of a method's parameters, and that of its result.
pub fn signature(descriptor: &str) -> (Vec<&str>, &str) {
    let (list, result) = descriptor.split_once(')').unwrap_or_default();
    let (mut rest, mut parameters) = (list.trim_start_matches('('), Vec::new());
    while let Some(start) = rest.find(|letter| letter != '[') {
        let end = match rest.find(';') {
            Some(end) if rest[start..].starts_with('L') => end,
            _ => start,
        };
        parameters.push(&rest[..=end]);
        rest = &rest[end + 1..];
    }
    (parameters, result)
}
