//! Writes one file with its switches, and remembers whose text is where.

use super::site::{SITES, Site, argument, on_one_line};
use super::{Form, Layer, Schemata};
use crate::edit::{Change, Edit, Edited};
use crate::spelling::{Fragment, spell};
use crate::syntax::{File, Kind, NodeId, Precedence, Primitive, Role, Type};
use crate::weaving;
use std::cell::RefCell;
use std::ops::Range;

// Noncharacters, which no source holds, bracket each region until the text is whole.
const OPEN: char = '\u{fdd0}';
const NUMBERED: char = '\u{fdd1}';
const CLOSE: char = '\u{fdd2}';

/// Whom a compiler error in some text is due to.
#[derive(Clone, Debug)]
pub enum Blame {
    /// The copy that has this FOM's edit made.
    Copy(usize),
    /// The switch of these FOMs.
    Switch(Vec<usize>),
    /// Anything else in this member.
    Member(NodeId),
}

/// A rewritten file.
pub struct Rendering {
    pub text: String,
    /// Inner regions come before those around them.
    regions: Vec<(Range<usize>, Blame)>,
}

impl Rendering {
    /// The regions around a byte, from the inside out.
    pub fn blame(&self, offset: usize) -> impl Iterator<Item = &Blame> {
        self.regions
            .iter()
            .filter(move |(range, _)| range.contains(&offset))
            .map(|(_, blame)| blame)
    }
}

impl Schemata {
    /// Rewrites a file. It switches the FOMs for which `switched` holds, but in a member where some
    /// of `made` lie, it makes those edits and switches nothing.
    pub fn render(
        &self,
        file: usize,
        switched: &dyn Fn(usize) -> bool,
        made: &[Edit],
    ) -> Rendering {
        let renderer = Renderer {
            schemata: self,
            index: file,
            file: &self.program.files[file],
            switched,
            made,
            blames: RefCell::default(),
        };
        let marked = renderer
            .node(File::ROOT, None)
            .map_or_else(|| renderer.file.text.clone(), |it| it.text);
        let marked = weaving::unadvised(&self.program, marked, &format!("{SITES}."));
        let blames = renderer.blames.into_inner();
        let (mut text, mut regions, mut open) = (String::new(), Vec::new(), Vec::new());
        for piece in marked.split_inclusive([OPEN, NUMBERED, CLOSE]) {
            if let Some(number) = piece.strip_suffix(NUMBERED) {
                open.extend(number.parse().map(|number: usize| (text.len(), number)));
                continue;
            }
            text.push_str(piece.trim_end_matches([OPEN, CLOSE]));
            if let Some((start, number)) = open.pop_if(|_| piece.ends_with(CLOSE)) {
                regions.push((start..text.len(), blames[number].clone()));
            }
        }
        Rendering { text, regions }
    }
}

struct Renderer<'a> {
    schemata: &'a Schemata,
    index: usize,
    file: &'a File,
    switched: &'a dyn Fn(usize) -> bool,
    made: &'a [Edit],
    blames: RefCell<Vec<Blame>>,
}

