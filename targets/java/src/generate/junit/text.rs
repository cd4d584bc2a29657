//! Literals and comments, in which any text stays text.

use crate::generate::sequence::Literal;
use std::fmt::Write;

/// A literal as source code. `class` spells a class from its binary name.
pub fn literal(literal: &Literal, class: &mut dyn FnMut(&str) -> String) -> String {
    let mut real = |kind: &str, value: f64, digits: String| match value {
        f64::INFINITY => class(kind) + ".POSITIVE_INFINITY",
        f64::NEG_INFINITY => class(kind) + ".NEGATIVE_INFINITY",
        _ if value.is_nan() => class(kind) + ".NaN",
        _ => digits,
    };
    match *literal {
        Literal::Null => "null".to_owned(),
        Literal::Boolean(value) => value.to_string(),
        Literal::Byte(value) => format!("(byte) {value}"),
        Literal::Short(value) => format!("(short) {value}"),
        Literal::Char(unit) => quoted([unit], '\''),
        Literal::Int(value) => value.to_string(),
        Literal::Long(value) => format!("{value}L"),
        Literal::Float(bits) => {
            let value = f32::from_bits(bits);
            real("java.lang.Float", value.into(), format!("{value:?}f"))
        }
        Literal::Double(bits) => {
            let value = f64::from_bits(bits);
            real("java.lang.Double", value, format!("{value:?}"))
        }
        Literal::String(ref text) => string(text),
        Literal::Class(ref name) => class(name) + ".class",
    }
}

pub fn string(text: &str) -> String {
    quoted(text.encode_utf16(), '"')
}

/// javac reads `\u` escapes before it looks for the end of a literal, so they are for plain letters only.
fn quoted(units: impl IntoIterator<Item = u16>, quote: char) -> String {
    let mut text = String::from(quote);
    for unit in units {
        match char::from_u32(unit.into()) {
            Some('\n') => text.push_str("\\n"),
            Some('\r') => text.push_str("\\r"),
            Some('\t') => text.push_str("\\t"),
            Some(letter) if letter == quote || letter == '\\' => text.extend(['\\', letter]),
            Some(letter @ ' '..='~') => text.push(letter),
            _ => write!(text, "\\u{unit:04x}").expect("a string takes any text"),
        }
    }
    text + &quote.to_string()
}

/// The lines of a comment. Where a backslash could start an escape, each is doubled, and so cannot.
pub fn comment(text: &str) -> impl Iterator<Item = String> + '_ {
    text.lines().flat_map(|line| line.split('\r')).map(|line| {
        let is_plain = line.is_ascii() && !line.contains("\\u");
        let line = if is_plain {
            line.to_owned()
        } else {
            line.replace('\\', "\\\\")
        };
        let line = line.replace(char::is_control, " ");
        format!("// {line}").trim_end().to_owned()
    })
}

/// The comment that opens a source file, with its line end, if it is a licence.
pub fn licence(source: &str) -> Option<String> {
    let source = source.trim_start_matches('\u{feff}').trim_start();
    let lines: Vec<_> = match source.strip_prefix("/*") {
        Some(rest) => source[..rest.find("*/")? + 4].lines().collect(),
        None => (source.lines().take_while(|line| line.starts_with("//"))).collect(),
    };
    let comment = lines.join("\n") + "\n";
    let words = comment.to_lowercase();
    // An escape or a lone carriage return could end the comment early, and so could escaping what follows a backslash.
    let is_plain = !comment.contains(['\\', '\r']);
    (is_plain && (words.contains("licen") || words.contains("copyright"))).then(|| ascii(&comment))
}

/// Source code with escapes for all that is not ASCII.
pub fn ascii(source: &str) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii() => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    if source.is_ascii() {
        return source.to_owned();
    }
    source.encode_utf16().map(escape).collect()
}

pub fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    let first = letters.next().map(|first| first.to_ascii_uppercase());
    first.into_iter().chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_can_end_its_literal_or_its_comment() {
        assert_eq!(
            string("\\u0022\"\n\0é𝄞"),
            r#""\\u0022\"\n\u0000\u00e9\ud834\udd1e""#
        );
        let lines: Vec<_> = comment("a \\u000a b */\r\nc\rd \\é")
            .map(|it| ascii(&it))
            .collect();
        assert_eq!(lines, [r"// a \\u000a b */", "// c", r"// d \\\u00e9"]);
    }

    #[test]
    fn a_licence_is_copied_and_no_other_comment() {
        for (source, copied) in [
            (
                "\u{feff}\n/* MIT License\r\n */ package a; /* b */",
                Some("/* MIT License\n */\n"),
            ),
            (
                "// Copyright é\n// A\npackage a;\n// B",
                Some("// Copyright \\u00e9\n// A\n"),
            ),
            ("/** A parser. */ class A {}", None),
            ("package a; /* License */", None),
            (r"/* License \u002a/ class A {} /* */", None),
        ] {
            assert_eq!(licence(source).as_deref(), copied);
        }
    }

    #[test]
    fn every_number_is_spelled_with_its_type() {
        for (value, text) in [
            (Literal::Long(i64::MIN), "-9223372036854775808L"),
            (Literal::Byte(-1), "(byte) -1"),
            (Literal::Char(39), r"'\''"),
            (Literal::Float(0.1f32.to_bits()), "0.1f"),
            (Literal::Double((-0.0f64).to_bits()), "-0.0"),
            (Literal::Double(1e300f64.to_bits()), "1e300"),
            (Literal::Double(f64::NAN.to_bits()), "java.lang.Double.NaN"),
        ] {
            assert_eq!(literal(&value, &mut str::to_owned), text);
        }
    }
}
