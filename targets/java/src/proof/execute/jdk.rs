//! What is certain about methods of the JDK. Only final classes are here, so nothing overrides them.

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

const STRING: &str = "java.lang.String";

impl Run<'_> {
    /// The result of a call, if the method is known. The arguments start with a receiver that is not null.
    pub(super) fn library(&mut self, id: NodeId, symbol: &str, arguments: &[Term]) -> Option<Term> {
        let (class, method) = symbol.strip_prefix("java.lang.")?.split_once('#')?;
        let (name, parameters) = method.strip_suffix(')')?.split_once('(')?;
        let node = &self.file()[id];
        if matches!(
            class,
            "AbstractStringBuilder" | "StringBuffer" | "StringBuilder"
        ) && method == "length()"
        {
            let arguments = [self.world(), *arguments.first()?];
            let any = self.terms.apply(Symbol::of(symbol), Sort::Int, &arguments);
            return Some(self.non_negative(any));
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
            "String" => self.of_string(id, name, parameters, arguments),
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
    fn pure(&mut self, id: NodeId, arguments: &[Term]) -> Term {
        let node = &self.file()[id];
        if node.ty.is_primitive() {
            let name = Symbol::of((&node.meaning().symbol, "result"));
            convert::unknown(self.terms, name, node.ty, arguments)
        } else {
            self.terms.object(self.site(id, "result"), arguments)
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

    fn of_string(
        &mut self,
        id: NodeId,
        name: &str,
        parameters: &str,
        arguments: &[Term],
    ) -> Option<Term> {
        let node = &self.file()[id];
        if node.meaning().is_static {
            return (name == "valueOf").then(|| self.pure(id, arguments));
        }
        let (length, zero) = (self.length(arguments[0]), self.terms.int(0));
        let require = |run: &mut Self, inside| {
            let outside = run.terms.not(inside);
            run.fault_if(outside, &format!("String.{name}"), arguments);
        };
        Some(match (name, &arguments[1..]) {
            ("length", []) => length,
            ("isEmpty", []) => self.terms.same(length, zero),
            ("charAt", &[index]) => {
                let inside = self.within(index, length);
                require(self, inside);
                self.pure(id, arguments)
            }
            ("substring", &[from, ref to @ ..]) => {
                let to = to.first().copied().unwrap_or(length);
                let bounds = [
                    self.terms.between(zero, from, to),
                    self.terms.at_most(to, length),
                ];
                let inside = self.terms.all(bounds);
                require(self, inside);
                let (part, size) = (self.pure(id, arguments), self.terms.subtract(to, from));
                self.learn_length(part, size);
                part
            }
            ("startsWith" | "endsWith", &[part]) => {
                self.require_object(part);
                let size = self.length(part);
                let both = [self.terms.at_most(size, length), self.pure(id, arguments)];
                self.terms.all(both)
            }
            ("indexOf" | "lastIndexOf", &[sought, ref from @ ..]) if from.len() < 2 => {
                let of_string = parameters.starts_with(STRING);
                let size = if of_string {
                    self.require_object(sought);
                    self.length(sought)
                } else {
                    self.terms.int(1)
                };
                let any = self.pure(id, arguments);
                let last = self.terms.subtract(length, size);
                let mut found = self.terms.between(zero, any, last);
                if let (&[from], false) = (from, of_string || name != "indexOf") {
                    let onward = self.terms.at_most(from, any);
                    found = self.terms.and(found, onward);
                }
                let missing = self.terms.int(-1);
                self.terms.choice(found, any, missing)
            }
            _ => return None,
        })
    }
}
