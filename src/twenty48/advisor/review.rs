//! The verdict on one played move, and summaries of a game's verdicts.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Grade, Reason};
use crate::twenty48::Direction;

/// A move that gives up this much earns half marks.
const HALF_MARKS_LOSS: f32 = 0.02;

/// The verdict on one move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoveReview {
    /// The grade that goes with the loss.
    pub grade: Grade,
    /// The share of the best move's prospects that the move gave up, from 0 to 1.
    pub loss: f32,
    /// The board's prospects before the move, from 0 to 1.
    pub value: f32,
    /// The best move; the played one, if no direction moves a tile.
    pub best: Direction,
    /// What was wrong with the move, if it is an inaccuracy or worse.
    pub reason: Option<Reason>,
}

/// The moves' mean mark, from 0 to 1. A best move earns 1, one that gives up 2% earns a half, and a blunder next
/// to nothing. A game with no moves has 1.
pub fn accuracy(moves: &[MoveReview]) -> f32 {
    let marks: f64 = moves.iter().map(|review| f64::from(HALF_MARKS_LOSS / (HALF_MARKS_LOSS + review.loss))).sum();
    if moves.is_empty() { 1.0 } else { (marks / moves.len() as f64) as f32 }
}

/// The indices of up to `count` moves that are inaccuracies or worse: worst first, and the earlier of equals.
///
/// Within a grade, moves rank by the prospects thrown away, so that a slip in a game already lost counts for little.
pub fn worst_moves(moves: &[MoveReview], count: usize) -> Vec<usize> {
    // The bits of floats that are not negative are in the same order as their values.
    let rank = |review: &MoveReview| Reverse((review.grade, (review.loss * review.value).abs().to_bits()));
    let faults = moves.iter().zip(0..).filter(|(review, _)| review.grade >= Grade::Inaccuracy);
    let mut ranked = Vec::new();
    for fault in faults.map(|(review, index)| (rank(review), index)) {
        ranked.insert(ranked.partition_point(|worse| *worse < fault), fault);
        ranked.truncate(count);
    }
    ranked.into_iter().map(|(_, index)| index).collect()
}
