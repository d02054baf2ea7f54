//! Tests of the advisor's insides, each against a plain version written with the game's own board.

mod format;
#[path = "../../../../../tests/core/property.rs"]
#[expect(dead_code, reason = "no bytes are damaged here")]
mod property;
mod rules;
mod search;

use proptest::collection::vec;
use proptest::prelude::*;

use crate::Board;
use property::for_all;

/// A version 1 file, made by another program. Weight `i` is `i * 37 % 601 - 300` for a stage, else `i % 13 - 6`.
const FIXTURE: &[u8] = include_bytes!("../../../../../tests/data/advisor-v1.bin");

/// Boards with exponents up to `top`, from crowded to roomy and from few values to many.
fn boards(size: usize, top: u8) -> impl Strategy<Value = Board> {
    (1..=top, 0..5).prop_flat_map(move |(top, tenths_empty)| {
        let cell = (0..10, 1..=top).prop_map(move |(draw, exponent)| if draw < tenths_empty { 0 } else { exponent });
        vec(cell, size * size).prop_map(|cells| Board::from_exponents(&cells).unwrap())
    })
}
