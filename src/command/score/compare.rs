//! `homhunt score MODEL --method a,b,c`: several methods' suites against the same mutants.

use super::Args;
use crate::command::describe;
use crate::comparison::{
    self, Bench, Group, METRICS, Measured, Metric, intervals, means, operator_scores,
};
use crate::context::Context;
use crate::document::Document;
use crate::failure::bad_input;
use crate::progress::Progress;
use crate::report;
use crate::run::RunFolder;
use crate::settings::trial_rng;
use crate::subject::machine::{default_method, open_mutants, read_suite};
use crate::subject::{Overview, Purpose, SubjectSpec};
use crate::text::{counted, quoted};
use anyhow::Result;
use homhunt_fsm::Suite;
use homhunt_fsm::method::Options;
use homhunt_search::Observer;
use itertools::Itertools;
use serde_json::json;

/// The name of the row of `--suite`.
const GIVEN: &str = "suite";
const LABELS: [(&str, &str); 1] = [("method", "Method")];

pub fn is_wanted(args: &Args) -> bool {
    args.trials.is_some()
        || args
            .subject
            .machine
            .method
            .as_ref()
            .is_some_and(|names| names.contains(','))
}

fn options(spec: &SubjectSpec, seed: u64) -> Options<'static> {
    Options {
        extra_states: spec.machine.extra_states.unwrap_or(0),
        seed,
        ..Options::default()
    }
}

/// TIME for a subject whose suite a method generated.
pub fn generation_seconds(
    spec: &SubjectSpec,
    overview: &Overview,
    seed: u64,
) -> Result<Option<f64>> {
    let method = overview
        .details
        .get("method")
        .and_then(|name| name.as_str());
    let Some(method) = method.filter(|_| overview.symbols.is_some()) else {
        return Ok(None);
    };
    let (_, mutants) = open_mutants(spec, &spec.machine.read(&spec.path)?, Purpose::Score, seed)?;
    Ok(Some(
        comparison::timed(method, &mutants, &options(spec, seed))?.1,
    ))
}

/// Each method's suites, one for each trial.
struct Compared {
    overview: Overview,
    methods: Vec<(String, Vec<Measured>)>,
    notes: Vec<String>,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    if args.subject.path.is_dir() || args.homs.is_some() || args.fail_under.is_some() || args.all {
        return Err(bad_input(
            "a comparison of methods takes a model file, and none of --homs, --fail-under and --all",
        ));
    }
    let folder = RunFolder::create(
        args.out.as_deref(),
        &format!("{}-methods", args.subject.name()),
    )?;
    let trials = args.trials.unwrap_or(1);
    let Compared {
        mut overview,
        methods,
        notes,
    } = compare(args, trials, context.seed)?;
    overview.suite = format!(
        "{} of each method; the cost is |TS| + {}·|TC|",
        counted(trials, "trial"),
        args.reset_cost
    );

    let by_method = methods
        .iter()
        .map(|(name, suites)| (name.as_str(), suites.iter().collect_vec()))
        .collect_vec();
    let group = |(name, suites): &(&str, Vec<_>)| Group {
        labels: vec![(*name).into()],
        suites: suites.clone(),
    };
    let groups = by_method.iter().map(group).collect_vec();
    let metrics = METRICS
        .into_iter()
        .filter(|metric| metric.key != "hom_share_killed")
        .collect_vec();
    let caption = if trials > 1 {
        "Means over the trials."
    } else {
        "Methods compared."
    };
    let all = means(caption, &LABELS, &metrics, &groups);
    let by_operator = operator_scores(&overview.operators, &by_method);
    let spread = |metrics: &[Metric]| {
        intervals(
            "95% confidence intervals of the means.",
            &LABELS,
            metrics,
            &groups,
        )
    };

