//! Judges moves by how a fallible player fares after them. See `docs/coach.md` for the method.

mod calibration;
mod chances;
mod fault;
mod long_haul;
mod outlook;
mod player;
mod review;
mod sight;
mod train;

pub use chances::{Chances, Verdict};
pub use fault::{Fault, FaultKind};
pub(super) use outlook::Outlooks;
pub use review::Review;
pub use train::CoachTrainer;

use super::{Advisor, Effort};
use crate::net::Dice;
use crate::{Board, Direction};
use calibration::corrected;
use long_haul::chance_beyond_search;
use outlook::survival;
use player::{manner, shares, target};

impl Advisor {
    /// Each move's chance that a fallible player goes on to make the next target tile.
    pub fn chances(&mut self, board: &Board) -> Chances {
        let target = target(board);
        let can_slide = Direction::ALL.map(|direction| board.can_slide(direction));
        let idle = can_slide.iter().position(|can| !can).filter(|_| board.empty_cells().next().is_some());
        let wanted: [bool; 4] = std::array::from_fn(|index| can_slide[index] || idle == Some(index));
        let slides = Direction::ALL.map(|direction| board.slide(direction).board);

        let (ranks, mut moves) = match self.outlooks.of(board.size()).filter(|_| manner(board).is_some()) {
            Some(outlook) => {
                let moves = std::array::from_fn(|index| wanted[index].then(|| outlook.chance(&slides[index], target)));
                // Of moves that are all sure of this target, the best is that with the best start on the next.
                let start = |slid| outlook.glance(slid, player::target(slid));
                (slides.each_ref().map(start), moves)
            }
            None => self.searched_chances(board, &slides, wanted),
        };
        let standing_still = idle.and_then(|idle| moves[idle].take());
        // Putting off the target may be as sure as making it, but a hint that did so would never get there.
        let rank = |&direction: &Direction| {
            let index = direction as usize;
            (slides[index].top_tile() >= target, moves[index], ranks[index])
        };
        let possible = Direction::ALL.into_iter().filter(|&direction| can_slide[direction as usize]);
        let best = possible.reduce(|best, other| if rank(&other) > rank(&best) { other } else { best });
        Chances { target, moves, standing_still, best }
    }

    /// Where the player is as strong as the advisor's evaluator, the advisor's search says how the moves compare, and
    /// the coach only how high the chances are. Returns a rank for equal chances too.
    fn searched_chances(
        &mut self,
        board: &Board,
        slides: &[Board; 4],
        wanted: [bool; 4],
    ) -> ([f32; 4], [Option<f32>; 4]) {
        let aim = target(board);
        let safety = self.risks(board, wanted, Effort::Fast.work()).map(|risk| risk.map(|risk| 1.0 - risk));
        let ranks = safety.map(|safety| safety.unwrap_or(0.0));
        let standing = |index: usize| (slides[index] != *board, safety[index]);
        let safest = (1..4).fold(0, |safest, index| if standing(index) > standing(safest) { index } else { safest });
        let level = match self.outlooks.of(board.size()) {
            _ if board.size() == 4 => ranks[safest] * chance_beyond_search(board),
            // Nine cells cannot hold the tiles that a 2048 is made from.
            _ if board.size() == 3 && aim > 1024 && board.sum() < aim - 4 => 0.0,
            Some(outlook) if board.size() == 3 => outlook.chance(&slides[safest], aim),
            _ => survival(&slides[safest], 1.0),
        };
        let chance = |index: usize| {
            let share = ranks[index] / ranks[safest].max(f32::MIN_POSITIVE);
            let chance = if target(&slides[index]) > aim { 1.0 } else { (level * share).min(1.0) };
            // On 3×3 the level has been corrected already.
            if board.size() == 4 { corrected(4, aim, chance) } else { chance }
        };
        (ranks, std::array::from_fn(|index| wanted[index].then(|| chance(index))))
    }

    /// By the network alone, for the early targets, where the player is not guided by the advisor.
    pub(super) fn chances_at_a_glance(&self, board: &Board) -> Option<[f32; 4]> {
        let outlook = self.outlooks.of(board.size()).filter(|_| manner(board).is_some_and(|how| !how.is_guided))?;
        Some(Direction::ALL.map(|direction| outlook.glance(&board.slide(direction).board, target(board))))
    }

    /// Whether the coach's word on this board depends on the advisor's weights: on 4×4, once there is an 8192.
    pub fn coach_uses_weights(board: &Board) -> bool {
        board.size() == 4 && manner(board).is_none()
    }

    /// Judges one move. One that slides nothing is judged as the console rules play it: the board gets a new tile.
    pub fn judge(&mut self, board: &Board, played: Direction) -> Verdict {
        let chances = self.chances(board);
        let better = chances.best.filter(|_| chances.grade(played) >= super::Grade::Inaccuracy);
        Verdict { chances, played, fault: better.map(|better| Fault::of(board, played, better)) }
    }

    /// Judges each move of a game, given with the board that it was played on.
    pub fn review(&mut self, steps: &[(Board, Direction)]) -> Review {
        Review::new(steps.iter().map(|(board, played)| self.judge(board, *played)).collect())
    }

    /// The move that the fallible player makes with this luck, which may be any number.
    pub fn fallible_move(&mut self, board: &Board, luck: u64) -> Option<Direction> {
        if board.size() > 4 && manner(board).is_none() {
            return self.advise(board, Effort::Fast).best();
        }
        let possible: Vec<_> = Direction::ALL.into_iter().filter(|&direction| board.can_slide(direction)).collect();
        let slides: Vec<_> = possible.iter().map(|&direction| board.slide(direction).board).collect();
        let shares = shares(board, slides.iter(), |is_guided| match self.outlooks.of(board.size()) {
            Some(outlook) if !is_guided => outlook.best_at_a_glance(&slides),
            _ => self.safest_at_a_glance(slides.iter()),
        });
        possible.get(Dice::new(luck).weighted(&shares)).copied()
    }
}
