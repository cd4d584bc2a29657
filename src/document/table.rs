//! A table, for a terminal, a spreadsheet, a paper or a page.

use super::Cell;
use super::escape::{html, latex};
use crate::files::csv_cell;
use crate::text::printable;
use itertools::Itertools;
use serde_json::Value;

/// The key of a column of remarks on the row's name.
const REMARKS: &str = "remarks";
/// The longest heading that LaTeX gets on one line.
const ONE_LINE: usize = 8;

#[derive(Clone, Debug)]
pub struct Table {
    caption: String,
    /// Each column's key for programs, and its heading for people.
    columns: Vec<(String, String)>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(caption: impl Into<String>, columns: &[(&str, &str)]) -> Self {
        let columns = columns
            .iter()
            .map(|&(key, heading)| (key.into(), heading.into()))
            .collect();
        Self {
            caption: caption.into(),
            columns,
            rows: Vec::new(),
        }
    }

    /// Adds a column on the right, before any row is added.
    pub fn column(&mut self, key: impl Into<String>, heading: impl Into<String>) {
        self.columns.push((key.into(), heading.into()));
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let cells = cells.into_iter().collect_vec();
        assert_eq!(
            cells.len(),
            self.columns.len(),
            "a row has a cell for each column"
        );
        self.rows.push(cells);
    }

    fn is_numeric(&self, column: usize) -> bool {
        !self
            .rows
            .iter()
            .any(|row| matches!(row[column], Cell::Text(_)))
    }

    /// An object for each row.
    pub fn json(&self) -> Value {
        let keys = || self.columns.iter().map(|(key, _)| key.clone());
        let object = |row: &Vec<Cell>| keys().zip(row.iter().map(Cell::value)).collect::<Value>();
        self.rows.iter().map(object).collect()
    }

    /// The caption and aligned columns.
    pub fn terminal(&self) -> String {
        let mut lines = vec![String::new(); self.rows.len() + 1];
        for column in self.filled() {
            let cells = self.rows.iter().map(|row| row[column].shown());
            let texts = std::iter::once(self.columns[column].1.clone())
                .chain(cells)
                .map(|text| printable(&text))
                .collect_vec();
            let width = texts
                .iter()
                .map(|text| text.chars().count())
                .max()
                .unwrap_or(0);
            let numeric = self.is_numeric(column);
            for (line, text) in lines.iter_mut().zip(texts) {
                *line += &if numeric {
                    format!("  {text:>width$}")
                } else {
                    format!("  {text:width$}")
                };
            }
        }
        format!(
            "{}\n{}",
            printable(&self.caption),
            lines.iter().map(|line| line.trim_end()).join("\n")
        )
    }

    pub fn csv(&self) -> String {
        const INFALLIBLE: &str = "rows of one length always go into memory";
        let mut writer = csv::Writer::from_writer(Vec::new());
        let keys = self
            .columns
            .iter()
            .map(|(key, _)| csv_cell(&key.as_str().into()));
        writer.write_record(keys).expect(INFALLIBLE);
        for row in &self.rows {
            writer
                .write_record(row.iter().map(|cell| csv_cell(&cell.value())))
                .expect(INFALLIBLE);
        }
        String::from_utf8_lossy(&writer.into_inner().expect(INFALLIBLE)).into_owned()
    }

    /// The columns that people see: those with something in them.
    fn filled(&self) -> Vec<usize> {
        let is_filled = |&column: &usize| {
            self.rows.is_empty() || self.rows.iter().any(|row| !row[column].shown().is_empty())
        };
        (0..self.columns.len()).filter(is_filled).collect()
    }

