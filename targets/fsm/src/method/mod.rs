//! Test generation methods: one file each, on the shared parts in `parts/`.
//!
//! To add a method, write its `generate` function in a file and give it a line in [`ALL`].

mod error;
mod hsi;
mod parts;
mod w;
mod wp;

pub use error::MethodError;
pub use parts::reduction::{Reduction, minimal_states};

use crate::{Machine, Suite};
use parts::{Job, Spec};

/// The default for [`Options::max_symbols`]. A suite of this size takes about a gigabyte.
pub const MAX_SYMBOLS: usize = 250_000_000;

/// The largest [`Options::extra_states`]. Each one multiplies a suite by the number of inputs.
pub const MAX_EXTRA_STATES: usize = 32;

/// Every method, in the order of the manual.
#[rustfmt::skip]
pub const ALL: &[Method] = &[
    Method::new("w", Kind::Complete, w::generate, "a characterising set after every transition"),
    Method::new("wp", Kind::Complete, wp::generate, "W, with only the target's identifier after a transition"),
    Method::new("hsi", Kind::CompleteOrBestEffort, hsi::generate, "harmonised state identifiers"),
];

/// The method with this name, in any letter case.
pub fn by_name(name: &str) -> Option<&'static Method> {
    ALL.iter()
        .find(|method| method.name.eq_ignore_ascii_case(name))
}

/// What the user may ask of a method.
#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    /// How many more states than the reduced machine an implementation may have.
    pub extra_states: usize,
    /// Breaks the ties of `compact`. The other methods make no random choice.
    pub seed: u64,
    /// The suite that `p` extends. The other methods ignore it.
    pub base: Option<&'a Suite>,
    /// A suite with more symbols is refused.
    pub max_symbols: usize,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            extra_states: 0,
            seed: 0,
            base: None,
            max_symbols: MAX_SYMBOLS,
        }
    }
}

/// A suite, and what its user should know about it.
#[derive(Clone, Debug)]
pub struct Generated {
    /// The tests. None is empty or a prefix of another, and all use defined inputs only.
    pub suite: Suite,
    /// The suite fails every wrong implementation with at most this many states.
    pub complete_for: Option<usize>,
    /// Sentences to show the user: states dropped or merged, a guarantee that does not hold.
    pub notes: Vec<String>,
}

/// What a method promises, which decides the machine that it is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// Complete, and refuses a machine with two states that no test tells apart.
    Complete,
    /// Complete, and goes on by state counting where no test tells two states apart.
    CompleteOrBestEffort,
}

type Generator = fn(&Job) -> Result<Suite, MethodError>;

/// A way to generate a suite.
#[derive(Debug)]
pub struct Method {
    /// Its name on the command line.
    pub name: &'static str,
    /// What it does, in a few words.
    pub summary: &'static str,
    kind: Kind,
    generator: Generator,
}

impl Method {
    const fn new(
        name: &'static str,
        kind: Kind,
        generator: Generator,
        summary: &'static str,
    ) -> Self {
        Self {
            name,
            summary,
            kind,
            generator,
        }
    }

    /// Whether it finds every fault, given a bound on the implementation's states.
    pub fn is_complete(&self) -> bool {
        matches!(self.kind, Kind::Complete | Kind::CompleteOrBestEffort)
    }

    /// Generates a suite for a machine.
    pub fn generate(&self, machine: &Machine, options: &Options) -> Result<Generated, MethodError> {
        if options.extra_states > MAX_EXTRA_STATES {
            return Err(MethodError::TooManyExtraStates);
        }
        let reduction = Reduction::of(machine);
        let notes = reduction.notes(machine);
        let spec = Spec::new(reduction.apply(machine));
        let job = Job::new(&spec, options)?;
        job.require_distinguishable()?;
        Ok(Generated {
            suite: (self.generator)(&job)?,
            complete_for: Some(spec.len() + options.extra_states),
            notes,
        })
    }
}
