//! Endgames among walls: a drill of the player's choice, and each day's puzzle.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::{Exercise, Goal};
use crate::Board;
use crate::bitboard::Bitboard;

/// In a drill's position, this tile stands for a wall. It is `f` in hex.
pub const WALL_TILE: u64 = 32768;

/// A day's puzzle has two rows of walls with a 64 beside them, and four small tiles. Results are stored as moves, so
/// the puzzle that a day gives must never change.
const DAILY_BOARD: [u8; 16] = [15, 15, 15, 15, 15, 15, 15, 15, 6, 0, 0, 0, 0, 0, 0, 0];
const DAILY_TARGET: u64 = 128;

impl Exercise {
    /// Makes an endgame in which each [`WALL_TILE`] is locked. The walls become large tiles that differ, so that none merges.
    pub fn drill(board: &Board, target: u64) -> Self {
        let walls: Vec<usize> = (0..board.exponents().len()).filter(|&cell| board.value(cell) == WALL_TILE).collect();
        let free_sum: u64 = board.values().filter(|&value| value != WALL_TILE).sum();
        let out_of_reach = free_sum.saturating_add(target).max(1).ilog2() as u8 + 1;
        let exponents = (out_of_reach..=crate::MAX_EXPONENT).zip(walls.iter().rev());
        let start = exponents.fold(*board, |start, (exponent, &cell)| start.with_exponent(cell, exponent));
        Self {
            start,
            locked: walls.iter().fold(0, |locked, cell| locked | 1 << cell),
            goal: Goal::Endgame { tile: target },
        }
    }

    /// Makes the puzzle of a day, which is counted from 1970.
    pub fn daily(day: u64) -> Self {
        let mut random = SplitMix64::seed_from_u64(day);
        let mut below = |count: usize| (random.next_u64() % count as u64) as usize;
        let mut cells = DAILY_BOARD;
        for exponent in [2 + below(2), 1 + below(2), 1, 1] {
            let empty: Vec<usize> = (0..cells.len()).filter(|&cell| cells[cell] == 0).collect();
            cells[empty[below(empty.len())]] = exponent as u8;
        }
        let cells = Bitboard::from_cells(cells).images()[below(8)].cells();
        Self::drill(&Board::from_exponents(&cells).expect("sixteen cells are a board"), DAILY_TARGET)
    }
}
