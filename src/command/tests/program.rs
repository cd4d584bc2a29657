//! `homhunt tests` on a Java project: a JUnit suite from nothing, or one that tops up its own.

use super::Args;
use crate::context::Context;
use crate::failure::bad_input;
use crate::files::ensure_absent;
use crate::progress::Progress;
use crate::subject::java::{self, GENERATED_SUFFIX, JavaSubject, failure, write_junit};
use crate::subject::machine::MachineFlags;
use crate::subject::{self, FomInfo, Program, Purpose, Subject, SubjectSpec};
use crate::text::{BOLD, brief, count, counted, printable, quoted};
use anyhow::Result;
use homhunt_java::generate::junit::Version;
use homhunt_java::generate::{Corpus, Suite};
use homhunt_search::{FomId, Hom};
use rayon::prelude::*;
use serde::Serialize;
use std::path::{Path, PathBuf};
use std::time::Instant;

/// The methods, each with its summary. The first is the default.
pub const METHODS: [(&str, &str); 3] = [
    (
        "mutation-adequate",
        "random tests that cover the statements and kill every FOM they can, minimised",
    ),
    (
        "random",
        "random tests that cover the statements, made without running a mutant",
    ),
    (
        "all-uses",
        "random tests that cover every definition-use pair they can, minimised",
    ),
];

/// How many FOMs the summary and a test's comment name.
const NAMED: usize = 10;
const NAMED_IN_COMMENT: usize = 3;

#[derive(Serialize)]
struct Summary<'a> {
    subject: String,
    method: &'a str,
    junit: u8,
    tests: usize,
    /// The calls that they make.
    steps: usize,
    seconds: f64,
    /// The places with a FOM, and those that no test executes.
    sites: usize,
    sites_unreached: usize,
    #[serde(flatten)]
    mutation: Option<Mutation>,
    out: &'a Path,
    files: Vec<PathBuf>,
}

/// What became of the FOMs.
#[derive(Serialize)]
struct Mutation {
    foms: usize,
    /// By the new tests or, under `--extend`, by the project's own.
    killed: usize,
    killed_before: usize,
    equivalent: usize,
    /// Neither killed nor proven equivalent.
    left: Vec<FomInfo>,
    equivalent_ids: Vec<String>,
}

pub fn run(args: &Args, context: &Context) -> Result<()> {
    let (method, out) = check(args)?;
    let spec = SubjectSpec {
        machine: MachineFlags::default(),
        ..args.subject.clone()
    };
    if method == "all-uses" {
        return super::all_uses::run(args, &spec, out, context);
    }
    let purpose = if args.extend {
        Purpose::Score
    } else {
        Purpose::List
    };
    let subject = java::open(&spec, purpose, context.seed)?;
    let started = Instant::now();
    let corpus = subject.explore(args.extend)?;

    let all = || FomId::all(subject.fom_count());
    let is_new = |&fom: &FomId| !args.extend || subject.covering(fom).is_empty();
    let sites = corpus.sites(all().filter(is_new));
    let (suite, comments, mutation) = match method {
        "random" => {
            let suite = corpus.killing(&[], &sites, &()).map_err(failure)?;
            let comments = vec![String::new(); suite.tests.len()];
            (suite, comments, None)
        }
        _ => mutation_adequate(&subject, &corpus, &sites, args.extend)?,
    };

    let commented = suite.tests.iter().zip(comments.iter().map(String::as_str));
    let paths = write_junit(corpus.generator(), &Vec::from_iter(commented), out)?;
    let is_reached = |site| {
        suite
            .tests
            .iter()
            .any(|test| test.footprint().contains(site))
    };
    let summary = Summary {
        subject: spec.name(),
        method,
        junit: Version::of(subject.mutants().project()) as u8,
        tests: suite.tests.len(),
        steps: suite.tests.iter().map(|test| test.len()).sum(),
        seconds: started.elapsed().as_secs_f64(),
        sites: corpus.sites(all()).len(),
        sites_unreached: sites.iter().filter(|&&site| !is_reached(site)).count(),
        mutation,
        out,
        files: paths,
    };
    context.print(&summary, || summary.text())
}

/// The method and the output folder. Whatever is wrong with the flags is said before the long work.
fn check(args: &Args) -> Result<(&'static str, &Path)> {
    let spec = &args.subject;
    let for_machines = MachineFlags {
        method: None,
        ..spec.machine.clone()
    };
    if for_machines != MachineFlags::default() || args.format.is_some() || args.with_outputs {
        return Err(bad_input(format!(
            "{} is a Java project, and the flags for state machines do not apply to it",
            spec.path.display()
        )));
    }
    let wanted = spec.machine.method.as_deref().unwrap_or(METHODS[0].0);
    let mut names = METHODS.iter().map(|method| method.0);
    let Some(method) = names
        .clone()
        .find(|name| name.eq_ignore_ascii_case(wanted.trim()))
    else {
        let names = itertools::Itertools::join(&mut names, ", ");
        return Err(bad_input(format!(
            "there is no method `{wanted}` for a Java project; use {names}"
        )));
    };
    if !args.extend
        && (spec.suite.is_some() || !spec.add_suite.is_empty() || spec.java.test_filter.is_some())
    {
        return Err(bad_input(
            "--suite, --add-suite and --test-filter choose the tests that --extend tops up; add --extend",
        ));
    }
    if spec.java.effort == Some(0) {
        return Err(bad_input("no test can be generated with --effort 0"));
    }
    let Some(out) = &args.out else {
        return Err(bad_input(
            "name the folder for the JUnit sources with --out",
        ));
    };
    if !out.is_dir() {
        ensure_absent(out)?;
    }
    crate::files::ensure_writable(out)?;
    let is_generated = |file: &PathBuf| {
        file.to_string_lossy()
            .ends_with(&format!("{GENERATED_SUFFIX}.java"))
    };
    let mut present = homhunt_java::files::under(out)
        .map_err(failure)?
        .into_iter();
    // Under --extend they are most likely among the tests to top up, and new classes get new names.
    present
        .find(is_generated)
        .filter(|_| !args.extend)
        .map(|file| ensure_absent(&file))
        .transpose()?;
    Ok((method, out))
}

