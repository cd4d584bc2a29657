//! The program as javac read it: a typed syntax tree for each file to mutate.

mod meaning;
mod node;
mod token;
mod types;

pub use meaning::Meaning;
pub use node::{Kind, Node, NodeId, Role, Variable};
pub use token::{Binary, Precedence, Unary};
pub use types::{Primitive, Type};

use rustc_hash::FxHashMap;
use serde::Deserialize;
use std::ops::{Index, Range};

/// The helper's report: the nodes of each file, with spans in UTF-16 units.
#[derive(Debug, Deserialize)]
pub struct Facts {
    files: Vec<Vec<Node>>,
    variables: Vec<Variable>,
    weaving: Option<Weaving>,
}

/// What else matters in a program that ajc compiles.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Weaving {
    /// Strings are joined by calls of `StringBuilder`, which are join points.
    pub concatenates_by_calls: bool,
    /// Aspects that were not read apply as well.
    pub has_libraries: bool,
}

/// The files to mutate.
#[derive(Debug)]
pub struct Program {
    pub files: Vec<File>,
    pub variables: Vec<Variable>,
    pub weaving: Option<Weaving>,
}

impl Program {
    /// Joins the facts to the `(path, text)` of each file that they are about.
    pub fn new(facts: Facts, sources: impl IntoIterator<Item = (String, String)>) -> Self {
        let files = facts.files.into_iter().zip(sources);
        let mut program = Self {
            files: files
                .map(|(nodes, (path, text))| File::new(path, text, nodes))
                .collect(),
            variables: facts.variables,
            weaving: facts.weaving,
        };
        for file in &program.files {
            file.find_captures(&mut program.variables);
        }
        program
    }

    /// Whether a node holds a pattern that declares a variable.
    pub fn binds(&self, file: &File, id: NodeId) -> bool {
        let mut declarations = file
            .subtree(id)
            .filter(|&inner| file[inner].kind == Kind::Variable);
        declarations.any(|inner| {
            self.variable(&file[inner])
                .is_some_and(|variable| variable.binding)
        })
    }

    /// The variable that a node names or declares.
    pub fn variable(&self, node: &Node) -> Option<&Variable> {
        node.variable.map(|index| &self.variables[index])
    }
}

/// One source file and its tree.
#[derive(Debug)]
pub struct File {
    /// The path from the project's root, with `/`.
    pub path: String,
    pub text: String,
    /// It is read only for its aspects' sake, and has no FOMs.
    pub spared: bool,
    nodes: Vec<Node>,
    line_starts: Vec<usize>,
}

impl Index<NodeId> for File {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }
}

/// For each UTF-16 offset in a text, and for its end, the offset in bytes.
pub fn byte_offsets(text: &str) -> Vec<usize> {
    text.char_indices()
        .flat_map(|(at, letter)| std::iter::repeat_n(at, letter.len_utf16()))
        .chain([text.len()])
        .collect()
}

impl File {
    pub const ROOT: NodeId = NodeId(0);

    fn new(path: String, text: String, mut nodes: Vec<Node>) -> Self {
        let bytes = byte_offsets(&text);
        for node in &mut nodes {
            (node.start, node.end) = (bytes[node.start], bytes[node.end]);
        }
        nodes[0].end = text.len();
        for index in (0..nodes.len()).rev() {
            let mut children = std::mem::take(&mut nodes[index].children);
            children.sort_by_key(|child| (nodes[child.0 as usize].start, *child));
            // The variables of `int a, b;` all start at the type.
            for pair in children.windows(2) {
                let end = nodes[pair[0].0 as usize].end;
                let next = &mut nodes[pair[1].0 as usize];
                next.start = next.start.max(end).min(next.end);
            }
            let ends = children.iter().map(|child| nodes[child.0 as usize].after);
            nodes[index].after = ends.max().unwrap_or(NodeId(index as u32 + 1));
            nodes[index].children = children;
            if index > 0 {
                let parent = nodes[index].parent.0 as usize;
                nodes[parent].children.push(NodeId(index as u32));
            }
        }
        let line_ends = text.match_indices(['\n', '\r']).map(|(at, _)| at + 1);
        let line_ends = line_ends.filter(|&end| !text[end - 1..].starts_with("\r\n"));
        let line_starts = [0].into_iter().chain(line_ends).collect();
        Self {
            path,
            text,
            spared: false,
            nodes,
            line_starts,
        }
    }

    fn find_captures(&self, variables: &mut [Variable]) {
        let scope = |id| {
            self.ancestors(id).find(|&outer| {
                let node = &self[outer];
                node.kind.is_function() || node.kind == Kind::Class || node.role == Role::Guard
            })
        };
        let mut declared_in = FxHashMap::default();
        for id in self.subtree(Self::ROOT) {
            let Some(index) = self[id].variable.filter(|&index| !variables[index].field) else {
                continue;
            };
            if self[id].kind == Kind::Variable {
                declared_in.insert(index, scope(id));
            } else if declared_in
                .get(&index)
                .is_some_and(|&home| home != scope(id))
            {
                variables[index].captured = true;
            }
        }
    }

    pub fn source(&self, id: NodeId) -> &str {
        &self.text[self[id].start..self[id].end]
    }

