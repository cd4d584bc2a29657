//! Machines over bit vectors, whose rows each stand for a cube of inputs.
//!
//! Vectors are never listed. Two that lie in the same cubes behave alike in every state, so the
//! machine gets one input for each such class, named by its smallest vector.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::draft::{Draft, Edge};
use super::model::{Counts, Model};
use super::names::Names;
use super::{MAX_CELLS, Problem};
use crate::{InputId, StateId};

/// The most classes of input vectors that a circuit may have, to be used as a machine.
pub const MAX_INPUT_CLASSES: usize = 65_536;
/// The most input bits. It keeps every count of vectors within 64 bits, and exact in JSON.
pub(super) const MAX_INPUT_BITS: usize = 40;

/// One line of a circuit's table.
#[derive(Clone, Debug)]
pub(super) struct Row {
    /// `0`, `1` or `-` for each input bit.
    pub cube: String,
    /// `None` for every state.
    pub source: Option<StateId>,
    /// `None` where it is left open, which defines no transition.
    pub target: Option<StateId>,
    /// `0`, `1` or `-` for each output bit.
    pub output: String,
    pub line: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Circuit {
    pub input_bits: usize,
    pub output_bits: usize,
    pub rows: Vec<Row>,
    /// The distinct cubes, and the input for each set of them that some vector lies in.
    cubes: Names,
    inputs: FxHashMap<FixedBitSet, InputId>,
    /// For each state, the number of vectors that it defines and of its transitions.
    totals: Vec<StateTotals>,
}

#[derive(Clone, Copy, Debug, Default)]
struct StateTotals {
    defined: u64,
    transitions: u64,
}

/// Vectors that lie in the same cubes.
struct Class {
    cubes: FixedBitSet,
    smallest: u64,
    size: u64,
}

/// What a state does on a class: its target, its output and the line that says so.
type Reaction = (StateId, String, usize);

impl Circuit {
    /// Checks the rows, of which there is at least one, and counts what each state defines.
    pub fn new(
        rows: Vec<Row>,
        states: usize,
        input_bits: usize,
        output_bits: usize,
    ) -> Result<Self, Problem> {
        if input_bits > MAX_INPUT_BITS {
            return Err(Problem::new(format!(
                "{input_bits} input bits is over the limit of {MAX_INPUT_BITS}"
            )));
        }
        for row in &rows {
            check_bits(&row.cube, input_bits, "input", row.line)?;
            check_bits(&row.output, output_bits, "output", row.line)?;
        }
        let cubes = rows.iter().map(|row| &row.cube).collect();
        let mut circuit = Circuit {
            input_bits,
            output_bits,
            rows,
            cubes,
            inputs: FxHashMap::default(),
            totals: Vec::new(),
        };
        circuit.totals = circuit
            .rows_by_state(states)
            .iter()
            .map(|rows| totals(rows, input_bits))
            .collect::<Result<_, _>>()?;
        Ok(circuit)
    }

    /// Fills in a circuit's outputs, and its inputs and edges unless there are too many.
    pub fn expand(draft: &mut Draft) -> Result<(), Problem> {
        let Some(circuit) = &mut draft.circuit else {
            return Ok(());
        };
        let defining = circuit.rows.iter().filter(|row| row.target.is_some());
        draft.outputs = defining.map(|row| &row.output).collect();
        draft.dont_cares = draft
            .outputs
            .list()
            .iter()
            .any(|output| output.contains('-'));

        let bits = circuit.input_bits;
        let limit = MAX_INPUT_CLASSES.min(MAX_CELLS / draft.states.len());
        let cubes: Vec<&str> = circuit.cubes.list().iter().map(String::as_str).collect();
        let classes = classes(&cubes, bits, limit).ok_or_else(|| {
            Problem::new(format!(
                "the rows split the 2^{bits} input vectors into more than {limit} classes, too many to \
                 use as inputs. `model info`, and `model convert` to DOT or KISS2, still work"
            ))
        })?;
        draft.inputs = classes
            .iter()
            .map(|class| format!("{:0bits$b}", class.smallest))
            .collect();
        if (classes.len() as u64) < 1 << bits {
            draft.notes.push(format!(
                "the {} input vectors fall into {} classes that no row tells apart; each class is \
                 one input, named by its smallest vector",
                1u64 << bits,
                classes.len()
            ));
        }
        for (state, rows) in circuit.rows_by_state(draft.states.len()).iter().enumerate() {
            let cubes: Vec<usize> = rows
                .iter()
                .filter_map(|row| circuit.cubes.find(&row.cube))
                .collect();
            for (input, class) in classes.iter().enumerate() {
                let matching = rows
                    .iter()
                    .zip(&cubes)
                    .filter(|&(_, &cube)| class.cubes[cube]);
                for (target, output, line) in reactions(matching.map(|(&row, _)| row)) {
                    let output = draft.outputs.number(&output);
                    draft
                        .edges
                        .push(Edge::new(state, input, output, target.index(), line));
                }
            }
        }
        circuit.inputs = classes
            .into_iter()
            .enumerate()
            .map(|(input, class)| (class.cubes, InputId::at(input)))
            .collect();
        Ok(())
    }

