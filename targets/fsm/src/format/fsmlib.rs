//! FSMlib's `.fsm`: a header, a table of outputs and a table of targets, all numbers.
//!
//! State 0 is the initial one, and -1 stands for "none". Free text may follow the tables.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::draft::{Draft, Edge, Start};
use super::model::Model;
use super::names::{NameLine, Names};
use super::{FormatError, MAX_CELLS, Problem};
use crate::{OutputId, StateId, Transition};

const MEALY: usize = 2;
const MOORE: usize = 3;

struct Numbers<I> {
    words: I,
    line: usize,
}

impl<'a, I: Iterator<Item = (&'a str, usize)>> Numbers<I> {
    /// A number below the limit, or `None` for -1.
    fn optional(&mut self, what: &str, limit: usize) -> Result<Option<usize>, Problem> {
        let Some((word, line)) = self.words.next() else {
            return Err(Problem::at(
                self.line,
                format!("the file ends where {what} should be"),
            ));
        };
        self.line = line;
        match word.parse() {
            Ok(number) if number < limit => Ok(Some(number)),
            _ if word == "-1" => Ok(None),
            _ => Err(Problem::at(
                line,
                format!("expected {what}, a number below {limit}, found `{word}`"),
            )),
        }
    }

    fn number(&mut self, what: &str, limit: usize) -> Result<usize, Problem> {
        let number = self.optional(what, limit)?;
        number.ok_or_else(|| Problem::at(self.line, format!("expected {what}, found `-1`")))
    }

    /// A row for each state, led by the state's number. Sorted by that number.
    fn table(
        &mut self,
        size: &Size,
        width: usize,
        what: &str,
        limit: usize,
    ) -> Result<Vec<TableRow>, Problem> {
        let mut rows = Vec::new();
        for _ in 0..size.states {
            let state = self.number("a state's number", size.state_limit)?;
            let line = self.line;
            let cells = (0..width)
                .map(|_| self.optional(what, limit))
                .collect::<Result<_, _>>()?;
            if self.line != line {
                return Err(Problem::at(
                    line,
                    format!("expected the state's number and {width} more on this line"),
                ));
            }
            rows.push(TableRow { state, cells, line });
        }
        rows.sort_by_key(|row| row.state);
        match rows.windows(2).find(|pair| pair[0].state == pair[1].state) {
            Some(pair) => Err(Problem::at(
                pair[1].line,
                format!("state {} has a second row", pair[1].state),
            )),
            None => Ok(rows),
        }
    }
}

struct Size {
    states: usize,
    /// State numbers may have gaps, and stay below this.
    state_limit: usize,
}

struct TableRow {
    state: usize,
    cells: Vec<Option<usize>>,
    line: usize,
}

