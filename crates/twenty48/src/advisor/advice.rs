//! What the advisor says about a board: plain data, usable without the search.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::Direction;

/// How long the advisor thinks. An effort is a number of positions, not a time, so advice is the same on any machine.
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

    /// The inverse of [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|effort| effort.name() == name)
    }
}

/// How the four directions compare on one board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Advice {
    /// Each direction's prospects, from 0 to 1, in the order of [`Direction::ALL`]. `None` if it moves nothing.
    pub prospects: [Option<f32>; 4],
}

impl Advice {
    /// The direction with the best prospects, the first of equals. `None` if no direction moves a tile.
    pub fn best(&self) -> Option<Direction> {
        let best = self.prospects.into_iter().flatten().fold(0.0, f32::max);
        Direction::ALL.into_iter().find(|&direction| self.prospects[direction as usize] == Some(best))
    }
}
