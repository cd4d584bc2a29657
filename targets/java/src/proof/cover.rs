//! Covers the edits of a function with regions that are each proven, trying the smallest first.

use super::Shown;
use super::engine::Engine;
use super::execute::{Job, is_outermost};
use crate::edit::Edit;
use crate::syntax::{File, Kind, NodeId, Role};
use std::cell::Cell;

/// How many of the next edited statements are tried as the end of a region, before the end of the block.
const NEXT_EDITS: usize = 3;

pub struct Cover<'a> {
    pub engine: &'a Engine,
    pub job: Job<'a>,
    /// The function's own edits.
    pub own: &'a [Edit],
    /// The nodes that must be covered: those edited, and the calls of methods that behave differently.
    pub points: &'a [NodeId],
    /// The work spent on regions that were not proven.
    pub wasted: Cell<u64>,
}

impl Cover<'_> {
    pub fn prove(&self) -> Option<Shown> {
        let body = self.job.function.body(self.file())?;
        let inside = self
            .points
            .iter()
            .all(|it| self.file().range(body).contains(it));
        inside.then(|| self.node(body))?
    }

    fn file(&self) -> &File {
        self.job.code.file(self.job.function)
    }

    fn holds_point(&self, id: NodeId) -> bool {
        self.points
            .iter()
            .any(|it| self.file().range(id).contains(it))
    }

    fn node(&self, id: NodeId) -> Option<Shown> {
        let (file, node) = (self.file(), &self.file()[id]);
        let is_point = self.points.contains(&id);
        let mut parts = node.children.iter().filter(|&&it| self.holds_point(it));
        let by_parts = match node.kind {
            _ if is_point => None,
            Kind::Block | Kind::Case => return self.sequence(&node.children),
            _ => parts.clone().map(|&it| self.node(it)).sum(),
        };
        by_parts.or_else(|| {
            // An expression with one edited operand is left to the next that has two.
            let tried = if node.kind.is_expression() {
                (is_point || parts.nth(1).is_some() || is_outermost(file, id))
                    && !file.is_written(id)
            } else {
                // What ends a `try` reads its resources, though no statement says so.
                node.kind.is_statement() && node.role != Role::Resource
            };
            tried.then(|| self.region(&[id]))?
        })
    }

    fn sequence(&self, mut rest: &[NodeId]) -> Option<Shown> {
        let mut shown = Vec::new();
        while let Some(first) = rest.iter().position(|&it| self.holds_point(it)) {
            rest = &rest[first..];
            let (proof, last) = self.node(rest[0]).map(|it| (it, 0)).or_else(|| {
                if !rest.iter().all(|&it| self.file()[it].kind.is_statement()) {
                    return None;
                }
                let edited = (1..rest.len() - 1).filter(|&at| self.holds_point(rest[at]));
                let mut ends = edited
                    .take(NEXT_EDITS)
                    .chain((rest.len() > 1).then(|| rest.len() - 1));
                ends.find_map(|last| Some((self.region(&rest[..=last])?, last)))
            })?;
            shown.push(proof);
            rest = &rest[last + 1..];
        }
        Some(shown.into_iter().sum())
    }

    fn region(&self, nodes: &[NodeId]) -> Option<Shown> {
        self.engine.region(self.job, self.own, nodes, &self.wasted)
    }
}
