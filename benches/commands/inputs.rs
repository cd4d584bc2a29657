//! The three sizes of input.

use anyhow::{Context, Result};
use homhunt::fsm::format;
use homhunt::fsm::random::{self, Shape};
use homhunt::run::Run;
use homhunt::search::Rng;
use homhunt::subject::SubjectSpec;
use homhunt_java::files;
use rand::SeedableRng;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// No test, default or other benchmark draws its machines with this seed.
const SEED: u64 = 90_210;

/// A subject, and a folder for the runs on it.
pub struct Input {
    pub name: String,
    pub subject: PathBuf,
    /// For the commands that make no mutants, a machine with more states.
    pub model: PathBuf,
    pub shape: Shape,
    pub folder: PathBuf,
}

impl Input {
    /// A word of a command, or what it stands for.
    pub fn fill(&self, word: &str) -> Result<OsString> {
        Ok(match word {
            "SUBJECT" => self.subject.clone().into(),
            "MODEL" => self.model.clone().into(),
            "STATES" => self.shape.states.to_string().into(),
            "FIND" => self.run()?.homs()?.last().context("no find")??.id.into(),
            _ => word.into(),
        })
    }

    pub fn spec(&self) -> SubjectSpec {
        SubjectSpec {
            path: self.subject.clone(),
            ..SubjectSpec::default()
        }
    }

    /// What the job `search` left.
    pub fn run(&self) -> Result<Run> {
        Run::open(&self.folder.join("search"))
    }
}

/// FOMs grow with the square of the states, so 190 states have ten times those of 57.
pub fn machines(work: &Path) -> Result<Vec<Input>> {
    let input = |(name, states, more): (&str, usize, usize)| {
        let folder = work.join(name);
        let draw = |states| -> Result<_> {
            let (shape, path) = (
                Shape::complete(states, 12, 7),
                folder.join(format!("{states}.dot")),
            );
            let machine = random::machine(shape, &mut Rng::seed_from_u64(SEED))?;
            files::write(&path, format::to_dot(&machine))?;
            Ok((path, shape))
        };
        let ((subject, _), (model, shape)) = (draw(states)?, draw(more)?);
        Ok(Input {
            name: name.into(),
            subject,
            model,
            shape,
            folder,
        })
    };
    let sizes = [
        ("Small", 7, 20),
        ("Large", 57, 2_000),
        ("Ten times", 190, 20_000),
    ];
    sizes.into_iter().map(input).collect()
}

/// The third project is ten copies of the second, each in packages of its own.
pub fn projects(small: &Path, large: &Path, work: &Path) -> Result<Vec<Input>> {
    let tenfold = work.join("tenfold");
    copy_ten_times(large, &tenfold)?;
    let input = |(name, project): (&str, &Path)| {
        let folder = work.join(name);
        std::fs::create_dir(&folder)?;
        Ok(Input {
            name: name.into(),
            subject: project.canonicalize()?,
            model: PathBuf::new(),
            shape: Shape::complete(1, 1, 1),
            folder,
        })
    };
    let sizes = [("Small", small), ("Large", large), ("Ten times", &tenfold)];
    sizes.into_iter().map(input).collect()
}

/// The project must have one package.
fn copy_ten_times(project: &Path, to: &Path) -> Result<()> {
    for file in files::of_project(project)? {
        let path = files::relative(&file, project);
        let Some((root, below)) = path.split_once("/java/") else {
            files::copy(&file, &to.join(path))?;
            continue;
        };
        let package = below
            .rsplit_once('/')
            .context("a class has no package")?
            .0
            .replace('/', ".");
        for copy in 0..10 {
            let text = std::fs::read_to_string(&file)?;
            let text = text.replace(&package, &format!("copy{copy}.{package}"));
            files::write(&to.join(format!("{root}/java/copy{copy}/{below}")), text)?;
        }
    }
    Ok(())
}
