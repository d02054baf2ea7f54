//! A position for the exact solver, and its moves.

use crate::MAX_EXPONENT;
use crate::bitboard::{Bitboard, row_cells};

/// Why a position cannot be solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ExactError {
    /// The cells do not fill up to four rows of up to four.
    #[error("the exact solver takes whole rows, and boards of up to 4×4, not {cells} cells in {columns} columns")]
    Shape {
        /// The number of cells.
        cells: usize,
        /// The number of columns.
        columns: usize,
    },
    /// The cell at this index holds something that is not a tile.
    #[error("cell {0} must be 0 or a power of two from 2 to 2^46")]
    Tile(usize),
    /// The board has no cell with this index.
    #[error("cell {0} cannot be locked, because it is not on the board")]
    Locked(usize),
    /// No merge makes this number.
    #[error("the target must be a power of two from 8 to 65536, not {0}")]
    Target(u64),
    /// Four bits cannot tell all the tiles apart.
    #[error("more than 15 different tiles could come up; lock some of the large ones")]
    TooManyTiles,
    /// The position is past the solver's limits.
    #[error("too many boards can follow from this position; lock more cells, or choose a smaller target")]
    TooManyBoards,
}

/// What a slide does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// It moves nothing, or it would shift a locked cell.
    Impossible,
    MakesTarget,
    Leaves(Bitboard),
}

/// These flags stand above a line's cells in a table of slides.
const KNOWN: u32 = 1 << 16;
const SHIFTS_LOCKED: u32 = 1 << 17;
const MAKES_TARGET: u32 = 1 << 18;
/// Stands for a locked cell while a line slides.
const LOCKED: u8 = u8::MAX;

/// A board with some cells locked, and a tile to make. A locked cell is a wall, even if it is empty: it never merges, and no move may shift it.
pub struct ExactPosition {
    /// The board is in the first corner. Locked cells hold 0, and the others an index into `exponents`.
    pub(super) start: Bitboard,
    /// Every exponent that can come up, in order.
    exponents: Vec<u8>,
    target: u8,
    rows: usize,
    columns: usize,
    /// These boards have a 1 in each cell that is locked, and in each that is free.
    locked: Bitboard,
    free: Bitboard,
    /// The numbers of the images that keep those cells in their places.
    symmetries: Vec<usize>,
    /// The slides met so far, by direction, line and the line's cells.
    lines: Vec<u32>,
}

impl ExactPosition {
    /// `cells` are face values, row by row, and `locked` are indices into them. Any merge that makes `target` wins.
    pub fn new(cells: &[u64], columns: usize, locked: &[usize], target: u64) -> Result<Self, ExactError> {
        let rows = cells.len() / columns.max(1);
        if !(1..=4).contains(&columns) || !(1..=4).contains(&rows) || rows * columns != cells.len() {
            return Err(ExactError::Shape { cells: cells.len(), columns });
        }
        let is_tile = |&value: &u64| value == 0 || value.is_power_of_two() && (2..=1 << MAX_EXPONENT).contains(&value);
        if let Some(cell) = cells.iter().position(|value| !is_tile(value)) {
            return Err(ExactError::Tile(cell));
        }
        if let Some(&cell) = locked.iter().find(|&&cell| cell >= cells.len()) {
            return Err(ExactError::Locked(cell));
        }
        if !target.is_power_of_two() || !(8..=65536).contains(&target) {
            return Err(ExactError::Target(target));
        }
        let target = target.ilog2() as u8;
        let exponent = |cell: usize| if locked.contains(&cell) { 0 } else { cells[cell].max(1).ilog2() as u8 };
        let exponents = exponents_to_come((0..cells.len()).map(exponent).collect(), target);
        if exponents.len() > 16 {
            return Err(ExactError::TooManyTiles);
        }
        let board = |code: &dyn Fn(usize) -> u8| {
            let place = |(row, column)| if row < rows && column < columns { code(row * columns + column) } else { 0 };
            Bitboard::from_cells(std::array::from_fn(|cell| place((cell / 4, cell % 4))))
        };
        let mut position = Self {
            start: board(&|cell| exponents.partition_point(|&lower| lower < exponent(cell)) as u8),
            locked: board(&|cell| locked.contains(&cell).into()),
            free: board(&|cell| (!locked.contains(&cell)).into()),
            exponents,
            target,
            rows,
            columns,
            symmetries: Vec::new(),
            lines: vec![0; 16 << 16],
        };
        let keeps = |image: usize, cells: Bitboard| position.images(cells)[image] == cells;
        position.symmetries =
            (1..8).filter(|&image| keeps(image, position.locked) && keeps(image, position.free)).collect();
        Ok(position)
    }

    /// The sum that the free tiles below the target still lack.
    pub(super) fn shortfall(&self) -> u64 {
        let exponents = self.start.cells().map(|code| self.exponents[usize::from(code)]);
        let small = exponents.into_iter().filter(|&exponent| exponent < self.target);
        (1_u64 << self.target).saturating_sub(small.map(|exponent| 1 << exponent & !1).sum())
    }

