//! Why one move is worse than another, as a fact that can be checked on the board.

use serde::{Deserialize, Serialize};

use super::outcome::{NOTABLE_TILE, Outcome};
use crate::twenty48::{Board, Direction};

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
    let pulled_out = |cell| board.value(cell) == top && best.board().value(cell) >= top;
    let shifted = cells.filter(|&cell| played.shifts(cell) && !best.shifts(cell)).map(|cell| board.value(cell));
    let shifted = shifted.max().unwrap_or(0);
    let merge = Some(best.largest_merge().0).filter(|&merge| merge > played.largest_merge().0).unwrap_or(0);
    let [played_room, best_room] = [&played, &best].map(|after| after.cells_of(0).count_ones() as u8);

    if played.percent_lost() > best.percent_lost() {
        Reason::RisksLosing { percent: played.percent_lost() }
    } else if top >= NOTABLE_TILE
        && board.corners().into_iter().any(pulled_out)
        && board.corners().into_iter().all(|cell| played.board().value(cell) < top)
    {
        Reason::LeavesCorner { tile: top }
    } else if merge >= NOTABLE_TILE.max(shifted) {
        Reason::MissesMerge { tile: merge }
    } else if shifted >= NOTABLE_TILE {
        Reason::ShiftsTile { tile: shifted }
    } else if played_room < best_room {
        Reason::FewerEmptyCells { played: played_room, best: best_room }
    } else {
        Reason::WeakerPosition
    }
}