    let mut document = Document::new(format!("Test generation methods on {}", overview.name));
    report::introduce(&mut document, &overview, &notes);
    document.table("methods", &all);
    document.table("operators", &by_operator);
    if trials > 1 {
        document.table("intervals", &spread(&metrics));
        let each = by_method.iter().flat_map(|(name, suites)| {
            suites.iter().zip(1u64..).map(|(&suite, trial)| Group {
                labels: vec![(*name).into(), trial.into()],
                suites: vec![suite],
            })
        });
        document.data(
            "trials",
            &means(
                "",
                &[LABELS[0], ("trial", "Trial")],
                &metrics,
                &each.collect_vec(),
            ),
        );
    }
    let saved = document.save(folder.path())?;
    let total = &methods[0].1[0].tallies.total;
    let summary = json!({
        "run": folder.path(),
        "subject": overview.name,
        "operators": overview.operators,
        "foms": total.foms,
        "equivalent": total.equivalent,
        "trials": trials,
        "reset_cost": args.reset_cost,
        "extra_states": args.subject.machine.extra_states.unwrap_or(0),
        "methods": all.json(),
        "by_operator": by_operator.json(),
        "intervals": (trials > 1).then(|| spread(&metrics).json()),
        "notes": notes,
        "code_hash": overview.code_hash,
    });
    report::seal(folder.path(), "score --method", context.seed, &summary)?;
    context.print(&summary, || {
        let shown = metrics
            .iter()
            .copied()
            .filter(|metric| !["foms", "killed", "equivalent", "redundant"].contains(&metric.key));
        let mut parts = vec![
            describe::subject(&overview, &notes).join("\n"),
            means(caption, &LABELS, &shown.collect_vec(), &groups).terminal(),
            by_operator.terminal(),
        ];
        parts.extend((trials > 1).then(|| spread(&Metric::among(&["symbols", "fdr"])).terminal()));
        parts.push(format!("All the metrics are in {}.", quoted(&saved.report)));
        parts.join("\n\n")
    })
}

fn compare(args: &Args, trials: u32, seed: u64) -> Result<Compared> {
    let spec = &args.subject;
    let model = spec.machine.read(&spec.path)?;
    let bench = Bench::new(
        open_mutants(spec, &model, Purpose::Score, seed)?,
        args.reset_cost,
    );
    let machine = bench.mutants.original().machine();
    let names = comparison::method_names(
        spec.machine
            .method
            .as_deref()
            .unwrap_or_else(|| default_method(machine)),
    )?;
    let read = |path: &std::path::PathBuf| read_suite(path, machine, &model);
    let (given, added) = (
        spec.suite.as_ref().map(read).transpose()?,
        spec.add_suite
            .iter()
            .map(read)
            .collect::<Result<Vec<_>>>()?,
    );
    let measure = |mut suite: Suite, seconds| {
        suite.extend(added.iter().flat_map(Suite::iter));
        bench.measure(suite, seconds)
    };

    let progress = Progress::new(
        "Scoring suites",
        Some(names.len() as u64 * u64::from(trials)),
    );
    let (mut methods, mut notes, mut refusals) =
        (Vec::new(), bench.overview.notes.clone(), Vec::new());
    'methods: for name in names {
        let mut suites = Vec::new();
        for trial in 1..=trials {
            let options = options(spec, seed.wrapping_add(u64::from(trial - 1)));
            // The first trial keeps the file's order. In the others all methods get the same one.
            let generated = if trial == 1 {
                comparison::timed(&name, &bench.mutants, &options)
            } else {
                let rng = &mut trial_rng(seed, &bench.overview.code_hash, "order", trial);
                comparison::timed_in_any_order(&name, &bench.mutants, &options, rng)
            };
            match generated {
                Ok((generated, seconds)) => {
                    notes.extend(
                        generated
                            .notes
                            .iter()
                            .filter(|_| trial == 1)
                            .map(|note| format!("`{name}`: {note}")),
                    );
                    suites.push(measure(generated.suite, Some(seconds))?);
                }
                Err(refusal) => {
                    refusals.push(refusal.to_string());
                    continue 'methods;
                }
            }
            progress.advance(1, 0);
        }
        methods.push((name, suites));
    }
    if methods.is_empty() {
        return Err(bad_input(refusals.join("\n")));
    }
    notes.extend(refusals.iter().map(|refusal| format!("left out {refusal}")));
    for trial in 0..trials as usize {
        comparison::rank(methods.iter_mut().map(|(_, suites)| &mut suites[trial]));
    }
    if let Some(given) = given {
        methods.push((GIVEN.into(), vec![measure(given, None)?]));
    }
    Ok(Compared {
        overview: bench.overview,
        methods,
        notes,
    })
}
