//! Learns the network's weights by self-play: temporal-difference learning on the boards after each slide, with a
//! learning rate for each weight that falls as its errors cancel out (temporal coherence).

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::bitboard::{Bitboard, Slides};
use super::features::{Features, SYMBOLS};
use super::network::RiskCurve;
use super::position::Position;
use super::search::DISCOUNT;
use super::weights::{self, COUNT, FIVES, FOURS, SIXES, UNIT};

/// How much of a target comes from later targets, and not from the next estimate.
const LAMBDA: f32 = 0.65;
/// The first step in log-odds for an error of 1, shared among a board's weights.
const RATE: f32 = 6.0;
/// One lost game in this many is followed by a new game. The others are taken up again from a little before the loss,
/// which spends the time on crowded boards and late stages.
const NEW_GAME_EVERY: u32 = 32;
/// Three weights for each pattern, and the stage's.
const ACTIVE: usize = 3 * 32 + 1;

/// A network in training. The same seed and number of moves give the same weights.
pub struct Trainer {
    slides: Slides,
    curve: RiskCurve,
    dice: SplitMix64,
    weights: Vec<f32>,
    /// For each weight, the sum of its errors and the sum of their sizes.
    errors: Vec<[f32; 2]>,
    /// The present game's boards, each after a slide.
    path: Vec<Bitboard>,
    moves: u64,
    planned_moves: u64,
}

impl Trainer {
    /// A network that knows nothing, and will learn ever more gently until it has seen `planned_moves`.
    pub fn new(seed: u64, planned_moves: u64) -> Self {
        Self {
            slides: Slides::default(),
            curve: RiskCurve::default(),
            dice: SplitMix64::seed_from_u64(seed),
            weights: vec![0.0; COUNT],
            errors: vec![[0.0; 2]; COUNT],
            path: Vec::new(),
            moves: 0,
            planned_moves,
        }
    }

    /// Plays and learns until at least this many moves have been learnt from in all.
    pub fn train_until(&mut self, moves: u64) {
        while self.moves < moves {
            self.rewind();
            let first = self.path.len() - 1;
            let mut board = self.path[first];
            while let Some(next) = self.step(board) {
                self.path.push(next);
                board = next;
            }
            self.learn_from(first);
        }
    }

    /// The mean number of moves in some new games played with no search. It does not affect the training.
    pub fn mean_game_length(&mut self, games: usize) -> usize {
        let dice = std::mem::replace(&mut self.dice, SplitMix64::seed_from_u64(self.moves));
        let mut moves = 0;
        for _ in 0..games {
            let start = with_new_tile(Bitboard::default(), &mut self.dice);
            moves += std::iter::successors(Some(start), |&board| self.step(board)).count() - 1;
        }
        self.dice = dice;
        moves / games.max(1)
    }

    /// The weights file for the network as it stands.
    pub fn weights_file(&self) -> Vec<u8> {
        weights::encode(self.weights.iter().map(|weight| weight.round() as i16))
    }

    /// Takes back 16 to 2,047 moves, each doubling as likely as the next, or starts a new game.
    fn rewind(&mut self) {
        let least = 16 << below(7, &mut self.dice);
        let back = (least + below(least, &mut self.dice)) as usize;
        let kept = if below(NEW_GAME_EVERY, &mut self.dice) == 0 { 0 } else { self.path.len().saturating_sub(back) };
        self.path.truncate(kept);
        if self.path.is_empty() {
            self.path.push(with_new_tile(Bitboard::default(), &mut self.dice));
        }
    }

    /// Adds a tile and makes the slide that looks safest. `None` if there is none.
    pub(super) fn step(&mut self, board: Bitboard) -> Option<Bitboard> {
        let board = with_new_tile(board, &mut self.dice).relabelled()?;
        let slides = self.slides.all(board);
        let mut features = [Features::default(); 4];
        let legal = || (0..4).filter(|&direction| slides[direction] != board);
        for direction in legal() {
            features[direction] = Features::of(slides[direction]);
            features[direction].patterns.iter().for_each(|&pattern| prefetch(&self.weights, SIXES + pattern as usize));
        }
        let judged = legal().map(|direction| (self.log_odds(&active(&features[direction])), slides[direction]));
        judged.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, slid)| slid)
    }

    /// Works back from the lost board, so that each target uses what was just learnt about the board after it.
    fn learn_from(&mut self, first: usize) {
        let remaining = self.planned_moves.saturating_sub(self.moves) as f32 / self.planned_moves.max(1) as f32;
        let rate = RATE * remaining * UNIT as f32 / ACTIVE as f32;
        let mut target = 1.0;
        for index in (first..self.path.len()).rev() {
            for weight in active(&Features::of(self.path[index.saturating_sub(2)])).into_iter().skip(32) {
                prefetch(&self.weights, weight as usize);
                prefetch(&self.errors, weight as usize);
            }
            let active = active(&Features::of(self.path[index]));
            let risk = self.curve.at(self.log_odds(&active) as i32);
            self.correct(&active, risk - target, rate);
            target = DISCOUNT * (LAMBDA * target + (1.0 - LAMBDA) * risk);
            self.moves += 1;
        }
    }

    #[inline]
    fn log_odds(&self, active: &[u32; ACTIVE]) -> f32 {
        // Four running sums, so that the additions overlap.
        let mut sums = [0.0, 0.0, 0.0, self.weights[active[ACTIVE - 1] as usize]];
        for group in active.chunks_exact(4) {
            sums.iter_mut().zip(group).for_each(|(sum, &weight)| *sum += self.weights[weight as usize]);
        }
        sums.iter().sum()
    }

    #[inline]
    fn correct(&mut self, active: &[u32; ACTIVE], error: f32, rate: f32) {
        for &weight in active {
            let [sum, size] = &mut self.errors[weight as usize];
            (*sum, *size) = (*sum + error, *size + error.abs());
            self.weights[weight as usize] += rate * error * sum.abs() / (*size + f32::MIN_POSITIVE);
        }
    }
}

/// The indices of the weights that add up to a board's log-odds.
#[inline(always)]
fn active(features: &Features) -> [u32; ACTIVE] {
    let mut active = [features.stage as u32; ACTIVE];
    for (index, &pattern) in features.patterns.iter().enumerate() {
        active[index] = FOURS as u32 + pattern / (SYMBOLS * SYMBOLS) as u32;
        active[index + 32] = FIVES as u32 + pattern / SYMBOLS as u32;
        active[index + 64] = SIXES as u32 + pattern;
    }
    active
}

fn below(limit: u32, dice: &mut SplitMix64) -> u32 {
    ((u64::from(dice.next_u32()) * u64::from(limit)) >> 32) as u32
}

pub(super) fn with_new_tile(board: Bitboard, dice: &mut SplitMix64) -> Bitboard {
    let (cell, is_four) = (below(board.empty_bits().count_ones(), dice), below(10, dice) == 0);
    board.spawns().nth(cell as usize).map_or(board, |boards| boards[usize::from(is_four)])
}

/// Training waits mostly on memory.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch is a hint that cannot fault at any address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch(items.as_ptr().wrapping_add(index).cast(), _MM_HINT_T0);
    }
}
