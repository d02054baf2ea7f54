//! The 4×4 network as one search uses it: with a goal, and with an endgame book if one fits the board.

use super::net::UNIT;
use super::network::Network4x4;
use super::search::{DISCOUNT, Evaluator};
use crate::bitboard::Bitboard;
use crate::endgame::OpenBook;

/// Making a new largest tile of `LEAST_GOAL` or more is worth running this much risk.
const GOAL_WORTH: f32 = 0.05;
const LEAST_GOAL: u32 = 2048;
/// The network's errors are larger than the differences between good moves. So while the book has a move, a line that
/// does not come back to the book is charged this much risk.
const OFF_BOOK_RISK: f32 = 0.5;
/// A risky board gets up to this many times the usual budget.
const MOST_URGENCY: f32 = 4.0;
/// A board that has a move in the book gets this share of the usual budget.
const IN_BOOK_URGENCY: f32 = 0.02;
/// With this many different tiles from 32 up, a large merge is near and the board is tight. The way through often looks
/// bad to the network, so the search leaves no move out, and may have this many times the budget of `fast`.
const FINISH_TILES: u32 = 8;
const FINISH_EXPONENT: u32 = 5;
const FINISH_URGENCY: f32 = 16.0;
/// The network's log-odds are those of play with no search. Games at `fast` fit 0.9 times those, plus a bonus if the
/// largest tile is in a corner, and another once the tiles lack less than `NEAR_SUM` of the next largest one.
const CORNER_BONUS: i32 = 7 * UNIT / 10;
const NEAR_BONUS: i32 = 7 * UNIT / 10;
const NEAR_SUM: u32 = 384;
/// A board with fewer large tiles has more room to recover. The bonuses are for a board whose tiles lack at least
/// `FAR_SUM` of 16384, for a board that is nearer to 16384, and for a board that already has one.
const ROOM_BONUSES: [i32; 3] = [14 * UNIT / 10, UNIT / 5, -3 * UNIT / 20];
const FAR_SUM: u32 = 896;
/// A book is the best guide even if the large tiles are out of order, but only this share of its wins is then left, by
/// how far the smallest is from its place.
const SHARES_BY_DISORDER: [f32; 4] = [0.95, 0.85, 0.8, 0.5];
/// A move adds this much to the tile sum, on average.
const SUM_A_MOVE: f32 = 2.2;
/// For each half sum that the small tiles may lack, this is how much a loss at the end of a book counts.
static DISCOUNTS: [f32; 257] = {
    let mut table = [1.0; 257];
    let mut index = 1;
    while index < table.len() {
        table[index] = table[index - 1] * (1.0 - (1.0 - DISCOUNT) * 2.0 / SUM_A_MOVE);
        index += 1;
    }
    table
};

/// What a search is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// To find the best move.
    Play,
    /// To say how each move would fare.
    Odds,
}

/// How the network's and the book's risks are adjusted for a [`Purpose`].
#[derive(Clone, Copy, PartialEq)]
enum Adjustment {
    Play,
    /// The book has a move, so a line that leaves the book is charged.
    PlayByBook,
    /// The bonus is added to the network's log-odds, and the book's chances are multiplied by the share.
    Odds {
        bonus: i32,
        book_share: f32,
    },
}

pub struct GuidedNetwork<'a> {
    network: &'a Network4x4,
    /// This is the next largest tile, if there are enough tiles to make it. The network learnt only to survive, so
    /// without a goal it would be in no hurry.
    goal: Option<f32>,
    book: Option<OpenBook<'a>>,
    adjustment: Adjustment,
    is_finishing: bool,
    most_urgency: f32,
}

