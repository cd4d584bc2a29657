//! What is certain about methods of the JDK. Their classes are final, or known exactly.

use super::Run;
use super::convert;
use crate::syntax::{NodeId, Type};
use homhunt_logic::{Op, Sort, Symbol, Term, Terms};

/// Classes whose methods, given only numbers and strings, have no effect and depend on nothing else.
const PURE_CLASSES: &[&str] = &[
    "Boolean",
    "Byte",
    "Character",
    "Double",
    "Float",
    "Integer",
    "Long",
    "Math",
    "Short",
    "StrictMath",
    "String",
];

/// The exceptions: they depend on properties or on chance, or may give null.
const IMPURE: &[&str] = &[
    "getBoolean",
    "getInteger",
    "getLong",
    "getName",
    "intern",
    "random",
];

/// Pure methods that never throw.
const TOTAL: &[&str] = &[
    "abs",
    "acos",
    "asin",
    "atan",
    "atan2",
    "bitCount",
    "cbrt",
    "ceil",
    "compare",
    "compareUnsigned",
    "copySign",
    "cos",
    "digit",
    "equals",
    "equalsIgnoreCase",
    "exp",
    "floor",
    "hashCode",
    "hypot",
    "isDigit",
    "isFinite",
    "isInfinite",
    "isJavaIdentifierPart",
    "isLetter",
    "isLetterOrDigit",
    "isLowerCase",
    "isUpperCase",
    "isWhitespace",
    "log",
    "log10",
    "max",
    "min",
    "pow",
    "rint",
    "round",
    "signum",
    "sin",
    "sqrt",
    "strip",
    "tan",
    "toLowerCase",
    "toUpperCase",
    "trim",
];

/// Collections whose size is a plain field.
const COLLECTIONS: &[&str] = &[
    "ArrayList",
    "HashMap",
    "HashSet",
    "LinkedHashMap",
    "LinkedHashSet",
    "LinkedList",
];

