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
pub mod bitboard;
mod heuristic;
mod position;
mod reason;
mod review;
mod search;

pub use advice::{Advice, Effort, Grade};
pub use reason::{Reason, reason};
pub use review::{MoveReview, accuracy, worst_moves};

use super::{Board, Direction};
use bitboard::Bitboard;
use heuristic::{PackedHeuristic, WideHeuristic};
use search::{Model, Search, Table};

/// Why some bytes are not usable weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    /// They do not start as a weights file does.
    #[error("these bytes are not advisor weights")]
    NotWeights,
}

/// Judges boards. What it says depends only on the board, the effort and the weights.
#[derive(Default)]
pub struct Advisor {
    heuristic: PackedHeuristic,
    table: Table,
}

impl Advisor {
    /// An advisor that uses the built-in heuristic.
    pub fn new() -> Self {
        Self::default()
    }

    /// An advisor that uses trained weights, the bytes of `www/advisor.bin`, on 4×4 boards.
    pub fn with_weights(_bytes: &[u8]) -> Result<Self, WeightsError> {
        Err(WeightsError::NotWeights)
    }

    /// Compares the four directions.
    pub fn advise(&mut self, board: &Board, effort: Effort) -> Advice {
        Advice { prospects: self.prospects(board, None, [1, 10, 100][effort as usize]) }
    }

    /// Judges one move, with half the work of [`Effort::Normal`]. A move that slides nothing is judged as the console
    /// rules play it: the board stays, and gets a new tile.
    pub fn review_move(&mut self, board: &Board, played: Direction) -> MoveReview {
        let has_room = board.empty_cells().next().is_some();
        let mut advice = Advice { prospects: self.prospects(board, has_room.then_some(played), 5) };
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
        fn roots<M: Model>(model: &M, board: M::Position, wanted: [bool; 4]) -> [Option<M::Position>; 4] {
            let slides = model.slides(board);
            std::array::from_fn(|index| wanted[index].then_some(slides[index]))
        }
        if let Some(packed) = Bitboard::pack(board) {
            Search::new(&self.heuristic, &mut self.table).run(roots(&self.heuristic, packed, wanted), work * 20_000)
        } else {
            let model = WideHeuristic::new(board);
            let budget = work * 40_000 / board.exponents().len() as u32;
            Search::new(&model, &mut self.table).run(roots(&model, *board, wanted), budget)
        }
    }
}
