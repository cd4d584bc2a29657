//! KISS2, the state tables of the LGSynth91 circuits: `INPUT PRESENT NEXT OUTPUT` on each row.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::circuit::{Circuit, Row};
use super::draft::{Draft, Edge, Start};
use super::model::Model;
use super::names::{NameLine, Names};
use super::{FormatError, Problem};
use crate::StateId;

/// The lines that start with a dot: each one's value and line number, by name.
#[derive(Default)]
struct Header<'a>(FxHashMap<String, (&'a str, usize)>);

impl Header<'_> {
    fn number(&self, name: &str) -> Result<Option<(usize, usize)>, Problem> {
        let parse = |&(value, line): &(&str, usize)| match value.parse() {
            Ok(number) => Ok((number, line)),
            Err(_) => Err(Problem::at(
                line,
                format!("`{name}` needs a number, found `{value}`"),
            )),
        };
        self.0.get(name).map(parse).transpose()
    }
}

pub(super) fn read(text: &str) -> Result<Draft, Problem> {
    let mut draft = Draft::default();
    let (header, rows) = read_lines(text, &mut draft.states)?;
    if let Some((promised, line)) = header.number(".p")? {
        let message = format!(
            "`.p` announces {promised} rows, but the table has {}",
            rows.len()
        );
        if rows.len() < promised {
            return Err(Problem::at(
                line,
                format!("{message}; is the file cut short?"),
            ));
        } else if rows.len() > promised {
            draft.notes.push(message);
        }
    }
    if let Some((names, _)) = NameLine::find(text)? {
        return decode(&rows, &header, &draft.states, names);
    }
    let first = rows
        .first()
        .ok_or_else(|| Problem::new("the file has no row `INPUT PRESENT NEXT OUTPUT`"))?;
    draft.start = match header.0.get(".r") {
        Some(&(name, line)) => match draft.states.find(name) {
            Some(state) => Start::Marked(StateId::at(state)),
            None => Start::Ambiguous(Problem::at(
                line,
                format!("`.r` names `{name}`, which is in no row"),
            )),
        },
        None => Start::Assumed(
            rows.iter()
                .find_map(|row| row.source)
                .unwrap_or(StateId::at(0)),
        ),
    };
    if let Some((promised, _)) = header
        .number(".s")?
        .filter(|&(count, _)| count != draft.states.len())
    {
        draft.notes.push(format!(
            "`.s` announces {promised} states, but the table has {}",
            draft.states.len()
        ));
    }
    let input_bits = header
        .number(".i")?
        .map_or(first.cube.len(), |(bits, _)| bits);
    let output_bits = header
        .number(".o")?
        .map_or(first.output.len(), |(bits, _)| bits);
    draft.circuit = Some(Circuit::new(
        rows,
        draft.states.len(),
        input_bits,
        output_bits,
    )?);
    Ok(draft)
}

fn read_lines<'a>(text: &'a str, states: &mut Names) -> Result<(Header<'a>, Vec<Row>), Problem> {
    let mut header = Header::default();
    let mut rows = Vec::new();
    let mut ended = false;
    for (content, line) in text.lines().zip(1..) {
        let words: Vec<&str> = content
            .split_whitespace()
            .take_while(|word| !word.starts_with('#'))
            .collect();
        match words[..] {
            [] => {}
            [name, ref values @ ..] if name.starts_with('.') => {
                match name.to_ascii_lowercase().as_str() {
                    name @ (".i" | ".o" | ".p" | ".s" | ".r") => {
                        let &[value] = values else {
                            return Err(Problem::at(line, format!("`{name}` takes one value")));
                        };
                        if header.0.insert(name.to_owned(), (value, line)).is_some() {
                            return Err(Problem::at(line, format!("`{name}` is given twice")));
                        }
                    }
                    ".e" | ".end" | ".end_kiss" => ended = true,
                    // Names of bits, state codes and BLIF's wrapping say nothing about behaviour.
                    ".ilb" | ".ob" | ".model" | ".inputs" | ".outputs" | ".start_kiss"
                    | ".code" | ".type" | ".latch_order" => {}
                    _ => return Err(Problem::at(line, format!("`{name}` is not part of KISS2"))),
                }
            }
            _ if ended => return Err(Problem::at(line, "text follows the end of the table")),
            [cube, source, target, output] => {
                let mut state = |name| (name != "*").then(|| StateId::at(states.number(name)));
                let (source, target) = (state(source), state(target));
                rows.push(Row {
                    cube: cube.to_owned(),
                    source,
                    target,
                    output: output.to_owned(),
                    line,
                });
            }
            _ => {
                let found = words.len();
                return Err(Problem::at(
                    line,
                    format!("expected `INPUT PRESENT NEXT OUTPUT`, found {found} fields"),
                ));
            }
        }
    }
    Ok((header, rows))
}

