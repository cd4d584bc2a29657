//! The dialects of labels, and how names are escaped in them.
//!
//! A label is split first and unescaped after, so a separator written as a character entity is
//! text. Graphviz draws entities as their characters, in plain labels too.

use std::borrow::Cow;
use std::fmt::Write;

use super::lexer::{Id, Quoting};

/// What a label says about one transition, still escaped.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Entry {
    /// `input / output`, or the input alone in a Moore machine.
    Text(String),
    /// An input and an output that markup keeps apart.
    Pair(String, String),
}

/// The transitions of an edge's label: one for each line, table row or `|`-separated input.
pub(super) fn entries(label: &Id) -> Vec<Entry> {
    let lines = lines(label);
    let is_table =
        label.quoting == Quoting::Html && label.text.to_ascii_lowercase().contains("<td");
    match &lines[..] {
        [inputs, output]
            if label.quoting == Quoting::Html && !is_table && !inputs.contains('/') =>
        {
            inputs
                .split('|')
                .map(|input| Entry::Pair(input.to_owned(), output.clone()))
                .collect()
        }
        _ if is_table => lines.iter().map(|row| table_row(row)).collect(),
        _ => lines.into_iter().map(Entry::Text).collect(),
    }
}

/// Marks the end of a table cell in a line. No label can hold it.
const CELL_END: char = '\0';

fn table_row(row: &str) -> Entry {
    let cells: Vec<&str> = row
        .trim()
        .trim_end_matches(CELL_END)
        .split(CELL_END)
        .map(str::trim)
        .collect();
    match cells[..] {
        [input, "/"] => Entry::Pair(input.to_owned(), String::new()),
        [input, "/", output] | [input, output] => Entry::Pair(input.to_owned(), output.to_owned()),
        _ => Entry::Text(cells.join(" ")),
    }
}

/// The output in a Moore state's label: `s|o`, `{ s | o }`, `s / o`, or `s` above `o`.
pub(super) fn state_output(label: &Id) -> Option<String> {
    let text = lines(label).join("\n").replace(CELL_END, "\n");
    let text = text.trim();
    let text = text
        .strip_prefix('{')
        .and_then(|inner| inner.strip_suffix('}'))
        .unwrap_or(text);
    let (_, output) = ["|", " / ", "/", "\n"]
        .iter()
        .find_map(|separator| text.split_once(separator))?;
    Some(decode(output.trim()).into_owned())
}

/// The label's lines that are not blank, with markup and backslash escapes resolved.
fn lines(label: &Id) -> Vec<String> {
    let text = match label.quoting {
        Quoting::Html => without_markup(&label.text).into(),
        _ => without_backslashes(&label.text),
    };
    text.lines()
        .filter(|line| !line.trim().is_empty())
        .map(str::to_owned)
        .collect()
}

fn without_markup(html: &str) -> String {
    let mut text = String::new();
    for piece in html.split_inclusive('>') {
        let (before, tag) = piece.split_once('<').unwrap_or((piece, ""));
        text.push_str(&before.replace('\n', " "));
        let tag = tag.trim_start().to_ascii_lowercase();
        if tag.starts_with("br") || tag.starts_with("/tr") {
            text.push('\n');
        } else if tag.starts_with("/td") {
            text.push(CELL_END);
        }
    }
    text
}

/// Resolves `\\` and the line breaks `\n`, `\l` and `\r`. Any other backslash is text.
pub(super) fn without_backslashes(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let break_lines = |piece: &str| {
        piece
            .replace("\\n", "\n")
            .replace("\\l", "\n")
            .replace("\\r", "\n")
    };
    text.split("\\\\")
        .map(break_lines)
        .collect::<Vec<_>>()
        .join("\\")
        .into()
}

/// Resolves character entities. An ampersand that starts none is text.
pub(super) fn decode(text: &str) -> Cow<'_, str> {
    let Some((start, rest)) = text.split_once('&') else {
        return text.into();
    };
    let mut decoded = start.to_owned();
    for piece in rest.split('&') {
        let known = piece
            .split_once(';')
            .and_then(|(name, rest)| Some((entity(name)?, rest)));
        let (character, rest) = known.unwrap_or(('&', piece));
        decoded.push(character);
        decoded.push_str(rest);
    }
    decoded.into()
}

fn entity(name: &str) -> Option<char> {
    match name {
        "amp" => Some('&'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        "quot" => Some('"'),
        "apos" => Some('\''),
        "nbsp" => Some('\u{a0}'),
        _ => {
            let digits = name.strip_prefix('#')?;
            let code = match digits.strip_prefix(['x', 'X']) {
                Some(hexadecimal) => u32::from_str_radix(hexadecimal, 16),
                None => digits.parse(),
            };
            char::from_u32(code.ok()?)
        }
    }
}

/// A name as it stands between double quotes, where the `separators` would split it.
pub(super) fn escape(name: &str, separators: &str) -> String {
    let mut text = String::with_capacity(name.len());
    for (position, character) in name.char_indices() {
        let at_an_end = position == 0 || position + character.len_utf8() == name.len();
        match character {
            '"' | '\\' => text.extend(['\\', character]),
            '&' if name[position..].contains(';') => text.push_str("&amp;"),
            _ if character.is_control()
                || separators.contains(character)
                || (at_an_end && character.is_whitespace()) =>
            {
                let _ = write!(text, "&#{};", u32::from(character));
            }
            _ => text.push(character),
        }
    }
    text
}
