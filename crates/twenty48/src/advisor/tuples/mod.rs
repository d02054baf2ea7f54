//! The evaluator of version 1 weights: an n-tuple network whose weights add up to the log-odds of surviving.

mod features;

use super::bitboard::Bitboard;
use crate::net::file::{self, Version, WeightsError};
use features::{Features, PATTERNS, STAGES};

use super::symbols::SYMBOLS;

/// Where the weights of the shapes' first four cells start. Those of the stages come before.
const FOURS: usize = STAGES;
/// Where the weights of the shapes' first five cells start.
const FIVES: usize = FOURS + PATTERNS / SYMBOLS / SYMBOLS;
/// Where the weights of the whole shapes start.
const SIXES: usize = FIVES + PATTERNS / SYMBOLS;

/// Laid out as in the file, but each whole shape's weight includes those of its first four and five cells.
pub struct Tuples(Vec<i16>);

impl Tuples {
    /// The network in a weights file.
    pub fn load(file: &[u8]) -> Result<Self, WeightsError> {
        let mut weights = vec![0; SIXES + PATTERNS];
        file::decode(file, Version::Tuples, weights.iter_mut())?;
        let (parts, wholes) = weights.split_at_mut(SIXES);
        for (five, wholes) in wholes.chunks_mut(SYMBOLS).enumerate() {
            let shared = parts[FIVES + five].saturating_add(parts[FOURS + five / SYMBOLS]);
            wholes.iter_mut().for_each(|weight| *weight = weight.saturating_add(shared));
        }
        Ok(Self(weights))
    }

    #[inline]
    pub fn log_odds(&self, board: Bitboard) -> i32 {
        let (features, wholes) = (Features::of(board), &self.0[SIXES..]);
        let patterns: i32 = features.patterns.iter().map(|&pattern| i32::from(wholes[pattern as usize])).sum();
        patterns + i32::from(self.0[features.stage])
    }
}
