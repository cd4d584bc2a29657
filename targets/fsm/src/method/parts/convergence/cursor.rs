//! Where in the graph tests end, and what it costs to apply a word from there.

use super::{Entry, Graph, Node};
use crate::method::MethodError;
use crate::method::parts::Word;
use crate::{InputId, StateId};

/// A place in the graph or beyond it, and the cheapest way to make a test end there.
#[derive(Clone, Copy)]
pub(in crate::method) struct Cursor {
    /// The class, while the suite covers the way here.
    pub node: Option<Node>,
    pub state: StateId,
    /// The symbols that it takes to make a test end here.
    pub debt: usize,
    /// The class from which to pay the debt, and how many inputs ago it was passed.
    source: (Node, usize),
}

impl Cursor {
    /// The symbols that it takes for the suite to cover the way here.
    pub fn price(&self) -> usize {
        if self.node.is_some() { 0 } else { self.debt }
    }
}

impl Graph<'_> {
    pub fn cursor(&self, node: Node) -> Cursor {
        let entry = &self.entries[node.index()];
        Cursor {
            node: Some(node),
            state: entry.state,
            debt: if self.has_end(node) {
                0
            } else {
                entry.depth as usize
            },
            source: (node, 0),
        }
    }

    /// Moves a cursor by a defined input.
    #[inline]
    pub fn step(&self, cursor: Cursor, input: InputId) -> Cursor {
        let node = cursor.node.and_then(|node| self.child(node, input));
        match node.map(|node| self.cursor(node)) {
            Some(fresh) if fresh.debt <= cursor.debt => fresh,
            _ => Cursor {
                node,
                state: self.job.spec.step(cursor.state, input).target,
                debt: cursor.debt + 1,
                source: (cursor.source.0, cursor.source.1 + 1),
            },
        }
    }

    pub fn follow(&self, cursor: Cursor, word: &[InputId]) -> Cursor {
        word.iter()
            .fold(cursor, |cursor, &input| self.step(cursor, input))
    }

    /// Makes the suite apply a defined word to a class, as cheaply as the classes on its way allow.
    /// Returns the class reached.
    pub fn ensure(&mut self, from: Node, word: &[InputId]) -> Result<Node, MethodError> {
        let cursor = self.follow(self.cursor(from), word);
        let (source, behind) = cursor.source;
        match cursor.node {
            Some(node) => Ok(node),
            None => self.append(source, &word[word.len() - behind..]),
        }
    }

    /// The unverified transition that a node lies behind, where the basis is the state cover.
    pub fn unverified_before(&self, node: Node) -> Option<(StateId, InputId)> {
        let (mut node, mut last) = (self.class(node), None);
        while !self.is_basis(node) {
            let Entry { parent, input, .. } = self.entries[node.index()];
            node = self.class(parent);
            last = Some((self.state(node), input));
        }
        last
    }

    /// A few of the words after a class at which tests end, outside the basis.
    pub fn ends_after(&self, node: Node) -> Vec<Word> {
        const LOOKED_AT: usize = 48;
        const KEPT: usize = 4;
        let mut words = vec![(node, Word::new())];
        for index in 0..LOOKED_AT {
            let Some((node, word)) = words.get(index).cloned() else {
                break;
            };
            let children = self
                .children(node)
                .filter(|&(_, child)| !self.is_basis(child));
            words.extend(children.map(|(input, child)| (child, [&word[..], &[input]].concat())));
        }
        let ends = words
            .into_iter()
            .skip(1)
            .filter(|(node, _)| self.has_end(*node));
        ends.map(|(_, word)| word).take(KEPT).collect()
    }
}
