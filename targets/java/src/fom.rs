//! Finds the FOMs of a program, and names them.

use crate::edit::{Change, Edit, Edited, Number};
use crate::flow;
use crate::operator::{Operator, Place};
use crate::schemata::{Form, context};
use crate::syntax::{File, Kind, NodeId, Program};
use crate::weaving;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// Why an edit that an operator proposed is no FOM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skip {
    /// The compiler would reject it.
    Uncompilable,
    /// It is in an expression that must stay constant, or whose value is copied into other classes.
    Constant,
    /// Its operator is written with Unicode escapes.
    Escaped,
    /// It would be in a pointcut whose annotation does not spell it out. One is counted for each such pointcut.
    Opaque,
}

impl Skip {
    /// The reason in a few words.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Uncompilable => "does not compile",
            Self::Constant => "in a constant context",
            Self::Escaped => "written with Unicode escapes",
            Self::Opaque => "in a pointcut that is not written out",
        }
    }
}

/// A first-order mutant.
#[derive(Debug)]
pub struct Fom {
    pub id: String,
    pub operator: &'static Operator,
    /// The index of its file in the program.
    pub file: usize,
    pub edit: Edit,
    /// The method, field or initialiser that it is in.
    pub member: NodeId,
    pub form: Form,
    pub affects_flow: bool,
    /// The compiler leaves out a reading of a field once it is made, which its switch cannot.
    pub hides_reading: bool,
}

impl Fom {
    /// Whether it edits a pointcut or the header of advice.
    pub fn crosscuts(&self) -> bool {
        self.operator.crosscuts
    }

    /// Whether neither edit takes a node that the other needs.
    pub fn is_compatible(&self, other: &Self, program: &Program) -> bool {
        let (file, a, b) = (&program.files[self.file], self.edit, other.edit);
        self.file != other.file
            || !((a.node == b.node && a.wraps(file) == b.wraps(file))
                || a.discards(file).contains(&b.node)
                || b.discards(file).contains(&a.node))
    }
}

