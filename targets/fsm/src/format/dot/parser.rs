//! Graphviz's grammar (<https://graphviz.org/doc/info/lang.html>): text in, nodes and edges out.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::lexer::{Id, Lexer, Quoting, Token};
use crate::format::{MAX_CELLS, Problem};

/// Subgraphs are parsed by recursion, so their depth is bounded.
const MAX_DEPTH: usize = 100;

/// The attributes that say something about a machine. The rest only affect drawing.
#[derive(Clone, Debug, Default)]
pub(super) struct Attributes<'a> {
    pub label: Option<Id<'a>>,
    pub red: bool,
    pub invisible: bool,
}

impl<'a> Attributes<'a> {
    fn set(&mut self, list: &[(Id<'a>, Id<'a>)]) {
        for (key, value) in list {
            match key.text.to_ascii_lowercase().as_str() {
                "label" => self.label = Some(value.clone()),
                "color" => self.red = value.text.eq_ignore_ascii_case("red"),
                "style" => self.invisible = value.text.contains("invis"),
                _ => {}
            }
        }
    }
}

#[derive(Debug)]
pub(super) struct Node<'a> {
    pub id: Cow<'a, str>,
    pub attributes: Attributes<'a>,
    pub line: usize,
}

#[derive(Debug)]
pub(super) struct Edge<'a> {
    pub tail: usize,
    pub head: usize,
    pub attributes: Attributes<'a>,
    pub line: usize,
}

/// A directed graph with its subgraphs flattened. Nodes are in the order first named.
#[derive(Debug, Default)]
pub(super) struct Graph<'a> {
    pub strict: bool,
    pub nodes: Vec<Node<'a>>,
    pub edges: Vec<Edge<'a>>,
    pub attributes: FxHashMap<Cow<'a, str>, Cow<'a, str>>,
}

/// What `node [...]` and `edge [...]` have set in the current subgraph.
#[derive(Clone, Default)]
struct Scope<'a> {
    node: Attributes<'a>,
    edge: Attributes<'a>,
    depth: usize,
}

pub(super) fn parse(text: &str) -> Result<Graph<'_>, Problem> {
    let mut lexer = Lexer::new(text);
    let (token, line) = lexer.token()?;
    let mut parser = Parser {
        lexer,
        token,
        line,
        graph: Graph::default(),
        numbers: FxHashMap::default(),
    };
    parser.file()?;
    Ok(parser.graph)
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    token: Token<'a>,
    line: usize,
    graph: Graph<'a>,
    numbers: FxHashMap<Cow<'a, str>, usize>,
}

