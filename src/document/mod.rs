//! Results as a document: one HTML page, with each table also as CSV and LaTeX and each figure as SVG.

mod cell;
mod escape;
pub mod figure;
mod table;

pub use cell::Cell;
pub use figure::Figure;
pub use table::Table;

use crate::files::write_unsynced;
use anyhow::Result;
use escape::html;
use serde::Serialize;
use std::fmt::Write;
use std::path::{Path, PathBuf};

/// The page's name in its folder.
pub const PAGE: &str = "report.html";

/// A page under construction. All text given to it is shown as text.
pub struct Document {
    title: String,
    body: String,
    chapters: Vec<String>,
    /// What the names of the files of this chapter start with.
    prefix: String,
    tables: Vec<(String, String)>,
    figures: Vec<(String, String)>,
}

/// The files of a saved document.
#[derive(Debug, Serialize)]
pub struct Saved {
    pub report: PathBuf,
    pub tables: Vec<PathBuf>,
    pub figures: Vec<PathBuf>,
}

impl Document {
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            body: String::new(),
            chapters: Vec::new(),
            prefix: String::new(),
            tables: Vec::new(),
            figures: Vec::new(),
        }
    }

    /// Starts a part that the contents link to. Its files' names start with `prefix`.
    pub fn chapter(&mut self, heading: &str, prefix: &str) {
        self.chapters.push(html(heading));
        self.prefix = prefix.into();
        let _ = writeln!(
            self.body,
            "<h2 id=\"part-{}\">{}</h2>",
            self.chapters.len(),
            html(heading)
        );
    }

    pub fn heading(&mut self, heading: &str) {
        let _ = writeln!(self.body, "<h3>{}</h3>", html(heading));
    }

    pub fn text(&mut self, text: &str) {
        let _ = writeln!(self.body, "<p>{}</p>", html(text));
    }

    /// Something that a reader must know before trusting the numbers.
    pub fn note(&mut self, text: &str) {
        let _ = writeln!(self.body, "<p class=\"note\">Note: {}</p>", html(text));
    }

    pub fn table(&mut self, name: &str, table: &Table) {
        self.body += &table.html();
        self.tables
            .push((format!("{}{name}.tex", self.prefix), table.latex()));
        self.data(name, table);
    }

    /// A table that is only for programs: it gets a CSV file, and is not on the page.
    pub fn data(&mut self, name: &str, table: &Table) {
        self.tables
            .push((format!("{}{name}.csv", self.prefix), table.csv()));
    }

    pub fn figure(&mut self, name: &str, figure: &Figure) {
        if matches!(&figure.plot, figure::Plot::Bars(bars) if bars.is_empty()) {
            return;
        }
        let svg = figure.svg();
        let _ = writeln!(
            self.body,
            "<figure>{svg}<figcaption>{}</figcaption></figure>",
            html(&figure.caption)
        );
        self.figures
            .push((format!("{}{name}.svg", self.prefix), svg));
    }

    /// A list of mutants, which the page's script shows a few at a time.
    pub fn mutants(&mut self, listing: &impl Serialize) -> Result<()> {
        // Only `<` can end a script element, and in JSON it occurs only within strings.
        let json = serde_json::to_string(listing)?.replace('<', "\\u003c");
        let _ = writeln!(
            self.body,
            "<div class=\"mutants\"><script type=\"application/json\">{json}</script>\
             <noscript>This list needs JavaScript.</noscript></div>"
        );
        Ok(())
    }

    /// Writes the page, `tables/` and `figures/`, in place of those of an earlier report.
    pub fn save(&self, folder: &Path) -> Result<Saved> {
        let write = |path: PathBuf, text: &str| {
            let parent = path.parent().unwrap_or(folder);
            crate::files::create_folder(parent)?;
            write_unsynced(&path, |out| Ok(out.write_all(text.as_bytes())?))?;
            Ok(path)
        };
        let write_all = |subfolder: &str, files: &[(String, String)]| {
            let each = files
                .iter()
                .map(|(name, text)| write(folder.join(subfolder).join(name), text));
            each.collect::<Result<Vec<_>>>()
        };
        Ok(Saved {
            tables: write_all("tables", &self.tables)?,
            figures: write_all("figures", &self.figures)?,
            report: write(folder.join(PAGE), &self.page())?,
        })
    }

    fn page(&self) -> String {
        let link = |(heading, number): (&String, usize)| {
            format!("<a href=\"#part-{number}\">{heading}</a>")
        };
        let links: String = self.chapters.iter().zip(1..).map(link).collect();
        format!(
            include_str!("page.html"),
            title = html(&self.title),
            style = include_str!("page.css"),
            links = links,
            body = self.body,
            version = env!("CARGO_PKG_VERSION"),
            script = include_str!("page.js"),
        )
    }
}
