//! Formulas over Java's values, and a decision procedure for them. Nothing here knows Java's syntax.
//!
//! [`Terms`] builds formulas and brings them to a normal form, which proves most of them. A [`Judge`]
//! tries the rest on arbitrary values, and then turns them into circuits for a SAT solver.

mod blast;
mod boolean;
mod circuit;
mod evaluate;
mod integer;
mod real;
mod solve;
mod term;
#[cfg(test)]
mod tests;

pub use solve::Judge;
pub use term::{Node, Op, Sort, Symbol, Term, Terms};