impl<'a> Parser<'a> {
    fn advance(&mut self) -> Result<Token<'a>, Problem> {
        let (next, line) = self.lexer.token()?;
        self.line = line;
        Ok(std::mem::replace(&mut self.token, next))
    }

    /// Consumes the given symbol or keyword if it comes next.
    fn accept(&mut self, wanted: &str) -> Result<bool, Problem> {
        let found = matches!(self.token, Token::Symbol(s) | Token::Keyword(s) if s == wanted);
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    fn expect(&mut self, wanted: &str) -> Result<(), Problem> {
        if self.accept(wanted)? {
            Ok(())
        } else {
            Err(self.unexpected(&format!("`{wanted}`")))
        }
    }

    fn unexpected(&self, wanted: &str) -> Problem {
        Problem::at(
            self.line,
            format!("expected {wanted}, found {}", self.token.describe()),
        )
    }

    fn id(&mut self, what: &str) -> Result<Id<'a>, Problem> {
        let mut id = self.single_id(what)?;
        while id.quoting == Quoting::Quoted && self.accept("+")? {
            let more = self.single_id("quoted text after `+`")?;
            id.text.to_mut().push_str(&more.text);
        }
        Ok(id)
    }

    fn single_id(&mut self, what: &str) -> Result<Id<'a>, Problem> {
        let Token::Id(id) = self.token.clone() else {
            return Err(self.unexpected(what));
        };
        self.advance()?;
        Ok(id)
    }

    fn file(&mut self) -> Result<(), Problem> {
        self.graph.strict = self.accept("strict")?;
        self.expect("digraph")?;
        self.body(Scope::default())?;
        self.accept(";")?;
        match self.token {
            Token::End => Ok(()),
            _ => Err(self.unexpected("nothing after the graph's closing `}`")),
        }
    }

    /// An optional name and a block of statements. Returns the nodes named in it.
    fn body(&mut self, mut scope: Scope<'a>) -> Result<Vec<usize>, Problem> {
        if scope.depth > MAX_DEPTH {
            return Err(Problem::at(
                self.line,
                format!("subgraphs nest over {MAX_DEPTH} deep"),
            ));
        }
        if matches!(self.token, Token::Id(_)) {
            self.id("a name")?;
        }
        self.expect("{")?;
        let mut members = Vec::new();
        while !self.accept("}")? {
            if !self.accept(";")? {
                self.statement(&mut scope, &mut members)?;
            }
        }
        members.sort_unstable();
        members.dedup();
        Ok(members)
    }

    fn statement(
        &mut self,
        scope: &mut Scope<'a>,
        members: &mut Vec<usize>,
    ) -> Result<(), Problem> {
        let line = self.line;
        if self.accept("node")? {
            scope.node.set(&self.attributes()?);
        } else if self.accept("edge")? {
            scope.edge.set(&self.attributes()?);
        } else if self.accept("graph")? {
            let list = self.attributes()?;
            self.graph
                .attributes
                .extend(list.into_iter().map(|(key, value)| (key.text, value.text)));
        } else if self.at_subgraph() {
            let nodes = self.operand(scope)?;
            self.edges_from(nodes, line, scope, members)?;
        } else {
            let id = self.id("a state, an edge or `}`")?;
            if self.accept("=")? {
                let value = self.id("a value after `=`")?;
                self.graph.attributes.insert(id.text, value.text);
                return Ok(());
            }
            let nodes = self.nodes(id, line, scope)?;
            if self.token != Token::Symbol("->") {
                let list = self.attributes()?;
                for &node in &nodes {
                    self.graph.nodes[node].attributes.set(&list);
                }
            }
            self.edges_from(nodes, line, scope, members)?;
        }
        Ok(())
    }

    /// The rest of a chain `tails -> a -> {b c} [attributes]`, which may be empty.
    fn edges_from(
        &mut self,
        mut tails: Vec<usize>,
        line: usize,
        scope: &Scope<'a>,
        members: &mut Vec<usize>,
    ) -> Result<(), Problem> {
        let first = self.graph.edges.len();
        members.extend(&tails);
        while self.accept("->")? {
            let heads = self.operand(scope)?;
            if self.graph.edges.len() + tails.len() * heads.len() > MAX_CELLS {
                return Err(Problem::at(
                    line,
                    format!("the graph has over {MAX_CELLS} edges"),
                ));
            }
            for &tail in &tails {
                let edge = |&head| Edge {
                    tail,
                    head,
                    attributes: scope.edge.clone(),
                    line,
                };
                self.graph.edges.extend(heads.iter().map(edge));
            }
            members.extend(&heads);
            tails = heads;
        }
        let list = self.attributes()?;
        for edge in &mut self.graph.edges[first..] {
            edge.attributes.set(&list);
        }
        Ok(())
    }

    fn at_subgraph(&self) -> bool {
        matches!(self.token, Token::Keyword("subgraph") | Token::Symbol("{"))
    }

    fn operand(&mut self, scope: &Scope<'a>) -> Result<Vec<usize>, Problem> {
        if self.at_subgraph() {
            self.accept("subgraph")?;
            return self.body(Scope {
                depth: scope.depth + 1,
                ..scope.clone()
            });
        }
        let line = self.line;
        let id = self.id("a state after `->`")?;
        self.nodes(id, line, scope)
    }

    /// A list `a:port, b, c` whose first name has been read.
    fn nodes(
        &mut self,
        mut id: Id<'a>,
        line: usize,
        scope: &Scope<'a>,
    ) -> Result<Vec<usize>, Problem> {
        let mut nodes = Vec::new();
        loop {
            let known = &mut self.graph.nodes;
            nodes.push(*self.numbers.entry(id.text).or_insert_with_key(|id| {
                known.push(Node {
                    id: id.clone(),
                    attributes: scope.node.clone(),
                    line,
                });
                known.len() - 1
            }));
            while self.accept(":")? {
                self.id("a port after `:`")?;
            }
            if !self.accept(",")? {
                return Ok(nodes);
            }
            id = self.id("a state after `,`")?;
        }
    }

    fn attributes(&mut self) -> Result<Vec<(Id<'a>, Id<'a>)>, Problem> {
        let mut list = Vec::new();
        while self.accept("[")? {
            while !self.accept("]")? {
                let key = self.id("an attribute or `]`")?;
                self.expect("=")?;
                list.push((key, self.id("a value after `=`")?));
                while self.accept(",")? || self.accept(";")? {}
            }
        }
        Ok(list)
    }
}