/// The suite, a comment for each test, and the fate of the FOMs.
fn mutation_adequate(
    subject: &JavaSubject,
    corpus: &Corpus,
    sites: &[homhunt_search::MarkId],
    extend: bool,
) -> Result<(Suite, Vec<String>, Option<Mutation>)> {
    let mut alive: Vec<_> = FomId::all(subject.fom_count()).collect();
    if extend {
        let pool = subject::first_order(subject)?;
        alive.retain(|&fom| pool.kills(fom).iter().next().is_none());
    }
    let proven = alive
        .par_iter()
        .map(|&fom| subject.is_equivalent(&Hom::from([fom])));
    let proven = alive.iter().zip(proven.collect::<Result<Vec<_>>>()?);
    let (equivalent, wanted): (Vec<_>, Vec<_>) = proven.partition(|(_, is_proven)| *is_proven);
    let mutants: Vec<_> = wanted.iter().map(|(fom, _)| Hom::from([**fom])).collect();
    let progress = Progress::new("Killing FOMs", Some(mutants.len() as u64));
    let suite = corpus
        .killing(&mutants, sites, &progress)
        .map_err(failure)?;

    let mut killers = vec![0; mutants.len()];
    suite
        .kills
        .iter()
        .flatten()
        .for_each(|&mutant| killers[mutant] += 1);
    let comment = |killed: &Vec<usize>| {
        let alone = killed.iter().filter(|&&mutant| killers[mutant] == 1);
        let alone: Vec<_> = alone
            .map(|&mutant| subject.fom_id(*wanted[mutant].0))
            .collect();
        match alone.len().checked_sub(NAMED_IN_COMMENT + 1) {
            _ if alone.is_empty() => "Executes code that no other test does.".to_owned(),
            None => format!("Only this test kills {}.", alone.join(", ")),
            Some(more) => {
                let named = alone[..NAMED_IN_COMMENT].join(", ");
                format!("Only this test kills {named} and {} more.", count(more + 1))
            }
        }
    };
    let comments = suite.kills.iter().map(comment).collect();
    let mutation = Mutation {
        foms: subject.fom_count(),
        killed: subject.fom_count() - equivalent.len() - suite.left.len(),
        killed_before: subject.fom_count() - alive.len(),
        equivalent: equivalent.len(),
        left: suite
            .left
            .iter()
            .map(|&at| subject.fom(*wanted[at].0))
            .collect(),
        equivalent_ids: equivalent
            .iter()
            .map(|(fom, _)| subject.fom_id(**fom))
            .collect(),
    };
    Ok((suite, comments, Some(mutation)))
}

impl Summary<'_> {
    fn text(&self) -> String {
        let mut lines = vec![
            format!(
                "{BOLD}{}{BOLD:#}: {} of {} in all, generated by {} in {:.1} s",
                printable(&self.subject),
                counted(self.tests, &format!("JUnit {} test", self.junit)),
                counted(self.steps, "call"),
                self.method,
                self.seconds
            ),
            format!(
                "  Places with a FOM: {}; {} not executed",
                count(self.sites),
                count(self.sites_unreached)
            ),
        ];
        lines.extend(self.mutation.iter().flat_map(Mutation::lines));
        lines.push(match self.files.len() {
            0 => "There is no test to write.".to_owned(),
            files => format!("Wrote {} in {}.", counted(files, "file"), quoted(self.out)),
        });
        lines.join("\n")
    }
}

impl Mutation {
    fn lines(&self) -> Vec<String> {
        let before = match self.killed_before {
            0 => String::new(),
            killed => format!(" ({} by the project's own tests)", count(killed)),
        };
        let mut lines = vec![format!(
            "  Single faults (FOMs): {}; {} killed{before}, {} proven equivalent, {} left",
            count(self.foms),
            count(self.killed),
            count(self.equivalent),
            count(self.left.len())
        )];
        lines.extend(self.left.iter().take(NAMED).map(|fom| {
            let [original, replacement] = [&fom.original, &fom.replacement].map(|it| brief(it, 50));
            format!(
                "    {}: [{original}] becomes [{replacement}]",
                brief(&fom.location, 100)
            )
        }));
        let more = self.left.len().saturating_sub(NAMED);
        lines.extend(
            (more > 0).then(|| format!("    and {} more, which --json lists", count(more))),
        );
        lines
    }
}
