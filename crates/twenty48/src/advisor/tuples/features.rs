//! What the n-tuple network sees of a 4×4 board: four six-cell shapes in eight orientations, and which tiles exist.

use super::super::bitboard::Bitboard;
use super::super::symbols::{SYMBOLS, present, symbols};

/// The number of patterns: every filling of every shape.
pub const PATTERNS: usize = SHAPES.len() * SYMBOLS.pow(6);
/// The number of stages. A stage is the set of tiles from 16 up that the board holds.
pub const STAGES: usize = 1 << 12;

/// Each shape starts with a line or a square, as its first four and first five cells have weights of their own.
const SHAPES: [[usize; 6]; 4] = [[0, 1, 2, 3, 4, 5], [4, 5, 6, 7, 8, 9], [0, 1, 4, 5, 2, 6], [4, 5, 8, 9, 6, 10]];

/// The weights that apply to one board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features {
    /// Each below [`PATTERNS`]. Dividing by [`SYMBOLS`] drops a shape's last cell.
    pub patterns: [u32; 32],
    /// Below [`STAGES`].
    pub stage: usize,
}

impl Features {
    /// The features of a board.
    #[inline(always)]
    pub fn of(board: Bitboard) -> Self {
        let cells = board.cells();
        let present = present(&cells);
        let symbols = symbols(&cells, present);
        let shapes = [shape::<0>(&symbols), shape::<1>(&symbols), shape::<2>(&symbols), shape::<3>(&symbols)];
        Self { patterns: std::array::from_fn(|index| shapes[index / 8][index % 8]), stage: usize::from(present >> 4) }
    }
}

/// One shape's pattern in each orientation. The shape is a constant so that this compiles to vector shuffles.
#[inline(always)]
fn shape<const SHAPE: usize>(symbols: &[u8; 16]) -> [u32; 8] {
    let [a, b, c, d, e, f] = SHAPES[SHAPE];
    let (head, tail) = (triple(symbols, [a, b, c]), triple(symbols, [d, e, f]));
    let span = SYMBOLS.pow(3) as u32;
    std::array::from_fn(|turn| (SHAPE as u32 * span + u32::from(head[turn])) * span + u32::from(tail[turn]))
}

#[inline(always)]
fn triple(symbols: &[u8; 16], [a, b, c]: [usize; 3]) -> [u16; 8] {
    let (a, b, c) = (images(symbols, a), images(symbols, b), images(symbols, c));
    std::array::from_fn(|turn| (a[turn] * SYMBOLS as u16 + b[turn]) * SYMBOLS as u16 + c[turn])
}

/// What lies in a cell under each rotation and reflection.
#[inline(always)]
fn images(symbols: &[u8; 16], cell: usize) -> [u16; 8] {
    let (row, column) = (cell / 4, cell % 4);
    let at = |row: usize, column: usize| u16::from(symbols[row * 4 + column]);
    [
        at(row, column),
        at(row, 3 - column),
        at(3 - row, column),
        at(3 - row, 3 - column),
        at(column, row),
        at(column, 3 - row),
        at(3 - column, row),
        at(3 - column, 3 - row),
    ]
}
