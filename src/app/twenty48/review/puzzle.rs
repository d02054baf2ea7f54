//! Puzzles, which are boards on which the player once went wrong.

use std::cmp::Reverse;

use super::format::StoredPuzzle;
use super::stored::StoredReviews;
use crate::app::shell::{RequestId, WorkerId};
use crate::app::twenty48::coach::{AdviceQuery, AdvisorRequest, Hint};
use crate::app::twenty48::{Context, words};
use crate::app::ui::{Text, text};
use crate::twenty48::advisor::Effort;
use crate::twenty48::{Board, Direction, Rules};

#[derive(Clone)]
pub struct PuzzleId {
    /// The key of the review that holds the puzzle.
    pub review: String,
    /// The board as it was in the game, before any turning.
    pub board: Board,
}

#[derive(Clone)]
pub struct Puzzle {
    pub id: PuzzleId,
    pub hint: Hint,
    question: Text,
}

/// Gets the next puzzle ready. It can be posed once the advisor has judged its moves.
#[derive(Default)]
pub struct PuzzleQueue {
    /// The stored reviews' change count when the next puzzle was chosen.
    chosen_from: Option<u32>,
    /// The puzzle that is waiting for advice: the request, the puzzle and its question.
    awaited: Option<(RequestId, PuzzleId, Text)>,
    pub next: Option<Puzzle>,
}

impl PuzzleQueue {
    /// Chooses the unsolved puzzle that has waited longest, or among those the costliest.
    pub fn update(&mut self, reviews: &StoredReviews, context: &mut Context) {
        if self.chosen_from.replace(reviews.change_count) == Some(reviews.change_count) {
            return;
        }
        let mut unsolved = reviews.puzzles();
        unsolved.retain(|(_, puzzle)| !puzzle.is_solved);
        (self.next, self.awaited) = (None, None);
        let first = unsolved.iter().min_by_key(|(_, puzzle)| (puzzle.last_tried, Reverse(puzzle.cost)));
        let Some(&(key, puzzle)) = first else { return };
        let board = turned(&puzzle.board, puzzle.misses);
        let query = AdviceQuery { board, rules: Rules::Classic, is_for_autoplay: false };
        let request = context.ask(WorkerId::Advisor, &AdvisorRequest::Advise(query, Effort::Fast));
        let id = PuzzleId { review: key.clone(), board: puzzle.board };
        self.awaited = Some((request, id, question(puzzle, unsolved.len())));
    }

    pub fn awaits(&self, request: RequestId) -> bool {
        self.awaited.as_ref().is_some_and(|(awaited, ..)| *awaited == request)
    }

    pub fn receive(&mut self, hint: Hint) {
        self.next = self.awaited.take().map(|(_, id, question)| Puzzle { id, hint, question });
    }
}

fn question(puzzle: &StoredPuzzle, unsolved: usize) -> Text {
    let question = match puzzle.misses {
        0 => text!("You went wrong here. Find a good move.", "実戦で間違えた局面です。どう動かしますか？"),
        _ => {
            text!(
                "You missed this one; it is turned round. Find a good move.",
                "前に間違えた問題を回転しました。どう動かしますか？"
            )
        }
    };
    question.then(&text!("({unsolved} to go)", "（残り{unsolved}問）"))
}

/// Turns a board by a quarter for each miss, so that remembering the answer's direction is not enough.
fn turned(board: &Board, misses: u32) -> Board {
    let size = board.size();
    let quarter_turn = |board: Board, _| {
        let from = |cell: usize| board.exponents()[(size - 1 - cell % size) * size + cell / size];
        (0..size * size).fold(board, |turned, cell| turned.with_exponent(cell, from(cell)))
    };
    (0..misses % 4).fold(*board, quarter_turn)
}

/// A puzzle on the board, and the answer that it has been given.
pub struct PuzzleAttempt {
    pub puzzle: Puzzle,
    pub answer: Option<Direction>,
}

impl PuzzleAttempt {
    /// Returns whether the move solves the puzzle. Only the first possible move counts, and any other gives `None`.
    pub fn answer(&mut self, direction: Direction) -> Option<bool> {
        let move_hint = self.puzzle.hint.on(direction);
        if self.answer.is_some() || move_hint.label.is_empty() {
            return None;
        }
        self.answer = Some(direction);
        Some(move_hint.criticism.is_none())
    }

    /// Returns the tone of the line under the board, which the styles use, and its words.
    pub fn message(&self) -> (&'static str, Text) {
        let Some(answer) = self.answer else { return ("", self.puzzle.question.clone()) };
        let hint = &self.puzzle.hint;
        if let Some(criticism) = &hint.on(answer).criticism {
            return ("warning", criticism.clone());
        }
        let praise = if hint.best == Some(answer) {
            text!("is best.", "が最善手です。")
        } else {
            text!("is nearly as good as the best.", "も最善手とほぼ同じです。")
        };
        ("good", text!("Solved!", "正解！").then(&words::direction(answer)).then(&praise))
    }
}
