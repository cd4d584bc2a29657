//! How far apart the FOMs of a HOM lie.

use crate::run::Run;
use crate::subject::Purpose;
use crate::subject::machine::open_mutants;
use anyhow::Result;
use homhunt_fsm::{Machine, Mutants, StateId};
use homhunt_search::FomId;
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;
use std::sync::Arc;

const IN_A_MACHINE: [&str; 4] = ["same state", "1 transition", "2 transitions", "further"];
const IN_A_PROGRAM: [&str; 5] = [
    "same line",
    "1 to 5 lines",
    "6 to 20 lines",
    "further in the file",
    "different files",
];

/// Where each FOM is.
pub enum Places {
    Machine {
        mutants: Arc<Mutants>,
        /// For the states asked about so far, the states at most two transitions on.
        near: FxHashMap<StateId, FxHashMap<StateId, usize>>,
    },
    /// A hash of the file's path, and the line.
    Program(Vec<(u64, u32)>),
    /// Why that is not known.
    Unknown(String),
}

impl Places {
    /// A program's places follow by [`Self::add`]. A machine's come from its model file.
    pub fn new(run: &Run) -> Self {
        if run.manifest.subject.kind != "machine" {
            return Self::Program(Vec::new());
        }
        let open = || -> Result<Arc<Mutants>> {
            let spec = run.spec()?;
            let (overview, mutants) = open_mutants(
                &spec,
                &spec.machine.read(&spec.path)?,
                Purpose::List,
                run.manifest.seed,
            )?;
            run.check_code(&overview)?;
            Ok(mutants)
        };
        match open() {
            Ok(mutants) => Self::Machine {
                mutants,
                near: FxHashMap::default(),
            },
            Err(cause) => Self::Unknown(format!("{cause:#}")),
        }
    }

    /// Takes the next FOM's location, which in a program is `path:line:column`.
    pub fn add(&mut self, location: &str) {
        let Self::Program(places) = self else { return };
        let parts = location.rsplitn(3, ':').collect_tuple();
        match parts.and_then(|(_, line, path)| Some((path, line.parse().ok()?))) {
            Some((path, line)) => places.push((xxhash_rust::xxh3::xxh3_64(path.as_bytes()), line)),
            None => *self = Self::Unknown(format!("`{location}` names no file and line")),
        }
    }

    /// Gives up on a machine that does not have the run's number of FOMs.
    pub fn expect(&mut self, foms: usize) {
        if matches!(self, Self::Machine { mutants, .. } if mutants.len() != foms) {
            *self = Self::Unknown("the model gives other FOMs than the run lists".into());
        }
    }

    /// The names of the distances, nearest first.
    pub fn classes(&self) -> &'static [&'static str] {
        match self {
            Self::Machine { .. } => &IN_A_MACHINE,
            Self::Program(_) => &IN_A_PROGRAM,
            Self::Unknown(_) => &[],
        }
    }

    /// The class of the two FOMs that lie furthest apart.
    pub fn spread(&mut self, foms: &[FomId]) -> Option<usize> {
        let pairs = foms
            .iter()
            .enumerate()
            .flat_map(|(at, &a)| foms[..at].iter().map(move |&b| (a, b)));
        pairs.map(|(a, b)| self.distance(a, b)).max().flatten()
    }

    fn distance(&mut self, a: FomId, b: FomId) -> Option<usize> {
        match self {
            Self::Unknown(_) => None,
            Self::Program(places) => {
                let ((file, line), (other_file, other_line)) =
                    (places[a.index()], places[b.index()]);
                Some(match line.abs_diff(other_line) {
                    _ if file != other_file => 4,
                    0 => 0,
                    1..=5 => 1,
                    6..=20 => 2,
                    _ => 3,
                })
            }
            Self::Machine { mutants, near } => {
                let machine = mutants.original().machine();
                let states = |fom| -> Vec<StateId> {
                    mutants.with_edit(fom, |edit| {
                        edit.iter()
                            .map(|change| {
                                change.cell().map_or(machine.initial(), |cell| cell.state)
                            })
                            .collect()
                    })
                };
                let either_way =
                    iproduct!(states(a), states(b)).flat_map(|(a, b)| [(a, b), (b, a)]);
                let steps = either_way.filter_map(|(from, to)| {
                    near.entry(from)
                        .or_insert_with(|| within_two(machine, from))
                        .get(&to)
                        .copied()
                });
                Some(steps.min().unwrap_or(IN_A_MACHINE.len() - 1))
            }
        }
    }
}

fn within_two(machine: &Machine, from: StateId) -> FxHashMap<StateId, usize> {
    let mut near = FxHashMap::from_iter([(from, 0)]);
    for steps in 1..=2 {
        let next = near
            .keys()
            .flat_map(|&state| machine.row(state))
            .flatten()
            .collect_vec();
        for transition in next {
            near.entry(transition.target).or_insert(steps);
        }
    }
    near
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_a_program_the_two_furthest_foms_decide() {
        let mut places = Places::Program(Vec::new());
        for location in [
            "a:b/A.java:10:1",
            "a:b/A.java:10:9",
            "a:b/A.java:15:1",
            "a:b/A.java:30:1",
            "a:b/A.java:31:1",
            "B.java:10:1",
        ] {
            places.add(location);
        }
        let from_first = [1, 2, 3, 4, 5].map(|other| places.spread(&[FomId(0), FomId(other)]));
        assert_eq!(from_first, [0, 1, 2, 3, 4].map(Some));
        assert_eq!(places.spread(&[FomId(0), FomId(1), FomId(3)]), Some(2));
    }
}
