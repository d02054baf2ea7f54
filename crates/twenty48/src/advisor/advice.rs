//! What the advisor says about a board: plain data, usable without the search.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::Direction;

/// How long to think. Each is a number of positions, not a time, so that advice repeats on any machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Effort {
    /// About 1 ms a move.
    Fast,
    /// About 10 ms a move.
    #[default]
    Normal,
    /// About 100 ms a move.
    Deep,
}

impl Effort {
    /// All three, quickest first.
    pub const ALL: [Self; 3] = [Self::Fast, Self::Normal, Self::Deep];

    /// The name used in the JavaScript API.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// About how many milliseconds it stands for.
    pub(super) fn work(self) -> u32 {
        [1, 10, 100][self as usize]
    }

    /// The inverse of [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|effort| effort.name() == name)
    }
}

/// How good a move is. Worse grades compare as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Grade {
    /// The best move, or too near it to tell apart.
    Best,
    /// Gives up less than 3%.
    Good,
    /// Gives up less than 10%.
    Inaccuracy,
    /// Gives up less than 25%.
    Mistake,
    /// Gives up 25% or more.
    Blunder,
}

impl Grade {
    /// The grade of a move that gives up this share of the best move's prospects.
    pub fn from_loss(loss: f32) -> Self {
        match loss {
            ..0.001 => Self::Best,
            ..0.03 => Self::Good,
            ..0.1 => Self::Inaccuracy,
            ..0.25 => Self::Mistake,
            _ => Self::Blunder,
        }
    }
}

/// How the four directions compare on one board.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    /// Each direction's prospects, from 0 to 1, in the order of [`Direction::ALL`]. `None` if it moves nothing.
    pub prospects: [Option<f32>; 4],
}

impl Advice {
    /// The direction with the best prospects, the first of equals. `None` if no direction moves a tile.
    pub fn best(&self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.prospects[direction as usize] == Some(self.value()))
    }

    /// The board's prospects under the best move, from 0 (lost) to 1 (in no danger).
    pub fn value(&self) -> f32 {
        self.prospects.into_iter().flatten().fold(0.0, f32::max)
    }

    /// The share of the best move's prospects that a direction gives up, from 0 to 1. `None` if it moves nothing.
    pub fn loss(&self, direction: Direction) -> Option<f32> {
        self.prospects[direction as usize].map(|prospects| self.shortfall(prospects))
    }

    /// A direction's grade. One that moves nothing is not judged, and counts as [`Grade::Good`].
    pub fn grade(&self, direction: Direction) -> Grade {
        self.loss(direction).map_or(Grade::Good, Grade::from_loss)
    }

    pub(super) fn shortfall(&self, prospects: f32) -> f32 {
        if prospects < self.value() { 1.0 - prospects / self.value() } else { 0.0 }
    }
}
