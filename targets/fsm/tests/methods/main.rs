//! The test generation methods against brute force.

mod completeness;
mod coverage;
mod exhaustive;
mod machines;
mod nondeterministic;
mod refusals;
