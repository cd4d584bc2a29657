//! Finds the machine in a DOT graph: its states, its initial state, and its dialect of labels.

use rustc_hash::FxHashSet;

use super::label::{self, Entry, decode, without_backslashes};
use super::parser::{self, Graph};
use super::{CUBES, DONT_CARES, INPUTS, MARKER, OUTPUTS};
use crate::format::Problem;
use crate::format::circuit::{Circuit, Row};
use crate::format::draft::{Draft, Edge, Start};
use crate::format::names::Names;
use crate::{OutputId, StateId};

/// One entry of the label of an edge between two states.
struct Step {
    source: usize,
    target: usize,
    entry: Entry,
    line: usize,
}

impl Step {
    fn has_output(&self) -> bool {
        match &self.entry {
            Entry::Text(text) => text.contains('/'),
            Entry::Pair(..) => true,
        }
    }
}

pub(in crate::format) fn read(text: &str) -> Result<Draft, Problem> {
    let graph = parser::parse(text)?;
    let is_set = |attribute| {
        graph
            .attributes
            .get(attribute)
            .is_some_and(|value| value == "true")
    };
    let mut draft = Draft {
        inputs: declared(&graph, INPUTS),
        outputs: declared(&graph, OUTPUTS),
        dont_cares: is_set(DONT_CARES),
        ..Draft::default()
    };
    let states = name_states(&graph, &mut draft.states)?;
    draft.start = start(&graph, &states, &draft.states);
    // It might be a state whose edge lacks its label.
    let mut unusual = graph
        .nodes
        .iter()
        .zip(&states)
        .filter(|(node, state)| state.is_none() && !node.id.starts_with(MARKER));
    if let Some((node, _)) = unusual.next() {
        draft.notes.push(format!(
            "`{}` has no labelled edge, so it is taken as a marker and not as a state",
            node.id
        ));
    }
    let steps = steps(&graph, &states)?;

    match steps.iter().find(|step| !step.has_output()) {
        None => read_mealy(&steps, &mut draft)?,
        Some(step) => read_moore(&graph, &states, &steps, step, &mut draft)?,
    }
    if is_set(CUBES) {
        read_cubes(&mut draft)?;
    }
    Ok(draft)
}

fn declared(graph: &Graph, attribute: &str) -> Names {
    let Some(list) = graph.attributes.get(attribute) else {
        return Names::default();
    };
    without_backslashes(list).split('\n').map(decode).collect()
}

/// The state of each node, or `None` for one that only marks the initial state.
fn name_states(graph: &Graph, names: &mut Names) -> Result<Vec<Option<usize>>, Problem> {
    let mut has_transitions = vec![false; graph.nodes.len()];
    let mut has_edges = vec![false; graph.nodes.len()];
    for edge in &graph.edges {
        has_edges[edge.tail] = true;
        has_transitions[edge.head] = true;
        has_transitions[edge.tail] |= edge
            .attributes
            .label
            .as_ref()
            .is_some_and(|label| !label.text.trim().is_empty());
    }
    let mut states = Vec::new();
    for (index, node) in graph.nodes.iter().enumerate() {
        let is_arrow = !has_transitions[index] && (has_edges[index] || node.attributes.invisible);
        if node.id.starts_with(MARKER) || is_arrow {
            states.push(None);
            continue;
        }
        let name = decode(&without_backslashes(&node.id)).into_owned();
        if names.find(&name).is_some() {
            return Err(Problem::at(
                node.line,
                format!("two nodes spell the name `{name}` in different ways"),
            ));
        }
        states.push(Some(names.number(&name)));
    }
    Ok(states)
}

/// An arrow from a marker outranks a red node, which may be red for another reason.
fn start(graph: &Graph, states: &[Option<usize>], names: &Names) -> Start {
    let arrows = graph
        .edges
        .iter()
        .filter(|edge| states[edge.tail].is_none());
    let mut marked: Vec<(usize, usize)> = arrows
        .filter_map(|edge| Some((states[edge.head]?, edge.line)))
        .collect();
    if marked.is_empty() {
        let red = graph
            .nodes
            .iter()
            .zip(states)
            .filter(|(node, _)| node.attributes.red);
        marked = red
            .filter_map(|(node, state)| Some(((*state)?, node.line)))
            .collect();
    }
    let Some(&(first, _)) = marked.first() else {
        return Start::Assumed(StateId::at(0));
    };
    match marked.iter().find(|&&(state, _)| state != first) {
        None => Start::Marked(StateId::at(first)),
        Some(&(second, line)) => Start::Ambiguous(Problem::at(
            line,
            format!(
                "both `{}` and `{}` are marked as the initial state; choose one with --initial",
                names.list()[first],
                names.list()[second]
            ),
        )),
    }
}

