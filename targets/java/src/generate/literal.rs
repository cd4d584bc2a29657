//! Literals as numbers, their boundaries, and the strings that no test may hold.

use super::api::Scalar;
use super::sequence::Literal;
use super::test;
use regex::Regex;
use std::sync::LazyLock;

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

pub fn whole(literal: &Literal) -> Option<i64> {
    match *literal {
        Literal::Byte(value) => Some(value.into()),
        Literal::Short(value) => Some(value.into()),
        Literal::Char(value) => Some(value.into()),
        Literal::Int(value) => Some(value.into()),
        Literal::Long(value) => Some(value),
        _ => None,
    }
}

pub fn real(literal: &Literal) -> Option<f64> {
    match *literal {
        Literal::Float(bits) => Some(f32::from_bits(bits).into()),
        Literal::Double(bits) => Some(f64::from_bits(bits)),
        _ => whole(literal).map(|value| value as f64),
    }
}

pub fn from_whole(scalar: Scalar, value: i64) -> Literal {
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
pub fn from_real(scalar: Scalar, value: f64) -> Literal {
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
}
