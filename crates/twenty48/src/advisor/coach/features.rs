//! Turns a board into the features of the coach's networks. A feature is the index of a row of weights. There is one
//! for each pair of neighbours, one for the number of empty cells, and one for how far the game has come.

use super::player::{level, target};
use crate::Board;
use crate::advisor::features::canonical;

/// The weights' unit is fine, because moves on a quiet board differ by little and must be told apart as in training.
pub const FINENESS: i32 = 8;
/// The first rows of weights stand for the number of empty cells.
pub const ROOM_ROWS: usize = 26;
/// Larger tiles share the code of this exponent.
const TOP_CODE: u8 = 15;
const TILE_CODES: usize = TOP_CODE as usize + 1;
/// Targets are told apart up to this many from the first, and the tile sum in this many steps up to the target.
const TARGETS: usize = 6;
const STEPS: usize = 128;
/// A sum can pass the target, though never by much.
const STEPS_KEPT: usize = STEPS * 5 / 4;
const FIRST_PAIR_ROW: usize = ROOM_ROWS + TARGETS * STEPS_KEPT;

/// A board's features. The array is long enough for 5×5.
#[derive(Clone, Copy)]
pub struct Features {
    rows: [u32; 42],
    count: usize,
}

impl AsRef<[u32]> for Features {
    fn as_ref(&self) -> &[u32] {
        &self.rows[..self.count]
    }
}

pub fn rows(size: usize) -> usize {
    FIRST_PAIR_ROW + 2 * size * (size - 1) * TILE_CODES * TILE_CODES
}

/// The board must be no larger than 5×5.
pub fn features(board: &Board) -> Features {
    match board.size() {
        3 => features_of::<3>(board),
        4 => features_of::<4>(board),
        _ => features_of::<5>(board),
    }
}

fn features_of<const SIZE: usize>(board: &Board) -> Features {
    let (cells, target) = (canonical::<SIZE>(board), target(board));
    let step = ((board.sum() * STEPS as u64) >> target.ilog2()).min(STEPS_KEPT as u64 - 1) as usize;
    let mut rows = [0; 42];
    rows[0] = cells.as_flattened().iter().filter(|&&exponent| exponent == 0).count() as u32;
    rows[1] = (ROOM_ROWS + level(board).min(TARGETS - 1) * STEPS_KEPT + step) as u32;
    let code = |row: usize, column: usize| usize::from(cells[row][column].min(TOP_CODE));
    let row = |pair: usize, first, second| (FIRST_PAIR_ROW + (pair * TILE_CODES + first) * TILE_CODES + second) as u32;
    for line in 0..SIZE {
        for place in 0..SIZE - 1 {
            let pair = 2 * (line * (SIZE - 1) + place);
            rows[2 + pair] = row(pair, code(line, place), code(line, place + 1));
            rows[3 + pair] = row(pair + 1, code(place, line), code(place + 1, line));
        }
    }
    Features { rows, count: 2 + 2 * SIZE * (SIZE - 1) }
}
