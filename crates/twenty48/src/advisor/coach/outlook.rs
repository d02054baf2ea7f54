//! The fallible player's chance from a board: the coach's network, and a short look ahead at how that player goes on.

use std::sync::OnceLock;

use super::super::position::Position;
use super::calibration::corrected;
use super::player::{shares, target};
use super::sight::{FINENESS, picked, rows};
use crate::net::{Logistic, Net, likeliest};
use crate::{Board, Direction};

/// For each size from 3. They are small enough to be built in, so the coach needs no download.
const FILES: [&[u8]; 3] = [include_bytes!("three.bin"), include_bytes!("four.bin"), include_bytes!("five.bin")];
/// A line of play that is less likely than this is left to the network.
const FOLLOWED_CHANCE: f32 = 0.04;

/// The coach's networks, each unpacked when it is first needed.
#[derive(Default)]
pub struct Outlooks {
    nets: [OnceLock<Net<FINENESS>>; 3],
    logistic: Logistic,
}

impl Outlooks {
    /// `None` for a board that is larger than 5×5.
    pub fn of(&self, size: usize) -> Option<Outlook<'_>> {
        let load = || Net::load(FILES[size - 3], rows(size)).expect("the built-in weights are whole");
        Some(Outlook { net: self.nets.get(size - 3)?.get_or_init(load), logistic: &self.logistic })
    }
}

/// The network for one size.
#[derive(Clone, Copy)]
pub struct Outlook<'a> {
    net: &'a Net<FINENESS>,
    logistic: &'a Logistic,
}

impl Outlook<'_> {
    /// The chance of making `aim` from a board that is about to get its new tile.
    pub fn chance(self, slid: &Board, aim: u64) -> f32 {
        if target(slid) > aim { 1.0 } else { corrected(slid.size(), aim, self.before_tile(slid, 1.0)) }
    }

    /// The same by the network alone, uncorrected.
    pub fn glance(self, slid: &Board, aim: u64) -> f32 {
        if target(slid) > aim { 1.0 } else { self.logistic.chance(self.log_odds(slid) as i32) }
    }

    /// Which of a board's slides looks best to the network alone.
    pub fn best_at_a_glance(self, slides: &[Board]) -> usize {
        likeliest(slides.iter().map(|slid| self.log_odds(slid)))
    }

    fn log_odds(self, slid: &Board) -> f32 {
        self.net.fine_log_odds(picked(slid).as_ref())
    }

    /// `reach` is the chance of the line that leads here.
    fn before_tile(self, slid: &Board, reach: f32) -> f32 {
        let each = 1.0 / slid.room() as f32;
        let dealt = slid.spawns().flat_map(|[two, four]| [(two, 0.9 * each), (four, 0.1 * each)]);
        // Added up in a finer type, so that a mirrored board, whose cells come in another order, gives the same.
        dealt.map(|(board, share)| f64::from(share * self.before_slide(&board, reach * share))).sum::<f64>() as f32
    }

    fn before_slide(self, board: &Board, reach: f32) -> f32 {
        let (mut slides, mut count) = ([(*board, 0.0); 4], 0);
        for slid in Direction::ALL.map(|direction| board.slide(direction).board) {
            if target(&slid) > target(board) {
                return 1.0;
            } else if slid != *board {
                slides[count] = (slid, self.log_odds(&slid));
                count += 1;
            }
        }
        let slides = &slides[..count];
        // The network's own choice stands in for a guide's, so that the chances need no weights.
        let best = |_| likeliest(slides.iter().map(|slide| slide.1));
        let shares = shares(board, slides.iter().map(|slide| &slide.0), best);
        let worth = |(&(slid, log_odds), share): (&(Board, f32), f32)| {
            // A forced line must end too.
            let reach = 0.9 * reach * share;
            let is_followed = reach >= FOLLOWED_CHANCE;
            f64::from(
                share
                    * if is_followed { self.before_tile(&slid, reach) } else { self.logistic.chance(log_odds as i32) },
            )
        };
        slides.iter().zip(shares).map(worth).sum::<f64>() as f32
    }
}

/// For the large boards, where a player that finds some room makes any target: the chance that the best
/// moves find it, from a board that is about to get its new tile. `reach` is the chance of the line that leads here.
pub fn survival(slid: &Board, reach: f32) -> f32 {
    const ROOM_ENOUGH: usize = 3;
    if slid.room() >= ROOM_ENOUGH || reach < FOLLOWED_CHANCE {
        return 1.0;
    }
    let each = 1.0 / slid.room().max(1) as f32;
    let best = |board: Board, share: f32| {
        let slides = Direction::ALL.map(|direction| board.slide(direction).board).into_iter();
        // Every move is tried, so the lines must end sooner.
        let chances = slides.filter(|&slid| slid != board).map(|slid| survival(&slid, 0.5 * reach * share));
        share * chances.fold(0.0, f32::max)
    };
    slid.spawns().map(|[two, four]| best(two, 0.9 * each) + best(four, 0.1 * each)).sum::<f32>().min(1.0)
}
