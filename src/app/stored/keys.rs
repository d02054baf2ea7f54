//! Fresh seeds, and keys for new records.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

/// What the key of a record that could not be read starts with.
pub const SET_ASIDE: &str = "set-aside.";

/// A stream of random numbers.
pub struct Entropy(SplitMix64);

impl Entropy {
    pub(crate) fn new(entropy: u64) -> Self {
        Self(SplitMix64::seed_from_u64(entropy))
    }

    pub(crate) fn number(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A key that no other tab will make, and that sorts by `epoch`.
    pub(crate) fn new_key(&mut self, start: &str, epoch: u64) -> String {
        format!("{start}{epoch:012x}{:06x}", self.number() >> 40)
    }
}
