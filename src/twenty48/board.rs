//! A square board of tiles, and what sliding does to it.

use std::hint::select_unpredictable as select;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// The side lengths that a board may have.
pub const SIZES: RangeInclusive<usize> = 3..=8;
/// The largest tile accepted from outside is 2 to this power, so that a board's sum is exact in a JavaScript number.
pub const MAX_EXPONENT: u8 = 46;
const MAX_CELLS: usize = 64;

/// The way that tiles slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
    /// Towards the first row.
    Up,
    /// Towards the last row.
    Down,
}

impl Direction {
    /// All four. A direction's place here is its number in stored games.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// The name used in the JavaScript API.
    pub fn name(self) -> &'static str {
        ["left", "right", "up", "down"][self as usize]
    }

    /// The inverse of [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.name() == name)
    }
}

/// Why some numbers are not a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    /// The side length is outside [`SIZES`].
    #[error("a board is 3 to 8 cells wide, not {0}")]
    Size(usize),
    /// The cells do not fill a square of an allowed size.
    #[error("a board has 9, 16, 25, 36, 49 or 64 cells, not {0}")]
    CellCount(usize),
    /// The cell at this index holds something that is not a tile.
    #[error("cell {0} must be 0 or a power of two from 2 to 2^46")]
    Tile(usize),
}

/// Tiles row by row, each held as its exponent, with 0 for an empty cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<u8>", try_from = "Vec<u8>")]
pub struct Board {
    size: u8,
    exponents: [u8; MAX_CELLS],
}

/// One tile's path in a slide, as cell indices. A tile that stays put has `from == to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Travel {
    /// Where the tile was.
    pub from: usize,
    /// Where it ends.
    pub to: usize,
    /// Whether it joins the tile that reached `to` before it.
    pub merges: bool,
}

/// Whoever wants to hear of each tile's path.
pub(super) type Report<'a> = Option<&'a mut dyn FnMut(Travel)>;

/// A board after sliding, before the new tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    /// The tiles in their new places.
    pub board: Board,
    /// The sum of the tiles made by merging.
    pub gained: u64,
}

impl Board {
    /// A board with no tiles.
    pub fn empty(size: usize) -> Result<Self, BoardError> {
        if !SIZES.contains(&size) {
            return Err(BoardError::Size(size));
        }
        Ok(Self { size: size as u8, exponents: [0; MAX_CELLS] })
    }

    /// A board from face values, row by row, with 0 for an empty cell.
    pub fn from_values(values: &[u64]) -> Result<Self, BoardError> {
        let exponent = |&value: &u64| match value {
            0 => 0,
            2.. if value.is_power_of_two() => value.ilog2() as u8,
            _ => u8::MAX,
        };
        Self::from_exponents(&values.iter().map(exponent).collect::<Vec<_>>())
    }

    /// A board from exponents, row by row, with 0 for an empty cell.
    pub fn from_exponents(exponents: &[u8]) -> Result<Self, BoardError> {
        let count = exponents.len();
        let size = SIZES.into_iter().find(|size| size * size == count).ok_or(BoardError::CellCount(count))?;
        if let Some(cell) = exponents.iter().position(|&exponent| exponent > MAX_EXPONENT) {
            return Err(BoardError::Tile(cell));
        }
        let mut board = Self::empty(size)?;
        board.exponents[..count].copy_from_slice(exponents);
        Ok(board)
    }

    /// The number of cells along a side.
    pub fn size(&self) -> usize {
        usize::from(self.size)
    }

    /// Each cell's exponent, row by row.
    pub fn exponents(&self) -> &[u8] {
        &self.exponents[..self.size() * self.size()]
    }

    /// The face value in a cell, or 0.
    pub fn value(&self, cell: usize) -> u64 {
        (1 << self.exponents()[cell]) & !1
    }

