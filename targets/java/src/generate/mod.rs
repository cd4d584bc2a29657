//! Generates JUnit tests: call sequences, guided by footprints, with the original's values expected.
//!
//! A [`Generator`] runs sequences in warm JVMs and writes them out. It explores the program to make a
//! [`Corpus`], from which come a [`Suite`] for many mutants and a [`Witness`] for one.

mod api;
mod corpus;
mod draft;
mod generator;
mod hunt;
pub mod junit;
mod literal;
mod observers;
mod paths;
mod pool;
mod replay;
mod resolve;
pub mod sequence;
mod states;
mod steady;
mod suite;
mod test;
mod trim;
mod values;
mod vary;
mod vocabulary;
mod wire;
mod witness;
mod woven;

pub use corpus::Corpus;
pub use generator::Generator;
pub use junit::SourceFile;
pub use replay::Replay;
pub use suite::Suite;
pub use test::Test;
pub use witness::Witness;

use rand::SeedableRng;

type Random = rand_chacha::ChaCha8Rng;

/// The generator for one purpose, so that no result depends on what else was drawn, or when.
fn random(seed: u64, purpose: impl std::fmt::Debug) -> Random {
    Random::from_seed(*blake3::hash(format!("{seed} {purpose:?}").as_bytes()).as_bytes())
}
