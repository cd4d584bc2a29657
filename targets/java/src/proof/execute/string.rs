//! Strings. Each has a length and a letter at each index, and some methods are defined by these.

use super::{Run, convert};
use crate::syntax::{NodeId, Primitive, Type};
use homhunt_logic::{Symbol, Term};

/// The letters of a constant are known up to this length.
const SPELLED: usize = 8;

fn letter_at() -> Symbol {
    Symbol::of("letter")
}

impl Run<'_> {
    /// A constant string. There is one object for all that have the same letters.
    pub(super) fn string(&mut self, letters: &[u16]) -> Term {
        let string = self.terms.object(Symbol::of(("string", letters)), &[]);
        let length = self.terms.int(letters.len() as i64);
        self.learn_length(string, length);
        for (index, &letter) in (0..).zip(letters).filter(|_| letters.len() <= SPELLED) {
            let [index, letter] = [index, letter.into()].map(|it| self.terms.int(it));
            self.terms.learn(letter_at(), &[string, index], letter);
        }
        string
    }

    /// The letters of a short constant.
    fn spelling(&mut self, string: Term) -> Option<Vec<Term>> {
        let length = self.length(string);
        let length = self.terms.number(length).filter(|&it| it >= 0)?;
        let letter = |index| {
            let index = self.terms.int(index);
            self.terms.recall(letter_at(), &[string, index])
        };
        (0..length).map(letter).collect()
    }

    fn letter(&mut self, string: Term, index: Term) -> Term {
        let letter = Type::Primitive(Primitive::Char);
        convert::unknown(self.terms, letter_at(), letter, &[string, index])
    }

    /// Whether a string has these letters from an index on, if it is long enough.
    fn spells(&mut self, string: Term, from: Term, letters: &[Term]) -> Term {
        let mut all = Term::TRUE;
        for (offset, &expected) in (0..).zip(letters) {
            let index = self.terms.offset(from, offset);
            let letter = self.letter(string, index);
            let same = self.terms.same(letter, expected);
            all = self.terms.and(all, same);
        }
        all
    }

    /// The result of a method of `String`, if more is known of it than that it is pure.
    pub(super) fn of_string(&mut self, id: NodeId, name: &str, arguments: &[Term]) -> Option<Term> {
        let node = &self.file()[id];
        if node.meaning().is_static {
            return (name == "valueOf").then(|| self.pure(id, arguments));
        }
        let string = arguments[0];
        let (length, zero) = (self.length(string), self.terms.int(0));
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
                self.letter(string, index)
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
                let from = if name == "endsWith" {
                    self.terms.subtract(length, size)
                } else {
                    zero
                };
                let matches = match self.spelling(part) {
                    Some(letters) => self.spells(string, from, &letters),
                    None => self.pure(id, arguments),
                };
                let fits = self.terms.at_most(size, length);
                self.terms.and(fits, matches)
            }
            ("equals", &[other]) if self.file()[*node.children.last()?].ty == Type::String => {
                let known = self.spelling(string).map(|letters| (other, letters));
                let (unknown, letters) = known.or_else(|| Some((string, self.spelling(other)?)))?;
                let size = self.length(other);
                let parts = [
                    self.terms.differ(other, Term::NULL),
                    self.terms.same(length, size),
                    self.spells(unknown, zero, &letters),
                ];
                self.terms.all(parts)
            }
            ("indexOf" | "lastIndexOf", [_] | [_, _]) => {
                self.index_of(id, name == "indexOf", arguments)
            }
            _ => return None,
        })
    }

    /// Either -1, or an index at which what is sought fits and, if it is constant, stands.
    fn index_of(&mut self, id: NodeId, forwards: bool, arguments: &[Term]) -> Term {
        let (string, sought, from) = (arguments[0], arguments[1], arguments.get(2));
        let seeks_string = self.file()[id].meaning().takes[0] == Type::String;
        let [missing, zero, one] = [-1, 0, 1].map(|it| self.terms.int(it));
        let (size, letters) = if seeks_string {
            self.require_object(sought);
            (self.length(sought), self.spelling(sought))
        } else {
            let one_unit = self
                .terms
                .number(sought)
                .is_some_and(|it| u16::try_from(it).is_ok());
            (one, one_unit.then(|| vec![sought]))
        };
        let (any, length) = (self.pure(id, arguments), self.length(string));
        let last = self.terms.subtract(length, size);
        let stands_at = |run: &mut Self, index| {
            let fits = run.terms.between(zero, index, last);
            let spelled = run.spells(string, index, letters.as_deref().unwrap_or_default());
            run.terms.and(fits, spelled)
        };
        let mut found = stands_at(self, any);
        if let Some(&from) = from.filter(|_| forwards && !seeks_string) {
            let onward = self.terms.at_most(from, any);
            found = self.terms.and(found, onward);
        }
        let index = self.terms.choice(found, any, missing);
        let from_start = forwards && from.is_none() && letters.is_some();
        let at_start = if from_start {
            stands_at(self, zero)
        } else {
            Term::FALSE
        };
        self.terms.choice(at_start, zero, index)
    }
}
