//! Terms. Each is stored once, so two that are built alike are the same number.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Index;

/// A term's place among the [`Terms`]. Its arguments come before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(pub u32);

impl Term {
    /// The truth value.
    pub const FALSE: Self = Self(0);
    /// The truth value.
    pub const TRUE: Self = Self(1);
    /// The null reference.
    pub const NULL: Self = Self(2);

    /// Its place, from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What values a term has. A real sort has a single NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    /// A truth value.
    Bool,
    /// 32 bits that wrap around.
    Int,
    /// 64 bits that wrap around.
    Long,
    /// IEEE 754 in 32 bits.
    Float,
    /// IEEE 754 in 64 bits.
    Double,
    /// An object or `null`.
    Reference,
    /// The heap, and all that has happened outside the code at hand.
    World,
}

impl Sort {
    /// The width of its values.
    pub fn bits(self) -> u32 {
        match self {
            Self::Bool => 1,
            Self::Int | Self::Float => 32,
            _ => 64,
        }
    }

    /// Whether it is `float` or `double`.
    pub fn is_real(self) -> bool {
        matches!(self, Self::Float | Self::Double)
    }

    /// Whether it is `int` or `long`.
    pub fn is_integer(self) -> bool {
        matches!(self, Self::Int | Self::Long)
    }

    /// The low bits of a number.
    pub fn wrap(self, value: i64) -> u64 {
        value as u64 & (u64::MAX >> (64 - self.bits()))
    }

    /// The number that bits stand for in two's complement.
    pub fn signed(self, bits: u64) -> i64 {
        let spare = 64 - self.bits();
        (bits << spare) as i64 >> spare
    }

    /// The highest bit alone.
    pub fn sign_bit(self) -> u64 {
        1 << (self.bits() - 1)
    }
}

/// The name of a function of which nothing is known, but that equal arguments give equal results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(pub u64);

impl Symbol {
    /// The same for equal names.
    pub fn of(name: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        name.hash(&mut hasher);
        Self(hasher.finish())
    }
}

/// An operation. Arithmetic is Java's for the term's sort, but that integers divided by 0 give 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// These bits.
    Constant(u64),
    /// An unknown function.
    Apply(Symbol),
    /// An unknown truth value that is seldom true, such as whether a call throws.
    Seldom(Symbol),
    /// The world after a write to a field or an array: of a world, an object, an index and a value.
    Store(Symbol),
    /// `!`
    Not,
    /// `&` of truth values.
    And,
    /// If the first, then the second, or else the third.
    Choice,
    /// Identity, so NaN is the same as NaN and the two zeros differ.
    Same,
    /// `<`
    Less,
    /// A constant, then a constant factor and a term for each summand.
    Sum,
    /// `+` of reals.
    Add,
    /// `*`
    Multiply,
    /// `/`
    Divide,
    /// `%`
    Remainder,
    /// `&`
    BitAnd,
    /// `|`
    BitOr,
    /// `^`
    BitXor,
    /// `<<`
    ShiftLeft,
    /// `>>`
    ShiftRight,
    /// `>>>`
    ShiftRightUnsigned,
    /// A cast to the term's sort.
    Convert,
    /// Of a real.
    Negate,
    /// Of a real.
    Magnitude,
}

/// What a term is made of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    /// What is done.
    pub op: Op,
    /// The sort of the result.
    pub sort: Sort,
    /// What it is done to.
    pub arguments: SmallVec<[Term; 4]>,
}

/// All terms of one proof. The builders in the files beside this one bring them to a normal form.
#[derive(Clone, Debug)]
pub struct Terms {
    nodes: Vec<Node>,
    numbers: FxHashMap<Node, Term>,
    /// Terms that are never null.
    pub(super) objects: FxHashSet<Term>,
    /// Values of unknown functions that are known after all.
    known: FxHashMap<(Symbol, SmallVec<[Term; 4]>), Term>,
}

impl Index<Term> for Terms {
    type Output = Node;

    fn index(&self, term: Term) -> &Node {
        &self.nodes[term.index()]
    }
}

impl Default for Terms {
    fn default() -> Self {
        let mut terms = Self {
            nodes: Vec::new(),
            numbers: FxHashMap::default(),
            objects: FxHashSet::default(),
            known: FxHashMap::default(),
        };
        for (sort, bits) in [(Sort::Bool, 0), (Sort::Bool, 1), (Sort::Reference, 0)] {
            terms.constant(sort, bits);
        }
        terms
    }
}

impl Terms {
    /// How many terms there are.
    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    /// A term exactly as given, or its value if the arguments are constants.
    pub fn raw(&mut self, op: Op, sort: Sort, arguments: &[Term]) -> Term {
        let node = Node {
            op,
            sort,
            arguments: SmallVec::from_slice(arguments),
        };
        if !arguments.is_empty()
            && arguments.iter().all(|&it| self.bits(it).is_some())
            && let Some(bits) = self.compute(&node, |it| self.bits(it).unwrap_or_default())
        {
            return self.constant(sort, bits);
        }
        *self.numbers.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            Term(self.nodes.len() as u32 - 1)
        })
    }

    /// The constant with these bits.
    pub fn constant(&mut self, sort: Sort, bits: u64) -> Term {
        self.raw(Op::Constant(bits), sort, &[])
    }

    /// The bits of a constant.
    pub fn bits(&self, term: Term) -> Option<u64> {
        match self[term].op {
            Op::Constant(bits) => Some(bits),
            _ => None,
        }
    }

    /// A term's sort.
    pub fn sort(&self, term: Term) -> Sort {
        self[term].sort
    }

    /// The arguments of a term, if it is this operation.
    pub fn parts<const N: usize>(&self, term: Term, op: Op) -> Option<[Term; N]> {
        let node = &self[term];
        (node.op == op).then(|| node.arguments[..].try_into().ok())?
    }

    /// An unknown function's value.
    pub fn apply(&mut self, symbol: Symbol, sort: Sort, arguments: &[Term]) -> Term {
        self.raw(Op::Apply(symbol), sort, arguments)
    }

    /// The value of an unknown function that never gives null.
    pub fn object(&mut self, symbol: Symbol, arguments: &[Term]) -> Term {
        let object = self.apply(symbol, Sort::Reference, arguments);
        self.objects.insert(object);
        object
    }

    /// Notes what a function gives for these arguments, wherever they are in use.
    pub fn learn(&mut self, symbol: Symbol, arguments: &[Term], value: Term) {
        self.known
            .insert((symbol, SmallVec::from_slice(arguments)), value);
    }

    /// What was noted with [`Self::learn`].
    pub fn recall(&self, symbol: Symbol, arguments: &[Term]) -> Option<Term> {
        self.known
            .get(&(symbol, SmallVec::from_slice(arguments)))
            .copied()
    }

    /// A term and all that it is made of, arguments first.
    pub fn cone(&self, root: Term) -> Vec<Term> {
        let mut needed = vec![false; root.index() + 1];
        needed[root.index()] = true;
        let mut cone = Vec::new();
        for term in (0..=root.0).rev().map(Term) {
            if needed[term.index()] {
                cone.push(term);
                for argument in &self[term].arguments {
                    needed[argument.index()] = true;
                }
            }
        }
        cone.reverse();
        cone
    }
}
