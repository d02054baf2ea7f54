//! Larger than Life: cells count their neighbours over a range of up to 500.

mod notation;
mod shapes;
mod shorthand;

use std::ops::RangeInclusive;

pub use notation::{is_meant, read};
pub use shapes::Shape;
pub use shorthand::spelt_out;

use crate::Lattice;

/// Ranges of neighbour counts, which are in order and do not touch.
pub type Counts = Vec<RangeInclusive<i64>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Larger {
    pub range: i32,
    pub states: usize,
    pub shape: Shape,
    pub lattice: Lattice,
    /// Whether a cell counts once more towards its own count than its shape says.
    pub counts_itself: bool,
    /// What a neighbour in each state counts for. If there are none, state 1 counts and the rest do not.
    pub state_weights: Vec<u8>,
    pub birth: Counts,
    pub survival: Counts,
    /// The least and the greatest sum of the weights of some cells, the cell's own included.
    pub extremes: (i64, i64),
}

impl Larger {
    /// How far it looks across, and down.
    pub fn reach(&self) -> (i32, i32) {
        (if self.shape == Shape::Lettered(b'L') { 2 * self.range } else { self.range }, self.range)
    }

    /// Whether the neighbourhood is Moore's, a full square.
    pub fn is_square(&self) -> bool {
        self.shape == Shape::Lettered(b'M')
    }

    /// What the cell at this offset counts for, from a cell whose own `x + y` is even.
    pub fn weight(&self, x: i32, y: i32) -> i64 {
        let (across, down) = self.reach();
        if x.abs() > across || y.abs() > down {
            return 0;
        }
        self.shape.weight(self.range, x, y) + i64::from(self.counts_itself && (x, y) == (0, 0))
    }

    pub fn state_weight(&self, state: u8) -> u8 {
        self.state_weights.get(usize::from(state)).copied().unwrap_or((state == 1).into())
    }

    /// Whether a field that is all dead, or all live, is all live next.
    pub fn fills(&self, is_live: bool) -> bool {
        let count = (self.extremes.0 + self.extremes.1) * i64::from(self.state_weight(is_live.into()));
        if is_live { &self.survival } else { &self.birth }.iter().any(|counts| counts.contains(&count))
    }
}
