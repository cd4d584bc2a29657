//! Java subjects. The fixtures are in `tests/fixtures/java`, each named for a way to get a verdict wrong.

mod aspectj;
mod builds;
mod compiling;
mod data_flow;
mod disturbance;
pub mod fixture;
mod generation;
mod harden;
mod isolation;
mod junit;
mod score;
