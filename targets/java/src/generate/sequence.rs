//! A test as straight-line steps, with its members named as in source or class files.
//!
//! Types are spelled as `Class.getTypeName` does, erased: `int`, `java.lang.String[]`, `a.Outer$Inner`.

use std::sync::Arc;

/// A value that source code can spell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Literal {
    /// `null`.
    Null,
    /// A `boolean`.
    Boolean(bool),
    /// A `byte`.
    Byte(i8),
    /// A `short`.
    Short(i16),
    /// A `char`.
    Char(u16),
    /// An `int`.
    Int(i32),
    /// A `long`.
    Long(i64),
    /// The bits of a `float`.
    Float(u32),
    /// The bits of a `double`.
    Double(u64),
    /// A string.
    String(Arc<str>),
    /// A class literal, by the name of its type.
    Class(Arc<str>),
}

/// What a step is given. A primitive literal is converted to its parameter's type, or boxed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    /// A literal.
    Literal(Literal),
    /// The result of the earlier step with this index. It is cast where it must be.
    Result(usize),
}

/// What a step does with its member.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Calls a constructor with the operands.
    New,
    /// Calls a method. The receiver is the first operand, unless the method is static. Variable
    /// arguments are one array.
    Call,
    /// Reads a field of the only operand, or a static field or enum constant with none.
    Get,
    /// Writes the last operand to a field of the first, or to a static field.
    Set,
    /// Makes an array that holds the operands.
    Array,
    /// Reads an array's element. The operands are the array and the index.
    Element,
    /// Writes an array's element. The operands are the array, the index and the value.
    SetElement,
}

/// A constructor, method or field of the project or the JDK, or an array type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    /// The class that declares or inherits it. For an action on arrays, the array's type.
    pub class: String,
    /// The method's or field's name. Otherwise it is empty.
    pub name: String,
    /// The declared parameters of a constructor or method, without the receiver.
    pub parameters: Vec<String>,
}

/// One statement.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// What it does.
    pub action: Action,
    /// What it does that with.
    pub member: Member,
    /// The receiver, if any, and the arguments.
    pub operands: Vec<Operand>,
}

/// Steps with no expected values: those come from running the original.
///
/// A step may throw, and the next still runs. A step is left out, with all that use its result, if
/// a generated test may not or cannot call its member, or if its operands do not fit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sequence {
    /// The steps, in order.
    pub steps: Vec<Step>,
}

impl Sequence {
    /// Adds a step, and gives its result.
    pub fn push(&mut self, action: Action, member: Member, operands: Vec<Operand>) -> Operand {
        self.steps.push(Step {
            action,
            member,
            operands,
        });
        Operand::Result(self.steps.len() - 1)
    }
}