    /// Returns a board that has followed from the start, and how much has been added to the tile sum.
    pub(super) fn later_board(&self, cells: &[u64]) -> Option<(Bitboard, u64)> {
        let mut codes = [0; 16];
        for place in (0..16).filter(|&place| self.free.cells()[place] == 1) {
            let value = cells.get(place / 4 * self.columns + place % 4)?;
            codes[place] = self.exponents.binary_search(&(value.checked_ilog2().unwrap_or(0) as u8)).ok()? as u8;
        }
        let sum = |codes: [u8; 16]| codes.iter().map(|&code| 1 << self.exponents[usize::from(code)] & !1).sum::<u64>();
        Some((Bitboard::from_cells(codes), sum(codes).checked_sub(sum(self.start.cells()))?))
    }

    /// Returns the board with a 2 and the board with a 4, for each empty cell that is free.
    pub(super) fn spawns(&self, board: Bitboard) -> impl Iterator<Item = [Bitboard; 2]> + use<> {
        board.with_new_tiles_in(board.empty_bits() & self.free.0)
    }

    /// Returns each direction's outcome. Of a board's images, which are all worth the same, it gives the least.
    pub(super) fn slides(&mut self, board: Bitboard) -> [Outcome; 4] {
        let lines = [board, board.transposed()];
        std::array::from_fn(|direction| {
            let (before, mut after, mut flags) = (lines[direction / 2], 0, 0);
            for (line, cells) in before.rows().into_iter().enumerate() {
                let slot = (4 * direction + line) << 16 | usize::from(cells);
                if self.lines[slot] == 0 {
                    self.lines[slot] = self.slide_line(direction, line, cells);
                }
                after |= u64::from(self.lines[slot] as u16) << (16 * line);
                flags |= self.lines[slot];
            }
            match Bitboard(after) {
                _ if flags & SHIFTS_LOCKED != 0 => Outcome::Impossible,
                _ if flags & MAKES_TARGET != 0 => Outcome::MakesTarget,
                slid if slid == before => Outcome::Impossible,
                slid => Outcome::Leaves(self.least_image(if direction < 2 { slid } else { slid.transposed() })),
            }
        })
    }

    fn slide_line(&self, direction: usize, line: usize, cells: u16) -> u32 {
        let (length, locked) =
            if direction < 2 { (self.columns, self.locked) } else { (self.rows, self.locked.transposed()) };
        let (codes, locked) = (row_cells(cells), row_cells(locked.rows()[line]));
        let place = |order: usize| if direction.is_multiple_of(2) { order } else { length - 1 - order };
        let (mut slid, mut can_merge, mut result) = (Vec::new(), false, KNOWN);
        for order in 0..length {
            let tile =
                if locked[place(order)] == 1 { LOCKED } else { self.exponents[usize::from(codes[place(order)])] };
            match slid.last_mut() {
                _ if tile == 0 => {}
                Some(last) if can_merge && *last == tile => {
                    *last += 1;
                    can_merge = false;
                    result |= if *last == self.target { MAKES_TARGET } else { 0 };
                }
                _ => {
                    result |= if tile == LOCKED && slid.len() != order { SHIFTS_LOCKED } else { 0 };
                    slid.push(tile);
                    can_merge = tile != LOCKED;
                }
            }
        }
        let code = |tile| self.exponents.binary_search(tile).unwrap_or(0) as u32;
        slid.iter().enumerate().fold(result, |result, (order, tile)| result | code(tile) << (4 * place(order)))
    }

    fn least_image(&self, board: Bitboard) -> Bitboard {
        if self.symmetries.is_empty() {
            return board;
        }
        let images = self.images(board);
        Bitboard(self.symmetries.iter().map(|&image| images[image].0).fold(board.0, u64::min))
    }

    /// Returns the board's images, each moved back into the first corner.
    fn images(&self, board: Bitboard) -> [Bitboard; 8] {
        let images = board.images();
        std::array::from_fn(|image| {
            let (rows, columns) = if image < 4 { (self.rows, self.columns) } else { (self.columns, self.rows) };
            Bitboard(images[image].0 >> (4 * (4 - columns) * (image & 1) + 16 * (4 - rows) * (image >> 1 & 1)))
        })
    }
}

/// Lists every exponent below the target, and whatever the larger tiles on the board can merge into.
fn exponents_to_come(on_board: Vec<u8>, target: u8) -> Vec<u8> {
    let mut pairs = 0;
    let can_come = |exponent: &u8| {
        let count = pairs + on_board.iter().filter(|&tile| tile == exponent).count();
        pairs = count / 2;
        count > 0
    };
    (0..target).chain((target..MAX_EXPONENT + 5).filter(can_come)).collect()
}