/// Gives the rows that [`write`] encoded their names back.
fn decode(rows: &[Row], header: &Header, codes: &Names, names: NameLine) -> Result<Draft, Problem> {
    let NameLine {
        states,
        inputs,
        outputs,
        dont_cares,
    } = names;
    let number = |digits: Option<&str>, radix, names: &Names, line| {
        let number = digits.and_then(|digits| usize::from_str_radix(digits, radix).ok());
        number.filter(|&number| number < names.len()).ok_or_else(|| {
            Problem::at(line, "the `homhunt names` comment has no name for a code on this line; correct it, or delete it")
        })
    };
    let state = |code: Option<&str>, line| {
        number(
            code.and_then(|code| code.strip_prefix('s')),
            10,
            &states,
            line,
        )
    };
    let code = |state: Option<StateId>| state.map(|state| codes.list()[state.index()].as_str());
    let edge = |row: &Row| {
        Ok(Edge::new(
            state(code(row.source), row.line)?,
            number(Some(&row.cube), 2, &inputs, row.line)?,
            number(Some(&row.output), 2, &outputs, row.line)?,
            state(code(row.target), row.line)?,
            row.line,
        ))
    };
    let edges = rows.iter().map(edge).collect::<Result<_, Problem>>()?;
    let start = match header.0.get(".r") {
        Some(&(code, line)) => Start::Marked(StateId::at(state(Some(code), line)?)),
        None => Start::Assumed(StateId::at(0)),
    };
    Ok(Draft {
        states,
        inputs,
        outputs,
        edges,
        start,
        dont_cares,
        ..Draft::default()
    })
}

/// Writes a circuit's own rows. Any other machine is numbered in binary, with its names in a comment.
pub(super) fn write(model: &Model) -> Result<String, FormatError> {
    let mut rows = String::new();
    let (input_bits, output_bits, initial, names);
    if let Some(circuit) = &model.content.circuit {
        // A circuit that came as DOT may have state names that are not single words.
        let is_word = |name: &String| {
            name != "*" && !name.starts_with('#') && name.split_whitespace().eq([name])
        };
        let keep_names = model.states().iter().all(is_word);
        let name = |state: Option<StateId>| match state {
            None => "*".to_owned(),
            Some(state) if keep_names => model.states()[state.index()].clone(),
            Some(state) => format!("s{}", state.index()),
        };
        for row in &circuit.rows {
            let _ = writeln!(
                rows,
                "{} {} {} {}",
                row.cube,
                name(row.source),
                name(row.target),
                row.output
            );
        }
        (input_bits, output_bits) = (circuit.input_bits, circuit.output_bits);
        (initial, names) = (name(Some(model.initial())), String::new());
    } else {
        let bits = |count: usize| count.max(2).next_power_of_two().ilog2() as usize;
        (input_bits, output_bits) = (bits(model.inputs().len()), bits(model.outputs().len()));
        for edge in &model.content.edges {
            let (input, source) = (edge.input.index(), edge.source.index());
            let (target, output) = (
                edge.transition.target.index(),
                edge.transition.output.index(),
            );
            let _ = writeln!(
                rows,
                "{input:0input_bits$b} s{source} s{target} {output:0output_bits$b}"
            );
        }
        initial = format!("s{}", model.initial().index());
        names = NameLine::write(
            model.states(),
            model.inputs(),
            model.outputs(),
            model.content.dont_cares,
        );
    }
    let (count, states) = (rows.lines().count(), model.states().len());
    Ok(format!(
        ".i {input_bits}\n.o {output_bits}\n.p {count}\n.s {states}\n.r {initial}\n{rows}.e\n{names}"
    ))
}
