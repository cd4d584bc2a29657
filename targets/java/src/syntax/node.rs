//! One node of a syntax tree, as the javac helper reports it.

use super::{Binary, Meaning, Type, Unary};
use serde::Deserialize;

/// A node's place in its file. Parents come first, so a subtree is a range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
pub struct NodeId(pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Kind {
    File,
    Class,
    Method,
    Constructor,
    Annotation,
    // Parts of aspects, from here to `Pattern`.
    /// What says when advice runs: its header, or its annotation's name.
    Advice,
    /// The whole pointcut of advice, or one with a name.
    Pointcut,
    /// `&&` or `||` between pointcuts.
    Junction,
    Negation,
    Group,
    /// Such as `call(…)`, or the use of a named pointcut.
    Designator,
    Pattern,
    Case,
    Catch,
    // Statements, from here to `Assert`.
    Variable,
    Block,
    EmptyStatement,
    ExpressionStatement,
    If,
    WhileLoop,
    DoWhileLoop,
    ForLoop,
    EnhancedForLoop,
    LabeledStatement,
    Switch,
    Break,
    Continue,
    Yield,
    Return,
    Throw,
    Try,
    Synchronized,
    Assert,
    // Expressions, from here on.
    /// A variable, perhaps after a receiver.
    Name,
    Literal,
    Binary,
    Unary,
    Assignment,
    CompoundAssignment,
    Parenthesized,
    ConditionalExpression,
    SwitchExpression,
    TypeCast,
    InstanceOf,
    ArrayAccess,
    NewArray,
    NewClass,
    MethodInvocation,
    /// `this(…)` or `super(…)`.
    ConstructorCall,
    LambdaExpression,
    #[default]
    #[serde(other)]
    Other,
}

impl Kind {
    /// Whether it bears on what is woven, and is no code that runs.
    pub fn crosscuts(self) -> bool {
        (Self::Advice..=Self::Pattern).contains(&self)
    }

    /// Whether it is an operator between two operands.
    pub fn is_infix(self) -> bool {
        matches!(self, Self::Binary | Self::Junction)
    }

    pub fn is_statement(self) -> bool {
        (Self::Variable..=Self::Assert).contains(&self)
    }

    pub fn is_expression(self) -> bool {
        self >= Self::Name
    }

    pub fn is_loop(self) -> bool {
        (Self::WhileLoop..=Self::EnhancedForLoop).contains(&self)
    }

    pub fn is_function(self) -> bool {
        matches!(
            self,
            Self::Method | Self::Constructor | Self::LambdaExpression
        )
    }
}

/// What a node is to its parent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Role {
    Condition,
    /// Of a loop, function or `try`, or what follows a case's arrow.
    Body,
    Receiver,
    /// The left of an assignment.
    Assigned,
    /// What is assigned to a variable or put in a new array.
    Value,
    /// An array's index or length.
    Index,
    /// The first part of a `for` header.
    Setup,
    /// The last part of a `for` header.
    Update,
    Resource,
    Finally,
    Selector,
    Label,
    Guard,
    /// In a signature, the pattern for the type of the result or of the field.
    Returned,
    /// The pattern for a member with its class, or for a type.
    Named,
    Parameters,
    #[default]
    Other,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub kind: Kind,
    pub role: Role,
    /// The file is its own parent.
    pub parent: NodeId,
    /// The span, in bytes of the decoded text.
    pub start: usize,
    pub end: usize,
    #[serde(rename = "type")]
    pub ty: Type,
    /// What a function returns, or what a new array holds.
    pub expects: Type,
    /// For an argument of a method with no overloads, the parameter's primitive type.
    pub passed_as: Option<Type>,
    pub binary: Option<Binary>,
    pub unary: Option<Unary>,
    /// The variable named or declared, as an index of [`super::Program::variables`].
    pub variable: Option<usize>,
    /// The value of a literal or of a constant variable.
    pub constant: Option<Box<str>>,
    /// The label of a statement or a jump, or the name of a pointcut, a designator or a kind of advice.
    pub label: Option<Box<str>>,
    /// A declaration with `var`.
    pub inferred: bool,
    /// A static method.
    pub is_static: bool,
    /// A case with `default` or a pattern: its switch leaves no value out.
    pub exhausts: bool,
    /// For each checked exception of a catch clause, the nodes that can throw it.
    pub throwers: Vec<Vec<NodeId>>,
    pub meaning: Option<Box<Meaning>>,
    pub is_aspect: bool,
    /// Where this node starts ranks some advice among that of other aspects.
    pub ranked: bool,
    /// A part of a pointcut that gives a parameter its value.
    pub binds: bool,
    /// A pointcut that is not written out, as where a constant is named.
    pub opaque: bool,
    #[serde(skip)]
    pub children: Vec<NodeId>,
    /// The first node after this one's subtree.
    #[serde(skip)]
    pub after: NodeId,
}

/// A local variable, a parameter or a field.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Variable {
    pub name: String,
    /// The type in full, with its arguments.
    pub declared_type: String,
    #[serde(rename = "type")]
    pub ty: Type,
    pub is_private: bool,
    pub is_volatile: bool,
    /// A field of a record, which no statement assigns.
    pub is_component: bool,
    pub field: bool,
    /// Declared by a pattern.
    pub binding: bool,
    pub is_final: bool,
    pub is_static: bool,
    /// A local that a lambda, a class or a guard uses, so that it must stay effectively final.
    #[serde(skip)]
    pub captured: bool,
}
