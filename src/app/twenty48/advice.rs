//! The messages between the page and the advisor's worker. The worker is given boards, never a seed.

use serde::{Deserialize, Serialize};

use crate::twenty48::advisor::{Advice, Effort, Grade, MoveReview};
use crate::twenty48::{Board, Direction, Rules};

/// To the advisor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Question {
    /// Compare the directions on a board.
    Advise(Board, Rules, Effort),
    /// Judge a few moves.
    Review(Vec<(Board, Direction)>),
    /// Take the attachment as weights.
    UseWeights,
}

/// From the advisor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Advice(Counsel),
    /// One for each move.
    Review(Vec<MoveReview>),
    /// Whether the weights were good.
    Weights(bool),
}

/// Advice, with what it is for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Counsel {
    pub board: Board,
    pub rules: Rules,
    pub advice: Advice,
    /// What a slide that moves nothing gives up, where the rules let it bring a tile.
    pub idle_loss: Option<f32>,
}

impl Counsel {
    pub fn best(&self) -> Option<Direction> {
        self.advice.best()
    }

    /// The share of the best move's prospects that a direction gives up. `None` if it does nothing.
    pub fn loss(&self, direction: Direction) -> Option<f32> {
        self.advice.loss(direction).or(self.idle_loss)
    }

    /// Whether the coach should stop a move.
    pub fn objects_to(&self, direction: Direction) -> bool {
        self.loss(direction).is_some_and(|loss| Grade::from_loss(loss) >= Grade::Mistake)
    }
}
