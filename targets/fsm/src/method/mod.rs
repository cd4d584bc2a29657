//! Test generation methods: one file each, on the shared parts in `parts/`.
//!
//! To add a method, write its `generate` function in a file and give it a line in [`ALL`].

mod compact;
mod ds;
mod error;
mod h;
mod hsi;
mod nondeterministic;
mod p;
mod parts;
mod spy;
mod switch_cover;
mod tour;
mod uio;
mod uiov;
mod w;
mod wp;

pub use error::MethodError;
pub use nondeterministic::hsi_nondeterministic;
pub use parts::reduction::{Reduction, minimal_states};

use crate::{Machine, Suite};
use Generator::{Complete, Covering, Identifying, Tolerant};
use parts::{Job, Spec};

/// The default for [`Options::max_symbols`]. A suite of this size takes about a gigabyte.
pub const MAX_SYMBOLS: usize = 250_000_000;

/// The largest [`Options::extra_states`]. Each one multiplies a suite by the number of inputs.
pub const MAX_EXTRA_STATES: usize = 32;

/// Every method, in the order of the manual.
#[rustfmt::skip]
pub const ALL: &[Method] = &[
    method("tour", Covering(tour::generate), "the shortest tests that take every transition"),
    method("switch-cover", Covering(switch_cover::generate), "every pair of consecutive transitions"),
    method("w", Complete(w::generate), "a characterising set after every transition"),
    method("wp", Complete(wp::generate), "W, with only the target's identifier after a transition"),
    method("uio", Identifying(uio::generate), "a unique sequence of the target after every transition"),
    method("uiov", Complete(uiov::generate), "UIO, with the sequences verified"),
    method("ds", Complete(ds::generate), "one distinguishing sequence after every transition"),
    method("hsi", Tolerant(hsi::generate), "harmonised state identifiers"),
    method("h", Tolerant(h::generate), "the cheapest suffix for each two words that must differ"),
    method("spy", Tolerant(spy::generate), "HSI, spread over words that are proven to converge"),
    method("p", Tolerant(p::generate), "extends a given suite until it is complete"),
    method("compact", Tolerant(compact::generate), "complete, and as short as we can make it"),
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

impl Options<'_> {
    /// Refuses a suite that has, or will have, at least this many symbols.
    fn admit(&self, symbols: usize) -> Result<(), MethodError> {
        let limit = self.max_symbols;
        if symbols > limit {
            return Err(MethodError::TooLarge { limit });
        }
        Ok(())
    }
}

/// A method's function, by what it promises and so by what it must be given.
#[derive(Debug)]
enum Generator {
    /// Covers the reachable transitions as they are written, so equivalent states stay apart.
    Covering(fn(&Spec, &Options) -> Result<Suite, MethodError>),
    /// Identifies states, so every two must be distinguishable, but is not complete.
    Identifying(fn(&Job) -> Result<Suite, MethodError>),
    /// Complete, where every two states are distinguishable.
    Complete(fn(&Job) -> Result<Suite, MethodError>),
    /// Complete, and takes any machine.
    Tolerant(fn(&Job) -> Result<Suite, MethodError>),
}

/// A way to generate a suite.
#[derive(Debug)]
pub struct Method {
    /// Its name on the command line.
    pub name: &'static str,
    /// What it does, in a few words.
    pub summary: &'static str,
    generator: Generator,
}

const fn method(name: &'static str, generator: Generator, summary: &'static str) -> Method {
    Method {
        name,
        summary,
        generator,
    }
}

impl Method {
    /// Whether it finds every fault, given a bound on the implementation's states.
    pub fn is_complete(&self) -> bool {
        matches!(self.generator, Complete(_) | Tolerant(_))
    }

    /// Generates a suite for a machine.
    pub fn generate(&self, machine: &Machine, options: &Options) -> Result<Generated, MethodError> {
        let reduction = match self.generator {
            Covering(_) => Reduction::without_merging(machine),
            _ => Reduction::of(machine),
        };
        let mut notes = reduction.notes(machine);
        let spec = Spec::new(reduction.apply(machine));
        let (suite, complete_for) = match self.generator {
            Covering(generate) => {
                if options.extra_states > 0 {
                    notes.push(format!(
                        "`{}` makes no allowance for extra states",
                        self.name
                    ));
                }
                (generate(&spec, options)?, None)
            }
            Identifying(generate) | Complete(generate) | Tolerant(generate) => {
                let mut job = Job::new(&spec, reduction, options)?;
                if !matches!(self.generator, Tolerant(_)) {
                    job.require_distinguishable()?;
                }
                let states = job.settle_horizon(&mut notes)?;
                (generate(&job)?, states.filter(|_| self.is_complete()))
            }
        };
        Ok(Generated {
            suite,
            complete_for,
            notes,
        })
    }
}
