//! Why one move is worse than another, as a fact that can be checked on the board.

use serde::{Deserialize, Serialize};

use crate::twenty48::{Board, Direction};

/// Smaller tiles come and go too quickly to explain anything.
const NOTABLE_TILE: u64 = 16;

/// Something that the played move does and the better move does not. Tiles are face values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    /// The new tile may end the game, and is less likely to after the better move.
    RisksLosing {
        /// The chance of that.
        percent: u8,
    },
    /// It pulls the largest tile out of its corner.
    LeavesCorner {
        /// The largest tile.
        tile: u64,
    },
    /// The better move merges a larger pair than any that this one merges.
    MissesMerge {
        /// Each of the two tiles; merged, they make twice this.
        tile: u64,
    },
    /// It shifts a large tile that the better move leaves where it is.
    ShiftsTile {
        /// The largest such tile.
        tile: u64,
    },
    /// It leaves less room.
    FewerEmptyCells {
        /// The empty cells after the played slide, before the new tile.
        played: u8,
        /// The same after the better slide.
        best: u8,
    },
    /// None of the above holds: only the search tells the moves apart.
    WeakerPosition,
}

/// The weightiest thing that can be said against playing `played` in place of `best`.
pub fn reason(board: &Board, played: Direction, best: Direction) -> Reason {
    let (played, best) = (Outcome::new(board, played), Outcome::new(board, best));
    let cells = 0..board.exponents().len();
    let top = board.top_tile();
    let pulled_out = |cell| board.value(cell) == top && best.board.value(cell) >= top;
    let shifted = cells.filter(|&cell| played.shifted[cell] && !best.shifted[cell]).map(|cell| board.value(cell));
    let shifted = shifted.max().unwrap_or(0);
    let merge = if best.largest_pair > played.largest_pair { best.largest_pair } else { 0 };

    if played.percent_lost() > best.percent_lost() {
        Reason::RisksLosing { percent: played.percent_lost() }
    } else if top >= NOTABLE_TILE
        && corners(board).into_iter().any(pulled_out)
        && corners(board).into_iter().all(|cell| played.board.value(cell) < top)
    {
        Reason::LeavesCorner { tile: top }
    } else if merge >= NOTABLE_TILE.max(shifted) {
        Reason::MissesMerge { tile: merge }
    } else if shifted >= NOTABLE_TILE {
        Reason::ShiftsTile { tile: shifted }
    } else if played.room() < best.room() {
        Reason::FewerEmptyCells { played: played.room(), best: best.room() }
    } else {
        Reason::WeakerPosition
    }
}

fn corners(board: &Board) -> [usize; 4] {
    let size = board.size();
    [0, size - 1, size * (size - 1), size * size - 1]
}

/// What one slide does.
struct Outcome {
    board: Board,
    /// By the cell that a tile started in.
    shifted: Vec<bool>,
    largest_pair: u64,
}

impl Outcome {
    fn new(board: &Board, direction: Direction) -> Self {
        let (mut shifted, mut largest_pair) = (vec![false; board.exponents().len()], 0);
        let slide = board.trace_slide(direction, |travel| {
            shifted[travel.from] = travel.from != travel.to;
            if travel.merges {
                largest_pair = board.value(travel.from).max(largest_pair);
            }
        });
        Self { board: slide.board, shifted, largest_pair }
    }

    fn room(&self) -> u8 {
        self.board.empty_cells().count() as u8
    }

    /// Only a tile in the last empty cell can end the game.
    fn percent_lost(&self) -> u8 {
        let Some(cell) = self.board.empty_cells().next().filter(|_| self.room() == 1) else { return 0 };
        let stuck = |board: Board| !Direction::ALL.into_iter().any(|direction| board.can_slide(direction));
        let risk = |exponent, percent| if stuck(self.board.with_exponent(cell, exponent)) { percent } else { 0 };
        risk(1, 90) + risk(2, 10)
    }
}