    /// Each cell's face value, row by row.
    pub fn values(&self) -> impl Iterator<Item = u64> + '_ {
        (0..self.exponents().len()).map(|cell| self.value(cell))
    }

    /// The largest face value, or 0.
    pub fn top_tile(&self) -> u64 {
        1 << self.exponents.into_iter().fold(0, u8::max) & !1
    }

    pub(crate) fn corners(&self) -> [usize; 4] {
        let size = self.size();
        [0, size - 1, size * (size - 1), size * size - 1]
    }

    /// A corner that holds the largest tile.
    pub(crate) fn cornered_top(&self) -> Option<usize> {
        let top = self.top_tile();
        self.corners().into_iter().find(|&cell| self.value(cell) == top)
    }

    /// The sum of the face values.
    pub(crate) fn sum(&self) -> u64 {
        self.exponents().iter().map(|&exponent| 1 << exponent & !1).sum()
    }

    /// The indices of the empty cells, in order.
    pub fn empty_cells(&self) -> impl Iterator<Item = usize> + '_ {
        self.exponents().iter().enumerate().filter(|&(_, &exponent)| exponent == 0).map(|(cell, _)| cell)
    }

    /// This board with one cell replaced.
    #[must_use]
    pub fn with_exponent(mut self, cell: usize, exponent: u8) -> Self {
        let count = self.exponents().len();
        self.exponents[..count][cell] = exponent;
        self
    }

    /// Slides every tile, merging equal neighbours from the side they slide towards.
    pub fn slide(&self, direction: Direction) -> Slide {
        let mut board = *self;
        let gained = board.slide_in_place(direction, None).unwrap_or(0);
        Slide { board, gained }
    }

    /// Like [`slide`](Self::slide), and reports each tile's path.
    pub fn trace_slide(&self, direction: Direction, mut report: impl FnMut(Travel)) -> Slide {
        let mut board = *self;
        let gained = board.slide_in_place(direction, Some(&mut report)).unwrap_or(0);
        Slide { board, gained }
    }

    /// Returns the sum of the tiles made by merging, or `None` if nothing has moved.
    ///
    /// A stored game is played through at start-up, in a build that inlines little, so these loops call nothing. Nor do
    /// they branch on the tiles, which no processor could predict.
    pub(super) fn slide_in_place(&mut self, direction: Direction, mut report: Report) -> Option<u64> {
        let (size, cells) = (self.size as usize, &mut self.exponents);
        let (mut first, along, across) = match direction {
            Direction::Left => (0, 1, size),
            Direction::Right => (size - 1, usize::MAX, size),
            Direction::Up => (0, size, 1),
            Direction::Down => (size * size - size, size.wrapping_neg(), 1),
        };
        let (mut gained, mut has_moved, mut lines) = (0, false, size);
        while lines > 0 {
            // The tile at `to`, and the same while it can still merge.
            let (mut from, mut to, mut last, mut mergeable, mut places) = (first, first, 0, 0, size);
            while places > 0 {
                let exponent = cells[from % MAX_CELLS];
                let is_tile = exponent != 0;
                let merges = is_tile & (exponent == mergeable);
                to = to.wrapping_add(select(is_tile & !merges & (last != 0), along, 0));
                last = select(is_tile, exponent + merges as u8, last);
                mergeable = select(is_tile, select(merges, 0, exponent), mergeable);
                gained += (2 * merges as u64) << exponent;
                has_moved |= is_tile & (from != to);
                cells[from % MAX_CELLS] = 0;
                cells[to % MAX_CELLS] = last;
                if let Some(report) = &mut report {
                    report_tile(report, is_tile, Travel { from, to, merges });
                }
                (from, places) = (from.wrapping_add(along), places - 1);
            }
            (first, lines) = (first + across, lines - 1);
        }
        has_moved.then_some(gained)
    }

    /// Puts a tile in the empty cell that lies this share of 2^32 along them all. `None` on a full board.
    pub(super) fn add_tile(&mut self, exponent: u8, share: u32) -> Option<usize> {
        const TOP_BITS: u64 = 0x8080_8080_8080_8080;
        let (words, mut empty, mut at) = (bytemuck::cast::<_, [u64; 8]>(self.exponents), 0, 8);
        while at > 0 {
            at -= 1;
            // No exponent has its top bit set, so that bit of the difference says that the byte is 0.
            let zeros = (TOP_BITS - u64::from_le(words[at])) & TOP_BITS;
            empty = empty << 8 | zeros.wrapping_mul(0x0002_0408_1020_4081) >> 56;
        }
        empty &= u64::MAX >> (64 - self.size * self.size);
        let mut skipped = (u64::from(share) * u64::from(empty.count_ones())) >> 32;
        while skipped > 0 {
            (empty, skipped) = (empty & (empty - 1), skipped - 1);
        }
        let cell = empty.trailing_zeros() as usize;
        *self.exponents.get_mut(cell)? = exponent;
        Some(cell)
    }

    /// Whether sliding this way moves or merges any tile.
    pub fn can_slide(&self, direction: Direction) -> bool {
        { *self }.slide_in_place(direction, None).is_some()
    }
}

/// Apart, so that the slide does not branch on whether a cell is empty.
#[inline(never)]
fn report_tile(report: &mut dyn FnMut(Travel), is_tile: bool, travel: Travel) {
    if is_tile {
        report(travel);
    }
}

impl From<Board> for Vec<u8> {
    fn from(board: Board) -> Self {
        board.exponents().to_vec()
    }
}

impl TryFrom<Vec<u8>> for Board {
    type Error = BoardError;

    fn try_from(exponents: Vec<u8>) -> Result<Self, BoardError> {
        Self::from_exponents(&exponents)
    }
}
