//! A definition-use pair, for people and for files.

use super::graph::{Edge, Graph};
use crate::syntax::{File, Kind, NodeId, Program, Role};
use homhunt_search::MarkId;
use std::collections::BTreeMap;
use std::fmt;

/// A place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Position {
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}.{}", self.line, self.column)
    }
}

/// A definition of a variable, and a use that a definition-clear path leads to from it.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Pair {
    /// The file, from the project's folder, with `/`.
    pub path: String,
    /// The variable's name, with `this.` before that of a field.
    pub variable: String,
    /// Where the definition names the variable, or `None` for the value that it has on entry.
    pub definition: Option<Position>,
    /// Where it is read.
    #[serde(rename = "use")]
    pub used: Position,
    /// For a p-use, the edge out of its decision: `true`, `false`, `case-N` or `no-case`.
    pub edge: Option<String>,
    #[serde(skip)]
    pub(super) mark: MarkId,
}

impl Pair {
    /// Its file, variable, definition, use and edge, such as `src/Mid.java:x:entry:7.13:true`.
    pub fn id(&self) -> String {
        let definition = self.definition.map_or("entry".into(), |at| at.to_string());
        let edge = self
            .edge
            .as_ref()
            .map_or(String::new(), |edge| format!(":{edge}"));
        format!(
            "{}:{}:{definition}:{}{edge}",
            self.path, self.variable, self.used
        )
    }
}

/// The pairs of a function, whose uses have their marks from these on.
pub(super) fn list(
    program: &Program,
    file: &File,
    graph: &Graph,
    marks: &BTreeMap<NodeId, u32>,
) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for (&name, found) in &graph.uses {
        let variable = &graph.variables[found.variable];
        let declared = &program.variables[variable.symbol];
        let position = |id| position(file, id, &declared.name);
        let mut edges: Vec<_> = graph
            .edges(found)
            .iter()
            .zip(1..)
            .map(label)
            .map(Some)
            .collect();
        if edges.is_empty() {
            edges.push(None);
        }
        for &number in &found.reaching {
            pairs.extend(edges.iter().enumerate().map(|(rank, edge)| Pair {
                path: file.path.clone(),
                variable: format!(
                    "{}{}",
                    if declared.field { "this." } else { "" },
                    declared.name
                ),
                definition: variable.definitions[number].map(position),
                used: position(name),
                edge: edge.clone(),
                mark: MarkId(marks[&name] + (number * edges.len() + rank) as u32),
            }));
        }
    }
    pairs
}

fn label((edge, rank): (&Edge, usize)) -> String {
    match edge {
        Edge::True => "true".into(),
        Edge::False => "false".into(),
        Edge::Case(_) => format!("case-{rank}"),
        Edge::NoCase => "no-case".into(),
    }
}

/// Where a use, a declaration or an assignment names its variable.
fn position(file: &File, id: NodeId, name: &str) -> Position {
    let node = &file[id];
    let offset = match node.kind {
        Kind::Name => node.start,
        Kind::Variable => {
            let end = file
                .child(id, Role::Value)
                .map_or(node.end, |value| file[value].start);
            node.start + file.text[node.start..end].rfind(name).unwrap_or(0)
        }
        _ => file[file.inside_parentheses(node.children[0])].start,
    };
    let (line, column) = file.position(offset);
    Position { line, column }
}
