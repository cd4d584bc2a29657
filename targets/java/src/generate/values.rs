//! Chooses literals: constants of the source and their neighbours, boundaries, and what a test has.

use super::Random;
use super::api::Scalar;
use super::sequence::Literal;
use super::test::{self, Seen, Test};
use crate::syntax::{File, NodeId, Primitive, Type};
use rand::RngExt;
use rand::seq::IndexedRandom;
use regex::Regex;
use std::sync::{Arc, LazyLock};

const WORDS: [&str; 14] = [
    "", "a", "b", "c", "x", "ab", "abc", "foo", "bar", "A", "Hi there", "0", "1", "12",
];
const LETTERS: [char; 20] = [
    'a', 'b', 'c', 'x', 'z', 'A', 'Z', '0', '1', '9', ' ', ' ', '\n', '\t', '-', '.', ',', '"',
    'é', '𝄞',
];
const REALS: [f64; 10] = [
    -0.0,
    f64::NAN,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::MAX,
    f64::MIN_POSITIVE,
    1e-9,
    -1e-9,
    1e10,
    1e19,
];
const LONGEST_STRING: usize = 120;

/// Whether a string names no host and no file outside the working folder.
pub fn is_harmless(text: &str) -> bool {
    static HARMFUL: LazyLock<Regex> = LazyLock::new(|| {
        let path = r"^\s*[/~]|^[a-z]:[/\\]|^\\\\|(^|[/\\])\.\.($|[/\\])|:/";
        let host = r"localhost|\d+\.\d+\.\d+\.\d+|\[[0-9a-f:]*::|\w\.(com|org|net|io|edu|gov|local|internal)\b";
        Regex::new(&format!("(?i-u){path}|{host}")).expect("the pattern is valid")
    });
    let is_plain = |byte: u8| !matches!(byte, b'/' | b'\\' | b'.' | b':' | b'~' | b'h' | b'H');
    text.bytes().all(is_plain) || !HARMFUL.is_match(text)
}

/// The literals of some code.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    whole: Vec<i64>,
    reals: Vec<f64>,
    texts: Vec<Arc<str>>,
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

fn whole(literal: &Literal) -> Option<i64> {
    match *literal {
        Literal::Byte(value) => Some(value.into()),
        Literal::Short(value) => Some(value.into()),
        Literal::Char(value) => Some(value.into()),
        Literal::Int(value) => Some(value.into()),
        Literal::Long(value) => Some(value),
        _ => None,
    }
}

fn real(literal: &Literal) -> Option<f64> {
    match *literal {
        Literal::Float(bits) => Some(f32::from_bits(bits).into()),
        Literal::Double(bits) => Some(f64::from_bits(bits)),
        _ => whole(literal).map(|value| value as f64),
    }
}

fn from_whole(scalar: Scalar, value: i64) -> Literal {
    match scalar {
        Scalar::Byte => Literal::Byte(value as i8),
        Scalar::Short => Literal::Short(value as i16),
        Scalar::Char => Literal::Char(value as u16),
        Scalar::Int => Literal::Int(value as i32),
        Scalar::Long => Literal::Long(value),
        _ => from_real(scalar, value as f64),
    }
}

/// Every NaN becomes the one that source code can name.
fn from_real(scalar: Scalar, value: f64) -> Literal {
    let value = if value.is_nan() { f64::NAN } else { value };
    match scalar {
        Scalar::Float => Literal::Float((value as f32).to_bits()),
        _ => Literal::Double(value.to_bits()),
    }
}

/// A literal as a value of a primitive type, if it is one or is a number that converts.
pub fn convert(literal: &Literal, to: Scalar) -> Option<Literal> {
    match (literal, to) {
        (Literal::Boolean(_), Scalar::Boolean) => Some(literal.clone()),
        (Literal::Int(value), Scalar::Boolean) => Some(Literal::Boolean(*value != 0)),
        (_, Scalar::Float | Scalar::Double) => real(literal).map(|value| from_real(to, value)),
        (_, Scalar::Boolean | Scalar::String | Scalar::Class) => None,
        _ => whole(literal).map(|value| from_whole(to, value)),
    }
}

/// The neighbours of a literal, and the ends of its type's range.
pub fn boundaries(literal: &Literal) -> Vec<Literal> {
    let (least, most) = match literal {
        Literal::Boolean(value) => return vec![Literal::Boolean(!value)],
        Literal::String(_) => return vec![Literal::Null, Literal::String("".into())],
        Literal::Byte(_) => (i8::MIN.into(), i8::MAX.into()),
        Literal::Short(_) => (i16::MIN.into(), i16::MAX.into()),
        Literal::Char(_) => (0, u16::MAX.into()),
        Literal::Int(_) => (i32::MIN.into(), i32::MAX.into()),
        _ => (i64::MIN, i64::MAX),
    };
    match (test::scalar(literal), whole(literal), real(literal)) {
        (Some(scalar), Some(value), _) => {
            let values = [
                least,
                most,
                0,
                -1,
                value.wrapping_sub(1),
                value.wrapping_add(1),
            ];
            values.map(|value| from_whole(scalar, value)).into()
        }
        (Some(scalar), _, Some(value)) => {
            let values = [f64::NAN, f64::INFINITY, 0.0, -0.0, -1e-9, -value];
            values.map(|value| from_real(scalar, value)).into()
        }
        _ => Vec::new(),
    }
}

