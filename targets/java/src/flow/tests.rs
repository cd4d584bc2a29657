//! Compares the analysis with javac, on every edit of a program full of its cases and on many pairs.

use crate::edit::{Edit, Edited};
use crate::flow;
use crate::operator::{OPERATORS, Place};
use crate::schemata::{Form, context};
use crate::syntax::{File, NodeId, Program};
use crate::testing::Javac;
use std::collections::BTreeMap;

const SOURCE: &str = include_str!("Cases.java");

/// One in so many pairs is tried.
const STRIDE: usize = 29;

/// The edits whose types are in order, so that only the flow can be wrong, by member.
fn edits(program: &Program) -> BTreeMap<NodeId, Vec<Edit>> {
    let (file, mut by_member) = (&program.files[0], BTreeMap::<_, Vec<_>>::new());
    for node in file.subtree(File::ROOT) {
        let changes = OPERATORS.iter().flat_map(|operator| {
            (operator.propose)(Place {
                program,
                file,
                id: node,
            })
        });
        for edit in changes.map(|change| Edit { node, change }) {
            let edits = by_member.entry(file.member(node)).or_default();
            let typed = matches!(
                context::form(program, file, edit),
                Ok(Form::Exact | Form::Converted)
            );
            let spelled = edit.literal(file).is_some() || file[node].constant.is_none();
            if typed && spelled && edit.affects_flow(file) && !edits.contains(&edit) {
                edits.push(edit);
            }
        }
    }
    by_member
}

/// Each edit, and some pairs of those that compile alone.
fn mutants(program: &Program) -> Vec<(NodeId, Vec<Edit>)> {
    let (file, mut mutants) = (&program.files[0], Vec::new());
    for (member, edits) in edits(program) {
        assert!(
            flow::compiles(program, Edited { file, edits: &[] }, member),
            "{}",
            file.source(member)
        );
        mutants.extend(edits.iter().map(|&edit| (member, vec![edit])));
        let compiles = |edits: &[Edit]| flow::compiles(program, Edited { file, edits }, member);
        let sound: Vec<_> = edits
            .into_iter()
            .filter(|&edit| compiles(&[edit]))
            .collect();
        let pairs = sound
            .iter()
            .enumerate()
            .flat_map(|(at, &a)| sound[..at].iter().map(move |&b| vec![a, b]));
        let apart = |a: Edit, b: Edit| a.node != b.node && !a.discards(file).contains(&b.node);
        let pairs = pairs.filter(|pair| apart(pair[0], pair[1]) && apart(pair[1], pair[0]));
        let tried = pairs
            .enumerate()
            .filter(|(number, pair)| number % STRIDE == 0 || !compiles(pair));
        mutants.extend(tried.map(|(_, pair)| (member, pair)));
    }
    mutants
}

/// The class with one member edited, and without the other methods and constructors.
fn source(program: &Program, number: usize, member: NodeId, edits: &[Edit]) -> String {
    let file = &program.files[0];
    let edited = Edited { file, edits }.spell(program, member).text;
    let shared = &SOURCE[..SOURCE.find("// Cases").unwrap()];
    format!("package p{number}; {shared} {edited} }}")
}

#[test]
fn the_analysis_rejects_exactly_what_javac_rejects() {
    let javac = Javac::new();
    let program = javac.read(SOURCE);
    let mutants = mutants(&program);
    let sources: Vec<_> = (mutants.iter().enumerate())
        .map(|(number, (member, edits))| source(&program, number, *member, edits))
        .collect();
    let rejected = javac.rejects(&sources);

    let (mut wrong, mut failing_pairs) = (Vec::new(), 0);
    for ((member, edits), rejected) in mutants.iter().zip(rejected) {
        let edited = Edited {
            file: &program.files[0],
            edits,
        };
        let compiles = flow::compiles(&program, edited, *member);
        failing_pairs += usize::from(!compiles && edits.len() == 2);
        if compiles == rejected {
            wrong.push(format!(
                "said to compile: {compiles}\n{}",
                edited.spell(&program, *member).text
            ));
        }
    }
    assert!(
        wrong.is_empty(),
        "{} of {}:\n{}",
        wrong.len(),
        mutants.len(),
        wrong[..wrong.len().min(12)].join("\n")
    );
    assert!(
        failing_pairs >= 10,
        "only {failing_pairs} pairs fail together"
    );
}