/// The FOMs in the order of the source, and the number of edits skipped for each reason.
pub fn find(
    program: &Program,
    operators: &[&'static Operator],
) -> (Vec<Fom>, BTreeMap<Skip, usize>) {
    let names = file_names(program);
    let found: Vec<_> = (names.par_iter().enumerate())
        .filter(|&(file, _)| !program.files[file].spared)
        .flat_map_iter(|(file, name)| find_in(program, file, name, operators))
        .collect();
    let (mut foms, mut skipped) = (Vec::new(), BTreeMap::new());
    for one in found {
        match one {
            Ok(fom) => foms.push(fom),
            Err(reason) => *skipped.entry(reason).or_default() += 1,
        }
    }
    if program.weaving.is_some() {
        weaving::restrict(program, &mut foms);
    }
    (foms, skipped)
}

/// Each file's stem, with as many folders as tell it from the others on any file system.
fn file_names(program: &Program) -> Vec<String> {
    let name = |file: &File, depth: usize| {
        let stem = file.path.rsplit_once('.').map_or("", |(stem, _)| stem);
        let parts: Vec<_> = stem.split('/').collect();
        let name = parts[parts.len().saturating_sub(depth)..].join(".");
        name.replace(
            |letter: char| !letter.is_alphanumeric() && letter != '.',
            "_",
        )
    };
    let mut names = vec![String::new(); program.files.len()];
    let deepest = program
        .files
        .iter()
        .map(|file| file.path.split('/').count())
        .max();
    for depth in (1..=deepest.unwrap_or(0)).rev() {
        let mut uses = FxHashMap::<_, usize>::default();
        program
            .files
            .iter()
            .for_each(|file| *uses.entry(name(file, depth).to_lowercase()).or_default() += 1);
        for (index, file) in program.files.iter().enumerate() {
            if uses[&name(file, depth).to_lowercase()] == 1 {
                names[index] = name(file, depth);
            } else if names[index].is_empty() {
                names[index] = format!("{}.{index}", name(file, 1));
            }
        }
    }
    names
}

fn find_in(
    program: &Program,
    index: usize,
    name: &str,
    operators: &[&'static Operator],
) -> Vec<Result<Fom, Skip>> {
    let file = &program.files[index];
    let mut texts = FxHashSet::default();
    let mut edits = Vec::new();
    for &operator in operators {
        let nodes = file.subtree(File::ROOT);
        for node in nodes.filter(|&id| file[id].kind.crosscuts() == operator.crosscuts) {
            let changes = (operator.propose)(Place {
                program,
                file,
                id: node,
            });
            let proposed = changes.into_iter().map(|change| Edit { node, change });
            let new = proposed.filter(|&edit| {
                text_of(program, file, edit).is_some_and(|text| texts.insert(text))
            });
            edits.extend(new.map(|edit| (edit, operator)));
        }
    }
    edits.sort_by_cached_key(|(edit, _)| (edit.offset(file), edit.node));

    let mut understood = FxHashMap::default();
    let mut ids = FxHashMap::<_, usize>::default();
    let judge = |(edit, operator): (Edit, &'static Operator)| {
        let (line, column) = file.position(edit.offset(file));
        let mut id = format!(
            "{name}-{line}-{column}-{}-{}",
            operator.name,
            variant(program, file, edit)
        );
        let uses = ids.entry(id.to_lowercase()).or_default();
        *uses += 1;
        if *uses > 1 {
            id = format!("{id}-{uses}");
        }
        let (member, affects_flow) = (file.member(edit.node), edit.affects_flow(file));
        let mut form = context::form(program, file, edit)?;
        let compiles = |edits: &[Edit]| flow::compiles(program, Edited { file, edits }, member);
        if affects_flow && !*understood.entry(member).or_insert_with(|| compiles(&[])) {
            // The analysis rejects what javac took, so javac must judge.
            form = Form::Apart;
        } else if affects_flow && !compiles(&[edit]) {
            return Err(Skip::Uncompilable);
        }
        Ok(Fom {
            id,
            operator,
            file: index,
            edit,
            member,
            form,
            affects_flow,
            hides_reading: weaving::hides_reading(program, file, edit),
        })
    };
    let wanted = operators.iter().any(|operator| operator.crosscuts);
    let opaque = file
        .subtree(File::ROOT)
        .filter(|&id| wanted && file[id].opaque);
    let opaque = opaque.map(|_| Err(Skip::Opaque));
    edits.into_iter().map(judge).chain(opaque).collect()
}

/// What two edits have in common when they give the same source. `None` if it changes nothing.
fn text_of(program: &Program, file: &File, edit: Edit) -> Option<(NodeId, blake3::Hash)> {
    if matches!(edit.change, Change::Number(_)) {
        edit.literal(file)?;
    }
    let is_operation = |id: NodeId| {
        matches!(
            file[id].kind,
            Kind::Binary | Kind::Unary | Kind::Parenthesized
        )
    };
    let operations = file
        .ancestors(file[edit.node].parent)
        .take_while(|&id| is_operation(id));
    let top = operations.last().unwrap_or(edit.node);
    let text = Edited {
        file,
        edits: &[edit],
    }
    .spell(program, top)
    .text;
    Some((top, blake3::hash(text.as_bytes())))
}

/// The last part of an id, which tells an operator's edits of one node apart.
fn variant<'a>(program: &'a Program, file: &File, edit: Edit) -> std::borrow::Cow<'a, str> {
    match edit.change {
        Change::Operator(operator) => operator.word(),
        Change::Step(operator) | Change::Insert(operator) => operator.word(),
        Change::Keep(kept) => match file[edit.node].children[..] {
            [_] => "operand",
            [left, _] if left == kept => "left",
            _ => "right",
        },
        Change::Assign => "assign",
        Change::Truth(true) => "true",
        Change::Truth(false) => "false",
        Change::Number(Number::Zero) => "zero",
        Change::Number(Number::One) => "one",
        Change::Number(Number::Next) => "next",
        Change::Number(Number::Previous) => "previous",
        Change::Number(Number::Negated) => "operand",
        Change::Variable(index) => return program.variables[index].name.replace('$', "_").into(),
        Change::Delete => "delete",
        Change::Reword(rewording) => rewording.name,
    }
    .into()
}
