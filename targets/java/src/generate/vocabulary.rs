//! The constants of the source and of tests, from which literals are drawn.

use super::literal::{real, whole};
use super::sequence::Literal;
use super::test::{Seen, Test};
use crate::syntax::{File, NodeId, Primitive, Type};
use std::sync::Arc;

pub const LONGEST_STRING: usize = 120;

/// The literals of some code.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    pub whole: Vec<i64>,
    pub reals: Vec<f64>,
    pub texts: Vec<Arc<str>>,
}

impl Vocabulary {
    /// Adds the constants in a part of a file.
    pub fn read(&mut self, file: &File, root: NodeId) {
        for id in file.subtree(root) {
            let Some(constant) = file[id].constant.as_deref() else {
                continue;
            };
            let literal = match file[id].ty {
                Type::String => unquote(file.source(id)).map(|text| Literal::String(text.into())),
                Type::Primitive(Primitive::Char) => constant.parse().ok().map(Literal::Char),
                _ => (constant.parse().ok().map(Literal::Long))
                    .or_else(|| Some(Literal::Double(constant.parse::<f64>().ok()?.to_bits()))),
            };
            literal.iter().for_each(|literal| self.add(literal));
        }
        self.settle();
    }

    pub fn add(&mut self, literal: &Literal) {
        match literal {
            Literal::String(text) if text.len() <= LONGEST_STRING => self.texts.push(text.clone()),
            Literal::Char(unit) => {
                // The ends of a range such as `'a'` to `'z'` are tested from outside it.
                let is_end = char::from_u32((*unit).into()).is_some_and(|it| "09AZaz".contains(it));
                let near =
                    u32::from(*unit) - u32::from(is_end)..=u32::from(*unit) + u32::from(is_end);
                let letters = near.filter_map(char::from_u32);
                self.texts.extend(letters.map(|it| it.to_string().into()));
            }
            Literal::Float(_) | Literal::Double(_) => self.reals.extend(real(literal)),
            _ => self.whole.extend(whole(literal)),
        }
    }

    /// Adds the short strings that the steps of a test give.
    pub fn add_outputs(&mut self, test: &Test) {
        for call in test.calls() {
            if let Seen::Value(Literal::String(text)) = &call.seen
                && text.len() <= LONGEST_STRING / 3
            {
                self.texts.push(text.clone());
            }
        }
    }

    /// Removes duplicates.
    pub fn settle(&mut self) {
        self.whole.sort_unstable();
        self.whole.dedup();
        self.reals.sort_by(f64::total_cmp);
        self.reals.dedup();
        self.texts.sort();
        self.texts.dedup();
    }
}

/// The value of a string literal on one line. An escape that is rare in source code is kept as it is.
fn unquote(source: &str) -> Option<String> {
    let mut letters = source.strip_prefix('"')?.strip_suffix('"')?.chars();
    let mut text = String::new();
    while let Some(letter) = letters.next() {
        text.push(match letter {
            '"' => return None,
            '\\' => match letters.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'u' => {
                    let digits: String = letters.by_ref().take(4).collect();
                    char::from_u32(u32::from_str_radix(&digits, 16).ok()?)?
                }
                other => other,
            },
            _ => letter,
        });
    }
    Some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_literal_is_read_with_its_escapes() {
        let text = unquote(r#""a\n\"\u00e9\\""#);
        assert_eq!(text.as_deref(), Some("a\n\"é\\"));
        assert_eq!(unquote("NAME"), None);
        assert_eq!(unquote("\"\"\"\n  block\"\"\""), None);
    }
}
