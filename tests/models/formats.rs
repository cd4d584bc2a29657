//! Every public model reads with the counts in `SOURCES.tsv`, and survives conversion.

use homhunt::fsm::format::{self, Format, Kind, Model, ReadOptions};
use std::collections::{BTreeSet, HashMap};
use std::path::Path;

fn each_model(mut check: impl FnMut(&HashMap<String, String>, Model)) {
    let folder = crate::folder();
    let mut sources = csv::ReaderBuilder::new()
        .delimiter(b'\t')
        .quoting(false)
        .from_path(folder.join("SOURCES.tsv"))
        .unwrap();
    let rows: Vec<HashMap<String, String>> = sources.deserialize().map(Result::unwrap).collect();
    assert!(!rows.is_empty());
    for row in rows {
        check(
            &row,
            format::read(&folder.join(&row["file"]), &ReadOptions::default()).unwrap(),
        );
    }
}

#[test]
fn every_model_has_the_listed_counts() {
    let mut wrong = Vec::new();
    each_model(|row, model| {
        let counts = model.counts();
        let yes = |fact| if fact { "yes" } else { "no" }.to_owned();
        let kind = match model.kind() {
            Kind::Mealy => "mealy",
            Kind::Moore => "moore",
            Kind::Circuit => "kiss2",
        };
        let mut facts = vec![
            ("kind", kind.to_owned()),
            ("states", counts.states.to_string()),
            ("outputs", counts.outputs.to_string()),
            ("complete", yes(counts.complete)),
            ("deterministic", yes(counts.deterministic)),
            ("initial", model.states()[model.initial().index()].clone()),
        ];
        if row["inputs"].starts_with("2^") {
            // The list gives these circuits' rows, not their vectors. All of them are complete.
            assert_eq!(counts.transitions, counts.inputs * counts.states as u64);
            facts.push(("inputs", format!("2^{}", counts.inputs.ilog2())));
        } else {
            facts.extend([
                ("inputs", counts.inputs.to_string()),
                ("transitions", counts.transitions.to_string()),
                ("reachable_states", counts.reachable_states.to_string()),
                (
                    "minimal_states",
                    model
                        .minimal_states()
                        .map_or("NA".into(), |states| states.to_string()),
                ),
            ]);
        }
        for (column, found) in facts
            .into_iter()
            .filter(|(column, found)| row[*column] != *found)
        {
            wrong.push(format!(
                "{}: {column} is {found}, not {}",
                row["file"], row[column]
            ));
        }
    });
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// Every transition by name. A circuit with too many classes for that gives its rows instead.
fn behaviour(model: &Model) -> BTreeSet<String> {
    let Ok(machine) = model.nondeterministic() else {
        return format::write(model, Format::Dot)
            .unwrap()
            .lines()
            .map(str::to_owned)
            .collect();
    };
    let mut lines = BTreeSet::from([model.states()[model.initial().index()].clone()]);
    for (state, source) in machine.state_ids().zip(model.states()) {
        for (input, name) in machine.input_ids().zip(model.inputs()) {
            for to in machine.get(state, input) {
                let (output, target) = (
                    &model.outputs()[to.output.index()],
                    &model.states()[to.target.index()],
                );
                lines.insert(format!("{source}\t{name}\t{output}\t{target}"));
            }
        }
    }
    lines
}

#[test]
fn every_model_converts_to_every_format_that_can_hold_it_and_reads_back_the_same() {
    each_model(|row, model| {
        let (file, expected, machine) = (&row["file"], behaviour(&model), model.machine().ok());
        for format in Format::ALL {
            let written = format::write(&model, format);
            if format == Format::Fsmlib && machine.is_none() {
                assert!(written.is_err(), "{file} does not fit in FSMlib's tables");
                continue;
            }
            let back = format::parse(
                &written.unwrap(),
                format,
                Path::new(file),
                &ReadOptions::default(),
            )
            .unwrap();
            assert!(behaviour(&back) == expected, "{file} as {format:?}");
            let dont_cares = back.machine().ok().map(|back| back.has_dont_cares());
            assert_eq!(
                dont_cares,
                machine.as_ref().map(|machine| machine.has_dont_cares()),
                "{file} as {format:?}"
            );
        }
    });
}

#[test]
fn a_nondeterministic_model_is_refused_with_its_place() {
    let model = format::read(
        &crate::folder().join("dot/nondet_onfsm1.dot"),
        &ReadOptions::default(),
    )
    .unwrap();
    let error = model.machine().unwrap_err();
    assert!(
        error.line.is_some() && error.message.contains("state `q"),
        "{error}"
    );
}
