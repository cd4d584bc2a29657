//! A seeded shuffle of a range too large to hold.

use crate::Rng;
use rand::RngExt;

/// Each number below a bound once, in a seeded order, in constant memory.
///
/// It is a Feistel network over the next even power of two; values past the bound are skipped.
#[derive(Clone, Debug)]
pub struct Permutation {
    bound: u64,
    half_bits: u32,
    keys: [u64; 6],
    counter: u64,
    left: u64,
}

impl Permutation {
    /// A shuffle of `0..bound`.
    pub fn new(bound: u64, rng: &mut Rng) -> Self {
        // Halves of fewer than three bits give visibly uneven shuffles.
        let half_bits = (u64::BITS - bound.leading_zeros()).div_ceil(2).max(3);
        Self {
            bound,
            half_bits,
            keys: rng.random(),
            counter: 0,
            left: bound,
        }
    }

    fn scramble(&self, value: u64) -> u64 {
        let mask = (1 << self.half_bits) - 1;
        let (mut high, mut low) = (value >> self.half_bits, value & mask);
        for key in self.keys {
            let product = u128::from(low ^ key) * 0x9e37_79b9_7f4a_7c15;
            let mixed =
                ((product >> 64) as u64 ^ product as u64).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32;
            (high, low) = (low, (high ^ mixed) & mask);
        }
        high << self.half_bits | low
    }
}

impl Iterator for Permutation {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        self.left = self.left.checked_sub(1)?;
        loop {
            let value = self.scramble(self.counter);
            self.counter = self.counter.wrapping_add(1);
            if value < self.bound {
                return Some(value);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::SeedableRng;

    #[test]
    fn every_number_comes_once() {
        let mut rng = Rng::seed_from_u64(1);
        for bound in (0..70).chain([255, 256, 257, 5000]) {
            let mut numbers: Vec<u64> = Permutation::new(bound, &mut rng).collect();
            numbers.sort_unstable();
            assert_eq!(numbers, (0..bound).collect::<Vec<_>>());
        }
    }

    #[test]
    fn every_number_comes_first_about_equally_often() {
        let mut rng = Rng::seed_from_u64(2);
        let mut firsts = [0; 10];
        for _ in 0..20_000 {
            firsts[Permutation::new(10, &mut rng).next().unwrap() as usize] += 1;
        }
        assert!(
            firsts.iter().all(|count| (1800..2200).contains(count)),
            "{firsts:?}"
        );
    }
}
