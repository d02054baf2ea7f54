//! The trained evaluator: an n-tuple network whose weights add up to the log-odds of surviving.

use super::bitboard::{Bitboard, Slides};
use super::features::{Features, SYMBOLS};
use super::search::Model;
use super::weights::{self, FIVES, FOURS, SIXES, UNIT, WeightsError};

/// Log-odds beyond this, in weight units, count as this.
const REACH: i32 = 24 * UNIT;
/// e to the power 1 / [`UNIT`]. Powers of it are the same on every platform, which `exp` is not.
const ODDS_STEP: f64 = 1.007_843_097_206_448;

/// The logistic curve from log-odds of surviving to the risk of losing.
pub struct RiskCurve(Vec<f32>);

impl Default for RiskCurve {
    fn default() -> Self {
        let least = (0..REACH).fold(1.0, |odds, _| odds / ODDS_STEP);
        let odds = std::iter::successors(Some(least), |odds| Some(odds * ODDS_STEP));
        Self(odds.take(2 * REACH as usize + 1).map(|odds| (1.0 / (1.0 + odds)) as f32).collect())
    }
}

impl RiskCurve {
    /// The risk at these log-odds, given in weight units.
    #[inline]
    pub fn at(&self, log_odds: i32) -> f32 {
        self.0[(log_odds.clamp(-REACH, REACH) + REACH) as usize]
    }
}

/// The network, ready to evaluate.
pub struct Network {
    slides: Slides,
    curve: RiskCurve,
    /// Laid out as in the file, but each whole shape's weight includes those of its first four and five cells.
    weights: Vec<i16>,
}

impl Network {
    /// The network in a weights file.
    pub fn load(file: &[u8]) -> Result<Self, WeightsError> {
        let mut weights = weights::decode(file)?;
        let (parts, wholes) = weights.split_at_mut(SIXES);
        for (five, wholes) in wholes.chunks_mut(SYMBOLS).enumerate() {
            let shared = parts[FIVES + five].saturating_add(parts[FOURS + five / SYMBOLS]);
            wholes.iter_mut().for_each(|weight| *weight = weight.saturating_add(shared));
        }
        Ok(Self { slides: Slides::default(), curve: RiskCurve::default(), weights })
    }
}

impl Model for Network {
    type Position = Bitboard;

    #[inline]
    fn slides(&self, board: Bitboard) -> [Bitboard; 4] {
        self.slides.all(board)
    }

    #[inline]
    fn risk(&self, board: Bitboard) -> f32 {
        let (features, wholes) = (Features::of(board), &self.weights[SIXES..]);
        let patterns: i32 = features.patterns.iter().map(|&pattern| i32::from(wholes[pattern as usize])).sum();
        self.curve.at(patterns + i32::from(self.weights[features.stage]))
    }

    fn pruning_ratio(&self) -> Option<f32> {
        Some(1.25)
    }

    /// Games are lost in a few tight spots, so those get the time that easy boards save.
    fn urgency(&self, risk: f32) -> f32 {
        (20.0 * risk).clamp(0.25, 4.0)
    }

    /// The network expects its own play to follow, which recovers from almost anything. A root of the risk spreads
    /// out the small risks that matter to other players.
    fn prospects(&self, risk: f32) -> f32 {
        1.0 - risk.sqrt().sqrt()
    }
}
