//! A set of slots, one bit each.

use super::Id;

#[derive(Default)]
pub struct Marks {
    words: Vec<u32>,
    count: usize,
}

impl Marks {
    /// Makes room for this many slots, which is a multiple of 32.
    pub fn cover(&mut self, slots: usize) {
        self.words.resize(slots / 32, 0);
    }

    pub fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub fn has(&self, id: Id) -> bool {
        (self.words[id as usize / 32] >> (id % 32)) & 1 == 1
    }

    /// Returns whether it is new.
    #[inline(always)]
    pub fn add(&mut self, id: Id) -> bool {
        let is_new = !self.has(id);
        self.words[id as usize / 32] |= 1 << (id % 32);
        self.count += usize::from(is_new);
        is_new
    }
}