/// Draws literals.
pub struct Values<'a> {
    pub rng: &'a mut Random,
    /// The constants of ever wider stretches of the source.
    pub sources: &'a [&'a Vocabulary],
    /// The literals and results that the test has already.
    pub present: &'a Vocabulary,
    /// The strings that the program has given.
    pub outputs: &'a Vocabulary,
}

impl Values<'_> {
    fn percent(&mut self) -> u32 {
        self.rng.random_range(0..100)
    }

    /// One of a source's constants, the nearer sources more often.
    fn constant<T: Clone>(&mut self, list: impl Fn(&Vocabulary) -> &Vec<T>) -> Option<T> {
        let mut chosen = None;
        for source in self.sources {
            chosen = list(source).choose(self.rng).or(chosen);
            if chosen.is_some() && self.percent() < 55 {
                break;
            }
        }
        chosen.cloned()
    }

    /// A new literal. There is none for a class.
    pub fn fresh(&mut self, scalar: Scalar) -> Literal {
        match scalar {
            Scalar::Boolean => Literal::Boolean(self.rng.random()),
            Scalar::Char => Literal::Char(self.letter() as u16),
            Scalar::Float | Scalar::Double => from_real(scalar, self.real()),
            Scalar::String => harmless(self.text()),
            Scalar::Class => Literal::Null,
            _ => from_whole(scalar, self.whole(scalar)),
        }
    }

    /// A literal near this one.
    pub fn near(&mut self, literal: &Literal, scalar: Scalar) -> Literal {
        match (literal, whole(literal), real(literal)) {
            (Literal::Boolean(value), ..) => Literal::Boolean(!value),
            (Literal::String(text), ..) => harmless(self.edit(text)),
            (_, Some(value), _) => from_whole(scalar, self.nudge(value)),
            (.., Some(value)) => {
                let step = [1.0, 0.5, 0.1, 0.001, 1e-6][self.rng.random_range(0..5)];
                let moved = [value + step, value - step, -value, value * 2.0, value / 2.0];
                from_real(scalar, moved[self.rng.random_range(0..5)])
            }
            _ => self.fresh(scalar),
        }
    }

    fn nudge(&mut self, value: i64) -> i64 {
        match self.percent() {
            0..25 => value.wrapping_add(1),
            25..50 => value.wrapping_sub(1),
            50..70 => value.wrapping_add(self.rng.random_range(-10..=10)),
            70..78 => value.wrapping_neg(),
            78..86 => value.wrapping_mul(2),
            86..93 => value / 2,
            _ => value.wrapping_add(self.whole(Scalar::Int)),
        }
    }

    fn whole(&mut self, scalar: Scalar) -> i64 {
        let known = match self.percent() {
            0..22 => self.constant(|source| &source.whole),
            22..26 => self.constant(|source| &source.reals).map(|it| it as i64),
            26..42 => self.present.whole.choose(self.rng).copied(),
            _ => None,
        };
        if let Some(known) = known {
            return if self.percent() < 55 {
                known
            } else {
                self.nudge(known)
            };
        }
        let largest = if scalar == Scalar::Long {
            i64::MAX
        } else {
            i32::MAX.into()
        };
        match self.percent() {
            0..35 => self.rng.random_range(0..4),
            35..60 => self.rng.random_range(0..12),
            60..68 => self.rng.random_range(-5..0),
            68..83 => self.rng.random_range(10..120),
            83..90 => self.rng.random_range(100..4000),
            90..93 => self.rng.random_range(-200..0),
            93..97 => [largest, !largest, largest - 1, -largest][self.rng.random_range(0..4)],
            _ => self.rng.random_range(-largest..largest) >> self.rng.random_range(0..16),
        }
    }

    fn real(&mut self) -> f64 {
        let known = match self.percent() {
            0..12 => self.constant(|source| &source.reals),
            12..28 => self.present.reals.choose(self.rng).copied(),
            28..34 => REALS.choose(self.rng).copied(),
            _ => None,
        };
        let value = known.unwrap_or_else(|| self.whole(Scalar::Int) as f64);
        match self.percent() {
            0..12 => -value,
            12..22 => value + 0.5,
            22..36 => (value * 100.0 + f64::from(self.rng.random_range(-99..100))) / 100.0,
            _ => value,
        }
    }

    fn letter(&mut self) -> char {
        let text = match self.percent() {
            0..40 => self.constant(|source| &source.texts),
            40..60 => self.present.texts.choose(self.rng).cloned(),
            _ => None,
        };
        let letters: Vec<_> = text.iter().flat_map(|text| text.chars()).collect();
        let letter = letters.choose(self.rng).or(LETTERS.choose(self.rng));
        letter.copied().unwrap_or(' ')
    }

    fn word(&mut self) -> String {
        let known = match self.percent() {
            // The long ones are mostly messages, which no input is compared with.
            0..30 => {
                let drawn = (0..2).filter_map(|_| self.constant(|source| &source.texts));
                drawn.min_by_key(|text| text.len() > 12)
            }
            30..60 => self.present.texts.choose(self.rng).cloned(),
            60..67 => return self.whole(Scalar::Int).to_string(),
            67..75 => return self.letter().into(),
            _ => None,
        };
        let word = known.as_deref().or(WORDS.choose(self.rng).copied());
        word.unwrap_or_default().to_owned()
    }

    /// A short constant, such as the prefix or the separator that a parser looks for.
    fn sign(&mut self) -> String {
        let short = (0..4).find_map(|_| {
            self.constant(|source| &source.texts)
                .filter(|text| text.len() <= 2)
        });
        short.map_or_else(|| " ".to_owned(), |text| text.to_string())
    }

    fn text(&mut self) -> String {
        match self.percent() {
            0..8 => self
                .outputs
                .texts
                .choose(self.rng)
                .map_or_else(String::new, |it| it.to_string()),
            8..50 => self.word(),
            50..68 => self.sign() + &self.word(),
            68..75 => self.sign() + &self.word() + &self.sign() + &self.word(),
            75..80 => self.word() + &self.word(),
            80..88 => {
                let (count, sign) = (self.rng.random_range(2..6), self.sign());
                Vec::from_iter((0..count).map(|_| self.word())).join(&sign)
            }
            88..93 => (0..self.rng.random_range(1..7))
                .map(|_| self.letter())
                .collect(),
            _ => {
                let word = self.word();
                self.edit(&word)
            }
        }
    }

    fn edit(&mut self, text: &str) -> String {
        let places: Vec<_> = text
            .char_indices()
            .map(|(at, _)| at)
            .chain([text.len()])
            .collect();
        let at = self.rng.random_range(0..places.len());
        let (before, after) = text.split_at(places[at]);
        let rest = &text[places[(at + 1).min(places.len() - 1)]..];
        // A string with several words is most likely read word by word.
        let has_words = text.split(|it: char| !it.is_alphanumeric()).count() > 2;
        let by_word = has_words && self.percent() < 40;
        match if by_word { 99 } else { self.percent() } {
            0..12 => format!("{before}{}{after}", self.letter()),
            12..24 => format!("{before}{}{rest}", self.letter()),
            24..34 => format!("{before}{rest}"),
            34..42 => before.to_owned(),
            42..48 => after.to_owned(),
            48..56 => self.sign() + text,
            56..62 => text.to_owned() + &self.sign(),
            62..72 => text.to_owned() + &self.sign() + &self.word(),
            72..80 => format!("{before}{}{after}", self.word()),
            80..83 => text.repeat(2),
            83..85 => text.to_uppercase(),
            85..87 => text.to_lowercase(),
            _ => {
                // The run of digits or of letters around the place becomes another.
                let start = before.trim_end_matches(char::is_alphanumeric);
                let end = after.trim_start_matches(char::is_alphanumeric);
                match text[start.len()..text.len() - end.len()].parse::<i64>() {
                    Ok(_) => format!("{start}{}{end}", self.whole(Scalar::Int)),
                    Err(_) => format!("{start}{}{end}", self.word()),
                }
            }
        }
    }
}

fn harmless(text: String) -> Literal {
    let is_usable = text.len() <= LONGEST_STRING && is_harmless(&text);
    Literal::String(if is_usable { text.into() } else { "a".into() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_string_that_names_a_host_or_a_path_outside_is_not_harmless() {
        for text in [
            "/",
            "/data/x",
            " /x",
            "~/x",
            "../x",
            "a/../../x",
            "..",
            "C:\\x",
            "file:/x",
            "scheme://host",
            "LocalHost",
            "192.0.2.1",
            "example.org",
            "[2001:db8::1]",
        ] {
            assert!(!is_harmless(text), "{text}");
        }
        for text in ["", "1/2", "a.b", "wait...", "--size=1.5", "high", "é"] {
            assert!(is_harmless(text), "{text}");
        }
    }

    #[test]
    fn a_literal_is_read_with_its_escapes() {
        let text = unquote(r#""a\n\"\u00e9\\""#);
        assert_eq!(text.as_deref(), Some("a\n\"é\\"));
        assert_eq!(unquote("NAME"), None);
        assert_eq!(unquote("\"\"\"\n  block\"\"\""), None);
    }
}
