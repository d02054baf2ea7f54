//! Tests of the advisor's insides, each against a plain version written with the game's own board.

mod format;
mod rules;
mod search;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use crate::twenty48::Board;

/// A version 1 file, made by another program. Weight `i` is `i * 37 % 601 - 300` for a stage, else `i % 13 - 6`.
const FIXTURE: &[u8] = include_bytes!("../../../../tests/data/advisor-v1.bin");

/// Seeded boards with exponents up to `top`, from crowded to roomy and from few values to many.
fn boards(size: usize, top: u8, count: u64) -> impl Iterator<Item = Board> {
    (0..count).map(move |seed| {
        let mut dice = SplitMix64::seed_from_u64(seed);
        let mut below = |limit: u8| (dice.next_u32() % u32::from(limit)) as u8;
        let (top, room) = (1 + below(top), below(5));
        let cells: Vec<u8> = (0..size * size).map(|_| if below(10) < room { 0 } else { 1 + below(top) }).collect();
        Board::from_exponents(&cells).unwrap()
    })
}
