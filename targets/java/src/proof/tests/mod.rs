//! Every proof is checked by running the mutant, compiled by plain javac, beside the original.

mod named;
mod program;

use super::engine::Engine;
use crate::edit::{Change, Edit, Edited};
use crate::flow;
use crate::fom::{self, Fom};
use crate::operator::OPERATORS;
use crate::syntax::{File, NodeId, Program, Role};
use crate::testing::Javac;
use rand::{SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

const STATE: &str = include_str!("State.java");

/// For a longer run, set this to a number of times the usual size.
fn scale() -> usize {
    std::env::var("HOMHUNT_PROOF_TESTS").map_or(1, |times| times.parse().unwrap())
}

/// The classes that follow `State.java` in one file, and their FOMs.
struct Subjects {
    javac: Javac,
    program: Program,
    foms: BTreeMap<NodeId, Vec<Fom>>,
}

impl Subjects {
    fn new(classes: &str) -> Self {
        let javac = Javac::new();
        let program = javac.read(&format!("{STATE}{classes}"));
        let (file, mut foms) = (&program.files[0], BTreeMap::<_, Vec<_>>::new());
        for fom in fom::find(&program, &Vec::from_iter(OPERATORS)).0 {
            if file[fom.edit.node].start > STATE.len() {
                let class = file.ancestors(fom.edit.node).last().unwrap();
                foms.entry(class).or_default().push(fom);
            }
        }
        Self {
            javac,
            program,
            foms,
        }
    }

    fn file(&self) -> &File {
        &self.program.files[0]
    }

    fn edited<'a>(&'a self, edits: &'a [Edit]) -> Edited<'a> {
        Edited {
            file: self.file(),
            edits,
        }
    }

    /// Some FOMs of each class, and some pairs: of one variable, of one node, or of nodes close together.
    fn sample(&self, per_class: usize) -> Vec<(NodeId, Vec<Edit>)> {
        let (file, mut random, mut mutants) =
            (self.file(), ChaCha8Rng::seed_from_u64(1), Vec::new());
        for (&class, foms) in &self.foms {
            let (mut singles, mut near, mut alike) = (Vec::new(), Vec::new(), Vec::new());
            for (at, a) in foms.iter().enumerate() {
                singles.push(vec![a.edit]);
                for b in foms[..at]
                    .iter()
                    .filter(|b| a.is_compatible(b, &self.program))
                {
                    let [x, y] = [a, b].map(|fom| fom.edit.node);
                    let inserts = [a, b]
                        .iter()
                        .all(|fom| matches!(fom.edit.change, Change::Insert(_)));
                    if x == y || (inserts && file[x].variable == file[y].variable) {
                        alike.push(vec![b.edit, a.edit]);
                    } else if x.0.abs_diff(y.0) < 4 {
                        near.push(vec![b.edit, a.edit]);
                    }
                }
            }
            for all in [singles, near, alike] {
                mutants.extend(
                    all.sample(&mut random, per_class / 3)
                        .map(|edits| (class, edits.clone())),
                );
            }
        }
        mutants.retain(|(_, edits)| {
            let compiles = |edit: &Edit| {
                flow::compiles(&self.program, self.edited(edits), file.member(edit.node))
            };
            edits.iter().all(compiles)
        });
        mutants
    }

    /// Runs mutants. Gives whether each differs from its original, or `None` if it does not compile.
    fn differ(&self, mutants: &[&(NodeId, Vec<Edit>)]) -> Vec<Option<bool>> {
        let named = |(number, (class, edits)): (usize, &&(NodeId, Vec<Edit>))| {
            let original = self.file().source(*class).split(' ').nth(1).unwrap();
            let name = format!("{original}_{number}");
            let text = self
                .edited(edits)
                .spell(&self.program, *class)
                .text
                .replace(original, &name);
            (name, text)
        };
        let mut classes: Vec<_> = mutants.iter().enumerate().map(named).collect();
        let names: Vec<_> = classes.iter().map(|class| class.0.clone()).collect();
        loop {
            let texts = classes.iter().map(|class| class.1.clone());
            let rejected = self
                .javac
                .rejects(&Vec::from_iter(texts.chain([self.file().text.clone()])));
            if !rejected.contains(&true) {
                break;
            }
            assert!(!rejected[classes.len()]);
            let mut rejected = rejected.into_iter();
            classes.retain(|_| rejected.next() == Some(false));
        }
        let compiled: BTreeSet<_> = classes.iter().map(|class| &class.0).collect();
        let printed = self.javac.run("Driver", &compiled);
        let differing: BTreeSet<_> = printed.lines().collect();
        let answer = |name: &String| {
            compiled
                .contains(name)
                .then(|| differing.contains(name.as_str()))
        };
        names.iter().map(answer).collect()
    }

    /// Runs all of a sample that is proven, and counts the proofs by kind.
    fn check(&self, per_class: usize) -> BTreeMap<String, usize> {
        let (engine, mutants) = (Engine::new(&self.program, 1), self.sample(per_class));
        let prove = |(_, edits): &(_, Vec<Edit>)| {
            engine.prove(&self.program, edits.iter().map(|&edit| (0, edit)))
        };
        let proofs: Vec<_> = mutants.par_iter().map(prove).collect();
        // Some that are not proven show that the driver can tell. These cannot make a loop endless.
        let is_control = |edits: &[Edit]| {
            let mut around = self.file().ancestors(edits[0].node);
            matches!(
                edits,
                [Edit {
                    change: Change::Operator(_),
                    ..
                }]
            ) && around
                .all(|it| !self.file()[it].kind.is_loop() && self.file()[it].role != Role::Index)
        };
        let chosen = mutants.iter().zip(&proofs).enumerate();
        let (run, proofs): (Vec<_>, Vec<_>) = chosen
            .filter(|(number, (mutant, proof))| {
                proof.is_some() || (number % 4 == 0 && is_control(&mutant.1))
            })
            .map(|(_, both)| both)
            .unzip();
        let (mut kinds, mut wrong, mut told) = (BTreeMap::new(), Vec::new(), 0);
        for (((class, edits), proof), differs) in run.iter().zip(proofs).zip(self.differ(&run)) {
            match (proof, differs) {
                (Some(proof), Some(false)) => *kinds.entry(proof.to_string()).or_default() += 1,
                (Some(proof), Some(true)) => {
                    let mutant = self.edited(edits).spell(&self.program, *class).text;
                    let diff = diffy::create_patch(self.file().source(*class), &mutant).to_string();
                    wrong.push(format!("{proof}: {edits:?}\n{diff}"));
                }
                (_, differs) => told += usize::from(differs == Some(true)),
            }
        }
        assert!(
            wrong.is_empty(),
            "{} wrong proofs:\n{}",
            wrong.len(),
            wrong[..wrong.len().min(5)].join("\n")
        );
        assert!(told >= 5, "only {told} controls differ");
        eprintln!("of {} mutants: {kinds:?}", mutants.len());
        kinds
    }
}

#[test]
fn no_mutant_of_a_random_method_that_is_proven_equivalent_behaves_differently() {
    let class =
        |seed| program::Writer::class(&format!("Random{seed}x"), ChaCha8Rng::seed_from_u64(seed));
    let classes: String = (0..30 * scale() as u64).map(class).collect();
    let kinds = Subjects::new(&classes).check(90);
    assert!(kinds.values().sum::<usize>() > 250, "{kinds:?}");
    for kind in [
        "same-expression",
        "same-statements",
        "dead-store",
        "path-condition",
        "loop-induction",
    ] {
        assert!(kinds.contains_key(kind), "{kinds:?}");
    }
}

#[test]
fn no_mutant_of_a_known_hazard_that_is_proven_equivalent_behaves_differently() {
    let kinds = Subjects::new(include_str!("Hazards.java")).check(75 * scale());
    assert!(kinds.values().sum::<usize>() > 40, "{kinds:?}");
}
