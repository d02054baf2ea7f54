//! Solves a position exactly.
//!
//! Each new tile raises the tile sum, so the boards fall into layers, and none leads back to its own. One pass lists the
//! layers forwards, and another values them backwards. A layer holds the boards just after a slide.

use rustc_hash::{FxHashMap, FxHashSet};

use super::position::{ExactError, ExactPosition, Outcome};
use crate::bitboard::Bitboard;

/// The exact solver takes up to this many boards. They need about 200 MB.
pub const MAX_EXACT_BOARDS: usize = 20_000_000;
/// Up to this many of them may have the same tile sum. An open board soon passes this.
pub const MAX_EXACT_LAYER: usize = 500_000;

/// Each direction's chance under perfect play, in the order of `Direction::ALL`. It is `None` for an impossible move.
pub type ExactChances = [Option<f64>; 4];

/// Works out [`ExactChances`] one layer at a time, so that it can show its progress and be dropped midway.
pub struct ExactSolver {
    pub(super) position: ExactPosition,
    /// The layers that have been listed and not yet valued.
    layers: Vec<Vec<u64>>,
    /// What has been found of the next two layers.
    coming: [FxHashSet<u64>; 2],
    /// The chances in the last two layers to have been valued, the one with the lower sum first.
    valued: [FxHashMap<u64, f64>; 2],
    listed_boards: usize,
    valued_boards: usize,
}

impl ExactPosition {
    /// Solves the position in one go.
    pub fn chances(self) -> Result<ExactChances, ExactError> {
        let mut solver = ExactSolver::new(self);
        loop {
            if let Some(chances) = solver.step()? {
                return Ok(chances);
            }
        }
    }
}

impl ExactSolver {
    /// Does no work yet.
    pub fn new(mut position: ExactPosition) -> Self {
        let mut coming = <[FxHashSet<u64>; 2]>::default();
        add_slides(&mut coming[0], position.slides(position.start));
        Self { position, layers: Vec::new(), coming, valued: Default::default(), listed_boards: 0, valued_boards: 0 }
    }

    /// Lists or values one layer, and returns the chances once there is none left.
    pub fn step(&mut self) -> Result<Option<ExactChances>, ExactError> {
        self.step_with(|_| {})
    }

    /// Gives `on_valued` the layer's chances, if the step values one.
    pub(super) fn step_with(
        &mut self,
        on_valued: impl FnOnce(&FxHashMap<u64, f64>),
    ) -> Result<Option<ExactChances>, ExactError> {
        if self.is_listing() {
            return self.list_layer().map(|()| None);
        }
        let Some(layer) = self.layers.pop() else {
            let outcomes = self.position.slides(self.position.start);
            return Ok(Some(outcomes.map(|outcome| chance(outcome, &self.valued[0]))));
        };
        let values = layer.iter().map(|&board| (board, self.chance_before_tile(Bitboard(board)))).collect();
        on_valued(&values);
        self.valued = [values, std::mem::take(&mut self.valued[0])];
        self.valued_boards += layer.len();
        Ok(None)
    }

    /// Estimates the share of the work that is done. It never falls.
    pub fn progress(&self) -> f32 {
        /// Games go on for about this many layers after their tiles add up to the target.
        const LAYERS_TO_MERGE: u64 = 24;
        if self.is_listing() {
            0.5 * (self.layers.len() as f32 / (self.position.shortfall() / 2 + LAYERS_TO_MERGE) as f32).min(1.0)
        } else {
            0.5 + 0.5 * self.valued_boards as f32 / self.listed_boards.max(1) as f32
        }
    }

    fn is_listing(&self) -> bool {
        self.coming.iter().any(|layer| !layer.is_empty())
    }

    fn list_layer(&mut self) -> Result<(), ExactError> {
        if self.coming[0].len() > MAX_EXACT_LAYER || self.listed_boards + self.coming[0].len() > MAX_EXACT_BOARDS {
            return Err(ExactError::TooManyBoards);
        }
        self.coming.swap(0, 1);
        let layer: Vec<u64> = self.coming[1].drain().collect();
        for &board in &layer {
            for boards in self.position.spawns(Bitboard(board)) {
                for (board, later) in boards.into_iter().zip(&mut self.coming) {
                    let outcomes = self.position.slides(board);
                    // Perfect play takes the target when it can, so nothing else follows from here.
                    if !outcomes.contains(&Outcome::MakesTarget) {
                        add_slides(later, outcomes);
                    }
                }
            }
        }
        self.listed_boards += layer.len();
        self.layers.push(layer);
        Ok(())
    }

    fn chance_before_tile(&mut self, board: Bitboard) -> f64 {
        let (mut total, mut cells) = (0.0, 0.0);
        for boards in self.position.spawns(board) {
            for ((board, later), share) in boards.into_iter().zip(&self.valued).zip([0.9, 0.1]) {
                let outcomes = self.position.slides(board);
                let chances = outcomes.into_iter().filter_map(|outcome| chance(outcome, later));
                total +=
                    share * if outcomes.contains(&Outcome::MakesTarget) { 1.0 } else { chances.fold(0.0, f64::max) };
            }
            cells += 1.0;
        }
        total / cells
    }
}

fn add_slides(layer: &mut FxHashSet<u64>, outcomes: [Outcome; 4]) {
    for outcome in outcomes {
        if let Outcome::Leaves(board) = outcome {
            layer.insert(board.0);
        }
    }
}

fn chance(outcome: Outcome, layer: &FxHashMap<u64, f64>) -> Option<f64> {
    match outcome {
        Outcome::Impossible => None,
        Outcome::MakesTarget => Some(1.0),
        Outcome::Leaves(board) => Some(layer[&board.0]),
    }
}