pub(super) fn read(text: &str) -> Result<Draft, Problem> {
    let words = text
        .lines()
        .zip(1..)
        .flat_map(|(text, line)| text.split_whitespace().map(move |word| (word, line)));
    let mut numbers = Numbers { words, line: 1 };
    let kind = numbers.number("the type of machine", 5)?;
    if kind != MEALY && kind != MOORE {
        return Err(Problem::at(
            numbers.line,
            format!("type {kind} is neither Mealy ({MEALY}) nor Moore ({MOORE})"),
        ));
    }
    numbers.number("the flag for a reduced machine", 2)?;
    let states = numbers.number("the number of states", MAX_CELLS + 1)?;
    let inputs = numbers.number("the number of inputs", MAX_CELLS / states.max(1) + 1)?;
    let outputs = numbers.number("the number of outputs", MAX_CELLS + 1)?;
    let size = Size {
        states,
        state_limit: numbers.number("the bound on state numbers", MAX_CELLS + 1)?,
    };
    let output_rows = numbers.table(
        &size,
        if kind == MEALY { inputs } else { 1 },
        "an output",
        outputs,
    )?;
    let target_rows = numbers.table(&size, inputs, "a target state", size.state_limit)?;

    let names = NameLine::find(text)?;
    if let Some((names, line)) = &names
        && (names.states.len(), names.inputs.len(), names.outputs.len())
            != (size.state_limit, inputs, outputs)
    {
        return Err(Problem::at(
            *line,
            "these names do not match the header's counts; correct them, or delete the line",
        ));
    }
    let names = names.map(|(names, _)| names);
    let name = |list: fn(&NameLine) -> &Names, number: Option<usize>| match (&names, number) {
        (Some(names), Some(number)) => list(names).list()[number].clone(),
        (None, Some(number)) => number.to_string(),
        (_, None) => "-1".to_owned(),
    };

    let mut draft = Draft {
        states: output_rows
            .iter()
            .map(|row| name(|names| &names.states, Some(row.state)))
            .collect(),
        inputs: (0..inputs)
            .map(|input| name(|names| &names.inputs, Some(input)))
            .collect(),
        outputs: names
            .as_ref()
            .map(|names| names.outputs.clone())
            .unwrap_or_default(),
        dont_cares: names.as_ref().is_some_and(|names| names.dont_cares),
        ..Draft::default()
    };
    if output_rows.first().is_some_and(|row| row.state == 0) {
        draft.start = Start::Marked(StateId::at(0));
    }
    let mut known = FxHashMap::default();
    let mut output = |number| {
        let find = || draft.outputs.number(&name(|names| &names.outputs, number));
        *known.entry(number).or_insert_with(find)
    };
    if kind == MOORE {
        draft.state_outputs = Some(
            output_rows
                .iter()
                .map(|row| OutputId::at(output(row.cells[0])))
                .collect(),
        );
    }
    for row in &target_rows {
        let position = |state: usize| {
            // Most files number their states without gaps.
            if output_rows.len() == size.state_limit {
                return Ok(state);
            }
            let found = output_rows.binary_search_by_key(&state, |row| row.state);
            found.map_err(|_| Problem::at(row.line, format!("state {state} has no row of outputs")))
        };
        let source = position(row.state)?;
        for (input, target) in row.cells.iter().enumerate() {
            let Some(target) = target.map(position).transpose()? else {
                continue;
            };
            let given = if kind == MEALY {
                output_rows[source].cells[input]
            } else {
                output_rows[target].cells[0]
            };
            draft
                .edges
                .push(Edge::new(source, input, output(given), target, row.line));
        }
    }
    Ok(draft)
}

/// Writes the tables with the initial state as number 0, and the names in the free text after them.
pub(super) fn write(model: &Model) -> Result<String, FormatError> {
    let machine = model.machine()?;
    let mut order: Vec<StateId> = machine.state_ids().collect();
    order.swap(0, machine.initial().index());
    let table = |text: &mut String, entry: &dyn Fn(Transition) -> usize| {
        for (number, &state) in order.iter().enumerate() {
            let _ = write!(text, "{number}");
            for cell in machine.row(state) {
                let _ = write!(
                    text,
                    "\t{}",
                    cell.map_or(-1, |transition| entry(transition) as i64)
                );
            }
            text.push('\n');
        }
    };

    let kind = if model.state_outputs().is_some() {
        MOORE
    } else {
        MEALY
    };
    let (states, inputs, outputs) = (order.len(), model.inputs().len(), model.outputs().len());
    // The flag is 0, which makes FSMlib find out for itself whether the machine is reduced.
    let mut text = format!("{kind} 0\n{states} {inputs} {outputs}\n{states}\n");
    match model.state_outputs() {
        Some(given) => {
            for (number, state) in order.iter().enumerate() {
                let _ = writeln!(text, "{number} {}", given[state.index()].index());
            }
        }
        None => table(&mut text, &|transition| transition.output.index()),
    }
    // A swap is its own inverse, so `order` also gives each state's number.
    table(&mut text, &|transition| {
        order[transition.target.index()].index()
    });
    let names: Vec<String> = order
        .iter()
        .map(|state| model.states()[state.index()].clone())
        .collect();
    Ok(text
        + &NameLine::write(
            &names,
            model.inputs(),
            model.outputs(),
            machine.has_dont_cares(),
        ))
}
