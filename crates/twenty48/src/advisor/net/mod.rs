//! The one kind of neural network that the advisor and the coach use, with its file and its training.
//!
//! Each of a board's features selects a row of weights. The rows are added up, each sum below zero becomes zero, and
//! what is left is added to or taken from the log-odds. It is all in whole numbers, so every platform agrees.

pub mod file;
mod logistic;
mod random;
mod self_play;
mod trainable;

use std::ops::Deref;

pub use logistic::{Logistic, UNIT};
pub use random::Random;
pub use self_play::{MoveChoice, SelfPlay, TrainingTask, likeliest};
pub use trainable::TrainableNet;

use file::{FileVersion, WeightsError};

/// A row has this many weights.
pub const WIDTH: usize = 64;

/// A row is aligned so that it takes up whole cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct WeightRow<T>([T; WIDTH]);

impl<T> Deref for WeightRow<T> {
    type Target = [T; WIDTH];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// A trained network. Its rows' unit is `FINENESS` times finer than [`UNIT`], which costs room in the file.
pub struct Net<const FINENESS: i32> {
    bias: i16,
    /// Whether each sum is added or taken away: 1 or -1.
    signs: [i16; WIDTH],
    rows: Vec<WeightRow<i16>>,
}

impl<const FINENESS: i32> Net<FINENESS> {
    /// The network in a file, which must have this many rows.
    pub fn load(file: &[u8], rows: usize) -> Result<Self, WeightsError> {
        let mut net = Self { bias: 0, signs: [0; WIDTH], rows: vec![WeightRow([0; WIDTH]); rows] };
        let numbers = net.rows.iter_mut().flat_map(|row| &mut row.0);
        file::decode(file, FileVersion::Rows, std::iter::once(&mut net.bias).chain(&mut net.signs).chain(numbers))?;
        if net.signs.iter().all(|sign| matches!(sign, 1 | -1)) { Ok(net) } else { Err(WeightsError::Damaged) }
    }

    /// The log-odds of a board with these features, in [`UNIT`]s.
    #[inline(always)]
    pub fn log_odds(&self, features: &[u32]) -> i32 {
        self.total(features) / FINENESS
    }

    /// Like [`log_odds`](Self::log_odds), but not rounded.
    pub fn fine_log_odds(&self, features: &[u32]) -> f32 {
        self.total(features) as f32 / FINENESS as f32
    }

    #[inline(always)]
    fn total(&self, features: &[u32]) -> i32 {
        let mut sums = [0_i16; WIDTH];
        for &row in features {
            let row = &self.rows[row as usize];
            // No trained file comes near overflowing, and no other file may cause a panic.
            sums = std::array::from_fn(|place| sums[place].wrapping_add(row[place]));
        }
        let signed = sums.iter().zip(&self.signs).map(|(&sum, &sign)| i32::from(sum.max(0)) * i32::from(sign));
        i32::from(self.bias) + signed.sum::<i32>()
    }
}
