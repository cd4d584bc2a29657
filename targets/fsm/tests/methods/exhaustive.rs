//! The exhaustive check: a search of all machines up to a size for a wrong one that passes a suite.
//! It shares no code or theory with the methods.

use std::collections::{BTreeSet, HashSet};

use homhunt_fsm::{InputId, Machine, OutputId, StateId, Suite};

/// Whether some machine of at most `states` states passes the suite, yet does not conform.
pub fn wrong_machine_passes(spec: &Machine, suite: &Suite, states: usize) -> bool {
    let prefixes: BTreeSet<(usize, &[InputId])> = suite
        .iter()
        .flat_map(|test| (0..=test.len()).map(move |length| (length, &test[..length])))
        .collect();
    let prefixes = Vec::from_iter(prefixes);
    let mut children = vec![Vec::new(); prefixes.len().max(1)];
    for (node, &(length, word)) in prefixes.iter().enumerate().skip(1) {
        let parent = prefixes
            .binary_search(&(length - 1, &word[..length - 1]))
            .unwrap();
        let last = spec.walk(spec.initial(), word).nth(length - 1);
        let expected = Bits::of(spec, last.expect("tests use defined inputs").output);
        children[parent].push((word[length - 1].index(), expected, node));
    }
    let cells = vec![Cell::default(); states * spec.inputs().len()];
    Search {
        spec,
        children,
        states,
    }
    .extend(cells, 1, vec![(0, 0)])
}

/// The bits of an output that are known to be 0 and to be 1.
#[derive(Clone, Copy, Default, PartialEq)]
struct Bits(u8, u8);

impl Bits {
    fn of(spec: &Machine, output: OutputId) -> Self {
        let name = &spec.outputs()[output.index()];
        let mask = |digit| {
            name.chars()
                .fold(0, |mask, c| mask << 1 | u8::from(c == digit))
        };
        Self(mask('0'), mask('1'))
    }

    fn with(self, other: Self) -> Self {
        Self(self.0 | other.0, self.1 | other.1)
    }
}

/// What the suite has forced, or the search has chosen, in a cell of the implementation.
#[derive(Clone, Copy, Default)]
struct Cell {
    output: Bits,
    target: Option<usize>,
}

struct Search<'a> {
    spec: &'a Machine,
    /// The suite's prefix tree: each node's inputs, expected outputs and children.
    children: Vec<Vec<(usize, Bits, usize)>>,
    states: usize,
}

impl Search<'_> {
    /// Runs the suite on from pairs of a tree node and a state. Where it meets cells with no
    /// target, it tries every target for one of them.
    fn extend(&self, mut cells: Vec<Cell>, used: usize, mut running: Vec<(usize, usize)>) -> bool {
        let mut waiting = Vec::new();
        // The open cell that the shortest word meets.
        let mut first: Option<(usize, usize)> = None;
        while let Some((node, state)) = running.pop() {
            for &(input, expected, child) in &self.children[node] {
                let index = state * self.spec.inputs().len() + input;
                let cell = &mut cells[index];
                cell.output = cell.output.with(expected);
                if cell.output.0 & cell.output.1 != 0 {
                    return false;
                }
                match cell.target {
                    Some(target) => running.push((child, target)),
                    None => {
                        first = Some(first.unwrap_or((child, index)).min((child, index)));
                        waiting.push((node, state));
                    }
                }
            }
        }
        if self.surely_conforms(&cells) {
            return false;
        }
        waiting.sort_unstable();
        waiting.dedup();
        let Some((_, index)) = first else {
            return true;
        };
        (0..self.states.min(used + 1)).any(|target| {
            let mut cells = cells.clone();
            cells[index].target = Some(target);
            self.extend(cells, used.max(target + 1), waiting.clone())
        })
    }

    /// Whether every way to fill in what is open gives the expected outputs on all defined words.
    fn surely_conforms(&self, cells: &[Cell]) -> bool {
        let spec = self.spec;
        let mut seen: HashSet<(StateId, usize)> = HashSet::new();
        let mut stack = vec![(spec.initial(), 0)];
        while let Some((expected, actual)) = stack.pop() {
            if !seen.insert((expected, actual)) {
                continue;
            }
            for input in spec.input_ids() {
                let Some(transition) = spec.get(expected, input) else {
                    continue;
                };
                let cell = cells[actual * spec.inputs().len() + input.index()];
                let forced = cell.output.with(Bits::of(spec, transition.output)) == cell.output;
                match cell.target {
                    Some(target) if forced => stack.push((transition.target, target)),
                    _ => return false,
                }
            }
        }
        true
    }
}
