//! Whether any test at all can kill a mutant: a breadth-first search of the product machine.

use crate::overlay::Overlay;
use crate::spare::Spares;
use crate::{InputId, Machine, Mutants, OutputId};
use homhunt_search::FomId;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// A test that passes on the original, and fails on a mutant at its last input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Witness {
    /// The test.
    pub inputs: Vec<InputId>,
    /// The original's last output.
    pub expected: OutputId,
    /// The mutant's, unless it leaves that input undefined.
    pub actual: Option<OutputId>,
}

/// Decides the equivalence of a machine's mutants.
pub struct Equivalence {
    mutants: Arc<Mutants>,
    /// By state, the position of the last cell on a shortest path to it.
    entered_by: Vec<Entry>,
    searches: Spares<Product>,
}

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Unreachable,
    Start,
    Cell(u32),
}

/// A state of the original and one of the mutant, as row positions, and how the search got there.
#[derive(Clone, Copy)]
struct Pair {
    original: u32,
    mutant: u32,
    parent: u32,
    input: u32,
}

struct Product {
    overlay: Overlay,
    queue: Vec<Pair>,
    /// By row position, whether both machines were seen in that state. Most pairs are such.
    in_step: Vec<bool>,
    /// How many states are not marked there.
    states_left: usize,
    apart: FxHashSet<(u32, u32)>,
}

impl Equivalence {
    /// Prepares for any mutants built from these.
    pub fn new(mutants: Arc<Mutants>) -> Self {
        let machine = mutants.original().machine();
        let mut entered_by = vec![Entry::Unreachable; machine.states().len()];
        entered_by[machine.initial().index()] = Entry::Start;
        let mut queue = std::collections::VecDeque::from([machine.initial()]);
        while let Some(state) = queue.pop_front() {
            for (position, to) in
                (state.0 * machine.inputs().len() as u32..).zip(machine.row(state))
            {
                if let Some(to) =
                    to.filter(|to| entered_by[to.target.index()] == Entry::Unreachable)
                {
                    entered_by[to.target.index()] = Entry::Cell(position);
                    queue.push_back(to.target);
                }
            }
        }
        Self {
            mutants,
            entered_by,
            searches: Spares::default(),
        }
    }

    fn with_product<T>(&self, foms: &[FomId], work: impl FnOnce(&mut Product, &Machine) -> T) -> T {
        let machine = self.mutants.original().machine();
        self.searches.with(
            || Product::new(machine),
            |product| {
                product.overlay.load(&self.mutants, foms);
                work(product, machine)
            },
        )
    }

    /// A shortest test that kills the mutant with these FOMs, or `None` if it is equivalent.
    pub fn witness(&self, foms: &[FomId]) -> Option<Witness> {
        self.with_product(foms, Product::shortest_witness)
    }

    /// As `witness(foms).is_none()`, but mostly without a search of the whole machine.
    ///
    /// The two machines part at a changed cell, so it is enough to follow them from each such cell
    /// until they meet again. A difference there counts if the mutant still reaches that cell.
    pub fn is_equivalent(&self, foms: &[FomId]) -> bool {
        self.with_product(foms, |product, machine| {
            let width = product.overlay.width;
            let mut unsure = product.overlay.start != product.overlay.original_start;
            for position in product.overlay.changed.clone() {
                if unsure || self.entered_by[(position / width) as usize] == Entry::Unreachable {
                    continue;
                }
                let row = position - position % width;
                product.begin(row, row);
                if product.search(machine, Some(position % width)).is_some() {
                    let before =
                        |&position: &u32| match self.entered_by[(position / width) as usize] {
                            Entry::Cell(earlier) => Some(earlier),
                            _ => None,
                        };
                    let overlay = &product.overlay;
                    let mut path = std::iter::successors(before(&position), before);
                    if path.all(|cell| !overlay.is_changed(cell)) {
                        return false;
                    }
                    unsure = true;
                }
            }
            !unsure || product.shortest_witness(machine).is_none()
        })
    }
}

impl Product {
    fn new(machine: &Machine) -> Self {
        let overlay = Overlay::new(machine);
        Self {
            in_step: vec![false; overlay.size as usize + 1],
            states_left: machine.states().len(),
            overlay,
            queue: Vec::new(),
            apart: FxHashSet::default(),
        }
    }

    fn begin(&mut self, original: u32, mutant: u32) {
        for pair in self
            .queue
            .drain(..)
            .filter(|pair| pair.original == pair.mutant)
        {
            self.in_step[pair.original as usize] = false;
            self.states_left += 1;
        }
        self.apart.clear();
        self.visit(Pair {
            original,
            mutant,
            parent: 0,
            input: 0,
        });
    }

    #[inline]
    fn visit(&mut self, pair: Pair) {
        let new = if pair.original == pair.mutant {
            !std::mem::replace(&mut self.in_step[pair.original as usize], true)
        } else {
            self.apart.insert((pair.original, pair.mutant))
        };
        if new {
            self.states_left -= usize::from(pair.original == pair.mutant);
            self.queue.push(pair);
        }
    }

    /// The first pair and input with differing outputs. Given `detour`, the search leaves the
    /// first pair by that input alone, and stops wherever the machines are in step again.
    fn search(&mut self, machine: &Machine, detour: Option<u32>) -> Option<(usize, u32)> {
        let mut next = 0;
        while let Some(&pair) = self.queue.get(next) {
            // Such a pair shows no difference, and once all its like are met it leads to no new one.
            if self.states_left == 0
                && pair.original == pair.mutant
                && !self.overlay.changes_row(pair.original)
            {
                next += 1;
                continue;
            }
            let inputs = detour
                .filter(|_| next == 0)
                .map_or(0..self.overlay.width, |input| input..input + 1);
            for input in inputs {
                let expected = self.overlay.original(pair.original + input);
                let actual = self.overlay.steps[(pair.mutant + input) as usize];
                if expected.output().is_none() {
                    continue;
                }
                if actual.fails(expected.output, machine) {
                    return Some((next, input));
                }
                if detour.is_none() || expected.next != actual.next {
                    self.visit(Pair {
                        original: expected.next,
                        mutant: actual.next,
                        parent: next as u32,
                        input,
                    });
                }
            }
            next += 1;
        }
        None
    }

    fn shortest_witness(&mut self, machine: &Machine) -> Option<Witness> {
        self.begin(self.overlay.original_start, self.overlay.start);
        let (mut at, last) = self.search(machine, None)?;
        let expected = OutputId(self.overlay.original(self.queue[at].original + last).output);
        let actual = self.overlay.steps[(self.queue[at].mutant + last) as usize].output();
        let mut inputs = vec![InputId(last)];
        while at != 0 {
            inputs.push(InputId(self.queue[at].input));
            at = self.queue[at].parent as usize;
        }
        inputs.reverse();
        Some(Witness {
            inputs,
            expected,
            actual,
        })
    }
}
