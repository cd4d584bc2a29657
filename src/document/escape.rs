//! Keeping users' text as text.

use crate::text::printable;

/// Text for HTML or SVG, within an element or a quoted attribute.
pub fn html(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// Text for a cell of a LaTeX table.
pub fn latex(text: &str) -> String {
    let mut escaped = String::new();
    let text = printable(text);
    for (at, letter) in text.char_indices() {
        match letter {
            '\\' => escaped += "\\textbackslash{}",
            '~' => escaped += "\\textasciitilde{}",
            '^' => escaped += "\\textasciicircum{}",
            '<' => escaped += "\\textless{}",
            '>' => escaped += "\\textgreater{}",
            '|' => escaped += "\\textbar{}",
            '`' => escaped += "\\textasciigrave{}",
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => escaped.extend(['\\', letter]),
            // At the start of a row, these would be options of the `\\` before it.
            '[' | '*' => escaped.extend(['{', letter, '}']),
            // Two would join into a dash.
            '-' if text[at + 1..].starts_with('-') => escaped += "-{}",
            _ => escaped.push(letter),
        }
    }
    escaped
}
