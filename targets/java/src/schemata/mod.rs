//! Rewrites the sources so that one build holds every FOM, behind a switch.

pub mod context;
mod pointcut;
mod render;
mod site;
mod switch;

pub use render::{Blame, Rendering};

use crate::edit::Change;
use crate::fom::Fom;
use crate::syntax::{File, Kind, NodeId, Program};
use std::collections::BTreeMap;
use std::ops::Range;

/// How a FOM gets into a build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Switched in place, with the node's type unchanged.
    Exact,
    /// Switched in place. The type changes, but the surroundings convert it back.
    Converted,
    /// The type changes what is around it, such as the overload called. So an enclosing node is
    /// copied with the edit made, and the switch picks the copy.
    Copy { anchor: NodeId },
    /// Not switched: its file is compiled again for it.
    Apart,
}

/// The switches around one node, from the inside out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Own,
    Copies,
    /// A negation, or the deletion of a statement.
    Outer,
}

/// How to turn one FOM on, and how to tell that it would matter.
#[derive(Clone, Debug, Default)]
pub struct Switch {
    pub slot: u32,
    pub mode: u8,
    pub marks: Vec<u32>,
}

/// Slot 0 is in every footprint.
pub const EVERYWHERE: u32 = 0;

/// The FOMs of a program with their slots. It is the same whichever of them a build holds.
pub struct Schemata {
    pub program: Program,
    pub foms: Vec<Fom>,
    pub switches: Vec<Switch>,
    pub slot_count: u32,
    /// The FOMs of each switch, by file and node.
    sites: BTreeMap<(usize, NodeId, Layer), Vec<usize>>,
    /// The slots of each member. The first marks that it was entered.
    members: BTreeMap<(usize, NodeId), Range<u32>>,
}

impl Schemata {
    pub fn new(program: Program, foms: Vec<Fom>) -> Self {
        let mut sites = BTreeMap::<_, Vec<_>>::new();
        for (index, fom) in foms.iter().enumerate() {
            let (node, layer) = match fom.form {
                Form::Copy { anchor } => (anchor, Layer::Copies),
                _ if is_outer(&program.files[fom.file], fom) => (fom.edit.node, Layer::Outer),
                _ => (fom.edit.node, Layer::Own),
            };
            sites
                .entry((fom.file, node, layer))
                .or_default()
                .push(index);
        }
        let switches = vec![Switch::default(); foms.len()];
        let mut schemata = Self {
            program,
            foms,
            switches,
            slot_count: EVERYWHERE + 1,
            sites,
            members: BTreeMap::new(),
        };
        schemata.number();
        schemata.mark_copies();
        schemata
    }

    fn number(&mut self) {
        for (&(file_index, node, layer), foms) in &self.sites {
            let file = &self.program.files[file_index];
            let member = self
                .members
                .entry((file_index, file.member(node)))
                .or_insert_with(|| {
                    self.slot_count += 1;
                    self.slot_count - 1..self.slot_count
                });
            let slot = self.slot_count;
            self.slot_count += match layer {
                Layer::Own => switch::width(file, node),
                Layer::Copies => 2,
                Layer::Outer => 1,
            };
            member.end = self.slot_count;
            for (position, &index) in foms.iter().enumerate() {
                let fom = &mut self.foms[index];
                let mode = switch::mode(file, fom.edit).filter(|_| layer != Layer::Copies);
                if mode.is_none() && position >= switch::MOST {
                    fom.form = Form::Apart;
                }
                let offsets = if layer == Layer::Own {
                    switch::marks(&self.program, file, fom.edit)
                } else {
                    vec![0]
                };
                self.switches[index] = Switch {
                    slot,
                    mode: mode.unwrap_or((position as u8).wrapping_add(1)),
                    marks: (offsets.iter().map(|offset| slot + offset))
                        .chain(fom.hides_reading.then_some(EVERYWHERE))
                        .collect(),
                };
            }
        }
    }

    /// A FOM that some copy cannot switch is in the footprint of every run that takes a copy there.
    fn mark_copies(&mut self) {
        for (&(file, anchor, _), copies) in
            self.sites.iter().filter(|(key, _)| key.2 == Layer::Copies)
        {
            let range = self.program.files[file].range(anchor);
            let taken = self.switches[copies[0]].slot + 1;
            let inside = self
                .sites
                .range((file, range.start, Layer::Own)..(file, range.end, Layer::Own));
            for &other in inside.flat_map(|(_, foms)| foms) {
                if copies
                    .iter()
                    .any(|&copy| copy != other && self.blocks(copy, other))
                {
                    self.switches[other].marks.push(taken);
                }
            }
        }
    }

    /// Whether the second FOM's switch would be wrong or absent while the first is on.
    fn blocks(&self, first: usize, second: usize) -> bool {
        let (first, second) = (&self.foms[first], &self.foms[second]);
        let (file, edit, other) = (&self.program.files[first.file], first.edit, second.edit);
        let picks_operand = matches!(other.change, Change::Keep(_) | Change::Assign);
        match first.form {
            Form::Copy { anchor } => {
                let outside = !file.range(anchor).contains(&other.node)
                    || (other.node == anchor
                        && is_outer(file, second)
                        && !matches!(second.form, Form::Copy { .. }));
                let encloses = file.range(other.node).contains(&edit.node);
                let compares_boxes =
                    !edit.result(file).is_primitive() && file.compares_numbers(other.node);
                !outside
                    && (second.form != Form::Exact
                        || (encloses && (picks_operand || compares_boxes)))
            }
            Form::Converted => {
                // It relies on its parent's operator, and if it narrows, on the other operand's type.
                let parent = file[file.outside_parentheses(edit.node)].parent;
                let narrows = |fom: &Fom| {
                    fom.edit.result(file).promoted() != file[fom.edit.node].ty.promoted()
                };
                let converted_anyway = second.form == Form::Converted && !narrows(first);
                (picks_operand && other.node == parent && !converted_anyway)
                    || (narrows(first)
                        && context::sibling(file, edit.node) == Some(other.node)
                        && narrows(second))
                    || (narrows(first)
                        && matches!(second.form, Form::Copy { .. })
                        && other.node == parent)
            }
            Form::Exact | Form::Apart => false,
        }
    }

    /// Whether two compatible FOMs of one member can be on together in a build that switches both.
    pub fn switch_together(&self, a: usize, b: usize) -> bool {
        !self.blocks(a, b) && !self.blocks(b, a)
    }

    /// The slots of the member that a FOM is in.
    pub fn member_slots(&self, fom: usize) -> Range<u32> {
        self.members[&(self.foms[fom].file, self.foms[fom].member)].clone()
    }

    /// The mark of a FOM that the main build does not switch: its method's entry, where it has one.
    pub fn entry_mark(&self, fom: usize) -> u32 {
        let Fom { file, member, .. } = self.foms[fom];
        match self.program.files[file][member].kind {
            Kind::Method => self.member_slots(fom).start,
            _ => EVERYWHERE,
        }
    }
}

fn is_outer(file: &File, fom: &Fom) -> bool {
    fom.edit.wraps(file) || fom.edit.change == Change::Delete
}
