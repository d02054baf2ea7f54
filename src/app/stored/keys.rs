//! Fresh seeds, and keys for new records.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

/// What the key of a record that could not be read starts with.
pub const SET_ASIDE: &str = "set-aside.";

/// Where a record that cannot be read is put, so that nothing overwrites it.
pub(crate) fn set_aside(key: &str, contents: &[u8]) -> String {
    format!("{SET_ASIDE}{:08x}.{key}", fingerprint(contents))
}

/// The inverse of [`set_aside`].
pub(crate) fn before_set_aside(key: &str) -> Option<&str> {
    Some(key.strip_prefix(SET_ASIDE)?.split_once('.')?.1)
}

/// A key beside another, for a different version of its record. The same version always gets the same key.
pub(crate) fn beside(key: &str, contents: &[u8]) -> String {
    format!("{key}.{:08x}", fingerprint(contents))
}

/// A short hash that tells records apart.
pub(crate) fn fingerprint(contents: &[u8]) -> u32 {
    // A versioned record ends with its own CRC, so a CRC of the whole would be the same for every record.
    let (front, back) = contents.split_at(contents.len() / 2);
    crc32fast::hash(front).rotate_left(1) ^ crc32fast::hash(back)
}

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
