//! Numbers, names and paths as a terminal shows them.

use anstyle::{AnsiColor, Style};
use std::path::Path;

/// The style of a heading.
pub const BOLD: Style = Style::new().bold();

/// A count with its thousands apart.
pub fn count(number: impl TryInto<u64>) -> String {
    indicatif::HumanCount(number.try_into().unwrap_or(u64::MAX)).to_string()
}

/// A count with its noun, whose plural ends in `s`.
pub fn counted(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!(
        "{} {noun}{}",
        count(number),
        if number == 1 { "" } else { "s" }
    )
}

/// A share as a percentage. Only the whole shows as 100%, and only nothing as 0%.
pub fn percent(share: Option<f64>) -> String {
    share.map_or("n/a".into(), |share| {
        let is_part = 0.0 < share && share < 1.0;
        format!(
            "{:.2}%",
            100.0
                * if is_part {
                    share.clamp(0.0001, 0.9999)
                } else {
                    share
                }
        )
    })
}

/// A user's text on one line, with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let shown = |letter: char| {
        if letter.is_control() {
            letter.escape_default().to_string()
        } else {
            letter.to_string()
        }
    };
    text.chars().map(shown).collect()
}

/// As [`printable`], keeping lines and tabs.
pub fn printable_lines(text: &str) -> String {
    let line = |line: &str| {
        line.split('\t')
            .map(printable)
            .collect::<Vec<_>>()
            .join("\t")
    };
    text.lines().map(line).collect::<Vec<_>>().join("\n")
}

/// A user's text on one line, cut to about a width.
pub fn brief(text: &str, width: usize) -> String {
    let text = printable(&text.split_whitespace().collect::<Vec<_>>().join(" "));
    match text.char_indices().nth(width) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

/// A path as a shell takes it.
pub fn quoted(path: &Path) -> String {
    shell_words::quote(&path.to_string_lossy()).into_owned()
}

/// A diff in colour.
pub fn coloured(diff: &str) -> String {
    let line = |line: &str| {
        let style = match line.bytes().next() {
            Some(b'-') => AnsiColor::Red.on_default(),
            Some(b'+') => AnsiColor::Green.on_default(),
            Some(b'@') => AnsiColor::Cyan.on_default(),
            _ => Style::new(),
        };
        format!("{style}{line}{style:#}\n")
    };
    printable_lines(diff).lines().map(line).collect()
}
