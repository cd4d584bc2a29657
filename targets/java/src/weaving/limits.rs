//! The edits of a woven program whose switches would not mean the same, and which are woven apart.

use crate::edit::{Change, Edit, Edited};
use crate::fom::Fom;
use crate::schemata::Form;
use crate::syntax::{Binary, File, Kind, NodeId, Program, Role};
use rustc_hash::FxHashMap;

/// The most terms that a switched pointcut may have once the weaver has multiplied it out. Each may
/// become a test at every join point.
const MOST_TERMS: u64 = 120;

/// How deeply named pointcuts are followed. Those that share a name may seem to use themselves.
const DEPTH: usize = 8;

/// A node of some file.
type At = (usize, NodeId);

/// How an edit of a pointcut or of an advice header gets into a build.
pub fn form(file: &File, edit: Edit) -> Form {
    let node = &file[edit.node];
    // `||` tends to match nearly everywhere, and each join point would test its guard in each run.
    let widens = edit.change == Change::Operator(Binary::ConditionalOr);
    // The weaver rejects alternatives that bind a parameter in different ways.
    if node.kind == Kind::Advice || node.binds || widens {
        Form::Apart
    } else {
        Form::Exact
    }
}

/// Whether ajc may leave out a reading of a field for an edit. It drops an operand whose value cannot
/// matter, as in `field && false`, and the condition of an `if` with nothing to do.
pub fn hides_reading(program: &Program, file: &File, edit: Edit) -> bool {
    if program.weaving.is_none() || file[edit.node].kind.crosscuts() {
        return false;
    }
    let reads_field = |id| {
        let kept = file
            .subtree(id)
            .filter(|inner| !edit.discards(file).contains(inner));
        let mut names = kept.filter(|&inner| inner != edit.node && file[inner].constant.is_none());
        names.any(|inner| program.variable(&file[inner]).is_some_and(|it| it.field))
    };
    let is_constant = |id| Edited { file, edits: &[] }.constant(id).is_some();
    let absorbs = |&id: &NodeId| {
        use Binary::{And, ConditionalAnd, ConditionalOr, Or};
        file[id].kind == Kind::Binary
            && matches!(
                file[id].binary,
                Some(And | Or | ConditionalAnd | ConditionalOr)
            )
    };
    let around = file
        .ancestors(edit.node)
        .take_while(|&id| file[id].kind.is_expression());
    let beside_reading = || around.filter(absorbs).any(reads_field);
    let (node, parent) = (&file[edit.node], file[edit.node].parent);
    match edit.change {
        Change::Assign => reads_field(node.children[0]),
        Change::Delete => {
            file[parent].kind == Kind::If
                && file.child(parent, Role::Condition).is_some_and(reads_field)
        }
        Change::Truth(_) => beside_reading(),
        Change::Keep(kept) => is_constant(kept) && beside_reading(),
        Change::Operator(_) | Change::Number(_) => {
            let own = if node.binary.is_some() {
                edit.node
            } else {
                file[file.outside_parentheses(edit.node)].parent
            };
            let bitwise = matches!(
                file[own].binary,
                Some(Binary::And | Binary::Or | Binary::Xor)
            );
            (bitwise || is_constant(own))
                && file[own].kind == Kind::Binary
                && (reads_field(own) || beside_reading())
        }
        _ => false,
    }
}

/// Whether a FOM makes a pointcut pick out readings of fields.
pub fn advises_reading(fom: &Fom) -> bool {
    matches!(fom.edit.change, Change::Reword(rewording) if rewording.text == "get")
}

/// Sets apart the FOMs that the program's pointcuts leave no way to switch.
pub fn restrict(program: &Program, foms: &mut [Fom]) {
    let nodes = || {
        let files = program.files.iter().enumerate();
        files.flat_map(|(index, file)| {
            file.subtree(File::ROOT)
                .map(move |id| ((index, id), &file[id]))
        })
    };
    let opaque = nodes().any(|(_, node)| node.opaque);
    let is_reading = |(_, node): (At, &crate::syntax::Node)| {
        node.kind == Kind::Designator && node.label.as_deref() == Some("get")
    };
    let reads =
        opaque || program.weaving.is_some_and(|it| it.has_libraries) || nodes().any(is_reading);
    let mut pointcuts = Pointcuts {
        program,
        named: FxHashMap::default(),
        live: FxHashMap::default(),
    };
    for (index, fom) in foms.iter_mut().enumerate() {
        if (reads && fom.hides_reading) || (opaque && fom.crosscuts()) {
            fom.form = Form::Apart;
        } else if fom.crosscuts() && fom.form == Form::Exact {
            pointcuts
                .live
                .entry((fom.file, fom.edit.node))
                .or_default()
                .push(index);
        }
    }
    let roots = || nodes().filter(|(_, node)| node.kind == Kind::Pointcut);
    for (at, node) in roots() {
        pointcuts
            .named
            .entry(node.label.as_deref().unwrap_or_default())
            .or_default()
            .push(at);
    }
    // The weaver multiplies out what a `cflow` holds on its own.
    let flows = nodes().filter(|(_, node)| {
        node.label
            .as_deref()
            .is_some_and(|it| it.starts_with("cflow"))
    });
    let flows = flows.filter(|(_, node)| node.kind == Kind::Designator);
    let insides =
        flows.flat_map(|((file, _), node)| node.children.iter().map(move |&id| (file, id)));
    for root in roots().map(|(at, _)| at).chain(insides) {
        for fom in pointcuts.trim(root) {
            foms[fom].form = Form::Apart;
        }
    }
}

