//! `homhunt campaign`.

mod summary;

use crate::campaign::slurm::Submission;
use crate::campaign::{self, Campaign, Plan, Request, Shard, StrategyRequest, SubjectRequest};
use crate::context::Context;
use crate::failure::bad_input;
use crate::report;
use crate::run::RunFolder;
use crate::settings::SettingsFlags;
use crate::subject::SubjectSpec;
use crate::text::{counted, quoted};
use anyhow::Result;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(mut_arg("path", |path| path.index(1).help("A model file or a Java project folder; or a TOML file that describes the campaign")))]
pub struct Args {
    /// The strategies to compare [default: all]
    #[arg(long, value_delimiter = ',', value_name = "A,B")]
    strategies: Vec<String>,
    /// The trials of each strategy on each subject [default: 30]
    #[arg(long, value_name = "N")]
    trials: Option<u32>,
    #[command(flatten)]
    settings: SettingsFlags,
    /// Start each trial from the first-order matrix alone, one at a time, so that times compare
    #[arg(long)]
    isolated: bool,
    /// List every minimal find to this degree with no budget, to measure recall; 1 for none [default: 2]
    #[arg(long, value_name = "N")]
    reference_degree: Option<usize>,
    /// The campaign's folder; the same command with the same folder resumes [default: a new one under homhunt.out]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Do only part K of N, for `homhunt merge` to join
    #[arg(long, value_name = "K/N", help_heading = "Clusters")]
    shard: Option<Shard>,
    /// Submit the campaign to Slurm, as a job array and a merge that waits for it
    #[arg(long, conflicts_with = "shard", help_heading = "Clusters")]
    slurm: bool,
    /// The size of the job array [default: 30]; --jobs sets each task's CPUs [default: 1]
    #[arg(long, value_name = "N", requires = "slurm", help_heading = "Clusters")]
    shards: Option<NonZeroUsize>,
    /// An option for sbatch, such as --sbatch=--time=2:00:00; may be repeated
    #[arg(
        long,
        value_name = "OPTION",
        requires = "slurm",
        allow_hyphen_values = true,
        help_heading = "Clusters"
    )]
    sbatch: Vec<String>,
    #[command(flatten)]
    subject: SubjectSpec,
    /// More subjects, with the same flags
    #[arg(index = 2, value_name = "MORE", help_heading = None::<&str>)]
    more: Vec<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let request = request(&args, context)?;
    let name = format!("{}-campaign", args.subject.name());
    // Shards may share a folder with each other, and with the command that submits them.
    let folder = RunFolder::claim(
        args.out.as_deref(),
        &name,
        args.shard.is_some() || args.slurm,
    )?;
    let campaign = Plan::new(request, &context.registry)?.begin(&folder)?;
    let out = quoted(folder.path());
    if args.slurm {
        let shards = args.shards.map_or(30, NonZeroUsize::get);
        let jobs = Submission {
            shards,
            cpus: context.given_jobs.unwrap_or(1),
            sbatch_options: &args.sbatch,
        }
        .submit(&campaign)?;
        return context.print(&jobs, || {
            format!(
                "Submitted job {}, an array of {}, and job {}, which merges them.\nThe logs go to {out}/slurm, and the results to {out}.",
                jobs.array_job,
                counted(jobs.shards, "shard"),
                jobs.merge_job
            )
        });
    }
    campaign::execute(&campaign, args.shard, &context.registry)?;
    match args.shard {
        None => conclude(&campaign, context),
        Some(shard) => {
            let summary = serde_json::json!({ "run": folder.path(), "shard": shard.to_string(), "complete": false, "trials": campaign.rows_of(shard)? });
            context.print(&summary, || {
                format!(
                    "Shard {shard} is done, in {out}. Once all are, join them with `homhunt merge`."
                )
            })
        }
    }
}

/// Sums up a campaign whose work is all done.
pub(super) fn conclude(campaign: &Campaign, context: &Context) -> Result<()> {
    let summary = campaign::finish(campaign)?;
    let saved = report::write(&campaign.folder, &campaign.folder, report::MAX_LISTED)?;
    context.print(&summary, || {
        let means = summary::text(&campaign.plan, &summary);
        format!(
            "{means}\nThe statistics and figures are in {}.",
            quoted(&saved.report)
        )
    })
}

/// What the file asks for, if there is one, with the flags over it.
fn request(args: &Args, context: &Context) -> Result<Request> {
    let is_file = |path: &Path| {
        path.extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    };
    let paths = || std::iter::once(&args.subject.path).chain(&args.more);
    let mut request = if !paths().any(|path| is_file(path)) {
        let subject = |path: &PathBuf| SubjectRequest {
            spec: SubjectSpec {
                path: path.clone(),
                ..args.subject.clone()
            },
            ..Default::default()
        };
        Request {
            subjects: paths().map(subject).collect(),
            ..Request::default()
        }
    } else if args.more.is_empty()
        && args.subject
            == (SubjectSpec {
                path: args.subject.path.clone(),
                ..Default::default()
            })
    {
        Request::read(&args.subject.path)?
    } else {
        return Err(bad_input(
            "a TOML file names the subjects and their flags; give none beside it",
        ));
    };
    request.seed = context.given_seed.or(request.seed);
    request.trials = args.trials.or(request.trials);
    request.isolated |= args.isolated;
    request.reference_degree = args.reference_degree.or(request.reference_degree);
    request.settings = args.settings.or(&request.settings);
    let plain = |name: &str| StrategyRequest {
        strategy: name.trim().into(),
        ..Default::default()
    };
    if !args.strategies.is_empty() {
        // A name that the file gives keeps the file's parameters.
        let mut listed = std::mem::take(&mut request.strategies);
        for name in &args.strategies {
            let named = |each: &mut StrategyRequest| {
                each.name
                    .as_ref()
                    .unwrap_or(&each.strategy)
                    .eq_ignore_ascii_case(name.trim())
            };
            let chosen: Vec<StrategyRequest> = listed.extract_if(.., named).collect();
            request.strategies.extend(if chosen.is_empty() {
                vec![plain(name)]
            } else {
                chosen
            });
        }
    } else if request.strategies.is_empty() {
        request.strategies = context.registry.names().into_iter().map(plain).collect();
    }
    Ok(request)
}
