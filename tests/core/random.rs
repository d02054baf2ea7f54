//! Seeded choices for property tests, the same on every target.

use std::ops::RangeInclusive;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

pub struct Random(Xoshiro256PlusPlus);

/// Runs a property on `cases` seeds. `GRIDPLAY_CASES=20` runs twenty times as many.
pub fn for_seeds(cases: u64, mut property: impl FnMut(&mut Random, u64)) {
    let factor = std::env::var("GRIDPLAY_CASES").ok().and_then(|factor| factor.parse().ok()).unwrap_or(1);
    (0..cases * factor).for_each(|seed| property(&mut Random(Xoshiro256PlusPlus::seed_from_u64(seed)), seed));
}

impl Random {
    pub fn within(&mut self, range: RangeInclusive<i64>) -> i64 {
        range.start() + (self.0.next_u64() % (range.end().abs_diff(*range.start()) + 1)) as i64
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.within(0..=limit as i64 - 1) as usize
    }

    pub fn percent(&mut self, chance: i64) -> bool {
        self.within(0..=99) < chance
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// The bytes with a few of them changed, dropped, repeated or cut off.
    pub fn damage(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut bytes = bytes.to_vec();
        for _ in 0..self.within(1..=3) {
            let Some(at) = (!bytes.is_empty()).then(|| self.below(bytes.len())) else { break };
            match self.below(5) {
                0 => bytes.truncate(at),
                1 => _ = bytes.remove(at),
                2 => bytes[at] = self.below(256) as u8,
                3 => bytes[at] = self.pick(&bytes),
                _ => bytes.insert(at, self.pick(&bytes)),
            }
        }
        bytes
    }
}
