//! Puts text around the nodes of a file. No line moves.

use crate::syntax::{File, Kind, NodeId, Role};

/// The text to put into a file.
pub struct Insertions<'a> {
    file: &'a File,
    /// Each with its offset, and its rank there: what closes comes first, from the inside out.
    pieces: Vec<(usize, (bool, i64, i64), String)>,
}

impl<'a> Insertions<'a> {
    pub fn new(file: &'a File) -> Self {
        Self {
            file,
            pieces: Vec::new(),
        }
    }

    /// Puts text at an offset, before what the nodes inside `owner` put there.
    pub fn open(&mut self, offset: usize, owner: NodeId, text: String) {
        let rank = (true, owner.0.into(), self.pieces.len() as i64);
        self.pieces.push((offset, rank, text));
    }

    /// Puts text at an offset, after what the nodes inside `owner` end with there.
    pub fn close(&mut self, offset: usize, owner: NodeId, text: String) {
        let rank = (false, -i64::from(owner.0), -(self.pieces.len() as i64));
        self.pieces.push((offset, rank, text));
    }

    /// Puts text around a node, inside what is around it already.
    pub fn wrap(&mut self, id: NodeId, before: String, after: &str) {
        self.open(self.file[id].start, id, before);
        self.close(self.file[id].end, id, after.into());
    }

    /// Puts statements before a statement.
    pub fn precede(&mut self, mut id: NodeId, statements: &str) {
        let file = self.file;
        // A loop must keep its labels, and `int a, b;` is one statement.
        while file.parent(id).kind == Kind::LabeledStatement {
            id = file[id].parent;
        }
        let siblings = &file.parent(id).children;
        let earlier = siblings[..siblings.partition_point(|&other| other < id)]
            .iter()
            .rev();
        let declarators = earlier.take_while(|&&other| {
            file[other].kind == Kind::Variable && file.source(other).ends_with(',')
        });
        id = declarators.last().copied().unwrap_or(id);
        if matches!(file.parent(id).kind, Kind::Block | Kind::Case) && file[id].role != Role::Body {
            self.open(file[id].start, id, format!("{statements} "));
        } else {
            self.wrap(id, format!("{{ {statements} "), " }");
        }
    }

    /// The file's text with all that was put in.
    pub fn text(mut self) -> String {
        self.pieces.sort();
        let (mut text, mut copied) = (String::new(), 0);
        for (offset, _, piece) in &self.pieces {
            text.extend([&self.file.text[copied..*offset], piece]);
            copied = *offset;
        }
        text + &self.file.text[copied..]
    }
}
