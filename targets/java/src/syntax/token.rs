//! Java's unary and binary operators, under javac's names for them.

use serde::Deserialize;

/// How tightly an expression binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Loosest,
    OrElse,
    AndThen,
    Or,
    Xor,
    And,
    Equality,
    Relational,
    Shift,
    Additive,
    Multiplicative,
    Prefix,
    Postfix,
    Primary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Binary {
    Plus,
    Minus,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ConditionalAnd,
    ConditionalOr,
    LeftShift,
    RightShift,
    UnsignedRightShift,
    LessThan,
    LessThanEqual,
    GreaterThan,
    GreaterThanEqual,
    EqualTo,
    NotEqualTo,
}

impl Binary {
    pub const ARITHMETIC: &[Self] = &[
        Self::Plus,
        Self::Minus,
        Self::Multiply,
        Self::Divide,
        Self::Remainder,
    ];
    pub const BITWISE: &[Self] = &[Self::And, Self::Or, Self::Xor];
    pub const CONDITIONAL: &[Self] = &[Self::ConditionalAnd, Self::ConditionalOr, Self::Xor];
    pub const SHIFTS: &[Self] = &[Self::LeftShift, Self::RightShift, Self::UnsignedRightShift];
    pub const EQUALITIES: &[Self] = &[Self::EqualTo, Self::NotEqualTo];
    pub const COMPARISONS: &[Self] = &[
        Self::LessThan,
        Self::LessThanEqual,
        Self::GreaterThan,
        Self::GreaterThanEqual,
        Self::EqualTo,
        Self::NotEqualTo,
    ];

    fn row(self) -> (&'static str, &'static str, Precedence) {
        match self {
            Self::Plus => ("+", "add", Precedence::Additive),
            Self::Minus => ("-", "sub", Precedence::Additive),
            Self::Multiply => ("*", "mul", Precedence::Multiplicative),
            Self::Divide => ("/", "div", Precedence::Multiplicative),
            Self::Remainder => ("%", "rem", Precedence::Multiplicative),
            Self::And => ("&", "bitand", Precedence::And),
            Self::Or => ("|", "bitor", Precedence::Or),
            Self::Xor => ("^", "xor", Precedence::Xor),
            Self::ConditionalAnd => ("&&", "and", Precedence::AndThen),
            Self::ConditionalOr => ("||", "or", Precedence::OrElse),
            Self::LeftShift => ("<<", "shl", Precedence::Shift),
            Self::RightShift => (">>", "shr", Precedence::Shift),
            Self::UnsignedRightShift => (">>>", "ushr", Precedence::Shift),
            Self::LessThan => ("<", "lt", Precedence::Relational),
            Self::LessThanEqual => ("<=", "le", Precedence::Relational),
            Self::GreaterThan => (">", "gt", Precedence::Relational),
            Self::GreaterThanEqual => (">=", "ge", Precedence::Relational),
            Self::EqualTo => ("==", "eq", Precedence::Equality),
            Self::NotEqualTo => ("!=", "ne", Precedence::Equality),
        }
    }

    pub fn symbol(self) -> &'static str {
        self.row().0
    }

    /// Its name in a FOM's id.
    pub fn word(self) -> &'static str {
        self.row().1
    }

    pub fn precedence(self) -> Precedence {
        self.row().2
    }

    pub fn compares(self) -> bool {
        Self::COMPARISONS.contains(&self)
    }

    /// For a comparison, a bit for each relation that makes it true: less, equal, greater, NaN.
    pub fn relations(self) -> u8 {
        match self {
            Self::LessThan => 0b0001,
            Self::LessThanEqual => 0b0011,
            Self::GreaterThan => 0b0100,
            Self::GreaterThanEqual => 0b0110,
            Self::EqualTo => 0b0010,
            Self::NotEqualTo => 0b1101,
            _ => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Unary {
    #[serde(rename = "UNARY_PLUS")]
    Plus,
    #[serde(rename = "UNARY_MINUS")]
    Minus,
    #[serde(rename = "BITWISE_COMPLEMENT")]
    Complement,
    #[serde(rename = "LOGICAL_COMPLEMENT")]
    Not,
    #[serde(rename = "PREFIX_INCREMENT")]
    PreIncrement,
    #[serde(rename = "PREFIX_DECREMENT")]
    PreDecrement,
    #[serde(rename = "POSTFIX_INCREMENT")]
    PostIncrement,
    #[serde(rename = "POSTFIX_DECREMENT")]
    PostDecrement,
}

impl Unary {
    pub const STEPS: &[Self] = &[
        Self::PreIncrement,
        Self::PreDecrement,
        Self::PostIncrement,
        Self::PostDecrement,
    ];

    fn row(self) -> (&'static str, &'static str) {
        match self {
            Self::Plus => ("+", "plus"),
            Self::Minus => ("-", "neg"),
            Self::Complement => ("~", "compl"),
            Self::Not => ("!", "not"),
            Self::PreIncrement => ("++", "preinc"),
            Self::PreDecrement => ("--", "predec"),
            Self::PostIncrement => ("++", "postinc"),
            Self::PostDecrement => ("--", "postdec"),
        }
    }

    pub fn symbol(self) -> &'static str {
        self.row().0
    }

    /// Its name in a FOM's id.
    pub fn word(self) -> &'static str {
        self.row().1
    }

    /// Whether it is `++` or `--`.
    pub fn steps(self) -> bool {
        Self::STEPS.contains(&self)
    }

    pub fn precedence(self) -> Precedence {
        match self {
            Self::PostIncrement | Self::PostDecrement => Precedence::Postfix,
            _ => Precedence::Prefix,
        }
    }
}
