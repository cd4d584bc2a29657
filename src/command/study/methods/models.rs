//! The study on files: all the metrics on a user's models, and times alone on circuits.

use super::{Study, headline};
use crate::comparison::{Group, means, operator_scores, without_mutants};
use crate::document::{Cell, Table};
use crate::failure::bad_input;
use crate::progress::Progress;
use crate::subject::Purpose;
use crate::subject::machine::{ADEQUATE, MachineFlags, open_mutants};
use anyhow::Result;
use homhunt_fsm::format::{Format, Model};
use homhunt_search::Observer;
use itertools::Itertools;
use std::path::PathBuf;

pub struct ModelFile {
    name: String,
    path: PathBuf,
    model: Model,
}

/// Reads the files, and the models directly in the folders.
pub fn read_all(paths: &[PathBuf]) -> Result<Vec<ModelFile>> {
    let mut files = Vec::new();
    for path in paths {
        let Ok(entries) = path.read_dir() else {
            files.push(path.clone());
            continue;
        };
        let inside: Vec<PathBuf> = entries.map_ok(|entry| entry.path()).try_collect()?;
        let models = inside
            .into_iter()
            .filter(|file| Format::of(file).is_ok())
            .sorted()
            .collect_vec();
        if models.is_empty() {
            return Err(bad_input(format!("{} holds no model file", path.display())));
        }
        files.extend(models);
    }
    let stems = files.iter().map(|file| file.file_stem()).counts();
    let read = |path: &PathBuf| {
        let stem = path.file_stem().filter(|&stem| stems[&Some(stem)] == 1);
        let name = stem
            .unwrap_or(path.as_os_str())
            .to_string_lossy()
            .into_owned();
        Ok(ModelFile {
            name,
            path: path.clone(),
            model: MachineFlags::default().read(path)?,
        })
    };
    files.iter().map(read).collect()
}

pub fn score(study: &mut Study, files: &[ModelFile]) -> Result<()> {
    let progress = Progress::new("Models", Some(files.len() as u64));
    let mut outcomes = Vec::new();
    study.document.chapter("Models", "");
    for ModelFile { name, path, model } in files {
        match study.bench(path, model) {
            Ok(bench) => {
                bench
                    .overview
                    .notes
                    .iter()
                    .for_each(|note| study.document.note(&format!("{name}: {note}")));
                outcomes.push((name, study.measure(name, &bench)?));
            }
            Err(refusal) => study.gaps.push((name.clone(), refusal.to_string())),
        }
        progress.advance(1, 0);
    }
    if outcomes
        .iter()
        .all(|(_, outcome)| outcome.iter().all(Option::is_none))
    {
        return Err(bad_input(
            study.gaps.iter().map(|(_, reason)| reason).join("\n"),
        ));
    }
    let methods = &study.methods.clone();
    let mut each = Vec::new();
    for (name, outcome) in &outcomes {
        for (method, suite) in methods.iter().zip(outcome) {
            each.push(Group {
                labels: vec![name.as_str().into(), method.as_str().into()],
                suites: suite.iter().collect(),
            });
        }
    }
    let method = ("method", "Method");
    study.show(
        "models",
        &means(
            "Each method on each model.",
            &[("model", "Model"), method],
            &headline(),
            &each,
        ),
    );

    // Means over different models would not compare.
    let common = outcomes
        .iter()
        .map(|(_, outcome)| outcome)
        .filter(|outcome| outcome.iter().all(Option::is_some));
    let by_method = Study::by_method(methods, common);
    let group = |(method, suites): &(&str, Vec<_>)| Group {
        labels: vec![(*method).into(), suites.len().into()],
        suites: suites.clone(),
    };
    let groups = by_method.iter().map(group).collect_vec();
    study.show(
        "averages",
        &means(
            "Means over the models that every method takes.",
            &[method, ("machines", "Models")],
            &headline(),
            &groups,
        ),
    );
    study.show(
        "by_operator",
        &operator_scores(&study.operators, &by_method),
    );
    Ok(())
}

pub fn time(study: &mut Study, files: &[ModelFile]) -> Result<()> {
    let sizes = [
        ("model", "Model"),
        ("states", "States"),
        ("inputs", "Inputs"),
        ("transitions", "Transitions"),
    ];
    let mut times = Table::new(
        "Median seconds to generate each suite. A circuit's inputs are its classes of vectors.",
        &sizes,
    );
    study
        .methods
        .iter()
        .for_each(|method| times.column(method, method));
    let columns = [
        sizes[0],
        ("method", "Method"),
        ("tests", "|TC|"),
        ("symbols", "|TS|"),
        ("generation_seconds", "TIME"),
        ("complete_for", "Complete for"),
    ];
    let mut suites = Table::new("", &columns);

    let progress = Progress::new("Timing", Some(files.len() as u64));
    for ModelFile { name, path, model } in files {
        progress.advance(1, 0);
        let spec = study.spec(path);
        let opened = match study.methods.iter().any(|method| method == ADEQUATE) {
            true => {
                open_mutants(&spec, model, Purpose::Score, study.seed).map(|(_, mutants)| mutants)
            }
            false => spec.machine.original(model).map(without_mutants),
        };
        let mutants = match opened {
            Ok(mutants) => mutants,
            Err(refusal) => {
                study.gaps.push((
                    name.clone(),
                    refusal
                        .to_string()
                        .replace(&format!("{}: ", path.display()), ""),
                ));
                continue;
            }
        };
        let size = [
            model.states().len(),
            model.inputs().len(),
            mutants.original().defined().len(),
        ];
        let mut row: Vec<Cell> = std::iter::once(name.as_str().into())
            .chain(size.map(Cell::from))
            .collect();
        for method in study.methods.clone() {
            let timed = study.generate(name, &method, &mutants);
            row.push(timed.as_ref().map(|(_, seconds)| *seconds).into());
            if let Some((generated, seconds)) = timed {
                let (tests, symbols) = (
                    generated.suite.len().into(),
                    generated.suite.symbols().into(),
                );
                suites.row([
                    name.as_str().into(),
                    method.into(),
                    tests,
                    symbols,
                    seconds.into(),
                    generated.complete_for.into(),
                ]);
            }
        }
        times.row(row);
    }
    study.document.chapter("Generation times", "");
    study.show("timing", &times);
    study.document.data("circuits", &suites);
    Ok(())
}
