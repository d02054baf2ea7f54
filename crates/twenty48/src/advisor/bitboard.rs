//! The 4×4 board in one word, four bits a cell, slid by table look-up.

use crate::Board;

const LOW_BITS: u64 = 0x1111_1111_1111_1111;
/// A freshly packed board has no larger exponent. One more fits, so the search can merge any pair that it starts with.
const TOP: u8 = 14;

/// Sixteen exponents, the first cell in the lowest four bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// Packs a 4×4 board. Tiles past 16384 are relabelled downwards into values that the board lacks, which keeps
    /// their order and which of them are equal. `None` for other sizes, or if too few values are lacking.
    pub fn pack(board: &Board) -> Option<Self> {
        let mut cells: [u8; 16] = board.exponents().try_into().ok()?;
        while let Some(top) = cells.into_iter().max().filter(|&top| top > TOP) {
            // The values 2 and 4 are never reused, because new tiles soon bring them back.
            let gap = (3..top).rev().find(|exponent| !cells.contains(exponent))?;
            cells = cells.map(|exponent| exponent - u8::from(exponent > gap));
        }
        Some(Self(cells.iter().rev().fold(0, |bits, &exponent| bits << 4 | u64::from(exponent))))
    }

    /// This board with 16384 in place of any 32768.
    #[inline]
    pub fn with_fifteens_lowered(self) -> Self {
        // The complement's empty cells are this board's fifteens.
        Self(self.0 - Self(!self.0).empty_bits())
    }

    /// Each cell's exponent, row by row.
    #[inline]
    pub fn cells(self) -> [u8; 16] {
        std::array::from_fn(|cell| (self.0 >> (4 * cell)) as u8 & 15)
    }

    /// The four rows, each with its first cell in the lowest bits.
    #[inline]
    pub fn rows(self) -> [u16; 4] {
        std::array::from_fn(|row| (self.0 >> (16 * row)) as u16)
    }

    /// The board with rows and columns exchanged.
    #[inline]
    pub fn transposed(self) -> Self {
        let swap = |bits: u64, mask: u64, distance: u32| {
            let difference = (bits ^ bits >> distance) & mask;
            bits ^ difference ^ difference << distance
        };
        Self(swap(swap(self.0, 0x0000_f0f0_0000_f0f0, 12), 0x0000_0000_ff00_ff00, 24))
    }

    /// The board with left and right exchanged.
    #[inline]
    pub fn mirrored(self) -> Self {
        const EVEN_CELLS: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        let pairs = self.upside_down().0.swap_bytes();
        Self((pairs & EVEN_CELLS) << 4 | pairs >> 4 & EVEN_CELLS)
    }

    /// The board with top and bottom exchanged.
    #[inline]
    pub fn upside_down(self) -> Self {
        const EVEN_ROWS: u64 = 0x0000_ffff_0000_ffff;
        let halves = self.0.rotate_left(32);
        Self((halves & EVEN_ROWS) << 16 | halves >> 16 & EVEN_ROWS)
    }

    /// The sum of the tiles.
    #[inline]
    pub fn sum(self) -> u32 {
        self.cells().iter().map(|&exponent| 1 << exponent & !1).sum()
    }

    /// A word with the lowest bit of each empty cell set.
    #[inline]
    pub fn empty_bits(self) -> u64 {
        let pairs = self.0 | self.0 >> 2;
        !(pairs | pairs >> 1) & LOW_BITS
    }
}

/// What sliding does to every possible row.
pub struct SlideTables {
    left: Box<[u16; 1 << 16]>,
    right: Box<[u16; 1 << 16]>,
}

impl Default for SlideTables {
    fn default() -> Self {
        Self { left: row_table(slide_row), right: row_table(|row| mirrored(slide_row(mirrored(row)))) }
    }
}

impl SlideTables {
    /// The board after each slide, in the order of `Direction::ALL`.
    #[inline]
    pub fn all(&self, board: Bitboard) -> [Bitboard; 4] {
        let slide = |board: Bitboard, table: &[u16; 1 << 16]| {
            Bitboard(board.rows().iter().rev().fold(0, |bits, &row| bits << 16 | u64::from(table[usize::from(row)])))
        };
        let columns = board.transposed();
        [
            slide(board, &self.left),
            slide(board, &self.right),
            slide(columns, &self.left).transposed(),
            slide(columns, &self.right).transposed(),
        ]
    }
}

/// A function's result for every row, built on the heap because WebAssembly's stack is small.
pub(super) fn row_table<T>(entry: impl Fn(u16) -> T) -> Box<[T; 1 << 16]> {
    let entries: Box<[T]> = (0..=u16::MAX).map(entry).collect();
    entries.try_into().unwrap_or_else(|_| unreachable!("there is one entry for each u16"))
}

/// A row's exponents, first cell first.
pub(super) fn row_cells(row: u16) -> [u8; 4] {
    std::array::from_fn(|cell| (row >> (4 * cell)) as u8 & 15)
}

fn mirrored(row: u16) -> u16 {
    row_cells(row).into_iter().fold(0, |bits, exponent| bits << 4 | u16::from(exponent))
}

fn slide_row(row: u16) -> u16 {
    let (mut slid, mut filled, mut mergeable) = (0, 0, 0);
    for exponent in row_cells(row).into_iter().filter(|&exponent| exponent != 0) {
        if exponent == mergeable {
            // Two tiles of 32768 still free a cell, though four bits cannot hold their sum.
            slid += u16::from(exponent < 15) << (4 * (filled - 1));
            mergeable = 0;
        } else {
            slid |= u16::from(exponent) << (4 * filled);
            filled += 1;
            mergeable = exponent;
        }
    }
    slid
}
