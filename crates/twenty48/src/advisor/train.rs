//! Trains the advisor's networks to estimate the chance of surviving.

use super::bitboard::{Bitboard, SlideTables};
use super::features::{FINENESS, ROWS_3, ROWS_4, STAGE_ROWS, features_3x3, features_4x4};
use super::net::{Random, SelfPlay, TrainableNet, TrainingTask};
use super::search::DISCOUNT;
use crate::Board;

/// A stage lasts while the tile sum grows by `STAGE_SUM`. Runs start from the first `STAGES` stages.
const STAGE_SUM_4: u64 = 128;
const STAGES_4: u32 = 256;
const STAGE_SUM_3: u64 = 32;
const STAGES_3: usize = 48;

/// A network in training. The same seed and number of moves give the same weights.
pub struct Trainer(SizedSelfPlay);

enum SizedSelfPlay {
    Four(SelfPlay<SurvivalTask4x4>),
    Three(SelfPlay<SurvivalTask3x3>),
}

impl Trainer {
    /// Makes an untrained network for 4×4. Its learning rate falls until it has seen `planned_moves`.
    pub fn new(seed: u64, planned_moves: u64) -> Self {
        let mut random = Random::new(seed);
        let trainable = TrainableNet::new(ROWS_4, STAGE_ROWS, &mut random);
        Self(SizedSelfPlay::Four(SelfPlay::new(
            SurvivalTask4x4(SlideTables::default()),
            trainable,
            random,
            planned_moves,
        )))
    }

    /// Makes an untrained network for 3×3. That network is built in, so
    /// [`Advisor::with_weights`](super::Advisor::with_weights) does not take its file.
    pub fn for_three_by_three(seed: u64, planned_moves: u64) -> Self {
        let mut random = Random::new(seed);
        let trainable = TrainableNet::new(ROWS_3, STAGE_ROWS, &mut random);
        Self(SizedSelfPlay::Three(SelfPlay::new(SurvivalTask3x3, trainable, random, planned_moves)))
    }

    /// Plays and learns until at least this many moves have been learnt from in all.
    pub fn train_until(&mut self, moves: u64) {
        match &mut self.0 {
            SizedSelfPlay::Four(self_play) => self_play.train_until(moves),
            SizedSelfPlay::Three(self_play) => self_play.train_until(moves),
        }
    }

    /// Returns three tiles, each with the share of games with no search that would have made it since the last call.
    pub fn take_rates(&mut self) -> [(u64, f32); 3] {
        let (survival, stage_sum, tiles) = match &mut self.0 {
            SizedSelfPlay::Four(self_play) => (self_play.take_survival(), STAGE_SUM_4, [8192, 16384, 32768]),
            SizedSelfPlay::Three(self_play) => (self_play.take_survival(), STAGE_SUM_3, [256, 512, 1024]),
        };
        // A game that outlives the stage in which the sum passes a tile has made that tile.
        tiles.map(|tile| (tile, survival[..=(tile / stage_sum) as usize].iter().product()))
    }

    /// The weights file for the network as it stands.
    pub fn weights_file(&self) -> Vec<u8> {
        match &self.0 {
            SizedSelfPlay::Four(self_play) => self_play.trainable.file(FINENESS),
            SizedSelfPlay::Three(self_play) => self_play.trainable.file(FINENESS),
        }
    }
}

struct SurvivalTask4x4(SlideTables);

impl TrainingTask for SurvivalTask4x4 {
    type Position = Bitboard;
    type Features = [u32; 19];
    const RANDOM_START_EVERY: usize = 16;

    fn blank(&self) -> Bitboard {
        Bitboard::default()
    }

    #[inline(always)]
    fn slides(&self, board: Bitboard) -> [Bitboard; 4] {
        self.0.all(board)
    }

    #[inline(always)]
    fn features(&self, position: Bitboard) -> [u32; 19] {
        features_4x4(position)
    }

    #[inline(always)]
    fn stage(&self, position: Bitboard) -> usize {
        (u64::from(position.sum()) / STAGE_SUM_4) as usize
    }

    /// Each 1 in a stage's number is a large tile that takes up a cell, and games are lost where there are many.
    fn stage_weights(&self) -> Vec<f32> {
        let large_tiles = |stage: u32| stage.count_ones().max((stage + 1).count_ones()).max(3);
        let weight = |stage: u32| (0..large_tiles(stage)).fold(if stage == 0 { 4.0 } else { 1.0 }, |w, _| 2.5 * w);
        (0..STAGES_4).map(weight).collect()
    }

    fn value_before(&self, _from: Bitboard, _to: Bitboard, worth: f32, _pace: f32) -> f32 {
        1.0 - DISCOUNT * (1.0 - worth)
    }
}

struct SurvivalTask3x3;

impl TrainingTask for SurvivalTask3x3 {
    type Position = Board;
    type Features = [u32; 11];
    const RANDOM_START_EVERY: usize = 8;

    fn blank(&self) -> Board {
        Board::empty(3).expect("3 is a size")
    }

    fn slides(&self, board: Board) -> [Board; 4] {
        board.slides()
    }

    fn features(&self, position: Board) -> [u32; 11] {
        features_3x3(&position)
    }

    fn stage(&self, position: Board) -> usize {
        (position.sum() / STAGE_SUM_3) as usize
    }

    /// Few games get past a sum of 1024.
    fn stage_weights(&self) -> Vec<f32> {
        (0..STAGES_3).map(|stage| if stage < 32 { 1.0 } else { 0.25 }).collect()
    }

    fn value_before(&self, _from: Board, _to: Board, worth: f32, _pace: f32) -> f32 {
        1.0 - DISCOUNT * (1.0 - worth)
    }
}
