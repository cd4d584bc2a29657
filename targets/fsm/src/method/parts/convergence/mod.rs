//! A growing suite, and what it proves: the prefix tree, with convergent words merged.
//!
//! Two words converge when they reach the same state in every implementation that passes the suite
//! and has no more states than allowed. What follows one of them then says as much about the
//! other, so a word may be appended wherever that is cheapest. With no merges this is the suite's
//! prefix tree.

mod cursor;
mod separation;

use homhunt_search::dense_id;

use super::{Job, Word, into_suite};
use crate::method::MethodError;
use crate::{InputId, StateId, Suite};

dense_id! {
    /// A prefix of a test. The root of a class of convergent prefixes stands for the class.
    Node
}

const NO_NODE: Node = Node(u32::MAX);
const NO_TEST: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Entry {
    state: StateId,
    /// The node before it in the prefix tree, and the input from there.
    parent: Node,
    input: InputId,
    depth: u32,
    /// Towards the root of its class.
    merged_into: Node,
    first_child: Node,
    next_sibling: Node,
    /// The first of the tests that end in the class.
    first_end: u32,
}

struct Test {
    inputs: Word,
    /// The next test that ends in the same class.
    next_end: u32,
}

pub(in crate::method) struct Graph<'a> {
    pub job: &'a Job<'a>,
    entries: Vec<Entry>,
    /// For each state, the class that is taken to be that state.
    basis: Vec<Node>,
    /// The children of the basis by state and input, as they have too many for a list.
    rows: Vec<Node>,
    tests: Vec<Test>,
    symbols: usize,
    /// Whether the suite tells all the basis apart, as it must before any merge.
    pub basis_apart: bool,
}

impl<'a> Graph<'a> {
    /// The empty word.
    pub const ROOT: Node = Node(0);

    /// An empty suite with no basis.
    pub fn new(job: &'a Job<'a>) -> Self {
        let mut graph = Self {
            job,
            entries: Vec::new(),
            basis: vec![NO_NODE; job.spec.len()],
            rows: vec![NO_NODE; job.spec.len() * job.spec.inputs().len()],
            tests: Vec::new(),
            symbols: 0,
            basis_apart: false,
        };
        graph.push(job.spec.initial(), NO_NODE, InputId(0), 0);
        graph
    }

    /// The state cover as a suite, and as the basis.
    pub fn with_cover(job: &'a Job<'a>) -> Result<Self, MethodError> {
        let mut graph = Self::new(job);
        graph.make_basis(Self::ROOT);
        for (state, input, _) in job.spec.transitions() {
            if job.spec.in_cover(state, input) {
                let node = graph.ensure(graph.basis(state), &[input])?;
                graph.make_basis(node);
            }
        }
        Ok(graph)
    }

    /// Takes a class to be its state.
    pub fn make_basis(&mut self, node: Node) {
        for (input, child) in self.children(node).collect::<Vec<_>>() {
            let cell = self.cell(node, input);
            self.rows[cell] = child;
        }
        self.basis[self.entries[node.index()].state.index()] = node;
    }

    pub fn basis(&self, state: StateId) -> Node {
        self.basis[state.index()]
    }

    #[inline]
    pub fn is_basis(&self, node: Node) -> bool {
        self.basis(self.state(node)) == node
    }

    #[inline]
    pub fn state(&self, node: Node) -> StateId {
        self.entries[node.index()].state
    }

    /// The length of a word in a class.
    pub fn depth(&self, node: Node) -> usize {
        self.entries[node.index()].depth as usize
    }

    pub fn symbols(&self) -> usize {
        self.symbols
    }