    /// The input that stands for a vector.
    pub fn class_of(&self, vector: &str) -> Option<InputId> {
        if vector.len() != self.input_bits || !vector.bytes().all(|bit| matches!(bit, b'0' | b'1'))
        {
            return None;
        }
        let mut cubes = FixedBitSet::with_capacity(self.cubes.len());
        for (index, cube) in self.cubes.list().iter().enumerate() {
            cubes.set(index, meet(cube, vector).is_some());
        }
        self.inputs.get(&cubes).copied()
    }

    pub fn counts(&self, model: &Model) -> Counts {
        let states = model.states().len();
        let by_state = self.rows_by_state(states);
        let steps = StateId::all(states)
            .zip(&by_state)
            .flat_map(|(state, rows)| {
                rows.iter()
                    .filter_map(move |row| Some((state, row.target?)))
            });
        let vectors = 1 << self.input_bits;
        Counts {
            states,
            inputs: vectors,
            outputs: model.outputs().len(),
            transitions: self.totals.iter().map(|state| state.transitions).sum(),
            complete: self.totals.iter().all(|state| state.defined == vectors),
            deterministic: self
                .totals
                .iter()
                .all(|state| state.defined == state.transitions),
            reachable_states: model.count_reachable(steps),
        }
    }

    /// The rows that define a transition of each state.
    fn rows_by_state(&self, states: usize) -> Vec<Vec<&Row>> {
        let mut by_state = vec![Vec::new(); states];
        for row in self.rows.iter().filter(|row| row.target.is_some()) {
            match row.source {
                Some(state) => by_state[state.index()].push(row),
                None => by_state.iter_mut().for_each(|rows| rows.push(row)),
            }
        }
        by_state
    }
}

fn check_bits(text: &str, bits: usize, what: &str, line: usize) -> Result<(), Problem> {
    if text.len() == bits && text.bytes().all(|bit| matches!(bit, b'0' | b'1' | b'-')) {
        return Ok(());
    }
    Err(Problem::at(
        line,
        format!("expected {bits} {what} bits, each `0`, `1` or `-`, found `{text}`"),
    ))
}

/// Counts by the classes of one state's rows alone, which are few even where the circuit's are not.
fn totals(rows: &[&Row], bits: usize) -> Result<StateTotals, Problem> {
    let cubes: Vec<&str> = rows.iter().map(|row| row.cube.as_str()).collect();
    let classes = classes(&cubes, bits, MAX_INPUT_CLASSES).ok_or_else(|| {
        let message =
            format!("this state's rows split its inputs into over {MAX_INPUT_CLASSES} classes");
        Problem::at(rows[0].line, message)
    })?;
    let mut totals = StateTotals::default();
    for class in classes.iter().filter(|class| !class.cubes.is_clear()) {
        totals.defined += class.size;
        totals.transitions +=
            class.size * reactions(class.cubes.ones().map(|row| rows[row])).len() as u64;
    }
    Ok(totals)
}

/// Joins overlapping rows that agree, each filling the other's don't-care outputs.
fn reactions<'a>(rows: impl Iterator<Item = &'a Row>) -> Vec<Reaction> {
    let mut reactions: Vec<Reaction> = Vec::new();
    for row in rows {
        let Some(target) = row.target else { continue };
        let agreeing = reactions
            .iter_mut()
            .filter(|reaction| reaction.0 == target)
            .find_map(|(_, output, _)| meet(output, &row.output).map(|both| (output, both)));
        match agreeing {
            Some((output, both)) => *output = both,
            None => reactions.push((target, row.output.clone(), row.line)),
        }
    }
    reactions
}

/// The intersection of two cubes, unless it is empty.
fn meet(a: &str, b: &str) -> Option<String> {
    let bit = |(a, b)| match (a, b) {
        ('-', bit) | (bit, '-') => Some(bit),
        _ => (a == b).then_some(a),
    };
    a.chars().zip(b.chars()).map(bit).collect()
}

/// Splits all vectors by the cubes they lie in, one bit at a time. In order of smallest vector.
fn classes(cubes: &[&str], bits: usize, limit: usize) -> Option<Vec<Class>> {
    let mut all = FixedBitSet::with_capacity(cubes.len());
    all.insert_range(..);
    let mut classes = vec![Class {
        cubes: all,
        smallest: 0,
        size: 1,
    }];
    for bit in 0..bits {
        let allowing = [b'1', b'0'].map(|opposite| {
            let mut allowing = FixedBitSet::with_capacity(cubes.len());
            allowing
                .extend((0..cubes.len()).filter(|&cube| cubes[cube].as_bytes()[bit] != opposite));
            allowing
        });
        let mut positions = FxHashMap::default();
        let mut split: Vec<Class> = Vec::new();
        for class in &classes {
            for (value, allowing) in (0..).zip(&allowing) {
                let mut cubes = class.cubes.clone();
                cubes.intersect_with(allowing);
                let position = *positions.entry(cubes).or_insert_with_key(|cubes| {
                    split.push(Class {
                        cubes: cubes.clone(),
                        smallest: class.smallest << 1 | value,
                        size: 0,
                    });
                    split.len() - 1
                });
                split[position].size += class.size;
            }
        }
        if split.len() > limit {
            return None;
        }
        classes = split;
    }
    Some(classes)
}
