//! The messages between the page and the advisor's worker. The worker is given boards, never a seed.

use serde::{Deserialize, Serialize};

use crate::twenty48::advisor::{Advice, Effort, MoveReview};
use crate::twenty48::{Board, Direction};

/// To the advisor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Question {
    /// Compare the directions on a board.
    Advise(Board, Effort),
    /// Judge a few moves.
    Review(Vec<(Board, Direction)>),
    /// Take the attachment as weights.
    UseWeights,
}

/// From the advisor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    /// With the board that it is for.
    Advice(Board, Advice),
    /// One for each move.
    Review(Vec<MoveReview>),
    /// Whether the weights were good.
    Weights(bool),
}
