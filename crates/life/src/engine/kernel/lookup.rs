//! Steps any rule at one fixed cost, by looking sixteen cells up in its table at a time.
//!
//! Two adjacent rows of a 3×3 block make a six-bit index. It picks a byte, in which the third row picks a bit. A
//! pair of rows serves twice: as the lower two rows of one block, and as the upper two of the block below.

use super::AlignedRows;
use super::block::Block;
use super::lanes::Lanes;
use crate::rule::TruthTable;

/// The work of one block.
pub const COST: u64 = 150;

/// 64 bytes, sixteen to a vector.
type ByteTable = [Lanes; 4];

#[derive(Clone)]
pub struct LookupKernel {
    /// The table for the upper row of a pair, whose third row is above it.
    upper: ByteTable,
    /// The table for the lower row of a pair, whose third row is below it.
    lower: ByteTable,
}

impl LookupKernel {
    pub fn new(rule: &TruthTable) -> Self {
        // A vector has its leftmost cell in the lowest bit, and the rule's table has it in the highest.
        let lives =
            |rows: [usize; 3]| rule.get((rows[0] | rows[1] << 3 | rows[2] << 6).reverse_bits() >> (usize::BITS - 9));
        let bytes = |block: fn(usize, usize, usize) -> [usize; 3]| {
            let byte =
                |pair: usize| (0..8).map(|third| u8::from(lives(block(pair % 8, pair / 8, third))) << third).sum();
            bytemuck::cast::<[u8; 64], ByteTable>(std::array::from_fn(byte))
        };
        Self {
            upper: bytes(|upper, lower, above| [above, upper, lower]),
            lower: bytes(|upper, lower, below| [upper, lower, below]),
        }
    }

    /// `rows` are a block's eight vectors between the one above and the one below.
    #[inline(never)]
    pub fn step(&self, rows: &[AlignedRows; 10], next: &mut Block) {
        let bit_for: Lanes = bytemuck::cast([1u8, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]);
        for (at, pair) in next.0.as_chunks_mut::<2>().0.iter_mut().enumerate() {
            let (above, upper, lower, below) = (&rows[2 * at], &rows[2 * at + 1], &rows[2 * at + 2], &rows[2 * at + 3]);
            let (mut next_upper, mut next_lower) = (Lanes::splat(0), Lanes::splat(0));
            // Each pass works out one bit of every byte, from the three cells that start at `$shift` in `$side`.
            macro_rules! passes {
                ($($side:ident $shift:literal),*) => {$(
                    let three = |row: &AlignedRows| row.$side.leftwards($shift) & Lanes::splat(0x0707_0707);
                    let index = three(upper) | three(lower).rightwards(3);
                    next_upper = push_bit(next_upper, &self.upper, index, bit_for.pick_bytes(three(above)));
                    next_lower = push_bit(next_lower, &self.lower, index, bit_for.pick_bytes(three(below)));
                )*};
            }
            passes!(west 0, west 1, west 2, west 3, west 4, west 5, east 4, east 5);
            *pair = [next_upper, next_lower];
        }
    }
}

/// Moves each byte of `cells` down a bit, and puts on top the chosen `bit` of the table's byte at `index`.
#[inline(always)]
fn push_bit(cells: Lanes, table: &ByteTable, index: Lanes, bit: Lanes) -> Lanes {
    let bytes = table[0].pick_bytes(index)
        | table[1].pick_bytes(index ^ Lanes::splat(0x1010_1010))
        | table[2].pick_bytes(index ^ Lanes::splat(0x2020_2020))
        | table[3].pick_bytes(index ^ Lanes::splat(0x3030_3030));
    // The lowest bit is still clear, so rounding changes nothing.
    cells.average_bytes((bytes & bit).equal_bytes(bit))
}

/// Native builds never choose a look-up, so the engine's own tests reach it only in wasm.
#[cfg(test)]
mod tests {
    use rand_xoshiro::SplitMix64;
    use rand_xoshiro::rand_core::{RngCore, SeedableRng};

    use super::*;
    use crate::engine::kernel::RowSource;

    #[test]
    fn every_cell_follows_the_table() {
        let mut random = SplitMix64::seed_from_u64(1);
        for _ in 0..20 {
            let rule = TruthTable::from_fn(|_| random.next_u32() % 2 == 1);
            let cells: [u32; 32] = std::array::from_fn(|_| random.next_u32());
            let (block, mut next, mut found) = (Block::from_rows(|y| cells[y]), Block::empty(), [0u32; 32]);
            LookupKernel::new(&rule).step(&std::array::from_fn(|at| block.row(at)), &mut next);
            next.for_each_cell(|x, y| found[y as usize] |= 1 << x);
            for (x, y) in (1..31).flat_map(|x| (1..31).map(move |y| (x, y))) {
                let around = (0..9).fold(0, |index, at| index << 1 | (cells[y + at / 3 - 1] >> (x + at % 3 - 1)) & 1);
                assert_eq!((found[y] >> x) & 1 == 1, rule.get(around as usize), "at {x}, {y}");
            }
        }
    }
}