    /// A `tabular` for the booktabs package, with the caption in a comment. To fit a paper, long headings
    /// take two lines and remarks stand below the rows.
    pub fn latex(&self) -> String {
        let (remarks, columns): (Vec<usize>, Vec<usize>) = self
            .filled()
            .iter()
            .partition(|&&at| self.columns[at].0 == REMARKS);
        let side = |&column: &usize| if self.is_numeric(column) { 'r' } else { 'l' };
        let heading = |column: &usize| {
            let text = &self.columns[*column].1;
            let breaks = text.match_indices([' ', '-']).map(|(at, _)| at + 1);
            match breaks
                .min_by_key(|at| at.abs_diff(text.len() / 2))
                .filter(|_| text.len() > ONE_LINE)
            {
                Some(at) => format!(
                    "\\shortstack[{}]{{{}\\\\{}}}",
                    side(column),
                    latex(text[..at].trim_end()),
                    latex(&text[at..])
                ),
                None => latex(text),
            }
        };
        let row = |row: &Vec<Cell>| {
            columns
                .iter()
                .map(|&at| latex(&row[at].shown()))
                .join(" & ")
                + " \\\\\n"
        };
        let note = |row: &Vec<Cell>| {
            let remark = Some(row[*remarks.first()?].shown()).filter(|it| !it.is_empty())?;
            let name = row
                .iter()
                .find(|cell| matches!(cell, Cell::Text(_)))?
                .shown();
            let text = latex(&format!("{name} ({remark})"));
            Some(format!(
                "\\multicolumn{{{}}}{{l}}{{\\footnotesize {text}}} \\\\\n",
                columns.len()
            ))
        };
        format!(
            "% {}\n\\begin{{tabular}}{{{}}}\n\\toprule\n{} \\\\\n\\midrule\n{}\\bottomrule\n{}\\end{{tabular}}\n",
            latex(&self.caption),
            columns.iter().map(side).collect::<String>(),
            columns.iter().map(heading).join(" & "),
            self.rows.iter().map(row).collect::<String>(),
            self.rows
                .iter()
                .filter_map(note)
                .unique()
                .collect::<String>()
        )
    }

    pub fn html(&self) -> String {
        let columns = self.filled();
        let heading = |&column: &usize| {
            let class = if self.is_numeric(column) {
                " class=\"number\""
            } else {
                ""
            };
            format!("<th{class}>{}</th>", html(&self.columns[column].1))
        };
        let cell = |cell: &Cell| match cell.value() {
            Value::Number(value) => format!(
                "<td class=\"number\" data-value=\"{value}\">{}</td>",
                html(&cell.shown())
            ),
            _ => format!("<td>{}</td>", html(&cell.shown())),
        };
        let row = |row: &Vec<Cell>| {
            format!(
                "<tr>{}</tr>\n",
                columns.iter().map(|&at| cell(&row[at])).join("")
            )
        };
        format!(
            "<p class=\"caption\">{}</p>\n<div class=\"scroll\"><table><thead><tr>{}</tr></thead><tbody>\n{}</tbody></table></div>\n",
            html(&self.caption),
            columns.iter().map(heading).join(""),
            self.rows.iter().map(row).join("")
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(name: &str) -> Table {
        let mut table = Table::new(
            "Caption",
            &[("name", "Name"), ("mean", "Mean"), ("none", "None")],
        );
        table.row([name.into(), 1234.5678.into(), Cell::Empty]);
        table.row(["b".into(), Cell::Share(0.99999), Cell::Empty]);
        table
    }

    #[test]
    fn people_get_rounded_numbers_and_programs_exact_ones() {
        assert_eq!(
            table("a").terminal(),
            "Caption\n  Name    Mean\n  a      1,235\n  b     99.99%"
        );
        assert_eq!(
            table("a").csv(),
            "name,mean,none\na,1234.5678,\nb,0.99999,\n"
        );
        assert_eq!(table("a").json()[1]["mean"], 0.99999);
    }

    #[test]
    fn a_table_for_a_paper_is_narrow_and_evenly_rounded() {
        let columns = [
            ("name", "Name"),
            ("mean", "Mean found"),
            ("share", "Share"),
            ("none", "None"),
            ("remarks", "Remarks"),
        ];
        let mut table = Table::new("C", &columns);
        table.row([
            "a".into(),
            Cell::Mean(1234.56),
            Cell::Share(2.0 / 3.0),
            Cell::Empty,
            "stalled".into(),
        ]);
        table.row([
            "b".into(),
            Cell::Mean(3.0),
            Cell::Share(1e-9),
            Cell::Empty,
            "".into(),
        ]);
        let expected = r"% C
\begin{tabular}{lrr}
\toprule
Name & \shortstack[r]{Mean\\found} & Share \\
\midrule
a & 1,234.6 & 66.67\% \\
b & 3.0 & 0.01\% \\
\bottomrule
\multicolumn{3}{l}{\footnotesize a (stalled)} \\
\end{tabular}
";
        assert_eq!(table.latex(), expected);
    }

    #[test]
    fn a_users_text_stays_text() {
        assert!(table("=1+1,\"x\"").csv().contains("\n\"'=1+1,\"\"x\"\"\","));
        assert!(
            table("<b>&\"")
                .html()
                .contains("<td>&lt;b&gt;&amp;&quot;</td>")
        );
        assert!(
            table("[a]_\\x--%\n")
                .latex()
                .contains("\n{[}a]\\_\\textbackslash{}x-{}-\\%\\textbackslash{}n & ")
        );
        assert!(!table("\u{1b}[2J").terminal().contains('\u{1b}'));
    }
}
