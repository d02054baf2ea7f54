//! Trains the coach's networks on the fallible player's own games.

use super::super::Advisor;
use super::super::position::Position;
use super::player::{first_target, shares, target};
use super::sight::{FINENESS, Picked, ROOM_ROWS, picked, rows};
use crate::net::{Choice, Course, Dice, Learner, School, likeliest};
use crate::{Board, BoardError, Direction};

/// The stages up to the first target, and in each doubling of the tile sum after it.
const STAGES_A_TARGET: u64 = 32;
/// For each size from 3 and each target from the first, its share of the training.
const SHARES: [&[f32]; 3] = [&[3.0, 2.0, 1.0], &[10.0, 5.0, 3.0], &[4.0, 2.0, 2.0, 2.0]];
/// The share by which a loss counts less for each move, at the start, and the pace from which it counts in full.
const FIRST_DISCOUNT: f32 = 0.01;
const STRICT_PACE: f32 = 0.4;

/// One of the coach's networks in training. The same seed, number of moves and advisor give the same weights.
pub struct CoachTrainer {
    school: School<Reach>,
    size: usize,
}

impl CoachTrainer {
    /// For a size from 3 to 5. The advisor is the player where the targets are beyond a fallible one.
    pub fn new(size: usize, advisor: Advisor, seed: u64, planned_moves: u64) -> Result<Self, BoardError> {
        let shares = SHARES.get(size.wrapping_sub(3)).ok_or(BoardError::Size(size))?;
        let course = Reach { blank: Board::empty(size)?, shares, advisor };
        let mut dice = Dice::new(seed);
        let learner = Learner::new(rows(size), ROOM_ROWS, &mut dice);
        Ok(Self { school: School::new(course, learner, dice, planned_moves), size })
    }

    /// Plays and learns until at least this many moves have been learnt from in all.
    pub fn train_until(&mut self, moves: u64) {
        self.school.train_until(moves);
    }

    /// How the player has fared since this was last asked: each target, and about how often it was made from the last.
    pub fn take_rates(&mut self) -> Vec<(u64, f32)> {
        let survival = self.school.take_survival();
        // A target is made a stage or so after the tile sum passes it.
        let rates = survival[1..].chunks_exact(STAGES_A_TARGET as usize).map(|stages| stages.iter().product());
        (0..).map(|level| first_target(self.size) << level).zip(rates).collect()
    }

    /// The weights file for the network as it stands.
    pub fn weights_file(&self) -> Vec<u8> {
        self.school.learner().file(FINENESS)
    }
}

struct Reach {
    blank: Board,
    shares: &'static [f32],
    advisor: Advisor,
}

impl Course for Reach {
    type Position = Board;
    type Picked = Picked;
    const STRAY_EVERY: usize = 3;

    fn blank(&self) -> Board {
        self.blank
    }

    fn with_new_tile(&self, position: Board, dice: &mut Dice) -> Board {
        position.with_new_tile(dice)
    }

    fn slides(&self, board: Board) -> [Board; 4] {
        Direction::ALL.map(|direction| board.slide(direction).board)
    }

    fn picked(&self, position: Board) -> Picked {
        picked(&position)
    }

    fn stage(&self, position: Board) -> usize {
        let (sum, first) = (position.sum(), first_target(position.size()));
        let doublings = (sum / first).checked_ilog2().unwrap_or(0);
        (u64::from(doublings) * STAGES_A_TARGET + sum * STAGES_A_TARGET / (first << doublings)) as usize
    }

    fn stage_weights(&self) -> Vec<f32> {
        // From the third target on, each one's runs are twice as long as the last one's.
        let weights = self.shares.iter().zip(0..).map(|(share, level): (_, u32)| share / (1 << level.max(1)) as f32);
        weights.flat_map(|weight| [weight; STAGES_A_TARGET as usize]).collect()
    }

    fn choose(&self, board: Board, slides: &[(Board, f32)]) -> Choice {
        let boards = || slides.iter().map(|slide| &slide.0);
        Choice::ByChance(shares(&board, boards(), |is_guided| match is_guided {
            true => self.advisor.safest_at_a_glance(boards()),
            false => likeliest(slides.iter().map(|slide| slide.1)),
        }))
    }

    fn carried(&self, from: Board, to: Board, worth: f32, pace: f32) -> f32 {
        // A player that never makes its target learns nothing, so at first a loss counts less the longer it is put off.
        let lenience = ((pace - STRICT_PACE) / (1.0 - STRICT_PACE)).max(0.0);
        if target(&to) > target(&from) { 1.0 } else { worth + FIRST_DISCOUNT * lenience * lenience * (1.0 - worth) }
    }
}