impl Renderer<'_> {
    fn region(&self, blame: Blame, text: &str) -> String {
        let mut blames = self.blames.borrow_mut();
        blames.push(blame);
        format!("{OPEN}{}{NUMBERED}{text}{CLOSE}", blames.len() - 1)
    }

    /// The FOMs that one layer of a node switches. `copy` is the FOM whose copy is being written.
    fn live(&self, id: NodeId, layer: Layer, copy: Option<usize>) -> Vec<usize> {
        let foms = self
            .schemata
            .sites
            .get(&(self.index, id, layer))
            .into_iter()
            .flatten()
            .copied();
        let in_copy = |fom| copy.is_none_or(|copy| fom != copy && !self.schemata.blocks(copy, fom));
        foms.filter(|&fom| (self.switched)(fom) && in_copy(fom))
            .collect()
    }

    /// A node's text, or `None` where it stays as written.
    fn node(&self, id: NodeId, copy: Option<usize>) -> Option<Fragment> {
        let file = self.file;
        let is_member = file.parent(id).kind == Kind::Class
            && file.member(id) == id
            && file[id].kind != Kind::Class;
        let edited = Edited {
            file,
            edits: self.made,
        };
        if is_member && edited.touches(id) {
            return Some(edited.spell(&self.schemata.program, id));
        }
        if is_member && !self.schemata.members.contains_key(&(self.index, id)) {
            return None;
        }
        if file[id].kind == Kind::Pointcut {
            let live = |id| self.live(id, Layer::Own, None);
            return super::pointcut::switched(self.schemata, file, id, &live)
                .map(Fragment::primary);
        }
        let mut fragment = self.own(id, copy);
        let whole =
            |fragment: Option<Fragment>| fragment.unwrap_or_else(|| Fragment::original(file, id));
        let copies = self.live(id, Layer::Copies, copy);
        if !copies.is_empty() {
            let text = self.copies(id, &copies, whole(fragment).text);
            fragment = Some(self.switch(copies, text, copy));
        }
        if let [fom] = self.live(id, Layer::Outer, copy)[..] {
            let (slot, inner) = (self.schemata.switches[fom].slot, whole(fragment).text);
            let text = match self.schemata.foms[fom].edit.change {
                Change::Delete => format!("{{ if ({SITES}.off({slot})) {inner} }}"),
                _ => format!(
                    "{SITES}.negate({slot}, {})",
                    argument(Type::BOOLEAN, &inner)
                ),
            };
            fragment = Some(self.switch(vec![fom], text, copy));
        }
        match file[id].kind {
            Kind::Variable if !is_member => self.initialised(id, fragment),
            Kind::Block if file.parent(id).kind == Kind::Method => self.entered(id, fragment),
            _ if is_member => Some(Fragment::primary(
                self.region(Blame::Member(id), &whole(fragment).text),
            )),
            _ => fragment,
        }
    }

    fn switch(&self, foms: Vec<usize>, text: String, copy: Option<usize>) -> Fragment {
        Fragment::primary(if copy.is_some() {
            text
        } else {
            self.region(Blame::Switch(foms), &text)
        })
    }

    /// A node with its own switch, or with the edit that a copy makes to it.
    fn own(&self, id: NodeId, copy: Option<usize>) -> Option<Fragment> {
        let (program, file) = (&self.schemata.program, self.file);
        let edit = copy
            .map(|copy| self.schemata.foms[copy].edit)
            .filter(|edit| edit.node == id);
        let (wrapper, change) = match edit {
            Some(
                edit @ Edit {
                    change: Change::Insert(operator),
                    ..
                },
            ) if edit.wraps(file) => (Some(operator), None),
            _ => (None, edit.map(|edit| edit.change)),
        };
        let foms = if change.is_some() {
            Vec::new()
        } else {
            self.live(id, Layer::Own, copy)
        };
        let mut children: Vec<_> = file[id]
            .children
            .iter()
            .map(|&child| (child, self.node(child, copy)))
            .collect();
        if foms.is_empty() && edit.is_none() && children.iter().all(|(_, text)| text.is_none()) {
            return None;
        }
        children.sort_by_key(|&(child, _)| child);
        let mut child = |id| {
            let at = children
                .binary_search_by_key(&id, |&(child, _)| child)
                .ok()?;
            children[at].1.take()
        };
        let fragment = if foms.is_empty() {
            spell(program, file, id, change, &mut child)
        } else {
            // Each operand stays on its line, for programs that read their own stack traces.
            let mut end = file[id].start;
            let operands = file[id].children.iter().map(|&operand| {
                let breaks = "\n".repeat(file.text[end..file[operand].start].matches('\n').count());
                end = file[operand].end;
                let fragment = child(operand).unwrap_or_else(|| Fragment::original(file, operand));
                breaks + &fragment.at_least(Precedence::Prefix)
            });
            let site = Site::new(self.schemata, &foms, operands.collect());
            let switched = self.switch(foms, site.text(), copy);
            match file[id].kind {
                Kind::CompoundAssignment => Fragment {
                    precedence: Precedence::Loosest,
                    ..switched
                },
                _ => switched,
            }
        };
        Some(match wrapper {
            Some(operator) => fragment.under(operator),
            None => fragment,
        })
    }

    fn copies(&self, id: NodeId, foms: &[usize], original: String) -> String {
        let node = &self.file[id];
        let mut text = String::new();
        for &fom in foms {
            let switch = &self.schemata.switches[fom];
            let test = format!("{SITES}.copy({}, {})", switch.slot, switch.mode);
            let copy = self
                .own(id, Some(fom))
                .map(|fragment| on_one_line(&fragment.text))
                .unwrap_or_default();
            text += &match node.kind.is_statement() {
                true => format!(
                    "if ({test}) {} else ",
                    self.region(Blame::Copy(fom), &format!("{{ {copy} }}"))
                ),
                false => format!(
                    "{test} ? {} : ",
                    self.region(Blame::Copy(fom), &format!("({copy})"))
                ),
            };
        }
        if node.kind.is_statement() {
            format!("{{ {text}{{ {original} }} }}")
        } else if node.role == Role::Value {
            // Each operand of a reference conditional is converted to the variable's type on its own.
            format!("({text}{SITES}.always() ? ({original}) : {SITES}.never())")
        } else {
            format!("({text}({original}))")
        }
    }

    /// Gives a local a first value. Switches hide from javac that it is always assigned.
    fn initialised(&self, id: NodeId, fragment: Option<Fragment>) -> Option<Fragment> {
        let (file, node) = (self.file, &self.file[id]);
        let is_local =
            node.role == Role::Setup || matches!(file.parent(id).kind, Kind::Block | Kind::Case);
        let free = self
            .schemata
            .program
            .variable(node)
            .is_some_and(|it| !it.is_final && !it.captured && !it.binding);
        if !is_local || !free || file.child(id, Role::Value).is_some() {
            return fragment;
        }
        let value = match node.ty {
            Type::Primitive(Primitive::Boolean) => "false",
            Type::Primitive(_) => "0",
            _ => "null",
        };
        let declaration = file.source(id).trim_end_matches([',', ';']);
        Some(Fragment::primary(format!(
            "{declaration} = {value}{}",
            &file.source(id)[declaration.len()..]
        )))
    }

    /// Marks the entry of a method that has FOMs which this build does not switch.
    fn entered(&self, id: NodeId, fragment: Option<Fragment>) -> Option<Fragment> {
        let method = self.file[id].parent;
        let Some(slots) = self.schemata.members.get(&(self.index, method)) else {
            return fragment;
        };
        let range = self.file.range(method);
        let sites = self
            .schemata
            .sites
            .range((self.index, range.start, Layer::Own)..(self.index, range.end, Layer::Own));
        let mut foms = sites.flat_map(|(_, foms)| foms);
        if foms.all(|&fom| (self.switched)(fom) && self.schemata.foms[fom].form != Form::Apart) {
            return fragment;
        }
        let body = fragment
            .unwrap_or_else(|| Fragment::original(self.file, id))
            .text;
        Some(Fragment::primary(format!(
            "{{ {SITES}.at({}); {body} }}",
            slots.start
        )))
    }
}
