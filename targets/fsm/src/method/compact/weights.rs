//! The weights that steer a run for no extra states. They bear on size alone.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

/// The guesses behind a run's choices. [`Prices`](super::beam::Prices) explains most of them.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    /// The share of a state's access word that it takes to get a test there.
    pub access: f32,
    pub toll: f32,
    pub growth: f32,
    pub fresh: f32,
    /// The share of an average access word that a test saves by ending where there is work.
    pub resting: f32,
    pub saving: usize,
    /// Whether the harmonised identifiers tell the state cover apart.
    pub harmonised_basis: bool,
}

impl Weights {
    pub fn usual() -> Self {
        Self {
            access: 0.9,
            toll: 1.5,
            growth: 0.5,
            fresh: 0.2,
            resting: 0.4,
            saving: 1,
            harmonised_basis: true,
        }
    }

    /// These weights with some drawn anew.
    pub fn varied(self, rng: &mut ChaCha8Rng) -> Self {
        let other = Self {
            access: rng.random_range(0.3..1.2),
            toll: rng.random_range(0.3..3.0),
            growth: rng.random_range(0.1..1.0),
            fresh: rng.random_range(0.0..0.7),
            resting: rng.random_range(0.0..1.0),
            saving: rng.random_range(0..3),
            harmonised_basis: rng.random(),
        };
        let mut either = || if rng.random_bool(0.4) { other } else { self };
        Self {
            access: either().access,
            toll: either().toll,
            growth: either().growth,
            fresh: either().fresh,
            resting: either().resting,
            saving: either().saving,
            harmonised_basis: either().harmonised_basis,
        }
    }
}
