//! State machines as a target of homhunt: formats, mutants and test generation.
//!
//! A Wp suite kills every single fault of a machine, and still misses some pairs:
//!
//! ```
//! use homhunt_fsm::random::{self, Shape};
//! use homhunt_fsm::{Equivalence, MachineTarget, Mutants, Original, method, operator};
//! use homhunt_search::{Limits, Pool, Rng, Search, Status, objective::Subtle, strategy::Exact};
//! use rand::SeedableRng;
//! use std::sync::Arc;
//!
//! let rng = &mut Rng::seed_from_u64(1);
//! let machine = random::machine(Shape::complete(5, 3, 3), rng)?;
//! let wp = method::by_name("wp").ok_or("no such method")?;
//! let suite = wp.generate(&machine, &Default::default())?.suite;
//!
//! let mutants = Arc::new(Mutants::new(Original::new(machine, None), &operator::for_search()));
//! let target = &MachineTarget::new(Arc::clone(&mutants), &suite)?;
//! let pool = &Pool::build(target, &())?;
//! assert_eq!(pool.count(Status::Survived), 0);
//!
//! let (objective, limits) = (&Subtle::default(), Limits::to_degree(2));
//! let trial = Search { target, pool, objective, limits, observer: &() }.run(&Exact, rng)?;
//! let equivalence = Equivalence::new(mutants);
//! assert!(trial.finds.iter().any(|find| equivalence.witness(&find.hom).is_some()));
//! # Ok::<(), homhunt_search::TargetError>(())
//! ```

mod adequate;
mod edit;
mod equivalence;
mod machine;
mod marks;
pub mod method;
mod mutants;
pub mod operator;
mod original;
mod overlay;
pub mod plain;
mod replay;
mod slug;
mod spare;
mod strengthen;
mod suite;
mod target;

pub use adequate::adequate;
pub use edit::{Change, Description, Edit};
pub use equivalence::{Equivalence, Witness};
pub use machine::{InputId, Machine, Mealy, OutputId, StateId, Transition};
pub use mutants::Mutants;
pub use original::{Cell, Completion, Original};
pub use replay::UndefinedInput;
pub use strengthen::strengthen;
pub use suite::Suite;
pub use target::MachineTarget;
pub mod format;
mod nondeterministic;
pub mod random;
pub use nondeterministic::Nondeterministic;
