//! Writes DOT in the dialect of LearnLib, which AALpy and Graphviz read too.

use std::fmt::Write;

use super::label::escape;
use super::{CUBES, DONT_CARES, INPUTS, MARKER, OUTPUTS};
use crate::StateId;
use crate::format::{FormatError, Model};

pub(in crate::format) fn write(model: &Model) -> Result<String, FormatError> {
    Ok(text(model))
}

pub(in crate::format) fn text(model: &Model) -> String {
    let mut text = format!("digraph g {{\n{MARKER}0 [label=\"\" shape=\"none\"];\n");
    let ids: Vec<String> = model.states().iter().map(|name| node_id(name)).collect();
    for (state, (id, name)) in ids.iter().zip(model.states()).enumerate() {
        let _ = match model.state_outputs() {
            Some(outputs) => {
                let output = &model.outputs()[outputs[state].index()];
                writeln!(
                    text,
                    "{id} [label=\"{}|{}\"];",
                    escape(name, "|{}"),
                    escape(output, "|{}")
                )
            }
            None => writeln!(text, "{id} [label=\"{}\"];", escape(name, "")),
        };
    }
    match &model.content.circuit {
        // Too many classes for an edge each, so the edges keep the rows' cubes.
        Some(circuit) if model.unexpanded.is_some() => {
            let _ = writeln!(text, "{CUBES}=true;");
            for row in &circuit.rows {
                let Some(target) = row.target else { continue };
                let sources = StateId::all(ids.len())
                    .filter(|&state| row.source.is_none_or(|only| only == state));
                for source in sources {
                    let (source, target) = (&ids[source.index()], &ids[target.index()]);
                    let _ = writeln!(
                        text,
                        "{source} -> {target} [label=\"{} / {}\"];",
                        row.cube, row.output
                    );
                }
            }
        }
        _ => write_edges(&mut text, model, &ids),
    }
    let _ = writeln!(text, "{MARKER}0 -> {};\n}}", ids[model.initial().index()]);
    text
}

fn write_edges(text: &mut String, model: &Model, ids: &[String]) {
    let escaped = |names: &[String]| {
        names
            .iter()
            .map(|name| escape(name, "/"))
            .collect::<Vec<_>>()
    };
    let (inputs, outputs) = (escaped(model.inputs()), escaped(model.outputs()));
    let (mut input_used, mut output_used) = (vec![false; inputs.len()], vec![false; outputs.len()]);
    for edge in &model.content.edges {
        let (input, output) = (edge.input.index(), edge.transition.output.index());
        (input_used[input], output_used[output]) = (true, true);
        let (source, target) = (
            &ids[edge.source.index()],
            &ids[edge.transition.target.index()],
        );
        let _ = match model.state_outputs() {
            Some(_) => writeln!(text, "{source} -> {target} [label=\"{}\"];", inputs[input]),
            None => writeln!(
                text,
                "{source} -> {target} [label=\"{} / {}\"];",
                inputs[input], outputs[output]
            ),
        };
    }
    for (attribute, names, used) in [
        (INPUTS, inputs, input_used),
        (OUTPUTS, outputs, output_used),
    ] {
        if used.contains(&false) {
            let _ = writeln!(text, "{attribute}=\"{}\";", names.join("\\n"));
        }
    }
    if model.content.dont_cares {
        let _ = writeln!(text, "{DONT_CARES}=true;");
    }
}

/// Bare where that is safe, since some readers take the quotes for part of the name.
fn node_id(name: &str) -> String {
    let is_word = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let is_number = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit());
    let is_keyword = super::lexer::KEYWORDS
        .iter()
        .any(|keyword| keyword.eq_ignore_ascii_case(name));
    if (is_word || is_number) && !is_keyword {
        name.to_owned()
    } else {
        format!(
            "\"{}\"",
            escape(name, if name.starts_with(MARKER) { "_" } else { "" })
        )
    }
}