    pub fn parent(&self, id: NodeId) -> &Node {
        &self[self[id].parent]
    }

    /// A node, then its parent, and so on, without the file itself.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(Some(id), |&id| Some(self[id].parent))
            .take_while(|&id| id != Self::ROOT)
    }

    pub fn range(&self, id: NodeId) -> Range<NodeId> {
        id..self[id].after
    }

    /// A node and everything in it.
    pub fn subtree(&self, id: NodeId) -> impl Iterator<Item = NodeId> + use<> {
        (id.0..self[id].after.0).map(NodeId)
    }

    /// The first child in a role.
    pub fn child(&self, id: NodeId, role: Role) -> Option<NodeId> {
        self[id]
            .children
            .iter()
            .copied()
            .find(|&child| self[child].role == role)
    }

    /// The outermost of the parentheses around a node, or else the node.
    pub fn outside_parentheses(&self, mut id: NodeId) -> NodeId {
        while self.parent(id).kind == Kind::Parenthesized {
            id = self[id].parent;
        }
        id
    }

    /// What is left of a node without its parentheses.
    pub fn inside_parentheses(&self, mut id: NodeId) -> NodeId {
        while let (Kind::Parenthesized, &[inner]) = (self[id].kind, &self[id].children[..]) {
            id = inner;
        }
        id
    }

    /// The outermost method, field or initialiser that holds a node.
    pub fn member(&self, id: NodeId) -> NodeId {
        let members = self
            .ancestors(id)
            .filter(|&outer| self[outer].kind != Kind::Class);
        members.last().unwrap_or(id)
    }

    /// The innermost method, constructor or lambda that holds a node.
    pub fn function(&self, id: NodeId) -> Option<NodeId> {
        self.ancestors(id)
            .find(|&outer| self[outer].kind.is_function())
    }

    /// The statement, switch or function that a jump leaves or repeats. A `throw` has none.
    pub fn jump_target(&self, jump: NodeId) -> Option<NodeId> {
        let (kind, label) = (self[jump].kind, &self[jump].label);
        let labels = |id| {
            let outer = self.ancestors(self[id].parent);
            outer.take_while(|&outer| self[outer].kind == Kind::LabeledStatement)
        };
        self.ancestors(self[jump].parent)
            .find(|&id| match (kind, label) {
                (Kind::Return, _) => self[id].kind.is_function(),
                (Kind::Yield, _) => self[id].kind == Kind::SwitchExpression,
                (Kind::Break, None) => self[id].kind.is_loop() || self[id].kind == Kind::Switch,
                (Kind::Break, _) => self[id].label == *label,
                (Kind::Continue, None) => self[id].kind.is_loop(),
                (Kind::Continue, _) => {
                    self[id].kind.is_loop() && labels(id).any(|outer| self[outer].label == *label)
                }
                _ => false,
            })
    }

    /// Whether a node is `a` or `a.b.c`, which can be repeated without running anything twice.
    pub fn is_variable(&self, id: NodeId) -> bool {
        self.subtree(id).all(|inner| self[inner].kind == Kind::Name)
    }

    /// Whether a node is the variable that an assignment, `++` or `--` changes.
    pub fn is_written(&self, id: NodeId) -> bool {
        let outer = self.outside_parentheses(id);
        self[outer].role == Role::Assigned || self.parent(outer).unary.is_some_and(Unary::steps)
    }

    /// Whether an expression stands as a statement, so that its value is thrown away.
    pub fn is_unused(&self, id: NodeId) -> bool {
        let parent = self.parent(id);
        parent.kind == Kind::ExpressionStatement
            || (parent.kind == Kind::LambdaExpression && parent.expects == Type::Void)
    }

    /// Whether a node compares numbers. `==` between two boxes compares references.
    pub fn compares_numbers(&self, id: NodeId) -> bool {
        let types = || self[id].children.iter().map(|&operand| self[operand].ty);
        match self[id].binary {
            Some(Binary::EqualTo | Binary::NotEqualTo) => {
                types().all(Type::is_numeric) && types().any(Type::is_primitive)
            }
            operator => operator.is_some_and(Binary::compares),
        }
    }

    /// The span of the operator between two operands, past blanks and comments.
    pub fn operator_span(&self, id: NodeId) -> Option<Range<usize>> {
        let (operator, &[left, right]) = (self[id].binary?, &self[id].children[..]) else {
            return None;
        };
        let mut gap = self.text[self[left].end..self[right].start].trim_start();
        loop {
            gap = match gap.get(..2) {
                // A pointcut in an annotation may be in several strings.
                _ if gap.starts_with(['"', '+']) && self[id].kind == Kind::Junction => {
                    gap[1..].trim_start()
                }
                Some("//") => gap.split_once(['\n', '\r'])?.1.trim_start(),
                Some("/*") => gap[2..].split_once("*/")?.1.trim_start(),
                _ => break,
            };
        }
        let start = self[right].start - gap.len();
        gap.starts_with(operator.symbol())
            .then(|| start..start + operator.symbol().len())
    }

    /// The line and column of a byte, both from 1. A column counts characters.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let line = self.line_starts.partition_point(|&start| start <= offset);
        (
            line,
            self.text[self.line_starts[line - 1]..offset]
                .chars()
                .count()
                + 1,
        )
    }
}