fn steps(graph: &Graph, states: &[Option<usize>]) -> Result<Vec<Step>, Problem> {
    let mut steps = Vec::new();
    let mut pairs = FxHashSet::default();
    for edge in &graph.edges {
        let Some(source) = states[edge.tail] else {
            continue;
        };
        let (tail, head) = (&graph.nodes[edge.tail].id, &graph.nodes[edge.head].id);
        let problem = |what| {
            Problem::at(
                edge.line,
                format!("the edge from `{tail}` to `{head}` {what}"),
            )
        };
        let target =
            states[edge.head].ok_or_else(|| problem("enters the marker of the initial state"))?;
        if graph.strict && !pairs.insert((source, target)) {
            return Err(problem(
                "replaces an earlier one, since the graph is `strict`; remove that word",
            ));
        }
        let entries = edge
            .attributes
            .label
            .as_ref()
            .map(label::entries)
            .unwrap_or_default();
        if entries.is_empty() {
            if edge.attributes.invisible {
                continue;
            }
            return Err(problem("needs a label, such as [label=\"input / output\"]"));
        }
        steps.extend(entries.into_iter().map(|entry| Step {
            source,
            target,
            entry,
            line: edge.line,
        }));
    }
    Ok(steps)
}

fn read_mealy(steps: &[Step], draft: &mut Draft) -> Result<(), Problem> {
    // `a/b / c` has the input `a/b` in a file that always spaces its separator, and `a` in others.
    let is_spaced =
        |step: &Step| !matches!(&step.entry, Entry::Text(text) if !text.contains(" / "));
    let separator = if steps.iter().all(is_spaced) {
        " / "
    } else {
        "/"
    };
    let mut noted = false;
    for step in steps {
        let (input, output) = match &step.entry {
            Entry::Pair(input, output) => (input.as_str(), output.as_str()),
            Entry::Text(text) => {
                let (input, output) = text.split_once(separator).unwrap_or((text, ""));
                if !noted && (input.contains('/') || output.contains('/')) {
                    noted = true;
                    draft.notes.push(format!(
                        "the label on line {} has several slashes, and is read as input `{}` with output `{}`",
                        step.line, input.trim(), output.trim()
                    ));
                }
                (input, output)
            }
        };
        let output = draft.outputs.number(&decode(output.trim()));
        add_edge(draft, step, input, output)?;
    }
    Ok(())
}

/// Reads a graph in which at least the step `bare` has no output of its own.
fn read_moore(
    graph: &Graph,
    states: &[Option<usize>],
    steps: &[Step],
    bare: &Step,
    draft: &mut Draft,
) -> Result<(), Problem> {
    let nodes = graph
        .nodes
        .iter()
        .zip(states)
        .filter(|(_, state)| state.is_some())
        .map(|(node, _)| node);
    let found: Vec<_> = nodes
        .map(|node| {
            (
                node,
                node.attributes.label.as_ref().and_then(label::state_output),
            )
        })
        .collect();
    if found.iter().all(|(_, output)| output.is_none()) || steps.iter().any(Step::has_output) {
        let (Entry::Text(input) | Entry::Pair(input, _)) = &bare.entry;
        return Err(Problem::at(
            bare.line,
            format!(
                "the label `{input}` has no output: write `input / output` on every edge, or, for a Moore \
             machine, `state | output` on every state and no output on any edge"
            ),
        ));
    }
    let mut outputs = Vec::new();
    for (node, output) in found {
        let output = output.ok_or_else(|| {
            Problem::at(
                node.line,
                format!(
                    "state `{0}` of this Moore machine needs a label `{0} | output`",
                    node.id
                ),
            )
        })?;
        outputs.push(OutputId::at(draft.outputs.number(&output)));
    }
    for step in steps {
        let (Entry::Text(input) | Entry::Pair(input, _)) = &step.entry;
        add_edge(draft, step, input, outputs[step.target].index())?;
    }
    draft.state_outputs = Some(outputs);
    Ok(())
}

fn add_edge(draft: &mut Draft, step: &Step, input: &str, output: usize) -> Result<(), Problem> {
    if input.trim().is_empty() {
        return Err(Problem::at(step.line, "the label has no input"));
    }
    let input = draft.inputs.number(&decode(input.trim()));
    draft.edges.push(Edge::new(
        step.source,
        input,
        output,
        step.target,
        step.line,
    ));
    Ok(())
}

/// Takes the edges as the rows of a circuit.
fn read_cubes(draft: &mut Draft) -> Result<(), Problem> {
    let inputs = std::mem::take(&mut draft.inputs);
    let row = |edge: Edge| Row {
        cube: inputs.list()[edge.input.index()].clone(),
        source: Some(edge.source),
        target: Some(edge.transition.target),
        output: draft.outputs.list()[edge.transition.output.index()].clone(),
        line: edge.line,
    };
    let rows: Vec<Row> = std::mem::take(&mut draft.edges)
        .into_iter()
        .map(row)
        .collect();
    if let Some(first) = rows.first() {
        let (input_bits, output_bits) = (first.cube.len(), first.output.len());
        draft.circuit = Some(Circuit::new(
            rows,
            draft.states.len(),
            input_bits,
            output_bits,
        )?);
    }
    Ok(())
}
