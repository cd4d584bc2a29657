//! The text that switches a pointcut: each alternative is joined to a guard, which is an `if` pointcut.
//!
//! The weaver tests the guards wherever any alternative matches. So a run marks a FOM's slot at the
//! join points that the FOM adds as well as at those that it removes.

use super::Schemata;
use super::site::on_one_line;
use crate::edit::Change;
use crate::spelling::{Fragment, spell};
use crate::syntax::{Binary, File, Kind, NodeId};
use crate::weaving::guard;

/// Gives the FOMs that a node switches.
type Live<'a> = &'a dyn Fn(NodeId) -> Vec<usize>;

/// A whole pointcut with its switches, or `None` if it has none.
pub fn switched(schemata: &Schemata, file: &File, id: NodeId, live: Live<'_>) -> Option<String> {
    let writer = Writer {
        schemata,
        file,
        live,
    };
    let &[body] = &file[id].children[..] else {
        return None;
    };
    writer.has_switch(body).then(|| {
        // Its line breaks go after it, which in an annotation is outside the string.
        let source = file.source(id);
        let quote = if source.starts_with('"') { "\"" } else { "" };
        let breaks: String = source.matches(['\r', '\n']).collect();
        format!("{quote}{}{quote}{breaks}", writer.text(body, false))
    })
}

struct Writer<'a> {
    schemata: &'a Schemata,
    file: &'a File,
    live: Live<'a>,
}

impl Writer<'_> {
    fn has_switch(&self, id: NodeId) -> bool {
        (self.file.subtree(id)).any(|inner| !(self.live)(inner).is_empty())
    }

    /// The guards of a FOM's switch being off, and of the FOM being on.
    fn guards(&self, fom: usize) -> [String; 2] {
        let switch = &self.schemata.switches[fom];
        [0, switch.mode].map(|mode| guard(switch.slot, mode))
    }

    /// A part or its negation. The weaver multiplies a pointcut out, and to negate a whole switch
    /// would double its size with each alternative. So only designators are negated.
    fn text(&self, id: NodeId, negated: bool) -> String {
        let node = &self.file[id];
        let guards = (self.live)(id).first().map(|&fom| self.guards(fom));
        let child = |at: usize, negated| self.text(node.children[at], negated);
        match (node.kind, guards) {
            (Kind::Group, _) => child(0, negated),
            (Kind::Negation, None) => child(0, !negated),
            (Kind::Negation, Some([off, on])) => {
                format!(
                    "({off} && {} || {on} && {})",
                    child(0, !negated),
                    child(0, negated)
                )
            }
            (Kind::Junction, guards) => {
                let both = (node.binary == Some(Binary::ConditionalAnd)) != negated;
                let (left, right) = (child(0, negated), child(1, negated));
                match guards {
                    None => format!("({left} {} {right})", if both { "&&" } else { "||" }),
                    Some(guards) => {
                        let either = &guards[usize::from(both)];
                        format!("({left} && {right} || {either} && ({left} || {right}))")
                    }
                }
            }
            (_, None) => self.designator(id, None, negated),
            (_, Some([off, _])) => {
                let mut text = format!("({off} && {}", self.designator(id, None, negated));
                for fom in (self.live)(id) {
                    let change = Some(self.schemata.foms[fom].edit.change);
                    let [_, on] = self.guards(fom);
                    text += &format!(" || {on} && {}", self.designator(id, change, negated));
                }
                text + ")"
            }
        }
    }

    fn designator(&self, id: NodeId, change: Option<Change>, negated: bool) -> String {
        let file = self.file;
        let mut inner = |child: NodeId| {
            (file[child].kind != Kind::Pattern).then(|| Fragment::primary(self.text(child, false)))
        };
        let text = spell(&self.schemata.program, file, id, change, &mut inner).text;
        match text.strip_prefix('!') {
            Some(plain) if negated => on_one_line(plain),
            _ => (if negated { "!" } else { "" }).to_owned() + &on_one_line(&text),
        }
    }
}
