//! Chooses literals: constants of the source and their neighbours, boundaries, and what a test has.

use super::Random;
use super::api::Scalar;
use super::literal::{from_real, from_whole, is_harmless, real, whole};
use super::sequence::Literal;
use super::vocabulary::{LONGEST_STRING, Vocabulary};
use rand::RngExt;
use rand::seq::IndexedRandom;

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
