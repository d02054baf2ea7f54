//! Advice on a board, and review of a game. See `docs/advisor.md` for the method.
//!
//! ```
//! use gridplay_twenty48::advisor::{Advisor, Effort};
//! use gridplay_twenty48::{Board, Direction};
//!
//! let board = Board::from_values(&[8, 4, 2, 4, 2, 8, 0, 0, 0])?;
//! assert_eq!(Advisor::new().advise(&board, Effort::Fast).best(), Some(Direction::Down));
//! # Ok::<(), gridplay_twenty48::BoardError>(())
//! ```

mod advice;
mod bitboard;
mod coach;
mod heuristic;
mod network;
mod outcome;
mod position;

mod search;
mod sight;
mod symbols;
#[cfg(test)]
mod tests;
mod train;
mod tuples;
mod upright;

pub use super::net::file::{MAX_WEIGHTS_BYTES, WeightsError};
pub use advice::{Advice, Effort, Grade};
pub use coach::{Chances, CoachTrainer, Fault, FaultKind, Review, Verdict};

pub use train::Trainer;

use std::sync::OnceLock;

use super::{Board, Direction};
use bitboard::Bitboard;
use coach::Outlooks;
use heuristic::{PackedHeuristic, WideHeuristic};
use network::{Network, SmallNetwork};
use search::{Model, Search, TranspositionTable};

/// The positions that each evaluator gets through in about a millisecond of WebAssembly.
const NETWORK_NODES: u32 = 10_000;
const HEURISTIC_NODES: u32 = 14_000;
const SMALL_NODES: u32 = 2_500;
/// On other boards the work grows with the number of cells, so this is divided by it.
const WIDE_CELLS: u32 = 16_000;
/// The risk that a trained evaluator will run to raise the fallible player's chance from 0 to 1.
const CHANCE_WORTH: f32 = 0.04;

/// What judges 4×4 boards.
enum Evaluator {
    Heuristic(PackedHeuristic),
    Network(Network),
}

/// Judges boards. What it says depends only on the board, the effort and the weights.
pub struct Advisor {
    evaluator: Evaluator,
    /// Unpacked when it is first needed.
    small: OnceLock<SmallNetwork>,
    outlooks: Outlooks,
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
        Self::with(Evaluator::Heuristic(PackedHeuristic::default()))
    }

    /// An advisor that uses trained weights, the bytes of `www/advisor.bin`, on 4×4 boards.
    pub fn with_weights(bytes: &[u8]) -> Result<Self, WeightsError> {
        Ok(Self::with(Evaluator::Network(Network::load(bytes)?)))
    }

    fn with(evaluator: Evaluator) -> Self {
        Self { evaluator, small: OnceLock::new(), outlooks: Outlooks::default(), table: TranspositionTable::default() }
    }

    /// Compares the four directions.
    pub fn advise(&mut self, board: &Board, effort: Effort) -> Advice {
        let wanted = Direction::ALL.map(|direction| board.can_slide(direction));
        Advice { prospects: self.prospects(board, wanted, effort.work()) }
    }

    fn prospects(&mut self, board: &Board, wanted: [bool; 4], work: u32) -> [Option<f32>; 4] {
        let risks = self.risks(board, wanted, work);
        let is_network = matches!(self.evaluator, Evaluator::Network(_)) && Bitboard::pack(board).is_some();
        let untidiness = if is_network || board.size() == 3 { self.untidiness(board) } else { [0.0; 4] };
        std::array::from_fn(|direction| {
            let risk = risks[direction]?;
            let risk = risk + (1.0 - risk) * untidiness[direction];
            // The network expects its own play to follow, which recovers from almost anything.
            Some(1.0 - if is_network { risk.sqrt().sqrt() } else { risk.sqrt() })
        })
    }

    /// Far from danger a network hardly cares what it plays, so it may as well set a good example. This is the risk
    /// that it will run to avoid each move.
    fn untidiness(&self, board: &Board) -> [f32; 4] {
        let worths = self.chances_at_a_glance(board).unwrap_or_default().map(|chance| CHANCE_WORTH * chance);
        let possible = Direction::ALL.into_iter().filter(|&direction| board.can_slide(direction));
        let best = possible.map(|direction| worths[direction as usize]).fold(0.0, f32::max);
        worths.map(|worth| (best - worth).max(0.0))
    }

    /// Which of some boards, each just after a slide, looks safest with no search.
    fn safest_at_a_glance<'a>(&self, slides: impl Iterator<Item = &'a Board>) -> usize {
        let risk = |slid: &Board| match (Bitboard::pack(slid), &self.evaluator) {
            (Some(packed), Evaluator::Network(network)) => network.risk(packed),
            _ if slid.size() == 3 => self.small.get_or_init(SmallNetwork::default).risk(*slid),
            _ => WideHeuristic::new(slid).risk(*slid),
        };
        slides.map(risk).enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
    }

    /// Searches each wanted direction, for about `work` milliseconds in all.
    fn risks(&mut self, board: &Board, wanted: [bool; 4], work: u32) -> [Option<f32>; 4] {
        let table = &mut self.table;
        match (Bitboard::pack(board), &self.evaluator) {
            (Some(packed), Evaluator::Network(network)) => {
                Search::new(&network.aiming_from(packed), table, work * NETWORK_NODES).run(packed, wanted)
            }
            (Some(packed), Evaluator::Heuristic(model)) => {
                Search::new(model, table, work * HEURISTIC_NODES).run(packed, wanted)
            }
            (None, _) if board.size() == 3 && board.top_tile() <= 1024 => {
                Search::new(self.small.get_or_init(SmallNetwork::default), table, work * SMALL_NODES)
                    .run(*board, wanted)
            }
            (None, _) => {
                let budget = work * WIDE_CELLS / board.exponents().len() as u32;
                Search::new(&WideHeuristic::new(board), table, budget).run(*board, wanted)
            }
        }
    }
}