struct Pointcuts<'a> {
    program: &'a Program,
    /// By their simple names, so that a use stands for all that it might mean.
    named: FxHashMap<&'a str, Vec<At>>,
    /// The FOMs that are switched so far.
    live: FxHashMap<At, Vec<usize>>,
}

impl Pointcuts<'_> {
    /// The pointcuts that a node may name.
    fn used(&self, (file, id): At) -> &[At] {
        let node = &self.program.files[file][id];
        let name = node
            .label
            .as_deref()
            .filter(|_| node.kind == Kind::Designator);
        let used = name.and_then(|name| self.named.get(name.trim_start_matches('.')));
        used.map_or(&[], Vec::as_slice)
    }

    /// A pointcut's nodes, with those of all that it uses.
    fn expansion(&self, root: At) -> Vec<At> {
        let (mut roots, mut nodes) = (vec![root], Vec::new());
        for next in 0.. {
            let Some(&(file, id)) = roots.get(next) else {
                break;
            };
            for inner in self.program.files[file].subtree(id) {
                nodes.push((file, inner));
                let fresh = self
                    .used((file, inner))
                    .iter()
                    .filter(|it| !roots.contains(it));
                roots.extend(fresh.collect::<Vec<_>>());
            }
        }
        nodes
    }

    /// Stops switching FOMs until a pointcut is small enough, and gives those. With an `if` of its own it
    /// keeps none, since guards would change where and when that is tested.
    fn trim(&mut self, root: At) -> Vec<usize> {
        let mut nodes = self.expansion(root);
        let tests = (nodes.iter())
            .any(|&(file, id)| self.program.files[file][id].label.as_deref() == Some("if"));
        let mut apart = Vec::new();
        while tests || self.terms(root, false, 0) > MOST_TERMS {
            nodes.retain(|at| self.live.contains_key(at));
            // The node that saves most for each FOM that it costs.
            let before = self.terms(root, false, 0);
            let Some(at) = nodes.iter().copied().max_by_key(|at| {
                let foms = self.live.remove(at).unwrap_or_default();
                let saved = (before - self.terms(root, false, 0)) / foms.len() as u64;
                self.live.insert(*at, foms);
                saved
            }) else {
                break;
            };
            apart.extend(self.live.remove(&at).into_iter().flatten());
        }
        apart
    }

    /// At least as many terms as the text from `schemata::pointcut` has, multiplied out.
    fn terms(&self, at: At, negated: bool, depth: usize) -> u64 {
        let node = &self.program.files[at.0][at.1];
        let live = self.live.get(&at).map_or(0, Vec::len) as u64;
        let child = |index: usize, negated| {
            let child = node.children.get(index);
            child.map_or(1, |&id| self.terms((at.0, id), negated, depth))
        };
        let terms = match node.kind {
            Kind::Pointcut | Kind::Group => child(0, negated),
            Kind::Negation => child(0, !negated) + live * child(0, negated),
            Kind::Junction => {
                let (left, right) = (child(0, negated), child(1, negated));
                let both = (node.binary == Some(Binary::ConditionalAnd)) != negated;
                u64::from(both || live > 0) * left * right
                    + u64::from(!both || live > 0) * (left + right)
            }
            _ => {
                let used = self.used(at).iter().filter(|_| depth < DEPTH);
                let terms = used.map(|&root| self.terms(root, false, depth + 1)).max();
                // A negation does not reach into the text of a named pointcut.
                terms.map_or(1 + live, |terms| {
                    if negated {
                        1 << (terms.min(30) - 1)
                    } else {
                        terms
                    }
                })
            }
        };
        terms.min(1 << 30)
    }
}
