//! `compact` for implementations with one extra state.
//!
//! SPY lets a check follow only transitions that were verified before it, in one order for the
//! whole machine. With a single extra state, a far weaker rule is enough.
//!
//! # The suite
//!
//! `H(t)` is the harmonised identifier of the state `t`, and `W(t)` any identifier of it. The
//! transitions into `t` have *ranks*, 0 for the one in the state cover. Its inputs have *stages*.
//!
//! 1. `H(s)` follows the access word of each state `s`, and so does, for each other state `u`, a
//!    prefix from `W(u)` that tells the two apart.
//! 2. For each transition `e` into `t`, `H(t)` follows the access word of its source and `e`.
//! 3. For each such `e` of rank above 0, and each input `y` from `t` to `u`, these follow `e`:
//!    `y·W(u)`, and a prefix from `W(u)` that tells `t` from `u`. Any word may come before `e`,
//!    provided that each of its stays in `t` either takes only transitions of lower rank than `e`,
//!    or is over and, once it has taken a rank above 0, applies only inputs of earlier stages than `y`.
//!
//! # Why it is complete
//!
//! Let an implementation with `n + 1` states pass. By 1, the cover reaches `n` distinct states
//! `B(s)`; call the other one `z`. No state passes two harmonised identifiers, so by 2 a transition
//! into `t` leads from its `B` to `B(t)` or to `z`, and all that lead to `z` have the same target.
//! If there are none, we are done. Otherwise call the target `t`, and let `e` be the one of lowest
//! rank.
//!
//! By induction on the stage of `y`: `z` gives `t`'s output on `y`, and goes to `B(u)` or, only if
//! `u` is `t`, to `z`. For consider the word before `e` in a check of 3. Outside `t` it moves among
//! the `B`s. A stay in `t` by lower ranks does too, by the choice of `e`. A stay of the other kind
//! may pass `z`, but leaves for the right `B`, by induction. So the check does reach `z`, and the
//! state after `y` passes `W(u)`. That rules out every other `B` by 1, and `z` by 3 unless `u` is `t`.
//!
//! So `z` behaves as `t` and each `B(s)` as `s`: the implementation conforms.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::chain::Chains;
use crate::Suite;
use crate::method::MethodError;
use crate::method::parts::{Identifiers, Job, into_suite};

/// Runs are repeated with other choices until they have made so many symbols.
const REPEAT_SYMBOLS: usize = 3_000_000;
const RUNS: usize = 48;

pub(super) fn generate(
    job: &Job,
    harmonised: &Identifiers,
    own: &Identifiers,
    rng: &mut ChaCha8Rng,
) -> Result<Suite, MethodError> {
    // Runs only count symbols. The best one is repeated from its seed, and stored.
    let mut best: Result<(usize, Vec<bool>, ChaCha8Rng), MethodError> =
        Err(MethodError::TooLarge {
            limit: job.options.max_symbols,
        });
    let mixed = |chosen: &[bool]| -> Identifiers {
        let pick = |(state, &chosen)| if chosen { own } else { harmonised }.get(state).cloned();
        chosen.iter().enumerate().filter_map(pick).collect()
    };
    let mut spent = 0;
    for run in 0..RUNS {
        // A state's own identifier is shorter, but its rivals must be given it too.
        let chosen = match (run, &best) {
            (2.., Ok((_, chosen, _))) => {
                let flips = (1.5 / chosen.len() as f64).clamp(0.05, 0.5);
                chosen
                    .iter()
                    .map(|&chosen| chosen != rng.random_bool(flips))
                    .collect()
            }
            _ => vec![run == 0; job.spec.len()],
        };
        let seed = rng.clone();
        let mut symbols = 0;
        let outcome = Chains::new(job, harmonised, &mixed(&chosen), rng).finish(|test| {
            symbols += test.len();
            job.options.admit(symbols)
        });
        if outcome.is_ok() && best.as_ref().ok().is_none_or(|best| symbols < best.0) {
            best = Ok((symbols, chosen, seed));
        }
        spent += symbols;
        if run > 0 && spent > REPEAT_SYMBOLS {
            break;
        }
    }
    let (_, chosen, mut seed) = best?;
    let mut tests = Vec::new();
    Chains::new(job, harmonised, &mixed(&chosen), &mut seed).finish(|test| {
        tests.push(test.to_vec());
        Ok(())
    })?;
    Ok(into_suite(tests))
}