    /// Every node, parents before their children.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node> + use<> {
        Node::all(self.entries.len())
    }

    /// The class of a node.
    #[inline]
    pub fn class(&self, mut node: Node) -> Node {
        while self.entries[node.index()].merged_into != NO_NODE {
            node = self.entries[node.index()].merged_into;
        }
        node
    }

    /// The inputs that the suite applies to a class, and the classes that they lead to.
    pub fn children(&self, node: Node) -> impl Iterator<Item = (InputId, Node)> {
        let listed = |node: Node| (node != NO_NODE).then_some(node);
        let first = listed(self.entries[node.index()].first_child);
        std::iter::successors(first, move |child| {
            listed(self.entries[child.index()].next_sibling)
        })
        .map(|child| (self.entries[child.index()].input, self.class(child)))
    }

    #[inline]
    pub fn child(&self, node: Node, input: InputId) -> Option<Node> {
        if self.is_basis(node) {
            return self.basis_child(self.state(node), input);
        }
        Some(self.children(node).find(|child| child.0 == input)?.1)
    }

    #[inline]
    pub fn basis_child(&self, state: StateId, input: InputId) -> Option<Node> {
        let child = self.rows[state.index() * self.job.spec.inputs().len() + input.index()];
        (child != NO_NODE).then(|| self.class(child))
    }

    /// Whether a transition is known to lead from the basis to the basis.
    #[inline]
    pub fn is_verified(&self, state: StateId, input: InputId) -> bool {
        self.basis_child(state, input)
            .is_some_and(|child| self.is_basis(child))
    }

    /// Whether some test ends in a class, and so can go on from it for nothing.
    #[inline]
    pub fn has_end(&self, node: Node) -> bool {
        self.entries[node.index()].first_end != NO_TEST
    }

    /// Appends a word to a test that ends in a class, or else to a new test that does.
    pub fn append(&mut self, from: Node, word: &[InputId]) -> Result<Node, MethodError> {
        if !self.has_end(from) {
            let mut inputs = Word::new();
            let mut entry = self.entries[from.index()];
            while entry.parent != NO_NODE {
                inputs.push(entry.input);
                entry = self.entries[entry.parent.index()];
            }
            inputs.reverse();
            self.symbols += inputs.len();
            self.tests.push(Test {
                inputs,
                next_end: NO_TEST,
            });
            self.put_end(from, self.tests.len() - 1);
        }
        self.symbols += word.len();
        self.job.options.admit(self.symbols)?;
        let test = self.take_end(from);
        self.tests[test].inputs.extend_from_slice(word);
        let mut node = from;
        for &input in word {
            node = self.child(node, input).unwrap_or_else(|| {
                let Entry { state, depth, .. } = self.entries[node.index()];
                let target = self.job.spec.step(state, input).target;
                let child = self.push(target, node, input, depth + 1);
                self.link(node, child);
                child
            });
        }
        self.put_end(node, test);
        Ok(node)
    }

    /// Records that a class converges with the basis, and so do their common extensions.
    pub fn merge(&mut self, node: Node) {
        let mut pairs = vec![(node, self.basis(self.state(node)))];
        while let Some((a, b)) = pairs.pop() {
            let (a, b) = (self.class(a), self.class(b));
            if a == b {
                continue;
            }
            let (gone, kept) = if self.is_basis(a) { (b, a) } else { (a, b) };
            self.entries[gone.index()].merged_into = kept;
            self.bypass(gone, kept);
            while self.has_end(gone) {
                let test = self.take_end(gone);
                self.put_end(kept, test);
            }
            let mut child = self.entries[gone.index()].first_child;
            while child != NO_NODE {
                let entry = self.entries[child.index()];
                match self.child(kept, entry.input) {
                    Some(twin) => pairs.push((child, twin)),
                    None => self.link(kept, child),
                }
                child = entry.next_sibling;
            }
        }
    }

    pub fn into_suite(self) -> Suite {
        into_suite(self.tests.into_iter().map(|test| test.inputs).collect())
    }

    fn push(&mut self, state: StateId, parent: Node, input: InputId, depth: u32) -> Node {
        self.entries.push(Entry {
            state,
            parent,
            input,
            depth,
            merged_into: NO_NODE,
            first_child: NO_NODE,
            next_sibling: NO_NODE,
            first_end: NO_TEST,
        });
        Node::at(self.entries.len() - 1)
    }

    /// Points a row straight at the class of a merged node. Walks over verified transitions then
    /// stay within the basis, which fits the processor's cache where the whole graph does not.
    fn bypass(&mut self, gone: Node, kept: Node) {
        let Entry { parent, input, .. } = self.entries[gone.index()];
        if parent != NO_NODE && self.is_basis(self.class(parent)) {
            let cell = self.cell(parent, input);
            if self.rows[cell] == gone {
                self.rows[cell] = kept;
            }
        }
    }

    fn cell(&self, node: Node, input: InputId) -> usize {
        self.state(node).index() * self.job.spec.inputs().len() + input.index()
    }

    fn link(&mut self, node: Node, child: Node) {
        let first = std::mem::replace(&mut self.entries[node.index()].first_child, child);
        self.entries[child.index()].next_sibling = first;
        if self.is_basis(node) {
            let cell = self.cell(node, self.entries[child.index()].input);
            self.rows[cell] = child;
        }
    }

    fn take_end(&mut self, node: Node) -> usize {
        let test = self.entries[node.index()].first_end as usize;
        self.entries[node.index()].first_end = self.tests[test].next_end;
        test
    }

    fn put_end(&mut self, node: Node, test: usize) {
        let first = &mut self.entries[node.index()].first_end;
        self.tests[test].next_end = std::mem::replace(first, test as u32);
    }
}