impl<'a> GuidedNetwork<'a> {
    /// Makes the evaluator for a search that starts from this board, with `work` times the budget of `fast`.
    pub fn new(
        network: &'a Network4x4,
        book: Option<OpenBook<'a>>,
        board: Bitboard,
        purpose: Purpose,
        work: f32,
    ) -> Self {
        let next = 2 << board.cells().into_iter().max().unwrap_or(0);
        let mut slides = network.slides.all(board).into_iter().filter(|&slid| slid != board);
        let has_move = |book: &OpenBook| slides.any(|slid| book.look_up(slid).is_some());
        let adjustment = match purpose {
            Purpose::Play if book.as_ref().is_some_and(has_move) => Adjustment::PlayByBook,
            Purpose::Play => Adjustment::Play,
            Purpose::Odds => Adjustment::Odds {
                bonus: odds_bonus(board, next),
                book_share: SHARES_BY_DISORDER[book.as_ref().map_or(0, |book| book.disorder)],
            },
        };
        let is_finishing = (board.exponents_present() >> FINISH_EXPONENT).count_ones() >= FINISH_TILES;
        Self {
            network,
            goal: (next >= LEAST_GOAL && board.sum() >= next).then_some(next as f32),
            adjustment,
            book,
            is_finishing,
            most_urgency: if is_finishing { (FINISH_URGENCY / work).max(MOST_URGENCY) } else { MOST_URGENCY },
        }
    }

    /// Takes each slide's risk. A move that the book lacks is hardly ever the best, whatever the network makes of it.
    pub fn with_book_first(&self, board: Bitboard, risks: [Option<f32>; 4]) -> [Option<f32>; 4] {
        let known = self.slides(board).map(|slid| self.known_risk(slid).filter(|_| slid != board));
        let least = known.into_iter().flatten().reduce(f32::min).map_or(0.0, |risk| (risk + 1e-4).min(1.0));
        std::array::from_fn(|index| risks[index].map(|risk| known[index].unwrap_or(risk.max(least))))
    }
}

fn odds_bonus(board: Bitboard, next: u32) -> i32 {
    let is_in_corner = [0, 3, 12, 15].into_iter().any(|corner| 2 << board.cells()[corner] == next);
    let room_bonus = ROOM_BONUSES[if next > 16384 { 2 } else { usize::from(board.sum() + FAR_SUM > next) }];
    room_bonus + CORNER_BONUS * i32::from(is_in_corner) + NEAR_BONUS * i32::from(board.sum() + NEAR_SUM > next)
}

impl Evaluator for GuidedNetwork<'_> {
    type Position = Bitboard;

    #[inline]
    fn slides(&self, board: Bitboard) -> [Bitboard; 4] {
        self.network.slides.all(board)
    }

    #[inline]
    fn known_risk(&self, board: Bitboard) -> Option<f32> {
        let (chance, shortfall) = self.book.as_ref()?.look_up(board)?;
        let share = if let Adjustment::Odds { book_share, .. } = self.adjustment { book_share } else { 1.0 };
        Some((1.0 - share * chance) * DISCOUNTS[shortfall as usize / 2])
    }

    #[inline(never)]
    fn risk(&self, board: Bitboard) -> f32 {
        let log_odds = self.network.log_odds(board);
        let (log_odds, off_book) = match self.adjustment {
            Adjustment::Play => (log_odds, 0.0),
            Adjustment::PlayByBook => (log_odds, OFF_BOOK_RISK),
            Adjustment::Odds { bonus, .. } => (9 * log_odds / 10 + bonus, 0.0),
        };
        let risk = self.network.logistic.risk(log_odds);
        // Every merge raises the sum of the squares.
        let squares = || board.cells().iter().map(|&exponent| 1_u64 << (2 * exponent)).sum::<u64>() as f32;
        let unmerged = self.goal.map_or(0.0, |goal| (1.0 - squares() / (goal * goal)).max(0.0));
        risk + (off_book + GOAL_WORTH * unmerged) * (1.0 - risk)
    }

    fn pruning_ratio(&self) -> Option<f32> {
        (!self.is_finishing).then_some(1.1)
    }

    /// Games are lost in a few tight spots, so those get the time that easy boards save.
    fn urgency(&self, risk: f32) -> f32 {
        let most = self.most_urgency;
        if self.adjustment == Adjustment::PlayByBook { IN_BOOK_URGENCY } else { (12.5 * most * risk).clamp(0.25, most) }
    }
}
