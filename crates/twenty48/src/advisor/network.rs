//! The trained evaluators, which give the log-odds of surviving.

use super::bitboard::{Bitboard, SlideTables};
use super::features::{FINENESS, ROWS_3, ROWS_4, features_3x3, features_4x4};
use super::n_tuple::NTupleNetwork;
use super::net::file::{self, FileVersion, WeightsError};
use super::net::{Logistic, Net};
use super::search::Evaluator;
use crate::Board;

/// Making a new largest tile of `LEAST_GOAL` or more is worth running this much risk.
const GOAL_WORTH: f32 = 0.05;
const LEAST_GOAL: u32 = 2048;

enum Weights {
    Tuples(NTupleNetwork),
    Rows(Net<FINENESS>),
}

/// The evaluator for 4×4 that is loaded from a weights file.
pub struct Network4x4 {
    slides: SlideTables,
    logistic: Logistic,
    weights: Weights,
}

impl Network4x4 {
    pub fn load(file: &[u8]) -> Result<Self, WeightsError> {
        let weights = match file::version(file)? {
            FileVersion::Tuples => Weights::Tuples(NTupleNetwork::load(file)?),
            FileVersion::Rows => Weights::Rows(Net::load(file, ROWS_4)?),
        };
        Ok(Self { slides: SlideTables::default(), logistic: Logistic::default(), weights })
    }

    #[inline(always)]
    pub fn log_odds(&self, board: Bitboard) -> i32 {
        match &self.weights {
            Weights::Tuples(tuples) => tuples.log_odds(board),
            // The network's training stopped at 32768, and what follows that is much like what follows 16384.
            Weights::Rows(net) => net.log_odds(&features_4x4(board.with_fifteens_lowered())),
        }
    }

    #[inline(always)]
    pub fn risk(&self, board: Bitboard) -> f32 {
        self.logistic.risk(self.log_odds(board))
    }

    /// Returns the evaluator for a search that starts from this board.
    pub fn with_goal_for(&self, board: Bitboard) -> NetworkWithGoal<'_> {
        let next = 2 << board.cells().into_iter().max().unwrap_or(0);
        NetworkWithGoal { network: self, goal: (next >= LEAST_GOAL && board.sum() >= next).then_some(next as f32) }
    }
}

/// The network, with the goal of a new largest tile if there are enough tiles to make one. The network learnt only to
/// survive, so without a goal it would be in no hurry.
pub struct NetworkWithGoal<'a> {
    network: &'a Network4x4,
    goal: Option<f32>,
}

impl Evaluator for NetworkWithGoal<'_> {
    type Position = Bitboard;

    #[inline]
    fn slides(&self, board: Bitboard) -> [Bitboard; 4] {
        self.network.slides.all(board)
    }

    #[inline(never)]
    fn risk(&self, board: Bitboard) -> f32 {
        let risk = self.network.risk(board);
        let Some(goal) = self.goal else { return risk };
        // Every merge raises the sum of the squares.
        let squares: u64 = board.cells().iter().map(|&exponent| 1 << (2 * exponent)).sum();
        risk + GOAL_WORTH * (1.0 - risk) * (1.0 - squares as f32 / (goal * goal)).max(0.0)
    }

    fn pruning_ratio(&self) -> Option<f32> {
        Some(1.1)
    }

    /// Games are lost in a few tight spots, so those get the time that easy boards save.
    fn urgency(&self, risk: f32) -> f32 {
        (50.0 * risk).clamp(0.25, 4.0)
    }
}

/// The evaluator for 3×3, whose network is small enough to be built in.
pub struct Network3x3 {
    logistic: Logistic,
    net: Net<FINENESS>,
}

impl Default for Network3x3 {
    fn default() -> Self {
        let net = Net::load(include_bytes!("three.bin"), ROWS_3).expect("the built-in weights are whole");
        Self { logistic: Logistic::default(), net }
    }
}

impl Evaluator for Network3x3 {
    type Position = Board;

    fn slides(&self, board: Board) -> [Board; 4] {
        board.slides()
    }

    fn risk(&self, board: Board) -> f32 {
        self.logistic.risk(self.net.log_odds(&features_3x3(&board)))
    }

    fn pruning_ratio(&self) -> Option<f32> {
        Some(1.1)
    }
}
