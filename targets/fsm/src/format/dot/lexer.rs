//! The tokens of Graphviz's DOT language.

use std::borrow::Cow;

use crate::format::Problem;

/// How an identifier was written, which decides how a label is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quoting {
    Bare,
    Quoted,
    Html,
}

/// An identifier without its delimiters. Only `\"` and line continuations are resolved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Id<'a> {
    pub text: Cow<'a, str>,
    pub quoting: Quoting,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Id(Id<'a>),
    /// A keyword, in lower case.
    Keyword(&'static str),
    Symbol(&'static str),
    End,
}

impl Token<'_> {
    /// The token as an error message names it.
    pub fn describe(&self) -> String {
        match self {
            Token::Id(id) => format!("`{}`", id.text.chars().take(40).collect::<String>()),
            Token::Keyword(word) => format!("the keyword `{word}`"),
            Token::Symbol(symbol) => format!("`{symbol}`"),
            Token::End => "the end of the file".to_owned(),
        }
    }
}

pub(super) const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
const SYMBOLS: [&str; 11] = ["->", "--", "{", "}", "[", "]", "=", ";", ",", ":", "+"];

pub(super) struct Lexer<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Lexer {
            rest: text,
            line: 1,
        }
    }

    /// The next token and the line where it starts.
    pub fn token(&mut self) -> Result<(Token<'a>, usize), Problem> {
        self.skip_blanks()?;
        let line = self.line;
        let token = match self.rest.chars().next() {
            None => Token::End,
            Some('"') => Token::Id(self.quoted()?),
            Some('<') => Token::Id(self.html()?),
            Some(first) => match SYMBOLS.into_iter().find(|s| self.rest.starts_with(s)) {
                Some(symbol) => {
                    self.take(symbol.len());
                    Token::Symbol(symbol)
                }
                None => self.bare(first)?,
            },
        };
        Ok((token, line))
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        taken
    }

    fn skip_blanks(&mut self) -> Result<(), Problem> {
        loop {
            self.take(self.rest.len() - self.rest.trim_start().len());
            if self.rest.starts_with("//") || self.rest.starts_with('#') {
                self.take(self.rest.find('\n').unwrap_or(self.rest.len()));
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                let length = comment.find("*/").ok_or_else(|| self.unclosed("comment"))?;
                self.take(length + "/**/".len());
            } else {
                return Ok(());
            }
        }
    }

    fn unclosed(&self, what: &str) -> Problem {
        Problem::at(
            self.line,
            format!("the {what} that starts here is never closed"),
        )
    }

    fn quoted(&mut self) -> Result<Id<'a>, Problem> {
        let bytes = self.rest.as_bytes();
        let mut end = 1;
        loop {
            match bytes.get(end) {
                None => return Err(self.unclosed("quoted text")),
                Some(b'"') => break,
                Some(b'\\') => end += 2,
                Some(_) => end += 1,
            }
        }
        let inner = &self.take(end + 1)[1..end];
        let text = if inner.contains('\\') {
            Cow::Owned(resolve_quotes(inner))
        } else {
            Cow::Borrowed(inner)
        };
        Ok(Id {
            text,
            quoting: Quoting::Quoted,
        })
    }

    fn html(&mut self) -> Result<Id<'a>, Problem> {
        let mut depth = 0usize;
        let end = self.rest.bytes().position(|byte| {
            match byte {
                b'<' => depth += 1,
                b'>' => depth -= 1,
                _ => {}
            }
            depth == 0
        });
        let end = end.ok_or_else(|| self.unclosed("HTML label"))?;
        Ok(Id {
            text: self.take(end + 1)[1..end].into(),
            quoting: Quoting::Html,
        })
    }

    /// A name or a numeral. Graphviz would split `1a` and `s.1` in two; they are refused instead.
    fn bare(&mut self, first: char) -> Result<Token<'a>, Problem> {
        let in_name =
            |c: char| c.is_ascii_alphanumeric() || c == '_' || !(c.is_ascii() || c.is_whitespace());
        let sign = usize::from(first == '-');
        let unsigned = &self.rest[sign..];
        let unsigned = &unsigned[..unsigned
            .find(|c| !in_name(c) && c != '.')
            .unwrap_or(unsigned.len())];
        let is_numeral = unsigned
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'.')
            && unsigned.parse::<f64>().is_ok();
        let is_name = in_name(first) && !first.is_ascii_digit() && !unsigned.contains('.');
        let word = self.take((sign + unsigned.len()).max(first.len_utf8()));
        if !is_numeral && !is_name {
            let message = format!("`{}` needs double quotes around it", word.escape_debug());
            return Err(Problem::at(self.line, message));
        }
        Ok(
            match KEYWORDS
                .into_iter()
                .find(|keyword| keyword.eq_ignore_ascii_case(word))
            {
                Some(keyword) => Token::Keyword(keyword),
                None => Token::Id(Id {
                    text: word.into(),
                    quoting: Quoting::Bare,
                }),
            },
        )
    }
}

/// Resolves `\"` and drops escaped line ends. Other escapes belong to the label, and stay.
fn resolve_quotes(quoted: &str) -> String {
    let mut text = String::with_capacity(quoted.len());
    let mut characters = quoted.chars();
    while let Some(character) = characters.next() {
        if character != '\\' {
            text.push(character);
            continue;
        }
        match characters.next() {
            Some('"') => text.push('"'),
            Some('\n') | None => {}
            Some(other) => text.extend(['\\', other]),
        }
    }
    text
}
