//! Handing a campaign to Slurm: a job array of shards, and a merge that waits for it.

use super::Campaign;
use crate::failure::bad_input;
use crate::files::write_whole;
use crate::text::quoted;
use anyhow::{Context as _, Result, bail};
use serde::Serialize;
use std::path::{Path, PathBuf};
use std::process::Command;

/// How to submit.
pub struct Submission<'a> {
    /// The number of shards.
    pub shards: usize,
    /// The threads of each.
    pub cpus: usize,
    /// The user's own options, for both jobs.
    pub sbatch_options: &'a [String],
}

/// What was submitted.
#[derive(Serialize)]
pub struct Submitted {
    pub run: PathBuf,
    pub shards: usize,
    pub array_job: String,
    pub merge_job: String,
}

impl Submission<'_> {
    /// Writes the scripts in the campaign's folder, which the nodes must share, and submits them.
    pub fn submit(&self, campaign: &Campaign) -> Result<Submitted> {
        let run = std::path::absolute(&campaign.folder)?;
        let scripts = run.join("slurm");
        crate::files::create_folder(&scripts)?;
        // This very program, so that a crate with its own strategies runs itself.
        let (program, out) = (quoted(&std::env::current_exe()?), quoted(&run));
        let (shards, cpus) = (self.shards.min(campaign.plan.units().count()), self.cpus);
        let recipe = quoted(&run.join(super::file::RECIPE));
        let shard = format!(
            "{program} campaign {recipe} --shard \"$SLURM_ARRAY_TASK_ID/{shards}\" --jobs {cpus} --out {out}"
        );
        let array_job = self.sbatch(
            &scripts,
            "shard",
            &shard,
            &[
                format!("--array=1-{shards}"),
                log(&scripts, "shard-%a.log")?,
            ],
        )?;
        let after = [
            format!("--dependency=afterok:{array_job}"),
            "--kill-on-invalid-dep=yes".into(),
            log(&scripts, "merge.log")?,
        ];
        let merge_job = self.sbatch(
            &scripts,
            "merge",
            &format!("{program} merge {out} --jobs {cpus}"),
            &after,
        );
        let merge_job = merge_job.with_context(|| {
            format!("job {array_job} runs the shards, but `homhunt merge {out}` is left to you")
        })?;
        Ok(Submitted {
            run: campaign.folder.clone(),
            shards,
            array_job,
            merge_job,
        })
    }

    /// Submits one command as a script, and returns the job's id.
    fn sbatch(
        &self,
        folder: &Path,
        name: &str,
        command: &str,
        options: &[String],
    ) -> Result<String> {
        let script = folder.join(format!("{name}.sh"));
        write_whole(&script, |out| {
            Ok(writeln!(out, "#!/bin/sh\nexec {command}")?)
        })?;
        let output = Command::new("sbatch")
            .args(["--parsable", &format!("--job-name=homhunt-{name}"), &format!("--cpus-per-task={}", self.cpus), "--chdir"])
            .arg(folder)
            .args(self.sbatch_options)
            .args(options)
            .arg(&script)
            .output()
            .context("cannot run sbatch; --slurm needs a machine with Slurm's client, and --shard works anywhere")?;
        if !output.status.success() {
            let said = String::from_utf8_lossy(&output.stderr);
            return Err(bad_input(format!(
                "sbatch refused the job: {}",
                said.trim()
            )));
        }
        // It prints `ID`, or `ID;CLUSTER`.
        let said = String::from_utf8_lossy(&output.stdout);
        match said
            .lines()
            .last()
            .and_then(|line| line.split(';').next())
            .map(str::trim)
        {
            Some(id) if id.parse::<u64>().is_ok() => Ok(id.into()),
            _ => bail!("sbatch printed no job id: {said}"),
        }
    }
}

/// The option that sends a job's output to a file. Slurm reads the whole path as a pattern.
fn log(folder: &Path, pattern: &str) -> Result<String> {
    match folder.to_str().filter(|folder| !folder.contains('\\')) {
        Some(folder) => Ok(format!("--output={}/{pattern}", folder.replace('%', "%%"))),
        None => Err(bad_input(format!(
            "Slurm cannot write its logs in {}; choose an --out with no backslash",
            folder.display()
        ))),
    }
}
