//! `homhunt study criteria`: the experiments of "An Experimental Evaluation of Data Flow and Mutation Testing".

mod project;
mod results;
mod tables;

use crate::context::Context;
use crate::failure::bad_input;
use crate::files::safe_name;
use crate::report;
use crate::run::RunFolder;
use crate::subject::java::JavaFlags;
use crate::subject::{Selection, SubjectSpec};
use crate::text::quoted;
use anyhow::Result;
use itertools::Itertools;
use project::Project;
use serde_json::json;
use std::path::PathBuf;

/// The folder of patches that a project may keep in its own.
const FAULTS: &str = "faults";

#[derive(clap::Args)]
pub struct Args {
    /// The folders of Java projects. Their own tests are not used
    #[arg(value_name = "PROJECT", required = true)]
    projects: Vec<PathBuf>,
    /// The independent suites for each criterion
    #[arg(long, visible_alias = "trials", value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..=1000))]
    suites: u32,
    /// For one project: a patch that makes a faulty version, or a folder of them; may be repeated [default: each project's folder faults]
    #[arg(long, value_name = "PATH")]
    faults: Vec<PathBuf>,
    /// For one project: the ids of pairs known to be infeasible, one a line [default: each project's infeasible-pairs.txt]
    #[arg(long, value_name = "FILE")]
    infeasible: Option<PathBuf>,
    /// Harden against the subtle HOMs up to this degree; 1 leaves the hardened suites out
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=6))]
    max_degree: u8,
    /// The folder for the report, the tables and the suites [default: a new one under homhunt.out]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    java: JavaFlags,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let plans = plan(&args)?;
    let folder = RunFolder::create(args.out.as_deref(), "study-criteria")?;
    let mut results = Vec::new();
    for Plan {
        name,
        spec,
        patches,
    } in plans
    {
        let project = Project::open(&spec, &patches, &args, context.seed)?;
        let suites = folder.path().join("suites").join(&name);
        results.push(project.study(name, &suites)?);
    }
    let mut shown = tables::show(&results);
    let settings = json!({"run": folder.path(), "suites_per_criterion": args.suites, "max_degree": args.max_degree, "effort": args.java.effort()});
    shown
        .json
        .extend(settings.as_object().cloned().unwrap_or_default());
    let saved = shown.document.save(folder.path())?;
    report::seal(folder.path(), "study criteria", context.seed, &shown.json)?;
    shown.terminal.push(format!(
        "The statistics are in {}, and the tables, figures and suites in the folders beside it.",
        quoted(&saved.report)
    ));
    context.print(&shown.json, || shown.terminal.join("\n\n"))
}

/// One project to study.
struct Plan {
    /// Safe as a file's name, and unlike that of the others.
    name: String,
    spec: SubjectSpec,
    patches: Vec<PathBuf>,
}

/// Says what is wrong with the arguments before the long work.
fn plan(args: &Args) -> Result<Vec<Plan>> {
    if args.projects.len() > 1 && (!args.faults.is_empty() || args.infeasible.is_some()) {
        return Err(bad_input(
            "--faults and --infeasible are for one project; give each of several a folder `faults` and a file `infeasible-pairs.txt`",
        ));
    }
    if args.java.effort() == 0 {
        return Err(bad_input("no test can be generated with --effort 0"));
    }
    let mut plans = Vec::<Plan>::new();
    for path in &args.projects {
        if !path.is_dir() {
            return Err(bad_input(format!(
                "{} is not the folder of a Java project",
                path.display()
            )));
        }
        let spec = SubjectSpec {
            path: path.clone(),
            selection: args.selection.clone(),
            java: args.java.clone(),
            ..SubjectSpec::default()
        };
        let stem = safe_name(&spec.name());
        let mut names = [stem.clone()]
            .into_iter()
            .chain((2..).map(|number| format!("{stem}-{number}")));
        let name = names
            .find(|name| plans.iter().all(|plan| plan.name != *name))
            .unwrap_or_default();
        let own = Some(path.join(FAULTS)).filter(|own| args.faults.is_empty() && own.is_dir());
        let patches = args
            .faults
            .iter()
            .chain(&own)
            .map(|path| patches(path))
            .flatten_ok();
        plans.push(Plan {
            name,
            spec,
            patches: patches.collect::<Result<_>>()?,
        });
    }
    Ok(plans)
}

/// A patch, or those below a folder.
fn patches(path: &std::path::Path) -> Result<Vec<PathBuf>> {
    if path.is_file() {
        return Ok(vec![path.into()]);
    }
    let cannot_open = |cause| bad_input(format!("cannot open {}: {cause}", path.display()));
    path.metadata().map_err(cannot_open)?;
    let mut files = homhunt_java::files::under(path).map_err(bad_input)?;
    files.retain(|file| {
        let ending = file.extension().unwrap_or_default();
        ending.eq_ignore_ascii_case("patch") || ending.eq_ignore_ascii_case("diff")
    });
    if files.is_empty() {
        return Err(bad_input(format!(
            "{} holds no file ending in .patch or .diff",
            path.display()
        )));
    }
    Ok(files)
}
