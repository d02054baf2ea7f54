//! Turns log-odds into a chance. It uses a table, because `exp` does not give the same result on every platform.

/// Log-odds of this size multiply the odds by e.
pub const UNIT: i32 = 128;
/// Log-odds beyond this count as this.
const REACH: i32 = 24 * UNIT;
/// e to the power 1 / [`UNIT`].
const ODDS_STEP: f64 = 1.007_843_097_206_448;

/// The logistic curve.
pub struct Logistic(Vec<f32>);

impl Default for Logistic {
    fn default() -> Self {
        let least = (0..REACH).fold(1.0, |odds, _| odds / ODDS_STEP);
        let odds = std::iter::successors(Some(least), |odds| Some(odds * ODDS_STEP));
        Self(odds.take(2 * REACH as usize + 1).map(|odds| (1.0 / (1.0 + odds)) as f32).collect())
    }
}

impl Logistic {
    /// The chance that something with these log-odds happens.
    #[inline]
    pub fn chance(&self, log_odds: i32) -> f32 {
        self.risk(-log_odds)
    }

    /// The chance that something with these log-odds does not happen.
    #[inline]
    pub fn risk(&self, log_odds: i32) -> f32 {
        self.0[(log_odds.clamp(-REACH, REACH) + REACH) as usize]
    }
}