impl Run<'_> {
    /// The result of a call, if the method is known. The arguments start with a receiver that is not null.
    pub(super) fn library(&mut self, id: NodeId, symbol: &str, arguments: &[Term]) -> Option<Term> {
        if symbol.starts_with("java.util.") {
            return self.of_collection(symbol, arguments);
        }
        let (class, method) = symbol.strip_prefix("java.lang.")?.split_once('#')?;
        let (name, _) = method.split_once('(')?;
        let node = &self.file()[id];
        if matches!(
            class,
            "AbstractStringBuilder" | "StringBuffer" | "StringBuilder"
        ) {
            return self.of_builder(id, name, arguments);
        }
        let plain = node.meaning().takes.iter().all(|&ty| ty != Type::Other) || name == "equals";
        let localised = class == "String" && name.ends_with("erCase");
        if !PURE_CLASSES.contains(&class)
            || IMPURE.contains(&name)
            || !plain
            || localised
            || node.meaning().spread
            || matches!(node.ty, Type::Other | Type::Void)
        {
            return None;
        }
        let known = match class {
            "String" => self.of_string(id, name, arguments),
            _ if node.meaning().is_static => self.of_numbers(class, name, arguments),
            _ => None,
        };
        Some(known.unwrap_or_else(|| {
            if !TOTAL.contains(&name) {
                let throws = self
                    .terms
                    .raw(Op::Seldom(Symbol::of(symbol)), Sort::Bool, arguments);
                self.fault_if(throws, symbol, arguments);
            }
            self.pure(id, arguments)
        }))
    }

    /// The unknown result of a pure call. An object is told from others by its node, as it may be new.
    pub(super) fn pure(&mut self, id: NodeId, arguments: &[Term]) -> Term {
        let node = &self.file()[id];
        if node.ty.is_primitive() {
            let name = Symbol::of((&node.meaning().symbol, "result"));
            convert::unknown(self.terms, name, node.ty, arguments)
        } else {
            self.terms.object(self.site(id, "result"), arguments)
        }
    }

    /// Notes that an object, unless it is null, was made by this constructor.
    pub(super) fn note_class(&mut self, object: Term, constructor: &str) {
        let class = constructor
            .strip_prefix("java.util.")
            .and_then(|it| it.split_once('#'));
        if class.is_some_and(|(class, _)| COLLECTIONS.contains(&class)) {
            self.terms
                .learn(Symbol::of("collection"), &[object], Term::TRUE);
        }
    }

    fn of_collection(&mut self, symbol: &str, arguments: &[Term]) -> Option<Term> {
        self.terms.recall(Symbol::of("collection"), arguments)?;
        match symbol.split_once('#')?.1 {
            "size()" => Some(self.size(arguments[0])),
            "isEmpty()" => {
                let (size, zero) = (self.size(arguments[0]), self.terms.int(0));
                Some(self.terms.same(size, zero))
            }
            _ => None,
        }
    }

    /// The size of an object of the JDK, which no write to a field or an array changes.
    fn size(&mut self, object: Term) -> Term {
        let any = self
            .terms
            .apply(Symbol::of("size"), Sort::Int, &[self.state.world, object]);
        self.non_negative(any)
    }

    /// A builder that is given a number or a string runs none of the program's code.
    fn of_builder(&mut self, id: NodeId, name: &str, arguments: &[Term]) -> Option<Term> {
        let (meaning, world) = (self.file()[id].meaning(), self.state.world);
        match (name, arguments) {
            ("length", &[builder]) => Some(self.size(builder)),
            ("toString", &[builder]) => Some(self.pure(id, &[world, builder])),
            ("append", &[builder, value]) if meaning.takes != [Type::Other] => {
                let store = Op::Store(Symbol::of(&meaning.symbol));
                let arguments = [world, builder, Term::NULL, value];
                self.state.world = self.terms.raw(store, Sort::World, &arguments);
                Some(builder)
            }
            _ => None,
        }
    }

    fn of_numbers(&mut self, class: &str, name: &str, arguments: &[Term]) -> Option<Term> {
        let terms = &mut *self.terms;
        let sort = terms.sort(*arguments.first()?);
        let order = |terms: &mut Terms, a, b| {
            let [less, same, greater] = [-1, 0, 1].map(|value| terms.int(value));
            let (below, equal) = (terms.less(a, b), terms.same(a, b));
            let rest = terms.choice(equal, same, greater);
            terms.choice(below, less, rest)
        };
        Some(match (class, name, arguments) {
            ("Math" | "StrictMath", "abs", &[a]) => terms.magnitude(a),
            (_, "min" | "max", &[a, b]) if sort.is_integer() => {
                let (a, b) = (a.min(b), a.max(b));
                let less = terms.less(a, b);
                let (yes, no) = if name == "min" { (a, b) } else { (b, a) };
                terms.choice(less, yes, no)
            }
            ("Integer" | "Long", "signum", &[a]) => {
                let zero = terms.integer(sort, 0);
                order(terms, a, zero)
            }
            ("Integer" | "Long", "compare", &[a, b]) => order(terms, a, b),
            ("Integer" | "Long", "compareUnsigned", &[a, b]) => {
                let [a, b] = [a, b].map(|it| {
                    let top = terms.constant(sort, sort.sign_bit());
                    terms.bitwise(Op::BitXor, it, top)
                });
                order(terms, a, b)
            }
            ("Math" | "StrictMath", "signum", &[a]) => {
                let [down, up, zero, minus_zero, nan] =
                    [-1.0, 1.0, 0.0, -0.0, f64::NAN].map(|it| terms.real(sort, it));
                let cases = [
                    (terms.same(a, minus_zero), minus_zero),
                    (terms.same(a, zero), zero),
                    (terms.less(zero, a), up),
                    (terms.less(a, zero), down),
                ];
                cases
                    .into_iter()
                    .fold(nan, |rest, (test, value)| terms.choice(test, value, rest))
            }
            ("Math" | "StrictMath", "round", &[a]) => {
                let whole = if sort == Sort::Float {
                    Sort::Int
                } else {
                    Sort::Long
                };
                let any = terms.apply(Symbol::of((name, sort)), whole, &[a]);
                let zero = terms.real(sort, 0.0);
                let (negative, otherwise) = (terms.less(a, zero), self.non_negative(any));
                self.terms.choice(negative, any, otherwise)
            }
            ("Double" | "Float", "isNaN", &[a]) => terms.is_nan(a),
            ("Double" | "Float", "isFinite" | "isInfinite", &[a]) => {
                let (size, infinity) = (terms.magnitude(a), terms.real(sort, f64::INFINITY));
                match name {
                    "isFinite" => terms.less(size, infinity),
                    _ => terms.same(size, infinity),
                }
            }
            // Each multiplies by a constant.
            ("Math" | "StrictMath", "toRadians" | "toDegrees", &[a]) => {
                let factor = terms.apply(Symbol::of(name), sort, &[]);
                terms.multiply(a, factor)
            }
            _ => return None,
        })
    }
}
