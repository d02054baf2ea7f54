//! A yes or no for each of the 512 ways to fill a 3×3 block.

/// The centre cell's bit in a block's index. The index holds the block in reading order, with NW as the top bit.
pub const CENTRE: usize = 1 << 4;

/// One bit for each 3×3 block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TruthTable([u64; 8]);

impl TruthTable {
    /// Tabulates a function of the block's index.
    pub fn from_fn(mut output: impl FnMut(usize) -> bool) -> Self {
        Self(std::array::from_fn(|word| (0..64).fold(0, |bits, bit| bits | u64::from(output(word * 64 + bit)) << bit)))
    }

    /// The table of B3/S23.
    pub fn conway() -> Self {
        Self::from_fn(|block| block.count_ones() == 3 || (block.count_ones() == 4 && block & CENTRE != 0))
    }

    /// The output for a block.
    pub fn get(&self, block: usize) -> bool {
        (self.0[block / 64] >> (block % 64)) & 1 == 1
    }

    /// Combines two tables bit by bit.
    #[inline(always)]
    pub fn zip(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let mut words = self.0;
        for (word, other) in words.iter_mut().zip(&other.0) {
            *word = combine(*word, *other);
        }
        Self(words)
    }

    /// Whether both say yes to some block.
    #[inline(always)]
    pub fn meets(&self, other: &Self) -> bool {
        !self.zip(other, |a, b| a & b).is_empty()
    }

    /// Whether the other says yes wherever this does.
    #[inline(always)]
    pub fn is_within(&self, other: &Self) -> bool {
        self.zip(other, |a, b| a & !b).is_empty()
    }

    /// Folds the whole table into one word by exclusive or.
    #[inline(always)]
    pub fn digest(&self) -> u64 {
        self.0.iter().fold(0, |digest: u64, word| digest.rotate_left(7) ^ word)
    }

    /// Whether every output is no.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }
}

/// The states of a cell and the eight around it, in reading order.
pub type BlockStates = [u8; 9];

/// A table's index, for the cells that count as live.
pub fn block_of(around: BlockStates, is_live: impl Fn(u8) -> bool) -> usize {
    around.into_iter().fold(0, |block, state| block << 1 | usize::from(is_live(state)))
}
