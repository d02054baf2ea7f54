//! A puzzle on the table, and the answer that it has been given.

use super::advice::{Counsel, Puzzle, PuzzleId};
use crate::app::ui::text::Text;
use crate::twenty48::Direction;

pub struct Attempt {
    puzzle: Puzzle,
    answer: Option<Direction>,
}

impl Attempt {
    pub fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, answer: None }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Only the first possible move counts. For that, returns whether it solves the puzzle.
    pub fn answer(&mut self, direction: Direction) -> Option<(PuzzleId, bool)> {
        let remark = self.puzzle.counsel.on(direction);
        if self.answer.is_some() || remark.label.is_empty() {
            return None;
        }
        self.answer = Some(direction);
        Some((self.puzzle.id.clone(), remark.criticism.is_none()))
    }

    /// The chances, once there is an answer.
    pub fn solution(&self) -> Option<&Counsel> {
        self.answer.map(|_| &self.puzzle.counsel)
    }

    /// For the line under the board: its tone, for the styles, and its words.
    pub fn message(&self) -> (&'static str, Text) {
        let Some(answer) = self.answer else { return ("", self.puzzle.question.clone()) };
        let tone = if self.puzzle.counsel.on(answer).criticism.is_some() { "warning" } else { "good" };
        (tone, self.puzzle.replies[answer as usize].clone())
    }
}
