//! Advice on a board, and review of a game. See `docs/advisor.md` for the method.
//!
//! ```
//! use gridplay::twenty48::advisor::{Advisor, Effort};
//! use gridplay::twenty48::{Board, Direction};
//!
//! let board = Board::from_values(&[8, 4, 2, 4, 2, 8, 0, 0, 0])?;
//! assert_eq!(Advisor::new().advise(&board, Effort::Fast).best(), Some(Direction::Down));
//! # Ok::<(), gridplay::twenty48::BoardError>(())
//! ```

mod advice;
mod bitboard;
mod features;
mod heuristic;
mod network;
mod position;
mod reason;
mod review;
mod search;
#[cfg(test)]
mod tests;
mod train;
mod weights;

pub use advice::{Advice, Effort, Grade};
pub use reason::{Reason, reason};
pub use review::{MoveReview, accuracy, worst_moves};
pub use train::Trainer;
pub use weights::{MAX_WEIGHTS_BYTES, WeightsError};

use super::{Board, Direction};
use bitboard::Bitboard;
use heuristic::{PackedHeuristic, WideHeuristic};
use network::Network;
use search::{Search, TranspositionTable};

/// The positions that each evaluator gets through in about a millisecond of WebAssembly.
const NETWORK_NODES: u32 = 10_000;
const HEURISTIC_NODES: u32 = 14_000;
/// On other boards the work grows with the number of cells, so this is divided by it.
const WIDE_CELLS: u32 = 16_000;

/// What judges 4×4 boards.
enum Evaluator {
    Heuristic(PackedHeuristic),
    Network(Network),
}

/// Judges boards. What it says depends only on the board, the effort and the weights.
pub struct Advisor {
    evaluator: Evaluator,
    table: TranspositionTable,
}

impl Default for Advisor {
    fn default() -> Self {
        Self::new()
    }
}

impl Advisor {
    /// An advisor that uses the built-in heuristic.
    pub fn new() -> Self {
        Self { evaluator: Evaluator::Heuristic(PackedHeuristic::default()), table: TranspositionTable::default() }
    }

    /// An advisor that uses trained weights, the bytes of `www/advisor.bin`, on 4×4 boards.
    pub fn with_weights(bytes: &[u8]) -> Result<Self, WeightsError> {
        Ok(Self { evaluator: Evaluator::Network(Network::load(bytes)?), table: TranspositionTable::default() })
    }

    /// Compares the four directions.
    pub fn advise(&mut self, board: &Board, effort: Effort) -> Advice {
        Advice { prospects: self.prospects(board, None, [1, 10, 100][effort as usize]) }
    }

    /// Judges one move, with three times the work of [`Effort::Fast`]. A move that slides nothing is judged as the console
    /// rules play it: the board stays, and gets a new tile.
    pub fn review_move(&mut self, board: &Board, played: Direction) -> MoveReview {
        let has_room = board.empty_cells().next().is_some();
        let mut advice = Advice { prospects: self.prospects(board, has_room.then_some(played), 3) };
        let prospects = advice.prospects[played as usize];
        if !board.can_slide(played) {
            advice.prospects[played as usize] = None;
        }
        let loss = prospects.map_or(0.0, |prospects| advice.shortfall(prospects));
        let (grade, best) = (Grade::from_loss(loss), advice.best().unwrap_or(played));
        let reason = (grade >= Grade::Inaccuracy).then(|| reason(board, played, best));
        MoveReview { grade, loss, value: advice.value(), best, reason }
    }

    /// Searches each direction that moves a tile, and `also`, for about `work` milliseconds.
    fn prospects(&mut self, board: &Board, also: Option<Direction>, work: u32) -> [Option<f32>; 4] {
        let wanted = Direction::ALL.map(|direction| board.can_slide(direction) || also == Some(direction));
        let table = &mut self.table;
        match (Bitboard::pack(board), &self.evaluator) {
            (Some(packed), Evaluator::Network(model)) => {
                Search::new(model, table, work * NETWORK_NODES).run(packed, wanted)
            }
            (Some(packed), Evaluator::Heuristic(model)) => {
                Search::new(model, table, work * HEURISTIC_NODES).run(packed, wanted)
            }
            (None, _) => {
                let budget = work * WIDE_CELLS / board.exponents().len() as u32;
                Search::new(&WideHeuristic::new(board), table, budget).run(*board, wanted)
            }
        }
    }
}
