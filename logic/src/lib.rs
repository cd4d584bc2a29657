//! Formulas over Java's values, and a decision procedure for them. Nothing here knows Java's syntax.
//!
//! [`Terms`] builds formulas and brings them to a normal form, which proves most of them. A [`Judge`]
//! tries the rest on arbitrary values, and then turns them into circuits for a SAT solver.
//!
//! ```
//! use homhunt_logic::{Judge, Sort, Symbol, Terms};
//!
//! let mut terms = Terms::default();
//! let a = terms.apply(Symbol::of("a"), Sort::Int, &[]);
//! let next = terms.offset(a, 1);
//! let (differs, grows) = (terms.differ(a, next), terms.less(a, next));
//!
//! let mut judge = Judge::new(1, 100_000);
//! assert!(judge.proves(&terms, differs));
//! // `a + 1` may overflow.
//! assert!(!judge.proves(&terms, grows));
//! ```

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
